"""The core metrics."""

from course_utils.bank.lesson_02.bounds import IMPOSSIBLE_SCORES, RMSE_WITH_ONE_OUTLIER
from course_utils.bank.lesson_02.charges import MEAN_CHARGE
from course_utils.bank.lesson_02.large_errors import MOST_LARGE_ERRORS
from course_utils.bank.lesson_02.mae import MAE
from course_utils.bank.lesson_02.mape import MAPE
from course_utils.bank.lesson_02.old_rule import GAIN_OVER_OLD_RULE
from course_utils.bank.lesson_02.outcomes import OUTCOMES
from course_utils.bank.lesson_02.questions import QUESTIONS
from course_utils.bank.lesson_02.r2 import R2
from course_utils.bank.lesson_02.shares import SQUARED_SHARES
from course_utils.bank.lesson_02.squared_error import MSE, RMSE, RMSE_BY_HAND
from course_utils.bank.lesson_02.verdicts import CHEAPEST_SUPPLIER, SPLIT_THE_VERDICT
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="02_core_metrics",
    title="The core metrics",
    outcomes=OUTCOMES,
    exercises=[
        MAE,
        MSE,
        RMSE_BY_HAND,
        RMSE,
        MAPE,
        R2,
        GAIN_OVER_OLD_RULE,
        MEAN_CHARGE,
        CHEAPEST_SUPPLIER,
        MOST_LARGE_ERRORS,
        IMPOSSIBLE_SCORES,
        RMSE_WITH_ONE_OUTLIER,
        SPLIT_THE_VERDICT,
        SQUARED_SHARES,
    ],
    questions=QUESTIONS,
    minutes=35,
    sheet_minutes=60,
)
