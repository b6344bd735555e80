"""What the learner answers by clicking or typing. Notebooks and web pages show the same panels."""
