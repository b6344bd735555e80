"""Notation and residuals."""

from course_utils.bank.lesson_01.big_miss import TIMES_WORSE
from course_utils.bank.lesson_01.cancelling import MISSING_FORECAST, UNBIASED_BUT_BAD, WHICH_WAY
from course_utils.bank.lesson_01.costs import COST_OF_FORECASTS, SHARE_OF_GOOD_DAYS
from course_utils.bank.lesson_01.outcomes import OUTCOMES
from course_utils.bank.lesson_01.questions import QUESTIONS
from course_utils.bank.lesson_01.residuals import BIAS, FIVE_RESIDUALS
from course_utils.bank.lesson_01.segments import BIAS_ON_SOME_DAYS
from course_utils.bank.lesson_01.shapes import MEAN_MISS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="01_notation_and_residuals",
    title="Notation and residuals",
    outcomes=OUTCOMES,
    exercises=[
        FIVE_RESIDUALS,
        BIAS,
        WHICH_WAY,
        MISSING_FORECAST,
        UNBIASED_BUT_BAD,
        BIAS_ON_SOME_DAYS,
        TIMES_WORSE,
        COST_OF_FORECASTS,
        SHARE_OF_GOOD_DAYS,
        MEAN_MISS,
    ],
    questions=QUESTIONS,
    minutes=25,
    sheet_minutes=40,
)
