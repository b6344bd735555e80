"""Drive the real course in real JupyterLab and Chromium, for tests, benchmarks and screenshots."""

import contextlib
import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from course_utils.practice import sheets

_BROWSERS = (
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
IDLE = """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
    ?.status === 'idle'"""


def find_chromium() -> str | None:
    names = (os.environ.get("CHROMIUM"), *_BROWSERS)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


@dataclass
class Lab:
    browser: Browser
    workspace: Path
    url: str
    token: str

    def write(self, name: str, *sources: str) -> str:
        """Save a notebook of code cells in the workspace, and return its name."""
        cells = [sheets.code_cell(f"cell-{i}", source) for i, source in enumerate(sources)]
        nbformat.write(nbformat.from_dict(sheets.notebook(cells)), self.workspace / name)
        return name

    @contextlib.contextmanager
    def open(
        self, name: str, width: int = 1200, height: int = 900, *, alone: bool = True, **how: Any
    ) -> Iterator[Page]:
        """A page with this notebook, alone or as `start` shows it. Its kernel is shut down afterwards."""
        if not (self.workspace / name).exists():
            raise FileNotFoundError(name)
        page = self.browser.new_page(viewport={"width": width, "height": height}, **how)
        page.set_default_timeout(60_000)
        try:
            page.goto(f"{self.url}{'doc' if alone else 'lab'}/tree/{name}?token={self.token}&reset")
            page.wait_for_function(IDLE)
            side = "collapseLeft" if alone else "expandLeft"
            page.evaluate(f"jupyterapp.restored.then(() => jupyterapp.shell.{side}())")
            yield page
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        finally:
            page.close()


def command(page: Page, name: str, **arguments: Any) -> None:
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
        [name, arguments],
    )


def retype(page: Page, containing: str, old: str, new: str) -> None:
    """Change the text of the first code cell that holds `containing`."""
    page.evaluate(
        """([containing, old, replacement]) => {
            const cells = jupyterapp.shell.currentWidget.content.widgets.map(w => w.model.sharedModel);
            const cell = cells.find(c => c.cell_type === 'code' && c.source.includes(containing));
            cell.setSource(cell.source.replace(old, () => replacement));
        }""",
        [containing, old, new],
    )


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    page.wait_for_function(IDLE)


def set_theme(page: Page, dark: bool) -> None:
    command(page, "apputils:change-theme", theme=f"JupyterLab {'Dark' if dark else 'Light'}")
    page.wait_for_selector(f'body[data-jp-theme-light="{str(not dark).lower()}"]', state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def centre(element: Locator) -> tuple[float, float]:
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    element.hover(force=True)
    box = element.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page: Page, handle: Locator, right: float, down: float) -> None:
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=6)
    page.mouse.up()


@contextlib.contextmanager
def running_lab(browser: Browser) -> Iterator[Lab]:
    """Start the course as a learner does, with settings and a workspace of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home = Path(name)
        folders = (
            "JUPYTER_CONFIG_DIR",
            "JUPYTER_DATA_DIR",
            "JUPYTER_RUNTIME_DIR",
            "IPYTHONDIR",
            "XDG_CONFIG_HOME",
        )
        environment = os.environ | {folder: str(home / folder) for folder in folders}
        # nbgrader is installed for the tests only, and learners don't have its menus.
        page_config = home / "JUPYTER_CONFIG_DIR" / "labconfig" / "page_config.json"
        page_config.parent.mkdir(parents=True)
        page_config.write_bytes(b'{"disabledExtensions": {"@jupyter/nbgrader": true}}')
        start = [sys.executable, "-m", "course_utils", "start", str(home / "course")]
        options = ["--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True"]
        with (home / "log").open("wb") as log:
            server = subprocess.Popen([*start, *options], env=environment, stdout=log, stderr=log)
        try:
            info = _wait_for_server(server, home)
            yield Lab(browser, home / "course", info["url"], info["token"])
        finally:
            server.terminate()
            server.wait()


class StaticHost(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextlib.contextmanager
def serving(folder: Path, host: type[StaticHost] = StaticHost) -> Iterator[str]:
    """The address of a static host that serves `folder` from a sub-path, as GitHub Pages would."""
    handler = functools.partial(host, directory=folder.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()


def _wait_for_server(server: subprocess.Popen[bytes], home: Path) -> dict[str, str]:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        for path in (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"):
            with contextlib.suppress(ValueError):
                return json.loads(path.read_bytes())
        time.sleep(0.05)
    raise RuntimeError((home / "log").read_text(encoding="utf-8"))
