"""The capstone."""

from course_utils.bank.lesson_10 import baseline, clusters, cost, segments, verdict
from course_utils.bank.lesson_10.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="10_capstone",
    title="Capstone: your own predictions",
    exercises=[
        cost.METRIC_FOR_THE_COST,
        baseline.GAIN_OVER_BASELINE,
        clusters.NAME_THE_CLUSTER,
        baseline.GAIN_IN_TIME,
        segments.WEAKEST_SEGMENT_MAE,
        verdict.THREE_SENTENCE_VERDICT,
    ],
    questions=QUESTIONS,
)
