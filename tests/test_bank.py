"""Every exercise, over many seeds: solutions pass, starters don't, and mistakes get their names."""

import itertools
import re
from collections import Counter

import numpy as np
import pytest

from course_utils import bank
from course_utils.bank.shared_mistakes import SHARED
from tools.answering import copying, share_earned, typed
from tools.validate import lesson_problems, lesson_text

EXERCISES = [
    pytest.param(exercise, id=f"lesson{lesson.number:02}-{exercise.id}")
    for lesson in bank.lessons()
    for exercise in (*lesson.exercises, *lesson.lead_ups)
]
LESSONS = [pytest.param(lesson, id=f"lesson{lesson.number:02}") for lesson in bank.lessons()]


def seeds(exercise):
    """Plain seeds and personal tasks."""
    count = {"expression": 4, "estimate": 1, "model": 1}.get(exercise.kind, 12)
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
            result = typed(exercise, answer, seed)
            assert result.status == "wrong", (seed, answer, result)
            assert result.mistake == name or exercise.posed(seed).twist, (seed, answer, result)
            assert re.fullmatch("[a-z0-9_]+", name)
            assert result.message
            tried, renamed = tried + 1, renamed + (result.mistake != name)
    # A twist can make two mistakes give the same values, and then the first is named.
    assert renamed <= 0.03 * tried


@pytest.mark.slow
@pytest.mark.parametrize("exercise", [e for e in EXERCISES if e.values[0].twists])
def test_homework_sets_tasks_that_practice_never_shows(exercise):
    homework = [exercise.personal(seed, "homework") for seed in range(30)]
    set_words = {task.twist.words for task in homework}
    shown_words = {exercise.personal(seed, "practice").twist.words for seed in range(30)}
    assert len(set_words) >= 3
    assert not set_words & shown_words
    assert not any(task.twist.disguise for task in homework), "a task must not be about data entry"
    if exercise.by_hand:
        assert all(task.twist.model_answer != exercise.solution for task in homework)
    else:
        assert sum(share_earned(exercise, exercise.solution, task) for task in homework) == 0


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_copied_work_earns_little(lesson):
    earned = copying(lesson.exercises, students=24)
    assert earned.pasted_solutions <= 0.35
    assert earned.friends_notebook <= 0.45


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_the_length_of_an_exam_option_does_not_give_the_answer_away(lesson):
    def share_right(choose):
        chosen = [choose(q.answers, key=lambda a: len(a.text)) for q in lesson.exam_questions]
        return np.mean([answer.right for answer in chosen])

    assert 0.1 <= share_right(max) <= 0.35
    assert share_right(min) <= 0.35


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_sound(lesson):
    assert lesson_problems(lesson) == []
    levels = [exercise.level for exercise in lesson.exercises]
    if lesson.number not in (0, 10, 13, 14):
        assert len(levels) >= 7
        assert set(levels) == {1, 2, 3}


def test_each_shared_mistake_is_taught_under_a_real_heading():
    for number, heading in {usual.taught for usual in SHARED.values()} - {None}:
        assert f"## {heading}\n" in lesson_text(bank.lesson(number))


def test_no_id_is_used_twice():
    for kinds in (("exercises", "lead_ups"), ("questions", "exam_questions"), ("outcomes",)):
        groups = [getattr(lesson, kind) for lesson in bank.lessons() for kind in kinds]
        ids = Counter(item.id for group in groups for item in group)
        assert [name for name, count in ids.items() if count > 1] == []


@pytest.mark.parametrize(
    "exercise", [e for e in EXERCISES if e.values[0].kind == "function" and e.values[0].twists]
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
