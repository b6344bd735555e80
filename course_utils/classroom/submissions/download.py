"""Find the handed-in files in a folder or a zip, and tell from each name whose it is."""

import contextlib
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from course_utils.classroom import lms
from course_utils.classroom.lms.system import Gradebook, Owner
from course_utils.errors import CourseError

MOST_FILES, MOST_BYTES, MOST_FILE_BYTES = 20_000, 8 * 2**30, 50 * 2**20
_UTF8_NAME = 0x800
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)"
)


class UnreadableError(Exception):
    """A handed-in file is of no use. The message is the reason, as the rest of a sentence."""


@dataclass(frozen=True, eq=False)
class HandedIn:
    path: str
    read: Callable[[], bytes]
    owner: Owner
    # Which of the sources it is from. Later ones hold late work, which replaces earlier work.
    source: int = 0
    # Larger for a newer file from the same source.
    saved: tuple[float, ...] = ()

    @property
    def filename(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_clutter(self) -> bool:
        return bool(_CLUTTER.search(self.path))


@contextlib.contextmanager
def handed_in(
    sources: Sequence[Path],
    pattern: str | None,
    assignment: str,
    gradebook: Gradebook | None = None,
) -> Iterator[list[HandedIn]]:
    """Every file in the sources. Nothing is unpacked to disk, and nothing is read until needed."""
    wanted = _pattern(pattern) if pattern else None
    with contextlib.ExitStack() as stack:
        found = []
        for position, source in enumerate(sources):
            entries = _entries(source, stack)
            stems = Counter(PurePosixPath(path).name for path, _, _ in entries)
            for path, read, saved in entries:
                file = PurePosixPath(path)
                # In "12345/homework.ipynb" it is the folder that names the student.
                shared = stems[file.name] > 1 or file.stem.casefold() == assignment.casefold()
                by_hand = file.parent.name if shared and file.parent.name else file.stem
                owner = _owner(path, wanted, by_hand, gradebook)
                found.append(
                    HandedIn(
                        path,
                        read,
                        owner,
                        position,
                        saved if owner.order is None else (owner.order,),
                    )
                )
        yield found


def _owner(
    path: str, pattern: re.Pattern[str] | None, by_hand: str, gradebook: Gradebook | None
) -> Owner:
    if _CLUTTER.search(path):
        return Owner()
    if pattern:
        return Owner(match["id"] if (match := pattern.search(path)) else "")
    for system in lms.having("SYSTEM").values():
        if owner := system.owner(path, gradebook if isinstance(gradebook, system) else None):
            return owner
    # Browsers add " (1)" to a second download.
    return Owner(re.sub(r" \(\d+\)$|-Copy\d+$", "", by_hand).strip())


def _pattern(text: str) -> re.Pattern[str]:
    if text.count("{id}") != 1:
        raise CourseError('The pattern needs {id} once, as in "hw1_{id}_*.ipynb".')
    body = re.escape(text).replace(r"\*", "[^/]*?").replace(r"\{id\}", "(?P<id>[^/]+?)")
    return re.compile(f"(?:^|/){body}$", re.IGNORECASE)


def _entries(
    source: Path, stack: contextlib.ExitStack
) -> list[tuple[str, Callable[[], bytes], tuple]]:
    if source.suffix.lower() == ".ipynb" and source.is_file():
        return [(source.name, partial(_read_file, source), ())]
    if source.is_dir():
        paths = sorted(path for path in source.rglob("*") if path.is_file())
        _refuse_too_much(source, [path.stat().st_size for path in paths])
        return [
            (
                path.relative_to(source).as_posix(),
                partial(_read_file, path),
                (path.stat().st_mtime,),
            )
            for path in paths
        ]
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
    return [(_member_name(m), partial(_read_member, archive, m), m.date_time) for m in members]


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
