"""Find a column by its name, however that is spelled."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from course_utils.errors import CourseError
from course_utils.wording import listed, quoted


def text_of(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def key(cell: object) -> str:
    """A name without its letter case and spacing, or the # that NumPy puts before a header."""
    text = unicodedata.normalize("NFKC", text_of(cell)[:300])
    return re.sub(r"[\s_\ufeff]+|^#(?=.)", "", text).casefold()


def matches(names: Iterable[str], row: Sequence[object]) -> int:
    present = set(map(key, row))
    return sum(key(name) in present for name in names)


def position(name: str, header: Sequence[object], kind: str = "column") -> int:
    """Where `name` is: spelled exactly, or else apart from letter case and spacing."""
    found = [i for i, cell in enumerate(header) if text_of(cell) == name] or [
        i for i, cell in enumerate(header) if key(cell) == key(name)
    ]
    if len(found) > 1:
        raise CourseError(f"{len(found)} {kind}s are called {quoted(name)}. Rename all but one.")
    if not found:
        present = {key(cell): quoted(text_of(cell)) for cell in header if text_of(cell)}
        close = difflib.get_close_matches(key(name), present, n=1)
        advice = f"Did you mean {present[close[0]]}? " if close else ""
        raise CourseError(
            f"There is no {kind} {quoted(name)}. {advice}"
            f"The {kind}s are {listed(present.values(), most=60)}."
        )
    return found[0]
