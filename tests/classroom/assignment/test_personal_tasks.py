"""Each student's own task: what copying earns, and what happens when the ID or the imports are wrong."""

import os
import subprocess
import sys

import pytest

from course_utils import bank
from course_utils.student.givens import handed_out
from tests.classroom.support import ESSAY, Script, edit, grade, load, rows, run, set_work

pytestmark = pytest.mark.slow
TYPED = "five_residuals,times_worse,rmse_by_hand,five_house_scores"


def typed_answers(work, student):
    """The right values as literals, as somebody with a calculator gives them."""
    return {e.id: e.right_text(work.variant(e, student)).strip("`") for e in work.marked}


def test_copied_work_earns_little_and_is_reported(tmp_path):
    folder, inbox, out = tmp_path / "hw", tmp_path / "in", tmp_path / "out"
    run("assign", folder, "--lessons", "2,7")
    work = load(folder)
    Script(
        work,
        "ann",
        reply_about_mape="We lose nine times more on a short day, so I use a high quantile.",
    ).save(inbox / "ann.ipynb")
    Script(work, "pasted", **{e.id: e.solution for e in work.marked}).save(inbox / "pasted.ipynb")
    (inbox / "friend.ipynb").write_text(
        (inbox / "ann.ipynb").read_text(encoding="utf-8").replace('\\"ann\\"', '\\"friend\\"'),
        encoding="utf-8",
    )
    found, _ = grade(folder, inbox, out)
    automatic = [e.id for e in work.marked if not e.by_hand]
    most = sum(work.points(work.exercise(name)) for name in automatic)
    share = {name: sum(float(row[e]) for e in automatic) / most for name, row in found.items()}
    assert share["ann"] == 1
    # One pair of students. tests/test_bank.py holds the averages.
    assert share["pasted"] <= 0.35
    assert share["friend"] <= 0.6
    evidence = " ".join(
        f"{row['student']}: {row['evidence']}" for row in rows(out / "resemblances.csv")
    )
    assert (
        "friend: Answers that are wrong for this student are right for the task of student ann"
        in evidence
    )
    assert "friend: The essay reply_about_mape matches that of student ann" in evidence
    assert "pasted: The essay reply_about_mape matches the model answer" in evidence
    assert "personal task ignored" in (out / "feedback" / "pasted.html").read_text(encoding="utf-8")


def test_a_corrected_id_brings_a_warning_and_a_hold(tmp_path):
    work = set_work(tmp_path / "hw", TYPED, plain=False)
    script = Script(work, "S002", **typed_answers(work, "S002"))
    assert "4 of 4 answers are ready" in script.run_all(tmp_path / "home")
    script.cells[0]["source"] = 'STUDENT_ID = "S0002"'
    script.save(tmp_path / "unrun" / "S0002.ipynb")
    assert "Your task has changed" in script.run_all(tmp_path / "home")
    script.save(tmp_path / "run" / "S0002.ipynb")
    for inbox, reason in (("unrun", "for another task"), ("run", "written for another task")):
        row = grade(tmp_path / "hw", tmp_path / inbox, tmp_path / f"out-{inbox}")[0]["S0002"]
        assert row["status"] == "review"
        assert reason in row["notes"]


def test_a_cell_that_fails_after_a_corrected_id_is_held_with_the_others(tmp_path):
    work = set_work(tmp_path / "hw", TYPED, plain=False)
    script = Script(work, "S002", **typed_answers(work, "S002"))
    name = work.marked[0].id
    script.run_all(tmp_path / "home")
    script.cells[0]["source"] = 'STUDENT_ID = "S0002"'
    script.run_all(tmp_path / "home")
    script.retype(name, f'{name} = {{}}["old column"]\ncheck("{name}", {name})')
    script.cell(name)["outputs"] = []
    script.save(tmp_path / "in" / "S0002.ipynb")
    row = grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")[0]["S0002"]
    assert f"{name} lost marks, but its cell may have been written for another task" in row["notes"]


def test_importing_the_practice_tools_still_gives_the_students_own_numbers(tmp_path, monkeypatch):
    work = set_work(tmp_path / "hw", "five_residuals", plain=False)
    own = str(work.variant(work.marked[0], "s1").givens["y"])
    script = Script(work, "s1")
    script.cell("five_residuals")["source"] = (
        "from course_utils import check, given\n" + script.cell("five_residuals")["source"]
    )
    script.save(tmp_path / "home" / "hw.ipynb")
    assert own in script.run_all(tmp_path / "home")
    # The next day, in JupyterLab, with only that one cell run.
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "home" / "hw.ipynb"))
    script.cells[:] = [script.cell("five_residuals")]
    shown = script.run_all(tmp_path / "home")
    assert own in shown
    assert "Ready to hand in" in shown


def test_an_answer_to_the_practice_numbers_is_held(tmp_path):
    work, residuals = set_work(tmp_path / "hw", "five_residuals"), bank.exercise("five_residuals")
    y, y_hat = handed_out(residuals.givens(1))
    typed = f"from course_utils import check, given\n{(y - y_hat).tolist()}"
    Script(work, "a", five_residuals=typed).save(tmp_path / "in" / "a.ipynb")
    assert (
        "practice sheet's numbers"
        in grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")[0]["a"]["notes"]
    )


def test_check_warns_of_the_time_limit(tmp_path):
    set_work(tmp_path / "hw", "five_residuals", seconds=1)
    slow = "import time\ntime.sleep(0.8)\ny - y_hat"
    assert "time limit is 1" in Script(load(tmp_path / "hw"), "a", five_residuals=slow).run_all(
        tmp_path
    )
    importing = Script(load(tmp_path / "hw"), "a", five_residuals=f"import sympy\n{slow}")
    assert "time limit" not in importing.run_all(tmp_path)


def test_feedback_shows_the_task_and_both_answers_unless_withheld(tmp_path):
    work = set_work(tmp_path / "hw", f"mae,five_residuals,{ESSAY}", plain=False)
    residuals, page = work.marked[1], tmp_path / "out" / "feedback" / "a.html"
    task = work.variant(residuals, "a")
    right = residuals.right_text(task).strip("`")
    Script(work, "a", five_residuals="[71, 72, 73, 74, 75]").save(tmp_path / "in" / "a.ipynb")
    grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")
    for text in (
        f"2. {residuals.title}: 0 / 1",
        "Your task",
        str(task.givens["y"]),
        "[71, 72, 73, 74, 75]",
        right,
        "Reread",
    ):
        assert text in page.read_text(encoding="utf-8")
    edit(tmp_path / "hw" / "assignment.toml", "show_answers = true", "show_answers = false")
    grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")
    assert "The right answer" not in page.read_text(encoding="utf-8")


@pytest.mark.skipif(not os.environ.get("CI"), reason="installs an old stack, so only CI runs it")
def test_on_colabs_old_stack(tmp_path):
    """The posted notebook runs with no course installed, and the widgets with one."""
    uv, python = (
        [sys.executable, "-m", "uv"],
        tmp_path / "bare" / ("Scripts/python.exe" if os.name == "nt" else "bin/python"),
    )
    subprocess.run([*uv, "venv", "-q", "--python", sys.executable, tmp_path / "bare"], check=True)
    install = [*uv, "pip", "install", "-q", "--python", python]
    subprocess.run([*install, "numpy", "sympy", "ipython==7.34.0", "ipywidgets==7.7.1"], check=True)
    case = bank.lesson(13).exercises[0].id
    exercises = f"mae,five_residuals,which_way,unbiased_but_bad,huber_slope,{ESSAY},{case}"
    Script(set_work(tmp_path / "hw", exercises, 10, plain=False), "a").save(tmp_path / "a.ipynb")
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def in_ipython(code, **more):
        words = [python, "-m", "IPython", "--no-banner", f"--ipython-dir={tmp_path}", "-c", code]
        return subprocess.run(
            words, cwd=tmp_path, env=bare | more, capture_output=True, text=True, check=True
        ).stdout

    cells = "[c['source'] for c in json.load(open('a.ipynb'))['cells'] if c['cell_type'] == 'code']"
    assert "7 of 7 answers are ready" in in_ipython(
        f"import json\nfor c in {cells}: get_ipython().run_cell(c)"
    )
    subprocess.run([*install, "anywidget", "ipython==7.34.0", "ipywidgets==7.7.1"], check=True)
    widgets = (
        "from course_utils import ask, explore\nask('sign_of_a_residual')\nexplore('two_models')"
    )
    assert in_ipython(widgets, PYTHONPATH=os.getcwd()).count("Run this cell to use it") == 2  # noqa: PTH109
