"""Findings on which metrics suit these actual values."""

from collections.abc import Iterator

import numpy as np

from course_utils.evaluation.findings.registry import finding, imperfect
from course_utils.evaluation.notation import score
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.wording import counted, listed, printable, quoted, significant


@finding(
    "Most actual values are zero",
    12,
    "Use RMSE, or Poisson deviance for counts. Both are lowest for the true mean.",
)
def mostly_zero(a: Analysis) -> Iterator[str]:
    if a.mostly_zero and a.quantile is None and a.data.actual.any():
        yield (
            f"{(a.data.actual == 0).mean():.0%} of them are. So MAPE is undefined, and MAE, WAPE and "
            "the median error can all prefer always predicting 0, which has MAE "
            f"{a.in_units(significant(np.abs(a.data.actual).mean()))}."
        )


@finding("R² is undefined", 5, "Use MAE or RMSE.")
def undefined_r2(a: Analysis) -> Iterator[str]:
    if a.models[a.data.models[0]].scores["r2"] is None:
        yield "The actual values don't vary, so there is no spread to explain."


@finding("MAPE is undefined", 7, "Use MAE, or WAPE if you need a percentage and it is defined.")
def undefined_mape(a: Analysis) -> Iterator[str]:
    zeros = a.data.rows[a.data.actual == 0]
    if len(zeros) and not (a.mostly_zero and a.data.actual.any()):
        yield (
            f"It divides by the actual value, which is zero in {counted(len(zeros))}: "
            f"{listed(map(printable, zeros))}."
        )


@finding("Percentages mislead on a target that can be negative", 7, "Use MAE or RMSE.")
def signed_mape(a: Analysis) -> Iterator[str]:
    if _is_signed(a):
        yield (
            f"The actual value is negative in {counted(int((a.data.actual < 0).sum()))} and positive "
            "in others. MAPE and WAPE then depend on where zero is on the scale."
        )


@finding("Small actual values inflate MAPE", 7, "If you need a percentage, use WAPE.")
def inflated_mape(a: Analysis) -> Iterator[str]:
    for name in () if _is_signed(a) else imperfect(a):
        mape, wape = (a.models[name].scores[metric] for metric in ("mape", "wape"))
        if mape and wape and mape > 2 * wape:
            yield f"{quoted(name)} has MAPE {score(a, 'mape', mape)} but WAPE {score(a, 'wape', wape)}."


@finding("There is no baseline", 8, "Give a baseline column, or the training targets.")
def no_baseline(a: Analysis) -> Iterator[str]:
    if not (a.data.baselines or a.band):
        yield "Nothing here shows whether a simple rule would have done as well."


def _is_signed(a: Analysis) -> bool:
    return bool(a.data.actual.min() < 0 < a.data.actual.max())
