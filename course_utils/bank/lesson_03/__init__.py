"""The mean and the median."""

from course_utils.bank.lesson_03 import (
    best_constants,
    derivations,
    flat_bottom,
    outcomes,
    questions,
    slopes,
    training,
    which_loss,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="03_mean_and_median",
    title="The mean and the median",
    outcomes=outcomes.OUTCOMES,
    exercises=[
        best_constants.BEST_CONSTANTS,
        which_loss.WHICH_CONSTANT_MOVES,
        best_constants.MSE_OF_A_CONSTANT,
        slopes.MAE_SLOPE,
        slopes.COST_OF_ONE_MORE_MINUTE,
        training.PREDICTION_FOR_A_QUEUE,
        which_loss.LOSS_BEHIND_THE_CONSTANT,
        best_constants.WAITS_TO_ORDER,
        training.CHEAPEST_NOTICE,
        flat_bottom.FLAT_BOTTOM,
        derivations.WEIGHTED_CONSTANT,
        derivations.RAMP_CONSTANT,
    ],
    questions=questions.QUESTIONS,
    minutes=40,
    sheet_minutes=60,
)
