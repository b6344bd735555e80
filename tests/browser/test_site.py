"""The website from a sub-path: its pages, its live explorers, and its notebooks."""

import json
import subprocess
import sys
import zipfile
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from course_utils import bank, explorers
from course_utils.charts.motion import Session
from course_utils.practice import record
from tests.browser.support import assert_fit_to_read
from tests.classroom.support import grade, run, set_work
from tools.build import ROOT
from tools.lab import IDLE, centre, command, drag, retype, run_all

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
PAGES = [
    "index",
    *(f"lessons/{lesson.stem}" for lesson in bank.lessons()),
    *(f"docs/{path.stem}" for path in sorted((ROOT / "docs").glob("*.md"))),
]
SQUARES = "np.array([200000], int) ** 2, np.arange(200000, 200001) ** 2, np.full(1, 200000) ** 2"


@pytest.fixture
def visitor(browser, address):
    """A page that can reach no other host, and notes any that it asks for."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.add_init_script("delete window.SharedWorker")  # whose requests can't be seen
        page = context.new_page()
        page.elsewhere, page.errors, host = [], [], urlparse(address).netloc
        context.route(
            lambda url: url.startswith("http") and urlparse(url).netloc != host,
            lambda route: (page.elsewhere.append(route.request.url), route.abort()),
        )
        page.on("pageerror", lambda error: page.errors.append(error))
        page.set_default_timeout(120_000)
        yield page


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_reads_well_on_a_phone_without_the_runtime(visitor, address, name, scheme):
    visitor.context.route("**/pyodide/**", lambda route: route.abort())
    visitor.set_viewport_size({"width": 375, "height": 700})
    visitor.emulate_media(color_scheme=scheme)
    visitor.goto(f"{address}{name}.html")
    visitor.evaluate(
        "document.querySelectorAll('article details').forEach(fold => fold.open = true)"
    )
    assert_fit_to_read(visitor, "article")
    if name.startswith("lessons"):
        visitor.evaluate(
            "document.querySelectorAll('.katex-mathml').forEach(copy => copy.remove())"
        )
        assert "\\" not in "".join(visitor.locator("article :is(p, td)").all_inner_texts())
        for holder in visitor.locator("[data-explorer]").all():
            expect(holder).to_contain_text("A still picture")
            expect(holder.locator(".mc-sentence")).to_be_visible()
    assert (visitor.elsewhere, visitor.errors) == ([], [])


def test_search_and_folding_answers(visitor, address):
    visitor.goto(f"{address}search.html?q=broadcasts")
    visitor.locator("#search-results").get_by_text("01 Notation and residuals").click()
    expect(visitor.locator(".katex").first).to_be_visible()
    why = visitor.get_by_text("You would take 7 off")
    expect(why).to_be_hidden()
    visitor.locator("summary", has_text="−7: the prediction was too high").click()
    expect(why).to_be_visible()


@pytest.mark.parametrize("lesson", bank.lessons(), ids=lambda lesson: lesson.stem)
def test_explorers_come_alive_without_a_jump_and_show_what_cpython_does(visitor, address, lesson):
    visitor.goto(f"{address}lessons/{lesson.stem}.html")
    holders = visitor.locator("[data-explorer]").all()
    heights = [holder.bounding_box()["height"] for holder in holders]
    for holder, height in zip(holders, heights, strict=True):
        expect(holder).to_have_attribute("data-state", "live")
        assert holder.bounding_box()["height"] == pytest.approx(height, abs=0.5)
        session = Session(explorers.load(holder.get_attribute("data-explorer")))
        panel = next(index for index, panel in enumerate(session.scene.panels) if panel.handles)
        holder.locator(".mc-handle").first.press("ArrowUp")
        session.nudge(panel, 0, 0, 1)
        expect(holder.locator(".mc-value")).to_have_text([r.shown for r in session.scene.readings])
        for index, task in enumerate(session.explorer.tasks):
            for button in holder.locator(f'[data-task="{index}"]').all():
                button.click()
                session.reset(task.example)
                expect(holder.locator(".mc-sentence")).to_have_text(session.scene.sentence)
                expect(holder.locator(".mc-value")).to_have_text(
                    [r.shown for r in session.scene.readings]
                )
    assert (visitor.elsewhere, visitor.errors) == ([], [])


def test_pages_share_one_python_and_keep_their_own_states(browser, address):
    def opened(context):
        page = context.new_page()
        page.goto(f"{address}explore/one_miss.html")
        expect(page.locator("[data-explorer]")).to_have_attribute("data-state", "live")
        return page

    with browser.new_context() as context:
        first = opened(context)
        first.locator(".mc-handle").press("ArrowRight")
        expect(first.locator(".mc-value")).to_contain_text("11")
        second = opened(context)
        second.locator(".mc-handle").press("ArrowLeft")
        expect(second.locator(".mc-value")).to_contain_text("13")
        targets = browser.new_browser_cdp_session().send("Target.getTargets")["targetInfos"]
        assert [t["type"] for t in targets if "worker" in t["type"]] == ["shared_worker"]


def test_a_drag_that_only_passes_through_a_task_does_not_tick_it(visitor, address):
    visitor.goto(f"{address}explore/one_miss.html")
    expect(visitor.locator("[data-explorer]")).to_have_attribute("data-state", "live")
    x, y = centre(handle := visitor.locator(".mc-handle"))
    minute = handle.evaluate("h => JSON.parse(h.dataset.tracks)[0][1] * h.getScreenCTM().a")

    def drag_through(*stops):
        visitor.mouse.down()
        for minutes, ticks in stops:
            visitor.mouse.move(x + (minutes - 20) * minute, y)
            expect(handle).to_have_attribute("aria-valuenow", str(minutes))
            expect(visitor.locator(".mc-done")).to_have_count(ticks)
        visitor.mouse.up()

    drag_through((32, 1), (35, 0))
    drag_through((32, 1))
    drag_through((35, 1))


def test_the_address_of_a_full_window_explorer_holds_its_state(visitor, address):
    visitor.goto(f"{address}explore/two_models.html#state=nonsense")
    expect(visitor.locator("[data-explorer]")).to_have_attribute("data-state", "live")
    drag(visitor, visitor.locator(".mc-handle").first, 0, -60)
    visitor.wait_for_url(lambda url: "#state=%7B" in url)
    visitor.wait_for_timeout(500)
    readings, shared = visitor.locator(".mc-value").all_inner_texts(), visitor.url
    assert visitor.evaluate("document.documentElement.scrollHeight") <= 900
    visitor.goto(f"{address}explorers.html")
    visitor.set_content(f'<iframe src="{shared}" width="800" height="600"></iframe>')
    expect(visitor.frame_locator("iframe").locator(".mc-value")).to_have_text(readings)


def open_notebook(page, address, path):
    page.goto(f"{address}practise/lab/index.html?path={path}")
    page.wait_for_function(IDLE)


def test_a_sheet_is_worked_kept_and_taken_home(visitor, address, tmp_path):
    visitor.goto(f"{address}lessons/01_notation_and_residuals.html")
    visitor.get_by_role("link", name="7 exercises").click()
    visitor.wait_for_function(IDLE)
    retype(visitor, '"five_residuals"', "= ...", f"= y - y_hat\nprint({SQUARES})")
    retype(visitor, '"bias"', "return ...", "return np.mean(y_pred - y_true)\nhint('bias')")
    retype(visitor, "progress()", "progress()", "progress()\nreview()")
    run_all(visitor)
    shown = visitor.evaluate(
        "JSON.stringify(jupyterapp.shell.currentWidget.context.model.toJSON())"
    )
    for text in (
        "✓ Correct",
        "[40000000000] " * 2 + "[40000000000]",
        "✗ Not yet",
        "Hint 1 of",
        "exercises 1/",
        "twist=1",
    ):
        assert text in shown
    added = [c["source"] for c in json.loads(shown)["cells"] if c["cell_type"] == "code"][-1]
    assert "# Write the mean residual" in added  # by review()
    visitor.wait_for_function(
        "!jupyterapp.shell.currentWidget.context.model.dirty"
    )  # It saves itself.
    open_notebook(visitor, address, "Your work.ipynb")
    run_all(visitor)
    expect(visitor.locator(".mc-card:visible").first).to_contain_text("exercises 1/")
    with visitor.expect_download() as arriving:
        visitor.get_by_role("link", name="Download my-work.zip").click()
    arriving.value.save_as(packed := tmp_path / "my-work.zip")
    assert zipfile.is_zipfile(packed)
    for _ in range(2):
        run("start", tmp_path / "home", "--copy-only", "--bring", packed)
    assert "y - y_hat" in (tmp_path / "home/exercises/01_notation_and_residuals.ipynb").read_text(
        encoding="utf-8"
    )
    assert [attempt.status for attempt in record.load(tmp_path / "home")] == ["correct", "wrong"]
    assert visitor.elsewhere == []


def test_a_lesson_and_its_sheet_each_get_a_python_and_a_link_opens_one_tab(visitor, address):
    visitor.set_viewport_size({"width": 375, "height": 700})
    visitor.goto(f"{address}lessons/01_notation_and_residuals.html")
    visitor.get_by_role("link", name="open it as a notebook").click()
    visitor.wait_for_function(IDLE)
    assert visitor.locator(".jp-NotebookPanel").bounding_box()["width"] > 280
    assert not visitor.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")
    command(visitor, "docmanager:open", path="exercises/01_notation_and_residuals.ipynb")
    visitor.wait_for_function("jupyterapp.shell.currentWidget.context.path.startsWith('exercises')")
    visitor.wait_for_function(IDLE)
    running = "[...jupyterapp.serviceManager.sessions.running()]"
    assert len(set(visitor.evaluate(f"{running}.map(session => session.kernel.id)"))) == 2
    visitor.go_back()
    expect(visitor).to_have_url(f"{address}lessons/01_notation_and_residuals.html")
    visitor.goto(f"{address}index.html")
    visitor.get_by_role("link", name="your own notebooks").click()
    visitor.wait_for_function(IDLE)
    assert visitor.evaluate(f"{running}.map(session => session.path)") == ["Your work.ipynb"]
    run_all(visitor)
    visitor.locator("summary", has_text="02 The core").click()
    visitor.get_by_role("link", name="Errors in percent").click()
    expect(visitor.get_by_role("heading", name="Errors in percent")).to_be_in_viewport()
    assert visitor.errors == []


def test_a_lesson_runs_and_a_library_out_of_reach_is_explained(visitor, address):
    open_notebook(visitor, address, "notebooks/01_notation_and_residuals.ipynb")
    run_all(visitor)
    visitor.locator(".jp-Cell", has_text="explore(").scroll_into_view_if_needed()
    shown = visitor.locator(".mc-explorer")
    before = shown.locator(".mc-value").first.inner_text()
    shown.locator(".mc-handle").first.press("ArrowUp")
    expect(shown.locator(".mc-value").first).not_to_have_text(before)
    assert visitor.elsewhere == []
    retype(visitor, "from course_utils", "import numpy as np", "import pandas")
    run_all(visitor)
    visitor.locator(".jp-Cell", has_text="import pandas").scroll_into_view_if_needed()
    expect(visitor.get_by_text("pandas could not be fetched")).to_be_visible()


def test_homework_is_opened_answered_and_downloaded(visitor, address, tmp_path):
    work = set_work(tmp_path / "hw", "five_house_scores,huber_slope", 10, plain=False)
    open_notebook(visitor, address, "Your work.ipynb")
    with visitor.expect_file_chooser() as choosing:
        visitor.locator('[data-jp-item-name="uploader"]').click()
    choosing.value.set_files(tmp_path / "hw" / "hw.ipynb")
    visitor.locator(".jp-DirListing-item", has_text="hw.ipynb").dblclick()
    visitor.wait_for_function("jupyterapp.shell.currentWidget.context.path === 'hw.ipynb'")
    visitor.wait_for_function(IDLE)
    retype(visitor, "STUDENT_ID", '""', '"s1"')
    for exercise in work.marked:
        retype(
            visitor,
            f'check("{exercise.id}"',
            exercise.starter_code(),
            exercise.answer_code(work.solution(exercise, "s1")),
        )
    run_all(visitor)
    expect(visitor.get_by_text("2 of 2 answers are ready")).to_be_attached()
    command(visitor, "docmanager:save")
    with visitor.expect_download() as arriving:
        command(visitor, "docmanager:download")
    arriving.value.save_as(tmp_path / "in" / "s1.ipynb")
    row = grade(tmp_path / "hw", tmp_path / "in", tmp_path / "out")[0]["s1"]
    assert (row["score"], row["status"]) == ("2", "graded")


def test_every_verdict_is_the_same_in_pyodide(site, tmp_path):
    script = ROOT / "tests" / "browser" / "verdicts.py"
    driver = f"""
        const {{ loadPyodide }} = await import({json.dumps((site / "pyodide/pyodide.mjs").as_uri())});
        const pyodide = await loadPyodide({{ indexURL: {json.dumps(f"{site}/pyodide/")} }});
        await pyodide.loadPackage(["regression-metrics-course", "sympy"], {{ messageCallback() {{}} }});
        pyodide.runPython({json.dumps(script.read_text(encoding="utf-8"))});
    """
    (tmp_path / "driver.mjs").write_text(driver, encoding="utf-8")
    there, here = (
        subprocess.run(words, capture_output=True, encoding="utf-8", cwd=ROOT)
        for words in (["node", tmp_path / "driver.mjs"], [sys.executable, script])
    )
    assert there.returncode == here.returncode == 0, there.stderr[-2000:]
    assert len(here.stdout.splitlines()) > 2000
    assert [
        pair
        for pair in zip(there.stdout.splitlines(), here.stdout.splitlines(), strict=True)
        if pair[0] != pair[1]
    ] == []
