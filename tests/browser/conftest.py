import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlparse

import pytest
from filelock import FileLock

from tools.build import ROOT
from tools.lab import chromium, find_chromium, running_lab, serving


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once, however many processes run the tests."""
    need(shutil.which("npm"), "Node.js and npm")
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("BUILT_SITE") or shared / "host" / "course")
    with FileLock(shared / "site.lock"):
        if not (folder / ".nojekyll").exists():
            subprocess.run([sys.executable, "-m", "tools.site", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with serving(site) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    need(find_chromium(), "Chromium or Chrome: install one, or set CHROMIUM to its path")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def lab(browser):
    with running_lab(browser) as running:
        yield running


@pytest.fixture
def visitor(browser, address):
    """A page that can reach no other host, and notes any that it asks for."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.add_init_script("delete window.SharedWorker")  # whose requests can't be seen
        page = context.new_page()
        page.elsewhere = []
        page.errors = []
        host = urlparse(address).netloc
        context.route(
            lambda url: url.startswith("http") and urlparse(url).netloc != host,
            lambda route: (page.elsewhere.append(route.request.url), route.abort()),
        )
        page.on("pageerror", lambda error: page.errors.append(error))
        page.set_default_timeout(120_000)
        yield page
