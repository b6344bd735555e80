import contextlib
import io
import os
import warnings
from dataclasses import dataclass
from functools import cache

import pytest
from hypothesis import settings

from course_utils import bank
from course_utils.practice import checking, record
from tools.build import lesson_notebook

# Tests run side by side, and boosted trees crawl when their threads fight for cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("course", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("course")


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """`start` remembers its folder, and must not remember a test's for the person testing."""
    for name in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp() / "settings"))


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    """Outside a workspace, progress is kept in the process, where a later test would find it."""
    monkeypatch.setattr(checking, "_sheet", checking._Sheet())
    monkeypatch.setattr(record, "_unsaved", [])


@dataclass
class RunLesson:
    names: dict
    prose: str

    def __getitem__(self, name):
        return self.names[name]

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase.replace("-", "−") in self.prose.replace("-", "−"), phrase


@pytest.fixture(scope="session")
def run_lesson():
    """Run a lesson's code, to hold the numbers in its prose against the ones it computes."""

    @cache
    def run(number):
        lesson = next(lesson for lesson in bank.lessons() if lesson.number == number)
        cells = lesson_notebook(lesson).cells
        names = {}
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for cell in cells:
                if cell.cell_type == "code" and "raises-exception" not in cell.metadata.get(
                    "tags", []
                ):
                    exec(cell.source, names)
        texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
        for question in lesson.questions:
            texts += [question.text, *(f"{a.text} {a.why}" for a in question.answers)]
        return RunLesson(names, " ".join(" ".join(texts).split()))

    return run
