"""Which of a student's versions is graded, where the files' names give no order."""

import re
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.classroom.term import Term

MOODLE = "Jane Doe_51_assignsubmission_file/"
SCORES = {"best": "2", "middle": "1", "worst": "0"}


def versions(term):
    return {
        "best": term.script("51").text(),
        "middle": term.script("51", "wrong").text(),
        "worst": term.script("51", "wrong", mse="0").text(),
        "damaged": term.script("51").text()[:300],
    }


def download(term, day, name, text):
    path = term.root / f"day-{day}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name, (2025, 3, day, 12, 0, 0)), text)
    return path


def result_of(term, *sources):
    (row,) = term.grade(*sources, gradebook=None).grades.values()
    return row["status"], row["score"]


def offered_row(term, kind):
    page = (term.out / "held.html").read_text(encoding="utf-8")
    return re.search(rf"\w+,{kind},\w*,[^<\"]+", page)[0]


@pytest.mark.parametrize(
    "names",
    [
        ["001.ipynb"] * 3,
        [f"{MOODLE}lab.ipynb"] * 3,
        [f"{MOODLE}lab.ipynb", f"{MOODLE}second.ipynb", f"{MOODLE}lab.ipynb"],
    ],
)
def test_a_return_to_an_earlier_version_is_held_and_can_be_chosen(term, names):
    texts = versions(term)
    for day, version in enumerate(("best", "middle", "best"), 1):
        latest = download(term, day, names[day - 1], texts[version])
        result = result_of(term, latest)
    assert result == ("review", "1")
    term.add_row(offered_row(term, "use"))
    assert result_of(term, latest) == ("graded", "2")
    assert result_of(term, download(term, 4, names[2], texts["best"])) == ("graded", "2")
    assert result_of(term, download(term, 5, names[1], texts["middle"]))[0] == "review"


def test_accepting_one_return_does_not_accept_the_next(term):
    texts = versions(term)
    for day, version in enumerate(("worst", "best", "worst"), 1):
        latest = download(term, day, "001.ipynb", texts[version])
        result_of(term, latest)
    term.add_row(offered_row(term, "accept"))
    assert result_of(term, latest) == ("graded", "2")
    assert result_of(term, download(term, 4, "001.ipynb", texts["best"])) == ("graded", "2")
    assert result_of(term, download(term, 5, "001.ipynb", texts["worst"]))[0] == "review"


def test_late_work_need_not_fit_the_pattern(term):
    first = download(term, 1, "hw1_001_final.ipynb", versions(term)["worst"])
    term.hand_in_late("51")
    term.script("52").save(term.late / "example.ipynb")
    result = term.grade(first, term.late, gradebook=None, pattern="hw1_{id}_*.ipynb")
    assert {student: row["score"] for student, row in result.grades.items()} == {"001": "2"}
    assert "Files that match no student: 1" in result.said


@settings(max_examples=25)
@example(["best", "middle", "best", "middle"])
@given(st.lists(st.sampled_from([*SCORES, "damaged"]), min_size=2, max_size=6))
def test_only_the_newest_version_gets_a_final_mark(tmp_path_factory, handed_in):
    term = Term(tmp_path_factory.mktemp("term"), tmp_path_factory.getbasetemp() / "assignments")
    texts = versions(term)
    downloads = []
    for day, version in enumerate(handed_in, 1):
        downloads.append(download(term, day, f"{MOODLE}lab.ipynb", texts[version]))
        status, score = result_of(term, downloads[-1])
        if status == "graded":
            assert score == SCORES.get(version)
        if version in SCORES and version not in handed_in[: day - 1]:
            assert status == "graded"
        assert result_of(term, *reversed(downloads)) == (status, score)


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_a_damaged_file_with_a_later_date_holds_the_mark_in_either_order(term, order):
    texts = versions(term)
    good = download(term, 1, "001.ipynb", texts["best"])
    damaged = download(term, 2, "001.ipynb", texts["damaged"])
    assert result_of(term, *[good, damaged][order]) == ("review", "2")
