"""The assignment for other tools: Gradescope, nbgrader, paper, and the quiz tools of an LMS."""
