"""Answers in many styles: each honest one passes, and each fault gets its own name."""

import random
from pathlib import Path

import numpy as np
import pytest

from benchmarks import project_solutions, projects
from course_utils import bank

SOLUTIONS = [
    solution
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for solution in project_solutions.read(path)
]


@pytest.mark.slow
@pytest.mark.parametrize("solution", SOLUTIONS, ids=lambda s: f"{s.exercise} {s.expected} {s.note}")
def test_an_answer_gets_the_verdict_that_it_deserves(solution):
    result = solution.marked()
    assert (result.mistake or result.status) == solution.expected, result.message
    assert solution.note.partition("advice: ")[2] in result.message


@pytest.mark.slow
@pytest.mark.parametrize("project", projects.PROJECTS)
def test_good_work_passes_for_every_student_and_chance_for_none(project):
    counts = projects.passes(project, students=3)
    assert counts == {name: 0 if name.startswith(("chance", "trap")) else 3 for name in counts}


def test_two_faults_are_both_reported_and_earn_no_partial_credit():
    exercise = bank.exercise("clinic_estimate")
    faulty = dict(exercise.wrong_answers(1))
    negated = exercise.check_code(exercise.cell_code(faulty["negated_score"]), 1)
    both = faulty["group_on_both_sides"].replace("np.mean(scores)", "-np.mean(scores)")
    result = exercise.check_code(exercise.cell_code(both), 1)
    assert negated.near
    assert (result.mistake, result.near) == ("group_on_both_sides", False)
    assert negated.message in result.message


def test_an_honest_method_that_scores_few_rows_passes_with_a_caution():
    few = next(s for s in SOLUTIONS if s.note.startswith("one week in the middle")).marked()
    many = next(s for s in SOLUTIONS if s.note.startswith("rolling origin by hand")).marked()
    assert few.status == many.status == "correct"
    assert "scores only 7 rows" in few.message
    assert "scores only" not in many.message


def test_a_check_leaves_the_notebooks_random_numbers_alone():
    def next_numbers():
        return random.random(), np.random.random(), np.random.default_rng  # noqa: NPY002

    def seed():
        random.seed(5)
        np.random.seed(5)  # noqa: NPY002

    exercise = bank.exercise("repair_estimate")
    exercise.check_code(exercise.cell_code(exercise.solution), 1)
    seed()
    undisturbed = next_numbers()
    seed()
    exercise.check_code(exercise.cell_code(exercise.solution), 1)
    assert next_numbers() == undisturbed


def test_the_picture_shows_what_each_method_claims_for_this_model():
    from sklearn.tree import DecisionTreeRegressor

    def memorise(past, new):
        features = ["age", "weight", "dose"]
        return (
            DecisionTreeRegressor().fit(past[features], past.recovery_days).predict(new[features])
        )

    picture = bank.exercise("clinic_model").check((memorise, 1.5), 1).picture
    bars = picture.partition('alt="Bars of MAE. ')[2].partition('." class')[0].split(". ")
    scores = {label: float(score) for label, score in (bar.rsplit(": ", 1) for bar in bars)}
    assert scores["You expected"] == 1.5
    assert scores["Scored on training rows"] < 0.1
    assert (
        max(scores["Shuffled folds"], scores["Leakage: follow_up_calls"])
        < scores["Folds by patient"]
    )
    assert scores["Folds by patient"] == pytest.approx(scores["What happened"], rel=0.25)
