"""Forecasts and counts."""

from course_utils.bank.lesson_12 import (
    baseline,
    counts,
    deviance,
    mase,
    naive,
    need,
    reply,
    rolling,
    scaled_cost,
)
from course_utils.bank.lesson_12.outcomes import OUTCOMES
from course_utils.bank.lesson_12.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="12_forecasts_and_counts",
    title="Forecasts and counts",
    outcomes=OUTCOMES,
    exercises=[
        naive.YESTERDAY_MAE,
        naive.NEXT_SIX_QUARTERS,
        counts.NOTHING_OR_THE_MEAN,
        mase.MASE,
        scaled_cost.SCALED_COST,
        mase.READ_THE_MASE,
        rolling.ROLLING_MAE,
        baseline.AGAINST_THE_BASELINE,
        counts.RMSLE_BEST_CONSTANT,
        need.SCORE_FOR_THE_NEED,
        deviance.POISSON_DEVIANCE,
        counts.NOTHING_WINS,
        reply.REPLY_TO_THE_SUPPLIER,
    ],
    questions=QUESTIONS,
    minutes=50,
    sheet_minutes=80,
)
