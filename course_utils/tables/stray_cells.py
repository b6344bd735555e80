"""Refuse a workbook with a cell far from its table: calamine would allocate every blank between."""

import re
from functools import reduce
from zipfile import ZipFile

from course_utils.errors import CourseError

_MOST_BLANKS = 3_000_000
_ODS_GAP = re.compile(rb'rows-repeated="\d{6}(?:(?!</table:table>).)*?value-type', re.DOTALL)


def refuse(archive: ZipFile) -> None:
    for part in archive.infolist():
        if part.filename == "content.xml" and _ODS_GAP.search(archive.read(part)):
            raise CourseError("The workbook has a stray cell far below its table. Delete it.")
        with archive.open(part) as xml:
            stated = re.findall(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml.read(2_000))
        # An xlsx sheet need not state its extent, and counts cells that have only a format.
        most = _MOST_BLANKS + part.file_size // 10
        if _area(stated) > most or (not stated and part.file_size < _MOST_BLANKS):
            filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(part))
            if _area(filled) > most:
                farthest = b"".join(max(filled, key=lambda cell: _area([cell]))).decode()
                raise CourseError(f"The workbook has a stray cell at {farthest}. Delete it.")


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """How many cells a sheet needs to hold these, each given by its letters and its digits."""
    columns = (reduce(lambda n, letter: 26 * n + letter - 64, letters, 0) for letters, _ in cells)
    return max(columns, default=0) * max((int(digits) for _, digits in cells), default=0)
