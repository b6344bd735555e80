"""Bootstrap intervals for every metric, from one set of resamples that all models share.

Each metric is a function of a few means over the rows. So each unit's sums are taken once, and a
resample is a count of how often each unit was drawn. Where units are alike, resampling them one by
one understates the spread, and the interval is widened by as much as `Units` finds.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special

from course_utils._inputs import Vector
from course_utils.evaluation.statistics.definitions import Metric
from course_utils.evaluation.statistics.units import MIN_UNITS, Rows, Units, chosen

CONFIDENCE = 0.95
RESAMPLES = 2_000

Interval = tuple[float, float]


class Bootstrap:
    def __init__(self, units: Units, rng: np.random.Generator) -> None:
        self._units = units
        self._counts = np.empty((RESAMPLES, units.count))
        for counts in self._counts:
            counts[:] = np.bincount(rng.integers(units.count, size=units.count), None, units.count)
        self._tie_breaker = rng.random(len(units.codes))

    def draws(self, metric: Metric, terms: tuple[Vector, ...], rows: Rows = None) -> Vector:
        """The metric on each resample of the chosen rows: not finite where it is undefined."""
        if metric.from_means is None:
            return self._medians(terms[0], rows)
        with np.errstate(all="ignore"):
            return metric.from_means(*self._means(terms, rows))

    def interval_of_mean(self, values: Vector) -> Interval | None:
        return self.interval(self._means((values,), None)[0], values)

    def interval(self, draws: Vector, losses: Vector, rows: Rows = None) -> Interval | None:
        """The expanded percentile interval: the plain one is too narrow on small samples."""
        defined = draws[np.isfinite(draws)]
        count = self._units.count
        if count < MIN_UNITS or len(defined) < 0.99 * RESAMPLES:
            return None
        side = (1 - CONFIDENCE) / 2
        usual_t = special.stdtrit(count - 1, side)
        tail = special.ndtr(math.sqrt(count / (count - 1)) * usual_t)
        low, middle, high = map(float, np.quantile(defined, [tail, 0.5, 1 - tail]))
        if not self._units.may_be_alike:
            return low, high
        spread = self._units.spread_of_mean(losses, rows)
        if spread.effective_count < MIN_UNITS:
            return None
        own_t = special.stdtrit(spread.degrees_of_freedom, side)
        wider = float(math.sqrt(spread.inflation) * own_t / usual_t)
        return middle - wider * (middle - low), middle + wider * (high - middle)

    def _means(self, terms: tuple[Vector, ...], rows: Rows) -> NDArray[np.float64]:
        """Each term's mean on each resample."""
        codes = chosen(self._units.codes, rows)
        by_unit = np.array([np.bincount(codes, t, self._units.count) for t in (None, *terms)])
        with np.errstate(all="ignore"):
            count, *sums = by_unit @ self._counts.T
            return np.array(sums) / count

    def _medians(self, size: Vector, rows: Rows) -> Vector:
        # Woodruff's method makes the median a mean too. Resample the share of rows that are in the
        # lower half, then read off the quantile that this share moves the middle to.
        ordered = np.sort(size)
        middle = ordered[(len(size) - 1) // 2]
        lower = size < middle
        tied = np.flatnonzero(size == middle)
        needed = (len(size) + 1) // 2 - lower.sum()
        lower[tied[np.argsort(chosen(self._tie_breaker, rows)[tied])[:needed]]] = True
        share = self._means((lower.astype(np.float64),), rows)[0]
        quantile = np.clip(0.5 + lower.mean() - share, 0, 1)
        return np.interp(quantile * len(size) - 0.5, np.arange(len(size)), ordered)
