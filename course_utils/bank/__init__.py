"""The exercises and questions, one folder a lesson. Each folder defines `LESSON`."""

import difflib
import pkgutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TypeVar

from course_utils.bank.shared_mistakes import SHARED
from course_utils.errors import CourseError
from course_utils.marking.kinds import Exercise, Lesson, Outcome, Question

T = TypeVar("T")


@cache
def lessons() -> list[Lesson]:
    names = sorted(m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson_"))
    return [lesson(int(name.removeprefix("lesson_"))) for name in names]


def lesson(number: int) -> Lesson:
    return import_module(f"{__name__}.lesson_{number:02}").LESSON


@cache
def exercises() -> dict[str, Exercise]:
    every = (item for lesson in lessons() for item in (*lesson.exercises, *lesson.lead_ups))
    return {item.id: item for item in every}


@cache
def questions() -> dict[str, Question]:
    every = (item for lesson in lessons() for item in (*lesson.questions, *lesson.exam_questions))
    return {item.id: item for item in every}


def exercise(name: str) -> Exercise:
    return _look_up(name, exercises(), "exercise")


def question(name: str) -> Question:
    return _look_up(name, questions(), "question")


def items(names: Iterable[str]) -> list[Exercise | Question]:
    """The exercises and questions with these ids, less any that the bank no longer has."""
    known = exercises() | questions()
    return [known[name] for name in names if name in known]


def outcome_of(item: Exercise | Question) -> tuple[Lesson, Outcome]:
    return _outcomes()[item.id]


@cache
def _outcomes() -> dict[str, tuple[Lesson, Outcome]]:
    found: dict[str, tuple[Lesson, Outcome]] = {}
    for home in lessons():
        for outcome in home.outcomes:
            found |= {
                e.id: (home, outcome) for e in home.exercises if e.section in outcome.sections
            }
            found |= {question.id: (home, outcome) for question in outcome.exam}
    return found


@dataclass(frozen=True)
class Section:
    """A heading in a lesson, which teaches one idea of the course."""

    lesson: Lesson
    heading: str

    def __str__(self) -> str:
        return f"“{self.heading}” in lesson {self.lesson.name}"


@cache
def lesson_of(item: Exercise) -> Lesson | None:
    """None for an instructor's own exercise."""
    homes = (lesson for lesson in lessons() if item in (*lesson.exercises, *lesson.lead_ups))
    return next(homes, None)


def section_of(item: Exercise, mistake: str | None = None) -> Section | None:
    """Where the exercise is taught or, if it is an idea from elsewhere, this mistake in it."""
    if mistake in SHARED and (taught := SHARED[mistake].taught):
        return Section(lesson(taught[0]), taught[1])
    home = lesson_of(item)
    return Section(home, item.section) if home else None


def where_taught(item: Exercise, mistake: str | None = None) -> str:
    return str(section_of(item, mistake) or item.section)


def _look_up(name: str, known: Mapping[str, T], kind: str) -> T:
    if not isinstance(name, str):
        raise CourseError(f'The name of the {kind} comes first, in quotes, as in "{min(known)}".')
    if name not in known:
        close = difflib.get_close_matches(name.lower(), known, n=3)
        suggestion = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
        raise CourseError(f"There is no {kind} called {name!r}.{suggestion}")
    return known[name]
