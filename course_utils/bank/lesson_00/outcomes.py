"""What the lesson teaches. No exam tests it."""

from course_utils.bank.lesson_00.primer import PRIMER
from course_utils.marking.kinds import Outcome

OUTCOMES = [
    Outcome(
        "use_the_course",
        "use an explorer, answer a question and check an exercise",
        sections=["Drag a point", "Answer a question", "Check an exercise"],
    ),
    Outcome("read_numpy", "read the NumPy code that the lessons use (optional)", sections=[PRIMER]),
]
