"""Which rows are alike, and so how sure a mean over the rows can be.

A *unit* is a row, a cluster of related rows, or a block of time. Units that follow each other may
be alike too. So may the rows of a cluster that runs across many blocks, such as a shop's.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from course_utils._inputs import Vector
from course_utils.evaluation.statistics.dependence import inflation

Codes = NDArray[np.intp]
# Chooses rows. None is all of them.
Rows = NDArray[np.bool_] | None

MAX_UNITS = 5_000
MIN_UNITS = 5  # fewer can't be resampled to any purpose
# With fewer, the t distribution can't be trusted on errors, which are skewed.
_MIN_FOR_TESTS = 10


@dataclass(frozen=True)
class Spread:
    standard_error: float
    degrees_of_freedom: float
    # How many times the variance is what independent units would give.
    inflation: float
    # How many units have such rows, and how many independent ones they are worth.
    count: int
    effective_count: float


class Units:
    """Past `MAX_UNITS`, units are gathered into bundles, which give the same spread at less cost."""

    def __init__(
        self, codes: Codes, rng: np.random.Generator, *, in_order: bool, across: Codes | None = None
    ) -> None:
        """`in_order`: neighbouring codes may be alike. `across`: clusters that cross the units."""
        self._in_order = in_order
        self._across = across
        own = int(codes.max()) + 1
        self.count = min(own, MAX_UNITS)
        self.independent = own if across is None else min(own, int(across.max()) + 1)
        if own > MAX_UNITS and in_order:
            codes = codes * MAX_UNITS // own
        elif own > MAX_UNITS:
            codes = (rng.permutation(own) % MAX_UNITS)[codes]
        self.codes = codes
        if across is not None:
            self._cells = np.unique(across * self.count + codes, return_inverse=True)[1]

    @property
    def may_be_alike(self) -> bool:
        return self._in_order or self._across is not None

    def spread_of_mean(self, values: Vector, rows: Rows = None) -> Spread:
        """`values` has one entry for each of the chosen rows."""
        pulls = (values - values.mean()) / len(values)
        return self._spread(pulls, rows, _count(chosen(self.codes, rows)))

    def chance_of_mean(self, values: Vector, rows: Rows = None) -> float:
        """The two-sided p-value of a t-test that the chosen ones of `values` average zero."""
        values = chosen(values, rows)
        return 2 * upper_tail(abs(values.mean()), self.spread_of_mean(values, rows))

    def chance_of_excess(self, values: Vector, inside: NDArray[np.bool_]) -> float:
        """The one-sided p-value of a t-test that `values` average no more inside than outside."""
        here = values[inside].mean()
        there = values[~inside].mean()
        pulls = np.where(inside, (values - here) / inside.sum(), (there - values) / (~inside).sum())
        count = min(_count(self.codes[inside]), _count(self.codes[~inside]))
        return upper_tail(here - there, self._spread(pulls, None, count))

    def _spread(self, pulls: Vector, rows: Rows, count: int) -> Spread:
        """`pulls` has what each chosen row adds to the error of an estimate."""
        by_unit = _sums(chosen(self.codes, rows), pulls, self.count)
        plain = _variance(by_unit, count)
        inflated = inflation(by_unit) if self._in_order else 1.0
        effective = count / inflated
        # The inflation is itself an estimate, and a rough one, which costs half the freedom.
        freedom = (effective - 1) / (2 if inflated > 1 else 1)
        variance = plain * inflated
        if self._across is not None and (clusters := _count(chosen(self._across, rows))) > 1:
            # Two-way clustering: add what the clusters share, less what was counted already.
            by_cluster = _variance(_sums(chosen(self._across, rows), pulls), clusters)
            by_cell = _sums(chosen(self._cells, rows), pulls)
            variance += max(0.0, by_cluster - float(by_cell @ by_cell))
            effective = min(effective, clusters)
            freedom = min(freedom, clusters - 1)
        return Spread(
            math.sqrt(variance), freedom, variance / plain if plain else 1, count, effective
        )


def chosen(values: NDArray, rows: Rows) -> NDArray:
    return values if rows is None else values[rows]


def upper_tail(estimate: float, spread: Spread) -> float:
    if spread.count < _MIN_FOR_TESTS or spread.effective_count < MIN_UNITS:
        return 1.0
    if not spread.standard_error:
        return float(estimate <= 0)
    return float(special.stdtr(spread.degrees_of_freedom, -estimate / spread.standard_error))


def _sums(codes: Codes, values: Vector, count: int = 0) -> Vector:
    return np.asarray(np.bincount(codes, values, count), dtype=float)


def _count(codes: Codes) -> int:
    return int(np.count_nonzero(np.bincount(codes)))


def _variance(totals: Vector, count: int) -> float:
    return float(totals @ totals) * count / max(count - 1, 1)
