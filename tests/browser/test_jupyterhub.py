"""The manual's steps for a JupyterHub, on a real one that listens only on loopback."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from benchmarks.measure import ENVIRONMENT
from course_utils.practice import record
from tools.lab import IDLE, command, run_all

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (os.environ.get("CI") and sys.platform == "linux"),
        reason="installs the hub's proxy with npm, so only CI runs it",
    ),
]
CONFIGURATION = """
c.JupyterHub.bind_url = "http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
c.ConfigurableHTTPProxy.command = ["{root}/node_modules/.bin/configurable-http-proxy"]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{root}/home"
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.http_timeout = 180
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


@pytest.fixture
def hub(tmp_path):
    install = ["install", "--silent", "--prefix", tmp_path, "configurable-http-proxy@5"]
    subprocess.run([shutil.which("npm"), *install], check=True)
    public, inner, proxy = free_ports(3)
    settings = CONFIGURATION.format(public=public, hub=inner, proxy=proxy, root=tmp_path)
    (tmp_path / "jupyterhub_config.py").write_text(settings, encoding="utf-8")
    with (log := tmp_path / "log").open("wb") as file:
        words = [sys.executable, "-m", "jupyterhub"]
        server = subprocess.Popen(words, cwd=tmp_path, env=ENVIRONMENT, stderr=file, stdout=file)
    try:
        while b"JupyterHub is now running" not in log.read_bytes():
            assert server.poll() is None, log.read_text(encoding="utf-8")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{public}/"
    finally:
        server.terminate()
        server.wait()


def test_a_learner_copies_the_course_drags_and_is_remembered(browser, hub, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(240_000)
        page.goto(hub)
        page.get_by_label("Username").fill("learner")
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        command(page, "terminal:create-new")
        expect(page.locator(".jp-Terminal")).to_be_visible()
        page.wait_for_timeout(2000)
        page.keyboard.type(f"{sys.prefix}/bin/metrics-course start --copy-only\n")
        workspace = tmp_path / "home" / "metrics-course"
        deadline = time.monotonic() + 120
        while not (workspace / record.STATE_FOLDER / "workspace.json").exists():
            assert time.monotonic() < deadline
            page.wait_for_timeout(200)
        command(page, "docmanager:open", path="metrics-course/notebooks/00_start_here.ipynb")
        page.wait_for_function(IDLE)
        run_all(page)
        page.locator(".jp-Cell", has_text='explore("one_miss")').scroll_into_view_if_needed()
        page.locator(".mc-handle").press("ArrowRight")
        expect(page.locator(".mc-explorer .mc-value")).to_contain_text("11", timeout=60_000)
        page.locator(".mc-option").first.click()
        expect(page.locator(".mc-panel-box .mc-feedback")).to_be_visible(timeout=60_000)
    assert "guess_early_pizza" in [attempt.id for attempt in record.load(workspace)]
