import os
import shutil
import subprocess
import sys

import pytest

from tools.build import ROOT
from tools.lab import chromium, find_chromium, running_lab, serving


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need(shutil.which("npm"), "Node.js and npm")
    folder = tmp_path_factory.mktemp("host") / "course"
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
