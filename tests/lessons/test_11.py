import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from course_utils import bank, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import band_edges, calibration_size
from course_utils.student.givens import as_arrays


def summary(y, lower, upper, rows):
    band = y[rows], lower[rows], upper[rows]
    return metrics.coverage(*band), metrics.interval_score(*band, 0.9)


def three_bands(lesson, train, calibration):
    y, plain = lesson["y"], lesson["forecast"](train)
    reach = 1.645 * metrics.rmse(y[calibration], plain[calibration])
    lower, upper = lesson["quantile_band"](train)
    margin = lesson["margin_for"](y[calibration], lower[calibration], upper[calibration], 0.9)
    return (plain - reach, plain + reach), (lower, upper), (lower - margin, upper + margin)


def deal(lesson, seed):
    days = lesson["bikes"]["date"].dt.day_of_year - 1
    place = np.random.default_rng(seed).permutation(365)[days]
    return place < 219, (place >= 219) & (place < 292), place >= 292


def test_the_worked_example(run_lesson):
    lesson = run_lesson(11)
    assert lesson["row_scores"].mean() == pytest.approx(20 * lesson["pinballs"])
    assert stats.norm.ppf(0.95) == pytest.approx(1.645, abs=5e-4)
    assert 2 * stats.norm.cdf(1) - 1 == pytest.approx(0.68, abs=5e-3)
    lesson.says(f"each unit outside adds {2 / lesson['alpha']:.0f}")
    answers = bank.question("price_of_a_near_miss").answers
    right = next(answer.text for answer in answers if answer.right)
    assert right == f"{metrics.interval_score([53], [20], [50], 0.8):.0f}"


@given(st.lists(st.tuples(*[st.integers(-50, 50)] * 3), min_size=1), st.floats(0.05, 0.99))
def test_the_score_is_two_pinball_losses(rows, level):
    y, *edges = np.transpose(rows)
    (lower, upper), alpha = np.sort(edges, axis=0), 1 - level
    both = metrics.pinball(y, lower, alpha / 2) + metrics.pinball(y, upper, 1 - alpha / 2)
    assert metrics.interval_score(y, lower, upper, level) == pytest.approx(2 / alpha * both)


def test_the_three_bands(run_lesson):
    lesson = run_lesson(11)
    y, train, calibration, test = (lesson[name] for name in ("y", "train", "calibration", "test"))
    bands = three_bands(lesson, train, calibration)
    fixed, quantiles, conformal = (summary(y, *band, test) for band in bands)
    cut = summary(y, bands[0][0].clip(min=0), bands[0][1], test)
    days = [lesson["bikes"]["date"][rows].nunique() for rows in (train, calibration, test)]
    lesson.says(
        f"It covers {fixed[0]:.0%}, as promised",
        f"from {fixed[1]:.0f} to {quantiles[1]:.0f}",
        f"the band covers {quantiles[0]:.0%} of the test hours",
        f"Why {conformal[0]:.0%}, and not 90%?",
        f"only falls to {cut[1]:.0f}",
        f"about {round(calibration.sum(), -2):,} calibration rows, but they come from {days[1]} days",
        f"only about {round(test.sum() / 24, -1):.0f} hours",
    )
    assert days == [219, 73, 73]
    assert cut[0] == fixed[0]
    assert conformal[1] < quantiles[1] < cut[1]
    assert np.mean(bands[0][0][test] < 0) == pytest.approx(1 / 3, abs=0.04)
    assert summary(y, *bands[1], train)[0] == pytest.approx(0.9, abs=0.015)
    assert test[lesson["day"]].all()
    savings = [np.mean(-lower[test].clip(max=0)) for lower, _ in bands]
    assert savings[0] == max(savings)


@pytest.mark.slow
def test_the_conclusions_survive_other_deals(run_lesson):
    lesson = run_lesson(11)
    y, hour, covered = lesson["y"], lesson["hour"], []
    for seed in range(30):
        train, calibration, test = deal(lesson, seed)
        bands = three_bands(lesson, train, calibration)
        fixed, quantiles, conformal = (summary(y, *band, test) for band in bands)
        assert conformal[1] < quantiles[1] < fixed[1]
        assert quantiles[0] < 0.85
        segments = (test, hour < 6, hour == 17)
        covered.append([summary(y, *bands[2], test & rows)[0] for rows in segments])
    overall, night, rush = np.mean(covered, axis=0)
    strayed = 100 * np.abs(np.array(covered)[:, 0] - 0.9).max()
    lesson.says(
        f"each of {len(covered)} deals",
        f"coverage averaged {overall:.0%}, and strayed by up to {strayed:.0f} points",
        f"averaged {night:.0%} at night and {rush:.0%} at 5 pm",
    )


def test_the_band_is_wider_without_the_weather(run_lesson, monkeypatch):
    lesson = run_lesson(11)

    def width():
        lower, upper = three_bands(lesson, lesson["train"], lesson["calibration"])[2]
        return np.mean((upper - lower)[lesson["test"]])

    with_weather = width()
    monkeypatch.setitem(lesson.names, "X", lesson["X"][["week", "hour", "working_day"]])
    assert width() > 1.05 * with_weather


def test_a_new_row_is_covered_in_18_of_its_20_places(run_lesson):
    margin_for, values, edge = run_lesson(11)["margin_for"], np.arange(20.0), np.zeros(19)
    covered = [new <= margin_for(values[values != new], edge, edge, 0.9) for new in values]
    assert sum(covered) == 18


def test_a_winter_band_fails_in_summer(run_lesson):
    lesson = run_lesson(11)
    y, later = lesson["y"], ~lesson["winter"]
    above = np.mean((y > lesson["high"] + lesson["extra"])[later])
    assert lesson["later"] < 0.7
    assert above > 0.85 * (1 - lesson["later"])
    assert y[later].mean() > 2 * y[~later].mean()


def test_only_the_hasty_model_leaves_the_diagonal(run_lesson):
    lesson = run_lesson(11)
    actual, hasty = lesson["actual"], lesson["hasty"]

    def gaps(y_hat):
        return [np.mean((actual - y_hat)[rows]) for rows in np.array_split(y_hat.argsort(), 5)]

    assert gaps(hasty)[0] < -40 < 40 < gaps(hasty)[-1]
    assert hasty.mean() == pytest.approx(actual.mean(), rel=0.06)
    assert np.abs(gaps(lesson["plain"][~lesson["train"]])).max() < 15


def test_the_first_band_is_right_only_on_average():
    scene = Session(band_edges.EXPLORER).scene
    assert [reading.value for reading in scene.readings] == pytest.approx([90, 96, 123], abs=0.5)
    assert all(f">{share}</text>" in scene.panels[1].marks_svg() for share in (100, 68))


def test_what_the_band_tasks_find_holds_however_they_are_done():
    y, warmth, corners = band_edges.RENTALS, band_edges.WARMTH, np.arange(0, 261, 2.0)
    lines = np.array([(cold, hot) for cold in corners for hot in corners])
    e = y - (lines[:, :1] + (lines[:, 1:] - lines[:, :1]) * warmth)
    # The score is one edge's pinball loss plus the other's, so each is worked out alone.
    low, high = (20 * np.maximum(q * e, (q - 1) * e).mean(axis=1) for q in (0.05, 0.95))
    lows, highs = np.flatnonzero(low < 100 - high.min()), np.flatnonzero(high < 100 - low.min())
    first, second = np.nonzero(low[lows, None] + high[highs] < 100)
    lower, upper = lows[first], highs[second]
    widths = lines[upper] - lines[lower]
    missed = (e < 0).sum(axis=1)[lower] + (e > 0).sum(axis=1)[upper]
    assert (widths[:, 1] > 2 * widths[:, 0]).all()
    assert 0 < missed.min() <= missed.max() <= 25

    middles = lines.mean(axis=1)
    narrow = min(
        low[middles == middle].min() + high[(middle <= middles) & (middles <= middle + 25)].min()
        for middle in np.unique(middles)
    )
    assert narrow > 150


@pytest.mark.parametrize("size", calibration_size.SIZES[1:])
def test_the_spread_of_coverage_is_that_of_real_calibration_sets(size):
    k = calibration_size.rank(size)
    assert k == math.ceil(Fraction(9, 10) * (size + 1))
    exact = 100 * stats.beta(k, size + 1 - k).ppf([0.05, 0.95])
    assert calibration_size.usual_range(size) == pytest.approx(exact, abs=0.01)
    # For values spread evenly from 0 to 1, a margin is its own coverage.
    margins = np.sort(np.random.default_rng(size).random((2000, size)))[:, k - 1]
    assert np.mean((exact[0] < 100 * margins) & (100 * margins < exact[1])) == pytest.approx(
        0.9, abs=0.025
    )


def test_what_the_size_tasks_find():
    usual_range, rank = calibration_size.usual_range, calibration_size.rank
    assert np.round(usual_range(50)).tolist() == [83, 96]
    assert 74 < usual_range(10)[0] < 75
    assert usual_range(500)[0] < 88 < usual_range(1000)[0]
    assert np.ptp(usual_range(500)) / np.ptp(usual_range(2000)) == pytest.approx(2, abs=0.02)
    assert min(size for size in range(1, 20) if rank(size) <= size) == 9


@pytest.mark.parametrize("seed", range(15))
def test_neither_width_nor_coverage_picks_the_best_range(seed):
    exercise = bank.exercise("best_of_three_bands")
    numbers = as_arrays(exercise.givens(seed))
    y = numbers["y"]
    narrowest = min("abc", key=lambda name: np.ptp(numbers[name]))
    safest = max("abc", key=lambda name: np.sum(y == y.clip(*numbers[name])))
    assert {exercise.check(name, seed).status for name in (narrowest, safest)} == {"wrong"}


@pytest.mark.parametrize("seed", range(15))
def test_forgetting_the_new_row_never_gives_the_right_margin(seed):
    exercise = bank.exercise("conformal_margin")
    numbers = exercise.givens(seed)
    margin = np.quantile(numbers["beyond"], numbers["level"], method="inverted_cdf")
    assert exercise.check(margin, seed).mistake == "rank_too_low"


def test_the_functions_pass_however_they_are_written():
    def coverage_by_loop(y_true, lower, upper):
        rows = zip(y_true, lower, upper, strict=True)
        return sum(low <= y <= high for y, low, high in rows) / len(y_true)

    def score_by_clipping(y_true, lower, upper, level):
        outside = np.abs(y_true - np.clip(y_true, lower, upper))
        return np.mean(upper - lower) + 2 * outside.mean() / (1 - level)

    def margin_from_the_middle(y_true, lower, upper, level):
        beyond = np.abs(y_true - (lower + upper) / 2) - (upper - lower) / 2
        return sorted(beyond)[math.ceil(level * (len(beyond) + 1)) - 1]

    for name, answer in (
        ("band_coverage", coverage_by_loop),
        ("interval_score", score_by_clipping),
        ("band_margin", margin_from_the_middle),
    ):
        assert bank.exercise(name).check(answer, 1).status == "correct"
