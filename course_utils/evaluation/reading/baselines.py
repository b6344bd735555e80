"""The baselines that the report makes itself: from the training rows, and from the row before."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import about
from course_utils.evaluation.reading.segments import Grouping
from course_utils.evaluation.reading.values import Reading, numbers_in, table_of
from course_utils.wording import quoted

_NAIVE, _TRAINING = "last value", "In the training data"


def from_training(
    train: Any, target: str, reading: Reading, quantile: float | None, notes: list[str]
) -> dict[str, Any]:
    is_table = isinstance(train, str | os.PathLike) or len(getattr(train, "columns", ())) > 1
    with about(_TRAINING):
        table = table_of(train, {target: target if is_table else train}, None)
        learned = numbers_in(table, [target], reading)[0][target]
    notes += [f"{_TRAINING}: {note}" for note in table.notes]
    made = {"training mean": learned.mean(), "training median": np.median(learned)}
    return made | ({"training quantile": np.quantile(learned, quantile)} if quantile else {})


def last_value(
    actual: Vector, steps: NDArray[np.intp], groupings: list[Grouping | None], notes: list[str]
) -> dict[str, Vector]:
    """Each row's previous value, within the first split into series in which no time repeats."""
    for series in [np.zeros_like(steps), *(grouping.codes for grouping in groupings if grouping)]:
        order = np.lexsort((steps, series))
        follows = np.diff(series[order]) == 0
        if follows.any() and np.diff(steps[order])[follows].all():
            earlier, later = order[:-1][follows], order[1:][follows]
            forecast = np.full_like(actual, actual.mean())
            # A first row has only the step after it to show how large a step is.
            forecast[earlier] = actual[later]
            forecast[later] = actual[earlier]
            notes.append(
                f"The baseline {quoted(_NAIVE)} repeats the actual value one step before, so it is "
                "a fair rival only one step ahead. A series' first row takes the value after it."
            )
            return {_NAIVE: forecast}
    return {}
