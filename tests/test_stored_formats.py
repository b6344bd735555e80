"""What users stored with a released version still opens, and means the same."""

import shutil
import tarfile

import pytest

from course_utils.practice import record, summary
from tests.classroom.support import Script, edit, grade, load, rows, run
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
    assert "Next: “Write MSE”" in summary.as_text(summary.Progress(record.of_workspace(tmp_path)))


@pytest.fixture(params=["format-1", "format-2"])
def released(request, tmp_path):
    """What a released `grade` left after three runs, with one old override held and one late file."""
    with tarfile.open(STORED.with_name(request.param) / "term.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")

    def regrade(*late):
        options = ("--gradebook", tmp_path / "book.csv", *late)
        found, _ = grade(tmp_path / "lab", tmp_path / "download.zip", tmp_path / "marks", *options)
        return {student: (row["score"], row["status"]) for student, row in found.items()}

    regrade.late = tmp_path / "late"
    return regrade


@pytest.mark.slow
def test_a_released_output_folder_keeps_its_marks_and_its_holds(released, tmp_path):
    then = {r["student"]: (r["score"], r["status"]) for r in rows(tmp_path / "marks/grades.csv")}
    assert sorted(status for _, status in then.values()) == ["graded"] * 4 + ["review"]
    edit(tmp_path / "book.csv", "001,A,", "001,A,9.17")
    edit(tmp_path / "book.csv", "002,A,", "002,A,7")
    assert released(released.late) == then
    assert rows(tmp_path / "marks/changes.csv") == []
    assert [row["ID"] for row in rows(tmp_path / "marks/upload.csv")[1:]] == ["51", "54", "55"]
    run("assign", tmp_path / "lab")
    assert released() == then
    assert "Très bien" in (tmp_path / "marks/feedback/55.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_row_typed_after_the_last_released_run_answers_that_run(released, tmp_path):
    with (tmp_path / "marks/overrides.csv").open("a", encoding="utf-8") as file:
        file.write("55,mae,1,Appeal\n")
    assert released(released.late)["55"] == ("6", "graded")


def test_late_work_is_asked_for_once_more(released, tmp_path):
    words = ("grade", tmp_path / "lab", tmp_path / "download.zip", "--out", tmp_path / "marks")
    assert "The last run graded 004.ipynb" in run(*words, fails=True)
