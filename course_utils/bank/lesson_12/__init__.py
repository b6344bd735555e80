"""Forecasts and counts."""

from course_utils.bank.lesson_12 import counts, deviance, mase, naive, reply, rolling
from course_utils.bank.lesson_12.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="12_forecasts_and_counts",
    title="Forecasts and counts",
    exercises=[
        naive.YESTERDAY_MAE,
        naive.NEXT_SIX_QUARTERS,
        counts.NOTHING_OR_THE_MEAN,
        mase.MASE,
        mase.READ_THE_MASE,
        rolling.ROLLING_MAE,
        counts.RMSLE_BEST_CONSTANT,
        deviance.POISSON_DEVIANCE,
        counts.NOTHING_WINS,
        reply.REPLY_TO_THE_SUPPLIER,
    ],
    questions=QUESTIONS,
)
