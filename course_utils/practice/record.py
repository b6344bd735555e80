"""The learner's saved progress: one line of JSON for each attempt, only ever appended.

Appending lets several notebooks save at once, and a crash can spoil only the last line.
"""

import json
import math
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from course_utils.errors import CourseError

FORMAT = 3
STATE_FOLDER = ".metrics-course"
# A browser's file list hides a folder whose name begins with a dot. The website's pages, and each
# backup that is brought in, add a file like this one.
VISIBLE_FILE = "my-progress.jsonl"
_VISIBLE_FILES = "my-progress*.jsonl"
_DIGEST_LENGTH = 8

Kind = Literal["exercise", "numbers", "question", "task", "review", "exam", "exam_answer"]


@dataclass(frozen=True)
class Attempt:
    kind: Kind
    id: str
    # A verdict's status; "solution" for a look at it; otherwise "started" or "finished".
    status: str
    mistake: str | None = None
    # Which numbers, or which showing of a question, this was.
    sitting: str = ""
    # The chosen option or the typed text. For an answer in a cell, a digest of what it does.
    answer: str = ""
    # For an essay, which lines of its rubric the learner ticked.
    ticks: tuple[bool, ...] = ()
    # The ids that a review or an exam asks.
    items: tuple[str, ...] = ()
    # What was typed into a panel, to be shown there again.
    typed: str = ""
    # Seconds since 1970, or 0 if that is not known.
    at: float = 0


class Log:
    """The attempts in order of time, and a way to add to them."""

    def __init__(self, files: Iterable[bytes], append: Callable[[str], None]) -> None:
        self.attempts = _in_order(files)
        self._append = append

    def of(self, kind: Kind, name: str, sitting: str | None = None) -> list[Attempt]:
        found = [attempt for attempt in self.attempts if (attempt.kind, attempt.id) == (kind, name)]
        return [attempt for attempt in found if sitting in (None, attempt.sitting)]

    def add_once(self, attempt: Attempt) -> None:
        """Running a cell again, today or next week, is not a new attempt."""
        earlier = self.of(attempt.kind, attempt.id, attempt.sitting)
        if not any(replace(each, at=0) == attempt for each in earlier):
            self._add(attempt)

    def add_if_changed(self, attempt: Attempt) -> None:
        """For what the learner may change and change back, such as an answer in an exam."""
        earlier = self.of(attempt.kind, attempt.id, attempt.sitting)
        if not earlier or replace(earlier[-1], at=0) != attempt:
            self._add(attempt)

    def _add(self, attempt: Attempt) -> None:
        dated = replace(attempt, at=math.floor(1000 * time.time()) / 1000)
        fields = {name: value for name, value in asdict(dated).items() if value}
        # The break comes first, to close a line that was cut short.
        self._append("\n" + json.dumps({"format": FORMAT, **fields}))
        self.attempts.append(dated)


# What could not be written to a file lasts as long as the kernel.
_unsaved: list[str] = []


def here() -> Log:
    """The log of the workspace that the running notebook is in."""
    return of_workspace(find_workspace(Path.cwd()))


def of_workspace(workspace: Path | None) -> Log:
    def append(line: str) -> None:
        try:
            if workspace:
                with _own_file(workspace).open("a", encoding="utf-8") as file:
                    file.write(line)
                return
        except OSError as error:
            print(f"Your progress could not be saved: {error}")
        _unsaved.append(line)

    saved = contents(workspace) if workspace else []
    return Log([*saved, "".join(_unsaved).encode()], append)


def throwaway() -> Log:
    return Log([], lambda _: None)


def load(workspace: Path) -> list[Attempt]:
    return _in_order(contents(workspace))


def contents(workspace: Path) -> list[bytes]:
    paths = [workspace / STATE_FOLDER / "progress.jsonl", *sorted(workspace.glob(_VISIBLE_FILES))]
    return [path.read_bytes() for path in paths if path.is_file()]


def find_workspace(start: Path) -> Path | None:
    """The workspace that `start` is in, if any."""
    start = start.resolve()
    homes = (start, *start.parents)
    return next(
        (p for p in homes if (p / STATE_FOLDER).is_dir() or (p / VISIBLE_FILE).exists()), None
    )


def _own_file(workspace: Path) -> Path:
    state = workspace / STATE_FOLDER
    return state / "progress.jsonl" if state.is_dir() else workspace / VISIBLE_FILE


def _in_order(files: Iterable[bytes]) -> list[Attempt]:
    seen: set[bytes] = set()
    attempts: list[Attempt] = []
    for content in files:
        lines = content.splitlines()
        attempts += _with_sound_dates(filter(None, (_parsed(x) for x in lines if x not in seen)))
        seen.update(lines)
    return sorted(attempts, key=lambda attempt: attempt.at)


def _with_sound_dates(attempts: Iterable[Attempt]) -> list[Attempt]:
    """The order of a file's lines is certain, but the clock that dated them may have been wrong."""
    now = time.time()
    attempts = list(attempts)
    dates: list[float] = []
    for attempt in attempts:
        previous = dates[-1] if dates else 0
        dates.append(attempt.at if 0 < attempt.at <= now else previous)
    for place in reversed(range(len(dates) - 1)):
        dates[place] = min(dates[place], dates[place + 1])
    pairs = zip(attempts, dates, strict=True)
    return [attempt if attempt.at == at else replace(attempt, at=at) for attempt, at in pairs]


@lru_cache(maxsize=50_000)
def _parsed(line: bytes) -> Attempt | None:
    """None for a line that is cut short or otherwise damaged."""
    try:
        fields = json.loads(line)
        version = fields.pop("format")
        if version > FORMAT:
            raise CourseError(
                "This progress was saved by a newer version of the course. Upgrade the course."
            )
        return _migrated(_checked(fields), version)
    except CourseError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


def _checked(fields: dict[str, Any]) -> Attempt:
    at = fields.pop("at", 0)
    ticks = tuple(map(bool, fields.pop("ticks", ())))
    items = tuple(map(str, fields.pop("items", ())))
    texts = {name: value for name, value in fields.items() if isinstance(value, str)}
    dated = at if isinstance(at, int | float) else 0
    return Attempt(**texts, ticks=ticks, items=items, at=dated)  # type: ignore[arg-type]


def _migrated(attempt: Attempt, version: int) -> Attempt:
    # Format 1 had no rubric to tick, and an essay that was written counted as solved.
    if version == 1 and attempt.status == "written":
        return replace(attempt, status="correct")
    # Format 2 put an essay's ticks after its digest, as 0s and 1s.
    if version == 2 and attempt.kind == "exercise":
        ticks = tuple(digit == "1" for digit in attempt.answer[_DIGEST_LENGTH:])
        return replace(attempt, answer=attempt.answer[:_DIGEST_LENGTH], ticks=ticks)
    return attempt
