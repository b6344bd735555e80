"""How wide should the range be? Scoring prediction intervals, and calibrating them."""

from course_utils.bank.lesson_11 import (
    conformal,
    coverage,
    gaming,
    interval_score,
    point_predictions,
    reply,
)
from course_utils.bank.lesson_11.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="11_prediction_intervals",
    title="How wide should the range be?",
    exercises=[
        coverage.BY_HAND,
        point_predictions.RMSE_BAND,
        coverage.FUNCTION,
        interval_score.BY_HAND,
        interval_score.FUNCTION,
        interval_score.BEST_BAND,
        conformal.BY_HAND,
        point_predictions.GAPS,
        conformal.REPAIR,
        gaming.NARROWER_BUT_WORSE,
        reply.REPLY,
    ],
    questions=QUESTIONS,
)
