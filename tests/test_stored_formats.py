"""What users stored with a released version still opens, and means the same."""

import shutil

from course_utils.practice import record, summary
from tests.classroom.support import Script, grade, load, run
from tools.build import ROOT

STORED = ROOT / "tests" / "stored" / "format-1"


def test_an_assignment_and_its_marks(tmp_path):
    root = shutil.copytree(STORED, tmp_path / "copy")
    submission = (root / "s1.json").rename(root / "s1.ipynb")
    row = grade(root / "hw", submission, root / "marks")[0]["s1"]
    marks = [row[name] for name in ("mae", "five_residuals", "three_sentence_verdict", "status")]
    assert marks == ["0.25", "1", "2", "graded"]


def test_personal_tasks_and_their_record(tmp_path):
    root = shutil.copytree(STORED.with_name("format-2"), tmp_path / "copy")
    submission = (root / "s1.json").rename(root / "s1.ipynb")
    for _ in range(2):
        row = grade(root / "hw", submission, root / "marks")[0]["s1"]
        assert [row[name] for name in ("mae", "score", "status")] == ["0.5", "1.5", "graded"]
        run("assign", root / "hw")


def test_a_mistake_keeps_the_partial_credit_that_it_was_set_with(tmp_path):
    root = shutil.copytree(STORED, tmp_path / "copy")
    for set_again in (False, True):
        if set_again:
            run("assign", root / "hw")
        script = Script(load(root / "hw"), "s2", mae="abs(np.mean(y_true - y_pred))")
        script.save(root / "in" / "s2.ipynb")
        assert grade(root / "hw", root / "in", root / "out")[0]["s2"]["mae"] == "0.5"


def test_progress(tmp_path):
    (tmp_path / record.STATE_FOLDER).mkdir()
    shutil.copy(STORED / "progress.jsonl", tmp_path / record.STATE_FOLDER)
    assert "Next: “Write MSE”" in summary.as_text(summary.Progress(tmp_path))
