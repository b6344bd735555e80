"""Findings on how far these rows can be trusted."""

import math
from collections.abc import Iterator

import numpy as np

from course_utils.evaluation.findings.registry import finding, imperfect, testable
from course_utils.evaluation.statistics.analysis import MIN_FOR_CLAIMS, Analysis
from course_utils.wording import counted, quoted, significant


@finding("There is little data", 9, "Treat the intervals as rough: they tend to be too narrow.")
def few_rows(a: Analysis) -> Iterator[str]:
    count = counted(a.bootstrap.independent, a.data.unit)
    if a.bootstrap.independent < MIN_FOR_CLAIMS:
        yield f"With {count}, the report can't tell a bias, a weak segment or a winner from luck."


@finding("A model makes no errors", 8, "Check that the answer didn't leak into the prediction.")
def perfect(a: Analysis) -> Iterator[str]:
    for name in a.data.models:
        if name not in imperfect(a):
            yield f"{quoted(name)} equals the actual value in every row."


@finding(
    "Neighbouring rows miss alike",
    8,
    "The intervals are widened for it, or left out where too little is independent, and nothing is "
    "claimed without one. Name the time option, or a longer cluster such as the week.",
)
def dependent_rows(a: Analysis) -> Iterator[str]:
    what = "residual" if a.data.unit == "row" else f"{a.data.unit}'s mean residual"
    for name in testable(a):
        if name in a.alike:
            yield f"{quoted(name)}: each {what} has correlation {a.alike[name]:.2f} with the next."


@finding("The predictions are on another scale", 7, "Undo the logarithm before scoring.")
def wrong_scale(a: Analysis) -> Iterator[str]:
    for name in imperfect(a):
        if mended := mended_scale(a, name):
            yield (
                f"{quoted(name)} {mended[0]}: on one scale its MAE would be {significant(mended[1])}, "
                f"and not {significant(a.value(name, 'mae'))}."
            )


def mended_scale(a: Analysis, name: str) -> tuple[str, float] | None:
    """How a logarithm parts the predictions from the actual values, and the MAE without that."""
    actual, predicted = a.data.actual, a.data.predicted[name]
    if a.value(name, "mae") < 0.5 * np.abs(actual).mean():
        return None
    with np.errstate(all="ignore"):
        mended = {
            "looks like the logarithm of the actual values": [
                np.exp(predicted),
                np.expm1(predicted),
                10**predicted,
            ],
            "looks unlogged, beside actual values that are logarithms": [
                np.log(predicted),
                np.log1p(predicted),
                np.log10(predicted),
            ],
        }
        errors = [
            (float(np.abs(actual - p).mean()), how) for how, tries in mended.items() for p in tries
        ]
    error, how = min((pair for pair in errors if math.isfinite(pair[0])), default=(math.inf, ""))
    # It must beat a constant too, or any change that moves the level would pass.
    limit = min(0.6 * a.value(name, "mae"), np.abs(actual - np.median(actual)).mean())
    return (how, error) if error < limit else None
