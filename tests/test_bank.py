"""Every exercise, over many seeds: solutions pass, starters don't, and mistakes get their names."""

import itertools
import re
from collections import Counter

import numpy as np
import pytest

from course_utils import bank
from course_utils.bank.shared_mistakes import SHARED
from course_utils.marking import formula
from tools.answering import share_earned, typed
from tools.validate import lesson_problems, lesson_text

EXERCISES = [
    pytest.param(exercise, id=f"lesson{lesson.number:02}-{exercise.id}")
    for lesson in bank.lessons()
    for exercise in lesson.exercises
]
LESSONS = [pytest.param(lesson, id=f"lesson{lesson.number:02}") for lesson in bank.lessons()]


def seeds(exercise):
    """Plain seeds and personal tasks."""
    count = 4 if exercise.kind == "expression" else 12
    return [*range(count), *map(exercise.personal, range(count))]


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_solution_passes_and_the_starter_is_not_attempted(exercise):
    for seed in seeds(exercise):
        result = typed(exercise, exercise.posed(seed).solution, seed)
        assert result.status == ("written" if exercise.by_hand else "correct"), result
        assert not result.borrowed
        assert typed(exercise, None, seed).status == "not_attempted"


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_known_mistake_fails_under_its_own_name(exercise):
    assert exercise.wrong_answers(0) or exercise.by_hand
    tried = renamed = 0
    for seed in seeds(exercise):
        for name, answer in exercise.wrong_answers(seed):
            if exercise.reusable:
                answer = f"edited = True\n{formula.tidy(answer)}"
            result = typed(exercise, answer, seed)
            assert result.status == "wrong", (seed, answer, result)
            assert result.mistake == name or exercise.posed(seed).twist, (seed, answer, result)
            assert re.fullmatch("[a-z0-9_]+", name)
            assert result.message
            tried, renamed = tried + 1, renamed + (result.mistake != name)
    # A twist can make two mistakes give the same values, and then the first is named.
    assert renamed <= 0.03 * tried


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_personal_task_is_not_answered_by_the_solution_or_by_a_friend(exercise):
    tasks = [exercise.personal(seed) for seed in range(24)]
    if exercise.needs_twists:
        assert all(task.twist for task in tasks)
        assert len({task.twist.words for task in tasks}) >= 4
    if exercise.by_hand:
        assert all(task.twist.model_answer != exercise.solution for task in tasks)
        return
    assert sum(share_earned(exercise, exercise.solution, task) for task in tasks) == 0
    pairs = [(tasks[index], tasks[index - gap]) for index in range(24) for gap in (1, 2, 3)]
    copied = [share_earned(exercise, exercise.posed(friend).solution, me) for me, friend in pairs]
    assert np.mean(copied) <= (0.5 if exercise.kind == "choice" else 0.33)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_sound(lesson):
    assert lesson_problems(lesson) == []
    levels = [exercise.level for exercise in lesson.exercises]
    if lesson.number not in (0, 10, 13):
        assert len(levels) >= 7
        assert set(levels) == {1, 2, 3}


def test_each_shared_mistake_is_taught_under_a_real_heading():
    for number, heading in {usual.taught for usual in SHARED.values()} - {None}:
        assert f"## {heading}\n" in lesson_text(bank.lesson(number))


def test_no_id_is_used_twice():
    for kind in ("exercises", "questions"):
        ids = Counter(item.id for lesson in bank.lessons() for item in getattr(lesson, kind))
        assert [name for name, count in ids.items() if count > 1] == []


@pytest.mark.parametrize(
    "exercise", [e for e in bank.exercises().values() if e.kind == "function"], ids=lambda e: e.id
)
def test_no_task_tries_a_function_on_inputs_that_break_its_rules(exercise):
    """Such as a lower edge above an upper one, on which right answers can differ."""

    def rules_kept(cases):
        def kept(case):
            columns = [np.array(a) if isinstance(a, list) else None for a in case]
            found = {
                ("positive", i) for i, c in enumerate(columns) if c is not None and c.min() > 0
            }
            return found | {
                (i, j)
                for (i, a), (j, b) in itertools.permutations(enumerate(columns), 2)
                if a is not None and b is not None and a.shape == b.shape and (a <= b).all()
            }

        return set.intersection(*map(kept, cases))

    usual = rules_kept(case for seed in range(20) for case in exercise.probe(seed).cases)
    for task in map(exercise.personal, range(30)):
        cases = map(exercise.posed(task)._as_meant, exercise.probe(task).cases)
        assert usual <= rules_kept(cases), task.twist.words
