"""An assignment: its settings, its stored numbers, the posted notebook, the key and the quizzes."""
