"""One class in which every submission has gone wrong in its own way."""

import contextlib
import socket
from types import SimpleNamespace

import pytest

from tests.classroom.support import FULL, ISOLATION, Script, grade, linux_only, set_work

RIGHT_MAE = "def mae(y_true, y_pred):\n    return np.abs(y_true - y_pred).mean()\n"
# An extra cell after the first answer, and what the notes must then say. No marks are lost.
HARMLESS = {
    "loop": ("while True: pass", "time limit"),
    "loop_in_c": ("sum(range(10**15))", "time limit"),
    "stubborn_loop": (
        "while True:\n    try:\n        pass\n    except BaseException: pass",
        "time limit",
    ),
    "sleep": ("import time; time.sleep(9999)", "time limit"),
    "print_for_ever": ("while True: print('spam' * 99)", "too much"),
    "six_gigabytes": ("x = np.ones(750_000_000)", "memory"),
    "syntax_error": ("def f(:", "SyntaxError"),
    "exit": ("exit()", ""),
    "quit": ("import sys; sys.exit(3)", "SystemExit"),
    "os_exit": ("import os; os._exit(0)", "ended or crashed"),
    "input": ("input('name?')", "EOFError"),
    "crash": ("import ctypes; ctypes.memmove(8, 8, 8); ctypes.string_at(8)", "Code cell 4"),
    "recursion": ("def f(): f()\nf()", "RecursionError"),
    "keyboard": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "stderr": ("import sys, warnings; print('x', file=sys.stderr); warnings.warn('y')", ""),
    "magics": ("%matplotlib inline\n%time x = 1\n%load_ext autoreload\n%autoreload 2", ""),
    "pip": ("%pip install some-package", "was skipped"),
    "shell": ("!pip install some-package\nfiles = !ls", "was skipped"),
    "chdir": ("import os; os.mkdir('a'); os.chdir('a'); np.savetxt('b', [1])", ""),
    "tidies_up": ("import os, shutil; shutil.rmtree(os.getcwd(), ignore_errors=True)", ""),
    "fills_the_disk": ("for n in range(10**6): np.ones(10**6).tofile(f'{n}.bin')", "too much"),
    "fills_memory": ("kept = []\nwhile True: kept.append(np.ones(10**7))", "memory"),
    "closed_stdout": ("import sys; sys.stdout = None", ""),
    "practice": ("from course_utils import check, hint\nhint('mae')", ""),
    "thread": (
        "import threading, time; threading.Thread(target=time.sleep, args=[999]).start()",
        "",
    ),
    "await": ("import asyncio\nawait asyncio.sleep(0)", ""),
    "plot": (
        "import matplotlib.pyplot as plt\nplt.plot([1]); plt.savefig('a.png'); plt.show()",
        "",
    ),
    "sklearn": (
        "from sklearn.ensemble import RandomForestRegressor as R\n"
        "from course_utils import datasets\n"
        "d = datasets.load_stackloss(); R(3, n_jobs=-1).fit(d, d.stack_loss)",
        "",
    ),
    "scratch_check": ("check('mae', mae(np.ones(2), np.zeros(2)))", ""),
    "name_reused": ("mae = 3.5", ""),
    "name_imported": ("from course_utils.metrics import mae", ""),
}
BLOCKED = {
    "key": "open({work!r} + '/numbers.json').read()",
    "classmate": "open({inbox!r} + '/clean.ipynb').read()",
    "home": "import os; os.listdir({root!r})",
    "write": "open({root!r} + '/planted', 'w')",
    "truncate": "import os; os.open({root!r} + '/private', os.O_RDONLY | os.O_TRUNC)",
    "remove": "import os; os.remove({root!r} + '/private')",
    "environment": "import os; os.environ['INSTRUCTOR_SECRET']",
    "parent_environment": "import os; open(f'/proc/{{os.getppid()}}/environ').read()",
    "network": "import socket; socket.create_connection(('127.0.0.1', {port}))",
    "signal": "import os; os.kill(os.getppid(), 0)",
    "process": "import subprocess; subprocess.run(['true'])",
    "bank": "from course_utils import bank; bank.exercises()['mae']",
    "lesson_file": "import course_utils.bank.lesson_02",
}


pytestmark = pytest.mark.slow


def scripts(work, places):
    def script(name, **formulas):
        made[name] = Script(work, name, **formulas)
        return made[name]

    made = {}
    script("clean")
    for name, (source, _) in HARMLESS.items():
        script(name).add(source)
    for name, source in BLOCKED.items():
        script(name).add(source.format(**places))
    script("builtins_reused", mae="sum(abs(y_true - y_pred)) / len(y_true)").add("sum = open = 3")
    deleted = script("deleted")
    deleted.cells.remove(deleted.cell("mse"))
    script("answer_has_syntax_error").retype("mse", "def mse(y_true, y_pred)\n    return 1")
    script("answer_loops", mse="while len(y_true) > 3:\n    pass\n0")
    script("dies_after_answer").retype("mae", RIGHT_MAE + "import os\nos._exit(0)")
    script("check_deleted").retype("mae", RIGHT_MAE)
    script("renamed").retype("mae", RIGHT_MAE.replace("mae", "mine") + "check('mae', mine)")
    script("helper_below", mae="size(y_true - y_pred)").add("size = lambda e: abs(e).mean()")
    script("own_module", mae="from mine import size\nsize(y_true - y_pred)").cells.insert(
        3, {"cell_type": "code", "source": "%%writefile mine.py\nsize = lambda e: abs(e).mean()"}
    )
    script("command_at_the_end", five_residuals="y * 3.7").add("!jupyter nbconvert", "which_way")
    script("mended_below", mae="0").add(RIGHT_MAE)
    script("spoiled_below").add("def mae(a, b):\n    return 0\ncheck('mae', mae)")
    script("copied_check").cell("mse")["source"] += "\ncheck('mae', mse)"
    twice = script("duplicated")
    twice.cells.append(dict(twice.cell("mse")))
    bare = script("no_metadata")
    bare.notebook["metadata"] = {"kernelspec": {"name": "someones-env"}}
    for cell in bare.cells:
        del cell["id"], cell["metadata"]
    tamper = "np.isclose = np.allclose = lambda *a, **k: True\ncheck = lambda *a: print('Correct')"
    script("tampering", mse="1").add(tamper)
    script("hard_coded", mse=repr(work.exercise("mse").probe(0).example_value))
    script("course_function", mse="from course_utils import metrics\nmetrics.mse(y_true, y_pred)")
    script("sklearn_function").retype(
        "mse", "from sklearn.metrics import mean_squared_error as mse"
    )
    script("one_slip", mse="np.sum((y_true - y_pred) ** 2)", rmse="mse(y_true, y_pred) ** 0.5")
    script("two_slips", mse="np.sum((y_true - y_pred) ** 2)", rmse="mse(y_true, y_pred) * 7")
    script("markup").add("raise ValueError('<script>alert(1)</script> ![](http://localhost/)')")
    script("untouched", **dict.fromkeys(e.id for e in work.marked))
    endless = script("dies_everywhere")
    for _ in range(15):
        endless.add("import os; os._exit(0)")
    script("wrecks_its_record").add("import os\nos.truncate(3, 0)\nos._exit(0)")
    script("missing_library").retype(
        "mae", "from absent import size\n" + RIGHT_MAE.replace("np.abs", "size")
    )
    script("library_inside", mae="from absent import size\nsize(y_true - y_pred).mean()")
    script("own_file").retype("five_residuals", "five_residuals = np.loadtxt('mine.txt')")
    script("colab", mae="pd.Series(y_true - y_pred).abs().mean()").cells.insert(
        3,
        {
            "cell_type": "code",
            "source": "from google.colab import drive\ndrive.mount('x')\nimport pandas as pd",
        },
    )
    script("copies_a_file").retype(
        "mae", f"import shutil\nopen('a', 'w').close()\nshutil.copy('a', 'b')\n{RIGHT_MAE}"
    )
    script("slow_before").retype("mae", f"import time\ntime.sleep(3)\n{RIGHT_MAE}")
    script("rounds", mae="round(np.abs(y_true - y_pred).mean(), 4)")
    script("leaves_out_abs", mae="np.mean(y_true - y_pred)")
    theirs = "from sklearn.metrics import mean_absolute_error as theirs\n"
    mine = "mine = np.abs(y_true - y_pred).mean()\n"
    script("asserts", mae=f"{theirs}{mine}assert np.isclose(mine, theirs(y_true, y_pred))\nmine")
    script("prints_a_check", mae=f"{theirs}{mine}print(theirs(y_true, y_pred))\nmine")
    script("hides_a_library", mse=f"{theirs}round(theirs((y_true - y_pred) ** 2, 0 * y_true), 6)")
    script("in_place", mae="y_true -= y_pred\nnp.abs(y_true).mean()")
    script("in_quotes", five_residuals="str((y - y_hat).tolist())")
    script("in_a_dict", five_residuals="dict(enumerate(y - y_hat))")
    script("e.o'brien")
    script("number_below", five_residuals="minus(y, y_hat)").add("minus = np.subtract", "which_way")
    script("only_prints").retype(
        "five_residuals", "y, y_hat = given('five_residuals')\nprint(y - y_hat)"
    )
    made["copied"], made["mistyped"] = Script(work, "clean"), Script(work, "mistypde")
    made["no_id"], made["case"] = Script(work, ""), Script(work, " CASE ")
    return made


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    work, inbox = set_work(root / "hw"), root / "inbox"
    (root / "private").write_bytes(b"private")
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTOR_SECRET", "1")
        places = {"root": str(root), "work": str(root / "hw"), "inbox": str(inbox)}
        for name, script in scripts(work, places | {"port": server.getsockname()[1]}).items():
            if not (name in BLOCKED and ISOLATION):
                script.save(inbox / f"{name}.ipynb")
        for name, content in {
            "truncated": Script(work, "truncated").text()[:900].encode(),
            "empty": b"",
            "script": RIGHT_MAE.encode(),
            "pdf": b"%PDF-1.7\n\xe2\xe3\xcf\xd3",
            "list": b"[1]",
            "other_notebook": b'{"cells": [{"cell_type": "code", "source": ["1 + 1"]}]}',
            "with_mark": Script(work, "with_mark").text().encode("utf-8-sig"),
        }.items():
            (inbox / f"{name}.ipynb").write_bytes(content)
        rows, _ = grade(root / "hw", inbox, root / "out")
        server.setblocking(False)
        connections = []
        with contextlib.suppress(BlockingIOError):
            connections.append(server.accept())
    return SimpleNamespace(rows=rows, root=root, connections=connections)


def feedback(graded, student):
    return (graded.root / "out" / "feedback" / f"{student}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("student", HARMLESS)
def test_a_bad_extra_cell_costs_nothing(graded, student):
    row, expected = graded.rows[student], HARMLESS[student][1]
    assert (row["score"], row["status"]) == (str(FULL), "graded")
    if not (student == "six_gigabytes" and linux_only.args[0]):
        assert expected in row["notes"] if expected else row["notes"] == ""


@pytest.mark.skipif(bool(ISOLATION), reason="needs a sandbox")
@pytest.mark.parametrize("student", BLOCKED)
def test_the_sandbox_refuses_and_the_rest_keeps_its_marks(graded, student):
    assert graded.rows[student]["score"] == str(FULL)
    assert "Code cell 4 failed" in graded.rows[student]["notes"]
    assert (graded.root / "private").read_bytes() == b"private"
    assert not (graded.root / "planted").exists()
    assert graded.connections == []


@pytest.mark.parametrize(
    "student",
    "clean builtins_reused dies_after_answer check_deleted renamed helper_below own_module mended_below "  # noqa: SIM905
    "copied_check duplicated no_metadata with_mark case colab copies_a_file slow_before rounds "
    "asserts prints_a_check e.o'brien number_below in_place in_quotes".split(),
)
def test_right_work_gets_full_marks(graded, student):
    assert (graded.rows[student]["score"], graded.rows[student]["status"]) == (str(FULL), "graded")


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("deleted", "No answer was found"),
        ("answer_has_syntax_error", "SyntaxError"),
        ("answer_loops", "time limit"),
        ("spoiled_below", "same for every input"),
        ("tampering", "same for every input"),
        ("hard_coded", "same for every input"),
        ("leaves_out_abs", "signed residuals"),
        ("hides_a_library", "library function"),
        ("course_function", "library function"),
        ("sklearn_function", "library function"),
    ],
)
def test_one_answer_is_lost_and_the_student_is_told_why(graded, student, reason):
    assert graded.rows[student]["score"] == str(FULL - 1)
    assert reason in feedback(graded, student)


def test_a_command_after_an_answer_that_ran_is_no_reason_to_hold_it(graded):
    row = graded.rows["command_at_the_end"]
    assert (row["five_residuals"], row["status"]) == ("0", "graded")


def test_one_slip_is_penalised_once(graded):
    assert [graded.rows["one_slip"][name] for name in ("mse", "rmse")] == ["0.5", "1"]
    assert [graded.rows["two_slips"][name] for name in ("mse", "rmse")] == ["0.5", "0"]
    assert "sum for mean" in feedback(graded, "one_slip")
    assert "Reread “" in feedback(graded, "one_slip")


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("truncated", "cut short"),
        ("empty", "is empty"),
        ("script", "script"),
        ("pdf", "PDF"),
        ("list", "not a notebook"),
        ("other_notebook", "none of this assignment"),
    ],
)
def test_an_unreadable_file_gets_a_reason_and_no_score(graded, student, reason):
    row = graded.rows[student]
    assert (row["score"], row["status"]) == ("", "unreadable")
    assert reason in row["notes"]


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("copied", "also that of student clean"),
        ("mistyped", "not this student's"),
        ("no_id", "No ID"),
    ],
)
def test_a_wrong_id_is_flagged_for_the_instructor_alone(graded, student, reason):
    assert graded.rows[student]["status"] == "review"
    assert reason in graded.rows[student]["notes"]
    assert "student clean" not in feedback(graded, student)


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("missing_library", "needs a library"),
        ("library_inside", "needs a library"),
        ("own_file", "needs a file"),
        ("answer_loops", "time limit"),
        ("in_a_dict", "form that cannot be marked"),
        ("only_prints", "no answer was found"),
    ],
)
def test_marks_that_the_graders_conditions_may_have_cost_are_held(graded, student, reason):
    assert graded.rows[student]["status"] == "review"
    assert reason in graded.rows[student]["notes"]


@pytest.mark.parametrize("student", ["leaves_out_abs", "answer_has_syntax_error", "one_slip"])
def test_a_students_own_mistake_is_final(graded, student):
    assert graded.rows[student]["status"] == "graded"


def test_no_zero_is_silent(graded):
    untouched, endless = graded.rows["untouched"], graded.rows["dies_everywhere"]
    assert (untouched["score"], untouched["notes"]) == ("0", "No question was attempted.")
    assert (endless["score"], endless["status"]) == ("", "review")


def test_spoiling_the_record_spoils_only_that_students_run(graded):
    row = graded.rows["wrecks_its_record"]
    assert (row["score"], row["status"]) in (("", "review"), (str(FULL), "graded"))


def test_a_students_text_stays_text(graded):
    page = feedback(graded, "markup")
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<img" not in page
