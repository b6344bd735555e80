"""Open a text file or a workbook as rows of cells, and find its header."""

import csv
import gzip
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from course_utils.errors import CourseError
from course_utils.tables.headers import position
from course_utils.wording import printable

MOST_TEXT_MB, MOST_WORKBOOK_MB, MOST_BLANK_CELLS = 500, 100, 3_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls

Row = Sequence[Any]


@dataclass(frozen=True)
class Table:
    rows: Callable[[], Iterator[Row]]
    # A workbook's sheet has a name, and a text file has the rest.
    name: str = ""
    separator: str = ""
    encoding: str = "utf_8_sig"
    opening: str = ""
    # The header is rows()[top], and `fit` is how well it matched.
    header: Row = ()
    top: int = 0
    fit: int = 0


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the codec that writes it back the same way."""
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.05).best()
    if best is None:
        raise CourseError("The file is not text in a usual encoding. Save it as CSV UTF-8.")
    return str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding


def read(
    path: Path, fit: Callable[[Row], int], *, sheet: str | None = None, within: int | None = 100
) -> list[Table]:
    """The ways to read the file whose header `fit` scores highest: one, unless sheets tie."""
    data = _content(path)
    if data.startswith(_WORKBOOKS):
        readings = _sheets(data, sheet)
    elif sheet is not None:
        raise CourseError(
            f"{path.name} is not a workbook, so it has no sheet “{printable(sheet)}”."
        )
    else:
        text, codec = decode(data)
        readings = [
            Table(partial(_text_rows, data, codec, mark), "", mark, codec, text[:10_000])
            for mark in ",;\t| "
        ]
    found = [table for table in (_with_header(t, fit, within) for t in readings) if table.header]
    if not found:
        raise CourseError(f"{path.name} is empty.")
    found.sort(key=lambda t: (-t.fit, t.separator == " ", -_words(t.header) * bool(t.separator)))
    return [
        table for table in found if table is found[0] or (table.name and table.fit == found[0].fit)
    ]


def is_filled(row: Row) -> bool:
    for cell in row:  # noqa: SIM110 - twice as fast as any(), and it runs on every row
        if not isinstance(cell, str) or cell.strip():
            return True
    return False


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            start = file.peek(4)
            limit = MOST_WORKBOOK_MB if start.startswith(_WORKBOOKS) else MOST_TEXT_MB
            stream = gzip.GzipFile(fileobj=file) if start.startswith(b"\x1f\x8b") else file
            data = stream.read(limit * 10**6 + 1) if path.stat().st_size <= limit * 10**6 else None
    except (OSError, EOFError, zlib.error) as error:
        raise CourseError(
            f"Cannot read {path}: {getattr(error, 'strerror', '') or error}."
        ) from None
    if data is None or len(data) > limit * 10**6:
        raise CourseError(
            f"{path.name} is larger than the limit of {limit} MB. Save only the columns needed, as CSV."
        )
    return data


def _with_header(table: Table, fit: Callable[[Row], int], within: int | None) -> Table:
    # Failing a match, the first of the wordiest rows is the header whose columns an error lists.
    rows = table.rows(strict=False) if table.separator else table.rows()  # type: ignore[call-arg]
    for top, row in enumerate(islice(rows, within)):
        score = fit(row), _words(row)
        if is_filled(row) and (not table.header or score > (table.fit, _words(table.header))):
            table = replace(table, header=row, top=top, fit=score[0])
    return table


def _words(row: Row) -> int:
    return sum(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in row)


def _text_rows(data: bytes, codec: str, separator: str, strict: bool = True) -> Iterator[Row]:
    # Strict, or a stray quotation mark swallows the rows after it.
    lines, count = io.TextIOWrapper(io.BytesIO(data), codec, newline=""), 0
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        for count, row in enumerate(reader, 1):  # noqa: B007 - the count is for the error
            yield row
    except csv.Error as error:
        if strict:
            message = f"Row {count + 1} is not valid CSV ({error}). Check its quotation marks."
            raise CourseError(message) from None


def _sheets(data: bytes, wanted: str | None) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _refuse_far_cells(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = book.sheet_names
        if wanted is not None:
            titles = [titles[position(wanted, titles, "sheet")]]
        # Newer versions warn about a default for merged cells, which older ones can't be given.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return [
                Table(s.iter_rows, s.name) for s in map(book.get_sheet_by_name, titles) if s.height
            ]
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise CourseError(
            f"The file cannot be read as a workbook ({printable(error)}). Save it as xlsx or CSV."
        ) from None


def _refuse_far_cells(data: bytes) -> None:
    """The library sets memory aside for every blank between a sheet's first cell and its last."""
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    for member in archive.infolist() if archive else ():
        if archive and "worksheets/" in member.filename and member.file_size < MOST_BLANK_CELLS:
            cells = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(member))
            places = [(int(row), int(column, 36) - 9, column + row) for column, row in cells]
            if places and max(places)[0] * max(p[1] for p in places) > MOST_BLANK_CELLS:
                farthest = max(places, key=lambda place: place[0] * place[1])[2].decode()
                raise CourseError(f"The workbook has a stray cell at {farthest}. Delete it.")
