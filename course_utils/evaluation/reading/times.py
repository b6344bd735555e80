"""Put rows in time order, and cut them into blocks."""

import math
import warnings

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.evaluation.reading.segments import Grouping
from course_utils.tables.numbers import to_numbers
from course_utils.wording import printable, quoted

FEWEST_BLOCKS = 20
# How spreadsheets write dates, where pandas has no guess.
_UNGUESSED = ["%d-%b-%y", "%b-%y", "%b %Y", "%B %Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y"]
_UNGUESSED += ["%m/%d/%Y %I:%M %p", "%d/%m/%Y %I:%M %p"]
# Dates such as 01.2024 and 31012024, which as numbers would be in the wrong order.
_YEAR_LAST, _LIKE_NUMBERS = r"(\d\d?\.|\d{3,4})(19|20)\d\d", ["%m.%Y", "%d%m%Y", "%m%d%Y"]


def steps(name: str, cells: NDArray, rows: NDArray, decimal: str) -> NDArray[np.intp]:
    """Each row's place among the different times, from 0."""
    import pandas as pd

    codes, distinct = pd.factorize(
        cells.astype(object) if cells.dtype.kind == "T" else cells, use_na_sentinel=False
    )
    numbers, readings = to_numbers(np.asarray(distinct), decimal), []
    texts = pd.Series(distinct).astype(str).str.strip()
    attempts = []
    if not np.isfinite(numbers).all():
        attempts = [["ISO8601"], _date_formats(str(texts[0]))]
    elif texts.str.fullmatch(_YEAR_LAST).all():
        attempts = [_LIKE_NUMBERS]
        texts = texts.str.zfill(8).where(~texts.str.contains(".", regex=False), texts)
    for ways in attempts:
        dates = (pd.to_datetime(texts, utc=True, format=way, errors="coerce") for way in ways)
        readings += [moments.rank().to_numpy() for moments in dates]
        if any(np.isfinite(reading).all() for reading in readings):
            break
    else:
        readings.append(numbers)
    orders = [np.unique(r, return_inverse=True)[1] for r in readings if np.isfinite(r).all()]
    if not orders:
        first = max(map(np.isfinite, readings), key=np.sum)[codes].argmin()
        raise CourseError(
            f"{quoted(name)} must hold a number, or a date such as 2024-03-01, in every row. "
            f"Row {printable(rows[first])} has {quoted(cells[first])}."
        )
    if any((order != orders[0]).any() for order in orders):
        raise CourseError(
            f"The dates in {quoted(name)}, such as {quoted(distinct[0])}, could have the day or "
            "the month first. Write them as 2024-03-01."
        )
    return orders[0][codes]


def _date_formats(first: str) -> list[str]:
    from pandas.tseries.api import guess_datetime_format

    with warnings.catch_warnings(action="ignore"):
        guesses = {guess_datetime_format(first, dayfirst=day) for day in (True, False)}
    return [*filter(None, guesses)] or _UNGUESSED


def blocks(name: str, step: NDArray[np.intp]) -> Grouping:
    """Runs of neighbouring times: about the square root of their number, and at least 20."""
    times = int(step.max()) + 1
    count = min(times, max(FEWEST_BLOCKS, math.isqrt(times)))
    return Grouping(name, [str(block) for block in range(count)], step * count // times)
