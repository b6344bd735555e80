"""What a supervised test can ask: exercises whose answer is a number or an option."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from course_utils import bank
from course_utils.classroom.assignment.loading import Assignment
from course_utils.errors import CourseError
from course_utils.marking.choice import Choice
from course_utils.marking.exercise import UNSUITABLE, Exercise, Variant
from course_utils.marking.lesson import Lesson
from course_utils.marking.number import Number
from course_utils.wording import listed

_DRAWS_A_VERSION = 4


@dataclass(frozen=True)
class Choices:
    """What the instructor asked of a test."""

    copies: int
    lessons: Sequence[int] = ()
    minutes: int | None = None


@dataclass(frozen=True)
class KnownAnswer:
    value: np.ndarray
    # Of the exercise's points.
    share: float
    feedback: str


def lessons_of(assignment: Assignment, choices: Choices) -> list[Lesson]:
    if choices.lessons:
        return [bank.lesson(number) for number in sorted(choices.lessons)]
    return [lesson for lesson in bank.lessons() if set(lesson.exercises) & set(assignment.marked)]


def exercises_of(assignment: Assignment, choices: Choices) -> list[Exercise]:
    """The assignment's own, unless the instructor named lessons or it has none that will do."""
    own = [] if choices.lessons else list(filter(can_be_set, assignment.marked))
    lessons = lessons_of(assignment, choices)
    return own or [e for lesson in lessons for e in lesson.exercises if can_be_set(e)]


def can_be_set(exercise: Exercise) -> bool:
    return isinstance(exercise, Choice) or (isinstance(exercise, Number) and exercise.pencil)


def left_out(assignment: Assignment, choices: Choices) -> list[str]:
    """What to tell the instructor."""
    names = [] if choices.lessons else [e.id for e in assignment.marked if not can_be_set(e)]
    notice = (
        f"Left out: {listed(names, most=len(names))}. A test can ask only choices, and numbers "
        "that are marked pencil=True."
    )
    return [notice] if names else []


def nothing_to_ask() -> CourseError:
    return CourseError(
        "There is no choice or pencil exercise here. Name other lessons with --lessons, or give "
        "your own exercises pencil=True."
    )


def tasks(assignment: Assignment, exercise: Exercise, count: int) -> list[Variant]:
    """No student has seen their numbers. They repeat only if the exercise has too few."""
    found: dict[str, Variant] = {}
    for number in range(_DRAWS_A_VERSION * count):
        seed = assignment.digest("quiz", number)
        if assignment.stored.plain:
            task = Variant(seed, exercise.givens(seed))
        else:
            task = exercise.personal(seed, "homework" if bank.lesson_of(exercise) else "any")
        found.setdefault(repr((task.givens, exercise.task_text(task))), task)
        if len(found) == count:
            break
    distinct = list(found.values())
    return [distinct[number % len(distinct)] for number in range(count)]


def known_answers(assignment: Assignment, exercise: Number, task: Variant) -> list[KnownAnswer]:
    """The right answer, and then each known mistake that has its form."""
    formulas = [exercise.posed(task).solution, *(text for _, text in exercise.wrong_answers(task))]
    known: list[KnownAnswer] = []
    for text in formulas:
        with contextlib.suppress(*UNSUITABLE):
            value = np.atleast_1d(np.squeeze(exercise.value_of(text, task.givens))).astype(float)
            result = exercise.check(value, task)
            fits = not known or (value.shape == known[0].value.shape and result.status == "wrong")
            if fits and np.isfinite(value).all():
                share = assignment.share_earned(exercise, result)
                known.append(KnownAnswer(value, share, result.message))
    return known


def points(assignment: Assignment, exercise: Exercise) -> float:
    return assignment.points(exercise) or exercise.points
