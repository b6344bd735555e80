"""Everything needed to write an exercise, in one import."""

from course_utils.marking import twists
from course_utils.marking.cases import Case, prediction_cases
from course_utils.marking.choice import Choice, Option
from course_utils.marking.construct import Construct, Requirement
from course_utils.marking.diagnosis import Diagnosis
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, LeadUp, Mistake
from course_utils.marking.expression import Expression
from course_utils.marking.function import Function
from course_utils.marking.lesson import Answer, Lesson, Outcome, Question
from course_utils.marking.number import Number
from course_utils.marking.twist import Twist
from course_utils.marking.written import Written
from course_utils.student.givens import Givens

__all__ = [
    "Answer", "Case", "Choice", "Construct", "Diagnosis", "Draw", "Exercise", "Expression",
    "Function", "Givens", "LeadUp", "Lesson", "Mistake", "Number", "Option", "Outcome",
    "Question", "Requirement", "Twist", "Written", "prediction_cases", "twists",
]  # fmt: skip
