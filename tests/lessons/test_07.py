import re
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_percentage_error, mean_pinball_loss

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.figures import costs
from course_utils.student.givens import as_arrays
from tests.lessons.cards import (
    assert_solved_from_every_card,
    numbers_in,
    varied_exercises,
)
from tests.lessons.ticks import assert_ticks_match


def readings(session):
    return [reading.value for reading in session.scene.readings]


def total_cost(demand, forecasts, shortfall, surplus):
    pairs = zip(demand, forecasts, strict=True)
    return sum(shortfall * (y - c) if y > c else surplus * (c - y) for y, c in pairs)


def test_zero_delays_break_mape(run_lesson):
    lesson = run_lesson(7)
    delay, delay_hat = lesson["delay"], lesson["delay_hat"]
    digits = len(f"{mean_absolute_percentage_error(delay, delay_hat):.0f}")
    lesson.says(f"the {(delay == 0).sum()} flights", f"a number with {digits} digits")
    assert f"{1 / mean_absolute_percentage_error([0], [1]):.0e}" == "2e-16"
    with pytest.raises(metrics.UndefinedMetricError, match="row"):
        metrics.mape(delay, delay_hat)


def test_mape_is_lowest_at_the_second_house(run_lesson):
    lesson = run_lesson(7)
    assert "MAPE at 250, MAE at 300, RMSE at 400" in costs.best_constants(lesson["prices"]).alt
    assert lesson["shares"][0] < 0.5 < lesson["shares"][:2].sum()


@given(st.lists(st.integers(1, 1000), min_size=1, max_size=12))
def test_no_constant_above_the_median_has_a_lower_mape(y):
    def mape(c):
        return metrics.mape(y, np.full(len(y), c))

    assert all(mape(c) >= mape(np.median(y)) - 1e-9 for c in y if c > np.median(y))


def test_the_bike_figures(run_lesson):
    lesson = run_lesson(7)
    y, plain, undone, upper = (lesson[name] for name in ("y", "plain", "back_transformed", "upper"))
    log_rmse = metrics.rmse(np.log(y), lesson["log_hat"])
    before, after = (5 * mean_pinball_loss(y, y_hat, alpha=0.8) for y_hat in (plain, upper))
    maes = f"{metrics.mae(y, plain):.0f} bikes to {metrics.mae(y, upper):.0f}"
    lesson.says(
        f"{len(y):,} hours",
        f"An average hour has {y.mean():.0f} rentals",
        f"has an RMSE of {metrics.rmse(y, plain):.0f}.",
        f"has an RMSE of {log_rmse:.2f}",
        f"two scores, {metrics.rmse(y, plain):.0f} and {log_rmse:.2f}",
        f"about {np.exp(log_rmse):.1f} bikes",
        f"`np.exp({log_rmse:.2f})` is about {np.exp(log_rmse):.1f}",
        f"total is {1 - undone.sum() / y.sum():.0%} too low",
        rf"from \\${before:.0f} an hour to \\${after:.0f}, while MAE rises from {maes}",
        f"MAE rise from {maes.replace(' bikes', '')}",
        f"enough bikes in {np.mean(y <= upper):.0%} of hours",
    )
    assert y.min() == 1
    assert 0 < np.mean(plain < 0) < 0.05
    assert lesson["dollars"].mean() == pytest.approx(before)
    assert metrics.rmse(y, plain) < metrics.rmse(y, undone)
    assert log_rmse < metrics.rmse(np.log(y), np.log(plain.clip(min=1)))
    percents, night = np.abs(y - plain) / y, lesson["bikes"]["hour"] < 6
    shares = (values[night].sum() / values.sum() for values in (y, percents))
    lesson.says("only {:.0%} of the rentals, but {:.0%} of the MAPE".format(*shares))


def test_forecasting_nothing_wins_where_most_values_are_zero(run_lesson):
    village = run_lesson(7)["village"]
    assert (len(village), village.mean(), np.median(village)) == (10, 1, 0)
    nothing, mean = np.zeros(10), np.ones(10)
    assert metrics.wape(village, nothing) < metrics.wape(village, mean)
    assert metrics.median_ae(village, nothing) == 0 < metrics.median_ae(village, mean)


def test_a_margin_gets_most_of_the_saving_but_no_margin_gets_it_all(run_lesson):
    lesson = run_lesson(7)
    y, plain = lesson["y"], lesson["plain"]
    before, padded, after = (
        5 * metrics.pinball(y, y_hat, 0.8) for y_hat in (plain, 1.15 * plain, lesson["upper"])
    )
    lesson.says(rf"margin alone lowers the cost to \\${padded:.0f}")
    assert before - padded > (before - after) / 2
    assert all(5 * metrics.pinball(y, k * plain, 0.8) > after for k in np.arange(1, 1.5, 0.01))


def test_an_undefined_mape_names_the_dock():
    session = Session(explorers.load("shrinking_target"))
    session.nudge(0, 2, 0, -100)
    assert session.scene.readings[1].shown == "undefined (dock C rented 0 bikes)"


def test_four_busy_docks_cannot_make_up_for_a_quiet_one():
    session = Session(explorers.load("shrinking_target"))
    task = session.explorer.tasks[2]
    session.update(task.example)  # the lowest MAPE that the task allows
    assert "above 20%" in task.found
    assert readings(session)[1] > 20


def test_the_quantile_found_by_counting_is_the_explorers_cheapest_forecast(run_lesson):
    lesson = run_lesson(7)
    wanted = lesson["wanted"]
    assert np.array_equal(wanted, explorers.load("cost_ratio").state["demand"])
    assert lesson["cheapest"] == min(range(101), key=lambda c: total_cost(wanted, [c] * 11, 4, 1))
    lesson.says(
        f"80% of {len(wanted)} is {0.8 * len(wanted):.1f}",
        f"enough bikes on {lesson['days_to_cover']} days",
    )


def test_the_dock_tasks_tick_when_their_words_are_met():
    def by_the_words(actual):
        quietest, *others = sorted(actual.tolist())
        return [
            quietest in (1, 2, 3) and min(others) >= 20,
            quietest == 0 and any(others),
            quietest in (1, 2, 3, 4, 5) and min(others) >= 80,
        ]

    rng = np.random.default_rng(7)
    values = [0.0, 1, 3, 4, 5, 6, 19, 20, 79, *[80, 100] * 6]
    states = [{"actual": actual} for actual in (np.zeros(5), *rng.choice(values, (2000, 5)))]
    assert_ticks_match("shrinking_target", states, by_the_words)


def test_the_quiet_dock_makes_over_half_of_mape_wherever_its_task_ticks():
    least_extreme = np.array([3.0, 20, 20, 20, 20])
    task = explorers.load("shrinking_target").tasks[0]
    assert task.reached(actual=least_extreme)
    assert "more than half" in task.found
    assert 1 / least_extreme[0] > np.sum(1 / least_extreme) / 2


def test_the_cost_tasks_tick_when_their_words_are_met():
    explorer = explorers.load("cost_ratio")
    at_first = explorer.state["demand"].tolist()

    def by_the_words(forecast, demand, shortfall, surplus):
        demand = demand.tolist()
        ninth = sorted(demand)[8]
        return [
            shortfall == surplus and forecast == sorted(demand)[5],
            (shortfall, surplus) == (4, 1) and forecast == ninth,
            (shortfall, surplus) == (1, 1) and demand == [*at_first[:5], 100, *at_first[6:]],
        ]

    rng = np.random.default_rng(7)
    states = []
    for _ in range(2000):
        demand = np.array(at_first)
        demand[5] = rng.choice([88, 99, 100])
        if rng.random() < 0.5:
            demand[rng.integers(11)] = rng.integers(101)
        states.append(
            {
                "forecast": float(rng.choice(demand) + rng.choice([-1, 0, 0, 1])),
                "demand": demand,
                "shortfall": float(rng.choice([1, 2, 4, 8])),
                "surplus": float(rng.choice([1, 2])),
            }
        )
    assert_ticks_match("cost_ratio", states, by_the_words)


def test_a_quiet_dock_takes_over_mape():
    session = Session(explorers.load("shrinking_target"))
    actual = session.state["actual"]
    assert (500 / actual.max(), 500 / actual.min()) == (5, 12.5)
    at_first = readings(session)[1]
    session.nudge(0, 0, 0, -39)
    assert readings(session) == pytest.approx([5, 105.9, 8.6], abs=0.05)
    assert "makes 94% of MAPE" in session.scene.sentence
    session.nudge(0, 0, 0, -1)
    assert readings(session) == [5, None, pytest.approx(2500 / 290)]
    session.nudge(0, 0, 0, 100)
    assert at_first - readings(session)[1] == pytest.approx(1.5)
    session.update({"actual": np.zeros(5)})
    assert readings(session) == [5, None, None]


def test_the_cheapest_forecast_follows_the_costs_and_ignores_the_busiest_day():
    session = Session(explorers.load("cost_ratio"))
    demand = session.state["demand"]
    assert (demand.min(), demand.max(), np.sum(demand > session.state["forecast"])) == (22, 88, 9)
    assert "Raising it to 48 " in session.scene.sentence
    session.update({"forecast": np.median(demand)})
    assert "no other forecast is cheaper" in session.scene.sentence
    session.update({"shortfall": 4})
    cost, mae, q = readings(session)
    session.update({"forecast": 70})
    assert "9 of the 11 days (82%), and no other forecast is cheaper" in session.scene.sentence
    assert (readings(session)[0] < cost, readings(session)[1] > mae, q) == (True, True, 0.8)
    demand[demand.argmax()] = 100
    session.update({})
    assert "no other forecast is cheaper" in session.scene.sentence


def test_a_flat_bottom_is_shown_as_a_range():
    session = Session(explorers.load("cost_ratio"))
    session.update({"shortfall": 10})
    assert "cheapest: 78 to 88" in session.scene.panels[1].marks_svg()


@pytest.mark.parametrize("seed", range(25))
def test_each_seed_keeps_the_point_of_its_exercise(seed):
    exercise = bank.exercise("cheaper_forecaster")
    numbers = as_arrays(exercise.givens(seed))
    by_mae = min("ab", key=lambda name: metrics.mae(numbers["y"], numbers[name]))
    assert exercise.check(by_mae, seed).mistake == "costs_ignored"

    exercise = bank.exercise("mape_best_constant")
    y = np.array(exercise.givens(seed)["y"])
    searched = min(range(1, 400), key=lambda c: np.abs(1 - c / y).sum())
    assert exercise.check(searched, seed).status == "correct"
    assert searched < np.median(y) < y.mean()
    as_listed = y[np.cumsum(1 / y) >= np.sum(1 / y) / 2][0]
    assert exercise.check(as_listed, seed).mistake == "not_sorted"


def test_pinball_passes_however_it_is_written():
    def by_loop(y_true, y_pred, q):
        pairs = zip(y_true, y_pred, strict=True)
        return sum(q * (a - b) if a > b else (1 - q) * (b - a) for a, b in pairs) / len(y_true)

    def by_indicator(y_true, y_pred, q):
        return np.mean((y_true - y_pred) * (q - (y_true < y_pred)))

    for answer in (by_loop, by_indicator):
        assert bank.exercise("pinball").check(answer, 1).status == "correct"


def fractions_in(card):
    return [Fraction(str(number)) for number in numbers_in(card)]


def quantile_to_stock(card, cost, price, refund):
    (extra,) = fractions_in(card)
    too_few = price - cost + (extra if "apology" in card else 0)
    too_many = cost - refund + (extra if "unsold" in card else 0)
    return float(too_few / Fraction(too_few + too_many))


def cheaper_forecaster(card, y, a, b, shortfall, surplus):
    (extra,) = fractions_in(card)
    shortfall += extra if "Each missing unit" in card else 0
    surplus += extra if "Each unsold unit" in card else 0
    gap = total_cost(y, a, shortfall, surplus) - total_cost(y, b, shortfall, surplus)
    return "same" if gap == 0 else "ab"[gap > 0]


def dock_cost(card):
    missing, unused = re.search(r"missing bike costs (\d+).*unused bike costs (\d+)", card).groups()
    return lambda y, y_hat: total_cost(y, y_hat, int(missing), int(unused)) / len(y)


def cheapest_order(card, demand):
    shortfall, surplus = map(int, fractions_in(card))
    cost_of = {c: total_cost(demand, [c] * 12, shortfall, surplus) for c in range(50, 550, 5)}
    (cheapest,) = [c for c, cost in cost_of.items() if cost == min(cost_of.values())]
    return cheapest


def share_within_factor(card):
    factor = float(*fractions_in(card))

    def share(actual, forecasts):
        assert min(*actual, *forecasts) > 0
        pairs = zip(actual, forecasts, strict=True)
        return len([y for y, c in pairs if y / factor <= c <= y * factor]) / len(actual)

    return share


def pinball_slope(card):
    q, below = sp.symbols("q F", positive=True)
    if "Storage" in card:
        return below - q + sp.Rational(*fractions_in(card))
    too_few, too_many = fractions_in(card)
    return below - sp.Rational(too_few / (too_few + too_many))


FROM_THE_CARD = {
    answer.__name__: answer
    for answer in (
        quantile_to_stock,
        cheaper_forecaster,
        dock_cost,
        cheapest_order,
        share_within_factor,
        pinball_slope,
    )
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(7) == FROM_THE_CARD.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])
