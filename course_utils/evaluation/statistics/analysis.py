"""Score every model, overall and by segment, and compare them in pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy import special

from course_utils import metrics
from course_utils._inputs import Vector
from course_utils.evaluation.reading.predictions import Predictions
from course_utils.evaluation.reading.segments import Grouping, by_range
from course_utils.evaluation.statistics.bands import Band, score_band
from course_utils.evaluation.statistics.bootstrap import Bootstrap, Interval
from course_utils.evaluation.statistics.dependence import neighbour_correlation


def _mean_residual(y: Vector, y_hat: Vector) -> float:
    mean = float(metrics.residuals(y, y_hat).mean())
    # Predicting the mean leaves only rounding error, which would print as −9.31e−12.
    return mean if abs(mean) > 1e-14 * np.abs(y).mean() else 0.0


Scorers = dict[str, Callable[[Vector, Vector], float]]
METRICS: Scorers = {
    "mae": metrics.mae,
    "rmse": metrics.rmse,
    "mse": metrics.mse,
    "median_ae": metrics.median_ae,
    "mean_residual": _mean_residual,
    "r2": metrics.r2,
    "mape": metrics.mape,
    "wape": metrics.wape,
}
# Each test's false-alarm rate for a whole report: it is shared out among the models and groups.
FALSE_ALARMS = 0.01
NEIGHBOUR_CORRELATION = 0.2
MIN_FOR_CLAIMS = 20  # independent rows or clusters, below which no difference is called real
WORST_ROWS = 10

Scores = dict[str, float | None]
Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done


@dataclass(frozen=True)
class Segment:
    label: str
    n: int
    scores: Scores


@dataclass(frozen=True)
class Model:
    scores: Scores
    intervals: dict[str, Interval | None]
    groups: list[Segment]
    ranges: list[Segment]
    worst: list[int]  # positions, largest miss first


@dataclass(frozen=True)
class Difference:
    """`first` minus `second` on the same rows: negative means that `first` did better."""

    first: str
    second: str
    metric: str
    difference: float
    interval: Interval | None
    better: str | None  # None if the rows can't tell


@dataclass(frozen=True)
class Analysis:
    data: Predictions
    units: str | None
    bootstrap: Bootstrap
    models: dict[str, Model]  # baselines too
    differences: list[Difference]
    quantile: float | None
    band: Band | None
    # For each model whose neighbouring rows or clusters miss alike, their correlation.
    alike: dict[str, float]

    @property
    def mostly_zero(self) -> bool:
        return 2 * int(np.count_nonzero(self.data.actual)) < self.n

    @property
    def compared(self) -> tuple[str, ...]:
        return ("mae", "rmse") if self.quantile is None else ("pinball", "mae", "rmse")

    @property
    def deciding(self) -> tuple[str, ...]:
        """The metrics that name a winner. On mostly zeros, MAE would reward predicting nothing."""
        if self.quantile is not None:
            return ("pinball",)
        return ("rmse",) if self.mostly_zero else self.compared

    def losses(self, name: str, metric: str) -> Vector:
        """What each row adds to the metric."""
        return _losses(self.residuals(name), metric, self.quantile)

    @property
    def n(self) -> int:
        return len(self.data.actual)

    def residuals(self, name: str) -> Vector:
        return metrics.residuals(self.data.actual, self.data.predicted[name])

    def value(self, name: str, metric: str) -> float:
        """A metric that is known to be defined."""
        value = self.models[name].scores[metric]
        assert value is not None
        return value

    def ranked(self, names: list[str], metric: str) -> list[str]:
        return sorted(names, key=lambda name: self.value(name, metric))

    def between(self, one: str, other: str, metric: str) -> Difference:
        pair = {one, other}
        return next(
            d for d in self.differences if ({d.first, d.second}, d.metric) == (pair, metric)
        )

    def in_units(self, text: str) -> str:
        if self.units in ("$", "£", "€", "¥", "₹"):
            return f"{self.units}{text}"
        return f"{text} {self.units}" if self.units else text


def analyse(
    data: Predictions,
    units: str | None,
    quantile: float | None,
    level: float | None,
    seed: int,
    progress: Progress,
) -> Analysis:
    unit, alike = _units_in_order(data)
    bootstrap = Bootstrap(data.actual, unit, seed, in_order=bool(alike or data.clusters))
    scorers = dict(METRICS)
    if quantile is not None:
        scorers["pinball"] = partial(metrics.pinball, quantile=quantile)
    models, draws = {}, {}
    for done, (name, predicted) in enumerate(data.predicted.items()):
        progress("Scoring", done / len(data.predicted))
        e, scores = data.actual - predicted, _scores(scorers, data.actual, predicted)
        draws[name] = bootstrap.draws(predicted)
        if quantile is not None:
            draws[name]["pinball"] = bootstrap.draws_of_mean(_losses(e, "pinball", quantile))
        inflated = (
            {m: bootstrap.inflation_of(_losses(e, m, quantile)) for m in scorers}
            if alike or data.clusters
            else {}
        )
        models[name] = Model(
            scores,
            {
                m: None
                if scores[m] is None
                else _interval(bootstrap, m, draws[name][m], inflated.get(m, 1))
                for m in scorers
            },
            _segments(scorers, data.actual, predicted, data.groups) if data.groups else [],
            _segments(scorers, data.actual, predicted, by_range(name, predicted)),
            _worst(np.abs(e)),
        )
    band = score_band(data, level, bootstrap) if level else None
    analysis = Analysis(data, units, bootstrap, models, [], quantile, band, alike)
    for first, second in combinations(data.predicted, 2):
        for metric in analysis.compared if first in data.models else ():
            gaps = draws[first][metric] - draws[second][metric]
            analysis.differences.append(_difference(analysis, first, second, metric, gaps))
    return analysis


def _difference(a: Analysis, first: str, second: str, metric: str, draws: Vector) -> Difference:
    values = a.value(first, metric), a.value(second, metric)
    gap, inflated, better = values[0] - values[1], 1.0, None
    if a.alike or a.data.clusters:
        excess = a.losses(first, metric) - a.losses(second, metric)
        inflated = a.bootstrap.inflation_of(excess)
    interval = a.bootstrap.interval(draws, inflated)
    if interval and inflated > 1:
        # Under drift the bootstrap alone is too sure, so take in the t interval as well.
        # A gap in RMSE is the gap in MSE over the sum of the two RMSEs.
        margin = a.bootstrap.margin_of_mean(excess) / (sum(values) if metric == "rmse" else 1)
        widest = min(interval[0], gap - margin), max(interval[1], gap + margin)
        interval = widest if np.isfinite(margin) else None
    if interval and a.bootstrap.independent >= MIN_FOR_CLAIMS:
        dust = 1e-9 * a.value(first, metric)  # rounding alone is no difference
        better = first if interval[1] < -dust else second if interval[0] > dust else None
    return Difference(first, second, metric, gap, interval, better)


def _interval(bootstrap: Bootstrap, metric: str, draws: Vector, inflated: float) -> Interval | None:
    """Widening must not carry an end past what the metric can be."""
    if (ends := bootstrap.interval(draws, inflated)) is None or metric == "mean_residual":
        return ends
    if metric == "mse" and inflated > 1 and (root := bootstrap.interval(np.sqrt(draws), inflated)):
        return max(root[0], 0.0) ** 2, root[1] ** 2
    return (ends[0], min(ends[1], 1.0)) if metric == "r2" else (max(ends[0], 0.0), ends[1])


def _losses(e: Vector, metric: str, quantile: float | None) -> Vector:
    if metric == "pinball" and quantile is not None:
        return metrics.pinball_loss(e, quantile)
    return e if metric == "mean_residual" else e**2 if metric in ("rmse", "mse", "r2") else abs(e)


def _units_in_order(data: Predictions) -> tuple[NDArray[np.intp] | None, dict[str, float]]:
    """Each row's unit, numbered so that neighbours follow, and the models that they miss alike."""
    steps = np.diff(data.actual)
    if not data.clusters:
        # Sorting by the actual value lines residuals up too, and does no harm.
        is_sorted = (steps >= 0).all() or (steps <= 0).all()
        return None, {} if is_sorted else _alike(data, np.arange(len(data.actual)))
    codes = data.clusters.codes
    when = np.arange(len(codes)) if data.steps is None else data.steps
    by_arrival = np.argsort(np.argsort(np.bincount(codes, when) / np.bincount(codes)))[codes]
    # With no time given, the order may be that of the rows or that of the labels.
    orders = [by_arrival] if data.steps is not None else [by_arrival, codes]
    best = max(orders, key=lambda unit: max(_correlations(data, unit).values()))
    return best, _alike(data, best)


def _correlations(data: Predictions, unit: NDArray[np.intp]) -> dict[str, float]:
    sizes = np.bincount(unit)
    return {
        name: neighbour_correlation(np.bincount(unit, data.actual - data.predicted[name]) / sizes)
        for name in data.models
    }


def _alike(data: Predictions, unit: NDArray[np.intp]) -> dict[str, float]:
    by_chance = -special.ndtri(FALSE_ALARMS / len(data.models)) / np.sqrt(unit.max() + 1)
    least = max(NEIGHBOUR_CORRELATION, by_chance)
    return {name: r for name, r in _correlations(data, unit).items() if r > least}


def _scores(scorers: Scorers, actual: Vector, predicted: Vector) -> Scores:
    scores: Scores = {}
    for name, metric in scorers.items():
        try:
            scores[name] = metric(actual, predicted)
        except metrics.UndefinedMetricError:
            scores[name] = None
    return scores


def _segments(
    scorers: Scorers, actual: Vector, predicted: Vector, grouping: Grouping
) -> list[Segment]:
    return [
        Segment(label, len(rows), _scores(scorers, actual[rows], predicted[rows]))
        for label, rows in zip(grouping.labels, grouping.members(), strict=True)
    ]


def _worst(size: Vector) -> list[int]:
    cut = max(0, len(size) - WORST_ROWS)
    candidates = np.flatnonzero(size >= np.partition(size, cut)[cut])
    return candidates[np.argsort(-size[candidates], kind="stable")[:WORST_ROWS]].tolist()
