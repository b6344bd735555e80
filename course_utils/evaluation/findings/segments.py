"""Findings on the groups and ranges in which a model does badly."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from course_utils.evaluation.findings.registry import alarm_rate, finding, testable
from course_utils.evaluation.notation import LABELS
from course_utils.evaluation.reading.segments import Grouping, by_range
from course_utils.evaluation.statistics.analysis import MIN_FOR_CLAIMS, Analysis, Segment
from course_utils.wording import counted, printable, quoted, significant

WEAK_RATIO, WORSE_THAN_BASELINE, STRONG_LEAN = 1.5, 1.05, 0.7
_MOST_NAMED = 3


@finding("A segment is weak", 4, "Report it separately, and ask what the model can't see there.")
def weak_segment(a: Analysis) -> Iterator[str]:
    groups = a.data.groups
    if not groups or groups.name == a.data.target:
        return
    for name in testable(a):
        losing, where = list(_losing_to_baseline(a, name, groups)), f"{quoted(groups.name)} is"
        texts = [text for _, text in losing]
        for code, inside in _large_errors(a, name, groups, a.models[name].groups):
            if code not in dict(losing) and not _is_excused(a, name, inside):
                texts.append(_described(a, name, a.models[name].groups[code], inside, where))
            if len(texts) >= _MOST_NAMED:
                break
        yield from texts[:_MOST_NAMED]


@finding(
    "The groups come from the actual value",
    9,
    "Group by the prediction, or by something known beforehand.",
)
def grouped_by_actual(a: Analysis) -> Iterator[str]:
    if a.data.groups and a.data.groups.name == a.data.target:
        yield "Even an ideal model looks too low on the largest values, too high on the smallest."


@finding("Errors depend on the prediction", 9, "One overall figure won't describe every range.")
def weak_range(a: Analysis) -> Iterator[str]:
    for name in testable(a):
        ranges, segments = by_range(name, a.data.predicted[name]), a.models[name].ranges
        for code, inside in _large_errors(a, name, ranges, segments):
            yield _described(a, name, segments[code], inside, "it predicts")


def _losing_to_baseline(a: Analysis, name: str, groups: Grouping) -> Iterator[tuple[int, str]]:
    if not a.data.baselines:
        return
    metric = a.deciding[0]
    baseline = a.ranked(a.data.baselines, metric)[0]
    excess = a.losses(name, metric) - a.losses(baseline, metric)
    for code, pair in enumerate(zip(a.models[name].groups, a.models[baseline].groups, strict=True)):
        own, simple = (segment.scores[metric] or 0 for segment in pair)
        if own > WORSE_THAN_BASELINE * simple:
            chance = a.bootstrap.chance_of_mean(excess, groups.codes == code) / 2
            if chance < alarm_rate(a) / len(groups.labels):
                yield (
                    code,
                    (
                        f"{quoted(name)} loses to {quoted(baseline)} where {quoted(groups.name)} is "
                        f"{printable(pair[0].label)} ({counted(pair[0].n)}): {LABELS[metric]} "
                        f"{a.in_units(significant(own))} against {significant(simple)}."
                    ),
                )


def _large_errors(
    a: Analysis, name: str, grouping: Grouping, segments: list[Segment]
) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """The segments, worst first, whose MAE is well above the others'."""
    size = np.abs(a.residuals(name))
    total = size.sum()
    for code, segment in sorted(enumerate(segments), key=lambda s: -(s[1].scores["mae"] or 0)):
        mae, others = segment.scores["mae"] or 0, a.n - segment.n
        if others >= MIN_FOR_CLAIMS and mae * others >= WEAK_RATIO * (total - mae * segment.n):
            inside = grouping.codes == code
            if a.bootstrap.chance_of_excess(size, inside) < alarm_rate(a) / len(segments):
                yield code, inside


def _is_excused(a: Analysis, name: str, inside: NDArray[np.bool_]) -> bool:
    """Whether the errors there are no more than larger values, or the baseline's own, explain."""
    e = a.residuals(name)
    if a.quantile is None and abs(e[inside].mean()) >= STRONG_LEAN * abs(e[inside]).mean():
        return False
    yardsticks = [a.data.actual]
    if a.data.baselines:
        yardsticks.append(a.residuals(a.ranked(a.data.baselines, "mae")[0]))
    here, elsewhere = abs(e[inside]).mean(), abs(e[~inside]).mean()
    return any(
        here * abs(stick[~inside]).mean() < WEAK_RATIO * elsewhere * abs(stick[inside]).mean()
        for stick in yardsticks
    )


def _described(
    a: Analysis, name: str, segment: Segment, inside: NDArray[np.bool_], where: str
) -> str:
    mae, lean = segment.scores["mae"] or 0, segment.scores["mean_residual"] or 0
    text = (
        f"{quoted(name)} has MAE {a.in_units(significant(mae))} where {where} "
        f"{printable(segment.label)} ({counted(segment.n)}), "
        f"against {significant(abs(a.residuals(name)[~inside]).mean())} elsewhere."
    )
    if abs(lean) >= mae / 2:
        text += f" There it averages {significant(abs(lean))} too {'low' if lean > 0 else 'high'}."
    return text
