"""When each skill is due for another try, by the FSRS model of memory."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from course_utils.practice.mastery import Level, Skill

_DAY = timedelta(days=1).total_seconds()


def due_at(skill: Skill) -> float | None:
    """Seconds since 1970, or None for a skill that has not been tried."""
    tries = sorted((each for s in skill.own for each in s.tries), key=lambda each: each.at)
    if not (tries or skill.weak):
        return None
    # One rating a day: whether every try of that day was right at once.
    held: dict[float, bool] = {}
    last_at: dict[float, float] = {}
    for each in tries:
        if each.at:
            day = each.at // _DAY
            held[day] = held.get(day, True) and not (each.shortfall or each.had_miss)
            last_at[day] = each.at
    if skill.level is Level.NEEDS_PRACTICE or not held:
        return 0
    return _next_review(tuple(zip(last_at.values(), held.values(), strict=True)))


@lru_cache(maxsize=1024)
def _next_review(days: tuple[tuple[float, bool], ...]) -> float:
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card(card_id=1)
    for at, held in days:
        rating = Rating.Good if held else Rating.Again
        card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(at, UTC))
    return card.due.timestamp()


def upcoming(skills: Sequence[Skill]) -> list[tuple[float, Skill]]:
    """The skills that have been tried, the soonest due first. Lesson 00 has none to keep."""
    dated = [(due_at(skill), skill) for skill in skills if skill.lesson.number]
    return sorted(((at, skill) for at, skill in dated if at is not None), key=lambda pair: pair[0])
