"""Bootstrap intervals for every metric, from one set of resamples that all models share.

Each metric is a function of a few sums over the rows. So the rows are gathered into units, each
unit's sums are taken once, and a resample is a count of how often each unit was drawn. A unit is
a row, or a cluster of related rows. When there are more than MAX_UNITS of them they are dealt at
random into that many bundles. Bundles of independent rows are independent too, so resampling
bundles estimates the same spread at the same cost, however many rows there are.

Where neighbouring units miss alike, resampling them one by one understates the spread. So each
interval and test is then widened by as much as its own series of units calls for.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special

from course_utils._inputs import Vector
from course_utils.evaluation.statistics.dependence import inflation

CONFIDENCE = 0.95
RESAMPLES = 2_000
MAX_UNITS = 5_000
MIN_UNITS = 5  # fewer can't be resampled to any purpose

Interval = tuple[float, float]


class Bootstrap:
    def __init__(
        self,
        actual: Vector,
        clusters: NDArray[np.intp] | None,
        seed: int,
        *,
        in_order: bool = False,
    ) -> None:
        """`in_order` says that units with neighbouring numbers may be alike."""
        rng = np.random.default_rng(seed)
        self._actual, self._in_order = actual, in_order
        self._unit = np.arange(len(actual)) if clusters is None else clusters
        self.independent = int(self._unit.max()) + 1
        self.units = min(self.independent, MAX_UNITS)
        if self.independent > MAX_UNITS and in_order:
            self._unit = self._unit * MAX_UNITS // self.independent
        elif self.independent > MAX_UNITS:
            self._unit = (rng.permutation(self.independent) % MAX_UNITS)[self._unit]
        self._counts = np.empty((RESAMPLES, self.units))
        for counts in self._counts:
            counts[:] = np.bincount(rng.integers(self.units, size=self.units), minlength=self.units)
        self._tie_breaker = rng.random(len(actual))
        centred = actual - actual.mean()
        self._n, self._size, total, squares = self._sums(None, np.abs(actual), centred, centred**2)
        ss_tot = squares - total**2 / self._n
        self._ss_tot = np.where(ss_tot > 1e-10 * squares, ss_tot, np.nan)

    def draws(self, predicted: Vector) -> dict[str, Vector]:
        """Each metric on each resample: not finite where it is undefined."""
        e = self._actual - predicted
        size = np.abs(e)
        with np.errstate(divide="ignore", invalid="ignore"):
            signed, absolute, squared, relative = self._sums(
                e, size, e**2, size / np.abs(self._actual)
            )
            return {
                "mae": absolute / self._n,
                "rmse": np.sqrt(squared / self._n),
                "mse": squared / self._n,
                "median_ae": self._medians(size),
                "mean_residual": signed / self._n,
                "r2": 1 - squared / self._ss_tot,
                "mape": 100 * relative / self._n,
                "wape": 100 * absolute / self._size,
            }

    def draws_of_mean(self, values: Vector) -> Vector:
        return self._sums(values)[0] / self._n

    def interval_of_mean(self, values: Vector) -> Interval | None:
        return self.interval(self.draws_of_mean(values), self.inflation_of(values))

    def inflation_of(self, values: Vector) -> float:
        """How many times the variance of their mean is what independent units would give it."""
        if not self._in_order:
            return 1.0
        return inflation(self._mean(values, np.ones(len(values), bool))[1])

    def interval(self, draws: Vector, inflated: float = 1) -> Interval | None:
        """The expanded percentile interval: the plain one is too narrow on small samples."""
        defined = draws[np.isfinite(draws)]
        if self.units / inflated < MIN_UNITS or len(defined) < 0.99 * RESAMPLES:
            return None
        k, side = self.units, (1 - CONFIDENCE) / 2
        tail = special.ndtr(math.sqrt(k / (k - 1)) * special.stdtrit(k - 1, side))
        low, middle, high = np.quantile(defined, [tail, 0.5, 1 - tail])
        wider = (
            math.sqrt(inflated)
            * special.stdtrit(k / inflated - 1, side)
            / special.stdtrit(k - 1, side)
        )
        if inflated > 1:
            low, high = middle - wider * (middle - low), middle + wider * (high - middle)
        return float(low), float(high)

    def chance_of_mean(self, values: Vector, chosen: NDArray[np.bool_] | None = None) -> float:
        """The two-sided p-value of a t-test that `values`, or those chosen, average zero."""
        chosen = np.ones(len(values), bool) if chosen is None else chosen
        mean, influence, units = self._mean(values, chosen)
        return 2 * self._upper_tail(abs(mean), influence, units)

    def chance_of_excess(self, values: Vector, inside: NDArray[np.bool_]) -> float:
        """The one-sided p-value of a t-test that `values` average no more inside than outside."""
        mean_in, influence_in, units_in = self._mean(values, inside)
        mean_out, influence_out, units_out = self._mean(values, ~inside)
        units = min(units_in, units_out)
        return self._upper_tail(mean_in - mean_out, influence_in - influence_out, units)

    def margin_of_mean(self, values: Vector) -> float:
        """Half the width of the t interval for their mean. Infinite if it can't be trusted."""
        spread, freedom = self._spread(*self._mean(values, np.ones(len(values), bool))[1:])
        return spread * float(special.stdtrit(freedom, (1 + CONFIDENCE) / 2))

    def _upper_tail(self, estimate: float, influence: Vector, units: int) -> float:
        spread, freedom = self._spread(influence, units)
        if math.isinf(spread):
            return 1.0
        return float(special.stdtr(freedom, -estimate / spread)) if spread else float(estimate <= 0)

    def _spread(self, influence: Vector, units: int) -> tuple[float, float]:
        """A standard error, and its degrees of freedom."""
        inflated = inflation(influence) if self._in_order else 1
        # With too few, the t distribution can't be trusted on errors, which are skewed.
        if units < 10 or units / inflated < MIN_UNITS:
            return math.inf, 1
        spread = math.sqrt(inflated * (influence @ influence) * units / (units - 1))
        # The inflation is itself an estimate, and a rough one, which costs half the freedom.
        return spread, (units / inflated - 1) / (2 if inflated > 1 else 1)

    def _mean(self, values: Vector, chosen: NDArray[np.bool_]) -> tuple[float, Vector, int]:
        """The chosen rows' mean, each unit's pull on it, and how many units have such rows."""
        unit, mean = self._unit[chosen], float(values[chosen].mean())
        influence = np.bincount(unit, values[chosen] - mean, self.units) / len(unit)
        return mean, influence, int(np.count_nonzero(np.bincount(unit)))

    def _sums(self, *columns: Vector | None) -> NDArray[np.float64]:
        """Each column's total on each resample. None counts the rows."""
        by_unit = np.array([np.bincount(self._unit, column, self.units) for column in columns])
        return by_unit @ self._counts.T

    def _medians(self, size: Vector) -> Vector:
        # Woodruff's method makes the median a sum too. Resample the share of rows that are in the
        # lower half, then read off the quantile that this share moves the middle to.
        ordered = np.sort(size)
        middle = ordered[(len(size) - 1) // 2]
        lower, tied = size < middle, np.flatnonzero(size == middle)
        needed = (len(size) + 1) // 2 - lower.sum()
        lower[tied[np.argsort(self._tie_breaker[tied])[:needed]]] = True
        share = self._sums(lower.astype(np.float64))[0] / self._n
        quantile = np.clip(0.5 + lower.mean() - share, 0, 1)
        return np.interp(quantile * len(size) - 0.5, np.arange(len(size)), ordered)
