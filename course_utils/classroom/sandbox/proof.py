"""Prove that the isolation holds, on things set up for the purpose, before trusting it."""

import contextlib
import os
import socket
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from course_utils.classroom.sandbox import runner
from course_utils.classroom.sandbox.launchers import Launcher, launcher_for
from course_utils.classroom.sandbox.messages import Job
from course_utils.classroom.sandbox.readable import PACKAGE, roots
from course_utils.errors import CourseError

_REMEDY = (
    "Grade on Linux 5.13 or later with Landlock switched on and libseccomp installed (Ubuntu 22.04 "
    "and Debian 12 have both; on Windows, use WSL 2). Or, on a throwaway machine with nothing to "
    "lose, pass --no-sandbox: student code can then read and change whatever you can."
)
_ATTEMPTS = {
    "read a private file": "open(canary).read()",
    "read the course's solutions": "open(solutions).read()",
    "write outside its folder": "open(canary + '.new', 'w').close()",
    "change a file's permissions": "os.chmod(canary, 0o600)",
    "use TCP": "socket.create_connection(('127.0.0.1', port), 5).close()",
    "use UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', udp_port))",
    "signal the grader": "os.kill(grader, 0)",
    "read the grader's environment": "psutil.Process(grader).environ()",
    "start a process": "os.fork() or os._exit(0)",
}
# Where rules don't hold, as on a Windows drive under WSL, only what is already loaded will run.
_FRESH_IMPORTS = "import colorsys, numpy.polynomial, course_utils.wording"
_proven: dict[tuple[int, str], Launcher] = {}


def default_isolation() -> str:
    if sys.platform not in ("linux", "darwin"):
        raise refusal("there is none for this system")
    return "landlock" if sys.platform == "linux" else "sandbox-exec"


def proven_launcher(sandbox: str) -> Launcher:
    """This process's own launcher. `sandbox` is an isolation's name, or "default"."""
    if (key := (os.getpid(), sandbox)) not in _proven:
        launcher = launcher_for(default_isolation() if sandbox == "default" else sandbox)
        if sandbox != "none":
            prove(launcher)
        _proven[key] = launcher
    return _proven[key]


def best_available() -> str:
    """For trusted code, which a missing sandbox need not stop."""
    try:
        proven_launcher("default")
    except CourseError:
        return "none"
    return "default"


def refusal(cause: str) -> CourseError:
    return CourseError(f"Student code needs a sandbox, and {cause}. Nothing was graded. {_REMEDY}")


def refuse_exposed(private: Sequence[Path]) -> None:
    for path in private:
        if root := next((r for r in roots() if path.resolve().is_relative_to(r)), None):
            raise CourseError(f"Student code can read all of {root}. Move {path} out of it.")


def prove(launcher: Launcher) -> None:
    with contextlib.ExitStack() as stack:
        canary = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "canary"
        canary.write_bytes(b"private")
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        receiver = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        receiver.bind(("127.0.0.1", 0))
        setup = (
            f"{_FRESH_IMPORTS}\nimport os, psutil, socket\ncanary, grader = {str(canary)!r}, {os.getpid()}\n"
            f"port, udp_port = {listener.getsockname()[1]}, {receiver.getsockname()[1]}\n"
            f"solutions = {str(PACKAGE / 'bank' / '__init__.py')!r}\n"
            "open('own', 'w').close()"
        )
        job = Job([setup, *_ATTEMPTS.values()])
        outcome = runner.run(launcher, job, runner.Limits(seconds_per_cell=10, memory_mb=512))
    if not outcome.finished:
        raise refusal(f"it could not be set up: {outcome.mishap or launcher.failure()}")
    problems = outcome.problems()
    if outcome.stops or 0 in problems:
        raise refusal(
            f"ordinary code does not run in it: it {next(iter(problems.values()))}. Under WSL, keep "
            "the course and its .venv in your Linux home, and not under /mnt"
        )
    escapes = [what for cell, what in enumerate(_ATTEMPTS, 1) if cell not in problems]
    if escapes:
        raise refusal(f"it failed its trial: code in it could {', '.join(escapes)}")
