import json
import shutil

import pytest
from click.testing import CliRunner

from course_utils import bank, check, given, hint, solution, use_numbers, workspace
from course_utils.cli import main
from course_utils.errors import CourseError
from course_utils.practice import record

FIRST, SECOND = workspace.FIRST_LESSON, "notebooks/01_notation_and_residuals.ipynb"


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    assert run("start", tmp_path / "mine", "--copy-only").exit_code == 0
    monkeypatch.chdir(tmp_path / "mine" / "exercises")
    use_numbers(1)
    return tmp_path / "mine"


def test_the_copy_is_whole_and_unrun(mine):
    assert len(list(mine.glob("notebooks/*.ipynb"))) == len(bank.lessons())
    for path in mine.glob("*/*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_starting_again_restores_updates_and_never_overwrites(mine, tmp_path):
    newer = tmp_path / "newer"
    shutil.copytree(workspace.course_folder() / "notebooks", newer / "notebooks")

    def release(word):
        for name in (FIRST, SECOND):
            notebook = json.loads((newer / name).read_bytes())
            notebook["cells"][0]["source"] = word
            (newer / name).write_bytes(json.dumps(notebook).encode())
        return workspace.copy_course(mine, newer)

    (mine / FIRST).write_bytes(b"my work")
    (mine / "notebooks/02_core_metrics.ipynb").unlink()
    assert workspace.copy_course(mine) == workspace.Changes(
        added=["notebooks/02_core_metrics.ipynb"]
    )
    assert release("second") == workspace.Changes([], [SECOND], {FIRST: "00_start_here.new.ipynb"})
    assert release("second") == workspace.Changes()
    (mine / "notebooks/00_start_here.new.ipynb").write_bytes(b"more work")
    assert release("third").beside == {FIRST: "00_start_here.new-2.ipynb"}
    assert (mine / FIRST).read_bytes() == b"my work"
    assert (mine / "notebooks/00_start_here.new.ipynb").read_bytes() == b"more work"
    assert b"third" in (mine / SECOND).read_bytes()


def test_a_lost_record_still_protects_edits(mine):
    (mine / FIRST).write_bytes(b"my work")
    (mine / record.STATE_FOLDER / "workspace.json").write_bytes(b"{")
    assert "Kept your edited" in run("start", mine, "--copy-only").output
    assert (mine / FIRST).read_bytes() == b"my work"


def test_a_bad_folder_gets_a_plain_error(tmp_path):
    (tmp_path / "file").touch()
    assert run("start", tmp_path / "file", "--copy-only").output.startswith("Error: ")
    assert "metrics-course start" in run("progress", tmp_path).output


def test_the_folder_is_found_wherever_it_is_typed_and_remembered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("start", "--no-browser", "--port", "9000", "elsewhere", "--copy-only")
    assert [path.name for path in tmp_path.iterdir()] == ["elsewhere"]
    assert "Next: lesson 00" in run("progress").output
    assert "Name one folder" in run("start", "my", "course", "--copy-only").output


def test_start_opens_where_the_learner_stopped(mine):
    assert workspace.where_stopped(mine) == FIRST
    (mine / SECOND).write_bytes(b"saved")
    assert workspace.where_stopped(mine) == SECOND
    check("mae", lambda y, p: 0)
    assert workspace.where_stopped(mine) == "exercises/02_core_metrics.ipynb"


def test_progress_survives_a_line_cut_short_but_not_a_newer_format(mine):
    log = mine / record.STATE_FOLDER / "progress.jsonl"
    log.write_bytes(b'{"format": 1, "kind": "exer')
    check("bias", lambda a, b: (a - b).mean())
    assert [attempt.id for attempt in record.load(mine)] == ["bias"]
    log.write_bytes(b'{"format": 4}')
    with pytest.raises(CourseError, match="newer version"):
        record.load(mine)


def test_the_solutions_sheet_earns_no_progress(mine):
    use_numbers(1, save_progress=False)
    assert check("bias", lambda a, b: (a - b).mean()).status == "correct"
    assert record.load(mine) == []


def test_a_fresh_set_of_numbers(mine):
    y, y_hat = given("five_residuals")
    use_numbers(2)
    assert check("five_residuals", y - y_hat).status == "correct"
    assert given("five_residuals")[0].tolist() != y.tolist()
    assert check("five_residuals", y - y_hat).status == "wrong"


def test_hints_come_one_at_a_time(capsys):
    first, second, _ = bank.exercise("missing_forecast").hints
    hint("missing_forecast")
    assert second not in capsys.readouterr().out
    hint("missing_forecast")
    assert f"1. {first}\n2. {second}" in capsys.readouterr().out
    solution("missing_forecast")
    assert "missing_forecast = y[4] - last_residual" in capsys.readouterr().out
    with pytest.raises(CourseError, match="Did you mean 'rmse'"):
        hint("RMSE")
