"""Open a text file or a workbook as rows of cells, and find its header."""

import csv
import gzip
import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from course_utils.errors import CourseError
from course_utils.tables import stray_cells
from course_utils.wording import printable

MOST_TEXT_MB = 500
MOST_WORKBOOK_MB = 100
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# A title has a cell or two. Anything fuller above the header is a row that sorting put there.
_FEWEST_CELLS = 3

Row = Sequence[Any]


class Table(NamedTuple):
    rows: Callable[..., Iterator[Row]]
    sheet: str = ""  # a workbook has this, and a text file has the next three
    separator: str = ""
    encoding: str = "utf_8_sig"
    opening: str = ""
    header: Row = ()
    top: int = 0  # the header's row, counted from 1
    fit: int = 0  # how well the header matched

    def records(self, after: int, empty: list[int]) -> Iterator[tuple[int, Row]]:
        """Each row's number and cells, at the header's width. Those with no value go in `empty`."""
        width = len(self.header)
        for number, row in islice(enumerate(self.rows(), 1), after, None):
            if number < self.top and sum(is_filled([cell]) for cell in row) < _FEWEST_CELLS:
                continue
            if len(row) > width and is_filled(row[width:]):
                raise CourseError(
                    f"Row {number} has {len(row)} cells, but the header has {width}. A value that "
                    "contains the separator, such as 1,5 among commas, needs quotation marks."
                )
            if is_filled(row):
                yield number, row if len(row) == width else [*row, *[""] * width][:width]
            elif len(row) > 1:  # a blank line isn't a row
                empty.append(number)


def read(path: Path, fit: Callable[[Row], int], within: int | None = 100) -> list[Table]:
    """Each sheet, or each way to split a text, under its best header. The best fit comes first."""
    found = []
    for table in _opened(path):
        rows = islice(table.rows(strict=False) if table.separator else table.rows(), within)
        tops = [table._replace(header=r, top=n, fit=fit(r)) for n, r in enumerate(rows, 1)]
        found += sorted((t for t in tops if is_filled(t.header)), key=_rank)[:1]
    if not found:
        raise CourseError(f"{path.name} is empty.")
    return sorted(found, key=lambda table: _rank(table) if table.separator else (-table.fit,))


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the codec that writes it back the same way."""
    usual = ["utf_8", "utf_16", "utf_32", "cp1252"]
    if (best := from_bytes(data, cp_isolation=usual, threshold=1.05).best()) is None:
        raise CourseError("The file is not text in a usual encoding. Save it as CSV UTF-8.")
    return str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding


def is_filled(row: Row) -> bool:
    return bool(row and str(row[0]).strip()) or any(str(cell).strip() for cell in row)


def _rank(table: Table) -> tuple[int, ...]:
    # Failing a match, the wordiest row is the header whose columns an error lists.
    words = sum(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in table.header)
    return -table.fit, table.separator == " ", -words


def _opened(path: Path) -> list[Table]:
    try:
        with path.open("rb") as file:
            is_workbook = file.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
            limit = MOST_WORKBOOK_MB if is_workbook else MOST_TEXT_MB
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            data = stream.read(limit * 10**6 + 1)
    except (OSError, EOFError, zlib.error) as e:
        raise CourseError(f"Cannot read {path}: {getattr(e, 'strerror', '') or e}.") from None
    if len(data) > limit * 10**6:
        raise CourseError(f"{path.name} is larger than the limit of {limit} MB. Use fewer columns.")
    if is_workbook:
        return _sheets(data)
    text, codec = decode(data)
    return [Table(partial(_split, data, codec, s), "", s, codec, text[:10_000]) for s in ",;\t| "]


def _split(data: bytes, codec: str, separator: str, strict: bool = True) -> Iterator[Row]:
    # Strict, or a stray quotation mark swallows the rows after it.
    lines = io.TextIOWrapper(io.BytesIO(data), codec, newline="")
    count = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            count += 1
            yield row
    except csv.Error as error:
        if strict:
            message = f"Row {count + 1} is not valid CSV ({error}). Check its quotation marks."
            raise CourseError(message) from None


def _sheets(data: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            stray_cells.refuse(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        # Newer versions warn about a default for merged cells, which older ones can't be given.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheets = list(map(book.get_sheet_by_name, book.sheet_names))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise CourseError(
            f"The file cannot be read as a workbook ({printable(error)}). Save it as xlsx or CSV."
        ) from None
    return [Table(sheet.iter_rows, sheet.name) for sheet in sheets if sheet.height]
