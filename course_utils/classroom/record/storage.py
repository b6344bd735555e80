"""Keep the record in the output folder, and let only one run change it at a time."""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

import filelock
import msgspec

from course_utils.classroom.record import migration
from course_utils.classroom.record.facts import FORMAT, Record, SeenFile
from course_utils.errors import CourseError
from course_utils.student.files import write_whole

FILENAME = "record.json"
WORK_FOLDER = "work"


class _Heading(msgspec.Struct):
    format: int
    paper: str


@contextlib.contextmanager
def locked(out: Path) -> Iterator[None]:
    (out / ".state").mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(out / ".state" / "lock", blocking=False):
            yield
    except filelock.Timeout:
        raise CourseError(
            f"Another `grade` is writing to {out}. Wait until it ends, and then run this again."
        ) from None


def load(out: Path, paper: str) -> tuple[Record, migration.Earlier | None]:
    """The record, and what an earlier version of the course left that is still to be taken in."""
    path = out / FILENAME
    if not path.exists():
        return Record(FORMAT, paper), _without_a_record(out, paper)
    data = path.read_bytes()
    try:
        heading = msgspec.json.decode(data, type=_Heading)
        if heading.format > FORMAT:
            raise CourseError(f"{path} is from a newer version of the course. Upgrade the course.")
        _require_same_paper(out, heading.paper, paper)
        if heading.format < FORMAT:
            return Record(FORMAT, paper), migration.from_format_2(data, out)
        return msgspec.json.decode(data, type=Record), None
    except msgspec.DecodeError:
        raise CourseError(f"{path} is damaged. Restore it from a backup.") from None


def save(out: Path, record: Record) -> None:
    write_whole(out / FILENAME, msgspec.json.encode(record))


def seen_file(path: Path) -> SeenFile:
    return SeenFile(path.name, hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_mtime)


def _without_a_record(out: Path, paper: str) -> migration.Earlier | None:
    earlier = None if (out / WORK_FOLDER).exists() else migration.from_format_1(out)
    if earlier:
        _require_same_paper(out, earlier.paper, paper)
    elif any((out / name).exists() for name in ("grades.csv", "class-report.html")):
        raise CourseError(
            f"{out} has marks, but no {FILENAME}, which says what work each decision was made for. "
            "Restore that file from a backup. If there is no backup, grade all the work into a new "
            "--out folder, copy in the markers' files, and type the overrides again."
        )
    return earlier


def _require_same_paper(out: Path, stored: str, paper: str) -> None:
    if stored != paper:
        raise CourseError(f"{out} holds the marks for another assignment. Choose another --out.")
