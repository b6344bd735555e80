"""Diagnose and report."""

from course_utils.bank.lesson_09 import bootstrap, ranges, report, segments, symptoms
from course_utils.bank.lesson_09.outcomes import OUTCOMES
from course_utils.bank.lesson_09.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="09_diagnose_and_report",
    title="Diagnose and report",
    minutes=55,
    sheet_minutes=70,
    outcomes=OUTCOMES,
    exercises=[
        symptoms.HALF_ARE_WITHIN,
        symptoms.SHARE_OF_WORST_TWO,
        symptoms.FIRST_SUSPECT,
        segments.ZONE_MAE,
        ranges.SCORE_IN_RANGE,
        bootstrap.PAIRED_RESAMPLE,
        bootstrap.TRIAL_INTERVAL,
        bootstrap.READ_THE_INTERVALS,
        report.MINUTES_TO_PROMISE,
        ranges.LONG_JOB_BIAS,
        ranges.GAME_THE_SLOWEST,
        report.NOTE_TO_THE_MANAGER,
    ],
    questions=QUESTIONS,
)
