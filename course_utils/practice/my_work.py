"""Bring a backup from the website into the learner's own copy. Nothing there is replaced."""

import itertools
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from course_utils.errors import CourseError
from course_utils.practice import editions, record
from course_utils.student import cards
from course_utils.student.files import unused_name, write_whole
from course_utils.wording import counted

MOST_MB = 500
_PROGRESS = re.compile(r"(my-)?progress[^/]*\.jsonl")
_FOLDERS = ("notebooks", "exercises", "solutions", record.STATE_FOLDER)
# No hidden file, and no way out of the folder.
_PLAIN_PATH = re.compile(r"([^./\\:][^/\\:]*/)*[^./\\:][^/\\:]*")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


def download() -> None:
    """A stored `Your work.ipynb` has a cell that calls this."""
    cards.show("Use the button", "Press **Back up** at the top of this page.", "help")


def bring(source: Path, folder: Path) -> list[str]:
    """Returns what to tell the learner."""
    contents = _contents(source)
    progress = [contents.pop(name) for name in list(contents) if _is_progress(name)]
    told = []
    added = 0
    for name, content in contents.items():
        if _PLAIN_PATH.fullmatch(name) and not editions.is_unedited(content):
            target = _place_for(folder / name, content)
            if target:
                write_whole(target, content)
                added += 1
            if target and target != folder / name:
                told.append(
                    f"Your {name} here is different, and was kept. Beside it is {target.name}."
                )
    answers = _add_progress(progress, folder)
    if not (added or answers):
        return [f"Everything in {source.name} was here already."]
    return [f"Brought {counted(answers, 'saved answer')} and {counted(added, 'file')}.", *told]


def _contents(source: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_MB * 10**6:
                raise CourseError(f"{source} holds more than the limit of {MOST_MB} MB.")
            names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
            root = _root(source, names)
            return {n.removeprefix(root): archive.read(n) for n in names if n.startswith(root)}
    except CourseError:
        raise
    except _DAMAGE:
        raise CourseError(
            f"{source} is damaged, or is not a zip file. Make a new backup on the website."
        ) from None


def _root(source: Path, names: list[str]) -> str:
    """Some browsers unpack a download, and zipping it again adds a folder around everything."""
    roots = []
    for path in map(PurePosixPath, names):
        if path.parent.name in _FOLDERS and (path.suffix == ".ipynb" or _is_progress(path.name)):
            roots.append(path.parts[:-2])
        elif path.name.startswith("my-") and _is_progress(path.name):
            roots.append(path.parts[:-1])
    if not roots:
        raise CourseError(
            f"{source} holds no progress and no notebooks of this course. Give the file that the "
            "website's Back up button saves."
        )
    return "".join(f"{part}/" for part in min(roots, key=len))


def _is_progress(name: str) -> bool:
    return bool(_PROGRESS.fullmatch(PurePosixPath(name).name))


def _place_for(wanted: Path, content: bytes) -> Path | None:
    """A free place, or one that holds no work. None if this file has been brought before."""
    counts = itertools.chain([""], (f" {count}" for count in itertools.count(2)))
    beside = (wanted.with_stem(f"{wanted.stem} (from backup{count})") for count in counts)
    for path in itertools.chain([wanted], beside):
        if not path.exists() or (path.is_file() and editions.is_unedited(path.read_bytes())):
            return path
        if path.is_file() and editions.have_same_text(path.read_bytes(), content):
            break
    return None


def _add_progress(files: list[bytes], folder: Path) -> int:
    known = {line for content in record.contents(folder) for line in content.splitlines()}
    before = len(record.load(folder))
    for content in files:
        lines = [line for line in content.splitlines() if line.strip() and line not in known]
        new = b"\n".join(lines)
        # This refuses a newer format, before it could make the whole progress unreadable.
        if record.Log([new], print).attempts:
            write_whole(unused_name(folder / "my-progress-backup.jsonl"), new)
        known.update(lines)
    return len(record.load(folder)) - before
