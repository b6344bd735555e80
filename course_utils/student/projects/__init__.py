"""How a project's answers are watched: the recording model, and what its notes reveal."""
