"""Lesson 13: cases with a planted fault, and plots to read."""

from course_utils.bank.lesson_13.by_hand import CORRECTED_SCORE, WHICH_PATTERN
from course_utils.bank.lesson_13.cases import CASES
from course_utils.bank.lesson_13.outcomes import OUTCOMES
from course_utils.bank.lesson_13.questions import QUESTIONS
from course_utils.marking.lesson import Lesson

LESSON = Lesson(
    stem="13_casebook",
    title="The casebook",
    outcomes=OUTCOMES,
    exercises=[WHICH_PATTERN, CORRECTED_SCORE, *CASES],
    questions=QUESTIONS,
    minutes=35,
    sheet_minutes=60,
)
