import json
import shutil
from dataclasses import replace

import nbformat
import pytest

from course_utils import bank
from course_utils.classroom import nbgrader_marks, packing
from course_utils.classroom.assignment import loading
from course_utils.errors import CourseError
from course_utils.marking.draw import Draw
from course_utils.student import tasks as picking
from tests.classroom.support import Script, edit, grade, load, run, saved, set_work
from tools.build import ROOT

pytestmark = pytest.mark.slow


def test_the_numbers_do_not_depend_on_the_platform():
    draw = Draw("pinned")
    assert (draw.integers(3, 1, 99), draw.normals(2, 0, 1, 3)) == ([36, 90, 59], [0.524, 0.061])
    assert [picking.pick("salt", name, "mae", 256) for name in ("s1", " S1 ", "s2")] == [
        197,
        197,
        237,
    ]


def test_students_get_their_own_numbers_and_keep_them_when_work_is_set_again(tmp_path):
    def numbers():
        work = load(tmp_path)
        return [str([work.variant(e, f"s{n}").givens for e in work.marked[3:6]]) for n in range(30)]

    set_work(tmp_path)
    before = numbers()
    edit(tmp_path / "assignment.toml", "unbiased_but_bad = 1", "unbiased_but_bad = 4\nbias = 2")
    assert "Points: 11" in run("assign", tmp_path)
    assert numbers() == before
    assert len(set(before)) == 30


def test_the_posted_notebook_gives_nothing_away(tmp_path):
    run("assign", tmp_path / "hw", "--lessons", "2,6,13")
    work, posted = load(tmp_path / "hw"), nbformat.read(tmp_path / "hw" / "hw.ipynb", 4)
    nbformat.validate(posted)
    assert posted.cells[0].source.startswith('STUDENT_ID = ""')
    packed = packing.unpack(posted.cells[2].source.split('"')[-2])["paper"]
    everything = "\n".join(c.source for c in posted.cells) + json.dumps(packed, ensure_ascii=False)
    assert work.stored.secret not in everything
    for exercise in work.marked:
        secrets = [exercise.answer_code(exercise.solution), exercise.explanation, *exercise.hints]
        assert [text for text in secrets if text in everything] == []
        tasks = packed["questions"][exercise.id]["tasks"]
        assert all(len(task["probe"].get("cases", [])) <= 1 for task in tasks)
    assert '"_fault"' not in everything
    assert "No ID yet" in Script(work, "", **dict.fromkeys(packed["questions"])).run_all(tmp_path)


def test_checks_confirm_the_form_and_the_example_only(tmp_path):
    work = set_work(tmp_path)
    example_only = repr(work.exercise("mae").probe(0).example_value)
    formulas = {
        "mae": example_only,
        "mse": "-1",
        "five_residuals": "y",
        "which_way": "'maybe'",
        "rmse": None,
        "unbiased_but_bad": "[1, 2, 3]",
    }
    script = Script(work, "s1", **formulas).add('check("five_residuals", [np.nan] * 5)')
    text = script.run_all(tmp_path)
    headings = [line for line in text.splitlines() if line.startswith(("Ready to", "Not "))]
    ready, unready, blank = "Ready to hand in", "Not ready to hand in", "Not attempted"
    assert headings == [ready, unready, unready, blank, ready, unready, unready]
    assert "Give 5 numbers. You gave 3." in text
    assert "2 of 6 answers are ready" in text
    assert "**Not attempted:** 3. Write RMSE" in text
    assert str(work.variant(work.exercise("five_residuals"), "s1").givens["y"]) in text


def test_the_key_to_every_exercise_in_the_bank_gets_full_marks(tmp_path):
    automatic = [name for name, item in bank.exercises().items() if not item.by_hand]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("course_utils.marking.exercise.Exercise.pool_size", 8)
        set_work(tmp_path / "hw", ",".join(automatic), 10, plain=False)
    run("key", tmp_path / "hw", "--student", "007", "--out", tmp_path / "in" / "007.ipynb")
    row = grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")[0]["007"]
    assert (row["score"], row["status"], row["notes"]) == (row["max_score"], "graded", "")


def test_an_instructors_own_exercises(tmp_path):
    folder = tmp_path / "hw"
    set_work(folder, "mae")
    shutil.copy(ROOT / "docs" / "examples" / "my_exercises.py", folder)
    edit(folder / "assignment.toml", "# own_exercises", "own_exercises")
    run("assign", folder)
    assert "np.abs" not in (folder / "hw.ipynb").read_text(encoding="utf-8")
    solution = load(folder).solution(load(folder).exercise("worst_miss"), "a")
    signed = solution.replace("np.abs", "")
    Script(load(folder), "a", worst_miss=signed).save(tmp_path / "in" / "a.ipynb")
    row = grade(folder, tmp_path / "in", tmp_path / "out")[0]["a"]
    assert [row[name] for name in ("worst_miss", "share_within", "max_score")] == ["1", "1", "6"]
    assert "4 of 4 answers are ready" in Script(load(folder), "a").run_all(tmp_path)
    edit(folder / "my_exercises.py", "EXERCISES = [", "1 / 0\nEXERCISES = [")
    assert "my_exercises.py, line 3: ZeroDivisionError" in run("assign", folder, fails=True)


def test_correcting_a_solution_keeps_the_numbers_and_a_new_question_holds_old_work(tmp_path):
    folder, own = tmp_path / "hw", tmp_path / "hw" / "my_exercises.py"
    set_work(folder, "mae")
    shutil.copy(ROOT / "docs" / "examples" / "my_exercises.py", folder)
    edit(folder / "assignment.toml", "# own_exercises", "own_exercises")
    edit(folder / "assignment.toml", "mae = 1", "mae = 1\ndefend_a_metric = 0")
    edit(own, 'y_hat).max()",\n        decimals', 'y_hat).max() + 100",\n        decimals')
    run("assign", folder)
    work = load(folder)
    corrected = work.solution(work.exercise("worst_miss"), "a").replace(" + 100", "")
    Script(work, "a", worst_miss=corrected).save(tmp_path / "in" / "a.ipynb")
    edit(own, ".max() + 100", ".max()")
    assert "keeps its numbers" in run("assign", folder)
    assert load(folder).pool(work.exercise("worst_miss")) == work.pool(work.exercise("worst_miss"))
    row = grade(folder, tmp_path / "in", tmp_path / "out")[0]["a"]
    assert (row["score"], row["status"]) == ("4", "graded")
    edit(folder / "assignment.toml", "mae = 1", "mae = 1\nhuber = 2")
    run("assign", folder)
    row = grade(folder, tmp_path / "in", tmp_path / "out")[0]["a"]
    assert (row["status"], row["notes"]) == (
        "review",
        "The notebook was posted before huber was added or changed.",
    )


def test_a_changed_bank_gives_the_same_numbers_or_stops(tmp_path, monkeypatch):
    work = set_work(tmp_path)
    original = bank.exercise("five_residuals")
    before = work.variant(original, "s1").givens

    def with_change(**changes):
        monkeypatch.setitem(bank.exercises(), original.id, replace(original, **changes))
        loading.load.cache_clear()
        return load(tmp_path)

    changed = with_change(prompt="Reworded", generate=lambda _: {"y": [1], "y_hat": [2]})
    assert changed.variant(original, "s1").givens == before
    with pytest.raises(CourseError, match="five_residuals has changed"):
        with_change(solution="y_hat - y")
    edit(tmp_path / "assignment.toml", "five_residuals = 1", "five_residuals = 0")
    assert with_change(solution="y_hat - y").max_score == 5


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("mae = 1", "mea = 1", "Did you mean"),
        ("mae = 1", "mae = 1,5", "line"),
        ("mae = 1", 'mae = "one"', "mae must be 0 or more points"),
        ("lessons = []", "lessons = [99]", "list of numbers"),
        ("lessons = []", "lesson = [2]", "Did you mean lessons"),
        ("format = 1", "format = 2", "newer version"),
        ('# files = ["rents.csv', 'files = ["../rents.csv', "files in the same folder"),
        ('# files = ["rents.csv', 'files = ["numbers.json', "is private"),
        ("# own_exercises", "own_exercises", "my_exercises.py"),
    ],
)
def test_a_slip_in_the_settings_is_named(tmp_path, old, new, message):
    set_work(tmp_path, "mae")
    edit(tmp_path / "assignment.toml", old, new)
    assert message in run("assign", tmp_path, fails=True)


def test_setting_work_again_loses_nothing_that_was_typed(tmp_path):
    folder = tmp_path / "hw"
    set_work(folder, "mae")
    assert "exists and sets other work" in run("assign", folder, "--lessons", "2", fails=True)
    edit(folder / "hw.ipynb", "Type your ID", "Due on Friday. Type your ID")
    assert "kept/hw.ipynb" in run("assign", folder)
    assert "Due on Friday" in (folder / "kept" / "hw.ipynb").read_text(encoding="utf-8")
    assert "students get" in run(
        "key", folder, "--student", "a", "--out", folder / "hw.ipynb", fails=True
    )


def own_exercises(folder, entries, settings=""):
    folder.mkdir(exist_ok=True)
    imports = (
        "from pathlib import Path\nimport pandas as pd\nfrom course_utils.marking.kinds import *"
    )
    saved(
        folder / "mine.py",
        f"{imports}\nTEXTS = dict(title='T', prompt='P', explanation='E')\n{entries}",
    )
    saved(folder / "assignment.toml", f'own_exercises = "mine.py"\n{settings}')


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("Number('total', solution='1', **TEXTS)", "sheets of marks use"),
        ("Number('score', solution='1', **TEXTS)", "sheets of marks use"),
        ("Function('f', parameters=('y', 'p'), solution='1', **TEXTS)", "one piece of text"),
        ("Number('n', solution='1 +', **TEXTS)", "a formula is not Python"),
        ("Number('n', solution='1', level=7, **TEXTS)", "level must be"),
        (
            "Choice('c', solution='\"z\"', options=[Option('a', ''), Option('b', '')], **TEXTS)",
            "an option's key",
        ),
        (
            "Number('n', solution='len(open(\"mine.py\").read()) * 0 + 1', **TEXTS)",
            "key itself fails n",
        ),
    ],
)
def test_a_faulty_exercise_is_refused_when_it_is_set(tmp_path, entry, message):
    own_exercises(tmp_path / "hw", f"EXERCISES = [{entry}]")
    assert message in run("assign", tmp_path / "hw", fails=True)
    assert not (tmp_path / "hw" / "numbers.json").exists()


def test_a_comment_in_a_solution_changes_nothing(tmp_path):
    own_exercises(
        folder := tmp_path / "hw", "EXERCISES = [Function('f', solution='np.max(y_true)', **TEXTS)]"
    )
    run("assign", folder)
    edit(folder / "mine.py", "np.max(y_true)", "y_true.max()  # the largest")
    assert load(folder).max_score == 1
    edit(folder / "mine.py", ".max()", ".min()")
    with pytest.raises(CourseError, match="has changed"):
        load(folder)


def test_an_instructors_words_and_data_reach_the_student_the_sandbox_and_the_exports(tmp_path):
    entries = """RENTS = pd.read_csv(Path(__file__).parent / "rents.csv")
EXERCISES = [
    Number('top', solution='import pandas as pd\\npd.read_csv("rents.csv").rent.max()', **TEXTS),
    Number('some', generate=lambda d: {'rows': RENTS.head(d.integer(2, 3))},
           solution='rows.rent.sum()', **TEXTS),
    Function('spread', parameters='table', example=(RENTS,), cases=lambda _: [(RENTS.head(2),)],
             solution='table.rent.max() - table.rent.min()', **TEXTS),
]"""
    own_exercises(
        folder := tmp_path / "hw", entries, 'files = ["rents.csv"]\ninstructions = "Due {soon}."'
    )
    saved(folder / "rents.csv", "city,rent\nA,900\nB,1200\nC,700\n")
    run("assign", folder)
    script = Script(load(folder), "a")
    assert "Due {soon}." in script.cells[1]["source"]
    assert "3 of 3 answers are ready" in script.run_all(tmp_path / "home")
    script.save(tmp_path / "in" / "a.ipynb")
    assert grade(folder, tmp_path / "in", tmp_path / "out")[0]["a"]["score"] == "3"
    elsewhere = loading.load(loading.Source.from_plain(load(folder).source.to_plain()))
    shutil.rmtree(folder)
    assert nbgrader_marks.marks(packing.pack(elsewhere.source.to_plain()), "a", "top", 1200) == 1


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ([("rents.csv", "1200", "1300")], "review"),
        ([("mine.py", "largest", "smallest"), ("mine.py", ".max()", ".min()")], "review"),
        ([("mine.py", "largest", "highest")], "graded"),
        ([("rents.csv", "900", "950")], "graded"),
    ],
)
def test_work_on_a_question_that_has_since_changed_is_held(tmp_path, changes, status):
    entry = """EXERCISES = [Number('top', title='Top', prompt='The largest rent?', explanation='So.',
        solution='pd.read_csv("rents.csv").rent.max()')]"""
    own_exercises(folder := tmp_path / "hw", entry, 'files = ["rents.csv"]')
    saved(folder / "rents.csv", "city,rent\nA,900\nB,1200\n")
    run("assign", folder)
    Script(load(folder), "a", top="1200").save(tmp_path / "in" / "a.ipynb")
    for name, old, new in changes:
        edit(folder / name, old, new)
        said = run("assign", folder)
    assert ("Post the new notebook" in said) == (status == "review")
    assert grade(folder, tmp_path / "in", tmp_path / "out")[0]["a"]["status"] == status
