"""Percentages, logs and lopsided costs."""

from course_utils.bank.lesson_07 import logs, lopsided_costs, percentages, pinball, questions, reply
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="07_percentages_logs_costs",
    title="Percentages, logs and lopsided costs",
    exercises=[
        percentages.WAPE_OF_FIVE_DOCKS,
        lopsided_costs.QUANTILE_TO_STOCK,
        pinball.PINBALL,
        lopsided_costs.CHEAPER_FORECASTER,
        percentages.MAPE_BEST_CONSTANT,
        logs.RMSE_IN_BIKES,
        percentages.GAME_THE_MAPE,
        pinball.PINBALL_SLOPE,
        reply.REPLY_ABOUT_MAPE,
    ],
    questions=questions.QUESTIONS,
)
