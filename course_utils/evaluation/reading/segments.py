"""Split the rows into groups: by a column's labels, or by ranges of a number."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.tables import numbers as cells
from course_utils.wording import datum, listed, quoted

MAX_GROUPS = 1_000
_MOST_RANGES = 5
_ROWS_PER_RANGE = 10
_MOST_WHOLE_LABELS, _MOST_FRACTIONAL_LABELS = 100, 12  # beyond these, numbers become ranges
_NO_LABEL = "(empty)"


@dataclass(frozen=True)
class Grouping:
    name: str
    labels: list[str]
    codes: NDArray[np.intp]  # each row's place in `labels`

    def members(self) -> list[NDArray[np.intp]]:
        """The positions of each group's rows."""
        order = np.argsort(self.codes.astype(np.uint16), kind="stable")  # a radix sort
        return np.split(order, np.cumsum(np.bincount(self.codes, minlength=len(self.labels)))[:-1])

    def within(self, rows: NDArray[np.bool_] | None) -> "Grouping":
        return self if rows is None else Grouping(self.name, self.labels, self.codes[rows])


def by_range(name: str, values: Vector) -> Grouping:
    """Up to five ranges with about as many rows each. Equal values stay together."""
    count = min(_MOST_RANGES, max(1, len(values) // _ROWS_PER_RANGE))
    ordered = np.sort(values)
    lows = np.unique(ordered[np.arange(count) * len(values) // count])
    bounds = [*np.searchsorted(ordered, lows), len(values)]
    ends = [(datum(ordered[start]), datum(ordered[stop - 1])) for start, stop in pairwise(bounds)]
    labels = [low if low == high else f"{low} to {high}" for low, high in ends]
    if len(set(labels)) < len(labels):  # ranges narrower than the digits shown
        labels = [f"from {low}" for low in lows]
    return Grouping(name, labels, np.searchsorted(lows, values, side="right") - 1)


def by_label(name: str, column: NDArray, decimal: str, notes: list[str], ranges: bool) -> Grouping:
    """One group a label, in natural order. With `ranges`, a measurement is cut into ranges."""
    seen: dict[object, int] = {}
    codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in _plain(column)), np.intp)
    spellings = np.array([_label(cell) for cell in seen], cells.TEXT)
    present = spellings != _NO_LABEL
    values = np.full(len(seen), np.nan)
    if ranges and present.any() and np.isfinite(cells.to_number(spellings[present][0], decimal)):
        values[present] = cells.to_numbers(spellings[present], decimal)
    is_numeric = present.any() and np.isfinite(values[present]).all()
    if is_numeric:
        is_whole = not (values[present] % 1).any()
        if present.sum() > (_MOST_WHOLE_LABELS if is_whole else _MOST_FRACTIONAL_LABELS):
            return _ranges_with_gaps(name, values[codes])

    # Labels that differ only in letter case are one group, under the spelling met first.
    first: dict[str, str] = {}
    merged = [first.setdefault(text.casefold(), text) for text in spellings.tolist()]
    if ranges and len(first) > MAX_GROUPS:
        raise CourseError(
            f"{quoted(name)} has {len(first):,} different values, and a report takes up to "
            f"{MAX_GROUPS:,} groups. Choose a column that rows share, such as a region."
        )
    if respelled := sorted(set(spellings.tolist()) - set(merged)):
        pairs = (f"{quoted(text)} as {quoted(first[text.casefold()])}" for text in respelled)
        notes.append(f"In {quoted(name)}, counted {listed(pairs)}.")
    value_of = dict(zip(merged, np.nan_to_num(values * is_numeric).tolist(), strict=True))
    labels = sorted(value_of, key=lambda text: (text == _NO_LABEL, value_of[text], _natural(text)))
    place = {label: code for code, label in enumerate(labels)}
    return Grouping(name, labels, np.array([place[label] for label in merged])[codes])


def labels_of(column: NDArray) -> list[str]:
    return list(map(_label, _plain(column)))


def _plain(column: NDArray) -> list[object]:
    # Finer units of time come out as integers.
    return (column.astype("datetime64[us]") if column.dtype.kind == "M" else column).tolist()


def _natural(text: str) -> str:
    """Sorts "day 9" before "day 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())


def _ranges_with_gaps(name: str, values: Vector) -> Grouping:
    known = np.isfinite(values)
    ranges = by_range(name, values[known])
    codes = np.full(len(values), len(ranges.labels))
    codes[known] = ranges.codes
    are_years = np.isin(values[known], range(1500, 2101)).all()
    labels = [label.replace(",", "") if are_years else label for label in ranges.labels]
    return Grouping(name, labels if known.all() else [*labels, _NO_LABEL], codes)


def _label(cell: object) -> str:
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", " ".join(cell.split())) or _NO_LABEL
    if cells.is_missing(cell):
        return _NO_LABEL
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).removesuffix(".0")
