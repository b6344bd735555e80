"""Refuse a workbook with a cell far from its table: calamine would allocate every blank between."""

import re
from functools import reduce
from zipfile import ZipFile

from course_utils.errors import CourseError

_MOST_BLANKS = 3_000_000
_ODS_REPEATS = re.compile(rb'columns-repeated="(\d+)"')
_ODS_ROWS = re.compile(rb'[^>]*rows-repeated="(\d+)"')


def refuse(archive: ZipFile) -> None:
    for part in archive.infolist():
        most = _MOST_BLANKS + part.file_size // 10
        if part.filename == "content.xml":
            _refuse_in_ods(archive.read(part), most)
        with archive.open(part) as xml:
            stated = re.findall(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml.read(2_000))
        # An xlsx sheet need not state its extent, and counts cells that have only a format.
        if _area(stated) > most or (not stated and part.file_size < _MOST_BLANKS):
            filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(part))
            if _area(filled) > most:
                farthest = b"".join(max(filled, key=lambda cell: _area([cell]))).decode()
                raise CourseError(f"The workbook has a stray cell at {farthest}. Delete it.")


def _refuse_in_ods(content: bytes, most: int) -> None:
    """An ods writes a run of empty rows or cells as one, with a count."""
    for sheet in content.split(b"</table:table>"):
        height = width = 0
        for row in re.split(rb"<table:table-row\b", sheet)[1:]:
            repeated = _ODS_ROWS.match(row)
            height += int(repeated[1]) if repeated else 1
            if (last_value := row.rfind(b"value-type")) < 0:
                continue
            filled = row[: row.find(b">", last_value)]
            cells = len(re.findall(rb"<table:(?:covered-)?table-cell", filled))
            width = max(
                width, cells + sum(int(count) - 1 for count in _ODS_REPEATS.findall(filled))
            )
            if height * width > most:
                raise CourseError(
                    f"The workbook has a stray cell far from its table, which makes a sheet of "
                    f"{height:,} rows and {width:,} columns. Delete that cell."
                )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """How many cells a sheet needs to hold these, each given by its letters and its digits."""
    columns = (reduce(lambda n, letter: 26 * n + letter - 64, letters, 0) for letters, _ in cells)
    return max(columns, default=0) * max((int(digits) for _, digits in cells), default=0)
