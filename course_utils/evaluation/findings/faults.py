"""Findings on how a model goes wrong."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import special

from course_utils.evaluation.findings.evidence import mended_scale
from course_utils.evaluation.findings.registry import alarm_rate, finding, imperfect, testable
from course_utils.evaluation.notation import score, span
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.wording import printable, quoted, significant

# A million rows make any effect detectable, so it must also be large enough to matter.
BIAS_SHARE_OF_MAE, DOMINANT_SHARE, QUANTILE_GAP = 0.1, 0.3, 0.03
STRETCH, STRETCH_SHARE_OF_MSE = 1.2, 0.05


@finding(
    "Predictions lean one way",
    1,
    "Totals will be off too. A model aimed at a median or a quantile may lean on purpose.",
)
def bias(a: Analysis) -> Iterator[str]:
    for name in testable(a) if a.quantile is None else ():
        mean, ends = a.value(name, "mean_residual"), a.models[name].intervals["mean_residual"]
        matters = abs(mean) >= BIAS_SHARE_OF_MAE * a.value(name, "mae")
        # Skewed residuals fool a t-test, less so the bootstrap, so both must agree.
        if matters and ends and ends[0] * ends[1] > 0:
            # A slow drift passes for a bias more often than the test allows for, even where it
            # is too weak to be seen. This brings the simulated rate to about the stated one.
            limit = alarm_rate(a) / (10 if name in a.alike or a.data.clusters else 1)
            if a.bootstrap.chance_of_mean(a.residuals(name)) < limit:
                yield (
                    f"{quoted(name)} predicts too {'low' if mean > 0 else 'high'} by "
                    f"{a.in_units(significant(abs(mean)))} on average "
                    f"(mean residual {span('mean_residual', ends)})."
                )


@finding("Predictions miss their quantile", 7, "Shift or refit the model until the share is right.")
def missed_quantile(a: Analysis) -> Iterator[str]:
    if a.quantile is None:
        return
    for name in testable(a):
        e = a.residuals(name)
        # Ties may count either way, as they do in any quantile of whole numbers.
        enough = (e <= 0) if (e <= 0).mean() < a.quantile else (e < 0)
        gap = enough.mean() - a.quantile
        is_off = not (e < 0).mean() - QUANTILE_GAP <= a.quantile <= (e <= 0).mean() + QUANTILE_GAP
        if is_off and a.bootstrap.chance_of_mean(enough.astype(float) - a.quantile) < alarm_rate(a):
            yield f"{quoted(name)} is high enough in {a.quantile + gap:.0%} of rows, not {a.quantile:.0%}."


@finding(
    "Predictions are spread too wide or too narrow",
    11,
    "Plot the mean actual value against the mean prediction, and rescale on validation rows.",
)
def miscalibrated(a: Analysis) -> Iterator[str]:
    for name in testable(a) if a.quantile is None else ():
        e, apart = a.residuals(name), a.data.predicted[name] - a.data.predicted[name].mean()
        if not apart.any() or mended_scale(a, name):
            continue
        tilt = e @ apart / (apart @ apart)
        share = tilt**2 * (apart @ apart) / (e @ e)
        if 1 / STRETCH < 1 + tilt < STRETCH or share < STRETCH_SHARE_OF_MSE:
            continue
        if a.bootstrap.chance_of_mean((e - e.mean()) * apart) < alarm_rate(a):
            yield (
                f"When {quoted(name)} rises by 1, the actual value changes by "
                f"{significant(1 + tilt, digits=2)} on average, so it is spread too "
                f"{'narrow' if tilt > 0 else 'wide'}. That causes {share:.0%} of its squared error."
            )


@finding(
    "A few rows dominate RMSE",
    4,
    "Look at the worst rows. Correct a wrong value, but don't delete a real one to help a score.",
)
def dominant_rows(a: Analysis) -> Iterator[str]:
    if a.n < 4:
        return
    # Cochran's limit: the share that one row reaches by chance when errors are normal.
    by_chance = 1 - special.betaincinv((a.n - 1) / 2, 0.5, alarm_rate(a) / a.n)
    for name in imperfect(a):
        squares = np.sort(a.residuals(name) ** 2)[::-1]
        shares = np.cumsum(squares[: max(1, a.n // 100)]) / squares.sum()
        if shares[-1] >= max(DOMINANT_SHARE, by_chance):
            count = min(len(shares), int(np.searchsorted(shares, 0.5)) + 1)
            rows = f"the worst {count:,} of {a.n:,} rows cause"
            if count == 1:
                rows = f"row {printable(a.data.rows[a.models[name].worst[0]])} alone causes"
            share = (
                "over 99.9" if shares[count - 1] > 0.999 else significant(100 * shares[count - 1])
            )
            yield (
                f"{quoted(name)}: {rows} {share}% of the squared error. RMSE is "
                f"{a.in_units(significant(a.value(name, 'rmse')))}, and "
                f"{significant(math.sqrt(squares[count:].mean()))} on the other rows."
            )


@finding(
    "R² is negative",
    5,
    "No real baseline knows that mean in advance, so compare with one that could have been used.",
)
def negative_r2(a: Analysis) -> Iterator[str]:
    for name in a.data.models if a.quantile is None else ():
        if (r2 := a.models[name].scores["r2"]) is not None and r2 <= -0.001:
            yield (
                f"{quoted(name)} has R² {score('r2', r2)}: more squared error than always "
                "predicting the mean of these rows."
            )
