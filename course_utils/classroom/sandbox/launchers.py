"""Start a child for one job: from a warm fork server on Linux, or as a fresh interpreter."""

import contextlib
import json
import os
import select
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path
from typing import Any

import psutil

from course_utils.classroom.sandbox import macos
from course_utils.classroom.sandbox.readable import PACKAGE, library_folders

_SERVER = [sys.executable, "-P", "-m", "course_utils.classroom.sandbox.server"]


class LaunchError(Exception):
    """The machinery failed, through no fault of the notebook."""


class Launcher:
    def __init__(self, isolation: str) -> None:
        self.isolation = isolation
        self._home = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        self._log = Path(self._home.name) / "log"
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, request: dict[str, Any]) -> psutil.Process | None:
        """The child, or None if it has already ended."""
        scratch = Path(request["scratch"])
        prefix = macos.command_prefix(scratch) if self.isolation == "sandbox-exec" else []
        self._process = self._spawn([*prefix, *_SERVER, "once", json.dumps(request)], scratch)
        return _find(self._process.pid)

    def has_ended(self, wait: float) -> bool:
        assert self._process
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=wait)
        return self._process.returncode is not None

    def failure(self) -> LaunchError:
        lines = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        return LaunchError(lines[-1].removeprefix("OSError: ") if lines else "it did not start")

    def _spawn(self, command: list[str], home: Path) -> subprocess.Popen[bytes]:
        with self._log.open("wb") as log:
            return subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                cwd=home,
                env=_environment(home),
                start_new_session=True,  # Ctrl-C is for the grader, which then ends these.
            )


class ForkLauncher(Launcher):
    def start(self, request: dict[str, Any]) -> psutil.Process | None:
        if self._process is None or self._process.poll() is not None:
            self._process = self._spawn([*_SERVER, "fork", self.isolation], Path(self._home.name))
            weakref.finalize(self, _stop, self._process)
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
        if not (pid := self._process.stdout.readline()):
            self._process.wait()
            raise self.failure()
        return _find(int(pid))

    def has_ended(self, wait: float) -> bool:
        assert self._process and self._process.stdout
        if not select.select([self._process.stdout], [], [], wait)[0]:
            return False
        if not self._process.stdout.readline():
            self._process.wait()
            raise LaunchError("its server was killed")
        return True


def launcher_for(isolation: str) -> Launcher:
    return ForkLauncher(isolation) if sys.platform == "linux" else Launcher(isolation)


def _find(pid: int) -> psutil.Process | None:
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid)
    return None


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.kill()
    server.communicate()


def _environment(home: Path) -> dict[str, str]:
    """Nothing of the instructor's, but for what Python and NumPy need in order to load."""
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
    homes = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR", "MPLCONFIGDIR")
    single_threaded = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(homes, str(home)),
        # A pool of threads does not survive a fork, and a child may start no processes.
        **dict.fromkeys(single_threaded, "1"),
        "JOBLIB_MULTIPROCESSING": "0",
        "MPLBACKEND": "Agg",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join([str(PACKAGE.parent), *library_folders()]),
    }
