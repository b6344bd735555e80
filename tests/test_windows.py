"""The learner's and the instructor's commands on Windows, under Wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.build import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (os.environ.get("CI") and shutil.which("wine") and shutil.which("micromamba")),
        reason="installs a Windows Python, so only CI runs it, with wine and micromamba",
    ),
]
# Wine 8 loses a pipe's empty messages, with which Python's process pool wakes itself.
WAKE_WITH_A_BYTE = """\
from concurrent.futures.process import _ThreadWakeup
_ThreadWakeup.wakeup = lambda self: self._closed or self._writer.send_bytes(b".")
"""


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    root = tmp_path_factory.mktemp("windows")
    python = root / "python"
    create = ["micromamba", "create", "-q", "-y", "-p", python, "-c", "conda-forge"]
    subprocess.run(
        [*create, "--platform", "win-64", "python=3.11"],
        check=True,
        env=os.environ | {"MAMBA_ROOT_PREFIX": str(root / "mamba")},
    )
    for library in (python / "Library" / "bin").glob("*.dll"):
        shutil.copy(library, python)
    # Wine 8 lacks a system library that newer builds of rpds-py load.
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python-platform", "windows"]
    subprocess.run(
        [
            *install,
            "--python-version",
            "3.11",
            "--target",
            python / "Lib" / "site-packages",
            ROOT,
            "rpds-py==0.18.0",
        ],
        check=True,
    )
    (python / "Lib" / "sitecustomize.py").write_text(WAKE_WITH_A_BYTE, encoding="utf-8")
    wine = {
        "WINEPREFIX": str(root / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",
    }
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    } | wine

    def run(*words, fails=False):
        command = ["wine", python / "python.exe", "-m", "course_utils", *words]
        done = subprocess.run(
            command, cwd=root, env=environment, input=b"", capture_output=True, timeout=240
        )
        said = (done.stdout + done.stderr).decode(errors="replace")
        assert (done.returncode != 0) == fails, said
        assert "Traceback" not in said
        return said

    run.root = root
    yield run
    subprocess.run(["wineserver", "--kill"], env=environment)  # only this prefix's


def test_the_learners_commands(windows):
    assert "Files added" in windows("start", "my course", "--copy-only")
    assert "Next: lesson 00" in windows("progress")
    Path(windows.root, "test.csv").write_bytes("é;p\n1,5;2\n3;2,5\n".encode("cp1252"))
    assert "0.500" in windows(
        "report", "test.csv", "--actual", "é", "--predicted", "p", "--html", "r.html"
    )


def test_the_instructors_commands(windows):
    windows("assign", "hw", "--exercises", "mae,five_residuals")
    windows("key", "hw", "--student", "s1", "--out", "in/s1.ipynb")
    assert "WSL 2" in windows("grade", "hw", "in", "--out", "out", fails=True)
    assert "1 graded" in windows("grade", "hw", "in", "--out", "out", "--no-sandbox")
    assert "s1,2,2,graded" in (windows.root / "out" / "grades.csv").read_text(encoding="utf-8")
    for target in ("paper", "canvas-quiz", "moodle-quiz"):
        windows("export", "hw", "--to", target, "--copies", "2")
    assert "Students: 6" in windows("demo", "trial", "--students", "6")
