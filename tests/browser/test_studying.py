"""Studying on the website's own pages, on a phone, over several visits."""

import json
import subprocess
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from course_utils import bank, explorers
from course_utils.practice import record
from tests.browser.support import assert_fit_to_read, show_whole_lesson
from tests.classroom.support import run

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
LESSON = "lessons/02_core_metrics.html"
SHEET = "exercises/02_core_metrics.html"


@pytest.fixture
def phone(browser):
    with browser.new_context(**PHONE) as context:
        yield context.new_page()


def press(page, name):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.get_by_role("button", name=name, exact=True).first.tap()


def type_answer(page, text):
    panel = page.locator('[data-name="rmse_by_hand"]')
    panel.locator("input").fill(text)
    panel.locator("input").press("Enter")
    return panel


def test_a_guess_hides_what_follows_and_answers_and_ticks_are_remembered(phone, address):
    phone.goto(address + LESSON)
    question = phone.locator('[data-name="what_mae_promises"]')
    question.locator(".mc-option").first.tap()
    expect(question).to_contain_text("✗ Not this one")
    question.locator(".mc-option").nth(1).tap()
    expect(question).to_contain_text("✓ Right")
    explorer = phone.locator("[data-explorer]").first
    expect(explorer).to_be_hidden()
    phone.locator("[data-veil] .mc-option").first.tap()
    explorer.locator(".mc-handle").last.tap()
    while explorer.locator(".mc-handle").last.get_attribute("aria-valuenow") != "4":
        before = explorer.locator(".mc-stepped").inner_text()
        explorer.get_by_role("button", name="One step down").tap()
        expect(explorer.locator(".mc-stepped")).not_to_have_text(before)
    phone.reload()
    expect(question).to_contain_text("✗ Not this one")
    task = explorers.load("lengths_and_squares").tasks[0]
    expect(explorer.locator(".mc-done")).to_contain_text(
        f"{task.ask} Earlier, you found: {task.found}"
    )


def test_a_later_task_comes_into_view_when_it_is_ticked(phone, address):
    phone.goto(f"{address}explore/cancelling_residuals.html")
    expect(phone.locator("[data-explorer]")).to_have_attribute("data-state", "live")
    for handle in phone.locator(".mc-handle").all():
        for _ in range(2):
            handle.press("Shift+ArrowDown")
    expect(phone.locator(".mc-done", has_text="Task 3 of 3")).to_be_in_viewport(ratio=0.95)


def test_a_pencil_exercise_is_checked_and_comes_back_in_the_review(phone, address):
    phone.goto(address + SHEET)
    expect(type_answer(phone, "4,2")).to_contain_text("✗ Not yet")
    phone.goto(address + "index.html")
    phone.get_by_role("link", name="Start today's review").tap()
    expect(phone.get_by_text("Review: 1 of 1")).to_be_visible()
    assert_fit_to_read(phone, "article")
    y, y_hat = (line.split(" = ")[1] for line in phone.locator(".mc-numbers div").all_inner_texts())
    pairs = list(zip(y.strip("[]").split(","), y_hat.strip("[]").split(","), strict=True))
    phone.locator("article input").fill(
        f"sqrt(({'+'.join(f'({a}-{b})^2' for a, b in pairs)})/{len(pairs)})"
    )
    press(phone, "Check")
    expect(phone.locator(".mc-feedback")).to_contain_text("✓ Correct")
    phone.goto(address + "index.html")
    expect(phone.get_by_text("You have learned 1 of")).to_be_visible()


def test_the_final_survives_a_reload_and_gives_a_page_to_keep(phone, address, tmp_path):
    phone.goto(address + "exams/final.html")
    press(phone, "Start")
    title = phone.locator(".mc-title")
    expect(title).to_contain_text("1 of")
    count = int(title.inner_text().split()[-1])
    for place in range(count):
        expect(title).to_contain_text(f" {place + 1} of")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 375
        if phone.locator("article input").count():
            phone.locator("article input").fill("-12345")
            phone.wait_for_timeout(900)
            phone.reload()  # It opens at the next question, so the typing was saved.
        else:
            phone.locator(".mc-option").first.tap()
            press(phone, "Next")
    expect(phone.get_by_text("You have answered every question")).to_be_visible()
    press(phone, "Finish, and see the result")
    with phone.expect_download() as arriving:
        press(phone, "Save this result as a page")
    arriving.value.save_as(kept := tmp_path / "result.html")
    assert_fit_to_read(phone, "article")
    phone.locator(".mc-result table a").first.tap()
    expect(phone.locator(".mc-anchor:target")).to_be_attached()
    phone.goto(kept.as_uri())
    expect(phone.get_by_text(f"of {count} right")).to_be_visible()


def test_the_pages_archive_has_all_that_any_panel_needs(site, tmp_path):
    core = next(site.glob("pyodide/*/pyodide.mjs"))
    options = {
        "indexURL": f"{core.parent}/",
        "lockFileURL": str(next(site.glob("pyodide/*/pyodide-lock.json"))),
    }
    driver = f"""
        import {{ readFileSync }} from "node:fs";
        const [archive, script] = process.argv.slice(2);
        const {{ loadPyodide }} = await import({json.dumps(core.as_uri())});
        const pyodide = await loadPyodide({json.dumps(options)});
        const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
        pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip", {{ extractDir }});
        pyodide.runPython(readFileSync(script, "utf8"));
    """
    (tmp_path / "driver.mjs").write_text(driver, encoding="utf-8")
    archive = next(site.glob("pyodide/*/pages.zip"))
    words = ["node", tmp_path / "driver.mjs", archive, Path(__file__).with_name("every_panel.py")]
    done = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    screens, with_formulas = map(int, done.stdout.split())
    assert screens > 1000
    assert with_formulas > 0


def test_a_backup_needs_no_python_and_restores_anywhere(browser, phone, address, tmp_path):
    phone.goto(address + SHEET)
    right = bank.exercise("rmse_by_hand").right_text(1).strip("`")
    expect(type_answer(phone, right)).to_contain_text("✓ Correct")
    phone.context.route("**/_scripts/*/worker.js", lambda route: route.abort())
    phone.goto(address + "index.html")
    with phone.expect_download() as arriving:
        press(phone, "Back up")
    arriving.value.save_as(packed := tmp_path / "my-work.zip")
    run("start", tmp_path / "home", "--copy-only", "--bring", packed)
    assert [attempt.status for attempt in record.load(tmp_path / "home")] == ["correct"]
    with zipfile.ZipFile(unrelated := tmp_path / "photos.zip", "w") as archive:
        archive.writestr("a.txt", "x")
    (cut := tmp_path / "cut.zip").write_bytes(packed.read_bytes()[:90])
    said = [
        (packed, "Restored 1 saved"),
        (packed, "here already"),
        (unrelated, "no work"),
        (cut, "damaged"),
    ]
    with browser.new_context(**PHONE) as context:
        other = context.new_page()
        other.goto(address + "index.html")
        for file, words in said:
            with other.expect_file_chooser() as choosing:
                press(other, "Restore")
            choosing.value.set_files(file)
            expect(other.locator(".mc-notice")).to_contain_text(words)
        expect(other.get_by_text("You have learned 1 of")).to_be_visible()


def test_a_backup_is_asked_for_once_there_is_work_to_lose(phone, address):
    phone.add_init_script("navigator.storage.persist = () => (window.wasAsked = true)")
    phone.goto(address + SHEET)
    for number in range(8):
        expect(phone.locator(".mc-notice")).to_have_count(0)
        expect(type_answer(phone, f"90{number}")).to_contain_text(f"90{number}")
    expect(phone.locator(".mc-notice")).to_contain_text("only in this browser")
    assert phone.evaluate("window.wasAsked")


@pytest.mark.parametrize("lesson", bank.lessons(), ids=lambda lesson: lesson.stem)
def test_each_explorer_fits_the_screen(phone, address, lesson):
    phone.goto(f"{address}lessons/{lesson.stem}.html")
    show_whole_lesson(phone)
    heights = [each.bounding_box()["height"] for each in phone.locator(".mc-explorer").all()]
    assert 0 < max(heights) <= 667 - phone.locator(".mobile-header").bounding_box()["height"]
