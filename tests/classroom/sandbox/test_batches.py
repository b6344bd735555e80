"""A mark depends on the notebook alone: not on where, when or beside what it is run."""

import errno
import os
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from nbclient import NotebookClient

from course_utils.classroom import demo
from course_utils.classroom.sandbox import launchers, proof, runner
from course_utils.classroom.submissions.notebook import Cell, Notebook
from course_utils.errors import CourseError
from tests.classroom.support import (
    ISOLATION,
    QUESTIONS,
    Script,
    grade,
    linux_only,
    rows,
    run,
    set_work,
)

pytestmark = pytest.mark.slow
SIZE = 16


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    root = tmp_path_factory.mktemp("batch")
    work = set_work(
        root / "hw", f"{QUESTIONS},mean_miss,squared_shares,huber_slope", 10, plain=False
    )
    for index in range(SIZE):
        student = demo.student_id(index)
        answers = dict.fromkeys(e.id for e in work.marked) | demo.answers(work, index)
        Script(work, student, **answers).add("import time; time.sleep(0.1)").save(
            root / "in" / f"{student}.ipynb"
        )
    rows, _ = grade(root / "hw", root / "in", root / "out")
    assert len({row["score"] for row in rows.values()}) > 3
    return SimpleNamespace(work=work, folder=root / "hw", inbox=root / "in", rows=rows)


@pytest.mark.parametrize("workers", [1, 5])
def test_the_number_of_workers_makes_no_difference(usual, tmp_path, workers):
    assert grade(usual.folder, usual.inbox, tmp_path, "--workers", workers)[0] == usual.rows


def test_a_fresh_interpreter_gives_the_same_marks(usual, tmp_path, monkeypatch):
    monkeypatch.setattr(proof, "launcher_for", launchers.Launcher)
    rows, _ = grade(usual.folder, usual.inbox / "S0003.ipynb", tmp_path, "--no-sandbox")
    assert rows["S0003"] == usual.rows["S0003"]


@pytest.mark.parametrize("student", sorted(demo.student_id(index) for index in (1, 3, 4)))
def test_a_real_kernel_gives_the_same_marks(usual, student, tmp_path):
    notebook = nbformat.read(usual.inbox / f"{student}.ipynb", 4)
    judge = f"""
from pathlib import Path
from course_utils.classroom.assignment import loading
work = loading.load(loading.read_source(Path({str(usual.folder)!r})))
results = [e.check(globals()[e.id], work.variant(e, STUDENT_ID)) for e in work.marked]
print(*(map(work.earned, work.marked, results)))"""
    notebook.cells.append(nbformat.v4.new_code_cell(judge))
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute()
    in_kernel = [float(word) for word in notebook.cells[-1].outputs[0].text.split()]
    assert in_kernel == [float(usual.rows[student][e.id]) for e in usual.work.marked]


@linux_only
def test_waiting_for_a_core_is_not_held_against_a_student(tmp_path):
    work = set_work(tmp_path / "hw", "mae", seconds=1)
    busy = "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    for index in range(4):
        script = Script(work, str(index), mae=None)
        script.add(f"{busy}\nmae = lambda y, p: abs(y - p).mean()").save(
            tmp_path / "in" / f"{index}.ipynb"
        )
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        rows, _ = grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out", "--workers", 4)
    finally:
        os.sched_setaffinity(0, cores)
    assert [row["score"] for row in rows.values()] == ["1"] * 4


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_resumes_and_leaves_nothing_running(usual, tmp_path, how):
    words = ["grade", usual.folder, usual.inbox, "--out", tmp_path, "--workers", "1", *ISOLATION]
    process = psutil.Popen([sys.executable, "-m", "course_utils", *words], stderr=subprocess.PIPE)
    while len(list(tmp_path.glob(".state/judged/[!.]*"))) < 3:
        assert process.poll() is None
        time.sleep(0.01)
    family = process.children(recursive=True)
    process.send_signal(getattr(signal, how))
    assert b"Traceback" not in process.communicate()[1]
    _, alive = psutil.wait_procs(family, timeout=10)
    assert [member for member in alive if member.status() != psutil.STATUS_ZOMBIE] == []
    done = len(list(tmp_path.glob(".state/judged/[!.]*")))
    rows, said = grade(usual.folder, usual.inbox, tmp_path)
    assert rows == usual.rows
    assert f"Run now: {SIZE - done}. Unchanged: {done}." in said
    assert done < SIZE


@linux_only
def test_a_cluster_gives_the_same_marks_though_a_worker_is_killed(usual, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        victim = psutil.Process(cluster.workers[0].pid)

        def kill_part_way():
            for _ in range(6000):
                if len(list(tmp_path.glob(".state/judged/*"))) >= 3:
                    return victim.kill()
                time.sleep(0.01)
            return None

        killer = threading.Thread(target=kill_part_way)
        killer.start()
        rows, _ = grade(
            usual.folder, usual.inbox, tmp_path, "--scheduler", cluster.scheduler_address
        )
        killer.join()
        assert not victim.is_running()
    assert rows == usual.rows


@linux_only
def test_isolation_that_does_not_hold_is_found_out(usual, tmp_path, monkeypatch):
    with pytest.raises(CourseError, match=r"could read a private file.*use UDP.*start a process"):
        proof.prove(launchers.ForkLauncher("none"))
    monkeypatch.setattr(proof, "launcher_for", lambda _: launchers.ForkLauncher("none"))
    said = run("grade", usual.folder, usual.inbox, "--out", tmp_path, fails=True)
    assert "--no-sandbox" in said
    assert not (tmp_path / "grades.csv").exists()


def test_a_system_without_isolation_is_refused(monkeypatch):
    monkeypatch.setattr(proof, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(CourseError, match="WSL 2"):
        proof.default_isolation()


def test_a_key_that_fails_stops_the_batch(usual, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "course_utils.classroom.judging.judge.key_notebook",
        lambda _: Notebook((Cell(True, "mae = 1"),), "key"),
    )
    assert "key itself fails mae" in run(
        "grade", usual.folder, usual.inbox, "--out", tmp_path, *ISOLATION, fails=True
    )


@linux_only
def test_a_notebook_whose_server_is_killed_is_run_again(tmp_path):
    work = set_work(tmp_path / "hw", "mae", seconds=10)
    slow = "import time\nopen('asleep', 'w').close()\ntime.sleep(2)\nmae = lambda y, p: abs(y - p).mean()"
    Script(work, "a").retype("mae", slow).save(tmp_path / "in" / "a.ipynb")
    words = ["grade", tmp_path / "hw", tmp_path / "in", "--out", tmp_path / "out"]
    (tmp_path / "temp").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temp")}
    process = psutil.Popen([sys.executable, "-m", "course_utils", *words], env=environment)
    while not list((tmp_path / "temp").rglob("asleep")):
        assert process.poll() is None
        time.sleep(0.01)
    for worker in process.children():
        for server in worker.children():
            server.kill()
    assert process.wait() == 0
    (row,) = rows(tmp_path / "out" / "grades.csv")
    assert (row["score"], row["status"], row["notes"]) == ("1", "graded", "")


@linux_only
def test_a_held_result_is_not_remembered(tmp_path):
    work = set_work(tmp_path / "hw", "mae")
    Script(work, "a", mae="import absent\nabsent.mae(y_true, y_pred)").save(
        tmp_path / "in" / "a.ipynb"
    )
    Script(work, "b", mae="0").save(tmp_path / "in" / "b.ipynb")
    grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")
    assert (
        "Run now: 1. Unchanged: 1." in grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")[1]
    )


def test_a_full_disk_holds_one_notebook_and_gives_no_traceback(usual, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def run_unless_marked(attempt, launcher, job, run=runner._Attempt.run):
        return full() if "S0003" in job.cells[0] else run(attempt, launcher, job)

    if sys.platform == "linux":  # Elsewhere the workers don't inherit the patch.
        monkeypatch.setattr(runner._Attempt, "run", run_unless_marked)
        found, _ = grade(usual.folder, usual.inbox, tmp_path / "out")
        assert (found["S0003"]["status"], found["S0004"]) == ("review", usual.rows["S0004"])
        assert "No space left" in found["S0003"]["notes"]
    monkeypatch.setattr("pathlib.Path.write_bytes", full)
    said = run("grade", usual.folder, usual.inbox, "--out", tmp_path / "again", fails=True)
    assert said.startswith("Error: ")
    assert "No space left" in said


@linux_only
def test_rules_that_hide_the_libraries_fail_the_proof(monkeypatch):
    monkeypatch.setattr(proof, "_FRESH_IMPORTS", f"open({__file__!r})")
    with pytest.raises(CourseError, match=r"ordinary code does not run.*WSL"):
        proof.prove(launchers.ForkLauncher("landlock"))
