"""Each metric of the report, defined once. Scores, segments and intervals all follow from this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils import metrics
from course_utils._inputs import Vector


@dataclass(frozen=True)
class Metric:
    label: str
    # Takes y and e = y − ŷ, and gives some values for each row. The first is that row's loss.
    terms: Callable[[Vector, Vector], tuple[Vector, ...]]
    # Takes the mean of each term, as numbers or as arrays. None takes the first term's median.
    from_means: Callable[..., Any] | None = lambda mean: mean
    lowest: float = 0
    highest: float = np.inf
    is_percent: bool = False
    is_in_units: bool = True

    @property
    def is_signed(self) -> bool:
        return bool(np.isinf([self.lowest, self.highest]).all())

    def badness(self, value: float) -> float:
        """Lower is better."""
        return abs(value) if self.is_signed else -value if np.isfinite(self.highest) else value


def _centred(y: Vector) -> tuple[Vector, Vector]:
    apart = y - y.mean()
    return apart, apart**2


def _r2(squared_error: Any, apart: Any, apart_squared: Any) -> Any:
    spread = apart_squared - apart**2
    # Rounding leaves a little spread in values that are constant.
    return 1 - squared_error / np.where(spread > 1e-10 * apart_squared, spread, np.nan)


def _mean_residual(mean: Any, size: Any) -> Any:
    # Predicting the mean leaves only rounding error, which would print as −9.31e−12.
    return np.where(abs(mean) > 1e-14 * size, mean, 0.0)


METRICS = {
    "mae": Metric("MAE", lambda y, e: (abs(e),)),
    "rmse": Metric("RMSE", lambda y, e: (e**2,), np.sqrt),
    "mse": Metric("MSE", lambda y, e: (e**2,), is_in_units=False),
    "median_ae": Metric("Median |e|", lambda y, e: (abs(e),), None),
    "mean_residual": Metric("Mean residual", lambda y, e: (e, abs(y)), _mean_residual, -np.inf),
    "r2": Metric("R²", lambda y, e: (e**2, *_centred(y)), _r2, -np.inf, 1, is_in_units=False),
    "mape": Metric(
        "MAPE",
        lambda y, e: (abs(e / y),),
        lambda mean: 100 * mean,
        is_percent=True,
        is_in_units=False,
    ),
    "wape": Metric(
        "WAPE",
        lambda y, e: (abs(e), abs(y)),
        lambda e, y: 100 * e / y,
        is_percent=True,
        is_in_units=False,
    ),
}


def pinball(quantile: float) -> Metric:
    return Metric(
        f"Pinball loss at {quantile:g}", lambda y, e: (metrics.pinball_loss(e, quantile),)
    )
