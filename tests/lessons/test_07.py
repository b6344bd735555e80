import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_percentage_error, mean_pinball_loss

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.figures import costs
from course_utils.student.givens import as_arrays


def readings(session):
    return [reading.value for reading in session.scene.readings]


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
    assert lesson["weights"][0] < 0.5 < lesson["weights"][:2].sum()


@given(st.lists(st.integers(1, 1000), min_size=1, max_size=12))
def test_no_constant_above_the_median_has_a_lower_mape(y):
    def mape(c):
        return metrics.mape(y, np.full(len(y), c))

    assert all(mape(c) >= mape(np.median(y)) - 1e-9 for c in y if c > np.median(y))


def test_the_bike_figures(run_lesson):
    lesson = run_lesson(7)
    y, plain, undone, upper = (lesson[name] for name in ("y", "plain", "undone", "upper"))
    log_rmse = metrics.rmse(np.log(y), lesson["log_hat"])
    before, after = (5 * mean_pinball_loss(y, y_hat, alpha=0.8) for y_hat in (plain, upper))
    maes = f"{metrics.mae(y, plain):.0f} bikes to {metrics.mae(y, upper):.0f}"
    lesson.says(
        f"{len(y):,} hours",
        f"An average hour has {y.mean():.0f} rentals",
        f"from {metrics.rmse(y, plain):.0f} to {log_rmse:.2f}",
        f"about {np.exp(log_rmse):.1f} bikes",
        f"The log model is {1 - undone.sum() / y.sum():.0%} short",
        rf"from \\${before:.0f} an hour to \\${after:.0f}, while MAE worsens from {maes}",
        f"MAE rise from {maes.replace(' bikes', '')}",
        f"enough in {np.mean(y <= upper):.0%} of hours",
    )
    assert y.min() == 1
    assert lesson["dollars"].mean() == pytest.approx(before)
    assert metrics.rmse(y, plain) < metrics.rmse(y, undone)
    assert log_rmse < metrics.rmse(np.log(y), np.log(plain.clip(min=1)))
    percents, night = np.abs(y - plain) / y, lesson["bikes"]["hour"] < 6
    shares = (values[night].sum() / values.sum() for values in (y, percents))
    lesson.says("have {:.0%} of the rentals and make {:.0%} of MAPE".format(*shares))


def test_forecasting_nothing_wins_where_most_values_are_zero(run_lesson):
    village = run_lesson(7)["village"]
    assert (len(village), village.mean(), np.median(village)) == (10, 1, 0)
    nothing, mean = np.zeros(10), np.ones(10)
    assert metrics.wape(village, nothing) < metrics.wape(village, mean)
    assert metrics.median_ae(village, nothing) == 0 < metrics.median_ae(village, mean)


def test_padding_gets_most_of_the_gain_but_no_padding_gets_it_all(run_lesson):
    lesson = run_lesson(7)
    y, plain = lesson["y"], lesson["plain"]
    before, padded, after = (
        5 * metrics.pinball(y, y_hat, 0.8) for y_hat in (plain, 1.15 * plain, lesson["upper"])
    )
    lesson.says(rf"padding alone reaches \\${padded:.0f}")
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


def test_the_busiest_day_is_not_called_harmless_where_it_moves_the_cheapest_forecast():
    explorer = explorers.load("cost_ratio")
    task = explorer.tasks[2]
    assert not task.reached(**explorer.state | task.example | {"shortfall": 10})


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
