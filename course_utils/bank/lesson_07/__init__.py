"""Percentages, logs and asymmetric costs."""

from course_utils.bank.lesson_07 import (
    asymmetric_costs,
    logs,
    outcomes,
    percentages,
    pinball,
    quantiles,
    questions,
    reply,
    slope,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="07_percentages_logs_costs",
    title="Percentages, logs and asymmetric costs",
    outcomes=outcomes.OUTCOMES,
    exercises=[
        percentages.WAPE_OF_FIVE_DOCKS,
        quantiles.QUANTILE_TO_STOCK,
        asymmetric_costs.CHEAPER_FORECASTER,
        asymmetric_costs.DOCK_COST,
        pinball.PINBALL,
        quantiles.CHEAPEST_ORDER,
        percentages.MAPE_BEST_CONSTANT,
        logs.SHARE_WITHIN_FACTOR,
        logs.RMSE_IN_BIKES,
        percentages.GAME_THE_MAPE,
        slope.PINBALL_SLOPE,
        reply.REPLY_ABOUT_MAPE,
    ],
    questions=questions.QUESTIONS,
    minutes=50,
    sheet_minutes=85,
)
