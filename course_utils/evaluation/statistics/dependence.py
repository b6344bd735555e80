"""How much less a run of values tells than its length suggests, when neighbours are alike."""

import math

import numpy as np

from course_utils._inputs import Vector

_MOST_LAGS = 50


def neighbour_correlation(values: Vector, lag: int = 1) -> float:
    centred = values - values.mean()
    total = centred @ centred
    if total <= 1e-18 * (values @ values):
        return 0.0
    return float(centred[lag:] @ centred[:-lag] / total)


def inflation(values: Vector) -> float:
    """The variance of their mean, over what it would be if they were independent."""
    n = len(values)
    first = neighbour_correlation(values) if len(values) > 3 else 0
    if first < 0.5 / math.sqrt(n):
        return 1.0
    # A sample's correlation runs low by about this much.
    first = min(first + (1 + 4 * first) / n, 0.99)
    if first > 3 / math.sqrt(n):
        # A strong drift is the one most often underrated, so allow one standard error more.
        first = min(first + math.sqrt((1 - first**2) / n), 0.99)
    # Noise on top of a slow drift hides it at the first lag, and shows it at the later ones.
    lags = [neighbour_correlation(values, lag) for lag in range(1, min(n // 3, _MOST_LAGS))]
    summed = 1 + 2 * np.sum(lags[: next((i for i, r in enumerate(lags) if r <= 0), len(lags))])
    return float(min(max((1 + first) / (1 - first), summed / max(1 - summed / n, 0.2)), n))
