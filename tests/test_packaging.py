"""The wheel runs the course with no checkout in sight, in a locale that is not UTF-8."""

import os
import subprocess
import sys
import zipfile

import pytest

from course_utils import bank, datasets
from tools.build import ROOT


@pytest.mark.slow
def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site-packages")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | ascii_only | {"PYTHONPATH": str(tmp_path / "site-packages")}

    def python(*words):
        done = subprocess.run(
            [sys.executable, *words], cwd=tmp_path, env=environment, capture_output=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode(errors="replace")

    assert str(tmp_path) in python("-c", "import course_utils; print(course_utils.__file__)")
    python("-m", "course_utils", "start", "mine", "--copy-only")
    assert len(list(tmp_path.glob("mine/notebooks/*.ipynb"))) == len(bank.lessons())
    assert "Next: lesson 00" in python("-m", "course_utils", "progress", "mine")
    python("-m", "nbconvert", "--execute", "--inplace", "mine/notebooks/10_capstone.ipynb")
    isolation = [] if sys.platform == "linux" else ["--no-sandbox"]
    assert "Students: 6" in python(
        "-m", "course_utils", "demo", "demo", "--students", "6", *isolation
    )


def test_every_data_file_is_credited():
    for path in datasets.path("").glob("*.csv"):
        assert f"`{path.name}`" in datasets.credits()
