"""The process that student code starts from: `python -m ...server fork|once ISOLATION`.

As a fork server it reads one request a line, forks a child for it, and answers with the child's
id and then with its end. It never reads a submission, so a child inherits nobody else's work.
"""

import gc
import json
import os
import pkgutil
import select
import signal
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil

from course_utils.classroom.sandbox import child, shell, warmup
from course_utils.student import probes

MOST_FILE_BYTES = 32 * 2**20
MOST_OPEN_FILES = 64


def serve(isolation: str) -> None:
    gc.disable()  # Loading libraries leaves little to collect, and is a sixth quicker without.
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    jail = None
    if isolation != "none":
        from course_utils.classroom.sandbox.linux import Jail

        jail = Jail(other_user=isolation == "other-user")
    ipython = shell.create()
    for module in pkgutil.iter_modules(probes.__path__):
        import_module(f"{probes.__name__}.{module.name}")
    for line in sys.stdin:
        request = json.loads(line)
        for library in request["libraries"]:
            warmup.load(library)
        gc.freeze()  # Otherwise each child's collector touches, and so copies, every page.
        if not (pid := os.fork()):
            _become_child(ipython, jail, request)
        print(pid, file=replies)
        while not os.waitpid(pid, os.WNOHANG)[0]:
            # Nothing is sent while a child runs, so this means that the grader has gone.
            if select.select([sys.stdin], [], [], 0.002)[0]:
                os.kill(pid, signal.SIGKILL)
        print("ended", file=replies)


def _become_child(ipython: shell.QuietShell, jail: Any, request: dict[str, Any]) -> None:
    import resource

    gc.enable()
    try:
        scratch = _settle_in(request["scratch"])
        memory = psutil.Process().memory_info().vms + request["memory_bytes"]
        for limit, most in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_FSIZE, MOST_FILE_BYTES),
            (resource.RLIMIT_NOFILE, MOST_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            resource.setrlimit(limit, (most, most))
        os.closerange(3, 4096)
        if jail:
            jail.enter(scratch)
        nothing = os.open(os.devnull, os.O_RDWR)
        for standard in (0, 1, 2):
            os.dup2(nothing, standard)
        child.main(ipython, scratch)
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        os._exit(1)


def run_once(request: dict[str, Any]) -> None:
    """Where forking is unsafe or impossible, each submission gets an interpreter of its own."""
    ipython = shell.create()
    for library in request["libraries"]:
        warmup.load(library)
    for standard in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), standard)
    child.main(ipython, _settle_in(request["scratch"]))


def _settle_in(scratch: str) -> Path:
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch)
    tempfile.tempdir = scratch
    return Path(scratch)


if __name__ == "__main__":
    if sys.argv[1] == "fork":
        serve(sys.argv[2])
    else:
        run_once(json.loads(sys.argv[2]))
