"""The built website in Chromium: `python -m benchmarks.site [DIR]`."""

import functools
import shutil
import sys
import threading
import time
import zlib
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.explorers import ANSWER, explorers_of, measure
from course_utils import bank
from tools.build import ROOT
from tools.lab import IDLE, StaticHost, chromium, serving

_FIRST_TEXT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
# Milliseconds from pressing Check to the end of the frame that shows the verdict.
_CHECK = """(box, text) => new Promise((done) => {
    box.querySelector("input").value = text;
    const started = performance.now();
    const painted = () => setTimeout(() => done(performance.now() - started));
    const watcher = new MutationObserver(() => (watcher.disconnect(), requestAnimationFrame(painted)));
    watcher.observe(box.querySelector(".mc-body"), { childList: true });
    box.querySelector(".mc-main").click();
})"""
_BYTES_A_SECOND = 50e6 / 8
_LINE = threading.Lock()
_sent: list[Path] = []


@functools.cache
def _gzipped_size(path: Path) -> int:
    return len(zlib.compress(path.read_bytes()))


class _DistantHost(StaticHost):
    """Holds each file back as long as its gzipped bytes would take. Browsers may keep it."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        _sent.append(path := Path(source.name))
        with _LINE:
            time.sleep(_gzipped_size(path) / _BYTES_A_SECOND)
        shutil.copyfileobj(source, outputfile)


def megabytes() -> str:
    plain, packed = sum(path.stat().st_size for path in _sent), sum(map(_gzipped_size, _sent))
    _sent.clear()
    return f"{plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"


def visit(page: Page, address: str) -> str:
    started = time.perf_counter()
    page.goto(address)
    page.wait_for_selector('[data-explorer][data-state="live"]', state="attached")
    seconds = time.perf_counter() - started
    text = page.wait_for_function(_FIRST_TEXT).json_value()
    page.evaluate("document.querySelectorAll('[data-veil]').forEach(h => delete h.dataset.veil)")
    return f"text in {text / 1000:.2f} s, live in {seconds:.1f} s"


def first_answer(browser: Browser, address: str) -> str:
    """A new visitor types an answer and presses Enter as soon as the page shows."""
    with browser.new_context() as context:
        page = context.new_page()
        started = time.perf_counter()
        page.goto(f"{address}exercises/02_core_metrics.html", wait_until="domcontentloaded")
        panel = page.locator('[data-name="rmse_by_hand"]')
        panel.locator("input").fill("1")
        panel.locator("input").press("Enter")
        panel.locator(".mc-feedback").wait_for()
        seconds = time.perf_counter() - started
        boxes = page.locator(".mc-panel-box:has(input)").all()
        later = [box.evaluate(_CHECK, str(number)) for number in range(2, 7) for box in boxes]
    return f"{seconds:.1f} s; later checks {median(later):.0f} ms, at most {max(later):.0f} ms"


def main(site: Path) -> None:
    if not (site / "index.html").exists():
        sys.exit(f"There is no website in {site}. Build it first, with `python run.py site`.")
    for path in filter(Path.is_file, site.rglob("*")):
        _gzipped_size(path)
    with chromium() as browser, serving(site, _DistantHost) as address:
        print(f"First visit, to a checked answer: {first_answer(browser, address)}; {megabytes()}")
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        print(
            f"First visit: {visit(page, f'{address}lessons/02_core_metrics.html')}; {megabytes()}"
        )
        for lesson in filter(explorers_of, bank.lessons()):
            print(f"{lesson.stem}: {visit(page, f'{address}lessons/{lesson.stem}.html')}")
            for name in explorers_of(lesson):
                holder = page.locator(f'[data-explorer="{name}"][data-state="live"]')
                ms, frames = measure(page, holder, ".mc-handle", ANSWER)
                print(f"  {name:22}{ms:4.0f} ms {frames:4.0f} frames a second")
        for visit_count in ("first", "second"):
            _sent.clear()
            started = time.perf_counter()
            page.goto(f"{address}practise/lab/index.html?path=exercises/02_core_metrics.ipynb")
            page.wait_for_function(IDLE, timeout=120_000)
            print(
                f"A sheet is ready, {visit_count} time: {time.perf_counter() - started:.1f} s; {megabytes()}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "site")
