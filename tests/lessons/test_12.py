import math
import random
import statistics

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.metrics import mean_poisson_deviance

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import horizon_and_season, mostly_zeros
from course_utils.marking.exercise import Variant
from course_utils.marking.twist import Twist
from tests.lessons.cards import (
    assert_solved_from_every_card,
    numbers_in,
    varied_exercises,
)


@pytest.fixture
def lesson(run_lesson):
    return run_lesson(12)


def test_the_daily_baselines(lesson):
    y, test = lesson["y"], lesson["test"]
    mean = metrics.mae(y[test], lesson["training_mean"])
    last = {h: metrics.mae(y[test], y[test - h]) for h in (1, 2, 7, 28)}
    recent = [metrics.mae(y[test], [y[t - h - 27 : t - h + 1].mean() for t in test]) for h in last]
    lesson.says(
        f"{1 - last[1] / mean:.0%} lower than the MAE of the training mean",
        f"training mean has an MAE of {mean:.0f}",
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
    lesson.says("Suppose that the test starts in July")
    worst = max(metrics.mae(y[july:], y[july - h : -h]) for h in (1, 2, 7, 28))
    assert worst < np.abs(y[july:] - y[:july].mean()).mean()
    assert y[:90].mean() < y[:july].mean() < y[july:].mean()


@pytest.mark.parametrize("season", [7, 1])
def test_a_mase_below_one_can_lose_to_the_naive_forecast_whichever_season_is_used(lesson, season):
    casual = lesson["casual"]
    days = lesson["last_days"]
    past = casual[: lesson["november"]]
    naive = metrics.mase(casual[days], casual[days - season], past, season)
    assert naive < metrics.mase(casual[days], lesson["last_week"], past, season) < 1


def test_the_mase_example(lesson):
    daily = lesson["daily"]
    days = lesson["last_days"]
    casual, members = (
        metrics.mase(series[days], series[days - 7], series[: days[0]], 7)
        for series in (daily["casual"].to_numpy(), daily["registered"].to_numpy())
    )
    lesson.says(
        f"MASE of {lesson['mase']:.2f} is below 1", f"naive forecast has a MASE of {casual:.2f}"
    )
    assert str(daily.index[days[0]].date()) == "2011-11-01"
    assert members > 1.5
    weekend = daily.index.day_of_week >= 5
    assert daily["casual"][weekend].mean() > 2 * daily["casual"][~weekend].mean()
    assert daily["registered"][weekend].mean() < 0.8 * daily["registered"][~weekend].mean()
    assert daily["registered"].mean() > 3 * daily["casual"].mean()
    assert lesson["casual"][days].mean() < 0.6 * lesson["casual"][: days[0]].mean()


def test_poisson_deviance_is_twice_the_log_of_a_ratio_of_likelihoods(lesson):
    likelihood = lesson["likelihood"]
    for count in (0, 1, 3, 40):
        for mean in (0.2, 1, 7.5):
            assert likelihood(count, mean) == pytest.approx(stats.poisson.pmf(count, mean))
            ratio = likelihood(count, count) / likelihood(count, mean)
            assert 2 * math.log(ratio) == pytest.approx(mean_poisson_deviance([count], [mean]))
    small = mean_poisson_deviance([3], [1])
    large = mean_poisson_deviance([103], [101])
    best = likelihood(3, 3)
    ours = likelihood(3, 1)
    lesson.says(
        f"{best:.3f} / {ours:.3f}, or about {best / ours:.1f}",
        f"costs {small:.2f} on the small count, and only {large:.2f} on the large",
    )
    assert large == pytest.approx(2**2 / 101, rel=0.01)


def test_a_larger_offset_moves_the_best_constant_towards_the_mean(lesson):
    late = lesson["late"]
    best = [np.exp(np.log(offset + late).mean()) - offset for offset in (0.1, 1, 10, 100)]
    assert best == sorted(best)
    assert 0.95 * late.mean() < best[-1] < late.mean()


def test_never_late_wins_on_mae_alone(lesson):
    late, by_hour, hours = lesson["late"], lesson["by_hour"], lesson["hours"]
    lesson.says(f"any of the {late.sum():.0f} late flights", "over 40% lower than the MAE")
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


@pytest.mark.parametrize("tolerance", [2, 3, 4, 5])
def test_both_readings_of_a_stored_free_miss_pass_mase(tolerance):
    """Release 2 set this twist, which does not say whether the naive forecast's misses are free."""
    twist = Twist(
        f"A miss of {tolerance} or less, either way, is free: count that prediction as exactly right. "
        "Larger misses count in full.",
        prepare=f"free = np.abs(y_true - y_pred) <= {tolerance}\ny_pred = np.where(free, y_true, y_pred)",
    )

    def reading(in_test, in_training):
        def charged(actual, forecast, free):
            sizes = np.abs(actual - forecast)
            return np.mean(sizes * (sizes > free))

        return lambda y_true, y_pred, y_train, season: (
            charged(y_true, y_pred, in_test)
            / charged(y_train[season:], y_train[:-season], in_training)
        )

    exercise = bank.exercise("mase")
    for seed in range(40):
        task = Variant(str(seed), {}, twist)
        for _, _, y_train, season in exercise.probe(task).cases:
            assert np.abs(np.subtract(y_train[season:], y_train[:-season])).min() > tolerance
        assert exercise.check(reading(tolerance, 0), task).status == "correct"
        assert exercise.check(reading(tolerance, tolerance), task).status == "correct"
        assert exercise.check(reading(0, 0), task).mistake == "twist_ignored"


def test_the_season_tasks_tick_when_the_readings_meet_their_words():
    explorer = horizon_and_season.EXPLORER
    chance = random.Random(12)
    seen = set()

    def readings(**state):
        return [reading.value for reading in explorer.draw(**state).readings]

    lowest = min(readings(origin=38, horizon=12, season=m)[1] for m in range(1, 31))
    for _ in range(400):
        horizon = chance.choice((12, chance.randint(1, 36)))
        season = chance.choice((1, 24, chance.randint(1, 30)))
        state = {"origin": chance.randint(30, 59), "horizon": horizon, "season": season}
        error, mae, baseline = readings(**state)
        ticks = [bool(task.reached(**state)) for task in explorer.tasks]
        assert ticks == [
            season == 1 and mae > baseline,
            (horizon, season) == (12, 1) and error < 30,
            horizon == 12 and mae == lowest,
        ]
        seen.update(enumerate(ticks))
    assert len(seen) == 6


@pytest.mark.parametrize("zeros", range(0, 81, 4))
def test_the_zeros_tasks_tick_when_the_sales_meet_their_words(zeros):
    sales = mostly_zeros.sales(zeros).astype(int).tolist()
    mostly_zero = 2 * sales.count(0) > len(sales)
    best_for_mae = min(range(7), key=lambda c: sum(abs(sale - c) for sale in sales))
    mean_in_hundredths = 100 * sum(sales) // len(sales)
    for hundredths in range(0, 501, 5):
        ticks = [task.reached(hundredths / 100, zeros) for task in mostly_zeros.EXPLORER.tasks]
        assert ticks == [
            best_for_mae == 0,
            mostly_zero and abs(hundredths - mean_in_hundredths) <= 10,
            mostly_zero and hundredths == 0,
        ]


def mean_cost(actual, forecasts, short, extra=1):
    pairs = zip(actual, forecasts, strict=True)
    return statistics.fmean(short * (a - f) if a > f else extra * (f - a) for a, f in pairs)


def yesterday_mae(card, y):
    horizon, _, tested = map(int, numbers_in(card))
    return statistics.mean(abs(y[-back] - y[-back - horizon]) for back in range(1, tested + 1))


def nothing_or_the_mean(card, y):
    short, extra = numbers_in(card)
    return [mean_cost(y, [forecast] * len(y), short, extra) for forecast in (0, sum(y) / len(y))]


def scaled_cost(card):
    short, season = map(int, numbers_in(card)[:2])

    def score(y_true, y_pred, y_train):
        changes = [abs(y_train[t] - y_train[t - season]) for t in range(season, len(y_train))]
        return mean_cost(y_true, y_pred, short) / statistics.fmean(changes)

    return score


def model_against_baseline(card, y, y_hat):
    horizon, window = map(int, numbers_in(card))
    known = [y[: day - horizon + 1] for day in range(30, 40)]
    assert min(map(len, known)) >= window
    baseline = [sum(values[-window:]) / window for values in known]
    return mean_cost(y[30:], y_hat, 1) / mean_cost(y[30:], baseline, 1)


def rmsle_best_constant(card, y):
    offset = numbers_in(card)[0]

    def squares(forecast):
        return sum(math.log((offset + sold) / (offset + forecast)) ** 2 for sold in y)

    return optimize.minimize_scalar(squares, bounds=(0, max(y))).x


def score_for_the_need(card, y, y_hat):
    if "total" in card:
        return math.dist(y, y_hat) / math.sqrt(len(y))
    if "as often" in card:
        return mean_cost(y, y_hat, 1)
    (percent,) = numbers_in(card)
    return mean_cost(y, y_hat, percent, 100 - percent) / 100


FROM_THE_CARD = {
    answer.__name__: answer
    for answer in (
        yesterday_mae,
        nothing_or_the_mean,
        scaled_cost,
        model_against_baseline,
        rmsle_best_constant,
        score_for_the_need,
    )
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(12) == FROM_THE_CARD.keys()


@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])
