"""Put rows in time order, and cut them into blocks."""

import contextlib
import math

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.evaluation.reading.segments import Grouping
from course_utils.tables.numbers import to_numbers
from course_utils.wording import quoted

FEWEST_BLOCKS = 20


def steps(name: str, cells: NDArray, decimal: str) -> NDArray[np.intp]:
    """Each row's place among the different times, from 0."""
    import pandas as pd

    codes, distinct = pd.factorize(cells.astype(object) if cells.dtype.kind == "T" else cells)
    readings = []
    if np.isfinite(numbers := to_numbers(np.asarray(distinct), decimal)).all():
        readings = [numbers]
    for ways in ([{"format": "ISO8601"}], [{"format": f} for f in _date_formats(distinct[:1])]):
        for way in ways if not readings else ():
            with contextlib.suppress(ValueError, TypeError):
                moments = pd.to_datetime(
                    pd.Series(distinct).astype(str).str.strip(), utc=True, **way
                )
                readings += [] if moments.isna().any() else [moments.astype("int64").to_numpy()]
    orders = [np.unique(reading, return_inverse=True)[1] for reading in readings]
    if not orders or (codes < 0).any():
        raise CourseError(
            f"{quoted(name)} must hold a number, or a date such as 2024-03-01, in every row."
        )
    if any((order != orders[0]).any() for order in orders):
        raise CourseError(
            f"The dates in {quoted(name)}, such as {quoted(distinct[0])}, could have the day or "
            "the month first. Write them as 2024-03-01."
        )
    return orders[0][codes]


def _date_formats(first: NDArray) -> set[str]:
    import warnings

    from pandas.tseries.api import guess_datetime_format

    with warnings.catch_warnings(action="ignore"):
        guesses = (
            guess_datetime_format(str(c), dayfirst=day) for c in first for day in (True, False)
        )
        return set(filter(None, guesses))


def blocks(name: str, step: NDArray[np.intp]) -> Grouping:
    """Runs of neighbouring times: about the square root of their number, and at least 20."""
    times = int(step.max()) + 1
    count = min(times, max(FEWEST_BLOCKS, math.isqrt(times)))
    return Grouping(name, [str(block) for block in range(count)], step * count // times)
