"""Turn cells into numbers, however a spreadsheet spelled them."""

import contextlib
import math
import re
from decimal import Decimal
from itertools import filterfalse, islice
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.wording import quoted

TEXT = np.dtypes.StringDType()  # a quarter of the memory that Python's strings take

_CELLS_CONSULTED = 20_000
_PROOFS_COUNTED = 200
_DRESSING = str.maketrans("−–’\xa0\u202f\u2009．，", "--'   .,", "$€£¥₹")
_OTHER = {".": ",", ",": "."}
# D is the decimal mark, and T the other one. Thousands come in threes, or as lakhs: 12,34,567.
_WHOLE = r"[1-9]\d{0,2}([T ']\d{3})+|[1-9]\d?([T]\d\d)+[T]\d{3}|\d+|(?=[D]\d)"
_SPELLING = rf"[-+]? *({_WHOLE})([D]\d*)?([eE][-+]?\d+)? *"
_SPELLINGS = {d: re.compile(_SPELLING.replace("D", d).replace("T", t)) for d, t in _OTHER.items()}
_PLAIN = {decimal: str.maketrans(decimal, ".", f"{other} '") for decimal, other in _OTHER.items()}
_BOTH_WAYS = re.compile(r"\W*[1-9]\d{0,2}[.,]\d{3}\W*")


def to_number(cell: object, decimal: str) -> float:
    """The cell's value, or NaN if it isn't a number. Takes "$1,200.50", "1 200,5", "(3)" and "3-"."""
    if not isinstance(cell, str):
        is_real = isinstance(cell, (float, Real, Decimal)) and not isinstance(cell, bool)
        return float(cell) if is_real else math.nan  # type: ignore[arg-type]
    text = cell.translate(_DRESSING).strip()
    if text.endswith((")", "-")):
        text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    is_valid = _SPELLINGS[decimal].fullmatch(text)
    return float(text.translate(_PLAIN[decimal])) if is_valid else math.nan


def is_number(cell: object) -> bool:
    return any(math.isfinite(to_number(cell, mark)) for mark in _OTHER)


def to_numbers(cells: NDArray, decimal: str) -> Vector:
    """A whole column, with NaN for each cell that isn't a number."""
    if cells.dtype.kind in "fiub":
        return cells.astype(float)
    # NumPy reads plain numbers ten times faster, but would take 2024_01 for one.
    misread = "_." if decimal == "," else "_"
    if cells.dtype == TEXT and all(np.strings.find(cells, mark).max() < 0 for mark in misread):
        with contextlib.suppress(ValueError):
            return (cells if decimal == "." else np.strings.replace(cells, ",", ".")).astype(float)
    if cells.dtype.kind in "mM":
        return np.full(len(cells), np.nan)
    return np.fromiter((to_number(cell, decimal) for cell in cells), float, len(cells))


def decimal_mark(columns: list[NDArray], separator: str | None, notes: list[str]) -> str:
    """The mark under which more cells are numbers. Where they all read both ways, ask or say."""
    columns = [column for column in columns if _may_hold_a_mark(column)]
    texts = (cell for row in zip(*columns, strict=True) for cell in row if isinstance(cell, str))
    marked = list(islice((cell for cell in texts if "." in cell or "," in cell), _CELLS_CONSULTED))
    proofs = list(islice(filterfalse(_BOTH_WAYS.fullmatch, marked), _PROOFS_COUNTED))
    point, comma = (np.isfinite([to_number(c, mark) for c in proofs]).sum() for mark in ".,")
    if point or comma or not (cell := next(filter(is_number, marked), "")):
        return "." if point >= comma else ","
    first, second = (f"{to_number(cell, mark):g}" for mark in ".,")
    # Three decimals in every cell is a common format; 950 above 2.152 looks more like thousands.
    is_usual = separator == "," or ("." in cell and not any(map(_is_partly_pointed, columns)))
    if separator == ";" or not is_usual:
        raise CourseError(
            f"{quoted(cell)} could mean {first} or {second}, and no other value settles it. "
            'Name the decimal mark: --decimal "." or --decimal "," (decimal= in Python).'
        )
    if separator != "," or "," in cell:
        notes.append(f"Read {quoted(cell)} as {first}, not {second}. The decimal option chooses.")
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


def _may_hold_a_mark(cells: NDArray) -> bool:
    if cells.dtype == TEXT:  # NumPy rules out a column of whole numbers sooner than a loop does
        return any(np.strings.find(cells, mark).max() >= 0 for mark in _OTHER)
    return cells.dtype.kind in "OTU"


def _is_partly_pointed(cells: NDArray) -> bool:
    return len({"." in str(cell) for cell in cells if cell}) > 1
