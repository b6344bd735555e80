"""Every command and snippet in the README and the manual is run, in order, page by page."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from course_utils import bank, datasets, explorers
from course_utils.charts import validation as explorer_validation
from course_utils.marking import validation
from course_utils.marking.exercise import Exercise
from tools import build
from tools.build import ROOT
from tools.lab import find_chromium
from tools.validate import lesson_problems

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|toml|text)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# These download and install, which takes minutes, so only CI runs them.
INSTALLS = ("python run.py", "python -m pip", "micromamba")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy of the project to work in, with the file that the report's page speaks of."""
    clutter = shutil.ignore_patterns(".*", "__pycache__", "screenshots", "site")
    folder = shutil.copytree(ROOT, tmp_path / "clone", ignore=clutter)
    shutil.copytree(ROOT / "tools" / "site", folder / "tools" / "site")
    price = np.linspace(100, 400, 60)
    table = {
        "price": price,
        "linear": price + np.sin(price),
        "forest": price * 0.98,
        "last_year": 250,
    }
    pd.DataFrame(table | {"city": ["a", "b"] * 30}).to_csv(folder / "test.csv", index=False)
    monkeypatch.chdir(folder)
    for name in ("HOME", "USERPROFILE", "MAMBA_ROOT_PREFIX"):
        monkeypatch.setenv(name, str(tmp_path))
    return folder


def words_for(line):
    """The command as typed, except that it doesn't stay open or run these tests again."""
    words = shlex.split(line, comments=True)
    if line.startswith(INSTALLS) and not (os.environ.get("CI") and shutil.which(words[0])):
        return None
    if "tools.look" in words and not find_chromium():
        return None
    if "start" in words:
        words.append("--copy-only")
    if words[1:3] == ["run.py", "test"]:
        words.append("tests/test_metrics.py")
    if sys.platform == "win32" and {"grade", "demo"} & set(words):
        words.append("--no-sandbox")
    if line.startswith("python -m pip"):
        own = Path(".venv", "Scripts" if os.name == "nt" else "bin", "python").absolute()
        return [own, *words[1:]]
    programs = {
        "python": [sys.executable],
        "metrics-course": [sys.executable, "-m", "course_utils"],
    }
    return [*programs.get(words[0], words[:1]), *words[1:]]


def run(words):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, (words, done.stdout[-2000:], done.stderr[-2000:])
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_snippets_work(page, clone):
    price = pd.read_csv("test.csv").price
    names = {"y_test": price, "y_train": price, "y_linear": price + 1, "y_forest": price * 0.9}
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(text, names)
        elif language == "toml" and "[project]" in text:
            (clone / "houses").mkdir()
            (clone / "houses" / "assignment.toml").write_text(text, encoding="utf-8")
            shutil.copy(datasets.path("ames.csv"), clone / "houses")
            run(words_for("metrics-course assign houses"))
        elif language == "toml":
            (clone / "hw1" / "assignment.toml").write_text(text, encoding="utf-8")
            shutil.copy(clone / "docs" / "examples" / "my_exercises.py", clone / "hw1")
        elif text.startswith("student,question"):
            (clone / "trial" / "marks" / "overrides.csv").write_text(text, encoding="utf-8")
            regrade = re.search(
                r"^metrics-course grade trial.*", page.read_text(encoding="utf-8"), re.M
            )
            assert "Marks that changed" in run(words_for(regrade[0]))
        elif language == "sh":
            for words in filter(None, map(words_for, text.splitlines())):
                run(words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_readme_counts_are_true():
    counts = len(explorers.names()), len(bank.exercises()), len(bank.questions())
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    assert "{} explorers, {} checked exercises and {} questions".format(*counts) in readme
    assert all(have >= need for have, need in zip(counts, (14, 60, 40), strict=True))


def test_the_readme_gives_each_lesson_its_name_and_times():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for lesson in bank.lessons()[1:]:
        name = re.escape(f"[{lesson.name}](notebooks/{lesson.filename})")
        assert re.search(rf"{name} .* \| {lesson.minutes} \| {lesson.sheet_minutes} \|", readme)


def test_the_authoring_guides_examples_are_sound():
    names = {}
    for language, text in BLOCK.findall(
        (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    ):
        if language == "python":
            exec(text, names)
    exercises = [item for item in names.values() if isinstance(item, Exercise)]
    assert len({exercise.kind for exercise in exercises}) == 6
    assert [problem for exercise in exercises for problem in validation.problems(exercise)] == []
    lesson = replace(bank.lesson(2), exercises=[names["TOTAL_COST"], *bank.lesson(2).exercises])
    assert lesson_problems(lesson) == []
    explorer = names["EXPLORER"]
    assert list(explorer_validation.problems(explorer)) == []
    spoiled = replace(
        explorer,
        state={"e": 3.0, "y": np.array([1, 2])},
        draw=lambda e, y: replace(explorer.draw(e), readings=[names["Reading"]("e", e, "red")]),
        tasks=[],
    )
    found = " ".join(explorer_validation.problems(spoiled))
    assert all(
        words in found for words in ("'red' is not a colour", "whole numbers", "needs tasks")
    )


def test_building_a_lesson_that_does_not_exist_fails():
    assert "no lesson 99" in CliRunner().invoke(build.main, ["99"]).output
