"""Huber loss."""

from course_utils.bank.lesson_06 import (
    against_mse,
    by_hand,
    choosing_delta,
    count_capped,
    leverage,
    questions,
    slope,
    write_huber,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="06_huber_loss",
    title="Huber loss",
    exercises=[
        by_hand.FOUR_HUBER_LOSSES,
        choosing_delta.HUBER_IN_SECONDS,
        write_huber.HUBER,
        slope.HUBER_SLOPE,
        choosing_delta.USUAL_DELTA,
        leverage.RECORD_THAT_TILTS,
        count_capped.COUNT_CAPPED,
        by_hand.BEST_HUBER_CONSTANT,
        against_mse.HUBER_AGAINST_MSE,
    ],
    questions=questions.QUESTIONS,
)
