"""The course in real JupyterLab, started as a learner starts it."""

import re
import urllib.error
import urllib.request

import nbconvert
import pytest
from playwright.sync_api import expect

from course_utils import explorers, metrics
from course_utils.charts.motion import Session
from course_utils.charts.panel import number
from course_utils.explorers.cancelling_residuals import SOLD
from course_utils.practice import record
from tools.lab import centre, command, drag, run_all, set_theme

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)
IMPORT = "from course_utils import ask, check, explore"
FIRST = 'explore("cancelling_residuals")'


@pytest.fixture(scope="module")
def gallery(lab):
    """Every explorer in one notebook, with all that the page asks for and complains of."""
    name = lab.write("gallery.ipynb", IMPORT, *(f'explore("{name}")' for name in explorers.names()))
    with lab.open(name) as page:
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(error))
        local = (lab.url, "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(local) or page.problems.append(r.url))
        run_all(page)
        yield page


def explorer_in(page, name):
    cell = page.locator(".jp-Cell").nth(explorers.names().index(name) + 1)
    cell.scroll_into_view_if_needed()
    return cell.locator(".mc-explorer")


def expect_scene(shown, session):
    expect(shown.locator(".mc-value")).to_have_text(
        [reading.shown for reading in session.scene.readings]
    )
    expect(shown.locator(".mc-sentence")).to_have_text(session.scene.sentence)


@pytest.mark.parametrize("name", explorers.names())
def test_keys_a_drag_and_reset_show_what_python_computes(gallery, name):
    shown, session = explorer_in(gallery, name), Session(explorers.load(name))
    panel = next(index for index, panel in enumerate(session.scene.panels) if panel.handles)
    handle = shown.locator('svg [role="slider"]').first
    expect_scene(shown, session)
    at_first = handle.get_attribute("transform")
    for key, steps in (("ArrowUp", 1), ("ArrowDown", -1), ("ArrowDown", -1)):
        handle.press(key)
        session.nudge(panel, 0, 0, steps)
    expect_scene(shown, session)
    expect(handle).to_be_focused()
    expect(handle).not_to_have_attribute("transform", at_first)

    nudged = handle.get_attribute("transform")
    drag(gallery, handle, 25, 25 if float(nudged.strip(")").split(",")[1]) < 150 else -25)
    expect(handle).not_to_have_attribute("transform", nudged)
    gallery.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'idle'"
    )

    def agrees():
        session.drag(
            panel, 0, *map(float, re.findall(r"[-\d.]+", handle.get_attribute("transform")))
        )
        return shown.locator(".mc-value").all_inner_texts() == [
            r.shown for r in session.scene.readings
        ]

    assert any(agrees() or gallery.wait_for_timeout(200) for _ in range(50))
    shown.get_by_role("button", name="Reset").click()
    session.reset()
    expect_scene(shown, session)
    assert gallery.problems == []


def test_a_slider_redraws_and_reset_puts_it_back(gallery):
    name = next(
        n for n in explorers.names() if hasattr([*explorers.load(n).controls, 0][0], "step")
    )
    shown, session = explorer_in(gallery, name), Session(explorers.load(name))
    control, slider = session.explorer.controls[0], shown.locator("input").first
    at_first = slider.input_value()
    slider.press("End")
    session.update({control.key: control.high})
    expect_scene(shown, session)
    shown.get_by_role("button", name="Reset").click()
    expect(slider).to_have_value(at_first)


def test_every_explorer_fits_a_narrow_dark_window(gallery):
    gallery.set_viewport_size({"width": 480, "height": 900})
    set_theme(gallery, dark=True)
    for name in explorers.names():
        shown = explorer_in(gallery, name)
        edge = shown.bounding_box()
        assert edge["x"] + edge["width"] <= 480
        for part in shown.locator(".mc-panels, .mc-sentence, .mc-tasks, .mc-controls button").all():
            box = part.bounding_box()
            assert box["x"] + box["width"] <= edge["x"] + edge["width"] + 1, name
    expect(gallery.locator("text.mc-ink").first).to_have_css("color", "rgb(232, 236, 240)")
    set_theme(gallery, dark=False)
    gallery.set_viewport_size({"width": 1200, "height": 900})


def test_on_a_small_laptop_each_explorer_is_in_view_whole(lab):
    name = lab.write("small.ipynb", IMPORT, *(f'explore("{name}")' for name in explorers.names()))
    with lab.open(name, 1024, 700, alone=False) as page:
        run_all(page)
        room = page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        for name in explorers.names():
            expect(shown := explorer_in(page, name)).to_be_visible()
            assert shown.bounding_box()["height"] <= room, name
            shown.evaluate("node => node.scrollIntoView()")
            shown.locator(".mc-tick").first.hover(timeout=5000)  # It fails if anything lies on top.


def test_tasks_are_ticked_and_shown_and_only_the_arrows_are_taken(lab):
    name = lab.write("keys.ipynb", IMPORT, 'explore("two_models")', "print('below')")
    tasks = explorers.load("two_models").tasks
    with lab.open(name) as page:
        run_all(page)
        page.get_by_role("button", name="Show me").last.click()
        expect(page.locator(".mc-task.mc-shown")).to_contain_text(tasks[-1].found)
        expect(page.locator(".mc-done")).to_have_count(0)
        page.get_by_role("button", name="Reset").click()
        handle = page.get_by_role("slider", name="Model A's prediction for parcel 4")
        for _ in range(3):
            handle.press("Shift+ArrowUp")
        expect(page.locator(".mc-done").first).to_contain_text(tasks[0].found)
        handle.press("Control+s")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        page.locator(".mc-task button").last.press("Tab")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("below")
        handle.click()
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("explore")
        handle.press("Shift+Enter")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("below")
        run_all(page)
        expect(page.locator(".mc-done").first).to_contain_text(tasks[0].ask)


def test_a_sheets_tab_says_what_it_is_and_progress_links_to_it(lab):
    with lab.open(
        lab.write("notebooks/p.ipynb", "from course_utils import progress\nprogress()"), alone=False
    ) as page:
        run_all(page)
        page.get_by_text("02 The core metrics").click()
        page.get_by_role("link", name="Write MAPE").click()
        expect(page.get_by_role("heading", name="Write MAPE")).to_be_in_viewport()
        tab = page.locator(".lm-DockPanel-tabBar .lm-mod-current .lm-TabBar-tabLabel")
        assert "Exercises" in tab.evaluate("label => getComputedStyle(label, '::before').content")


def test_a_finger_drags_and_the_number_is_the_metrics_own(lab):
    with lab.open(lab.write("touch.ipynb", IMPORT, FIRST), has_touch=True) as page:
        run_all(page)
        handles = page.locator(".mc-handle")
        x, y = centre(handles.first)
        touch = page.context.new_cdp_session(page)
        for kind, up in (
            ("touchStart", 0),
            ("touchMove", 40),
            ("touchMove", 400),
            ("touchEnd", None),
        ):
            points = [] if up is None else [{"x": x, "y": max(y - up, 1)}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(handles.first).to_have_attribute("aria-valuenow", "100")
        predicted = [float(handle.get_attribute("aria-valuenow")) for handle in handles.all()]
        expect(page.locator(".mc-value").last).to_have_text(
            f"{number(metrics.mae(SOLD, predicted), 1)} loaves"
        )


def test_answers_are_shown_once_and_saved(lab):
    cells = ('ask("sign_of_a_residual")', 'check("bias", lambda y, p: (p - y).mean())')
    with lab.open(lab.write("practice.ipynb", IMPORT, *cells)) as page:
        run_all(page)
        page.get_by_role("button", name="−7: the prediction was too high").click()
        expect(page.locator(".mc-card:visible > b")).to_have_text(["✓ Right", "✗ Not yet"])
        run_all(page)  # The answer is remembered, and the same attempt is not saved again.
        page.wait_for_timeout(1000)
        expect(page.locator(".mc-card:visible > b")).to_have_text(["✓ Right", "✗ Not yet"])
    saved = [(a.id, a.status) for a in record.load(lab.workspace) if a.kind != "task"]
    assert saved == [("bias", "wrong"), ("sign_of_a_residual", "correct")]


def test_with_no_kernel_the_reader_sees_the_picture(lab, tmp_path):
    name = lab.write("tomorrow.ipynb", IMPORT, FIRST, 'ask("sign_of_a_residual")')
    with lab.open(name) as page:
        run_all(page)
        expect(page.locator(".mc-handle").first).to_be_visible()
        expect(page.locator(".mc-still:visible")).to_have_count(0)
        command(page, "docmanager:save")

    def reads_well(page):
        expect(page.get_by_alt_text("Loaves sold and forecast")).to_be_visible()
        page.locator("summary").last.click()
        expect(page.locator(".mc-still").get_by_text("✓ Right")).to_be_visible()
        page.wait_for_timeout(1500)
        assert "widget" not in page.locator("body").inner_text()

    with lab.open(name) as page:
        reads_well(page)
        page.get_by_role("button", name="Run all now").first.click()
        expect(page.locator(".mc-handle").first).to_be_visible()
    exported = tmp_path / "exported.html"
    exported.write_text(
        nbconvert.HTMLExporter().from_filename(lab.workspace / name)[0], encoding="utf-8"
    )
    with lab.browser.new_context(offline=True) as offline:
        page = offline.new_page()
        page.goto(exported.as_uri())
        reads_well(page)


def test_the_server_is_on_loopback_and_wants_its_token(lab):
    assert lab.url.startswith("http://127.0.0.1:")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{lab.url}api/contents")


def test_a_review_and_an_exam_are_answered_by_keyboard(lab):
    cells = (
        'check("mse", lambda y, p: 0)',
        "review()",
        'ask("what_mae_promises")',
        'exam("placement")',
    )
    with lab.open(lab.write("notebooks/r.ipynb", f"{IMPORT}, exam, review", *cells)) as page:
        for _ in range(2):
            run_all(page)
        review, question, exam = (page.locator(".mc-panel-box").nth(place) for place in range(3))
        while "Write MSE" not in (shown := review.inner_text()):
            review.get_by_role("button", name="Next", exact=True).click()
            expect(review).not_to_have_text(shown, use_inner_text=True)
        review.locator("textarea").fill("def mse(y, p):")
        page.keyboard.type("\n    a = y - p\n    return np.mean(a**2)")
        review.get_by_role("button", name="Check").press("Enter")
        expect(review).to_contain_text("✓ Correct")
        question.locator(".mc-option").last.press("Tab")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("placement")
        exam.get_by_role("button", name="Start").press("Space")
        exam.locator(".mc-option").first.click()
        expect(exam.locator("[aria-pressed=true]")).to_have_count(1)
        run_all(page)
        expect(exam).to_contain_text("2 of 18")
        expect(page.locator(".jp-CodeCell")).to_have_count(5)


def test_the_guide_opens_as_a_page_with_its_chart(lab):
    with lab.open("notebooks/02_core_metrics.ipynb", alone=False) as page:
        page.locator(".jp-Cell").last.scroll_into_view_if_needed()
        page.get_by_role("link", name="the guide to choosing a metric").last.click()
        chart = page.locator(".jp-MarkdownViewer img")
        expect(chart).to_be_visible()
        page.wait_for_function("image => image.naturalWidth > 0", arg=chart.element_handle())
