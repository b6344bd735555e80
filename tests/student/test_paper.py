"""The posted notebook, in the orders in which students really run its cells."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from course_utils import student
from course_utils.classroom.submissions import notebook
from course_utils.student import paper
from tests.classroom.support import Script, load, run, saved

OWN = """\
from course_utils.marking.kinds import *
TEXTS = dict(title='T', prompt='P', explanation='E')
EXERCISES = [
    Number('cost', generate=lambda draw: {'y': draw.integers(3, 1, 99)}, solution='k = 1\\nk * y.sum()',
           twists=[twists.varying('Each costs {k}.', k=range(2, 40))], **TEXTS),
    Written('why', solution='So.', rubric=['So.'], **TEXTS, twists=[twists.one_of(
        *(Twist(f'For client {n}.', model_answer='So.', rubric=('So.',)) for n in range(40)))]),
]"""


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set") / "hw"
    folder.mkdir()
    saved(folder / "own.py", OWN)
    saved(folder / "rents.csv", "rent\n900\n")
    saved(folder / "assignment.toml", 'own_exercises = "own.py"\nfiles = ["rents.csv"]')
    run("assign", folder)
    return load(folder)


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """Runs cells, and returns what they show. Each call starts afresh, in the same folder."""
    monkeypatch.chdir(tmp_path)

    def run_cells(*sources):
        InteractiveShell.clear_instance()
        shell = InteractiveShell.instance()
        with capture_output() as shown:
            for source in sources:
                shell.run_cell(source)
        return shown.stdout + "\n".join(output.data["text/plain"] for output in shown.outputs)

    main = sys.modules["__main__"]
    yield run_cells
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


def code(script):
    return [cell["source"] for cell in script.cells if cell["cell_type"] == "code"]


def another_id(work, first):
    def words(name):
        return [work.variant(exercise, name).twist.words for exercise in work.marked]

    return next(f"s{n}" for n in range(99) if not set(words(f"s{n}")) & set(words(first)))


def test_the_package_imports_only_numpy_and_the_standard_library():
    for path in Path(student.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                name = getattr(node, "module", None) or node.names[0].name
                assert name.partition(".")[0] in {"numpy", *sys.stdlib_module_names}, path


def test_the_set_up_cell_is_harmless_when_run_first_or_cut_short(work, kernel):
    setup = code(Script(work, "a"))[1]
    assert setup.startswith("#@title")
    assert len(setup.splitlines()) < 20
    for source, expected in ((setup, "No ID yet"), (setup[:-99] + '")', "Copy it from the posted")):
        shown = kernel(source)
        assert expected in shown
        assert len(shown) < 200


def test_the_checklist_tells_failed_and_unrun_cells_apart(work, kernel):
    identity, setup, cost, _, checklist = code(Script(work, "a"))
    shown = kernel(identity, setup, cost, cost.replace("y.sum()", "y.sun()"), checklist)
    assert "0 of 2 answers are ready" in shown
    assert "**Its cell stops with an error:** 1. T" in shown
    assert "**Not run yet:** 2. T" in shown


def test_code_and_words_are_flagged_when_their_task_changes(work, kernel):
    _, *first = code(Script(work, "ann-1234", why="My own words."))
    corrected = another_id(work, "ann-1234")
    assert "2 of 2" in kernel('STUDENT_ID = "ann-1234"', *first)
    for _ in range(2):
        shown = kernel(f'STUDENT_ID = "{corrected}"', *first)
        assert "**Written for another task:** 1. T; 2. T" in shown
    assert "2 of 2" in kernel(*code(Script(work, corrected, why="Other words.")))


def test_a_classmate_at_the_same_computer_learns_nothing_and_is_not_flagged(work, kernel, tmp_path):
    kernel(*code(Script(work, "ann-1234", why="Ship it.")))
    (memory,) = tmp_path.glob(".answers-*")
    assert not any(text in memory.read_text(encoding="utf-8") for text in ("ann-1234", "Ship"))
    classmate = another_id(work, "ann-1234")
    kernel(*code(Script(work, classmate, cost=None, why=None)))
    assert "2 of 2" in kernel(*code(Script(work, classmate, why="Ship it.")))


def test_data_reaches_a_read_only_folder(tmp_path, monkeypatch):
    def refuse_here(path, content, write=paper.write_new):
        if Path.cwd() == tmp_path:
            raise PermissionError
        return write(path, content)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paper, "write_new", refuse_here)
    assert "read-only" in paper._put_files({"rents.csv": b"rent"})[0]
    assert Path("rents.csv").read_bytes() == b"rent"


def test_imports_above_a_large_set_up_leave_the_notebook_readable(work):
    script = Script(work, "a")
    setup = script.cells[2]
    setup["source"] = "import math\n" * 40 + setup["source"].replace(
        '("eN', '("eN' + "A" * 26_000_000
    )
    assert notebook.parse(notebook.read_raw(script.text().encode()), work).typed_id == "a"


def test_it_runs_with_no_course_installed(work, tmp_path):
    script = "import sys; sys.modules['course_utils'] = None\n" + "\n".join(code(Script(work, "a")))
    saved(tmp_path / "cells.py", script)
    done = subprocess.run(
        [sys.executable, "cells.py"], cwd=tmp_path, capture_output=True, check=True
    )
    assert b"2 of 2 answers are ready" in done.stdout
