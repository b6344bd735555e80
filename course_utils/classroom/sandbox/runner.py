"""Run one notebook to its end, whatever it does: watch it, stop it, and go round the bad step."""

import contextlib
import json
import os
import pickle
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

import msgspec
import psutil

from course_utils.classroom.sandbox import messages, warmup
from course_utils.classroom.sandbox.launchers import Launcher, LaunchError
from course_utils.classroom.sandbox.messages import Condition, Job, Step

MOST_STOPS = 12
MOST_MISHAPS = 3
# A whole notebook, with all its reruns, may take as long as this many cells.
CELLS_IN_ALL = 30
_MOST_EVENT_BYTES = 30 * 2**20
_MOST_SCRATCH_BYTES = 256 * 2**20
_MOST_SCRATCH_FILES = 2000
_GLANCE = 0.1
_SECONDS_TO_START = 120


@dataclass(frozen=True)
class Limits:
    seconds_per_cell: float
    memory_mb: float


@dataclass
class SandboxRun:
    answers: dict[str, messages.Answered] = field(default_factory=dict)
    failures: list[messages.Failed] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)
    stops: dict[Step, Condition] = field(default_factory=dict)
    finished: bool = False
    # What went wrong with the machinery, if the notebook never got its turn.
    mishap: str = ""

    def problems(self) -> dict[int, str]:
        """The first thing that went wrong in each cell, as the rest of a sentence."""
        failed = {
            f.cell: f"failed with `{f.text[:300].replace('`', ' ')}`" for f in self.failures[::-1]
        }
        stopped = {
            cell: f"was stopped: {why}"
            for (cell, what), why in self.stops.items()
            if isinstance(what, int)
        }
        return dict(sorted((failed | stopped).items()))


def run(launcher: Launcher, job: Job, limits: Limits) -> SandboxRun:
    stops: dict[Step, Condition] = {}
    allowance = CELLS_IN_ALL * limits.seconds_per_cell
    mishaps = 0
    while True:
        attempt = _Attempt(limits, allowance)
        try:
            attempt.run(launcher, replace(job, left_out=frozenset(stops)))
        except (LaunchError, OSError) as error:
            # A killed server, or a disk that a classmate has filled for a moment: just run again.
            if (mishaps := mishaps + 1) > MOST_MISHAPS:
                return SandboxRun(mishap=getattr(error, "strerror", "") or str(error))
            time.sleep(0.3 * mishaps**2)
            continue
        allowance -= attempt.spent
        attempt.outcome.stops = stops
        hopeless = allowance <= 0 or len(stops) == MOST_STOPS
        if attempt.outcome.finished or hopeless or attempt.step is None:
            return attempt.outcome
        stops[attempt.step] = attempt.reason


class _Attempt:
    def __init__(self, limits: Limits, allowance: float) -> None:
        self.limits = limits
        self.allowance = allowance
        self.outcome = SandboxRun()
        self.reason = Condition.CRASH
        self.step: Step | None = None
        self.spent = self._computing = self._asleep = self._cell_began = 0.0
        self._unread = b""

    def run(self, launcher: Launcher, job: Job) -> None:
        with _scratch_folder() as scratch:
            for name, content in (
                job.files | {messages.JOB_FILE: pickle.dumps(replace(job, files={}))}
            ).items():
                (scratch / name).write_bytes(content)
            request = {
                "scratch": str(scratch),
                "libraries": warmup.needed(job.cells),
                "memory_bytes": int(self.limits.memory_mb * 2**20),
            }
            # Held open from the start, so that the child cannot put another file in its place.
            with (scratch / messages.EVENTS_FILE).open("w+b") as events:
                child = launcher.start(request)
                try:
                    self._watch(launcher, child, scratch, events)
                except BaseException:
                    with contextlib.suppress(psutil.Error, AttributeError):
                        child.kill()  # type: ignore[union-attr]
                    raise
                self._read(events)

    def _watch(
        self, launcher: Launcher, child: psutil.Process | None, scratch: Path, events: IO[bytes]
    ) -> None:
        started = time.monotonic()
        while not launcher.has_ended(_GLANCE):
            self._read(events)
            with contextlib.suppress(psutil.Error):
                if child is None:
                    continue
                # On Windows, a virtual environment's Python is the child of a small launcher.
                family = [child, *child.children(recursive=True)] if os.name == "nt" else [child]
                if self.step is None:
                    self._cell_began = self.spent = sum(family[-1].cpu_times()[:2])
                    excess = (
                        Condition.TIME if time.monotonic() - started > _SECONDS_TO_START else None
                    )
                else:
                    excess = self._excess(family[-1], scratch, events)
                if excess:
                    self.reason = excess
                    for process in family:
                        process.kill()

    def _excess(self, child: psutil.Process, scratch: Path, events: IO[bytes]) -> Condition | None:
        # Time spent computing or asleep counts. Time waiting for a core doesn't, so load can't
        # change a mark. A little is charged even then, so that a stuck child ends at last.
        before = self._computing
        self._computing = sum(child.cpu_times()[:2])
        if self._computing - before < _GLANCE / 4:
            self._asleep += _GLANCE * (0.02 if _wants_a_core(child) else 1)
        self.spent = self._computing + self._asleep
        if (
            self.spent - self._cell_began > self.limits.seconds_per_cell
            or self.spent > self.allowance
        ):
            return Condition.TIME
        if child.memory_info().rss > (self.limits.memory_mb + 512) * 2**20:
            return Condition.MEMORY
        return (
            Condition.OUTPUT
            if events.tell() >= _MOST_EVENT_BYTES or _is_overfull(scratch)
            else None
        )

    def _read(self, events: IO[bytes]) -> None:
        fresh = events.read(_MOST_EVENT_BYTES - events.tell())
        *lines, self._unread = (self._unread + fresh).split(b"\n")
        for line in lines:
            # Student code can write here too, so nothing is taken on trust.
            with contextlib.suppress(ValueError, RecursionError, msgspec.ValidationError):
                self._take(msgspec.convert(json.loads(line), messages.Event))

    def _take(self, event: messages.Event) -> None:
        match event:
            case messages.Starting(step):
                if step[1] == 0 or isinstance(step[1], str):
                    self._cell_began = self.spent
                self.step = step
            case messages.Answered():
                self.outcome.answers[event.name] = event
            case messages.Failed():
                self.outcome.failures.append(event)
            case messages.Skipped(cell, command):
                self.outcome.skipped[cell] = command[:100]
            case messages.Abandoned(condition):
                self.reason = condition
            case messages.Done():
                self.outcome.finished = True


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="submission-", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        with contextlib.suppress(RecursionError):  # Folders can be nested too deeply to remove.
            folder.cleanup()


def _wants_a_core(child: psutil.Process) -> bool:
    if not psutil.LINUX:
        return psutil.cpu_percent() > 90
    return child.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


def _is_overfull(scratch: Path) -> bool:
    size = 0
    try:
        for count, path in enumerate(scratch.rglob("*")):
            with contextlib.suppress(FileNotFoundError):
                size += path.lstat().st_size
            if size > _MOST_SCRATCH_BYTES or count > _MOST_SCRATCH_FILES:
                return True
    except (OSError, RecursionError):
        return True
    return False
