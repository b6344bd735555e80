"""The metrics of the course, each written as its formula.

Every function takes the actual values first and the predictions second: lists, arrays or pandas
Series, paired by position. Bad input raises a ValueError that names the cause and the place.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from course_utils._inputs import Rows, Vector


class UndefinedMetricError(ValueError):
    """The data is fine, but this metric has no value on it. The message says why."""


def residuals(y_true: ArrayLike, y_pred: ArrayLike) -> Vector:
    """e = y − ŷ for each row. Positive means that the prediction was too low."""
    y, y_hat = Rows(y_true=y_true, y_pred=y_pred).checked()
    return y - y_hat


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean absolute error, Σ|e| / n, in the target's units."""
    return Rows(y_true=y_true, y_pred=y_pred).mean(lambda y, y_hat: abs(y - y_hat))


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean squared error, Σe² / n, in the target's units squared."""
    return Rows(y_true=y_true, y_pred=y_pred).mean_square(lambda y, y_hat: y - y_hat)


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Root mean squared error, √MSE, in the target's units."""
    return math.sqrt(mse(y_true, y_pred))


def median_ae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Median absolute error: the middle |e|, or halfway between the middle two."""
    sizes = residuals(y_true, y_pred)
    n = len(sizes)
    sizes = np.abs(sizes, out=sizes)
    sizes.partition(n // 2)  # Now the smaller half comes first.
    return float(sizes[: (n + 1) // 2].max() + sizes[n // 2]) / 2


def mape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean absolute percentage error, 100 · Σ|e / y| / n, in percent."""
    rows = Rows(y_true=y_true, y_pred=y_pred)
    _undefined_where(
        rows.columns[0] == 0, "MAPE is undefined: it divides by the actual value, which is zero"
    )
    return 100 * rows.mean(lambda y, y_hat: abs((y - y_hat) / y))


def wape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Weighted absolute percentage error, 100 · Σ|e| / Σ|y|, in percent."""
    rows = Rows(y_true=y_true, y_pred=y_pred)
    miss = rows.mean(lambda y, y_hat: abs(y - y_hat))
    size = rows.mean(lambda y, _: abs(y))
    if size == 0:
        raise UndefinedMetricError("WAPE is undefined: every actual value is zero.")
    return 100 * miss / size


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """R² = 1 − SS_res / SS_tot: 1 is perfect, 0 matches the mean of y, negative is worse."""
    rows = Rows(y_true=y_true, y_pred=y_pred)
    unexplained = rows.mean_square(lambda y, y_hat: y - y_hat)
    if rows.count == 1:
        raise UndefinedMetricError("R² is undefined for one row: there is no spread to explain.")
    y_bar = rows.columns[0].mean()
    spread = rows.mean_square(lambda y, _: y - y_bar)
    # Rounding leaves the spread just above 0 for a constant such as 0.1, so allow for that much.
    if math.sqrt(spread) <= 2e-15 * abs(y_bar):
        raise UndefinedMetricError(
            "R² is undefined: the actual values are constant, so there is no spread to explain."
        )
    return 1 - unexplained / spread


def adjusted_r2(y_true: ArrayLike, y_pred: ArrayLike, n_predictors: int) -> float:
    """1 − (1 − R²)(n − 1) / (n − p − 1), where p counts the predictors but not the intercept."""
    if not (n_predictors >= 0 and float(n_predictors).is_integer()):
        raise ValueError(f"n_predictors must be a whole number, 0 or more, not {n_predictors}.")
    y, y_hat = Rows(y_true=y_true, y_pred=y_pred).checked()
    n = len(y)
    p = int(n_predictors)
    if n <= p + 1:
        raise UndefinedMetricError(
            f"Adjusted R² is undefined: it needs more than p + 1 = {p + 1} rows, and has {n}."
        )
    return 1 - (1 - r2(y, y_hat)) * (n - 1) / (n - p - 1)


def huber(y_true: ArrayLike, y_pred: ArrayLike, delta: float) -> float:
    """Mean Huber loss: ½e² where |e| ≤ δ, and δ(|e| − ½δ) beyond."""
    if not 0 < delta < math.inf:
        raise ValueError(f"delta must be a positive number in the target's units, not {delta}.")

    def loss(y: Vector, y_hat: Vector) -> Vector:
        size = abs(y - y_hat)
        return np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))

    return Rows(y_true=y_true, y_pred=y_pred).mean(loss)


def pinball(y_true: ArrayLike, y_pred: ArrayLike, quantile: float) -> float:
    """Mean pinball loss: q for each unit too low, and 1 − q for each unit too high."""
    if not 0 <= quantile <= 1:
        raise ValueError(f"quantile must be between 0 and 1, not {quantile}.")
    rows = Rows(y_true=y_true, y_pred=y_pred)
    return rows.mean(lambda y, y_hat: pinball_loss(y - y_hat, quantile))


def pinball_loss(e: Vector, quantile: float) -> Vector:
    """For each row."""
    return np.maximum(quantile * e, (quantile - 1) * e)


def coverage(y_true: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> float:
    """The share of rows inside their interval, ends included, from 0 to 1."""
    return _band(y_true, lower, upper).mean(is_covered)


def is_covered(y: Vector, low: Vector, high: Vector) -> np.ndarray:
    """For each row."""
    return (low <= y) & (y <= high)


def interval_score(y_true: ArrayLike, lower: ArrayLike, upper: ArrayLike, level: float) -> float:
    """The mean of the width, plus 2 / (1 − level) times any distance outside. Lower is better."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.9, not {level}.")
    return _band(y_true, lower, upper).mean(lambda y, low, high: interval_loss(y, low, high, level))


def interval_loss(y: Vector, low: Vector, high: Vector, level: float) -> Vector:
    """For each row."""
    outside = np.maximum(low - y, 0) + np.maximum(y - high, 0)
    return high - low + 2 / (1 - level) * outside


def mase(y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, season: int = 1) -> float:
    """MAE over the training MAE of the forecast that repeats the value `season` steps back."""
    if not (season >= 1 and float(season).is_integer()):
        raise ValueError(f"season must be a whole number of steps, 1 or more, not {season}.")
    error = mae(y_true, y_pred)
    (past,) = Rows(y_train=y_train).checked()
    steps = int(season)
    if len(past) <= steps:
        raise UndefinedMetricError(
            f"MASE is undefined: it needs more than {steps} training rows, and has {len(past)}."
        )
    naive_error = mae(past[steps:], past[:-steps])
    if naive_error == 0:
        raise UndefinedMetricError(
            "MASE is undefined: the naive forecast has no errors in the training data."
        )
    return error / naive_error


def poisson_deviance(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean of 2(y · ln(y / ŷ) − y + ŷ), where a y of 0 leaves just 2ŷ."""
    rows = Rows(y_true=y_true, y_pred=y_pred)
    name = "Poisson deviance is undefined"
    _undefined_where(rows.columns[0] < 0, f"{name}: the actual value is negative")
    _undefined_where(rows.columns[1] <= 0, f"{name}: the prediction is zero or negative")
    return rows.mean(lambda y, y_hat: 2 * (y * np.log(y / y_hat + (y == 0)) - y + y_hat))


def rmsle(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Root mean squared logarithmic error: the RMSE of ln(1 + y) against ln(1 + ŷ)."""
    rows = Rows(y_true=y_true, y_pred=y_pred)
    for column in rows.columns:
        _undefined_where(column <= -1, "RMSLE is undefined: a value is −1 or less")
    return math.sqrt(rows.mean_square(lambda y, y_hat: np.log1p(y) - np.log1p(y_hat)))


def _band(y_true: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Rows:
    rows = Rows(y_true=y_true, lower=lower, upper=upper)
    _, low, high = rows.checked()
    if (low > high).any():
        raise ValueError(f"lower is above upper in row {(low > high).argmax()}, counting from 0.")
    return rows


def _undefined_where(faulty: np.ndarray, reason: str) -> None:
    if faulty.any():
        raise UndefinedMetricError(f"{reason} in row {faulty.argmax()}, counting from 0.")
