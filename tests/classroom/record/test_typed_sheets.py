"""Marking by hand, and appeals: what people type into the sheets, and what comes of it."""

import csv
import io
import json
import shutil
import zipfile

import openpyxl
import pytest

from tests.classroom.support import (
    CANVAS,
    ESSAY,
    ISOLATION,
    Script,
    edit,
    grade,
    rows,
    run,
    saved,
    set_work,
    zipped,
)

pytestmark = pytest.mark.slow


def test_written_answers_are_marked_without_names_and_merged(tmp_path):
    folder, inbox, out = tmp_path / "hw", tmp_path / "in", tmp_path / "out"
    work = set_work(folder, f"mae,{ESSAY}")
    Script(work, "ada7", **{ESSAY: "=1+1 <b>is</b> my answer"}).save(inbox / "ada7.ipynb")
    Script(work, "bo8").retype(ESSAY, f'{ESSAY} = """It is "best""""').save(inbox / "bo8.ipynb")
    found, _ = grade(folder, inbox, out)
    assert [(row["score"], row["status"]) for row in found.values()] == [("", "pending")] * 2
    sheet = rows(out / "written.csv")
    assert "Model answer" in sheet[0]["answer"]
    assert "ada7" not in str(sheet)
    assert any('"best"' in row["answer"] for row in sheet)
    for row in sheet:
        row["mine"] = "keep"
        if row["answer"] == "'=1+1 <b>is</b> my answer":
            row.update(score="1,5", comment="Très bien")
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([map(str.upper, sheet[0]), *map(dict.values, sheet)])
    saved(out / "written.csv", text.getvalue(), "utf-16")
    Script(work, "cy9").save(inbox / "cy9.ipynb")
    found, said = grade(folder, inbox, out)
    assert [row["score"] for row in found.values()] == ["2.5", "", ""]
    assert "Run now: 1." in said
    after = rows(out / "written.csv", delimiter=";")
    assert [list(row.values()) for row in after[:3]] == [list(row.values()) for row in sheet]
    page = (out / "feedback" / "ada7.html").read_text(encoding="utf-8")
    assert "Très bien" in page
    assert "&lt;b&gt;" in page
    edit(
        folder / "assignment.toml",
        f"{ESSAY} = {work.points(work.marked[1]):g}",
        f"{ESSAY} = {2 * work.points(work.marked[1]):g}",
    )
    assert grade(folder, inbox, out)[0]["ada7"]["score"] == "4"


def test_a_written_answer_is_found_wherever_it_was_put(tmp_path):
    work, words = set_work(tmp_path / "hw", f"{ESSAY},mae"), r"Ship it: \bar e is near 0."
    question, answer = 3, 4
    scripts = {name: Script(work, name, **{ESSAY: None}) for name in "abcdefg"}
    scripts["a"].cells.insert(answer + 1, {"cell_type": "markdown", "source": words})
    scripts["b"].cells[question]["source"] += f"\n\n{words}"
    scripts["c"].cells[answer] = {"cell_type": "markdown", "source": words}
    scripts["d"].cells[answer]["source"] += f"\n# {words}"
    scripts["e"].add(words, after=ESSAY)
    scripts["f"] = Script(work, "f", **{ESSAY: words}).add(f"{ESSAY} = 3")
    for name, script in scripts.items():
        script.save(tmp_path / "in" / f"{name}.ipynb")
    found, _ = grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")
    assert [row["status"] for row in found.values()] == ["pending"] * 6 + ["graded"]
    assert {row["answer"].lstrip("# ") for row in rows(tmp_path / "out" / "written.csv")[1:]} == {
        words
    }


def test_new_work_is_not_covered_by_old_overrides(course):
    book = saved(course.root / "book.csv", CANVAS)
    download = zipped(
        course.root / "s.zip", {"a_51_9_lab.ipynb": Script(course.work, "001", mae="0")}
    )
    course.out.mkdir()
    saved(course.out / "overrides.csv", "student,question,score,reason\n51,mae,0,Copied\n")
    grade(course.folder, download, course.out, "--gradebook", book)
    for student in ("001", "003"):
        Script(course.work, student).save(course.root / "late" / f"{student}.ipynb")
    again = (course.folder, download, course.out, course.root / "late", "--gradebook", book)
    assert [grade(*again)[0]["51"]["status"] for _ in range(2)] == ["review", "review"]
    shutil.rmtree(course.out / ".state")
    assert grade(*again)[0]["51"]["status"] == "review"
    edit(course.out / "overrides.csv", "0,Copied", "1,Done again")
    found, said = grade(*again)
    assert (found["51"]["score"], found["51"]["status"]) == ("2", "graded")
    assert "yourself: 53." in said
    with zipfile.ZipFile(course.out / "feedback.zip") as replies:
        assert replies.namelist() == ["a_51_9_lab.ipynb"]


def test_appeals(course):
    inbox, overrides = course.root / "in", course.out / "overrides.csv"
    Script(course.work, "001", mae="0").save(inbox / "001.ipynb")
    Script(course.work, "020").save(inbox / "002.ipynb")
    grade(course.folder, inbox, course.out)
    typed = (
        "student,question,score,reason\n1,MAE,0.75,Talked it through\n\n002,accept,,A typing slip\n"
    )
    saved(overrides, typed)
    edit(course.out / "grades.csv", "graded", "my own note")
    found, said = grade(course.folder, inbox, course.out)
    assert [(row["score"], row["status"]) for row in found.values()] == [
        ("1.75", "graded"),
        ("2", "graded"),
    ]
    assert "001: 1/2 -> 1.75/2 (mae: 0 to 0.75)" in said
    assert "my own note" in (course.out / "kept" / "grades.csv").read_text(encoding="utf-8")

    edit(
        course.folder / "assignment.toml",
        "mae = 1\nfive_residuals = 1",
        "mae = 0\nfive_residuals = 3",
    )
    Script(course.work, "003").save(late := course.root / "003.ipynb")
    found, said = grade(course.folder, inbox, course.out, late)
    assert [(row["score"], row["max_score"]) for row in found.values()] == [("3", "3")] * 3
    assert "Run now: 1. Unchanged: 2." in said
    assert [row["before"] for row in rows(course.out / "changes.csv")] == [
        "1.75/2",
        "2/2",
        "not listed",
    ]
    assert overrides.read_text(encoding="utf-8") == typed

    for line, message in {
        "009,total,1,x": "not one student",
        "001,total,4,x": "from 0 to 3",
        "001,total,1,": "needs a reason",
        "001,totl,1,x": "must be one of",
        "001,total,1,5,x": "has 5 cells",
    }.items():
        saved(overrides, typed + line)
        said = run("grade", course.folder, inbox, "--out", course.out, *ISOLATION, fails=True)
        assert "row 5" in said.lower()
        assert message in said


def test_an_essay_in_a_text_cell_at_the_very_end_reaches_the_marker(tmp_path):
    work = set_work(tmp_path / "hw", f"{ESSAY},mae")
    script = Script(work, "a", **{ESSAY: None})
    script.cells.append({"cell_type": "markdown", "source": "My verdict: ship it."})
    script.save(tmp_path / "in" / "a.ipynb")
    assert grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")[0]["a"]["status"] == "pending"
    assert rows(tmp_path / "out" / "written.csv")[1]["answer"] == "My verdict: ship it."


HEADER = "student,question,score,reason\n"


@pytest.fixture
def appeal(course):
    """Grades two students who have 1 of 2, with the overrides that it is given."""
    for name in ("a", "b"):
        Script(course.work, name, mae="0").save(course.root / "in" / f"{name}.ipynb")
    course.out.mkdir()

    def appeal(text, fails=False):
        saved(course.out / "overrides.csv", text)
        if fails:
            return run("grade", course.folder, course.root / "in", "--out", course.out, fails=True)
        return [
            row["score"] for row in grade(course.folder, course.root / "in", course.out)[0].values()
        ]

    return appeal


def test_rows_that_would_be_misread_are_named(appeal):
    for text, message in {
        f'{HEADER}a,total,2,"said so\nb,total,0,Copied\n': "Row 2 is not valid CSV",
        f'{HEADER}a,total,2,"said so\nb,total,0,Was "away"\n': "Row 2 is not valid CSV",
        f'{HEADER}a,total,2,"said so\nb,total,0,Off by 2"\n': "row 2 has a quotation mark that swallows",
        f"{HEADER}a,total,1,5\n": "row 2 has the score 1 and the reason 5",
        "student,question,score,score,reason\na,total,1,2,x\n": "2 columns are called “score”",
        f"{HEADER}a,total,2,x\na,mae,0.5,y\n": "row 3 changes mae, but an earlier row",
        f"{HEADER}a,penalty,1,Late\na,penalty,1,Late\n": "row 3 repeats",
    }.items():
        assert message in appeal(text, fails=True)


def test_rows_sorted_above_the_header_count(appeal):
    assert appeal(f"Appeals\na,total,2,x\n{HEADER}b,mae,0.5,y\n") == ["2", "1.5"]


def test_a_title_may_stand_beyond_the_last_column(appeal):
    assert appeal(f",,,,,Spring\n{HEADER}a,total,2,x\n") == ["2", "1"]


def test_penalties_and_bonuses_survive_an_appeal(appeal):
    late = f"{HEADER}a,penalty,10%,Late\nb,bonus,0.5,Found a typo\nb,Penalty,-0.25,Late\n"
    assert appeal(late) == ["0.8", "1.25"]
    assert appeal(f"{late}a,mae,1,Appeal\nb,total,0,Appeal\n") == ["1.8", "0.25"]


def test_markers_sheets_are_merged_and_their_disagreements_reported(tmp_path):
    folder, inbox, out = tmp_path / "hw", tmp_path / "in", tmp_path / "out"
    work = set_work(folder, ESSAY)
    for name in "abc":
        Script(work, name, **{ESSAY: f"Answer {name}"}).save(inbox / f"{name}.ipynb")
    grade(folder, inbox, out, "--markers", "ann,bo")
    dealt = json.loads((out / "record.json").read_bytes())["dealt"]
    assert sorted(map(len, dealt.values())) == [1, 1, 2]
    code = {row["answer"][-1]: row["code"] for row in rows(out / "written.csv")[1:]}
    a, c, b = sorted(code, key=lambda name: len(dealt[code[name]]))  # b has two markers.
    header = "code,out of,score,comment\n"
    saved(out / "written-ann.csv", f"{header}{code[a]},4,1,Draft\n{code[b]},4,2,\n")
    saved(out / "written-ann (1).csv", f"{header}{code[a]},4,3,'- see me\n")
    saved(out / "bo's marks.csv", f"{header}{code[b]},4,4,\n{code[c]},4,0,\n")
    found, said = grade(folder, inbox, out)
    assert [(found[name]["score"], found[name]["status"]) for name in (a, b, c)] == [
        ("3", "graded"),
        ("", "review"),
        ("0", "graded"),
    ]
    assert "markers disagree: 1" in said
    assert sorted(row["its score"] for row in rows(out / "disagreements.csv")) == ["2", "4"]
    assert ">- see me" in (out / "feedback" / f"{a}.html").read_text(encoding="utf-8")
    assert json.loads((out / "record.json").read_bytes())["dealt"] == dealt
    saved(out / "overrides.csv", f"{HEADER}{b},{ESSAY},3,Read again\n")
    assert grade(folder, inbox, out)[0][b]["status"] == "graded"
    assert not (out / "disagreements.csv").exists()


def test_an_override_is_held_when_its_question_is_reweighted(course):
    Script(course.work, "a", mae="0").save(course.root / "in" / "a.ipynb")
    course.out.mkdir()
    saved(course.out / "overrides.csv", "student,question,score,reason\na,mae,1,Appeal\n")
    again = (course.folder, course.root / "in", course.out)
    assert grade(*again)[0]["a"]["status"] == "graded"
    edit(course.folder / "assignment.toml", "mae = 1", "mae = 3")
    found, said = grade(*again)
    assert "made when mae was out of 1" in found["a"]["notes"]
    assert "2/2 -> 2/4 in review" in said
    edit(course.out / "overrides.csv", "mae,1", "mae,3")
    assert [grade(*again)[0]["a"][name] for name in ("score", "status")] == ["4", "graded"]


@pytest.mark.parametrize("name", ["overrides.xlsx", "overrides.csv"])
def test_overrides_in_a_workbook_are_neither_ignored_nor_misread(course, name):
    Script(course.work, "a").save(course.root / "in" / "a.ipynb")
    course.out.mkdir()
    book = openpyxl.Workbook()
    book.active.append(["student", "question", "score", "reason"])
    book.active.append(["a", "penalty", 0.1, "Late"])
    book.save(course.out / name)
    said = run("grade", course.folder, course.root / "in", "--out", course.out, fails=True)
    assert f"{name} is a workbook" in said
