"""The baselines that the report makes itself: from the training rows, and the naive forecast."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError, about
from course_utils.evaluation.reading.values import Reading, numbers_in, table_of
from course_utils.wording import counted, quoted

NAIVE = "last value"
_TRAINING = "In the training data"
# A clock change repeats an hour. Many more repeats than that are several series.
_MOST_REPEATED = 0.1


def from_training(
    train: Any, target: str, reading: Reading, quantile: float | None, notes: list[str]
) -> dict[str, Any]:
    is_table = isinstance(train, str | os.PathLike) or len(getattr(train, "columns", ())) > 1
    with about(_TRAINING):
        table = table_of(train, {target: target if is_table else train}, None)
        learned = numbers_in(table, [target], reading).columns[target]
    notes += [f"{_TRAINING}: {note}" for note in table.notes]
    made = {"training mean": learned.mean(), "training median": np.median(learned)}
    return made | ({"training quantile": np.quantile(learned, quantile)} if quantile else {})


def last_value(
    actual: Vector,
    series: NDArray[np.intp],
    steps: NDArray[np.intp],
    made_at: NDArray[np.intp],
    notes: list[str],
) -> dict[str, Vector]:
    """Each row's last actual value at or before the step `made_at`. NaN where there is none."""
    stride = int(steps.max()) + 2
    moments = series * stride + steps
    order = np.argsort(moments, kind="stable")
    is_repeat = (np.diff(moments[order]) == 0) & (np.diff(actual[order]) != 0)
    if is_repeat.sum() > max(1, _MOST_REPEATED * len(actual)):
        raise CourseError(
            "Many rows share a time but have different actual values, so there is more than one "
            "series. Name the column that tells them apart with --series (series= in Python)."
        )
    place = np.searchsorted(moments[order], series * stride + np.maximum(made_at, -1), "right") - 1
    has_past = (place >= 0) & (series[order][place] == series)
    if not has_past.any():
        notes.append(
            "No row has an earlier value in its series, so no naive forecast was compared."
        )
        return {}
    note = (
        f"The baseline {quoted(NAIVE)} is the last actual value known when each forecast was made."
    )
    if not has_past.all():
        note += (
            f" Comparisons with it leave out {counted(int((~has_past).sum()))} with no such value."
        )
    notes.append(note)
    return {NAIVE: np.where(has_past, actual[order][place], np.nan)}
