"""Find the handed-in files in a folder or a zip."""

import contextlib
import re
import time
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

import msgspec

from course_utils.errors import CourseError

MOST_FILES = 20_000
MOST_BYTES = 8 * 2**30
MOST_FILE_BYTES = 50 * 2**20
_UTF8_NAME = 0x800
# Hidden files and folders, what Windows adds, Brightspace's index and Blackboard's receipts.
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.[^./]|Thumbs\.db$|desktop\.ini$)|^index\.html$|_attempt_[\d-]+\.txt$"
)


class UnreadableError(Exception):
    """A handed-in file is of no use. The message is the reason, as the rest of a sentence."""


@dataclass(frozen=True)
class Found:
    # Inside its source.
    path: str
    read: Callable[[], bytes]
    # Seconds since 1970.
    saved: float
    # As in "12345/homework.ipynb".
    is_named_by_folder: bool = False
    # None without --pattern, and empty where the path does not fit the pattern.
    id_by_pattern: str | None = None


@dataclass(frozen=True)
class Source:
    name: str
    is_folder: bool
    files: list[Found]


class Arrival(msgspec.Struct, frozen=True, omit_defaults=True):
    """A file that `grade` has been given, as the record holds it."""

    path: str
    digest: str
    source: str
    # Counts the sources that have brought new files, over all runs.
    batch: int
    saved: float
    is_named_by_folder: bool = False
    id_by_pattern: str | None = None
    # Why it is no notebook at all, in which case no copy is kept.
    problem: str = ""

    @property
    def code(self) -> str:
        """What the instructor calls it. The letter keeps a spreadsheet from reading a number."""
        return f"f{self.digest[:8]}"

    @property
    def is_clutter(self) -> bool:
        return bool(_CLUTTER.search(self.path))


@contextlib.contextmanager
def opened(paths: Sequence[Path], pattern: str | None, assignment: str) -> Iterator[list[Source]]:
    """Nothing is unpacked to disk, and nothing is read until it is needed."""
    wanted = _pattern(pattern) if pattern else None
    with contextlib.ExitStack() as stack:
        sources = []
        for path in paths:
            files = _entries(path, stack)
            names = Counter(PurePosixPath(file.path).name for file in files)
            named = [_named(file, names, wanted, assignment) for file in files]
            sources.append(Source(path.resolve().name, path.is_dir(), named))
        yield sources


def _named(file: Found, names: Counter[str], pattern: re.Pattern[str] | None, title: str) -> Found:
    path = PurePosixPath(file.path)
    is_common_name = names[path.name] > 1 or path.stem.casefold() == title.casefold()
    file = replace(file, is_named_by_folder=is_common_name and bool(path.parent.name))
    if pattern is None:
        return file
    match = pattern.search(file.path)
    return replace(file, id_by_pattern=match["id"] if match else "")


def _pattern(text: str) -> re.Pattern[str]:
    if text.count("{id}") != 1:
        raise CourseError('The pattern needs {id} once, as in "hw1_{id}_*.ipynb".')
    body = re.escape(text).replace(r"\*", "[^/]*?").replace(r"\{id\}", "(?P<id>[^/]+?)")
    return re.compile(f"(?:^|/){body}$", re.IGNORECASE)


def _entries(source: Path, stack: contextlib.ExitStack) -> list[Found]:
    def found(path: Path, name: str) -> Found:
        return Found(name, partial(_read_file, path), path.stat().st_mtime)

    if source.suffix.lower() == ".ipynb" and source.is_file():
        return [found(source, source.name)]
    if source.is_dir():
        paths = sorted(path for path in source.rglob("*") if path.is_file())
        _refuse_too_much(source, [path.stat().st_size for path in paths])
        return [found(path, path.relative_to(source).as_posix()) for path in paths]
    try:
        archive = stack.enter_context(zipfile.ZipFile(source))
    except (zipfile.BadZipFile, UnicodeDecodeError):
        raise CourseError(
            f"{source} is not a folder or a whole zip file. Download it again."
        ) from None
    for member in archive.infolist():
        if (path := PureWindowsPath(member.filename)).anchor or ".." in path.parts:
            raise CourseError(f"{source} is refused: {member.filename!r} leads outside the zip.")
    members = [member for member in archive.infolist() if not member.is_dir()]
    _refuse_too_much(source, [member.file_size for member in members])
    return [
        Found(
            _member_name(m),
            partial(_read_member, archive, m),
            time.mktime((*m.date_time, 0, 0, -1)),
        )
        for m in members
    ]


def _refuse_too_much(source: Path, sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        raise CourseError(
            f"{source} is refused: the limit is {MOST_FILES:,} files and {MOST_BYTES // 2**30} GB "
            f"unpacked, and it has {len(sizes):,} files and {sum(sizes) / 2**30:.1f} GB."
        )


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # Some systems write UTF-8 without saying so, and zipfile then reads it as CP437.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _read_file(path: Path) -> bytes:
    try:
        _refuse_large(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"cannot be opened ({error.strerror})") from None


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _refuse_large(member.file_size)
    try:
        with archive.open(member) as file:
            return file.read(MOST_FILE_BYTES)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise UnreadableError("is damaged or encrypted in the zip") from None


def _refuse_large(size: int) -> None:
    if size > MOST_FILE_BYTES:
        raise UnreadableError(f"is larger than {MOST_FILE_BYTES // 2**20} MB")
