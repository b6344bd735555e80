"""Findings on the groups and ranges in which a model does badly."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from course_utils.evaluation.findings.registry import alarm_rate, finding, testable
from course_utils.evaluation.notation import score
from course_utils.evaluation.reading.segments import Grouping, by_range
from course_utils.evaluation.statistics.analysis import MIN_FOR_CLAIMS, Analysis
from course_utils.evaluation.statistics.scores import Segment, value_on
from course_utils.wording import counted, printable, quoted, significant

WEAK_RATIO = 1.5
WORSE_THAN_BASELINE = 1.05
STRONG_BIAS = 0.7
_MOST_NAMED = 3


@finding(
    "A segment is weak",
    4,
    "Report it separately, and look for a feature that the model lacks there.",
)
def weak_segment(a: Analysis) -> Iterator[str]:
    groups = a.data.groups
    if not groups or groups.name == a.data.target:
        return
    for name in testable(a):
        losing = list(_losing_to_baseline(a, name, groups))
        where = f"{quoted(groups.name)} is"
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


@finding("One range of predictions is weak", 9, "Report it separately, and plot its residuals.")
def weak_range(a: Analysis) -> Iterator[str]:
    for name in testable(a):
        ranges = by_range(name, a.data.predicted[name])
        segments = a.models[name].ranges
        for code, inside in _large_errors(a, name, ranges, segments):
            if not _only_grows(a, name, code, inside):
                yield _described(a, name, segments[code], inside, "it predicts")


def _only_grows(a: Analysis, name: str, code: int, inside: NDArray[np.bool_]) -> bool:
    """Errors that grow with the prediction (heteroscedasticity) are no fault: the true mean has them."""
    e = a.residuals(name)
    if a.quantile is None and abs(e[inside].mean()) >= STRONG_BIAS * abs(e[inside]).mean():
        return False
    ranges = a.models[name].ranges
    # Below zero, errors grow towards the lower ranges.
    sides = [
        ranges[code + 1 :],
        *([ranges[:code]] if a.data.predicted[name][inside].mean() < 0 else []),
    ]
    own = ranges[code].scores["mae"] or 0
    return any(all(own < WEAK_RATIO * (r.scores["mae"] or 0) for r in side) for side in sides)


def _losing_to_baseline(a: Analysis, name: str, groups: Grouping) -> Iterator[tuple[int, str]]:
    metric = a.deciding[0]
    if not a.data.baselines or a.metrics[metric].from_means is None:
        return
    baseline = a.strongest_baseline(name, metric)
    own_losses = a.losses(name, metric)
    simple_losses = a.losses(baseline, metric)
    for code, members in enumerate(groups.members()):
        # The naive forecast has no loss where a row has no past.
        members = members[np.isfinite(simple_losses[members])]
        if own_losses[members].sum() <= WORSE_THAN_BASELINE * simple_losses[members].sum():
            continue
        inside = np.zeros(a.n, bool)
        inside[members] = True
        chance = a.units.chance_of_mean(own_losses - simple_losses, inside) / 2
        if chance < alarm_rate(a) / len(groups.labels):
            own, simple = (
                score(a, metric, value_on(a.metrics[metric], a.data, each, inside))
                for each in (name, baseline)
            )
            where = f"{quoted(groups.name)} is {printable(groups.labels[code])}"
            text = (
                f"{quoted(name)} loses to {quoted(baseline)} where {where} "
                f"({counted(len(members))}): {a.metrics[metric].label} {own} against {simple}."
            )
            yield code, text


def _large_errors(
    a: Analysis, name: str, grouping: Grouping, segments: list[Segment]
) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """The segments, worst first, whose MAE is well above the others'."""
    size = np.abs(a.residuals(name))
    total = size.sum()
    for code, segment in sorted(enumerate(segments), key=lambda s: -(s[1].scores["mae"] or 0)):
        mae = segment.scores["mae"] or 0
        others = a.n - segment.n
        if others >= MIN_FOR_CLAIMS and mae * others >= WEAK_RATIO * (total - mae * segment.n):
            inside = grouping.codes == code
            if a.units.chance_of_excess(size, inside) < alarm_rate(a) / len(segments):
                yield code, inside


def _is_excused(a: Analysis, name: str, inside: NDArray[np.bool_]) -> bool:
    """Whether the errors there are no more than larger values, or the baseline's own, explain."""
    e = a.residuals(name)
    if a.quantile is None and abs(e[inside].mean()) >= STRONG_BIAS * abs(e[inside]).mean():
        return False
    yardsticks = [a.data.actual]
    if a.data.baselines:
        yardsticks.append(a.residuals(a.strongest_baseline(name, "mae")))
    here = abs(e[inside]).mean()
    elsewhere = abs(e[~inside]).mean()
    return any(
        here * np.nanmean(abs(stick[~inside]))
        < WEAK_RATIO * elsewhere * np.nanmean(abs(stick[inside]))
        for stick in yardsticks
        if np.isfinite(stick[inside]).any() and np.isfinite(stick[~inside]).any()
    )


def _described(
    a: Analysis, name: str, segment: Segment, inside: NDArray[np.bool_], where: str
) -> str:
    mae = segment.scores["mae"] or 0
    bias = segment.scores["mean_residual"] or 0
    text = (
        f"{quoted(name)} has MAE {a.in_units(significant(mae))} where {where} "
        f"{printable(segment.label)} ({counted(segment.n)}), "
        f"against {significant(abs(a.residuals(name)[~inside]).mean())} elsewhere."
    )
    if abs(bias) >= mae / 2:
        text += f" There it averages {significant(abs(bias))} too {'low' if bias > 0 else 'high'}."
    return text
