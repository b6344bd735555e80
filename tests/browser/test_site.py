"""The website from a sub-path: its pages, its live explorers, and its notebooks."""

import itertools
import re
from pathlib import PurePath

import pytest
from playwright.sync_api import expect

from course_utils import bank, explorers
from course_utils.charts.motion import Session
from tests.browser.support import assert_fit_to_read, show_whole_lesson
from tools.build import ROOT
from tools.lab import StaticHost, centre, drag, serving

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
PAGES = [
    "index",
    "review",
    "exams/final",
    *(f"exercises/{lesson.stem}" for lesson in bank.lessons()[1:]),
    *(f"lessons/{lesson.stem}" for lesson in bank.lessons()),
    *(f"docs/{path.stem}" for path in sorted((ROOT / "docs").glob("*.md"))),
]


@pytest.mark.parametrize(("name", "scheme"), list(zip(PAGES, itertools.cycle(["dark", "light"]))))
def test_a_page_reads_well_on_a_phone_without_the_runtime(visitor, address, name, scheme):
    visitor.context.route("**/pyodide/**", lambda route: route.abort())
    visitor.set_viewport_size({"width": 375, "height": 700})
    visitor.emulate_media(color_scheme=scheme)
    visitor.goto(f"{address}{name}.html")
    show_whole_lesson(visitor)
    expect(visitor.locator("[data-panel][data-root]:not([data-state=failed])")).to_have_count(0)
    visitor.evaluate(
        "document.querySelectorAll('article details').forEach(fold => fold.open = true)"
    )
    visitor.evaluate("document.fonts.ready.then(() => new Promise(done => setTimeout(done, 200)))")
    assert_fit_to_read(visitor, "article")
    if name.startswith(("lessons", "exercises")):
        instructions = r"Shift \+ Enter|Run All|[Rr]un (the|this|that) (next )?cell"
        assert not re.search(instructions, visitor.locator("article").inner_text())
        visitor.evaluate(
            "document.querySelectorAll('.katex-mathml').forEach(copy => copy.remove())"
        )
        assert "\\" not in "".join(visitor.locator("article :is(p, td)").all_inner_texts())
        for holder in visitor.locator("[data-explorer]").all():
            expect(holder).to_contain_text("A still picture")
            expect(holder.locator(".mc-sentence")).to_be_visible()
    assert (visitor.elsewhere, visitor.errors) == ([], [])


def test_search_reaches_a_lesson_and_questions_fold_out_without_python(visitor, address):
    visitor.context.route("**/pyodide/**", lambda route: route.abort())
    visitor.goto(f"{address}search.html?q=broadcasting")
    visitor.locator("#search-results").get_by_text("01 Notation and residuals").first.click()
    expect(visitor.locator(".katex").last).to_be_visible()
    visitor.locator("summary", has_text="−7: the prediction was too high").click()
    expect(visitor.get_by_text("✓ Right").first).to_be_attached()


@pytest.mark.parametrize("broken", ["*.wasm", "pages.zip", "python_stdlib.zip", "pyodide.asm.mjs"])
def test_a_reload_recovers_from_a_failed_download(browser, site, broken):
    class Flaky(StaticHost):
        is_down = True

        def do_GET(self):
            if Flaky.is_down and PurePath(self.path).match(broken):
                return self.send_error(503)
            return super().do_GET()

    with serving(site, Flaky) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}explore/one_miss.html")
        expect(page.get_by_text("Python could not start")).to_be_visible()
        Flaky.is_down = False
        page.reload()
        expect(page.locator("[data-explorer]")).to_have_attribute("data-state", "live")


@pytest.mark.parametrize("lesson", bank.lessons(), ids=lambda lesson: lesson.stem)
def test_explorers_come_alive_without_a_jump_and_show_what_cpython_does(visitor, address, lesson):
    visitor.goto(f"{address}lessons/{lesson.stem}.html")
    show_whole_lesson(visitor)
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
    expect(visitor.locator("[data-root]:not([data-state=live])")).to_have_count(0)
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


def test_the_nearest_handle_takes_a_press(visitor, address):
    visitor.goto(f"{address}explore/band_edges.html")
    expect(visitor.locator("[data-explorer]")).to_have_attribute("data-state", "live")
    first, *others = visitor.locator(".mc-handle").all()
    x, y = centre(first)
    above = min(others, key=lambda handle: abs(centre(handle)[0] - x))
    drag(visitor, above, 0, (y - centre(above)[1]) * 0.85)
    for handle in (first, above):
        visitor.mouse.click(*centre(handle))
        expect(handle).to_be_focused()


def test_the_playground_takes_pasted_columns_and_keeps_them_out_of_the_address(visitor, address):
    visitor.goto(f"{address}explore/playground.html")
    visitor.get_by_text("Use your own numbers").click()
    for text, shown in (("1\t<b>", "holds “<b>”"), ("y\tp\n10\t12,5\n20\t19\n30\t30", "1.17")):
        visitor.locator("textarea").fill(text)
        visitor.get_by_role("button", name="Show these numbers").click()
        expect(visitor.locator("main")).to_contain_text(shown)
    visitor.locator(".mc-handle").last.press("Shift+ArrowUp")
    expect(visitor.locator(".mc-value").first).not_to_have_text("1.17")
    visitor.wait_for_timeout(400)
    assert "#" not in visitor.url


@pytest.mark.parametrize("lesson", bank.lessons(), ids=lambda lesson: lesson.stem)
def test_every_slide_fits_and_a_vote_hides_its_answer(visitor, address, lesson):
    visitor.set_viewport_size({"width": 1024, "height": 768})
    visitor.goto(f"{address}slides/{lesson.stem}.html")
    expect(visitor.locator("[data-explorer]:not([data-state=live])")).to_have_count(0)
    assert visitor.locator(".vote").count() >= 1
    for number in range(visitor.locator(".slides > section").count()):
        visitor.evaluate(f"Reveal.slide({number})")
        slide = visitor.locator("section.present")
        for button in slide.get_by_role("button", name="Show me").all():
            button.click()
        expect(slide.locator(".mc-task.mc-open")).to_have_count(0)
        assert slide.evaluate("s => s.scrollHeight <= 720 && s.scrollWidth <= 1280"), number
        if slide.locator(".vote").count():
            expect(slide.locator(".why")).to_be_hidden()
            visitor.keyboard.press("Space")
            expect(slide.locator(".why")).to_be_visible()
    assert (visitor.elsewhere, visitor.errors) == ([], [])


def test_the_guides_chart_and_cheat_sheet_print_on_one_sheet(visitor, address):
    visitor.goto(f"{address}docs/guide.html")
    visitor.evaluate("document.querySelectorAll('#cheat-sheet ~ *').forEach(rest => rest.remove())")
    visitor.evaluate("document.querySelector('#cheat-sheet').style.breakAfter = 'auto'")
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "12mm")
        assert re.findall(rb"/Count (\d+)", visitor.pdf(format=paper, margin=margin))[0] == b"1"
