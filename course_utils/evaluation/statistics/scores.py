"""One model's scores: overall with their intervals, by segment, and its worst rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.evaluation.reading.predictions import Predictions
from course_utils.evaluation.reading.segments import Grouping, by_range
from course_utils.evaluation.statistics.bootstrap import Bootstrap, Interval
from course_utils.evaluation.statistics.definitions import Metric
from course_utils.evaluation.statistics.units import Rows, chosen

WORST_ROWS = 10

Scores = dict[str, float | None]


@dataclass(frozen=True)
class Segment:
    label: str
    n: int
    scores: Scores


@dataclass(frozen=True)
class Model:
    # A naive forecast has none for the rows with no past.
    n: int
    scores: Scores
    intervals: dict[str, Interval | None]
    groups: list[Segment]
    ranges: list[Segment]
    worst: list[int]  # positions, largest error first


@dataclass(frozen=True)
class Scored:
    """One metric of one model, on some rows."""

    value: float | None
    draws: Vector
    losses: Vector


def scored(
    metric: Metric, data: Predictions, name: str, bootstrap: Bootstrap, rows: Rows
) -> Scored:
    terms = _terms(metric, data, name, rows)
    return Scored(_value(metric, terms), bootstrap.draws(metric, terms, rows), terms[0])


def value_on(metric: Metric, data: Predictions, name: str, rows: Rows) -> float | None:
    return _value(metric, _terms(metric, data, name, rows))


def score_model(
    metrics: Mapping[str, Metric], data: Predictions, name: str, bootstrap: Bootstrap
) -> Model:
    rows = data.rows_of(name)
    predicted = chosen(data.predicted[name], rows)
    groups = data.groups.within(rows) if data.groups else None
    in_groups = _unscored(groups)
    in_ranges = _unscored(by_range(name, predicted))
    model = Model(
        n=len(predicted),
        scores={},
        intervals={},
        groups=[segment for segment, _ in in_groups],
        ranges=[segment for segment, _ in in_ranges],
        worst=_worst(
            np.nan_to_num(abs(data.actual - data.predicted[name]), nan=-1), len(predicted)
        ),
    )
    for key, metric in metrics.items():
        terms = _terms(metric, data, name, rows)
        model.scores[key] = _value(metric, terms)
        model.intervals[key] = None
        if model.scores[key] is not None:
            ends = bootstrap.interval(bootstrap.draws(metric, terms, rows), terms[0], rows)
            # Widening must not carry an end past what the metric can be.
            model.intervals[key] = ends and (
                max(ends[0], metric.lowest),
                min(ends[1], metric.highest),
            )
        for segment, members in (*in_groups, *in_ranges):
            segment.scores[key] = _value(metric, tuple(term[members] for term in terms))
    return model


def _terms(metric: Metric, data: Predictions, name: str, rows: Rows) -> tuple[Vector, ...]:
    actual = chosen(data.actual, rows)
    with np.errstate(all="ignore"):
        return metric.terms(actual, actual - chosen(data.predicted[name], rows))


def _value(metric: Metric, terms: tuple[Vector, ...]) -> float | None:
    if not len(terms[0]):
        return None
    with np.errstate(all="ignore"):
        if metric.from_means is None:
            value = float(np.median(terms[0]))
        else:
            value = float(metric.from_means(*(term.mean() for term in terms)))
    return value if math.isfinite(value) else None


def _unscored(grouping: Grouping | None) -> list[tuple[Segment, NDArray[np.intp]]]:
    pairs = zip(grouping.labels, grouping.members(), strict=True) if grouping else ()
    return [(Segment(label, len(members), {}), members) for label, members in pairs]


def _worst(size: Vector, most: int) -> list[int]:
    count = min(most, WORST_ROWS)
    candidates = np.flatnonzero(size >= np.partition(size, -count)[-count])
    return candidates[np.argsort(-size[candidates], kind="stable")[:count]].tolist()
