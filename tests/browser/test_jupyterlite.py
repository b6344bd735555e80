"""The website's notebooks."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from course_utils import bank
from course_utils.practice import editions, record
from tests.classroom.support import grade, run, set_work
from tools.build import ROOT
from tools.lab import IDLE, command, retype, run_all

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
SQUARES = (
    "np.array([200000], int) ** 2, np.arange(200000, 200001) ** 2, np.full(1, 200000) ** 2, "
    "np.square([200000]), np.abs([200000]) ** 2, np.multiply([200000], [200000])"
)
SHEET = "exercises/01_notation_and_residuals.ipynb"


def as_json(page):
    return json.loads(
        page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.context.model.toJSON())")
    )


def open_notebook(page, address, path):
    page.goto(f"{address}practise/lab/index.html?path={path}")
    page.wait_for_function(IDLE)


def test_a_sheet_is_worked_kept_and_taken_home(visitor, address, tmp_path):
    visitor.goto(f"{address}exercises/01_notation_and_residuals.html")
    panel = visitor.locator('[data-name="which_way"]')
    panel.locator(".mc-option").first.click()
    expect(panel.locator(".mc-feedback")).to_be_visible()
    visitor.get_by_role("link", name="open the sheet as a notebook").click()
    visitor.wait_for_function(IDLE)
    retype(visitor, '"five_residuals"', "= ...", f"= y - y_hat\nprint({SQUARES})")
    retype(visitor, '"bias"', "return ...", "return np.mean(y_pred - y_true)\nhint('bias')")
    retype(visitor, "progress()", "progress()", "progress()\nreview()")
    cells = len(as_json(visitor)["cells"])
    for _ in range(2):
        run_all(visitor)
    shown = json.dumps(as_json(visitor), ensure_ascii=False)
    for text in ("✓ Correct", " ".join(["[40000000000]"] * 6), "✗ Not yet", "Hint 2 of"):
        assert text in shown
    assert len(as_json(visitor)["cells"]) == cells
    visitor.locator(".jp-Cell", has_text="review()").last.scroll_into_view_if_needed()
    expect(visitor.get_by_text("Review: 1 of")).to_be_visible()
    retype(visitor, "progress()", "progress()", "progress()  # not saved yet")
    with visitor.expect_download() as arriving:
        visitor.get_by_role("button", name="Back up").click()
    arriving.value.save_as(packed := tmp_path / "my-work.zip")
    for _ in range(2):
        run("start", tmp_path / "home", "--copy-only", "--bring", packed)
    assert "not saved yet" in (tmp_path / "home" / SHEET).read_text(encoding="utf-8")
    tried = [a.id for a in record.load(tmp_path / "home") if a.kind == "exercise"]
    assert tried == ["which_way", "five_residuals", "bias"]
    visitor.get_by_role("link", name="Course home").click()
    expect(visitor.locator("[data-panel=progress]")).to_contain_text("last mistake: wrong sign")
    assert visitor.elsewhere == []


def test_a_restored_notebook_opens_and_one_that_was_only_run_is_updated(
    visitor, address, site, tmp_path
):
    lesson = "notebooks/01_notation_and_residuals.ipynb"
    worked = json.loads((site / "practise/files" / SHEET).read_bytes())
    worked["cells"][0]["source"] = "# Mine, é"
    with zipfile.ZipFile(packed := tmp_path / "b.zip", "w") as archive:
        archive.writestr(f"my-work/{SHEET}", json.dumps(worked))
    open_notebook(visitor, address, lesson)
    old = {"cells": [{"cell_type": "markdown", "source": "Old", "metadata": {}}], "metadata": {}}
    saved = {
        "type": "notebook",
        "format": "json",
        "content": editions.stamped(old) | {"nbformat": 4},
    }
    visitor.evaluate("([p, m]) => jupyterapp.serviceManager.contents.save(p, m)", [lesson, saved])
    with visitor.expect_file_chooser() as choosing:
        visitor.get_by_role("button", name="Restore").click()
    choosing.value.set_files(packed)
    expect(visitor.locator(".mc-notice")).to_contain_text("1 file")
    for path, heading in ((SHEET, "# Mine, é"), (lesson, "# 01 Notation")):
        open_notebook(visitor, address, path)
        assert as_json(visitor)["cells"][0]["source"].startswith(heading)


def test_a_lesson_and_its_sheet_each_get_a_python_and_a_link_opens_one_tab(visitor, address):
    visitor.set_viewport_size({"width": 375, "height": 700})
    visitor.goto(f"{address}lessons/01_notation_and_residuals.html")
    visitor.get_by_role("link", name="Open it as a notebook").click()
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
    visitor.get_by_role("link", name="Calculate and interpret MAPE").click()
    expect(visitor.get_by_role("heading", name="Errors in percent")).to_be_in_viewport()
    assert visitor.errors == []


@pytest.mark.parametrize("lesson", bank.lessons(), ids=lambda lesson: lesson.stem)
def test_without_other_libraries_run_all_reaches_every_explorer_and_question(
    visitor, address, lesson
):
    open_notebook(visitor, address, f"notebooks/{lesson.filename}")
    run_all(visitor)
    for cell in (cell for cell in as_json(visitor)["cells"] if cell["cell_type"] == "code"):
        errors = [o["ename"] for o in cell["outputs"] if o["output_type"] == "error"]
        assert not errors or "raises-exception" in cell["metadata"].get("tags", ()), cell["source"]
        if re.fullmatch(r'(ask|explore)\("\w+"\)', cell["source"]):
            assert "widget-view" in json.dumps(cell["outputs"]), cell["source"]


def test_an_explorer_moves_and_a_library_out_of_reach_is_explained(visitor, address):
    open_notebook(visitor, address, "notebooks/01_notation_and_residuals.ipynb")
    retype(
        visitor, "from course_utils", "import numpy as np", "import numpy as np\nessay = 'a report'"
    )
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
    expect(visitor.get_by_text("pandas is not loaded", exact=True)).to_be_visible()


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
    core = next(site.glob("pyodide/*/pyodide.mjs"))
    lock = next(site.glob("pyodide/*/pyodide-lock.json"))
    options = {
        "indexURL": f"{core.parent}/",
        "lockFileURL": str(lock),
        "packageCacheDir": str(lock.parent),
    }
    driver = f"""
        const {{ loadPyodide }} = await import({json.dumps(core.as_uri())});
        const pyodide = await loadPyodide({json.dumps(options)});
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
