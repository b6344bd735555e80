"""The learner's own copy of the course: making it, updating it and finding it again."""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import click

from course_utils import bank
from course_utils.errors import CourseError
from course_utils.practice import editions, record
from course_utils.practice.record import STATE_FOLDER
from course_utils.student.files import unused_name, write_whole

FORMAT = 1
FIRST_LESSON = "notebooks/00_start_here.ipynb"
_FOLDERS = ("notebooks", "exercises", "solutions")


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    # An edited file, and the name of the newer version that was put beside it.
    beside: dict[str, str] = field(default_factory=dict)


def usual_folder() -> Path:
    """The copy that the user is in, or else the one last started, or else one in their home."""
    if here := record.find_workspace(Path.cwd()):
        return here
    with contextlib.suppress(OSError, ValueError):
        if ((last := Path(_last_started().read_text(encoding="utf-8"))) / STATE_FOLDER).is_dir():
            return last
    return Path.home() / "metrics-course"


def remember(folder: Path) -> None:
    with contextlib.suppress(OSError):  # A home that can't be written to is no reason to stop.
        write_whole(_last_started(), str(folder.resolve()))


def _last_started() -> Path:
    return Path(click.get_app_dir("metrics-course")) / "last-folder.txt"


def where_stopped(folder: Path) -> str:
    """The notebook that the learner last saved, or last answered something in."""
    delivered = _read_manifest(folder / STATE_FOLDER / "workspace.json")
    visits = [
        (path.stat().st_mtime, name)
        for name in delivered
        if name.endswith(".ipynb")
        and (path := folder / name).exists()
        and _digest(path.read_bytes()) != delivered[name]
    ]
    answers = [a for a in record.load(folder) if a.kind in ("exercise", "question")]
    for attempt in answers[-1:]:
        for lesson in bank.lessons():
            on_sheet = attempt.kind == "exercise" and lesson.number
            items = lesson.exercises if attempt.kind == "exercise" else lesson.questions
            if any(item.id == attempt.id for item in items):
                kind = "exercises" if on_sheet else "notebooks"
                visits.append((attempt.at, f"{kind}/{lesson.filename}"))
    return max(visits, default=(0, FIRST_LESSON))[1]


def course_folder() -> Path:
    """Where the notebooks are: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / "course" if (package / "course").is_dir() else package.parent


def copy_course(folder: Path, source: Path | None = None) -> Changes:
    """Add missing files and update untouched ones. An edited file is never written to."""
    source = source or course_folder()
    if folder.resolve() == source.resolve():
        raise CourseError("That folder holds the course's originals. Choose another to work in.")
    manifest = folder / STATE_FOLDER / "workspace.json"
    delivered = _read_manifest(manifest)
    changes = Changes()
    for name, content in delivered_files(source):
        target = folder / name
        newest = _digest(content)
        present = _digest(target.read_bytes()) if target.exists() else None
        if present is None or (present == delivered.get(name) and present != newest):
            write_whole(target, content)
            (changes.updated if present else changes.added).append(name)
        elif newest not in (present, delivered.get(name)):
            spare = unused_name(target.with_stem(f"{target.stem}.new"))
            write_whole(spare, content)
            changes.beside[name] = spare.name
        delivered[name] = newest
    write_whole(manifest, json.dumps({"format": FORMAT, "delivered": delivered}, indent=1))
    return changes


def delivered_files(source: Path) -> Iterator[tuple[str, bytes]]:
    yield from unrun_notebooks(source)
    for path in sorted(source.glob("docs/guide*")):
        yield f"docs/{path.name}", path.read_bytes()


def unrun_notebooks(source: Path) -> Iterator[tuple[str, bytes]]:
    for folder in _FOLDERS:
        for path in sorted((source / folder).glob("*.ipynb")):
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell.update(outputs=[], execution_count=None)
            text = json.dumps(
                editions.stamped(notebook), indent=1, sort_keys=True, ensure_ascii=False
            )
            yield f"{folder}/{path.name}", f"{text}\n".encode()


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        manifest = json.loads(path.read_bytes())
        version = manifest["format"]
        delivered = dict(manifest["delivered"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # With no record, every file that differs counts as edited.
    if version != FORMAT:
        raise CourseError("This folder was made by a newer version of the course. Upgrade it.")
    return delivered


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
