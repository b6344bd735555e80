"""House prices: one outlier."""

from course_utils.bank.lesson_04 import (
    by_hand,
    questions,
    reply,
    segments,
    turning_points,
    worst_rows,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="04_house_prices",
    title="House prices: one outlier",
    exercises=[
        by_hand.FIVE_HOUSE_SCORES,
        by_hand.PERCENT_LOWER_RMSE,
        by_hand.FIFTH_HOUSE_SHARE,
        segments.MAE_UP_TO_AREA,
        segments.MODEL_FOR_THE_RANGE,
        reply.REPLY_ABOUT_OUTLIERS,
        worst_rows.SHARE_OF_WORST,
        turning_points.RMSE_TURNING_POINT,
        turning_points.CLOSER_BUT_BEATEN,
    ],
    questions=questions.QUESTIONS,
)
