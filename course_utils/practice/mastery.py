"""What the saved attempts say of each skill: not tried, needs practice, or learned.

Only *tries* count. A try is all the attempts on one set of numbers, or at one showing of a
question. It is settled by the first right answer or the first click, so nothing that is run or
clicked afterwards changes it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from course_utils import bank
from course_utils.bank.shared_mistakes import is_typing_slip
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson, Outcome, Question
from course_utils.practice.record import Attempt
from course_utils.student.result import in_words

REVIEW = "review"


class Level(StrEnum):
    LEARNED = "learned"
    NEEDS_PRACTICE = "needs practice"
    NOT_TRIED = "not tried"


@dataclass(frozen=True)
class Try:
    at: float
    # Why it does not show the skill. Empty if it does.
    shortfall: str = ""
    mistake: str | None = None
    had_miss: bool = False


@dataclass(frozen=True)
class Standing:
    """Of one exercise or question."""

    item: Exercise | Question
    tries: Sequence[Try]

    @property
    def level(self) -> Level:
        if not self.tries:
            return Level.NOT_TRIED
        return Level.NEEDS_PRACTICE if self.tries[-1].shortfall else Level.LEARNED

    @property
    def reason(self) -> str:
        return self.tries[-1].shortfall if self.tries else ""


@dataclass
class Skill:
    lesson: Lesson
    outcome: Outcome
    exercises: list[Standing] = field(default_factory=list)
    questions: list[Standing] = field(default_factory=list)
    # Unsolved exercises on other skills, whose last answer made a mistake in this one.
    elsewhere: list[Standing] = field(default_factory=list)

    @property
    def own(self) -> list[Standing]:
        return [*self.exercises, *self.questions]

    @property
    def weak(self) -> list[Standing]:
        return [s for s in self.own if s.level is Level.NEEDS_PRACTICE] + self.elsewhere

    @property
    def to_solve(self) -> list[Standing]:
        return [s for s in self.exercises if not getattr(s.item, "optional", False)]

    @property
    def level(self) -> Level:
        if self.weak:
            return Level.NEEDS_PRACTICE
        # A click proves less than an exercise, so it is enough only where there is no exercise.
        proof = self.exercises if self.to_solve else self.own
        return Level.LEARNED if any(s.level is Level.LEARNED for s in proof) else Level.NOT_TRIED


def skills(attempts: Sequence[Attempt]) -> list[Skill]:
    """In the order of the lessons."""
    history = defaultdict(list)
    for attempt in attempts:
        history[attempt.kind, attempt.id].append(attempt)
    found = {o: Skill(lesson, o) for lesson in bank.lessons() for o in lesson.outcomes}
    for lesson in bank.lessons():
        for exercise in lesson.exercises:
            tries = _tries_of_exercise(exercise, history["exercise", exercise.id])
            standing = Standing(exercise, tries)
            outcome = lesson.outcome_of(exercise.section)
            found[outcome].exercises.append(standing)
            if standing.reason and (taught := bank.section_of(exercise, tries[-1].mistake)):
                other = taught.lesson.outcome_of(taught.heading)
                if other is not outcome:
                    found[other].elsewhere.append(standing)
        asked = [(q, lesson.outcome_of(q.section)) for q in lesson.questions if not q.guess]
        # The capstone once asked some of these.
        asked += [(q, o) for o in lesson.outcomes for q in o.exam if history["question", q.id]]
        for question, outcome in asked:
            tries = _tries_of_question(history["question", question.id])
            found[outcome].questions.append(Standing(question, tries))
    return list(found.values())


def _tries_of_question(attempts: Sequence[Attempt]) -> list[Try]:
    first_clicks: dict[str, Attempt] = {}
    for attempt in attempts:
        first_clicks.setdefault(attempt.sitting, attempt)
    return [
        Try(click.at) if click.status == "correct" else Try(click.at, "your answer was wrong")
        for click in first_clicks.values()
    ]


def _tries_of_exercise(exercise: Exercise, attempts: Sequence[Attempt]) -> list[Try]:
    sittings = defaultdict(list)
    is_solved = False
    for attempt in attempts:
        # Reading the solution of a solved exercise is only comparing.
        if not (attempt.status == "solution" and is_solved):
            sittings[_task_of(exercise, attempt.sitting)].append(attempt)
        is_solved = is_solved or attempt.status == "correct"
    return sorted((_try(exercise, some) for some in sittings.values()), key=lambda each: each.at)


def _task_of(exercise: Exercise, sitting: str) -> str:
    """On a sheet, a function is the same task whatever `use_numbers` says."""
    is_on_sheet = not sitting.startswith((REVIEW, "twist"))
    return "" if exercise.reusable and not exercise.generate and is_on_sheet else sitting


def _try(exercise: Exercise, attempts: Sequence[Attempt]) -> Try:
    statuses = [attempt.status for attempt in attempts]
    if "correct" in statuses:
        before = statuses[: statuses.index("correct")]
        shortfall = "you solved it after seeing the solution" if "solution" in before else ""
        had_miss = "wrong" in before and not exercise.by_hand
        return Try(attempts[len(before)].at, shortfall, had_miss=had_miss)
    last = attempts[-1]
    return Try(attempts[0].at, _why_unsolved(exercise, last), last.mistake)


def _why_unsolved(exercise: Exercise, attempt: Attempt) -> str:
    if attempt.status == "solution":
        return "you looked at the solution"
    if exercise.by_hand:
        return "you have not ticked every line of its rubric"
    if attempt.status == "borrowed":
        return "a library did the work"
    if attempt.mistake and not is_typing_slip(attempt.mistake):
        return f"last mistake: {in_words(attempt.mistake)}"
    return "not solved yet"
