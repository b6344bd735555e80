"""Diagnose and report."""

from course_utils.bank.lesson_09 import bootstrap, questions, report, segments, symptoms
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="09_diagnose_and_report",
    title="Diagnose and report",
    exercises=[
        symptoms.HALF_ARE_WITHIN,
        symptoms.SHARE_OF_WORST_TWO,
        symptoms.FIRST_SUSPECT,
        segments.ZONE_MAE,
        bootstrap.PAIRED_RESAMPLE,
        bootstrap.READ_THE_INTERVALS,
        segments.LONG_JOB_BIAS,
        segments.GAME_THE_SLOWEST,
        report.NOTE_TO_THE_MANAGER,
    ],
    questions=questions.QUESTIONS,
)
