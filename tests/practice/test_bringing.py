"""`start --bring` adds what is new, and replaces no work."""

import json
import zipfile

import pytest

from course_utils import workspace
from course_utils.practice import browser, record
from tests.classroom.support import run

SHEET = "exercises/02_core_metrics.ipynb"
ORIGINALS = dict(workspace.unrun_notebooks(workspace.course_folder()))
LINE = '{"format": 2, "kind": "exercise", "id": "mae", "status": "correct", "at": 1700000000}'


def edited(word):
    notebook = json.loads(ORIGINALS[SHEET])
    notebook["cells"][1]["source"] = word
    return json.dumps(notebook)


@pytest.fixture
def bring(tmp_path):
    def bring(files, fails=False):
        with zipfile.ZipFile(path := tmp_path / "b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return run("start", tmp_path / "home", "--copy-only", "--bring", path, fails=fails)

    return bring


@pytest.mark.parametrize("around", ["", "my-work/"])
def test_an_old_backup_never_replaces_newer_work(bring, tmp_path, around):
    backup = {around + SHEET: edited("from the web"), f"{around}my-progress.jsonl": LINE}
    assert "Brought 1 saved answer and 1 file" in bring(backup)
    assert "was here already" in bring(backup)
    (tmp_path / "home" / SHEET).write_text(edited("newer"), encoding="utf-8")
    for _ in range(2):
        bring(backup)
    assert "newer" in (tmp_path / "home" / SHEET).read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("home/exercises/02*"))) == 2
    assert len(record.load(tmp_path / "home")) == 1


def test_a_notebook_that_was_only_run_is_left_behind(bring):
    assert "was here already" in bring({SHEET: ORIGINALS[SHEET] + b" "})


def test_an_unrelated_or_damaged_file_is_refused(bring, tmp_path):
    assert "holds no progress" in bring({"photos/a.txt": "x"}, fails=True)
    bring({SHEET: edited("work")})
    whole = (path := tmp_path / "b.zip").read_bytes()
    for damaged in (whole[:200], whole[:100] + bytes(50) + whole[150:]):
        path.write_bytes(damaged)
        words = ("start", tmp_path / "home", "--copy-only", "--bring", path)
        assert "is damaged" in run(*words, fails=True)


def test_nothing_is_written_outside_the_folder(bring, tmp_path):
    bring({"my-progress.jsonl": LINE, "../out.ipynb": "x", ".metrics-course/workspace.json": "x"})
    assert not (tmp_path / "out.ipynb").exists()
    assert json.loads((tmp_path / "home/.metrics-course/workspace.json").read_bytes())


def test_progress_of_a_newer_version_does_not_spoil_what_is_here(bring, tmp_path):
    assert "newer version" in bring({"my-progress.jsonl": '{"format": 99}'}, fails=True)
    assert record.load(tmp_path / "home") == []


def test_a_browser_fetches_libraries_for_imports_and_not_for_words():
    assert browser.libraries_for('essay = "I would report the figures"') == set()
    assert "python-calamine" in browser.libraries_for("from course_utils import ask, report")
    assert browser.libraries_for("from course_utils.figures.costs import a") == {"matplotlib"}
