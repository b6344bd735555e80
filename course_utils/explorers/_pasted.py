"""Read two columns of numbers, as they are pasted from a spreadsheet or a text file."""

import csv
import re

import numpy as np

from course_utils.errors import CourseError
from course_utils.tables import numbers
from course_utils.wording import counted, quoted

# A comma comes late, because it may be a decimal mark beside any of the first two.
_SEPARATORS = ("\t", ";", ",", " ")
_ORDER = "Paste two columns: the actual values first, and then the predictions."
_MOST_CHARACTERS_A_LINE = 1000
_ACTUAL_HEADING = re.compile(r"actual|true|truth|observed|^y$", re.IGNORECASE)
_PREDICTED_HEADING = re.compile(r"predic|pred\b|forecast|fitted|y.?hat|ŷ", re.IGNORECASE)


def two_columns(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The actual values and the predictions, in that order unless their headings say otherwise."""
    numbered = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    lines = {number: line for number, line in numbered if line.strip("\t;, \xa0")}
    if not lines:
        raise CourseError(f"There is nothing to read. {_ORDER}")
    if max(map(len, lines.values())) > _MOST_CHARACTERS_A_LINE:
        raise CourseError(f"A line is too long to hold only two numbers. {_ORDER}")
    separator = min(_SEPARATORS, key=lambda s: sum(not _fits(line, s) for line in lines.values()))
    rows = {number: _cells(line, separator) for number, line in lines.items()}
    has_headings = not any(map(numbers.is_number, rows[min(rows)]))
    headings = rows.pop(min(rows)) if has_headings else []
    if not rows:
        raise CourseError(f"There are no numbers below the first line. {_ORDER}")
    for number, cells in rows.items():
        if len(cells) != 2:
            raise CourseError(f"Line {number} has {counted(len(cells), 'value')}. {_ORDER}")
    columns = [np.array(column, dtype=object) for column in zip(*rows.values(), strict=True)]
    decimal = _decimal_mark(columns, separator)
    values = np.array([numbers.to_numbers(column, decimal) for column in columns])
    for row, place in np.argwhere(~np.isfinite(values.T)):
        fault = numbers.fault(columns[place][row], decimal)
        raise CourseError(f"Column {place + 1} of line {list(rows)[row]} {fault}.")
    first, second = values
    return (second, first) if _are_reversed(headings) else (first, second)


def _are_reversed(headings: list[str]) -> bool:
    if len(headings) != 2:
        return False
    is_predicted = [bool(_PREDICTED_HEADING.search(heading)) for heading in headings]
    is_actual = [bool(_ACTUAL_HEADING.search(heading)) for heading in headings]
    if any(is_predicted):
        return is_predicted == [True, False]
    return is_actual == [False, True]


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.rstrip(",") for cell in line.split()]
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    while len(cells) > 2 and not cells[-1]:
        cells.pop()
    return cells


def _fits(line: str, separator: str) -> bool:
    return len(_cells(line, separator)) == 2


def _decimal_mark(columns: list[np.ndarray], separator: str) -> str:
    try:
        return numbers.decimal_mark(columns, separator, [])
    except CourseError:
        cell = next(cell for column in columns for cell in column if "," in cell or "." in cell)
        raise CourseError(
            f"In {quoted(cell)}, the mark could be a decimal mark or separate the thousands. "
            "If it separates the thousands, remove it from every value. If it is a decimal mark, add "
            "a zero after the last digit of that value."
        ) from None
