"""An honest evaluation."""

from course_utils.bank.lesson_08 import baseline, fold_scores, leaks, questions, review, splitting
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="08_honest_evaluation",
    title="An honest evaluation",
    exercises=[
        fold_scores.MAE_FROM_SCORES,
        baseline.BASELINE_TEST_MAE,
        splitting.SPLIT_FOR_THE_JOB,
        fold_scores.FIGURE_TO_REPORT,
        fold_scores.POOLED_RMSE_OF_FOLDS,
        splitting.FOLDS_BY_DAY,
        leaks.SCALE_TEST_ROWS,
        leaks.HOLDOUT_MAE,
        review.REVIEW_AN_EVALUATION,
    ],
    questions=questions.QUESTIONS,
)
