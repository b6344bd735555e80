"""Intervals cover the truth, and findings appear when they should and not otherwise."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from course_utils import metrics
from course_utils.evaluation import report
from course_utils.evaluation.statistics import definitions, units

CLAIMS = {"bias", "dominant_rows", "weak_segment", "weak_range", "dependent_rows"}


def kinds(result):
    return {finding.kind: " ".join(finding.evidence) for finding in result.findings}


def sample(seed, n=400):
    rng = np.random.default_rng(seed)
    signal = rng.uniform(50, 150, n)
    return rng, signal, signal + rng.normal(0, 5, n)


@pytest.mark.parametrize("max_units", [5_000, 500], ids=["rows", "bundles"])
def test_intervals_match_scipy(max_units, monkeypatch):
    monkeypatch.setattr(units, "MAX_UNITS", max_units)
    rng, signal, _ = sample(0, 2_000)
    y = signal + rng.laplace(0, 5, 2_000)
    intervals = report(y, signal).to_dict()["intervals"]["predicted"]
    for name in ("mae", "mse", "rmse", "median_ae", "r2", "mape", "wape"):
        low, high = stats.bootstrap(
            (y, signal),
            getattr(metrics, name),
            paired=True,
            n_resamples=1500,
            method="percentile",
            random_state=1,
        ).confidence_interval
        assert intervals[name] == pytest.approx((low, high), abs=0.15 * (high - low)), name


def test_intervals_cover_the_truth_when_rows_come_in_clusters():
    covered = Counter()
    day = np.repeat(np.arange(40), 10)
    truth = {"mean_residual": 0, "rmse": 2**0.5, "median_ae": 2**0.5 * stats.norm.ppf(0.75)}
    for seed in range(100):
        rng, signal, _ = sample(seed)
        y = signal + rng.normal(size=40)[day] + rng.normal(size=400)
        intervals = report(y, signal, cluster=day).to_dict()["intervals"]["predicted"]
        covered.update(m for m in truth if intervals[m][0] <= truth[m] <= intervals[m][1])
    assert all(covered[metric] >= 88 for metric in truth), covered


@pytest.mark.parametrize("n", [25, 150])
def test_well_behaved_data_rarely_raises_a_claim(n):
    seeds, raised = 200, Counter()
    for seed in range(seeds):
        rng, signal, y = sample(seed, n)
        twins = {name: signal + rng.normal(0, 2, n) for name in "ab"}
        result = report(y, twins, by=rng.integers(3, size=n))
        raised.update(kinds(result).keys() & CLAIMS)
        raised.update(d.metric for d in result.analysis.differences if d.better)
    for kind, count in raised.items():
        assert count <= stats.binom.ppf(0.999, seeds, 0.01 if kind in CLAIMS else 0.05), raised


@pytest.mark.parametrize(("n", "warned"), [(50, True), (400, False)])
def test_a_small_sample_is_told_that_its_intervals_may_be_too_narrow(n, warned):
    _, signal, y = sample(0, n)
    assert ("too narrow" in report(y, signal).to_dict()["interval_method"]) == warned


def test_bias_is_named_with_its_direction():
    _, signal, y = sample(1)
    assert "too high" in kinds(report(y, signal + 3))["bias"]
    assert "too low" in kinds(report(y, signal - 3))["bias"]


def test_a_detectable_but_tiny_bias_is_not_a_finding():
    _, signal, y = sample(1, 100_000)
    result = report(y, signal + 0.15)
    assert result.to_dict()["intervals"]["predicted"]["mean_residual"][1] < 0
    assert not kinds(result).keys() & CLAIMS


def test_weak_segment_and_weak_range():
    rng, signal, y = sample(2)
    group = rng.choice(["north", "south", "west"], 400)
    found = kinds(report(y, signal + 20 * (group == "west") * rng.normal(size=400), by=group))
    assert "is west" in found["weak_segment"]
    assert "north" not in found["weak_segment"]
    assert "weak_range" in kinds(report(y + 20 * (signal < 70) * rng.normal(size=400), signal))


def test_the_true_mean_of_skewed_claims_is_not_faulted():
    rng = np.random.default_rng(0)
    mean = rng.lognormal(6, 0.5, 4000)
    y = rng.gamma(0.4, mean / 0.4)
    on_rmse = kinds(report(y, mean, train=y, metric="RMSE"))
    assert "beats_baseline" in on_rmse
    assert not {"misses_baseline", "weak_range"} & on_rmse.keys()


def test_several_wrong_labels_do_not_hide_each_other():
    _, signal, y = sample(0, 150)
    y[[3, 40, 77, 120]] = 999
    assert "rows 3, 40, 77 and 120" in kinds(report(y, signal))["dominant_rows"]


def test_a_new_metric_needs_only_its_definition(monkeypatch):
    doubled = replace(
        definitions.METRICS["mae"], label="Twice MAE", from_means=lambda mean: 2 * mean
    )
    monkeypatch.setitem(definitions.METRICS, "twice", doubled)
    _, signal, y = sample(0)
    result = report(y, signal)
    intervals = result.intervals["predicted"]
    assert intervals["twice"] == pytest.approx([2 * end for end in intervals["mae"]])
    assert "Twice MAE" in result.show().html


def test_five_houses():
    result = report([200, 250, 300, 350, 900], {"A": [210, 240, 310, 340, 620]})
    assert (result.models["A"]["mae"], result.models["A"]["mse"]) == (64, 15_760)
    assert "row 4 alone causes 99.5%" in kinds(result)["dominant_rows"]


def test_four_rows_split_the_metrics_but_prove_nothing():
    found = kinds(report([2, 4, 6, 8], {"A": [2, 4, 6, 2], "B": [0, 2, 4, 6]}))
    assert "“A” has the lowest MAE (1.50 against 2.00)" in found["metrics_disagree"]
    assert {"few_rows", "negative_r2"} <= found.keys()
    assert not {"clear_difference", "bias"} & found.keys()


def test_pairing_sees_a_gap_that_overlapping_intervals_hide():
    _, signal, y = sample(3)
    result = report(y, {"worse": signal, "better": signal + 0.02 * (y - signal)})
    intervals = result.to_dict()["intervals"]
    assert intervals["better"]["mae"][1] > intervals["worse"]["mae"][0]
    assert "“better” is ahead of “worse”" in kinds(result)["clear_difference"]
    assert "tie" in kinds(report(y, {"a": signal, "b": signal}))["within_noise"]


def test_baselines():
    _, signal, y = sample(4)
    found = kinds(report(y, {"good": signal, "bad": signal + 80}, train=signal))
    assert "“good”" in found["beats_baseline"]
    assert "“bad”" not in found["beats_baseline"]
    assert "worse" in found["misses_baseline"]


def test_undefined_metrics_are_none_with_a_reason():
    result = report([0, 10, 20], [1, 9, 22])
    assert result.models["predicted"]["mape"] is None
    assert "zero in 1 row: 0" in kinds(result)["undefined_mape"]
    result = report([0.1] * 3, [0.2] * 3)
    assert result.models["predicted"]["r2"] is None
    assert "undefined_r2" in kinds(result)


def test_rows_in_batches_are_noticed_until_the_batch_is_named():
    rng, signal, y = sample(5)
    day = np.repeat(np.arange(40), 10)
    y += rng.normal(0, 10, 40)[day]
    assert "dependent_rows" in kinds(report(y, signal))
    assert "dependent_rows" not in kinds(report(y, signal, cluster=day))


NUMBERS = st.sampled_from([0, 0.1, 1e-50, -1e50]) | st.integers(-5, 5) | st.floats(1e-3, 1e9)


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), min_size=1, max_size=8), st.integers(1, 30))
def test_any_numbers_give_a_report(rows, repeats):
    y, a, b = np.array(rows * repeats, float).T
    result = report(y, {"a": a, "b": b}, by=b, train=a)
    assert "NaN" not in result.to_json()
    assert "nan" not in str(result).split()
    assert sum(group["n"] for group in result.to_dict()["ranges"]["a"].values()) == len(y)
    for ends in filter(None, result.to_dict()["intervals"]["a"].values()):
        assert ends[0] <= ends[1]
