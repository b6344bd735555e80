"""Start here. There is no sheet: the lesson itself sets the exercise."""

from course_utils.bank.lesson_00.late_pizza import MINUTES_LATE
from course_utils.bank.lesson_00.questions import QUESTIONS
from course_utils.marking.kinds import Lesson

LESSON = Lesson(
    stem="00_start_here", title="Start here", exercises=[MINUTES_LATE], questions=QUESTIONS
)
