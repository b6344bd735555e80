"""The core metrics."""

from course_utils.bank.lesson_02.bounds import IMPOSSIBLE_SCORES, RMSE_WITH_ONE_OUTLIER
from course_utils.bank.lesson_02.mae import MAE
from course_utils.bank.lesson_02.mape import MAPE
from course_utils.bank.lesson_02.questions import QUESTIONS
from course_utils.bank.lesson_02.r2 import R2
from course_utils.bank.lesson_02.shares import SQUARED_SHARES
from course_utils.bank.lesson_02.squared_error import MSE, RMSE, RMSE_BY_HAND
from course_utils.bank.lesson_02.verdicts import CHEAPEST_SUPPLIER, SPLIT_THE_VERDICT
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="02_core_metrics",
    title="The core metrics",
    exercises=[
        MAE,
        MSE,
        RMSE_BY_HAND,
        RMSE,
        MAPE,
        R2,
        CHEAPEST_SUPPLIER,
        RMSE_WITH_ONE_OUTLIER,
        SPLIT_THE_VERDICT,
        IMPOSSIBLE_SCORES,
        SQUARED_SHARES,
    ],
    questions=QUESTIONS,
)
