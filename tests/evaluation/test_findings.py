"""Findings appear when they are true, and about as seldom as promised when they are not."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from course_utils import metrics, report
from course_utils.cli import main
from course_utils.errors import CourseError


def kinds(result):
    return {finding.kind: finding for finding in result.findings}


def drift(rng, days, memory):
    values = [rng.normal()]
    for _ in range(days - 1):
        values.append(memory * values[-1] + rng.normal(0, np.sqrt(1 - memory**2)))
    return np.array(values)


@pytest.mark.slow
@pytest.mark.parametrize("role", ["cluster", "time"])
@pytest.mark.parametrize("memory", [0.5, 0.9])
def test_errors_that_drift_give_few_false_claims(role, memory):
    biases = winners = 0
    for seed in range(100):
        rng, day = np.random.default_rng(seed), np.repeat(np.arange(60), 8)
        y = rng.normal(100, 20, len(day))
        models = {m: y + 3 * drift(rng, 60, memory)[day] + rng.normal(0, 3, len(y)) for m in "ab"}
        result = report(y, models, **{role: day})
        biases += "bias" in kinds(result)
        winners += bool(result.analysis.between("a", "b", "mae").better)
        for gap in result.analysis.differences:
            assert bool(gap.better) == bool(gap.interval and gap.interval[0] * gap.interval[1] > 0)
    assert biases <= 3
    assert winners <= 9


def test_drift_is_reported_even_with_a_cluster_and_a_large_lead_survives_it():
    rng, day = np.random.default_rng(1), np.repeat(np.arange(90), 8)
    y = rng.normal(100, 20, len(day))
    close = y + 3 * drift(rng, 90, 0.7)[day]
    order = rng.permutation(len(y))
    table = pd.DataFrame({"y": y, "close": close, "flat": 100, "day": day}).iloc[order]
    found = kinds(report(table, "y", "close", baseline="flat", cluster="day"))
    assert {"dependent_rows", "beats_baseline"} <= found.keys()


def test_an_old_copy_does_not_beat_the_last_value():
    y = 100 + np.cumsum(np.random.default_rng(0).normal(0, 1, 403))
    dates = pd.date_range("2024-01-01", periods=400).strftime("%d/%m/%Y")
    table = pd.DataFrame({"y": y[3:], "old": y[:-3], "date": dates}).sample(frac=1, random_state=0)
    result = report(table, "y", "old", train=y[:3], time="date")
    assert result.n == 400
    assert result.models["last value"]["mae"] == pytest.approx(np.abs(np.diff(y[3:])).mean(), 0.02)
    assert "misses_baseline" in kinds(result)
    assert "beats_baseline" not in kinds(result)


def test_dates_that_read_both_ways_are_refused():
    with pytest.raises(CourseError, match="day or the month first"):
        report([1, 2, 3], [1, 2, 4], time=np.array(["01/02/2024", "02/01/2024", "03/01/2024"]))


def test_mostly_zeros_are_not_judged_by_mae():
    rng = np.random.default_rng(0)
    mean = rng.uniform(0.05, 0.6, 3000)
    result = report(rng.poisson(mean), {"mean": mean, "nothing": 0 * mean})
    said = " ".join(f"{f.evidence} {f.advice}" for f in result.findings if f.kind != "mostly_zero")
    assert "mostly_zero" in kinds(result)
    assert "On RMSE, “mean” is ahead" in said
    assert "On MAE" not in said
    assert "Use MAE" not in said


def test_a_segment_is_judged_against_the_baseline_and_not_by_its_size():
    rng, shop = np.random.default_rng(0), np.tile(["small", "large"], 400)
    mean = np.where(shop == "small", 10.0, 200.0)
    y, usual = rng.poisson(mean), mean + rng.normal(0, 0.1 * np.sqrt(mean))
    for baseline in ({}, {"baseline": usual}, {"train": y}):
        assert "weak_segment" not in kinds(report(y, mean, by=shop, **baseline))
    found = kinds(report(y, mean + 4 * (shop == "small"), by=shop, baseline=usual))
    (evidence,) = found["weak_segment"].evidence
    assert "loses to" in evidence
    assert "small" in evidence


def test_signs_logs_and_stretch_are_noticed():
    rng = np.random.default_rng(0)
    fitted = np.exp(rng.normal(12, 0.4, 500))
    y = fitted * np.exp(rng.normal(0, 0.1, 500))
    assert not {"wrong_scale", "miscalibrated", "signed_mape"} & kinds(report(y, fitted)).keys()
    assert "wrong_scale" in kinds(report(y, np.log(fitted)))
    assert "wrong_scale" in kinds(report(np.log(y), fitted))
    stretched = fitted.mean() + 1.8 * (fitted - fitted.mean())
    assert "too wide" in kinds(report(y, stretched))["miscalibrated"].evidence[0]
    assert "signed_mape" in kinds(report(y - y.mean(), fitted - y.mean()))


def test_a_quantile_model_leads_on_its_own_loss():
    rng = np.random.default_rng(0)
    middle = rng.uniform(50, 150, 2000)
    y, high = middle + rng.normal(0, 10, 2000), middle + 8.4
    result = report(y, {"plain": middle, "high": high}, quantile=0.8)
    assert result.models["high"]["pinball"] == pytest.approx(metrics.pinball(y, high, 0.8))
    assert kinds(result)["clear_difference"].evidence[0].startswith("On Pinball loss, “high”")
    assert len(kinds(result)["clear_difference"].evidence) == 1
    assert "“plain”" in "".join(kinds(result)["missed_quantile"].evidence)
    assert "bias" not in kinds(result)


def test_a_band_is_scored_overall_and_by_segment(tmp_path):
    rng, hour = np.random.default_rng(0), np.tile(["night", "rush"], 1000)
    y = 100 + rng.normal(0, np.where(hour == "night", 2, 20))
    table = pd.DataFrame({"y": y, "low": 75, "high": 125, "hour": hour})
    result = report(table, "y", interval=("low", "high"), level=0.9, by="hour")
    band = result.to_dict()["band"]
    assert band["coverage"] == metrics.coverage(y, table.low, table.high)
    assert band["interval_score"] == pytest.approx(
        metrics.interval_score(y, table.low, table.high, 0.9)
    )
    assert (band["width"], band["groups"]["night"]["coverage"]) == (50, 1)
    assert band["intervals"]["coverage"][0] < band["coverage"] < band["intervals"]["coverage"][1]
    assert "rush" in kinds(result)["uneven_coverage"].evidence[0]
    table.to_csv(path := tmp_path / "band.csv", index=False)
    words = ["report", str(path), "--actual", "y", "--level", "0.9", "--interval"]
    assert (
        "The 90% band from low to high" in CliRunner().invoke(main, [*words, "low", "high"]).output
    )
    assert "lower end first" in CliRunner().invoke(main, [*words, "high", "low"]).output


def test_save_says_where(tmp_path, capsys):
    report([1, 2, 3], [1, 2, 4]).save(tmp_path / "out.html")
    assert str(tmp_path / "out.html") in capsys.readouterr().out


def test_the_naive_baseline_owes_nothing_to_the_models():
    y = np.array([10.0, 12, 15, 100, 99, 95])
    table = pd.DataFrame(
        {"y": y, "a": y + 1, "b": y + 50, "t": [1, 2, 3] * 2, "shop": list("aaabbb")}
    )
    for order in (["a", "b"], ["b", "a"]):
        result = report(table, "y", order, time="t", cluster="shop")
        assert result.models["last value"]["mae"] == pytest.approx((2 + 2 + 3 + 1 + 1 + 4) / 6)


@pytest.mark.parametrize(
    "style",
    [
        "%d-%b-%y",
        "%b-%y",
        "%Y-%m",
        "%m/%d/%y",
        "%d.%m.%y",
        "%B %Y",
        "%m.%Y",
        "%d%m%Y",
        "%m/%d/%Y %I:%M %p",
    ],
)
def test_dates_as_spreadsheets_write_them(style):
    dates = pd.date_range("2022-01-31", periods=30, freq="ME").strftime(style).to_numpy()
    result = report(np.arange(30), np.ones(30), time=dates[::-1])
    assert result.analysis.data.steps.tolist() == list(range(30))[::-1]
    with pytest.raises(CourseError, match="Row 30 has “soon”"):
        report(np.arange(31), np.ones(31), time=np.append(dates, "soon"))
