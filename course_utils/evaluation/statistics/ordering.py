"""Choose the units that are resampled, and find out whether neighbouring ones have similar errors."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from course_utils.evaluation.reading.predictions import Predictions
from course_utils.evaluation.statistics.dependence import neighbour_correlation
from course_utils.evaluation.statistics.units import Codes, Units

_NEIGHBOUR_CORRELATION = 0.2


@dataclass(frozen=True)
class Dependence:
    units: Units
    # For each model whose neighbouring units have similar errors, their correlation.
    alike: dict[str, float]


def dependence(data: Predictions, rng: np.random.Generator, false_alarms: float) -> Dependence:
    codes = _in_order(data)
    # Sorting by the actual value lines residuals up too, and does no harm.
    is_harmless = data.resampled is None and is_sorted(data.actual)
    by_chance = -special.ndtri(false_alarms / len(data.models)) / np.sqrt(codes.max() + 1)
    correlations = {} if is_harmless else _correlations(data, codes)
    alike = {n: r for n, r in correlations.items() if r > max(_NEIGHBOUR_CORRELATION, by_chance)}
    across = data.across.codes if data.across else None
    return Dependence(
        Units(codes, rng, in_order=bool(alike or data.resampled), across=across), alike
    )


def is_sorted(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def _in_order(data: Predictions) -> Codes:
    """Each row's unit, numbered so that neighbours follow each other."""
    if data.resampled is None:
        return np.arange(len(data.actual))
    codes = data.resampled.codes
    when = np.arange(len(codes)) if data.steps is None else data.steps
    by_arrival = np.argsort(np.argsort(np.bincount(codes, when) / np.bincount(codes)))[codes]
    # With no time given, the order may be that of the rows or that of the labels.
    orders = [by_arrival] if data.steps is not None else [by_arrival, codes]
    return max(orders, key=lambda order: max(_correlations(data, order).values()))


def _correlations(data: Predictions, codes: Codes) -> dict[str, float]:
    sizes = np.bincount(codes)
    return {
        name: neighbour_correlation(np.bincount(codes, data.actual - data.predicted[name]) / sizes)
        for name in data.models
    }
