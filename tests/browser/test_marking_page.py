"""The marking page, across reloads, browsers and changes of points."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_fit_to_read
from tests.classroom.support import ESSAY
from tests.classroom.term import Term

pytestmark = pytest.mark.slow


@pytest.fixture
def term(tmp_path):
    term = Term(tmp_path / "term", tmp_path / "set", ("mae", ESSAY))
    term.submit("51", **{ESSAY: "First. By Jane Doe, or JANE DOE, or just Jane (001)."})
    term.submit("52", **{ESSAY: "Second."})
    term.grade()
    return term


def opened(context, term):
    page = context.new_page()
    page.goto((term.out / "marking" / "all.html").as_uri())
    expect(page.locator("#text")).not_to_be_empty()
    return page


def go_to(page, text):
    page.keyboard.press("ArrowLeft")
    if text not in page.inner_text("#text"):
        page.keyboard.press("ArrowRight")


def save(page, term, name="written-all.csv"):
    with page.expect_download() as arriving:
        page.get_by_text("Save marks").click()
    arriving.value.save_as(term.out / name)
    return {student: row[ESSAY] for student, row in term.grade().grades.items() if row["mae"]}


def test_marks_survive_new_points_and_another_browser(browser, term):
    with browser.new_context() as context:
        page = opened(context, term)
        go_to(page, "First")
        assert "jane" not in page.inner_text("#text").lower()
        page.keyboard.press("f")
        assert save(page, term) == {"51": "3", "52": ""}
        term.set_points(ESSAY, 6)
        term.grade()
        page.reload()
        expect(page.locator("#score")).to_have_value("6")
        assert save(page, term) == {"51": "6", "52": ""}
    with browser.new_context() as context:
        page = opened(context, term)
        expect(page.locator("#count")).to_contain_text("Marked: 1")
        go_to(page, "Second")
        page.keyboard.press("1")
        scores = save(page, term, "another name.csv")
    assert scores["51"] == "6"
    assert 0 < float(scores["52"]) < 6
    assert "missed most" in (term.out / "class-report.html").read_text(encoding="utf-8")


def test_a_score_is_read_as_typed_or_not_saved(browser, term):
    with browser.new_context() as context:
        page = opened(context, term)
        go_to(page, "First")
        page.fill("#score", "4")
        page.fill("#comment", "Keep this.")
        page.get_by_text("Save marks").click()
        expect(page.locator("#problem")).to_contain_text("from 0 to 3. Nothing was saved")
        page.fill("#score", "0,2")
        assert save(page, term)["51"] == "0.2"
    assert "Keep this." in term.feedback("51")


def test_unsaved_marks_from_the_released_page_are_kept(browser, term):
    with browser.new_context() as context:
        page = opened(context, term)
        store = json.loads(page.locator("#work").text_content())["store"]
        marks = {term.code_of("Second."): {"ticks": [], "score": "2", "comment": "From before."}}
        page.evaluate(
            "([key, kept]) => localStorage.setItem(key, kept)",
            [store, json.dumps({"marks": marks})],
        )
        page.reload()
        expect(page.locator("#count")).to_contain_text("Marked: 1")
        assert save(page, term) == {"51": "", "52": "2"}


def test_storage_is_not_touched_until_the_browser_has_answered(browser, term):
    with browser.new_context() as context:
        context.add_init_script(
            "navigator.locks.request = () => new Promise((done) => (window.answer = done));"
        )
        page = context.new_page()
        page.goto((term.out / "marking" / "all.html").as_uri())
        expect(page.locator("#storage")).to_be_empty()
        page.evaluate("answer()")
        expect(page.locator("#storage")).to_contain_text("kept in this browser")


def test_a_hold_is_settled_from_its_page_and_a_student_is_found_by_any_spelling(browser, term):
    term.submit("53", "doubtful", typed="Zoë-3")
    term.grade()
    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        page.goto((term.out / "held.html").as_uri())
        assert_fit_to_read(page, "html")
        expect(page.locator("pre", has_text="import absent")).to_be_visible()
        page.get_by_label("Accept it as it stands").check()
        page.get_by_label("Give full marks for mae").check()
        term.add_row(page.input_value("#rows"))
        row = term.grade().grades["53"]
        assert (row["status"], row["mae"]) == ("pending", "1")
        page.goto((term.out / "class-report.html").as_uri())
        page.get_by_text("Every student").click()
        page.get_by_role("searchbox").fill("zoe-3")
        expect(page.locator("#students tbody tr:visible")).to_contain_text("Override of mae to 1")
