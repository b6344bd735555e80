"""From an LMS download to the files that go back."""

import csv
import io
import re
import statistics
import zipfile

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils.classroom.lms.class_list import ClassList
from course_utils.classroom.lms.systems import read_gradebook
from course_utils.classroom.submissions import download as collect
from course_utils.classroom.submissions import students
from course_utils.errors import CourseError
from course_utils.tables.writing import report_bytes
from tests.classroom.support import (
    CANVAS,
    ISOLATION,
    Script,
    edit,
    grade,
    rows,
    run,
    saved,
    zipped,
)

pytestmark = pytest.mark.slow
MOODLE = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert,Feedback
Teilnehmer/in71,Zoë Eins,001@example.edu,Abgegeben,,"10,00",-,- Gut gemacht
Teilnehmer/in72,Student Zwei,002@example.edu,Keine Abgabe,,"10,00",-,
"""


def test_a_canvas_export_saved_as_unicode_text_goes_back_as_canvas_takes_it(tmp_path):
    book = saved(tmp_path / "book.txt", CANVAS.replace(";", "\t"), "utf-16")
    upload = read_gradebook(book, None, ["Lab 1"]).upload({"51": 0.5})
    assert upload.decode().splitlines()[2] == '"Één, Student",51,001,a,A,"10,00"'


def test_canvas_both_ways(course):
    work, slip = course.work, {"five_residuals": "y_hat - y"}
    download = {
        "éénstudent_51_901_lab-1.ipynb": Script(work, "001"),
        "two_student_LATE_52_902_lab_1_2-1.ipynb": Script(work, "002", **slip),
        "two_student_LATE_52_903_notes.pdf": "%PDF",
        "fourstudent_54_904_lab-1.ipynb": Script(work, "004"),
        "fivestudent_55_905_lab-1.ipynb": Script(work, "001"),
        "stranger_99_906_lab-1.ipynb": Script(work, "099"),
        "other_98_text.html": "<p>see email</p>",
        "__MACOSX/._x": "",
    }
    book = saved(course.root / "book.csv", CANVAS, "cp1252")
    found, _ = grade(
        course.folder, zipped(course.root / "s.zip", download), course.out, "--gradebook", book
    )
    assert {student: row["status"] for student, row in found.items()} == {
        **{"51": "graded", "52": "graded", "53": "missing", "54": "graded", "55": "review"},
        **{"98": "unmatched", "99": "unmatched"},
    }
    assert (found["52"]["late"], found["52"]["typed_id"], found["53"]["score"]) == (
        "late",
        "002",
        "",
    )
    expected = (
        "Student;ID;SIS User ID;SIS Login ID;Section;Lab 1 (33)\nPoints Possible;;;;;20,00\n"
        "Één, Student;51;001;a;A;20,00\nTwo, Student;52;002;b;A;15,00\n"
    )
    assert (course.out / "upload.csv").read_bytes() == expected.encode()
    assert sorted(row["file"] for row in rows(course.out / "files.csv")) == sorted(download)
    with zipfile.ZipFile(course.out / "feedback.zip") as replies:
        assert replies.namelist() == [list(download)[index] for index in (0, 1, 3)]
        reply = nbformat.reads(replies.read(replies.namelist()[1]).decode(), 4)
    nbformat.validate(reply)
    answer = next(i for i, cell in enumerate(reply.cells) if "five_residuals =" in cell.source)
    assert "wrong sign" in reply.cells[answer + 1].source
    assert reply.metadata.kernelspec.name == "python3"


@pytest.mark.parametrize("joint", ["/", "_/", "_", "/sub folder/"])
def test_moodle_both_ways(course, joint):
    files = {f"Zoë Eins_71_assignsubmission_file{joint}lab.ipynb": Script(course.work, "001")}
    book = saved(course.root / "book.csv", MOODLE, "utf-8-sig")
    found, _ = grade(
        course.folder, zipped(course.root / "s.zip", files), course.out, "--gradebook", book
    )
    assert [row["status"] for row in found.values()] == ["graded", "missing"]
    expected = MOODLE.replace("Abgegeben,,", 'Abgegeben,"10,00",').partition("Teilnehmer/in72")[0]
    assert (course.out / "upload.csv").read_bytes() == expected.encode("utf-8-sig")
    with zipfile.ZipFile(course.out / "feedback.zip") as replies:
        assert replies.namelist() == ["Zoë Eins_71_assignsubmission_file_/feedback.html"]


def test_the_column_is_never_guessed(tmp_path):
    book = saved(tmp_path / "book.csv", CANVAS)
    with pytest.raises(CourseError, match=r"--column.*'Lab 1 \(33\)'"):
        read_gradebook(book, None, ["homework"])
    with pytest.raises(CourseError, match="identifies the students"):
        read_gradebook(book, "id", [])
    assert b"A;2,50\n" in read_gradebook(book, "quiz", []).upload({"51": 0.5})
    with pytest.raises(CourseError, match="how many points"):
        read_gradebook(saved(book, CANVAS.replace("20,00", "twenty")), "lab 1", [])


def test_ids_that_no_gradebook_lists_are_checked_against_each_other(course):
    typed = {1: "x", 2: "y", 3: "y"}
    files = {f"name_{n}_90{n}_a.ipynb": Script(course.work, text) for n, text in typed.items()}
    found, said = grade(course.folder, zipped(course.root / "s.zip", files), course.out)
    assert [row["status"] for row in found.values()] == ["graded", "review", "review"]
    assert "only against each other" in said


def test_several_notebooks_from_one_student(course):
    blank = Script(course.work, "", mae=None, five_residuals=None)
    files = {
        **{"a_1_8_work.ipynb": Script(course.work, "1"), "a_1_9_original.ipynb": blank},
        **{
            "b_2_9_old.ipynb": Script(course.work, "2", mae="0"),
            "b_2_10_new.ipynb": Script(course.work, "2"),
        },
    }
    found, _ = grade(course.folder, zipped(course.root / "s.zip", files), course.out)
    assert [(row["score"], row["status"]) for row in found.values()] == [
        ("2", "graded"),
        ("2", "review"),
    ]


@pytest.mark.parametrize(
    ("name", "pattern", "student"),
    [
        ("LATE_anon_fG4hJ_90004_lab1.ipynb", None, "anon_fG4hJ"),
        ("Participant_7002_assignsubmission_file/a.ipynb", None, "7002"),
        ("team_1_5001_90001_lab_2_3.ipynb", None, "5001"),
        ("class/0042.IPYNB", None, "0042"),
        ("0042 (1).ipynb", None, "0042"),
        ("0042/hw.ipynb", None, "0042"),
        ("Lab 1_ab12_attempt_2030-03-04_hw.ipynb", "lab 1_{id}_attempt_*.ipynb", "ab12"),
        ("index.html", "{id}.ipynb", ""),
    ],
)
def test_a_file_name_tells_whose_it_is(tmp_path, name, pattern, student):
    with collect.opened([zipped(tmp_path / "s.zip", {name: ""})], pattern, "hw") as (source,):
        (found,) = source.files
    arrival = collect.Arrival(
        name, "", "s.zip", 1, 0, found.is_named_by_folder, found.id_by_pattern
    )
    assert [owner.student for owner in students.owners([arrival], ClassList())] == [student]


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a\\..\\..\\x.ipynb", "C:/x.ipynb"])
def test_a_zip_with_escaping_paths_is_refused(course, name):
    download = zipped(course.root / "s.zip", {name: ""})
    assert "leads outside" in run("grade", course.folder, download, "--out", course.out, fails=True)
    assert not course.out.exists()


def test_a_zip_past_the_limit_is_refused(course, monkeypatch):
    monkeypatch.setattr(collect, "MOST_BYTES", 1000)
    download = zipped(course.root / "s.zip", {"a.ipynb": " " * 1001})
    assert "the limit is" in run("grade", course.folder, download, "--out", course.out, fails=True)


def test_the_demonstration_and_its_class_report(tmp_path):
    assert "synthetic" in run("demo", tmp_path / "demo", "--lms", "moodle", *ISOLATION)
    out = tmp_path / "demo" / "marks"
    page = (out / "class-report.html").read_text(encoding="utf-8")
    marked = [row for row in rows(out / "grades.csv") if row["mae"]]
    own = [float(row["r2"]) for row in marked]
    totals = [sum(float(cell or 0) for cell in list(row.values())[8:]) for row in marked]
    correlation = statistics.correlation(own, [t - s for t, s in zip(totals, own, strict=True)])
    row = page.partition('"quiet">r2<')[2].partition("</tr>")[0]
    assert f"{1 - statistics.fmean(own):.0%}" in row
    assert f"{correlation:z.2f}".replace("-", "−") in row
    assert "explore(" in page
    assert "://" not in page


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")))
def test_no_cell_of_a_table_is_a_formula(text):
    written = report_bytes([["id", text]]).decode()
    (cell,) = next(csv.reader(io.StringIO(written, newline="")))[1:]
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(("=", "@"))


WORKSHEET = """\
Identifier,Full name,ID number,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 1,Ann One,001,Submitted for grading,Team Red,,20.000,-
Participant 2,Bo Two,002,Zur Bewertung abgegeben - 2 Stunden zu spät,Team_Blue,,20.000,-
Participant 3,Cy Three,003,Submitted for grading,Team Red,,20.000,-
Participant 4,Di Four,004,Draft (not submitted),Default group,,20.000,-
"""


def test_a_moodle_group_is_marked_by_its_name_and_never_by_its_number(course):
    files = {
        "Team Red_2_assignsubmission_file/a.ipynb": Script(course.work, "003"),
        "Team Blue_1_assignsubmission_file/a.ipynb": Script(course.work, "002", mae="0"),
        "Default group_assignsubmission_file/a.ipynb": Script(course.work, "004"),
    }
    download, book = (
        zipped(course.root / "s.zip", files),
        saved(course.root / "book.csv", WORKSHEET),
    )
    found, _ = grade(course.folder, download, course.out, "--gradebook", book)
    assert [row["Grade"] for row in rows(course.out / "upload.csv")] == ["20.00", "10.00", "20.00"]
    assert (found["2"]["late"], found["4"]["status"]) == ("late", "review")
    with zipfile.ZipFile(course.out / "feedback.zip") as replies:
        assert [name.split("_")[1] for name in replies.namelist()] == ["1", "2", "3"]
    saved(book, WORKSHEET.replace("Group", "Other"))
    said = run(
        "grade",
        course.folder,
        download,
        "--out",
        course.root / "other",
        "--gradebook",
        book,
        fails=True,
    )
    assert "No submissions" in said


def test_a_moodle_groups_late_work_counts_for_every_member(course):
    files = {"Team Red_2_assignsubmission_file/a.ipynb": Script(course.work, "003", mae="0")}
    download = zipped(course.root / "s.zip", files)
    late = course.root / "late"
    Script(course.work, "003").save(late / "003.ipynb")
    book = saved(course.root / "book.csv", WORKSHEET)
    grade(course.folder, download, course.out, late, "--gradebook", book)
    assert [row["Grade"] for row in rows(course.out / "upload.csv")] == ["20.00", "20.00"]


def test_moodles_blind_marking(course):
    blind = "Identifier,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 9,Submitted,,20,-\n"
    files = {"Participant_9_assignsubmission_file/a.ipynb": Script(course.work, "001")}
    book = saved(course.root / "book.csv", blind)
    found, _ = grade(
        course.folder, zipped(course.root / "s.zip", files), course.out, "--gradebook", book
    )
    assert (found["9"]["status"], found["9"]["name"]) == ("graded", "")
    with zipfile.ZipFile(course.out / "feedback.zip") as replies:
        assert replies.namelist() == ["Participant_9_assignsubmission_file_/feedback.html"]


def test_a_canvas_group_shares_its_mark(course):
    header = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n"
    groups = saved(
        course.root / "groups.csv", f"{header}A,51,,,,team 1,7\nB,53,,,,team 1,7\nC,52,,,,,\n"
    )
    download = zipped(course.root / "s.zip", {"team_1_51_901_a.ipynb": Script(course.work, "003")})
    options = ("--gradebook", saved(course.root / "book.csv", CANVAS), "--groups", groups)
    found, _ = grade(course.folder, download, course.out, *options)
    assert [found[n]["status"] for n in ("51", "52", "53")] == ["graded", "missing", "graded"]
    with zipfile.ZipFile(course.out / "feedback.zip") as replies:
        assert replies.namelist() == ["team_n1_51_901_a.ipynb"]


def test_a_complete_or_incomplete_column_is_refused(tmp_path):
    book = saved(tmp_path / "book.csv", CANVAS.replace("4,00;;", "4,00;complete;"))
    with pytest.raises(CourseError, match="any score would become full marks"):
        read_gradebook(book, "lab 1", [])


def test_ids_that_pandas_saved_as_decimals(tmp_path):
    clean = saved(tmp_path / "clean.csv", CANVAS)
    resaved = saved(tmp_path / "resaved.csv", re.sub(r";(5\d);", r";\1.0;", CANVAS))
    assert resaved.read_bytes() != clean.read_bytes()
    first, second = (read_gradebook(book, "lab 1", []) for book in (clean, resaved))
    assert second.upload({"51": 1}) == first.upload({"51": 1})


def test_a_regrade_replaces_its_own_marks_and_spares_one_entered_by_hand(course):
    names = {"a_51_9_lab.ipynb": "001", "b_52_9_lab.ipynb": "002", "c_53_9_lab.ipynb": "003"}
    scripts = {name: Script(course.work, typed, mae="0") for name, typed in names.items()}
    book = saved(course.root / "book.csv", CANVAS)
    again = (course.folder, zipped(course.root / "s.zip", scripts), course.out, "--gradebook", book)

    def uploaded():
        return {
            r["ID"]: r["Lab 1 (33)"] for r in rows(course.out / "upload.csv", delimiter=";")[1:]
        }

    assert (
        "Nobody got these right, so check their solutions before you upload: mae"
        in grade(*again)[1]
    )
    assert uploaded() == dict.fromkeys(("51", "52", "53"), "10,00")
    edit(book, "4,00;;", "4,00;10,00;")
    edit(book, "EX;;", "EX;17,50;")
    edit(course.folder / "assignment.toml", "mae = 1", "mae = 3")
    assert "52 (17,50 there, 5,00 here)" in grade(*again)[1]
    assert uploaded() == {"51": "5,00", "53": "5,00"}
    edit(book, "17,50", "")
    grade(*again)
    assert uploaded()["52"] == "5,00"
    edit(book, "4,00;10,00;", "4,00;5,00;")
    grade(*again)
    edit(book, "4,00;5,00;", "4,00;10,00;")  # put back by hand
    assert "51 (10,00 there, 5,00 here)" in grade(*again)[1]


def test_moodles_older_copy_of_a_groups_work_for_each_member(course):
    files = {
        f"Team Red-{name}_assignsubmission_file/a.ipynb": Script(course.work, "003")
        for name in ("Ann One_1", "Cy Three_3")
    }
    book = saved(course.root / "book.csv", WORKSHEET)
    found, _ = grade(
        course.folder, zipped(course.root / "s.zip", files), course.out, "--gradebook", book
    )
    assert [found[student]["status"] for student in "13"] == ["graded"] * 2
