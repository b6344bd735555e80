"""Lesson 13's plots of any predictions. They need only NumPy, so they also work in a browser."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils._inputs import Rows
from course_utils.charts.residual_views import (
    Plots,
    against_actual,
    by_prediction,
    by_row,
    by_segment,
)
from course_utils.datasets.holdouts import Table

_MOST_SEGMENTS = 8


def residual_plots(y: ArrayLike, y_hat: ArrayLike, segment: ArrayLike | None = None) -> Plots:
    """Actual against predicted, then the residuals by prediction, by row and by segment."""
    actual, predicted = Rows(y=y, y_hat=y_hat).checked()
    names = np.zeros(len(actual)) if segment is None else np.asarray(segment)
    if names.shape != actual.shape:
        raise ValueError(f"segment needs one name for each of the {len(actual)} rows.")
    table = Table(actual, predicted, names.astype(str))
    if (count := len(np.unique(table.segment))) > _MOST_SEGMENTS:
        raise ValueError(f"segment has {count} different values, and {_MOST_SEGMENTS} fit a plot.")
    views = [against_actual, by_prediction, by_row, *([] if segment is None else [by_segment])]
    return Plots([view(table) for view in views])
