"""Read a handed-in notebook. Marks come from its code alone: never its ids, metadata or outputs."""

import ast
import contextlib
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.submissions.download import UnreadableError
from course_utils.student.cards import Status
from course_utils.student.paper import SETUP_MARK

MOST_CELLS = 2000
MOST_CODE_CHARACTERS = 5_000_000
_ID_LINE = re.compile(r"^[ \t]*STUDENT_ID[ \t]*(?::[ \t]*\w+[ \t]*)?=(?!=)[ \t]*(.*)", re.MULTILINE)
_PAPER = re.compile(rf"{SETUP_MARK}(\w+)-(\w+)")
_PACKED = re.compile(r'"[A-Za-z0-9+/=]{200,}"')
_NOT_NOTEBOOKS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or Word file", b"<": "a web page"}


_CARD_FACT = re.compile(r' data-(question|status|task)="([\w-]*)"')
# Cards from formats 1 and 2 have only their headings.
_OLD_HEADINGS = {
    "Ready to hand in": Status.READY,
    "Not ready to hand in": Status.NOT_READY,
    "Worked out for another ID": Status.OTHER_TASK,
    "✓ Correct": Status.PRACTICE,
    "✗ Not yet": Status.PRACTICE,
}
_ANOTHER_ASSIGNMENT = "The notebook is from another assignment."


@dataclass(frozen=True)
class Card:
    """One of the course's cards among the saved outputs. It never earns a mark."""

    question: str = ""
    status: str = ""
    task: str = ""


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]
    typed_id: str
    # Why the student may have seen other questions or numbers than the ones being marked.
    mismatch: str = ""
    # The version that last ran it, if the file says.
    python: tuple[int, int] | None = None

    @cached_property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code and cell.source.strip()]

    @cached_property
    def digest(self) -> str:
        """Of what the student wrote, whether or not it has been run."""
        written = [(cell.is_code, cell.source) for cell in self.cells if cell.source.strip()]
        return hashlib.sha256(json.dumps(written).encode()).hexdigest()

    @property
    def is_from_another_assignment(self) -> bool:
        return self.mismatch == _ANOTHER_ASSIGNMENT


@dataclass(frozen=True)
class RawNotebook:
    # Each has a `cell_type`, and its `source` as one text.
    cells: list[dict[str, Any]]
    metadata: Any


def parse(raw: RawNotebook, assignment: Assignment) -> Notebook:
    cells = tuple(map(_cell, raw.cells))
    code = [cell.source for cell in cells if cell.is_code]
    if len(code) > MOST_CELLS or sum(map(len, code)) > MOST_CODE_CHARACTERS:
        raise UnreadableError(f"has more than {MOST_CELLS:,} cells or 5 MB of code")
    whole = "\n".join(code)
    if not any(re.search(rf"{e.id}\s*[=(\"']", whole) for e in assignment.posted):
        raise UnreadableError("is a notebook, but has none of this assignment's questions")
    ids = list(filter(None, map(_typed_id, _ID_LINE.findall(whole))))
    mismatch = _mismatch(_PAPER.search(whole), assignment)
    if len(set(ids)) > 1:
        mismatch = f"The ID is set more than once, to {ids[0]} and to {ids[-1]}. {mismatch}".strip()
    return Notebook(cells, ids[-1] if ids else "", mismatch, _python(raw.metadata))


def _python(metadata: Any) -> tuple[int, int] | None:
    with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError):
        major, minor, *_ = metadata["language_info"]["version"].split(".")
        return int(major), int(minor)
    return None


def read_raw(data: bytes) -> RawNotebook:
    # Plain JSON, because nbformat's validation would turn away notebooks that run perfectly well.
    if not data or data.isspace():
        raise UnreadableError("is empty")
    try:
        content = json.loads(data)
        cells = [
            {"cell_type": "code"} | cell | {"source": _joined(cell.get("source") or "")}
            for cell in content["cells"]
        ]
        return RawNotebook(cells, content.get("metadata"))
    except UnicodeDecodeError:
        problem = "was saved in an encoding other than UTF-8"
    except (ValueError, RecursionError):
        problem = "is cut short or damaged: it is not valid JSON"
    except (KeyError, TypeError, AttributeError):
        raise UnreadableError("is JSON, but not a notebook in format 4") from None
    start = data.lstrip(b"\xef\xbb\xbf \r\n\t")
    if not start.startswith(b"{"):
        kinds = (kind for sign, kind in _NOT_NOTEBOOKS.items() if start.startswith(sign))
        problem = f"is {next(kinds, 'a script or other file')}, not a notebook"
    raise UnreadableError(problem)


def shown_in(cell: dict[str, Any]) -> list[dict[str, str]]:
    """A raw cell's saved outputs and attached pictures, each by its media types."""
    shown = []
    with contextlib.suppress(TypeError, AttributeError):
        outputs = [
            o.get("data") or {"text/plain": o.get("text", "")} for o in cell.get("outputs") or ()
        ]
        for bundle in (*outputs, *(cell.get("attachments") or {}).values()):
            shown.append(
                {
                    kind: _joined(v)
                    for kind, v in bundle.items()
                    if kind.startswith(("text/", "image/"))
                }
            )
    return shown


def is_card(bundle: dict[str, str]) -> bool:
    return 'class="mc-card' in bundle.get("text/html", "")


def is_setup(source: str) -> bool:
    return SETUP_MARK in source


def _joined(lines: str | list[str]) -> str:
    return lines if isinstance(lines, str) else "".join(lines)


def _cell(raw: dict[str, Any]) -> Cell:
    source = raw["source"]
    if is_setup(source):
        source = _PACKED.sub('""', source)  # The sandbox has its own, and these are large.
    cards = (_card(bundle) for bundle in shown_in(raw) if is_card(bundle))
    return Cell(raw["cell_type"] == "code", source, tuple(cards))


def _card(bundle: dict[str, str]) -> Card:
    opening_tag = bundle["text/html"].partition(">")[0]
    if facts := dict(_CARD_FACT.findall(opening_tag)):
        return Card(**facts)
    return Card(status=_OLD_HEADINGS.get(bundle.get("text/plain", "").partition("\n")[0], ""))


def _typed_id(assigned: str) -> str:
    """The value as Python reads it or, if Python can't, as the student plainly meant it."""
    try:
        value = ast.literal_eval(assigned[:300].strip())
    except (SyntaxError, ValueError, TypeError):
        value = assigned.partition("#")[0].strip(" \t\r;\"'“”‘’")
    return "" if value is ... or value is None else str(value).strip()[:100]


def _mismatch(paper: re.Match[str] | None, assignment: Assignment) -> str:
    stored = assignment.stored
    if paper and (paper[1] != stored.salt or paper[2] not in stored.editions):
        return _ANOTHER_ASSIGNMENT
    # With no set-up cell, it could be any of the notebooks that were posted.
    editions = [paper[2]] if paper else stored.editions
    changed = (
        e.id for e in assignment.marked if any(stored.has_changed(e.id, x) for x in editions)
    )
    if not (unseen := ", ".join(changed)):
        return ""
    when = "was posted" if paper else "has no set-up cell, and may have been posted"
    return f"The notebook {when} before {unseen} was added or changed."
