"""What the hidden tests of an exported nbgrader notebook call."""

from functools import lru_cache
from typing import Any

from course_utils.classroom import packing
from course_utils.classroom.assignment import loading
from course_utils.classroom.assignment.loading import Assignment, Source


@lru_cache(maxsize=1)
def _assignment(key: str) -> Assignment:
    return loading.load(Source.from_plain(packing.unpack(key)))


def marks(key: str, student_id: object, name: str, answer: Any) -> float:
    """The points earned. nbgrader takes a test cell's last value as its partial credit."""
    assignment = _assignment(key)
    exercise = assignment.exercise(name)
    with assignment.in_folder():
        result = exercise.check(answer, assignment.variant(exercise, str(student_id)))
    earned = assignment.earned(exercise, result)
    if not earned:
        raise AssertionError(
            "A library's metric earns no marks." if result.borrowed else result.message
        )
    print(result.message)
    return earned
