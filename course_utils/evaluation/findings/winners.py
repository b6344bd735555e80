"""Findings on which model is best, and whether it beats a simple rule."""

from collections.abc import Iterator

from course_utils.evaluation.findings.registry import finding
from course_utils.evaluation.notation import LABELS, digits_to_part, score, span
from course_utils.evaluation.statistics.analysis import MIN_FOR_CLAIMS, Analysis
from course_utils.wording import listed, quoted, significant


@finding("Better than the baseline", 8, "This holds only if no model was trained on these rows.")
def beats_baseline(a: Analysis) -> Iterator[str]:
    yield from _against_baseline(a, winning=True)


@finding("Not shown to beat the baseline", 8, "A model has to beat the simple rule to be of use.")
def misses_baseline(a: Analysis) -> Iterator[str]:
    yield from _against_baseline(a, winning=False)


@finding("One model leads", 9, "Whether the gap matters depends on what an error costs.")
def clear_difference(a: Analysis) -> Iterator[str]:
    yield from _leader_against_runner_up(a, clear=True)


@finding(
    "A difference is within noise",
    9,
    "Other rows could reverse the order. That doesn't show that the models are equally good.",
)
def within_noise(a: Analysis) -> Iterator[str]:
    yield from _leader_against_runner_up(a, clear=False)


@finding(
    "The metrics disagree",
    2,
    "Choose by cost: MAE if every unit of error costs the same, RMSE if large misses cost more.",
)
def metrics_disagree(a: Analysis) -> Iterator[str]:
    if len(a.deciding) < 2:
        return
    by_mae, by_rmse = (a.ranked(a.data.models, metric)[0] for metric in a.deciding)
    gaps = [a.between(by_mae, by_rmse, metric) for metric in a.deciding if by_mae != by_rmse]
    if gaps and all(abs(gap.difference) > 1e-9 * a.value(by_mae, gap.metric) for gap in gaps):
        unsure = [LABELS[gap.metric] for gap in gaps if not gap.better]
        yield (
            f"On these rows {quoted(by_mae)} has the lowest MAE "
            f"({_both(a, 'mae', by_mae, by_rmse)}) and {quoted(by_rmse)} the lowest RMSE "
            f"({_both(a, 'rmse', by_rmse, by_mae)})."
            + (f" The gap in {listed(unsure)} could be luck." if unsure else "")
        )


def _both(a: Analysis, metric: str, one: str, other: str) -> str:
    values = a.value(one, metric), a.value(other, metric)
    digits = digits_to_part(metric, *values)
    return " against ".join(score(metric, value, digits) for value in values)


def _against_baseline(a: Analysis, winning: bool) -> Iterator[str]:
    if not a.data.baselines or a.bootstrap.independent < MIN_FOR_CLAIMS:
        return
    for name in a.data.models:
        by_baseline: dict[str, list[str]] = {}
        for metric in a.deciding:
            baseline = a.ranked(a.data.baselines, metric)[0]
            better = a.between(name, baseline, metric).better
            if (better == name) == winning:
                verdict = {name: "", baseline: ", worse", None: ", within noise"}[better]
                clause = f"{LABELS[metric]} {_both(a, metric, name, baseline)}{verdict}"
                by_baseline.setdefault(baseline, []).append(clause)
        for baseline, clauses in by_baseline.items():
            yield f"{quoted(name)} beside {quoted(baseline)}: {'; '.join(clauses)}."


def _leader_against_runner_up(a: Analysis, clear: bool) -> Iterator[str]:
    if len(a.data.models) < 2 or a.bootstrap.independent < MIN_FOR_CLAIMS:
        return
    for metric in a.deciding:
        leader, *others = a.ranked(a.data.models, metric)
        # To lead is to beat them all; the nearest one that isn't beaten is the one to name.
        unbeaten = [name for name in others if a.between(leader, name, metric).better != leader]
        rival = (unbeaten or others)[0]
        gap = a.between(leader, rival, metric)
        if gap.interval and clear != bool(unbeaten):
            low, high = sorted(end if gap.first == rival else -end for end in gap.interval)
            yield (
                f"On {LABELS[metric]}, {quoted(leader)} is ahead of {quoted(rival)} by "
                f"{a.in_units(significant(abs(gap.difference)))} "
                f"(95% interval {span(metric, (low, high))})."
                if gap.difference
                else f"On {LABELS[metric]}, {quoted(leader)} and {quoted(rival)} tie."
            )
