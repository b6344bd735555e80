"""The learner's saved progress: one line of JSON for each attempt, only ever appended.

Appending lets several notebooks save at once, and a crash can spoil only the last line.
"""

import json
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from course_utils.errors import CourseError

FORMAT = 2
STATE_FOLDER = ".metrics-course"
# A browser's file list hides, and so cannot download, a folder whose name begins with a dot.
VISIBLE_FILE = "my-progress.jsonl"


@dataclass(frozen=True)
class Attempt:
    kind: str  # "exercise" or "question"
    id: str
    # A verdict's status, or "solution" when the learner looked at it.
    status: str
    mistake: str | None = None
    # Which numbers or which showing of a question this was, and what was answered.
    sitting: str = ""
    answer: str = ""
    # Seconds since 1970. Format 1 kept no times.
    at: float = 0


def find_workspace(start: Path) -> Path | None:
    """The workspace that `start` is in, if any."""
    start = start.resolve()
    homes = (start, *start.parents)
    return next(
        (p for p in homes if (p / STATE_FOLDER).is_dir() or (p / VISIBLE_FILE).exists()), None
    )


def attempts_here() -> list[Attempt]:
    workspace = find_workspace(Path.cwd())
    return load(workspace) if workspace else []


def save(attempt: Attempt) -> None:
    """Record the attempt, if the notebook is in a workspace. Running a cell again adds nothing."""
    if not (workspace := find_workspace(Path.cwd())):
        return
    earlier = [a for a in load(workspace) if (a.id, a.sitting) == (attempt.id, attempt.sitting)]
    if earlier and replace(earlier[-1], at=0) == attempt:
        return
    line = json.dumps({"format": FORMAT, **asdict(replace(attempt, at=round(time.time(), 3)))})
    kept, visible = _files(workspace)
    try:
        with (kept if kept.parent.is_dir() else visible).open("a", encoding="utf-8") as file:
            file.write(f"\n{line}")  # The break comes first, to close a line that was cut short.
    except OSError as error:
        print(f"Your progress could not be saved: {error}")


def load(workspace: Path) -> list[Attempt]:
    """In order of time, with any that were brought from the website."""
    attempts: list[Attempt] = []
    for path in filter(Path.exists, _files(workspace)):
        attempts += filter(None, map(_parsed, path.read_bytes().splitlines()))
    return sorted(attempts, key=lambda attempt: attempt.at)


def _parsed(line: bytes) -> Attempt | None:
    try:
        fields = json.loads(line)
        version = fields.pop("format")
        attempt = Attempt(**fields) if version in (1, FORMAT) else None
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    if attempt is None:
        raise CourseError("This progress was saved by a newer version of the course. Upgrade it.")
    # Format 1 had no rubric to tick, and an essay that was written counted as solved.
    solved = version == 1 and attempt.status == "written"
    return replace(attempt, status="correct") if solved else attempt


def _files(workspace: Path) -> tuple[Path, Path]:
    return workspace / STATE_FOLDER / "progress.jsonl", workspace / VISIBLE_FILE
