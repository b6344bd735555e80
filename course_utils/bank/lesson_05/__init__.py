"""R² and its pitfalls."""

from course_utils.bank.lesson_05 import (
    adjusting,
    age_group,
    baselines,
    correlation,
    low_test_r2,
    outcomes,
    questions,
    skill_score,
    spread,
    write_adjusted_r2,
)
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="05_r2_pitfalls",
    title="R² and its pitfalls",
    outcomes=outcomes.OUTCOMES,
    exercises=[
        spread.R2_FROM_SPREAD,
        spread.RMSE_LEFT_OVER,
        adjusting.CHARGE_FOR_PREDICTORS,
        spread.SMALLER_MISSES,
        spread.LARGEST_RMSE_ALLOWED,
        age_group.AGE_GROUP_SCORE,
        write_adjusted_r2.ADJUSTED_R2,
        adjusting.R2_NEEDED,
        baselines.R2_ON_TEST_ROWS,
        low_test_r2.WHY_R2_IS_LOW,
        skill_score.SKILL_SCORE,
        correlation.CORRELATED_BUT_USELESS,
    ],
    questions=questions.QUESTIONS,
    minutes=50,
    sheet_minutes=65,
)
