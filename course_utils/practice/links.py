"""Where a lesson or an exercise is, from a notebook and from a page of the website."""

import re
from dataclasses import dataclass
from html import escape
from typing import Protocol
from urllib.parse import quote

from course_utils import bank
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson
from course_utils.practice import sheets

LITE = "practise/lab/index.html?path="


class Links(Protocol):
    # Sentences that say how to start each of these, as HTML.
    @property
    def to_review(self) -> str: ...

    @property
    def to_final(self) -> str: ...

    def lesson(self, lesson: Lesson, heading: str = "") -> str: ...

    def exercise(self, exercise: Exercise) -> str: ...


@dataclass(frozen=True)
class InNotebooks:
    # The way from the running notebook to the workspace.
    back: str = "."

    to_review = "Run <code>review()</code>."
    to_final = 'Take the final exam with <code>exam("final")</code>.'

    def lesson(self, lesson: Lesson, heading: str = "") -> str:
        return self._address(f"notebooks/{lesson.filename}", heading and sheets.anchor(heading))

    def exercise(self, exercise: Exercise) -> str:
        lesson = _lesson_of(exercise)
        if not lesson.number:  # It has no sheet, and sets its exercises itself.
            return self.lesson(lesson, exercise.section)
        return self._address(f"exercises/{lesson.filename}", f"cell-id={exercise.id}-question")

    def _address(self, path: str, anchor: str) -> str:
        path = quote(f"{self.back}/{path}".removeprefix("./"))
        return f"{path}#{anchor}" if anchor else path


@dataclass(frozen=True)
class OnWebsite:
    # The address of the site's root, ending in "/", or "" on the home page.
    root: str

    @property
    def to_review(self) -> str:
        return link("Start today's review", f"{self.root}review.html") + "."

    @property
    def to_final(self) -> str:
        return link("Take the final exam", f"{self.root}exams/final.html") + "."

    def lesson(self, lesson: Lesson, heading: str = "") -> str:
        anchor = f"#{page_anchor(heading)}" if heading else ""
        return f"{self.root}lessons/{lesson.stem}.html{anchor}"

    def exercise(self, exercise: Exercise) -> str:
        lesson = _lesson_of(exercise)
        if not lesson.number:
            return self.lesson(lesson, exercise.section)
        return f"{self.root}exercises/{lesson.stem}.html#{page_anchor(exercise.id)}"


def page_anchor(name: str) -> str:
    return "to-" + "-".join(re.findall("[a-z0-9]+", name.lower()))


def link(text: str, address: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def _lesson_of(exercise: Exercise) -> Lesson:
    lesson = bank.lesson_of(exercise)
    assert lesson, "only the course's own exercises have progress"
    return lesson
