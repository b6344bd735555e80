"""A class from any LMS, with a plain roster."""

import pytest

from course_utils.errors import CourseError
from tests.classroom.support import rows, saved, zipped

ROSTER = """\
ID,Name,Email,Username
001,"Núñez, Zoë",zoe@example.edu,z_nunez
002,Bo Li,bo@example.edu,bli
003,Cy Three,cy@example.edu,cy3
"""


def graded(term, files, roster=ROSTER):
    scripts = {name: term.script(*what) if what else "x" for name, what in files.items()}
    options = {"roster": saved(term.root / "roster.csv", roster)} if roster else {"gradebook": None}
    result = term.grade(zipped(term.root / "s.zip", scripts), **options)
    return {student: (row["status"], row["score"]) for student, row in result.grades.items()}


@pytest.mark.parametrize(
    ("older", "newer", "other"),
    [
        (
            "41001-8800 - Zoe Nunez - Mar 4, 2030 1115 AM - lab.ipynb",
            "41001-8800 - Zoe Nunez - Mar 4, 2030 915 PM - lab.ipynb",
            "41002-8800 - Bo Li - Mar 3, 2030 101 PM/lab.ipynb",
        ),
        (
            "Lab_1_z_nunez_attempt_2030-03-04-09-15-09_lab.ipynb",
            "Lab_1_z_nunez_attempt_2030-03-04-21-15-09_lab.ipynb",
            "Lab_1_bli_attempt_2030-03-04-21-15-09_lab.ipynb",
        ),
    ],
)
def test_the_newest_attempt_counts(term, older, newer, other):
    clutter = dict.fromkeys(["index.html", "Lab_1_bli_attempt_2030-03-04-21-15-09.txt"])
    files = {newer: ["51"], older: ["51", "wrong"], other: ["52", "wrong"]} | clutter
    assert graded(term, files) == {
        "001": ("graded", "2"),
        "002": ("graded", "1"),
        "003": ("missing", ""),
    }
    assert [row["id"] for row in rows(term.out / "final-marks.csv")] == ["001", "002"]


def test_a_folder_for_each_student_by_name_email_or_username(term):
    files = {
        "Zoë Núñez/work/mine.ipynb": ["51"],
        "bo@example.edu/answers.ipynb": ["52"],
        "bo@example.edu/notes.txt": None,
        "lab-1-bli/.answers-12ab.json": None,
        "homework from Cy Three.ipynb": ["53"],
        ".answers-12ab.json": None,
    }
    assert graded(term, files) == dict.fromkeys(("001", "002", "003"), ("graded", "2"))


def test_brightspace_without_a_roster(term):
    files = {f"4100{n}-8800 - Name {n} - Mar 4, 2030 915 PM - lab.ipynb": [f"5{n}"] for n in (1, 2)}
    assert graded(term, files, "") == dict.fromkeys(("41001", "41002"), ("graded", "2"))


def test_namesakes_stop_the_run_until_the_roster_names_their_files(term):
    files = {f"4100{n}-8800 - Bo Li - Mar 4, 2030 915 PM - lab.ipynb": [f"5{n}"] for n in (1, 2)}
    with pytest.raises(CourseError, match="could be the work of 001 and 002"):
        graded(term, files, "id,name\n001,Bo Li\n002,Li Bo\n")
    with pytest.raises(CourseError, match="Two people called Bo Li"):
        graded(term, files, "id,name\n001,Bo Li\n")
    roster = "id;name;file\n001;Bo Li;41001\n002;Bo Li;41002\n"
    assert graded(term, files, roster) == dict.fromkeys(("001", "002"), ("graded", "2"))


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name\nBo Li\n", "no column “id”"),
        ("id,name\n1,A\n1,B\n", "Row 3 repeats"),
        ("id\n", "no students"),
    ],
)
def test_a_faulty_roster_is_refused(term, roster, message):
    with pytest.raises(CourseError, match=message):
        graded(term, {"001.ipynb": ["51"]}, roster)
