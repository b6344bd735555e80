"""The capstone."""

from course_utils.bank.lesson_10 import baseline, clusters, cost, segments, verdict
from course_utils.bank.lesson_10.outcomes import OUTCOMES
from course_utils.bank.lesson_10.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="10_capstone",
    title="Capstone: your own predictions",
    minutes=50,
    sheet_minutes=55,
    outcomes=OUTCOMES,
    exercises=[
        cost.METRIC_FOR_THE_COST,
        baseline.GAIN_OVER_BASELINE,
        clusters.NAME_THE_CLUSTER,
        clusters.RESAMPLE_OF_WEEKS,
        cost.OPERATOR_COST,
        segments.GAIN_IN_SEGMENT,
        baseline.GAIN_IN_TIME,
        segments.WEAKEST_SEGMENT_MAE,
        verdict.THREE_SENTENCE_VERDICT,
    ],
    questions=QUESTIONS,
)
