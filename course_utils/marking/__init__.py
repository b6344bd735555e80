"""What an exercise is, and how an answer is judged. Each kind has a file with all its behaviour.

Judging has two halves. A `Probe` runs beside the learner's code and turns an answer into plain
values. `judge` compares those values with the model answer, and never touches the learner's code.
The probes are in `student/`, because posted notebooks carry them.
"""
