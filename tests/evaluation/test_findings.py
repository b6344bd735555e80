"""Findings appear when they are true, and about as seldom as promised when they are not."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from benchmarks import findings
from course_utils import datasets, metrics, report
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
    result = report(table, "y", "old", train=y[:3], time="date", horizon=1)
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
    assert (
        kinds(result)["clear_difference"].evidence[0].startswith("On Pinball loss at 0.8, “high”")
    )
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
        result = report(table, "y", order, time="t", series="shop", horizon=1)
        assert result.models["last value"]["mae"] == pytest.approx((2 + 3 + 1 + 4) / 4)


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
        "%m/%d/%y %H:%M",
        "%m/%d/%Y %I:%M:%S %p",
        "%d-%b-%Y",
        "%m/%Y",
        "%G-W%V",
    ],
)
def test_dates_as_spreadsheets_write_them(style):
    dates = pd.date_range("2022-01-31", periods=30, freq="ME").strftime(style).to_numpy()
    result = report(np.arange(30), np.ones(30), time=dates[::-1])
    assert result.analysis.data.steps.tolist() == list(range(30))[::-1]
    with pytest.raises(CourseError, match="Row 30, column “time”, holds “soon”"):
        report(np.arange(31), np.ones(31), time=np.append(dates, "soon"))


@pytest.mark.parametrize(
    "times", [["1980Q4", "1980Q1", "1981Q1"], ["01-Jun-2025", "31-May-2025", "02-Jun-2025"]]
)
def test_quarters_and_month_names(times):
    assert report([1, 2, 3], [1, 2, 4], time=np.array(times)).analysis.data.steps.tolist() == [
        1,
        0,
        2,
    ]


def test_a_blank_date_is_left_out_only_when_that_is_allowed():
    table = {"y": [1, 2, 3], "p": [1, 2, 4], "day": ["2025-01-01", "", "2025-01-03"]}
    assert report(table, "y", "p", time="day", drop_missing=True).n == 2
    with pytest.raises(CourseError, match="--drop-missing"):
        report(table, "y", "p", time="day")


def test_without_a_horizon_no_naive_forecast_is_guessed():
    result = report(np.arange(30), np.ones(30), time=np.arange(30))
    assert "last value" not in result.models
    assert "No naive forecast was compared" in " ".join(result.to_dict()["notes"])


def test_cross_validation_output_is_compared_with_the_value_at_its_cutoff():
    days = pd.date_range("2025-01-01", periods=9)
    table = pd.DataFrame(
        {
            "unique_id": ["a"] * 6 + ["b"],
            "ds": [*days[1:7], days[6]],
            "cutoff": [*[days[0]] * 3, *[days[3]] * 4],
            "y": [1.0, 2, 4, 7, 11, 16, 900],
            "model": [1.0, 2, 4, 7, 11, 15, 100],
        }
    )
    result = report(table, "y", "model", time="ds", series="unique_id", horizon="cutoff")
    assert result.models["last value"]["mae"] == pytest.approx((3 + 7 + 12) / 3)
    compared = result.analysis.between("model", "last value", "mae")
    assert (compared.n, compared.values["model"]) == (3, pytest.approx(1 / 3))


def test_shocks_that_shops_share_name_few_false_winners():
    claims = findings.false_claims(40, 0, 40, time="day", cluster="shop")
    assert claims["winner"] <= 5
    assert claims["bias"] <= 1


def test_no_interval_is_never_called_noise():
    result = report([1, 2, 3], {"a": [1, 2, 4], "b": [2, 2, 5]})
    assert "within noise" not in str(result).lower()


def test_advice_names_only_options_that_were_not_given():
    bikes = datasets.path("bike_predictions.csv")
    result = report(bikes, "rentals", ["forest", "boosting"], time="date", cluster="hour")
    advice = " ".join(finding.advice for finding in result.findings)
    assert "--time" not in advice
    assert "--cluster" not in advice


@pytest.mark.parametrize("fault", findings.FINDINGS)
def test_the_faults_of_the_casebook_are_named(fault):
    assert findings.casebook(fault, range(4)) >= 0.9


def test_the_sound_tables_of_the_casebook_raise_few_alarms():
    assert findings.casebook("none", range(14)) <= 0.05


def test_one_crossed_row_of_a_band_is_named():
    table = {"y": [1, 2, 3], "low": [0, 3, 2], "high": [2, 1, 4]}
    with pytest.raises(CourseError, match="in 1 row: 1"):
        report(table, "y", interval=("low", "high"), level=0.9)
