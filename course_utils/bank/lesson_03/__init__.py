"""The mean and the median."""

from course_utils.bank.lesson_03.best_constants import (
    BEST_CONSTANTS,
    MSE_OF_A_CONSTANT,
    WAITS_TO_ORDER,
)
from course_utils.bank.lesson_03.derivations import RAMP_CONSTANT, WEIGHTED_CONSTANT
from course_utils.bank.lesson_03.questions import QUESTIONS
from course_utils.bank.lesson_03.slopes import FLAT_BOTTOM, MAE_SLOPE
from course_utils.bank.lesson_03.which_loss import LOSS_BEHIND_THE_CONSTANT, WHICH_CONSTANT_MOVES
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="03_mean_and_median",
    title="The mean and the median",
    exercises=[
        BEST_CONSTANTS,
        WHICH_CONSTANT_MOVES,
        MSE_OF_A_CONSTANT,
        MAE_SLOPE,
        LOSS_BEHIND_THE_CONSTANT,
        WAITS_TO_ORDER,
        FLAT_BOTTOM,
        WEIGHTED_CONSTANT,
        RAMP_CONSTANT,
    ],
    questions=QUESTIONS,
)
