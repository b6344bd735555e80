"""Read a sheet that people type marks into, however it has been sorted and saved."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from course_utils.errors import CourseError, about
from course_utils.tables import files, headers
from course_utils.tables.files import Table
from course_utils.tables.numbers import is_number, to_number


def open_sheet(path: Path, columns: Sequence[str]) -> Table:
    with about(path):
        return files.read(path, partial(headers.matches, columns), within=None)[0]


def records(
    path: Path, table: Table, columns: Sequence[str], row_sign: str
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row with where it is. The last column is a remark, and `row_sign` matches a whole row."""
    if headers.matches(columns, table.header) < len(columns):
        raise CourseError(f"{path} has lost its header, which must name: {', '.join(columns)}.")
    with about(path):
        places = {name: headers.position(name, table.header) for name in columns}
        rows = list(table.records(0, []))
    for number, cells in rows:
        if headers.matches(columns, cells) == len(columns):
            continue
        where = f"{path}, row {number}"
        row = {name: headers.text_of(cells[place]) for name, place in places.items()}
        remark = re.sub(r"^'(?=[-=+@])", "", row[columns[-1]])
        row[columns[-1]] = remark
        # Outside Unicode, the same bytes are other letters in each language.
        if not (remark.isascii() or table.encoding.startswith("utf")):
            raise CourseError(
                f"{where} has letters that could reach the student wrongly, because the file is not "
                "saved as Unicode. Save it again as CSV UTF-8."
            )
        if re.search(rf"[\r\n]{row_sign}", remark, re.IGNORECASE):
            raise CourseError(
                f"{where} has a quotation mark that swallows the rows below it. Close it."
            )
        if re.fullmatch(r"\d+%?", remark) and row["score"].isdecimal():
            raise CourseError(
                f"{where} has the score {row['score']} and the {columns[-1]} {remark}. If you mean "
                f"{row['score']}.{remark}, write it so, and otherwise give the {columns[-1]} in words."
            )
        yield where, row


def mark(text: str, most: float, where: str) -> float:
    value = to_number(text, "," if "," in text else ".") if is_number(text) else -1
    if not 0 <= value <= most + 1e-9:
        raise CourseError(
            f"{where}: the score is {text!r}, and must be a number from 0 to {most:g}."
        )
    return value
