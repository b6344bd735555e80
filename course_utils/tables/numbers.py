"""Turn cells into numbers, however a spreadsheet spelled them."""

import contextlib
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.wording import quoted

TEXT = np.dtypes.StringDType()  # a quarter of the memory that Python's strings take

_CELLS_CONSULTED = 2_000
_DRESSING = str.maketrans("−–’\xa0\u202f\u2009．，", "--'   .,", "$€£¥₹")
_OTHER = {".": ",", ",": "."}
# Thousands come in threes, or as lakhs: 12,34,567. A negative is -3, 3- or (3).
_SPELLING = (
    r"((?P<open>\()|(?P<minus>-)|\+)? *"
    r"(?P<whole>[1-9]\d{0,2}([T ']\d{3})+|[1-9]\d?([T]\d\d)+[T]\d{3}|\d+|(?=[D]\d))"
    r"([D](?P<part>\d*))?(?P<power>[eE][-+]?\d+)? *(?(open)\)|(?(minus)|(?P<after>-)?))"
)
_SPELLINGS = {d: re.compile(_SPELLING.replace("D", d).replace("T", t)) for d, t in _OTHER.items()}


def to_number(cell: object, decimal: str) -> float:
    """The cell's value, or NaN if it isn't a number. Takes "$1,200.50", "(3)" and "1 200,5"."""
    if not isinstance(cell, str):
        is_real = isinstance(cell, Real | Decimal) and not isinstance(cell, bool)
        return float(cell) if is_real else math.nan  # type: ignore[arg-type]
    if not (found := _SPELLINGS[decimal].fullmatch(cell.translate(_DRESSING).strip())):
        return math.nan
    whole = found["whole"].replace(_OTHER[decimal], "").replace(" ", "").replace("'", "")
    size = float(f"{whole}.{found['part'] or 0}{found['power'] or ''}")
    return -size if found["open"] or found["minus"] or found["after"] else size


def is_number(cell: object) -> bool:
    return any(math.isfinite(to_number(cell, mark)) for mark in _OTHER)


def to_numbers(cells: NDArray, decimal: str) -> Vector:
    """A whole column, with NaN for each cell that isn't a number."""
    if cells.dtype.kind in "fiub":
        return cells.astype(np.float64)
    if cells.dtype.kind in "mM":
        return np.full(len(cells), np.nan)
    # NumPy reads plain numbers ten times faster, but would take 2024_01 for one.
    if cells.dtype == TEXT and not _holding(cells, "_" + _OTHER[decimal]).any():
        with contextlib.suppress(ValueError):
            return (cells if decimal == "." else np.strings.replace(cells, ",", ".")).astype(float)
    return np.fromiter((to_number(cell, decimal) for cell in cells), np.float64, len(cells))


def decimal_mark(columns: Sequence[NDArray], separator: str | None, notes: list[str]) -> str:
    """The mark under which more cells are numbers. Where they all read both ways, ask or say."""
    texts = [_text_cells(column) for column in columns]
    marked = [cell for cells in texts for cell in cells[_holding(cells, ".,")][:_CELLS_CONSULTED]]
    point, comma = (np.array([to_number(cell, mark) for cell in marked]) for mark in ".,")
    if (np.isnan(point) != np.isnan(comma)).any():
        return "." if np.isnan(point).sum() <= np.isnan(comma).sum() else ","
    if not (both_ways := abs(point - comma) > 0).any():
        return "."
    cell, first, second = (values[both_ways.argmax()] for values in (marked, point, comma))
    # Three decimals in every cell is a common format; 950 above 2.152 looks more like thousands.
    is_usual = "." in cell and all(len(np.unique(_holding(c[c != ""], "."))) < 2 for c in texts)
    if separator == ";" or not (separator == "," or is_usual):
        raise CourseError(
            f"{quoted(cell)} could mean {first:g} or {second:g}, and no other value settles it. "
            'Name the decimal mark: --decimal "." or --decimal "," (decimal= in Python).'
        )
    if separator != "," or "," in cell:
        notes.append(
            f"Read {quoted(cell)} as {first:g}. If it means {second:g}, set the decimal option."
        )
    return "."


def fault(cell: object, decimal: str) -> str:
    """Why `cell` is not a number, to follow the name of its place."""
    if is_missing(cell) or not str(cell).strip():
        return "is empty" if isinstance(cell, str) else "is missing"
    if is_number(cell):
        return f"holds {quoted(cell)}, but the decimal mark elsewhere is {quoted(decimal)}"
    return f"holds {quoted(cell)}, which is not a finite number"


def is_missing(cell: object) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def _text_cells(cells: NDArray) -> NDArray:
    if cells.dtype == TEXT:
        return cells
    return np.array([cell for cell in cells[:_CELLS_CONSULTED] if isinstance(cell, str)], TEXT)


def _holding(cells: NDArray, marks: str) -> NDArray[np.bool_]:
    return np.logical_or.reduce([np.strings.find(cells, mark) >= 0 for mark in marks])
