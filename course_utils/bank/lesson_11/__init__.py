"""How wide should the range be? Scoring prediction intervals, and calibrating them."""

from course_utils.bank.lesson_11 import (
    best_band,
    conformal,
    coverage,
    gaming,
    interval_score,
    point_predictions,
    reply,
    window_cost,
    zone_margin,
)
from course_utils.bank.lesson_11.outcomes import OUTCOMES
from course_utils.bank.lesson_11.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="11_prediction_intervals",
    title="How wide should the range be?",
    outcomes=OUTCOMES,
    exercises=[
        coverage.BY_HAND,
        point_predictions.RMSE_BAND,
        coverage.FUNCTION,
        interval_score.BY_HAND,
        interval_score.FUNCTION,
        window_cost.WINDOW_COST,
        best_band.OF_THREE,
        best_band.OF_ALL,
        zone_margin.ZONE_MARGIN,
        conformal.BY_HAND,
        point_predictions.GAPS,
        conformal.REPAIR,
        gaming.NARROWER_BUT_WORSE,
        reply.REPLY,
    ],
    questions=QUESTIONS,
    minutes=50,
    sheet_minutes=80,
)
