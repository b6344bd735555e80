"""The one number, and the one plot, in which each fault shows most plainly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from course_utils.charts import residual_views
from course_utils.datasets.holdouts import Table


@dataclass(frozen=True)
class Sign:
    # A sentence on what the fault does.
    looks: str
    view: residual_views.View
    # What is measured, in words that "is 12%" can follow.
    name: str
    measure: Callable[[Table], float]
    style: str
    # A sound table stays on the near side of `quiet`, and the fault takes it beyond `loud`.
    quiet: float
    loud: float
    # What a learner who overlooked the fault can do to see it.
    next_step: str

    def strength(self, table: Table) -> float:
        """0 or less where there is no sign of the fault, and 1 or more where it is plain."""
        return (self.measure(table) - self.quiet) / (self.loud - self.quiet)

    def shown(self, table: Table) -> str:
        return format(self.measure(table), f"z{self.style}").replace("-", "−")


def slope(x: np.ndarray, y: np.ndarray) -> float:
    x = x - x.mean()
    return float(x @ y / (x @ x))


def segment_maes(table: Table) -> dict[str, float]:
    sizes = np.abs(table.e)
    return {name: sizes[table.segment == name].mean() for name in set(table.segment.tolist())}


def _correlation(x: np.ndarray, y: np.ndarray) -> float:
    return slope(x, y) * float(x.std() / y.std())


def _worst_segment(table: Table) -> float:
    *others, worst = sorted(segment_maes(table).values())
    return worst * len(others) / sum(others)


def _worst_five(table: Table) -> float:
    squares = np.sort(table.e**2)
    return squares[-5:].sum() / squares.sum()


SIGNS = {
    "bias": Sign(
        "A constant bias moves the whole strip of residuals away from zero, and leaves it horizontal.",
        residual_views.by_prediction,
        "the size of the mean residual, as a share of the MAE,",
        lambda table: abs(table.e.mean()) / np.abs(table.e).mean(),
        ".0%",
        quiet=0.12,
        loud=0.65,
        next_step="Work out the mean residual, and check whether it is the same in every part of the table.",
    ),
    "labels": Sign(
        "Bad labels leave a few rows far from all the rest.",
        residual_views.by_row,
        "the five worst rows' share of the squared error",
        _worst_five,
        ".0%",
        quiet=0.26,
        loud=0.55,
        next_step="Find the rows with the largest errors, and read their actual values.",
    ),
    "segment": Sign(
        "A failing segment has far larger errors than the others.",
        residual_views.by_segment,
        "the worst segment's MAE, divided by that of the rest,",
        _worst_segment,
        ".1f",
        quiet=1.35,
        loud=2.3,
        next_step="Work out the MAE of each segment, and compare them.",
    ),
    "log": Sign(
        "Logarithms are tiny beside the values that they stand for.",
        residual_views.against_actual,
        "the mean prediction, as a share of the mean actual value,",
        lambda table: table.y_hat.mean() / table.y.mean(),
        ".0%",
        quiet=0.9,
        loud=0.1,
        next_step="Print a few values of `y` and `y_hat`, and compare their sizes.",
    ),
    "drift": Sign(
        "Drift moves the residuals steadily away from zero as time passes.",
        residual_views.by_row,
        "the strength of the correlation between residual and row number",
        lambda table: abs(_correlation(np.arange(len(table.y)), table.e)),
        ".2f",
        quiet=0.1,
        loud=0.45,
        next_step="Compare the mean residual of the first rows with that of the last rows.",
    ),
    "stretch": Sign(
        "Predictions that are spread too wide give positive residuals on the left, and negative "
        "on the right.",
        residual_views.by_prediction,
        "the slope of actual against predicted",
        lambda table: slope(table.y_hat, table.y),
        ".2f",
        quiet=0.95,
        loud=0.7,
        next_step="Compare the mean residual of the low predictions with that of the high predictions.",
    ),
    "misaligned": Sign(
        "Misaligned predictions have the right range, but in these tables they do not fit their own rows.",
        residual_views.against_actual,
        "the correlation between actual and predicted",
        lambda table: _correlation(table.y_hat, table.y),
        ".2f",
        quiet=0.8,
        loud=0.25,
        next_step="Check whether the predictions fit other rows better than their own.",
    ),
    "leak": Sign(
        "A model that remembers rows puts them exactly on the zero line.",
        residual_views.by_prediction,
        "the number of rows predicted exactly",
        lambda table: float(np.sum(table.e == 0)),
        ".0f",
        quiet=1,
        loud=25,
        next_step="Count the rows whose error is exactly 0.",
    ),
}
