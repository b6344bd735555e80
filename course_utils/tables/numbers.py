"""Turn cells into numbers, however a spreadsheet spelled them."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.wording import quoted

TEXT = np.dtypes.StringDType()  # a quarter of the memory that Python's strings take

_CELLS_CONSULTED = 20_000
_DRESSING = str.maketrans("−–’\xa0\u202f\u2009．，", "--'   .,", "$€£¥₹")


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    grouped += rf"|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # lakhs: 12,34,567
    fraction = rf"[{decimal}]\d*"
    return re.compile(rf"(?:(?:{grouped}|\d+)(?:{fraction})?|{fraction}\d)(?:[eE][-+]?\d+)?")


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def to_number(cell: object, decimal: str) -> float:
    """The cell's value, or NaN if it isn't a number. Takes "$1,200.50", "(3)" and "1 200,5"."""
    if not isinstance(cell, str):
        is_real = isinstance(cell, Real | Decimal) and not isinstance(cell, bool)
        return float(cell) if is_real else math.nan  # type: ignore[arg-type]
    text = cell.translate(_DRESSING).strip()
    sign = -1
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    elif text.startswith("-"):
        text = text[1:]
    elif text.endswith("-"):
        text = text[:-1]
    else:
        sign, text = 1, text.removeprefix("+")
    if not _SPELLINGS[decimal].fullmatch(text := text.strip()):
        return math.nan
    for mark in " '" + _other(decimal):
        text = text.replace(mark, "")
    return sign * float(text.replace(",", "."))


def is_number(cell: object) -> bool:
    return any(math.isfinite(to_number(cell, mark)) for mark in _SPELLINGS)


def to_numbers(cells: NDArray, decimal: str) -> Vector:
    """A whole column, with NaN for each cell that isn't a number."""
    if cells.dtype.kind in "fiub":
        return cells.astype(np.float64)
    if cells.dtype.kind in "mM":
        return np.full(len(cells), np.nan)
    # NumPy reads plain numbers ten times faster, but would take 2024_01 for one.
    if cells.dtype == TEXT and not _holding(cells, "_" + _other(decimal)).any():
        try:
            plain = cells if decimal == "." else np.strings.replace(cells, ",", ".")
            return plain.astype(np.float64)
        except ValueError:
            pass
    return np.fromiter((to_number(cell, decimal) for cell in cells), np.float64, len(cells))


def decimal_mark(columns: Iterable[NDArray]) -> tuple[str | None, str | None]:
    """The decimal mark that the cells prove, if any, and a cell that reads both ways, if any."""
    votes, doubtful = {".": 0, ",": 0}, None
    for cells in columns:
        if cells.dtype == TEXT:
            cells = cells[_holding(cells, ".,")]
        texts = (cell for cell in cells[:_CELLS_CONSULTED] if isinstance(cell, str))
        for cell in texts:
            marks = [mark for mark in votes if not math.isnan(to_number(cell, mark))]
            if len(marks) == 1:
                votes[marks[0]] += 1
                if votes[marks[0]] % 100 == 0:
                    break
            elif marks and to_number(cell, ".") != to_number(cell, ","):
                doubtful = doubtful or cell
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None, doubtful


def partly_pointed(cells: NDArray) -> bool:
    """Whether some of the column's numbers have a point and some don't."""
    return len({"." in str(cell) for cell in cells[:_CELLS_CONSULTED] if str(cell).strip()}) > 1


def fault(cell: object, decimal: str) -> str:
    """Why `cell` is not a number, to follow the name of its place."""
    if isinstance(cell, str):
        if not cell.strip():
            return "is empty"
        if math.isfinite(to_number(cell, _other(decimal))):
            return f"holds {quoted(cell)}, but the decimal mark elsewhere is {quoted(decimal)}"
    elif is_missing(cell):
        return "is missing"
    return f"holds {quoted(cell)}, which is not a finite number"


def is_missing(cell: object) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def _other(mark: str) -> str:
    return "," if mark == "." else "."


def _holding(cells: NDArray, marks: str) -> NDArray[np.bool_]:
    return np.logical_or.reduce([np.strings.find(cells, mark) >= 0 for mark in marks])
