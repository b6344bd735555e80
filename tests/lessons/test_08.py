import re
import statistics
from itertools import product

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline

from course_utils import bank, datasets, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import lucky_split
from tests.lessons.cards import (
    assert_solved_from_every_card,
    numbers_in,
    varied_exercises,
)


def spread(session):
    return session.scene.readings[2].value


def test_the_honest_evaluation(run_lesson):
    lesson = run_lesson(8)
    y_train = lesson["y_train"]
    y_test = lesson["y_test"]
    mae = metrics.mae(y_test, lesson["chosen"].predict(lesson["test"][lesson["nine"]]))
    lesson.says(
        f"the {len(lesson['ames']):,} Ames sales",
        f"On {len(y_test)} unseen houses",
        rf"mean absolute error is about \\${round(mae, -2):,.0f}",
        rf"baseline's is about \\${round(metrics.mae(y_test, lesson['baseline']), -2):,.0f}",
    )
    assert (y_test - y_test.median()).abs().mean() > (y_train - y_train.median()).abs().mean()
    baseline, four, nine = (
        lesson["validation_mae"](model, lesson[columns])
        for model, columns in (
            (lesson["median_model"], "four"),
            (LinearRegression(), "four"),
            (LinearRegression(), "nine"),
        )
    )
    assert nine < four < baseline < metrics.mae(y_test, lesson["baseline"])
    assert metrics.mae(y_train, lesson["pooled"]) == pytest.approx(four, rel=1e-3)
    lesson.says(rf"about \\${round(four, -3):,.0f} good")
    assert 1 < metrics.rmse(y_train, lesson["pooled"]) / lesson["rmses"].mean() < 1.01
    lesson.says(f"1 and 7, the mean is 4, but the pooled RMSE is {metrics.rmse([1, 7], [0, 0]):g}")


@pytest.mark.parametrize("seed", [0, 1])
def test_mean_r2_falls_as_the_folds_shrink_and_pooled_r2_does_not(run_lesson, seed):
    lesson, means = run_lesson(8), []
    X, y = lesson["patients"], lesson["outcome"]
    for k in (5, 50, 147):
        cut = KFold(k, shuffle=True, random_state=seed)
        scores = cross_val_score(LinearRegression(), X, y, cv=cut)
        means.append(scores.mean())
        assert round(metrics.r2(y, cross_val_predict(LinearRegression(), X, y, cv=cut)), 1) == 0.5
    assert means[0] > means[1] > 0 > means[2]
    assert scores.min() < -20 < 0 < np.median(scores)
    assert round(len(y) / 147) == 3
    lesson.says(f"{len(y)} diabetes patients", "pooled R² stays near 0.5")


def test_choosing_and_leakage_make_the_score_too_optimistic(run_lesson):
    lesson = run_lesson(8)
    on_test, fresh = (lesson[name][lesson["best"]] for name in ("test_mae", "new_mae"))
    right = next(a.text for a in bank.question("guess_best_of_many").answers if a.right)
    assert right == f"About {on_test:.0f}, then about {fresh:.0f}"
    lesson.says(f"an MAE of about {lesson['new_mae'].mean():.0f}")
    price = lesson["price"]
    assert round(metrics.r2(price, lesson["leaky"]), 1) == 0.5
    assert metrics.r2(price, lesson["honest"]) < 0
    bare = cross_val_predict(lesson["pipeline"][2:], lesson["noise"], price, cv=lesson["folds"])
    assert bare == pytest.approx(lesson["honest"])


def test_shuffling_is_too_optimistic_for_forecasts_and_groups(run_lesson):
    lesson = run_lesson(8)
    bikes, nov_dec, delay = lesson["bikes"], lesson["nov_dec"], lesson["delay"]
    ahead = metrics.rmse(bikes["rentals"][nov_dec], lesson["ahead"])
    assert 1.4 < ahead / metrics.rmse(bikes["rentals"][nov_dec], lesson["shuffled"][nov_dec]) < 1.5
    assert 0.8 < (~nov_dec).mean() < 0.85
    lesson.says(f"Even the RMSE of {ahead:.0f} may be too optimistic")
    assert (bikes["casual"] + bikes["registered"]).equals(bikes["rentals"])
    assert metrics.r2(delay, lesson["by_day"]) < 0 < metrics.r2(delay, lesson["mixed"])
    assert not lesson["departure"].duplicated().any()


@pytest.mark.parametrize(("percent", "shuffle"), [(20, 0), (2, 7), (10, 42), (50, 199)])
def test_the_explorer_agrees_with_scikit_learn(percent, shuffle):
    ames, prices = datasets.load_ames(), np.array([700.0, 50, 310])
    X, y = ames[lucky_split.FEATURES], ames["sale_price"] / 1000
    y.iloc[lucky_split.ODD] = prices
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=percent / 100, random_state=shuffle
    )
    y_hat = LinearRegression().fit(X_train, y_train).predict(X_test)
    r2, mae, _ = lucky_split.draw(prices, percent, shuffle).readings
    expected = metrics.r2(y_test, y_hat), metrics.mae(y_test, y_hat)
    assert (r2.value, mae.value) == pytest.approx(expected)


def test_the_explorers_range_is_that_of_200_real_refits(run_lesson):
    lesson, scores = run_lesson(8), []
    X, y = lesson["X"].to_numpy(), lesson["y"].to_numpy()
    for k in range(200):
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=k)
        scores.append(LinearRegression().fit(X_train, y_train).score(X_test, y_test))
    low, high = np.percentile(scores, [5, 95])
    session = Session(explorers.load("lucky_split"))
    assert spread(session) == pytest.approx(round(high, 2) - round(low, 2))
    assert high - low > 0.15
    between = f"between {low:.2f} and {high:.2f}"
    lesson.says(between)
    assert between in session.scene.sentence
    assert between in session.explorer.alt[1]


def test_one_press_takes_the_extreme_sales_out_of_the_test_set():
    session = Session(explorers.load("lucky_split"))
    task, first = session.explorer.tasks[0], session.scene.readings[0].value
    assert "with 2 of the 3" in session.scene.sentence
    assert f"two extreme sales, and its R² was {first:.2f}" in task.found
    session.update(session.explorer.controls[0].change(session.state))
    assert "with 0 of the 3" in session.scene.sentence
    assert task.reached(**session.state)
    assert session.scene.readings[0].value > first + 0.1


def test_a_small_test_set_widens_the_range():
    session = Session(explorers.load("lucky_split"))
    at_first = spread(session)
    session.update({"percent": 5})
    assert spread(session) > 2 * at_first
    session.update({"percent": 50})
    assert spread(session) < 0.7 * at_first


@pytest.mark.parametrize("percent", range(15, 26))
def test_three_sales_cause_half_of_the_range_or_more(percent):
    session = Session(explorers.load("lucky_split"))
    session.update({"percent": percent})
    at_first = spread(session)
    for prices in product((450.0, 750.0), repeat=3):
        session.update({"prices": np.array(prices)})
        assert session.explorer.tasks[2].reached(**session.state)
        assert spread(session) < at_first / 2 + (0 if percent == 20 else 1e-9)


def test_leaks_written_with_scikit_learn_get_their_names():
    def selecting_on(rows):
        def holdout_mae(X, y, n):
            kept = SelectKBest(f_regression, k=1).fit(X[rows(n)], y[rows(n)]).transform(X)
            return metrics.mae(y[n:], LinearRegression().fit(kept[:n], y[:n]).predict(kept[n:]))

        return holdout_mae

    def pipeline_on_everything(X, y, n):
        model = make_pipeline(SelectKBest(f_regression, k=1), LinearRegression()).fit(X, y)
        return metrics.mae(y[n:], model.predict(X[n:]))

    check = bank.exercise("holdout_mae").check
    assert check(selecting_on(slice), 1).status == "correct"
    assert check(selecting_on(lambda n: slice(None)), 1).status == "not_attempted"
    assert check(selecting_on(lambda n: slice(n, None)), 1).mistake == "fitted_on_test"
    assert check(pipeline_on_everything, 1).mistake == "fitted_on_all_rows"


def test_every_kind_of_split_is_sometimes_the_answer():
    exercise = bank.exercise("split_for_the_job")
    answers = {exercise.value_of(exercise.solution, exercise.givens(seed)) for seed in range(25)}
    assert answers == {"time", "group", "shuffle"}


def test_the_explorers_tasks_tick_when_their_words_are_met():
    explorer = explorers.load("lucky_split")
    at_first = explorer.state["prices"]
    rng = np.random.default_rng(8)
    ticks = []
    for _ in range(600):
        moved = rng.choice([440.0, 450, 750], 3)
        prices = at_first if rng.random() < 0.5 else moved
        percent = int(rng.choice([2, 5, 6, 14, 15, 20, 20, 25, 26]))
        shuffle = int(rng.integers(200))
        _, tested = train_test_split(np.arange(2930), test_size=percent / 100, random_state=shuffle)
        by_the_words = [
            prices is at_first and percent == 20 and set(tested).isdisjoint(lucky_split.ODD),
            percent in (2, 3, 4, 5),
            percent in range(15, 26) and all(price >= 450 for price in prices),
        ]
        state = {"prices": prices, "percent": percent, "shuffle": shuffle}
        ticks.append([bool(task.reached(**state)) for task in explorer.tasks])
        assert ticks[-1] == by_the_words, state
    assert np.any(ticks, axis=0).all()


def split_for_the_job(card, data, purpose):
    if re.search(r"\b(next|last|later)\b", card):
        return "time"
    return "group" if re.search(r"whole (months|weeks)|other (towns|trees)", card) else "shuffle"


def figure_to_report(card, validation, test_mae):
    leaking = ["first", "second", "third", "fourth", "fifth"].index(
        re.search(r"The (\w+) model in", card)[1]
    )
    models = list(zip(validation, test_mae, strict=True))
    del models[leaking]
    return max(models)[1]


def cost_after_tuning(card, margins, y_valid, pred_valid, y_test, pred_test):
    shortfall, surplus = numbers_in(card)

    def cost(demand, predictions, margin):
        orders = zip(demand, [prediction + margin for prediction in predictions], strict=True)
        return statistics.mean(
            shortfall * (y - c) if y > c else surplus * (c - y) for y, c in orders
        )

    best, second, *_ = sorted((cost(y_valid, pred_valid, margin), margin) for margin in margins)
    assert best[0] < second[0]
    return cost(y_test, pred_test, best[1])


def future_baseline_mae(card):
    test_days, gap_days = numbers_in(card)

    def score(sales):
        days = list(sales)
        assert len(days) >= 12
        test = [days.pop() for _ in range(test_days)]
        for _ in range(gap_days):
            days.pop()
        return statistics.mean(abs(day - statistics.median(days)) for day in test)

    return score


def cross_validated_baseline(card):
    (n_folds,) = numbers_in(card)
    is_mae = "metric is MAE" in card

    def score(targets):
        assert len(targets) >= 9
        errors = []
        for row, target in enumerate(targets):
            others = [y for other, y in enumerate(targets) if (other - row) % n_folds]
            errors.append(target - (statistics.median if is_mae else statistics.mean)(others))
        if is_mae:
            return statistics.mean(map(abs, errors))
        return statistics.mean(error * error for error in errors) ** 0.5

    return score


def folds_by_day(card, day):
    first, second = numbers_in(card)
    groups = [first if value == second else value for value in day]
    names = sorted(set(groups))
    for choice in product(range(3), repeat=len(names)):
        folds = [choice[names.index(group)] for group in groups]
        if folds.count(0) == folds.count(1) == 4:
            return folds
    return None


FROM_THE_CARD = {
    answer.__name__: answer
    for answer in (
        split_for_the_job,
        figure_to_report,
        cost_after_tuning,
        future_baseline_mae,
        cross_validated_baseline,
        folds_by_day,
    )
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(8) == FROM_THE_CARD.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])
