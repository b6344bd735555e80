"""House prices: one outlier."""

from course_utils.bank.lesson_04 import (
    by_hand,
    disagreeing,
    folds,
    outcomes,
    questions,
    reply,
    rules,
    segments,
    turning_points,
    worst_rows,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="04_house_prices",
    title="House prices: one outlier",
    outcomes=outcomes.OUTCOMES,
    exercises=[
        by_hand.FIVE_HOUSE_SCORES,
        by_hand.PERCENT_LOWER_RMSE,
        by_hand.FIFTH_HOUSE_SHARE,
        segments.MAE_UP_TO_AREA,
        segments.MODEL_FOR_THE_RANGE,
        rules.COST_WITH_AN_EXPERT,
        rules.TWO_MODEL_MAE,
        folds.SCORE_ON_ONE_FOLD,
        reply.REPLY_ABOUT_OUTLIERS,
        worst_rows.SHARE_OF_WORST,
        turning_points.RMSE_TURNING_POINT,
        disagreeing.CLOSER_BUT_BEATEN,
    ],
    questions=questions.QUESTIONS,
    minutes=50,
    sheet_minutes=85,
)
