"""Start here. There is no sheet: the lesson itself sets the exercises."""

from course_utils.bank.lesson_00.late_pizza import MINUTES_LATE
from course_utils.bank.lesson_00.outcomes import OUTCOMES
from course_utils.bank.lesson_00.primer import SELF_CHECK
from course_utils.bank.lesson_00.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="00_start_here",
    title="Start here",
    outcomes=OUTCOMES,
    exercises=[MINUTES_LATE, *SELF_CHECK],
    questions=QUESTIONS,
    minutes=10,
)
