import math
import random
import re
import statistics
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from course_utils import bank, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import band_edges, calibration_size
from course_utils.student.givens import as_arrays
from tests.lessons.cards import (
    assert_solved_from_every_card,
    numbers_in,
    varied_exercises,
)


def summary(y, lower, upper, rows):
    band = y[rows], lower[rows], upper[rows]
    return metrics.coverage(*band), metrics.interval_score(*band, 0.9)


def three_bands(lesson, train, calibration):
    y, plain = lesson["y"], lesson["forecast"](train)
    reach = 1.645 * metrics.rmse(y[calibration], plain[calibration])
    lower, upper = lesson["quantile_band"](train)
    margin = lesson["margin_for"](np.maximum(lower - y, y - upper)[calibration], 0.9)
    return (plain - reach, plain + reach), (lower, upper), (lower - margin, upper + margin)


def random_split(lesson, seed):
    days = lesson["bikes"]["date"].dt.day_of_year - 1
    place = np.random.default_rng(seed).permutation(365)[days]
    return place < 219, (place >= 219) & (place < 292), place >= 292


def test_the_worked_example(run_lesson):
    lesson = run_lesson(11)
    assert lesson["row_scores"].mean() == pytest.approx(20 * lesson["pinballs"])
    assert stats.norm.ppf(0.95) == pytest.approx(1.645, abs=5e-4)
    assert stats.norm.ppf(0.975) == pytest.approx(1.96, abs=5e-4)
    assert 2 * stats.norm.cdf(1) - 1 == pytest.approx(0.68, abs=5e-3)
    lesson.says(f"each unit outside the interval adds {2 / lesson['alpha']:.0f}")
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
        f"The band covers {fixed[0]:.0%}, as promised",
        f"from {fixed[1]:.0f} to {quantiles[1]:.0f}",
        f"it covers only {quantiles[0]:.0%} of the test hours",
        f"Why does the CQR band cover {conformal[0]:.0%}, and not 90%?",
        f"new score of {cut[1]:.0f}",
        f"about {round(calibration.sum(), -2):,} calibration rows, but they come from {days[1]} days",
        f"only about {round(test.sum() / 24, -1):.0f} hours",
    )
    assert days == [219, 73, 73]
    assert (random_split(lesson, 0)[2] == test).all()
    assert cut[0] == fixed[0]
    assert conformal[1] < quantiles[1] < cut[1]
    assert np.mean(bands[0][0][test] < 0) == pytest.approx(1 / 3, abs=0.04)
    assert summary(y, *bands[1], train)[0] == pytest.approx(0.9, abs=0.015)
    assert test[lesson["day"]].all()
    savings = [np.mean(-lower[test].clip(max=0)) for lower, _ in bands]
    assert savings[0] == max(savings)


@pytest.mark.slow
def test_the_conclusions_survive_other_splits(run_lesson):
    lesson = run_lesson(11)
    y, hour, covered = lesson["y"], lesson["hour"], []
    for seed in range(30):
        train, calibration, test = random_split(lesson, seed)
        bands = three_bands(lesson, train, calibration)
        fixed, quantiles, conformal = (summary(y, *band, test) for band in bands)
        assert conformal[1] < quantiles[1] < fixed[1]
        assert quantiles[0] < 0.85
        segments = (test, hour < 6, hour == 17)
        covered.append([summary(y, *bands[2], test & rows)[0] for rows in segments])
    overall, night, rush = np.mean(covered, axis=0)
    lowest, highest = np.quantile(np.array(covered)[:, 0], [0, 1])
    lesson.says(
        f"each of {len(covered)} random splits",
        f"coverage averaged {overall:.0%}, and it was always between about {lowest:.0%} and {highest:.0%}",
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


def test_the_nine_rows_by_hand(run_lesson):
    lesson = run_lesson(11)
    errors = np.abs(lesson["nine_actual"] - lesson["nine_predicted"])
    margin = lesson["margin_for"](errors, 0.8)
    for row in (lesson["nine_actual"], lesson["nine_predicted"], errors):
        lesson.says(" | ".join(map(str, row)))
    lesson.says(
        ", ".join(map(str, sorted(errors))),
        f"which is {margin}. A new prediction of 300 gets the interval {300 - margin} to {300 + margin}",
    )


def test_a_new_row_is_covered_in_8_of_its_10_positions(run_lesson):
    margin_for = run_lesson(11)["margin_for"]
    errors = np.arange(10.0)
    assert sum(new <= margin_for(errors[errors != new], 0.8) for new in errors) == 8


def test_one_conformal_margin_still_fails_at_five_o_clock(run_lesson):
    lesson = run_lesson(11)
    covered = np.abs(lesson["y"] - lesson["plain"]) <= lesson["split_margin"]
    assert covered[lesson["test"]].mean() == pytest.approx(0.9, abs=0.03)
    assert covered[lesson["test"] & (lesson["hour"] == 17)].mean() < 0.8


def test_the_table_of_distances_beyond(run_lesson):
    for y, place in ((90, "below the interval"), (150, "inside"), (185, "above the interval")):
        run_lesson(11).says(f"{y}, {place} | {100 - y} | {y - 160} | {max(100 - y, y - 160)} |")


def test_a_winter_band_fails_in_summer(run_lesson):
    lesson = run_lesson(11)
    y, later = lesson["y"], ~lesson["winter"]
    above = np.mean((y > lesson["high"] + lesson["extra"])[later])
    assert lesson["later"] < 0.7
    assert above > 0.85 * (1 - lesson["later"])
    assert y[later].mean() > 2 * y[~later].mean()


def test_only_the_underfitted_model_leaves_the_diagonal(run_lesson):
    lesson = run_lesson(11)
    actual = lesson["actual"]
    underfitted = lesson["underfitted"]

    def gaps(y_hat):
        return [np.mean((actual - y_hat)[rows]) for rows in np.array_split(y_hat.argsort(), 5)]

    assert gaps(underfitted)[0] < -40 < 40 < gaps(underfitted)[-1]
    assert underfitted.mean() == pytest.approx(actual.mean(), rel=0.06)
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
        low[middles == middle].min() + high[(middle <= middles) & (middles <= middle + 30)].min()
        for middle in np.unique(middles)
    )
    assert narrow > 140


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


def test_a_quantile_that_lands_too_high_is_not_blamed_on_counting_from_zero():
    def textbook_quantile(beyond, level):
        k = math.ceil(level * (len(beyond) + 1))
        return np.quantile(beyond, k / len(beyond), method="higher")

    def as_a_function(y_true, lower, upper, level):
        return textbook_quantile(np.maximum(lower - y_true, y_true - upper), level)

    by_hand = bank.exercise("conformal_margin")
    for seed in range(10):
        number = by_hand.check(textbook_quantile(**by_hand.givens(seed)), seed)
        function = bank.exercise("band_margin").check(as_a_function, seed)
        for result in (number, function):
            assert result.mistake == "rank_too_high"
            assert "`np.quantile`" in result.message
            assert "from 0" not in result.message


def test_a_higher_quantile_at_the_level_is_named():
    def band_margin(y_true, lower, upper, level):
        return np.quantile(np.maximum(lower - y_true, y_true - upper), level, method="higher")

    assert bank.exercise("band_margin").check(band_margin, 1).mistake == "plain_quantile"


def dragged_bands(count):
    session = Session(band_edges.EXPLORER)
    chance = random.Random(11)
    for _ in range(count):
        if chance.random() < 0.1:
            session.reset(chance.choice(session.explorer.tasks).example)
        handle = chance.randrange(4)
        if chance.random() < 0.5:
            session.drag(0, handle, 0, chance.choice((-999, 999, chance.uniform(0, 270))))
        else:
            session.nudge(0, handle, 0, chance.randint(-3, 3))
        yield session


def test_no_handle_of_the_band_overlaps_another():
    # A diamond reaches 9.1 pixels from its centre.
    for session in dragged_bands(400):
        panel = session.scene.panels[0]
        places = [panel.to_pixels(handle.x, handle.y) for handle in panel.handles]
        assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 18


def test_the_band_tasks_tick_when_the_readings_meet_their_words():
    seen = set()
    for session in dragged_bands(600):
        coverage, width, score = (
            numbers_in(r.shown.replace(",", ""))[0] for r in session.scene.readings
        )
        ticks = [bool(task.reached(**session.state)) for task in session.explorer.tasks]
        assert ticks == [coverage == 100 and width >= 160, width <= 30, score < 100]
        seen.update(enumerate(ticks))
    assert len(seen) == 6


@pytest.mark.parametrize("place", range(len(calibration_size.SIZES)))
def test_the_size_tasks_tick_when_the_readings_meet_their_words(place):
    scene = calibration_size.draw(place)
    size, k, _ = (reading.value for reading in scene.readings)
    ends = [float(end) for end in re.findall(r"([\d.]+)%", scene.sentence)]
    ticks = [task.reached(place=place) for task in calibration_size.EXPLORER.tasks]
    assert ticks == [bool(ends) and 88 <= ends[0] < ends[1] <= 92, size == 10, k > size]


def constant_range_score(y, low, high, percent):
    outside = sum(max(low - value, value - high, 0) for value in y)
    return high - low + 200 / (100 - percent) * outside / len(y)


def coverage_and_width(card, y, lower, upper):
    edge, limit, side = re.search(r"`(\w+)` edge is (\d+) or (\w+)", card).groups()
    kept = []
    for time, low, high in zip(y, lower, upper, strict=True):
        difference = (low if edge == "lower" else high) - int(limit)
        if difference == 0 or (difference > 0) == (side == "more"):
            kept.append((100 * (low <= time <= high), high - low))
    return [statistics.mean(column) for column in zip(*kept, strict=True)]


def range_from_rmse(card, y, y_hat, tomorrow):
    percent, multiple = numbers_in(card)
    assert 2 * stats.norm.cdf(multiple) - 1 == pytest.approx(percent / 100, abs=1e-3)
    margin = multiple * math.dist(y, y_hat) / math.sqrt(len(y))
    return [tomorrow - margin, tomorrow + margin]


def window_cost(card):
    early, late = numbers_in(card)[:2]

    def cost(y_true, lower, upper):
        total = 0
        for time, low, high in zip(y_true, lower, upper, strict=True):
            total += high - low
            if time < low:
                total += early * (low - time)
            if time > high:
                total += late * (time - high)
        return total / len(y_true)

    return cost


def best_of_three_bands(card, y, **ranges):
    (percent,) = numbers_in(card)
    return min(ranges, key=lambda name: constant_range_score(y, *ranges[name], percent))


def best_fixed_range(card, y):
    (percent,) = numbers_in(card)
    ranges = combinations(sorted(y), 2)
    return list(min(ranges, key=lambda edges: constant_range_score(y, *edges, percent)))


def zone_margin(card, y, y_hat, zone):
    chosen, percent = numbers_in(card)
    errors = sorted(abs(a - p) for a, p, z in zip(y, y_hat, zone, strict=True) if z == chosen)
    return next(e for k, e in enumerate(errors, 1) if 100 * k >= percent * (len(errors) + 1))


def calibration_gaps(card, y, y_hat):
    low, _, high, _ = numbers_in(card)
    bins = [[], [], []]
    for actual, predicted in zip(y, y_hat, strict=True):
        bins[(predicted >= low) + (predicted > high)].append(actual - predicted)
    return [statistics.mean(residuals) for residuals in bins]


FROM_THE_CARD = {
    answer.__name__: answer
    for answer in (
        coverage_and_width,
        range_from_rmse,
        window_cost,
        best_of_three_bands,
        best_fixed_range,
        zone_margin,
        calibration_gaps,
    )
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(11) == FROM_THE_CARD.keys()


@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])
