"""Huber loss."""

from course_utils.bank.lesson_06 import (
    against_mse,
    by_hand,
    choosing_delta,
    count_capped,
    leverage,
    outcomes,
    pulls,
    questions,
    slope,
    two_thresholds,
    write_huber,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="06_huber_loss",
    title="Huber loss",
    outcomes=outcomes.OUTCOMES,
    exercises=[
        by_hand.FOUR_HUBER_LOSSES,
        pulls.TOTAL_PULL,
        choosing_delta.HUBER_IN_SECONDS,
        write_huber.HUBER,
        two_thresholds.TRIP_LOSS,
        leverage.RECORD_THAT_TILTS,
        choosing_delta.USUAL_DELTA,
        slope.HUBER_SLOPE,
        count_capped.COUNT_CAPPED,
        pulls.BEST_HUBER_CONSTANT,
        against_mse.HUBER_AGAINST_MSE,
    ],
    questions=questions.QUESTIONS,
    minutes=35,
    sheet_minutes=55,
)
