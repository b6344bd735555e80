"""What each student is given, and what stays hidden."""

import json
import re

import numpy as np
import pytest

from benchmarks.projects import PROJECTS
from course_utils import bank
from course_utils.marking.exercise import Variant
from course_utils.marking.projects.part import digest
from course_utils.student.givens import handed_out
from course_utils.student.observe import Probe
from tools.answering import typed

PARTS = ("estimate", "model", "verdict")


def parts_of(project):
    return [bank.exercise(f"{project}_{part}") for part in PARTS]


@pytest.mark.parametrize("project", PROJECTS)
def test_the_three_parts_share_a_client_and_a_table(project):
    estimate, model, verdict = (part.personal(7, "homework") for part in parts_of(project))
    assert estimate.givens == model.givens
    assert verdict.givens["_rules"] == model.givens["_rules"]
    assert estimate.twist.words == verdict.twist.words
    assert {(part.pool_key, part.pool_size) for part in parts_of(project)} == {(project, 64)}


@pytest.mark.parametrize(
    ("project", "expected"),
    [
        ("clinic", "d6001756701253dd"),
        ("bakery", "f397a78e9c257262"),
        ("repair", "0b646b07587184e8"),
    ],
)
def test_unseen_rows_stay_as_assignments_that_are_already_set_need_them(project, expected):
    model = bank.exercise(f"{project}_model")
    tasks = [model.personal(seed, "homework") for seed in range(4)]
    assert digest([model.unseen(task) for task in tasks]) == expected


@pytest.mark.parametrize("project", PROJECTS)
def test_unseen_rows_come_from_the_label_and_their_targets_reach_no_probe(project):
    model = bank.exercise(f"{project}_model")
    task = model.personal(1, "homework")
    relabelled = Variant("another secret", task.givens, task.twist)
    rules = model.rules(task)
    assert model.unseen(task)[rules.target] != model.unseen(relabelled)[rules.target]
    assert model.posted_probe(task) == model.posted_probe(relabelled)
    assert not {rules.target, *rules.unknown} & model.probe(task).new.keys()
    if rules.group:
        assert not set(model.table(task)[rules.group]) & set(model.unseen(task)[rules.group])


def test_no_unseen_day_shows_the_demand_of_a_neighbouring_unseen_day():
    unseen = bank.exercise("bakery_model").unseen(1)
    demand = np.array(unseen["demand"])
    for name in (name for name in unseen if name.endswith("before")):
        assert max(np.mean(np.roll(demand, k) == unseen[name]) for k in range(-5, 6)) < 0.1


@pytest.mark.parametrize("name", [f"{p}_{part}" for p in PROJECTS for part in PARTS[:2]])
def test_the_posted_check_accepts_right_and_wrong_methods_alike(name):
    exercise = bank.exercise(name)
    task = exercise.personal(2, "homework")
    probe = Probe.from_plain(json.loads(json.dumps(exercise.posted_probe(task).to_plain())))
    for answer in (exercise.posed(task).solution, exercise.wrong_answers(task)[0][1]):
        scope = {"np": np, "given": lambda _: handed_out(task.givens), "check": lambda *_: None}
        exec(exercise.cell_code(answer), scope)
        seen = probe.observe(scope[name])
        assert (seen.blank, seen.value, probe.objection(seen)) == (False, None, None)
    assert "ZeroDivisionError" in probe.objection(probe.observe(lambda first, second: 1 / 0))


LATE = "after|ended|attended|noon|receipts|that night|that day|by the end|replaced|collected|final"


def solution_from_the_card(card, table):
    """Plain Python, with every decision read from the words."""
    columns = dict(re.findall(r"^- `(\w+)`: (.*)", card, re.MULTILINE))
    target = next(name for name, words in columns.items() if "the target" in words)
    features = [
        n for n, words in columns.items() if not re.search(f"{LATE}|target|identifies", words)
    ]
    group = re.search(r"\*\*new (\w+)s\*\*", card)
    horizon = re.search(r"the next (\d+) days", card)
    if horizon:
        features.append("demand_7_days_before" if int(horizon[1]) <= 7 else "demand_14_days_before")
    prices = re.search(r"too low costs (\d+), .* too high costs (\d+)", card)
    low, high = prices.groups() if prices else (1, 1)
    loss = {
        "RMSE": "(y - p) ** 2",
        "MSE": "(y - p) ** 2",
        "mean Poisson deviance": "2 * (y * np.log(y / p) - y + p)",
    }.get(
        name := re.findall(r"score is the \*\*(.*?)\*\*", card)[0],
        f"max({low} * (y - p), {high} * (p - y))",
    )
    held_out = f'row["{group[1]}"] % 3 == 0' if group else "place % 3 == 0"
    return f"""
        rows = {table}.to_dict("records")
        test = [{'row["day"] > 250' if horizon else held_out} for place, row in enumerate(rows)]
        X = np.array([[row[name] for name in {features}] for row in rows])
        actual = np.array([row["{target}"] for row in rows])
        model = make_model().fit(X[~np.array(test)], actual[~np.array(test)])
        losses = [{loss} for y, p in zip(actual[test], model.predict(X[test]))]
        (sum(losses) / len(losses)) ** {0.5 if name == "RMSE" else 1}
    """


@pytest.mark.slow
@pytest.mark.parametrize("project", PROJECTS)
def test_the_card_alone_is_enough_to_write_a_right_answer(project):
    exercise = bank.exercise(f"{project}_estimate")
    for task in (exercise.personal(seed, "homework") for seed in range(40)):
        answer = solution_from_the_card(exercise.task_text(task), exercise.project.table_name)
        result = typed(exercise, answer, task)
        assert result.status == "correct", (exercise.task_text(task), result.message)
