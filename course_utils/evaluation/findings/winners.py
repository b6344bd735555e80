"""Findings on which model is best, and whether it beats a simple rule."""

from collections.abc import Iterator

from course_utils.evaluation.findings.registry import finding
from course_utils.evaluation.notation import digits_to_part, score, span
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.wording import counted, listed, quoted


@finding("Better than the baseline", 8, "This holds only if no model was trained on these rows.")
def beats_baseline(a: Analysis) -> Iterator[str]:
    yield from _against_baseline(a, winning=True)


def _on_baseline(a: Analysis) -> str:
    advice = (
        "A model is useful only if it beats the simple rule on the metric that matches your costs."
    )
    if len(a.deciding) == 1:
        return advice
    return (
        f"{advice} MAE suits a model of the median, and RMSE one of the mean. Choose with --metric."
    )


@finding("Not shown to beat the baseline", 8, _on_baseline)
def misses_baseline(a: Analysis) -> Iterator[str]:
    yield from _against_baseline(a, winning=False)


@finding("One model leads", 9, "Whether the gap matters depends on what an error costs.")
def clear_difference(a: Analysis) -> Iterator[str]:
    yield from _leader_against_runner_up(a, clear=True)


@finding(
    "A difference could be chance",
    9,
    "Other rows could reverse the order. This does not show that the models are equally good.",
)
def within_noise(a: Analysis) -> Iterator[str]:
    yield from _leader_against_runner_up(a, clear=False)


@finding(
    "The metrics disagree",
    2,
    "Choose by cost: MAE if every unit of error costs the same, RMSE if large errors cost more.",
)
def metrics_disagree(a: Analysis) -> Iterator[str]:
    if len(a.deciding) < 2:
        return
    by_mae, by_rmse = (a.ranked(a.data.models, metric)[0] for metric in a.deciding)
    gaps = [a.between(by_mae, by_rmse, metric) for metric in a.deciding if by_mae != by_rmse]
    if gaps and all(abs(gap.difference) > 1e-9 * a.value(by_mae, gap.metric) for gap in gaps):
        unsure = [a.metrics[gap.metric].label for gap in gaps if not gap.better]
        yield (
            f"On these rows {quoted(by_mae)} has the lowest MAE "
            f"({_both(a, 'mae', by_mae, by_rmse)}) and {quoted(by_rmse)} the lowest RMSE "
            f"({_both(a, 'rmse', by_rmse, by_mae)})."
            + (f" The gap in {listed(unsure)} could be chance." if unsure else "")
        )


def _both(a: Analysis, metric: str, one: str, other: str) -> str:
    values = a.between(one, other, metric).values
    digits = digits_to_part(a, metric, *values.values())
    return " against ".join(score(a, metric, values[name], digits) for name in (one, other))


def _against_baseline(a: Analysis, winning: bool) -> Iterator[str]:
    if not (a.data.baselines and a.can_claim):
        return
    for name in a.data.models:
        by_baseline: dict[str, list[str]] = {}
        for metric in a.deciding:
            # To beat the baselines is to beat them all.
            unbeaten = [b for b in a.data.baselines if a.between(name, b, metric).better != name]
            baseline = a.strongest_baseline(name, metric)
            baseline = baseline if baseline in unbeaten or not unbeaten else unbeaten[0]
            gap = a.between(name, baseline, metric)
            if (gap.better == name) == winning:
                unsure = (
                    "which could be chance" if gap.interval else "with no interval to judge it by"
                )
                verdict = {name: "", baseline: ", which is worse", None: f", {unsure}"}[gap.better]
                clause = f"{a.metrics[metric].label} {_both(a, metric, name, baseline)}{verdict}"
                by_baseline.setdefault(baseline, []).append(clause)
        for baseline, clauses in by_baseline.items():
            rows = a.models[baseline].n
            which = f", on the {counted(rows)} that both predict" if rows < a.n else ""
            yield f"{quoted(name)} compared with {quoted(baseline)}{which}: {'; '.join(clauses)}."


def _leader_against_runner_up(a: Analysis, clear: bool) -> Iterator[str]:
    if len(a.data.models) < 2 or not a.can_claim:
        return
    for metric in a.deciding:
        leader, *others = a.ranked(a.data.models, metric)
        # To lead is to beat them all; the nearest one that isn't beaten is the one to name.
        unbeaten = [name for name in others if a.between(leader, name, metric).better != leader]
        rival = (unbeaten or others)[0]
        gap = a.between(leader, rival, metric)
        if gap.interval and clear != bool(unbeaten):
            sign = -1 if gap.difference < 0 else 1
            low, high = sorted(sign * end for end in gap.interval)
            lead = score(a, metric, abs(gap.difference))
            yield (
                f"On {a.metrics[metric].label}, {quoted(leader)} is ahead of {quoted(rival)} by "
                f"{a.in_units(lead) if a.metrics[metric].is_in_units else lead} "
                f"(95% confidence interval {span(a, metric, (low, high))})."
                if gap.difference
                else f"On {a.metrics[metric].label}, {quoted(leader)} and {quoted(rival)} tie."
            )
