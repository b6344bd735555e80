"""A lesson's share of the bank: its outcomes, its exercises, and its questions to click."""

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
    # The heading in this lesson that teaches it.
    section: str = ""
    # Makes the HTML of a picture that the question is about.
    picture: Callable[[], str] | None = None


@dataclass(frozen=True, eq=False)
class Outcome:
    """One skill that a lesson teaches. Progress, review and exams are all by outcome."""

    id: str
    # Completes "After this lesson you can …".
    skill: str
    _: KW_ONLY
    # The headings that teach it. An exercise or a question belongs to its section's outcome.
    sections: Sequence[str]
    # Questions that no lesson asks. Each applies the skill to a new situation.
    exam: Sequence[Question] = ()

    @property
    def title(self) -> str:
        return self.skill[0].upper() + self.skill[1:]


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson:
    # The name of the lesson's files, such as "01_notation_and_residuals".
    stem: str
    title: str
    outcomes: Sequence[Outcome] = ()
    exercises: Sequence[Exercise] = ()
    questions: Sequence[Question] = ()
    # Estimates for a beginner, without the optional parts.
    minutes: int = 0
    sheet_minutes: int = 0

    @property
    def number(self) -> int:
        return int(self.stem[:2])

    @property
    def name(self) -> str:
        return f"{self.number:02} {self.title}"

    @property
    def filename(self) -> str:
        return f"{self.stem}.ipynb"

    def outcome_of(self, heading: str) -> Outcome:
        return next(outcome for outcome in self.outcomes if heading in outcome.sections)

    @property
    def lead_ups(self) -> list[Exercise]:
        """The partly worked exercises on its sheet. They are for practice only."""
        return [exercise.lead_up.partly_worked for exercise in self.exercises if exercise.lead_up]

    @property
    def exam_questions(self) -> list[Question]:
        return [question for outcome in self.outcomes for question in outcome.exam]
