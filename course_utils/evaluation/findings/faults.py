"""Findings on how a model goes wrong."""

from collections.abc import Iterator

import numpy as np

from course_utils.evaluation.findings.registry import alarm_rate, finding, testable
from course_utils.evaluation.findings.tables import on_one_scale
from course_utils.evaluation.notation import score, span
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.evaluation.statistics.ordering import is_sorted
from course_utils.evaluation.statistics.units import upper_tail
from course_utils.wording import quoted, significant

# A million rows make any effect detectable, so it must also be large enough to matter.
BIAS_SHARE_OF_MAE = 0.1
QUANTILE_GAP = 0.03
STRETCH = 1.2
STRETCH_SHARE_OF_MSE = 0.05
DRIFT_SHARE_OF_RMSE = 0.5


@finding(
    "The predictions are biased",
    1,
    "Totals will be wrong too. A model for a median or a quantile may be biased on purpose.",
)
def bias(a: Analysis) -> Iterator[str]:
    for name in testable(a) if a.quantile is None else ():
        mean = a.value(name, "mean_residual")
        ends = a.models[name].intervals["mean_residual"]
        matters = abs(mean) >= BIAS_SHARE_OF_MAE * a.value(name, "mae")
        # Skewed residuals fool a t-test, less so the bootstrap, so both must agree.
        if not (matters and ends and ends[0] * ends[1] > 0):
            continue
        if a.units.chance_of_mean(a.residuals(name)) < _rate_for_slow_errors(a, name):
            yield (
                f"{quoted(name)} predicts too {'low' if mean > 0 else 'high'} by "
                f"{a.in_units(significant(abs(mean)))} on average "
                f"(mean residual {span(a, 'mean_residual', ends)})."
            )


def _rate_for_slow_errors(a: Analysis, name: str) -> float:
    """Errors that wander slowly pass for a bias or a trend more often than a t-test allows for.

    The stricter limit brings the simulated rate of false alarms to about the stated one.
    """
    return alarm_rate(a) / (10 if a.data.resampled or name in a.alike else 1)


@finding(
    "The predictions are not at their quantile",
    7,
    "Shift or refit the model until the share is right.",
)
def missed_quantile(a: Analysis) -> Iterator[str]:
    if a.quantile is None:
        return
    for name in testable(a):
        e = a.residuals(name)
        # Ties may count either way, as they do in any quantile of whole numbers.
        enough = (e <= 0) if (e <= 0).mean() < a.quantile else (e < 0)
        gap = enough.mean() - a.quantile
        is_off = not (e < 0).mean() - QUANTILE_GAP <= a.quantile <= (e <= 0).mean() + QUANTILE_GAP
        if is_off and a.units.chance_of_mean(enough.astype(float) - a.quantile) < alarm_rate(a):
            yield f"{quoted(name)} is high enough in {a.quantile + gap:.0%} of rows, not {a.quantile:.0%}."


@finding(
    "The predictions are not calibrated",
    11,
    "Plot the mean actual value against the mean prediction, and rescale on validation rows.",
)
def miscalibrated(a: Analysis) -> Iterator[str]:
    for name in testable(a) if a.quantile is None else ():
        e = a.residuals(name)
        apart = a.data.predicted[name] - a.data.predicted[name].mean()
        if not apart.any() or on_one_scale(a, name):
            continue
        tilt = e @ apart / (apart @ apart)
        share = tilt**2 * (apart @ apart) / (e @ e)
        if 1 / STRETCH < 1 + tilt < STRETCH or share < STRETCH_SHARE_OF_MSE:
            continue
        if a.units.chance_of_mean((e - e.mean()) * apart) < alarm_rate(a):
            yield (
                f"When {quoted(name)} rises by 1, the actual value changes by "
                f"{significant(1 + tilt, digits=2)} on average, so its range is too "
                f"{'narrow' if tilt > 0 else 'wide'}. That causes {share:.0%} of its squared error."
            )


@finding(
    "The errors change over time (drift)",
    13,
    "Train the model again on recent rows, and keep checking it. A constant correction would soon "
    "be out of date.",
)
def drift(a: Analysis) -> Iterator[str]:
    steps = a.data.steps
    when = np.arange(a.n) if steps is None else steps
    apart = when - when.mean()
    for name in testable(a) if apart.any() else ():
        e = a.residuals(name)
        sorted_by = [a.data.actual, a.data.predicted[name], *_group_codes(a)]
        if steps is None and any(np.ptp(column) and is_sorted(column) for column in sorted_by):
            continue
        slope = e @ apart / (apart @ apart)
        if abs(slope) * np.ptp(when) < DRIFT_SHARE_OF_RMSE * a.value(name, "rmse"):
            continue
        # The trend is taken out first, or it would count as autocorrelation and hide itself.
        noise = a.units.spread_of_mean((e - e.mean() - slope * apart) * apart)
        if 2 * upper_tail(abs(slope) * np.mean(apart**2), noise) < _rate_for_slow_errors(a, name):
            ordered = e[np.argsort(when, kind="stable")]
            first, *_, last = (
                significant(part.mean(), True) for part in np.array_split(ordered, 5)
            )
            yield (
                f"The mean residual of {quoted(name)} moves from {first} in the first fifth of the "
                f"rows to {last} in the last fifth."
                + (" This is drift if the rows are in time order." if steps is None else "")
            )


def _group_codes(a: Analysis) -> list[np.ndarray]:
    """How often the group has changed so far, if each group's rows stand together."""
    if a.data.groups is None:
        return []
    changes = np.cumsum(np.diff(a.data.groups.codes, prepend=0) != 0)
    return [changes] if changes[-1] <= len(a.data.groups.labels) else []


@finding(
    "R² is negative",
    5,
    "No real baseline knows that mean in advance, so compare with one that could have been used.",
)
def negative_r2(a: Analysis) -> Iterator[str]:
    for name in a.data.models if a.quantile is None else ():
        if (r2 := a.models[name].scores["r2"]) is not None and r2 <= -0.001:
            yield (
                f"{quoted(name)} has R² {score(a, 'r2', r2)}: more squared error than always "
                "predicting the mean of these rows."
            )
