import numpy as np
import pytest
from sklearn.metrics import mean_poisson_deviance

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import horizon_and_season, mostly_zeros


@pytest.fixture
def lesson(run_lesson):
    return run_lesson(12)


def test_the_daily_baselines(lesson):
    y, test = lesson["y"], lesson["test"]
    mean = metrics.mae(y[test], lesson["training_mean"])
    last = {h: metrics.mae(y[test], y[test - h]) for h in (1, 2, 7, 28)}
    recent = [metrics.mae(y[test], [y[t - h - 27 : t - h + 1].mean() for t in test]) for h in last]
    lesson.says(
        f"beats the training mean by {1 - last[1] / mean:.0%}",
        f"training mean's {mean:.0f}",
        f"rises to {last[7]:.0f}, while the training mean's stays at {mean:.0f}",
    )
    assert str(lesson["daily"].index[lesson["start"]].date()) == "2011-10-01"
    assert last[2] > mean
    assert list(last.values()) == sorted(last.values())
    assert recent == sorted(recent)
    assert all(np.less(recent, list(last.values())))


@pytest.mark.parametrize("start", [151, 181, 212, 243, 273, 304, 334])
def test_the_last_value_beats_the_mean_and_goes_stale_wherever_the_year_is_cut(lesson, start):
    y = lesson["y"]
    tomorrow, next_week = (metrics.mae(y[start:], y[start - h : -h]) for h in (1, 7))
    assert tomorrow < min(next_week, np.abs(y[start:] - y[:start].mean()).mean())


def test_from_july_the_training_mean_loses_at_every_horizon(lesson):
    y, july = lesson["y"], lesson["daily"].index.get_loc("2011-07-01")
    lesson.says("Start the test in July")
    worst = max(metrics.mae(y[july:], y[july - h : -h]) for h in (1, 2, 7, 28))
    assert worst < np.abs(y[july:] - y[:july].mean()).mean()
    assert y[:90].mean() < y[:july].mean() < y[july:].mean()


def test_a_mase_below_one_can_lose_to_the_naive_forecast(lesson):
    casual, test, start = lesson["casual"], lesson["test"], lesson["start"]
    naive = metrics.mase(casual[test], casual[test - 1], casual[:start])
    lesson.says(f"naive forecast's {naive:.2f}")
    assert naive < metrics.mase(casual[test], lesson["last_week"], casual[:start]) < 1
    members = lesson["daily"]["registered"].to_numpy()
    assert metrics.mase(members[test], members[test - 1], members[:start]) > 1
    assert members.mean() > 3 * casual.mean()


def test_never_late_wins_on_mae_alone(lesson):
    late, by_hour, hours = lesson["late"], lesson["by_hour"], lesson["hours"]
    lesson.says(f"none of the {late.sum():.0f} late flights", "by over 40%")
    assert 0.4 < 1 - late.mean() / metrics.mae(late, by_hour) < 0.5
    assert np.mean(late == 0) == pytest.approx(0.8, abs=0.04)
    assert by_hour.sum() > late.sum()
    assert lesson["before"]["late"].mean() > late.mean()
    assert (hours.groupby("hour")["late"].median() == 0).all()
    deviance = metrics.poisson_deviance(late, by_hour)
    assert deviance == pytest.approx(mean_poisson_deviance(late, by_hour))
    assert deviance < metrics.poisson_deviance(late, lesson["one_mean"])


@pytest.mark.parametrize("month", [4, 5, 6, 7, 8, 9, 10, 11])
def test_the_split_verdict_holds_wherever_the_year_is_cut(lesson, month):
    hours = lesson["hours"]
    before, after = hours[hours.date.dt.month < month], hours[hours.date.dt.month >= month]
    means, nothing = after.hour.map(before.groupby("hour").late.mean()), 0 * after.late
    assert metrics.mae(after.late, nothing) < metrics.mae(after.late, means)
    assert metrics.wape(after.late, nothing) < metrics.wape(after.late, means)
    assert metrics.rmse(after.late, nothing) > metrics.rmse(after.late, means)


def test_what_rmsle_and_smape_aim_at(lesson):
    late, smape = lesson["late"], lesson["smape"]

    def favourite(score):
        return min(lesson["constants"], key=lambda c: score(late, np.full(len(late), c)))

    aim = np.expm1(np.log1p(late).mean())
    assert favourite(metrics.rmsle) == pytest.approx(aim, abs=0.006)
    assert 1 / 3 < 1 - aim / late.mean() < 1 / 2
    assert favourite(smape) == favourite(metrics.mae) == 0
    assert smape(100, 50) == smape(100, 200) > smape(100, 150)
    assert smape(0, 0.01) == smape(0, 50)
    assert metrics.rmsle([100], [50]) > metrics.rmsle([100], [150])


def test_a_change_of_units_can_reverse_rmsle():
    y, a, b = np.array([[0.1, 10], [0.3, 10], [0.1, 15]])
    assert metrics.rmsle(y, a) < metrics.rmsle(y, b)
    assert metrics.rmsle(1000 * y, a * 1000) > metrics.rmsle(1000 * y, b * 1000)


def test_the_season_explorer_says_what_the_hours_show(lesson):
    explorer, mae = horizon_and_season.EXPLORER, horizon_and_season.rolling_mae
    days = horizon_and_season.rentals().reshape(365, 24)
    assert days.sum(axis=1).tolist() == lesson["y"].tolist()
    assert lesson["daily"].index[horizon_and_season.WINDOW_START // 24].day_name() == "Monday"
    assert mae(2) < horizon_and_season.training_mean_mae() < mae(3)
    assert f"{mae(1):.0f} bikes at one hour" in explorer.alt[1]
    assert f"back to {mae(24):.0f} at 24" in explorer.alt[1]
    assert f"MAE is {mae(12):.0f}" in explorer.tasks[1].found
    assert f"MAE is {mae(24):.0f}" in explorer.tasks[2].found
    for horizon in range(3, 25):
        assert min(mae(horizon_and_season.lag(horizon, m)) for m in range(1, 31)) == mae(24)


def test_a_seasonal_forecast_copies_only_what_is_known():
    for horizon in range(1, 37):
        for season in range(1, 31):
            back = horizon_and_season.lag(horizon, season)
            assert horizon <= back < horizon + season
            assert back % season == 0


def test_the_zeros_explorer_turns_at_one_half():
    for zeros in range(0, 81, 4):
        sales = mostly_zeros.sales(zeros)
        assert np.mean(sales == 0) == pytest.approx(zeros / 100)
        assert (np.median(sales) == 0) == (zeros > 50)
    session = Session(explorers.load("mostly_zeros"))
    assert f"deviance at {mostly_zeros.SALES.mean():.2f}" in session.explorer.alt[1]
    session.update({"forecast": 0.0, "zeros": 60.0})
    assert [reading.value is None for reading in session.scene.readings] == [False, False, True]


def test_the_sheet_agrees_with_the_metrics():
    for name in ("mase", "poisson_deviance"):
        assert bank.exercise(name).check(getattr(metrics, name), 0).status == "correct"
    exercise = bank.exercise("rmsle_best_constant")
    y = exercise.givens(0)["y"]
    best = min(np.arange(0, 20, 0.005), key=lambda c: metrics.rmsle(y, np.full(len(y), c)))
    assert exercise.check(best, 0).status == "correct"


def test_every_reading_of_a_mase_turns_up():
    exercise = bank.exercise("read_the_mase")
    keys = {exercise.value_of(exercise.solution, exercise.givens(seed)) for seed in range(40)}
    assert keys == {option.key for option in exercise.options}
