"""A lesson's share of the bank: its exercises, and its questions to click."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from course_utils.marking.exercise import Exercise


@dataclass(frozen=True)
class Answer:
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    answers: Sequence[Answer]
    _: KW_ONLY
    # Asked before the idea is taught, so a miss is not counted as a mistake.
    guess: bool = False
    # The heading in this lesson that teaches it. A review question names a lesson by number too.
    section: str = ""
    taught_in: int | None = None
    # Makes the HTML of a picture that the question is about.
    picture: Callable[[], str] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson:
    # The name of the lesson's files, such as "01_notation_and_residuals".
    stem: str
    title: str
    exercises: Sequence[Exercise] = ()
    questions: Sequence[Question] = ()

    @property
    def number(self) -> int:
        return int(self.stem[:2])

    @property
    def name(self) -> str:
        return f"{self.number:02} {self.title}"

    @property
    def filename(self) -> str:
        return f"{self.stem}.ipynb"
