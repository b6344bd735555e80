"""Findings that suggest a fault in the table itself, and not in the model."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from scipy import special

from course_utils._inputs import Vector
from course_utils.evaluation.findings.registry import alarm_rate, finding, imperfect, testable
from course_utils.evaluation.notation import score
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.evaluation.statistics.dependence import neighbour_correlation
from course_utils.wording import counted, datum, listed, printable, quoted, significant

_DOMINANT_SHARE = 0.3
_MOST_OUTLIERS = 0.05
_SUSPICIOUS_R2 = 0.999
_FEWEST_EXACT_SHARE = 0.05
_FEWEST_EXACT_VALUES = 5
_MOST_SHIFT = 5
_LEAKAGE = (
    "Check for data leakage: were these rows in the training data, or does a feature contain the "
    "target?"
)


@finding("A model makes no errors", 8, _LEAKAGE)
def perfect(a: Analysis) -> Iterator[str]:
    for name in a.data.models:
        if name not in imperfect(a):
            yield f"{quoted(name)} equals the actual value in every row."


@finding("Errors are suspiciously small", 13, _LEAKAGE)
def too_good(a: Analysis) -> Iterator[str]:
    for name in testable(a):
        r2 = a.models[name].scores["r2"]
        if count := _unexplained_exact_rows(a, name):
            yield f"{quoted(name)} is exact in {counted(count)} of {a.n:,}, but not close in the others."
        elif r2 is not None and r2 >= _SUSPICIOUS_R2:
            yield f"{quoted(name)} has R² {score(a, 'r2', r2, 5)}, which is rare on new data."


def _unexplained_exact_rows(a: Analysis, name: str) -> int:
    """Whole numbers, and zeros, are often predicted exactly by an honest model."""
    is_counted = a.data.actual != 0
    sizes = abs(a.residuals(name))[is_counted]
    is_exact = sizes <= 0.002 * a.value(name, "mae")
    count = int(is_exact.sum())
    if not _FEWEST_EXACT_SHARE * a.n <= count < len(sizes):
        return 0
    others = sizes[~is_exact]
    small = np.quantile(others, 0.1)
    # Errors come in steps of about the smallest one, and 0 is one of those steps.
    expected = (others <= small).sum() * others.min() / (2 * small)
    is_varied = len(np.unique(a.data.actual[is_counted][is_exact])) >= _FEWEST_EXACT_VALUES
    return count if is_varied and count > 5 * expected else 0


@finding("The predictions are on another scale", 7, "Undo the logarithm before you score.")
def wrong_scale(a: Analysis) -> Iterator[str]:
    for name in imperfect(a):
        if rescaled := on_one_scale(a, name):
            how, mae = rescaled
            yield (
                f"{quoted(name)} {how}. On the same scale, its MAE would be {significant(mae)}, "
                f"not {significant(a.value(name, 'mae'))}."
            )


def on_one_scale(a: Analysis, name: str) -> tuple[str, float] | None:
    """How a logarithm parts the predictions from the actual values, and the MAE without that."""
    actual = a.data.actual
    predicted = a.data.predicted[name]
    if a.value(name, "mae") < 0.5 * np.abs(actual).mean():
        return None
    changes: dict[str, tuple[Callable[[Vector], Vector], ...]] = {
        "looks like the logarithm of the actual values": (np.exp, np.expm1, lambda x: 10**x),
        "is on the original scale, but the actual values look like logarithms": (
            np.log,
            np.log1p,
            np.log10,
        ),
    }
    with np.errstate(all="ignore"):
        errors = [
            (float(np.abs(actual - change(predicted)).mean()), how)
            for how, some in changes.items()
            for change in some
        ]
    error, how = min((pair for pair in errors if math.isfinite(pair[0])), default=(math.inf, ""))
    # It must beat a constant too, or any change that moves the level would pass.
    limit = min(0.6 * a.value(name, "mae"), np.abs(actual - np.median(actual)).mean())
    return (how, error) if error < limit else None


@finding(
    "The rows may be misaligned",
    13,
    "Check how the predictions were joined to the actual values. Do not move a column unless you "
    "find that fault: in a time series, moving it can let the model see the future.",
)
def misaligned_rows(a: Analysis) -> Iterator[str]:
    actual = a.data.actual
    for name in testable(a):
        predicted = a.data.predicted[name]
        # Where neighbouring rows are alike, a correct forecast that trails them looks the same.
        if (a.models[name].scores["r2"] or 0) > 0.2 or not np.ptp(predicted):
            continue
        shifts = [shift for shift in range(-_MOST_SHIFT, _MOST_SHIFT + 1) if shift]
        maes = {shift: abs(actual - np.roll(predicted, shift)).mean() for shift in shifts}
        shift = min(shifts, key=maes.__getitem__)
        best_constant = abs(actual - np.median(actual)).mean()
        may_trail = shift < 0 and neighbour_correlation(actual, -shift) > 0.4
        if maes[shift] < 0.7 * min(best_constant, a.value(name, "mae")) and not may_trail:
            yield (
                f"{quoted(name)} has MAE {significant(a.value(name, 'mae'))}. If it is moved "
                f"{'down' if shift > 0 else 'up'} by {counted(abs(shift))}, its MAE is "
                f"{significant(maes[shift])}."
            )


@finding(
    "A few rows dominate RMSE",
    4,
    "Look at the worst rows. Correct a wrong value, but do not delete a real one to improve a score.",
)
def dominant_rows(a: Analysis) -> Iterator[str]:
    for name in imperfect(a) if a.n >= 4 else ():
        squares = np.sort(a.residuals(name) ** 2)[::-1]
        count = _outliers(squares, alarm_rate(a))
        share = squares[:count].sum() / squares.sum()
        if share < _DOMINANT_SHARE:
            continue
        worst = a.models[name].worst[:count]
        rows = f"the worst {count:,} of {a.n:,} rows cause"
        if count == 1:
            rows = f"row {printable(a.data.rows[worst[0]])} alone causes"
        elif count == len(worst):
            rows = f"rows {listed(map(printable, a.data.rows[sorted(worst)]), count)} cause"
        percent = "over 99.9" if share > 0.999 else significant(100 * share)
        text = (
            f"{quoted(name)}: {rows} {percent}% of the squared error. RMSE is "
            f"{a.in_units(significant(a.value(name, 'rmse')))} with them, and "
            f"{significant(math.sqrt(squares[count:].mean()))} without them."
        )
        if count > 1 and not np.ptp(a.data.actual[worst]):
            value = datum(a.data.actual[worst[0]])
            text += (
                f" The worst all have the actual value {value}, which may be a code for “missing”."
            )
        yield text


def _outliers(squares: np.ndarray, alarms: float) -> int:
    """How many of the first squares are too large for normal errors like those after them.

    Each is compared only with smaller ones, so that several outliers cannot hide each other.
    """
    n = len(squares)
    counts = np.arange(1, max(1, int(_MOST_OUTLIERS * n)) + 1)
    rest = squares[::-1].cumsum()[::-1][counts] / (n - counts)
    limit = special.stdtrit(n - counts[-1], alarms / n / 2) ** 2
    return int(counts[squares[counts - 1] > limit * rest].max(initial=0))
