"""An honest evaluation."""

from course_utils.bank.lesson_08 import (
    baseline,
    choosing,
    fold_scores,
    leaks,
    outcomes,
    questions,
    review,
    splitting,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="08_honest_evaluation",
    title="An honest evaluation",
    outcomes=outcomes.OUTCOMES,
    exercises=[
        fold_scores.MAE_FROM_SCORES,
        baseline.BASELINE_TEST_MAE,
        splitting.SPLIT_FOR_THE_JOB,
        choosing.FIGURE_TO_REPORT,
        choosing.COST_AFTER_TUNING,
        baseline.FUTURE_BASELINE_MAE,
        baseline.CROSS_VALIDATED_BASELINE,
        fold_scores.POOLED_RMSE_OF_FOLDS,
        splitting.FOLDS_BY_DAY,
        leaks.SCALE_TEST_ROWS,
        leaks.HOLDOUT_MAE,
        review.REVIEW_AN_EVALUATION,
    ],
    questions=questions.QUESTIONS,
    minutes=55,
    sheet_minutes=85,
)
