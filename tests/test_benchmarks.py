"""The benchmarks still run, and compare like with like. Nothing here depends on a time."""

import sys

import pytest

from benchmarks import grading, metrics, report, waits
from course_utils import bank

pytestmark = pytest.mark.slow


def test_each_metric_is_timed_against_the_same_calculation():
    for name, (ours, theirs) in metrics.PAIRS.items():
        scale = 100 if name == "mape" else 1
        assert ours([1, 2, 5], [2, 2, 3]) == pytest.approx(scale * theirs([1, 2, 5], [2, 2, 3]))
    assert sum(map(len, metrics.check_times().values())) == len(bank.exercises())


def test_the_report_and_a_lesson(monkeypatch, capsys):
    monkeypatch.setattr(report, "SIZES", (100,))
    report.main()
    assert capsys.readouterr().out.count("100 rows") == 2
    first, whole = waits.lesson_seconds(0)
    assert first < whole


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's isolation")
def test_both_graders_give_the_same_marks(tmp_path):
    from nbgrader.api import Gradebook

    from tests.classroom.support import rows

    assignment = grading.set_work(tmp_path)
    grading.ours(assignment, tmp_path, 2)
    grading.theirs(assignment, tmp_path, 2)
    with Gradebook(f"sqlite:///{tmp_path / 'hw' / 'nbgrader' / 'gradebook.db'}") as book:
        for row in rows(tmp_path / "out-2" / "grades.csv"):
            assert book.find_submission("hw", row["student"]).score == float(row["score"])
