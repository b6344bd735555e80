"""A mark is held only where the cause could have changed that very answer."""

import sys
from types import SimpleNamespace

import pytest

from tests.classroom.support import Script, grade, set_work

pytestmark = pytest.mark.slow
COLAB = "from google.colab import drive\ndrive.mount('/content/drive')"
WRONG = "[71, 72, 73, 74, 75]"
GIVEN = 'y, y_hat = given("five_residuals")\n'
CHECK = '\ncheck("five_residuals", five_residuals)'
NEW_PYTHON = {
    "new_quotes": 'd = {"a": 1}\nprint(f"{d["a"]}")\nnp.abs(y_true - y_pred).mean()',
    "new_function": "import math\nmath.sumprod(abs(y_true - y_pred), y_true * 0 + 1) / len(y_true)",
}


def scripts(work, home):
    def script(name, **formulas):
        made[name] = Script(work, name, **formulas)
        return made[name]

    def residuals(name, code):
        return script(name).retype("five_residuals", GIVEN + code + CHECK)

    made = {}
    script("colab_elsewhere", five_residuals=WRONG).add(COLAB)
    residuals("colab_in_the_cell", f"{COLAB}\nfive_residuals = {WRONG}")
    script("file_elsewhere", five_residuals="y * 3.7").add("other = np.loadtxt('other.txt')")
    residuals("no_idea", "# no idea, sorry\nfive_residuals = ...")
    residuals("asked_for_help", 'import math\nfive_residuals = ...\nhint("five_residuals")')
    residuals("warned_of_form", "five_residuals = {'a': 1}").run_all(home)
    unrepaired = script("unrepaired", mean_miss=None).cell("mean_miss")
    unrepaired["source"] = unrepaired["source"].replace("    return", "    tried = 1\n    return")
    residuals("answer_in_a_comment", "# [3, 1, 4, 1, 5]\nfive_residuals = ...")
    script("file_behind_it", five_residuals="minus(y, y_hat)").add(
        "table = np.loadtxt('signs.txt')\ndef minus(a, b):\n    return a - b * table"
    )
    script("everything_imported", five_residuals="minus(y, y_hat)").add("from mine import *")
    script("command_behind_it", five_residuals="minus(y, y_hat)").add("!cp /content/mine.py .")
    for name, code in NEW_PYTHON.items():
        body = "".join(f"    {line}\n" for line in code.splitlines()[:-1])
        source = f"def mae(y_true, y_pred):\n{body}    return {code.splitlines()[-1]}"
        script(name).retype("mae", source)
        same = script(f"{name}_in_this_python").retype("mae", source)
        same.notebook["metadata"]["language_info"] = {"version": "3.11.2"}
    made["new_quotes"].notebook["metadata"]["language_info"] = {"version": "3.13.1"}
    return made


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("holds")
    work = set_work(root / "hw", "mae,five_residuals,mean_miss")
    for name, script in scripts(work, root / "home").items():
        script.save(root / "in" / f"{name}.ipynb")
    page = root / "out" / "held.html"
    return SimpleNamespace(rows=grade(root / "hw", root / "in", root / "out")[0], page=page)


@pytest.mark.parametrize(
    "student",
    [
        "colab_elsewhere",
        "colab_in_the_cell",
        "file_elsewhere",
        "no_idea",
        "asked_for_help",
        "warned_of_form",
        "unrepaired",
    ],
)
def test_a_cause_that_cannot_have_changed_the_answer_holds_nothing(graded, student):
    assert (graded.rows[student]["score"], graded.rows[student]["status"]) == ("2", "graded")


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("answer_in_a_comment", "no answer was found"),
        ("file_behind_it", "needs a file"),
        ("everything_imported", "needs a library"),
        ("command_behind_it", "a command that is not run"),
    ],
)
def test_a_cause_behind_the_answer_holds_it(graded, student, reason):
    assert graded.rows[student]["status"] == "review"
    assert reason in graded.rows[student]["notes"]
    assert f"{student},five_residuals,1," in graded.page.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="needs an older Python than the student's")
def test_code_for_a_newer_python_is_held_with_both_versions(graded):
    for name, theirs in (("new_quotes", "Python 3.13"), ("new_function", "Python 3.12 or later")):
        assert graded.rows[name]["status"] == "review"
        assert theirs in graded.rows[name]["notes"]
        assert "graded in Python 3.11" in graded.rows[name]["notes"]
        assert graded.rows[f"{name}_in_this_python"]["status"] == "graded"
