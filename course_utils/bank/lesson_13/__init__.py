"""Lesson 13: cases with a planted fault, and plots to read."""

from course_utils.bank.lesson_13.cases import CASES
from course_utils.bank.lesson_13.questions import QUESTIONS
from course_utils.marking.lesson import Lesson

LESSON = Lesson(stem="13_casebook", title="The casebook", exercises=CASES, questions=QUESTIONS)
