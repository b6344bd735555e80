"""Choose a review: a few minutes of what is due, mixed across lessons, on new numbers."""

import time
from collections import Counter
from collections.abc import Sequence

from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Question
from course_utils.practice import mastery, schedule
from course_utils.practice.mastery import Level, Skill, Standing
from course_utils.practice.record import Attempt, Log

MOST_QUESTIONS = 3
MOST_EXERCISES = 2
# A review stays open for this long, so that running its cell again shows the same one.
_OPEN_SECONDS = 16 * 3600
_KINDS_IN_CODE = ("number", "data", "function", "expression")


def current(log: Log) -> Attempt | None:
    started = log.of("review", mastery.REVIEW)
    return started[-1] if started and time.time() - started[-1].at < _OPEN_SECONDS else None


def start(log: Log, *, with_code: bool) -> None:
    """Note a new review, if anything that can be asked here is due."""
    items = choose(due(log), with_code=with_code)
    if items:
        sitting = f"{mastery.REVIEW} {int(time.time())}-{len(log.attempts)}"
        ids = tuple(item.id for item in items)
        log.add_once(Attempt("review", mastery.REVIEW, "started", sitting=sitting, items=ids))


def due(log: Log) -> list[Skill]:
    now = time.time()
    return [skill for at, skill in schedule.upcoming(mastery.skills(log.attempts)) if at <= now]


def can_ask(item: Exercise | Question, *, with_code: bool) -> bool:
    if isinstance(item, Question) or item.pencil:
        return True
    return with_code and item.kind in _KINDS_IN_CODE


def choose(skills: Sequence[Skill], *, with_code: bool) -> list[Exercise | Question]:
    """One item a skill. Weak skills come first, and no lesson has two turns before each has one."""
    turns: Counter[tuple[bool, int]] = Counter()

    def turn(skill: Skill) -> tuple[bool, int]:
        is_sound = skill.level is not Level.NEEDS_PRACTICE
        turns[is_sound, skill.lesson.number] += 1
        return is_sound, turns[is_sound, skill.lesson.number]

    questions: list[Exercise | Question] = []
    exercises: list[Exercise | Question] = []
    for skill in sorted(skills, key=turn):
        for item in (standing.item for standing in skill.weak or _by_need(skill)):
            chosen = questions if isinstance(item, Question) else exercises
            most = MOST_QUESTIONS if isinstance(item, Question) else MOST_EXERCISES
            if can_ask(item, with_code=with_code) and len(chosen) < most and item not in chosen:
                chosen.append(item)
                break
    return [*questions, *exercises]


def _by_need(skill: Skill) -> list[Standing]:
    """What was tried longest ago comes first. Untried ones serve where those can't be asked."""
    tried = sorted((s for s in skill.own if s.tries), key=lambda standing: standing.tries[-1].at)
    return tried + [s for s in (*skill.questions, *skill.to_solve) if not s.tries]
