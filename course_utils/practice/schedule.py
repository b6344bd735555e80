"""When each idea is due for another try, by the FSRS model of memory."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler

from course_utils.practice.mastery import Grip, Idea

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_DAY = timedelta(days=1).total_seconds()


def due_at(idea: Idea) -> float | None:
    """Seconds since 1970, or None for an idea that has not been met. A shaky one is due now."""
    if idea.grip is Grip.SHAKY:
        return 0
    attempts = [a for standing in (*idea.exercises, *idea.questions) for a in standing.attempts]
    # One rating a day: whether the idea held, with no miss and no look at a solution.
    days: dict[float, tuple[float, bool]] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        _, held = days.get(attempt.at // _DAY, (0, True))
        days[attempt.at // _DAY] = attempt.at, held and attempt.status in ("correct", "written")
    card = Card(card_id=1)
    for at, held in days.values():
        rating = Rating.Good if held else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(at, UTC))
    return card.due.timestamp() if days else None


def upcoming(ideas: Sequence[Idea]) -> list[tuple[float, Idea]]:
    """The ideas that have been met, the soonest due first. Lesson 00 has none to keep."""
    dated = [(due_at(idea), idea) for idea in ideas if idea.section.lesson.number]
    return sorted(((at, idea) for at, idea in dated if at is not None), key=lambda pair: pair[0])
