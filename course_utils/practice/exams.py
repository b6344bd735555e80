"""Draw the placement test and the final exam, and score a sitting of one."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from course_utils import bank
from course_utils.errors import CourseError
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, Variant
from course_utils.marking.lesson import Lesson, Outcome, Question
from course_utils.practice.record import Attempt, Log

PLACEMENT = "placement"
FINAL = "final"
TITLES = {PLACEMENT: "Placement test", FINAL: "Final exam"}
MINUTES = {PLACEMENT: 10, FINAL: 40}
# Later lessons apply these, and nobody is told to skip them.
_PLACED_LESSONS = range(1, 10)
# One right answer of four options could too easily be a guess.
_QUESTIONS_TO_SKIP = 2
_CALCULATIONS = 8

Item = Exercise | Question


@dataclass(frozen=True)
class ScoredItem:
    item: Item
    lesson: Lesson
    outcome: Outcome
    # As the learner gave it. Empty if there is none.
    answer: str
    is_right: bool


@dataclass(frozen=True)
class Sitting:
    exam: str
    name: str
    items: Sequence[Item]
    finished_at: float | None

    def task(self, exercise: Exercise) -> Variant:
        return exercise.personal(self.name, "practice")

    def scored(self, log: Log) -> list[ScoredItem]:
        answers = {
            a.id: a for a in log.attempts if (a.kind, a.sitting) == ("exam_answer", self.name)
        }
        found = []
        for item in self.items:
            lesson, outcome = bank.outcome_of(item)
            given = answers.get(item.id)
            is_right = given is not None and given.status == "correct"
            found.append(ScoredItem(item, lesson, outcome, given.answer if given else "", is_right))
        return found


def checked_name(exam: object) -> str:
    if str(exam).casefold() not in TITLES:
        raise CourseError(f'There is no exam {exam!r}. Use exam("placement") or exam("final").')
    return str(exam).casefold()


def sittings(log: Log, exam: str) -> list[Sitting]:
    events = log.of("exam", exam)
    finished = {event.sitting: event.at for event in events if event.status == "finished"}
    return [
        Sitting(exam, event.sitting, bank.items(event.items), finished.get(event.sitting))
        for event in events
        if event.status == "started"
    ]


def start(log: Log, exam: str) -> None:
    name = f"{exam} {int(1000 * time.time())}-{len(log.attempts)}"
    ids = tuple(item.id for item in drawn(log, exam, name))
    log.add_once(Attempt("exam", exam, "started", sitting=name, items=ids))


def finish(log: Log, sitting: Sitting) -> None:
    log.add_once(Attempt("exam", sitting.exam, "finished", sitting=sitting.name))


def drawn(log: Log, exam: str, name: str) -> list[Item]:
    """Of what could be asked, always what this learner has not seen for longest."""
    draw = Draw(name)
    last_seen: dict[str, int] = {}
    for place, attempt in enumerate(log.attempts):
        if attempt.kind in ("exam", "question"):
            last_seen |= dict.fromkeys((attempt.id, *attempt.items), place)

    def freshest(items: Sequence[Item]) -> Item:
        return min(draw.shuffled(items), key=lambda item: last_seen.get(item.id, -1))

    if exam == PLACEMENT:
        lessons = map(bank.lesson, _PLACED_LESSONS)
        outcomes = (draw.shuffled(lesson.outcomes)[:_QUESTIONS_TO_SKIP] for lesson in lessons)
        return [freshest(outcome.exam) for some in outcomes for outcome in some]
    questions = [freshest(o.exam) for lesson in bank.lessons() for o in lesson.outcomes if o.exam]
    pools = [pool for lesson in bank.lessons()[1:] if (pool := _calculations(lesson))]
    calculations = [freshest(pool) for pool in draw.shuffled(pools)[:_CALCULATIONS]]
    # In the order of the lessons, a question's place would hint at its answer.
    return draw.shuffled([*questions, *calculations])


def lessons_to_skip(scored: Sequence[ScoredItem]) -> list[Lesson]:
    missed = {each.lesson for each in scored if not each.is_right}
    return [lesson for lesson in dict.fromkeys(s.lesson for s in scored) if lesson not in missed]


def where_to_begin(scored: Sequence[ScoredItem]) -> Lesson:
    skipped = lessons_to_skip(scored)
    return next(lesson for lesson in bank.lessons()[1:] if lesson not in skipped)


def _calculations(lesson: Lesson) -> list[Exercise]:
    numbers = (e for e in lesson.exercises if e.kind == "number" and e.pencil and e.generate)
    return [exercise for exercise in numbers if exercise.level < 3 and not exercise.optional]
