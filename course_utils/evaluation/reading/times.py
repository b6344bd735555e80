"""Put rows in time order, and cut them into blocks."""

import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.evaluation.reading.segments import Grouping
from course_utils.tables.numbers import to_numbers
from course_utils.wording import quoted

FEWEST_BLOCKS = 20
# Dates such as 01.2024 and 31012024, which as numbers would be in the wrong order.
_LIKE_A_NUMBER = r"(\d\d?\.|\d{3,4})(19|20)\d\d"
# What pandas does not read by itself, or reads as something else, and how to spell it for pandas.
_RESPELLED = {
    r"^(\d\d?)\.(\d{4})$": r"\1/\2",
    r"^(\d\d?)(\d\d)((?:19|20)\d\d)$": r"\1/\2/\3",
    r"^([A-Za-z]{3,9})[- ](\d\d)$": r"01 \1 \2",
}
_NUMERIC_DATE = r"^(\d\d?)[-/.]\d\d?[-/.]\d{2,4}\b"
_WEEK = r"(\d{4})-?W(\d\d?)"


def moments(name: str, cells: NDArray, decimal: str) -> Vector:
    """A number for each row that puts it in time order. NaN where the cell holds no time."""
    import pandas as pd

    codes, distinct = pd.factorize(
        cells.astype(object) if cells.dtype.kind == "T" else cells, use_na_sentinel=False
    )
    numbers = to_numbers(np.asarray(distinct), decimal)
    texts = pd.Series(distinct).astype(str).fillna("").str.strip()
    is_number = np.isfinite(numbers)
    readings = [numbers]
    if 2 * is_number.sum() <= len(numbers) or texts[is_number].str.fullmatch(_LIKE_A_NUMBER).all():
        with warnings.catch_warnings(action="ignore"):
            readings = [dates.rank(method="dense").to_numpy() for dates in _as_dates(texts)]
        # A column such as 100120240, which only looks like dates, is read as numbers.
        readings += [numbers] if is_number.sum() > max(map(_count, readings)) else []
    best, *others = sorted(readings, key=_count, reverse=True)
    rivals = (other for other in others if _count(other) == _count(best))
    if not all(np.array_equal(other, best, equal_nan=True) for other in rivals):
        raise CourseError(
            f"The dates in {quoted(name)}, such as {quoted(distinct[0])}, could have the day or "
            "the month first. Write them as 2024-03-01."
        )
    return best[codes]


def _count(reading: Vector) -> int:
    return int(np.isfinite(reading).sum())


def _as_dates(texts: Any) -> Iterator[Any]:
    """Each way to read the whole column, with NaT where a cell does not fit that way."""
    import pandas as pd

    def parsed(spelled: Any, format: str, **order: bool) -> Any:
        return pd.to_datetime(spelled, utc=True, errors="coerce", format=format, **order)

    if texts.str.fullmatch(_WEEK).any():
        yield parsed(texts.str.replace(f"^{_WEEK}$", r"\1-\2-1", regex=True), "%G-%V-%u")
        return
    if (dates := parsed(texts, "ISO8601")).notna().all() and not texts.str.isdecimal().all():
        yield dates
        return
    texts = texts.replace(_RESPELLED, regex=True)
    first = texts.str.extract(_NUMERIC_DATE)[0].astype(float)
    if first.isna().all():
        yield parsed(texts, "mixed")
        return
    orders: dict[str, dict[str, bool]] = {"day": {"dayfirst": True}, "month": {}}
    if texts.str.match(r"\d\d-\d\d-\d\d\b").any():
        orders["year"] = {"yearfirst": True}
    for field, order in orders.items():
        # pandas takes the order only as a wish, and swaps day and month where it must.
        dates = parsed(texts, "mixed", **order)
        yield dates.where(first.isna() | (getattr(dates.dt, field) % 100 == first))


def blocks(name: str, step: NDArray[np.intp]) -> Grouping:
    """Runs of neighbouring times: about the square root of their number, and at least 20."""
    times = int(step.max()) + 1
    count = min(times, max(FEWEST_BLOCKS, math.isqrt(times)))
    return Grouping(name, [str(block) for block in range(count)], step * count // times)
