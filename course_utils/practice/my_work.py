"""Carry a learner's work from the website to their own computer, as one zip."""

import base64
import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.practice import record
from course_utils.student import cards
from course_utils.student.files import write_new, write_whole

FILENAME = "my-work.zip"
MOST_MB = 500
_NOTEBOOK = re.compile(r"([^./\\:][^/\\:]*/)*[^./\\:][^/\\:]*\.ipynb")


def download() -> None:
    """Offer every saved notebook, and the learner's progress."""
    folder = record.find_workspace(Path.cwd()) or Path.cwd()
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in [
            *folder.glob("*/*.ipynb"),
            *folder.glob("*.ipynb"),
            *folder.glob(record.VISIBLE_FILE),
        ]:
            archive.writestr(path.relative_to(folder).as_posix(), path.read_bytes())
    address = f"data:application/zip;base64,{base64.b64encode(packed.getvalue()).decode()}"
    advice = (
        f"To carry on with the course installed, run `metrics-course start --bring {FILENAME}`."
    )
    link = f'<a download="{FILENAME}" href="{address}">Download {FILENAME}</a>'
    cards.show("Your work is packed", advice, "good", extra_html=link)


def unpack(source: Path, folder: Path, originals: Mapping[str, bytes]) -> list[str]:
    """Nothing is lost: progress is merged, and a notebook edited here too is kept beside it."""
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_MB * 10**6:
                raise CourseError(f"{source} holds more than the limit of {MOST_MB} MB.")
            contents = {name: archive.read(name) for name in archive.namelist()}
    except zipfile.BadZipFile:
        raise CourseError(f"{source} is not a whole zip file. Download it again.") from None
    told = []
    brought = 0
    for name, content in contents.items():
        target = folder / name
        if name == record.VISIBLE_FILE:
            here = target.read_bytes().splitlines() if target.exists() else []
            write_whole(target, b"\n".join(dict.fromkeys([*here, *content.splitlines()])))
        elif _NOTEBOOK.fullmatch(name) and _typed(content) != _typed(originals.get(name, b"")):
            if target.exists() and target.read_bytes() == originals.get(name):
                target.unlink()
            told += write_new(target, content)
            brought += 1
    return [f"Brought your progress, and the notebooks that you changed: {brought}.", *told]


def _typed(notebook: bytes) -> object:
    try:
        return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError):
        return notebook
