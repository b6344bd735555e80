"""Projects from `assign`, through the posted notebook, to `grade`."""

import base64
import json
import re
import shutil
import zlib

import numpy as np
import pandas as pd
import pytest

from course_utils import datasets
from tests.classroom.support import Script, edit, grade, load, run, saved
from tools.build import ROOT

pytestmark = pytest.mark.slow

RENTS = """\
[project]
name = "rents"
data = "rents.csv"
target = "Rent"
late = ["deposit"]
cost = "absolute"
"""


def posted_paper(folder):
    text = (folder / f"{folder.name}.ipynb").read_text(encoding="utf-8")
    packed = re.search(r'_set_up\(\\"([^\\]+)', text)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))["paper"]


def rents_folder(tmp_path, settings=RENTS, change=lambda table: table):
    rng = np.random.default_rng(0)
    area = rng.integers(20, 120, 400)
    district = rng.choice(["north", "south", "old town"], 400)
    rent = (8 * area + 150 * (district == "old town") + rng.normal(0, 40, 400)).round(2)
    table = {
        "listed": np.repeat(pd.date_range("2024-01-01", periods=100).astype(str), 4),
        "owner": [f"Owner {k}" for k in rng.integers(0, 60, 400)],
        "area": area,
        "floor": np.where(rng.random(400) < 0.1, np.nan, rng.integers(0, 6, 400)),
        "district": district,
        "deposit": (2 * rent).round(-2),
        "rent": rent,
    }
    folder = tmp_path / "hw"
    folder.mkdir()
    change(pd.DataFrame(table)).to_csv(folder / "rents.csv", index=False)
    saved(folder / "assignment.toml", settings)
    return folder


def test_a_class_does_all_three_projects(tmp_path):
    folder = tmp_path / "hw"
    run("assign", folder, "--lessons", "14")
    work = load(folder)
    posted = (folder / "hw.ipynb").read_text(encoding="utf-8")
    assert len(posted.encode()) < 2_000_000
    assert "pandas and scikit-learn" in posted
    assert work.stored.secret not in json.dumps(posted_paper(folder))

    honest = Script(work, "ada")
    assert "9 of 9 answers are ready" in honest.run_all(tmp_path / "home")
    honest.save(tmp_path / "in" / "ada.ipynb")
    estimate = work.exercise("clinic_estimate")
    faulty = dict(estimate.wrong_answers(work.variant(estimate, "bo")))
    every_core = work.solution(work.exercise("repair_model"), "bo").replace(
        "make_pipeline(StandardScaler(), PoissonRegressor())",
        "BaggingRegressor(make_pipeline(StandardScaler(), PoissonRegressor()), n_jobs=-1)",
    )
    Script(
        work,
        "bo",
        clinic_estimate=faulty["group_on_both_sides"],
        bakery_model=work.exercise("bakery_model").solution,
        repair_model=f"from sklearn.ensemble import BaggingRegressor\n{every_core}",
    ).save(tmp_path / "in" / "bo.ipynb")

    marks, _ = grade(folder, tmp_path / "in", tmp_path / "out")
    checked = [exercise.id for exercise in work.marked if not exercise.by_hand]
    assert [float(marks["ada"][name]) for name in checked] == [3] * 6
    assert [float(marks["bo"][name]) for name in checked] == [0, 3, 3, 0, 3, 3]
    feedback = " ".join(p.read_text(encoding="utf-8") for p in (tmp_path / "out").rglob("bo*.html"))
    assert "among both the training rows and the scored rows" in feedback
    assert "What happened" in feedback


@pytest.mark.parametrize(
    "split",
    ['leave_out = ["owner", "listed"]', 'group = "owner"', 'time = "listed"\nhorizon = 3'],
    ids=["rows", "groups", "times"],
)
def test_a_project_on_the_instructors_table(tmp_path, split):
    folder = rents_folder(tmp_path, f"{RENTS}{split}\n")
    run("assign", folder)
    work = load(folder)
    model = work.exercise("rents_model")
    rules = model.rules(0)
    past = model.table(0)
    unseen = model.unseen(0)
    assert len(past["rent"]) + len(unseen["rent"]) == 400
    carried = set(re.findall(r"\d+\.\d+", json.dumps(posted_paper(folder))))
    assert set(map(str, past["rent"])) <= carried
    assert not (set(map(str, unseen["rent"])) - set(map(str, past["rent"]))) & carried
    if rules.group:
        assert not set(past["owner"]) & set(unseen["owner"])
    if rules.time:
        assert max(past["listed"]) < min(unseen["listed"])

    honest = Script(work, "ada")
    assert "3 of 3 answers are ready" in honest.run_all(tmp_path / "home")
    honest.save(tmp_path / "in" / "ada.ipynb")
    leak = dict(work.exercise("rents_estimate").wrong_answers(0))["column_not_known_in_time"]
    Script(work, "bo", rents_estimate=leak).save(tmp_path / "in" / "bo.ipynb")
    marks, _ = grade(folder, tmp_path / "in", tmp_path / "out")
    assert {s: (float(m["rents_estimate"]), float(m["rents_model"])) for s, m in marks.items()} == {
        "ada": (3, 3),
        "bo": (0, 3),
    }


def test_changed_data_stops_grading_until_the_work_is_set_again(tmp_path):
    folder = rents_folder(tmp_path)
    run("assign", folder)
    edit(folder / "assignment.toml", '"absolute"', '"squared"')
    (tmp_path / "in").mkdir()
    refusal = run("grade", folder, tmp_path / "in", "--out", tmp_path / "out", fails=True)
    assert "has changed" in refusal
    assert "Post the new notebook" in run("assign", folder)
    work = load(folder)
    model = work.exercise("rents_model")
    assert model.rules(work.variant(model, "ada")).cost.name == "RMSE"


def test_the_manuals_example(tmp_path):
    manual = (ROOT / "docs" / "projects.md").read_text(encoding="utf-8")
    saved(tmp_path / "assignment.toml", re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    shutil.copy(datasets.path("ames.csv"), tmp_path)
    assert "Questions: 3" in run("assign", tmp_path)


def with_cell(column, value):
    return lambda table: table.assign(
        **{column: table[column].astype(object).mask(table.index == 5, value)}
    )


@pytest.mark.parametrize(
    ("settings", "change", "words"),
    [
        (RENTS.replace('"Rent"', '"rnt"'), None, "Did you mean “rent”?"),
        (RENTS.replace("rents.csv", "other.csv"), None, "Cannot read"),
        (RENTS.replace('cost = "absolute"', ""), None, "[project] needs cost"),
        (RENTS.replace('"absolute"', "{ too_low = 0, too_high = 1 }"), None, "two positive prices"),
        (RENTS.replace('["deposit"]', '"deposit"'), None, "late must be a list"),
        (RENTS.replace("late", "lates"), None, "Did you mean late?"),
        (RENTS + 'title = "Rents"', None, "move title above"),
        (RENTS + 'group = "owner"\ntime = "listed"', None, "both group and time"),
        (RENTS + "horizon = 7", None, "needs a time column"),
        (RENTS + 'group = "district"', None, "3 different values"),
        (RENTS + 'group = "deposit"', None, "twice"),
        (RENTS + 'time = "owner"', None, "must hold a number, or a date"),
        (RENTS + "margin = 0.9", None, "Set margin in [project] to a share from"),
        (RENTS + 'leave_out = ["area", "district"]', None, "No margin tells"),
        ('files = ["rents.csv"]\n' + RENTS, None, "rents.csv is private"),
        (RENTS, lambda table: table[:50], "It has 50 rows"),
        (RENTS, with_cell("rent", ""), "Row 7, column “rent”, is empty"),
        (RENTS, with_cell("area", "5O"), "Row 7, column “area”, holds “5O”"),
        (RENTS, lambda table: table.assign(rent=5), "the same value in every row"),
    ],
    ids=lambda value: value if isinstance(value, str) and "[project]\n" not in value else "",
)
def test_a_bad_project_is_refused_with_its_cause(tmp_path, settings, change, words):
    folder = rents_folder(tmp_path, settings, change or (lambda table: table))
    assert words in " ".join(run("assign", folder, fails=True).split())
    assert not (folder / "hw.ipynb").exists()
