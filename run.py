"""Set the course up in .venv, if that is still to do, and run it. Needs nothing but Python.

python run.py start    open the course in JupyterLab
python run.py test     run the tests, or with --quick the everyday ones
python run.py site     build the website, in site/
python run.py ...      any other `metrics-course` command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_FOR_MAINTAINERS = {
    "test": (".[dev]", ["pytest", "-n", "auto", "--dist", "loadfile"]),
    "site": (".[site]", ["tools.site"]),
}


def install(target: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = (
        ENVIRONMENT / f"installed-{hashlib.sha256(target.encode()).hexdigest()[:8]}-{wanted[:16]}"
    )
    if done.exists():
        return
    print(
        "Installing the course into .venv. This happens once, and takes a few minutes.", flush=True
    )
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    # uv installs the same packages as pip, several times quicker.
    for step in (
        ["pip", "install", "uv"],
        ["uv", "pip", "install", "--compile-bytecode", "-e", target],
    ):
        if subprocess.call([PYTHON, "-m", *step, "--quiet"], cwd=ROOT):
            sys.exit("The installation failed, for the reason above. Are you online?")
    done.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python there is
        sys.exit("The course needs Python 3.11 or later, from python.org.")
    if arguments and arguments[0] in _FOR_MAINTAINERS:
        target, words = _FOR_MAINTAINERS[arguments[0]]
        install(target)
        child = subprocess.Popen([PYTHON, "-m", *words, *arguments[1:]], cwd=ROOT)
    else:
        install(".")
        child = subprocess.Popen([PYTHON, "-m", "course_utils", *arguments])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child gets Ctrl-C too, and JupyterLab asks before it stops.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
