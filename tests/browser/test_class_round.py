"""A whole round in the browser: the instructor, three students and two markers."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_fit_to_read
from tests.classroom.support import CANVAS, ESSAY, grade, rows, saved, set_work
from tools.lab import command, retype, run_all

pytestmark = pytest.mark.slow
PLOT = """import matplotlib.pyplot as plt, pandas as pd
from IPython.display import HTML
plt.plot([1, 3, 2]); plt.show()
display(pd.DataFrame({"miss": [41]}), HTML("<script>document.title = 'run'</script>"))
"""
ESSAYS = {
    "001": "Ship it: see my plot below.",
    "002": "<img src=x onerror=\\\"document.title='run'\\\"></script> Keep the baseline.",
    "003": "The gap is within noise.",
}


@pytest.fixture(scope="module")
def handed_in(lab, tmp_path_factory):
    root = tmp_path_factory.mktemp("round")
    work = set_work(root / "lab-1", f"trip_loss,rmse_by_hand,{ESSAY}", 10, plain=False)
    with zipfile.ZipFile(root / "download.zip", "w") as download:
        for number, (student, essay) in enumerate(ESSAYS.items(), 51):
            shutil.copy(root / "lab-1" / "lab-1.ipynb", lab.workspace / f"{student}.ipynb")
            with lab.open(f"{student}.ipynb") as page:
                retype(page, "STUDENT_ID", '""', f'"{student}"')
                for exercise in work.marked:
                    right = (
                        exercise.solution if student == "003" else work.solution(exercise, student)
                    )
                    code = exercise.answer_code(essay if exercise.by_hand else right)
                    extra = PLOT if exercise.by_hand and student == "001" else ""
                    retype(
                        page, f'check("{exercise.id}"', exercise.starter_code(), f"{code}\n{extra}"
                    )
                run_all(page)
                expect(page.get_by_text("answers are ready")).to_be_attached()
                command(page, "docmanager:save")
            download.write(
                lab.workspace / f"{student}.ipynb", f"student_{number}_9{number}_lab.ipynb"
            )
    options = ("--gradebook", saved(root / "book.csv", CANVAS), "--markers", "ann,bo")
    return root, lambda: grade(root / "lab-1", root / "download.zip", root / "out", *options)[0]


def test_markers_mark_and_students_get_their_own_notebooks_back(lab, handed_in):
    root, regrade = handed_in
    assert [regrade()[student]["status"] for student in ("51", "52", "53")] == ["pending"] * 3
    pictures = tables = 0
    for marker in ("ann", "bo"):
        with lab.browser.new_context(offline=True) as context:
            page = context.new_page()
            page.goto((root / "out" / "marking" / f"{marker}.html").as_uri())
            expect(page.locator("#text")).not_to_be_empty()
            for place in range(2):
                pictures += page.locator("#exhibits img").count()
                tables += page.locator("#exhibits pre", has_text="41").count()
                page.keyboard.press("1")
                page.keyboard.press("2")
                if place:
                    page.keyboard.press("Shift+Digit1")
                else:
                    page.keyboard.press("c")
                    page.keyboard.type("- Say why.")
                    page.keyboard.press("Escape")
                page.reload()
                expect(page.locator("#comment")).to_have_value("- Say why.")
                page.keyboard.press("ArrowRight")
            expect(page.locator("#count")).to_contain_text("Marked: 2")
            assert page.title() != "run"
            assert "Student" not in page.inner_text("body")
            with page.expect_download() as arriving:
                page.keyboard.press("s")
            arriving.value.save_as(root / "out" / arriving.value.suggested_filename)
    assert pictures == tables >= 1
    found = regrade()
    assert [found[student]["status"] for student in ("51", "52", "53")] == ["graded"] * 3
    assert float(found["51"]["score"]) == float(found["53"]["score"]) + 4
    assert len(rows(root / "out" / "upload.csv", delimiter=";")) == 4
    assert "Missing: " in (root / "out" / "feedback" / "51.html").read_text(encoding="utf-8")
    with zipfile.ZipFile(root / "out" / "feedback.zip") as replies:
        (lab.workspace / "back.ipynb").write_bytes(replies.read("student_53_953_lab.ipynb"))
    with lab.open("back.ipynb", height=3000) as page:
        expect(page.locator(".jp-Dialog")).to_have_count(0)
        expect(page.locator(".jp-MarkdownCell .mc-card")).to_have_count(4)
        expect(
            page.locator(".mc-card b", has_text="Mistake: personal task ignored").first
        ).to_be_visible()


@pytest.mark.parametrize("name", ["class-report.html", "feedback/53.html", "marking/ann.html"])
def test_the_instructors_pages_read_well(browser, handed_in, name):
    root, regrade = handed_in
    regrade()
    with browser.new_context(offline=True, viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        page.goto((root / "out" / name).as_uri())
        expect(page.locator("h2:empty")).to_have_count(0)
        assert_fit_to_read(page, "html")
        if name == "class-report.html":
            assert "Three" not in page.inner_text("body")
            page.get_by_text("Every student").click()
            page.get_by_role("searchbox").fill("personal task ignored")
            page.locator("#students tbody tr:visible a").click()
            expect(page.get_by_text("Student 53")).to_be_visible()
