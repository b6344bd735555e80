"""Lesson 14: train a model for a client, and say honestly how good it is."""

from course_utils.bank.lesson_14.exercises import EXERCISES
from course_utils.bank.lesson_14.outcomes import OUTCOMES
from course_utils.bank.lesson_14.questions import QUESTIONS
from course_utils.marking.lesson import Lesson

LESSON = Lesson(
    stem="14_on_the_job",
    title="On the job: build a model",
    outcomes=OUTCOMES,
    exercises=EXERCISES,
    questions=QUESTIONS,
    minutes=35,
    sheet_minutes=120,
)
