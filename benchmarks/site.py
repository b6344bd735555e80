"""The built website in Chromium: `python -m benchmarks.site [DIR]`."""

import sys
import time
import zlib
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.explorers import ANSWER, explorers_of, measure
from course_utils import bank
from tools.build import ROOT
from tools.lab import IDLE, chromium, serving

_FIRST_TEXT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def visit(page: Page, address: str) -> str:
    started = time.perf_counter()
    page.goto(address)
    page.wait_for_selector('[data-state="live"]')
    return (
        f"text in {page.evaluate(_FIRST_TEXT):.2f} s, live in {time.perf_counter() - started:.1f} s"
    )


def main(site: Path) -> None:
    with chromium() as browser, serving(site) as address:
        page, asked = browser.new_page(viewport={"width": 1200, "height": 900}), set[Path]()
        page.context.on(
            "request",
            lambda request: asked.add(site / request.url.removeprefix(address).partition("?")[0]),
        )

        def megabytes() -> str:
            files = [path.read_bytes() for path in asked if path.is_file()]
            asked.clear()
            plain, packed = sum(map(len, files)), sum(len(zlib.compress(file)) for file in files)
            return f"{plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"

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
            asked.clear()
            started = time.perf_counter()
            page.goto(f"{address}practise/lab/index.html?path=exercises/02_core_metrics.ipynb")
            page.wait_for_function(IDLE, timeout=120_000)
            print(
                f"A sheet is ready, {visit_count} time: {time.perf_counter() - started:.1f} s; {megabytes()}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "site")
