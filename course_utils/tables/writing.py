"""Write CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable

from course_utils.tables.files import Table
from course_utils.tables.numbers import is_number


def to_bytes(
    rows: Iterable[Iterable[object]], like: Table | None = None, encoding: str = ""
) -> bytes:
    """In the separator, line ending and encoding of `like`, or else as plain UTF-8 CSV."""
    separator = ","
    ending = "\r\n"
    if like and like.separator:
        separator = like.separator
        ending = "\r\n" if "\r\n" in like.opening else "\n"
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(
        encoding or (like.encoding if like else "utf-8"), errors="replace"
    )


def shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:z.4f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def as_text(value: object) -> str:
    """A spreadsheet runs a cell that begins like a formula. A leading apostrophe stops that."""
    cell = shown(value)
    risky = cell.lstrip()[:1] in ("=", "+", "-", "@") and cell.strip() != "-"
    return f"'{cell}" if risky and not is_number(cell) else cell


def report_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A table for people to read, in which all text stays text."""
    return to_bytes(map(as_text, row) for row in rows)
