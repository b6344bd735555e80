from statistics import fmean, pstdev

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import noise_predictors, r2_areas
from tests.lessons.cards import (
    assert_solved_from_every_card,
    number_in,
    varied_exercises,
)
from tests.lessons.ticks import assert_ticks_match_the_picture


def values(session):
    return [reading.value for reading in session.scene.readings]


def press(session, label, times=1):
    button = next(control for control in session.explorer.controls if control.label == label)
    for _ in range(times):
        session.update(button.change(session.state))


def test_the_orchard_matches_the_prose(run_lesson):
    lesson = run_lesson(5)
    y, y_hat, e = lesson["y"], lesson["y_hat"], lesson["e"]
    left = lesson["ss_res"] / lesson["ss_tot"]
    widest, _, half, narrowest = (
        metrics.r2(orchard := 50 + k * (y - 50), orchard - e) for k in (2, 1, 0.5, 0.25)
    )
    lesson.says(
        f"R² = {metrics.r2(y, y_hat):.2f} says one thing",
        f"squared error is {left:.0%} of the baseline's",
        f"√{left:.2f}, or {metrics.rmse(y, y_hat) / y.std():.0%}",
        f"any R² from {widest:.2f} to {narrowest:.2f}",
        f"It drops to {half:.2f}",
    )
    assert e.all()


def test_what_scikit_learn_does_with_a_constant_target(run_lesson):
    r2_score = run_lesson(5)["r2_score"]
    assert (r2_score([7] * 3, [7] * 3), r2_score([7] * 3, [7, 7, 7.001])) == (1, 0)
    assert np.mean([0.1] * 3) != 0.1
    assert r2_score([0.1] * 3, [0.2] * 3) == pytest.approx(-5e31, rel=0.1)


@given(st.integers(0, 10_000))
def test_r2_is_at_most_the_squared_correlation_and_least_squares_reaches_it(seed):
    rng = np.random.default_rng(seed)
    y = rng.normal(size=8)
    y_hat = rng.normal() + rng.normal() * y + rng.normal(size=8)
    refitted = np.polyval(np.polyfit(y_hat, y, 1), y_hat)
    assert metrics.r2(y, y_hat) <= np.corrcoef(y, y_hat)[0, 1] ** 2 + 1e-12
    assert metrics.r2(y, refitted) == pytest.approx(np.corrcoef(y, refitted)[0, 1] ** 2, abs=1e-9)


def test_explained_variance_ignores_bias_and_is_otherwise_r2(run_lesson):
    lesson = run_lesson(5)
    y, too_high, explained = lesson["y"], lesson["too_high"], lesson["explained_variance_score"]
    lesson.says(f"perfect {explained(y, too_high):.1f}, but R² is {metrics.r2(y, too_high):.1f}")
    for bias in (-3, 0, 7):
        y_hat = lesson["y_hat"] + bias
        assert explained(y, y_hat) - metrics.r2(y, y_hat) == pytest.approx(bias**2 / y.var())


def test_anscombes_sets_share_their_scores(run_lesson):
    for _, rows in run_lesson(5)["anscombe"].groupby("set"):
        fitted = np.polyval(np.polyfit(rows["x"], rows["y"], 1), rows["x"])
        assert round(metrics.r2(rows["y"], fitted), 2) == 0.67
        assert round(metrics.rmse(rows["y"], fitted), 2) == 1.12


def test_the_noise_experiment_matches_the_prose(run_lesson):
    lesson = run_lesson(5)
    before, after = (np.median(lesson[k], axis=0) for k in ("no_noise", "thirty_columns"))
    lesson.says(
        f"the other {len(lesson['price']) - 50:,} as",
        "| 0 | {:.2f} | {:.2f} | {:.2f} |".format(*before),
        "| 30 | {:.2f} | {:.2f} | {:.2f} |".format(*after),
        f"on {len(lesson['no_noise'])} random samples",
        f"Adjusted R² is {1 - (1 - 0.93) * 89 / (90 - 60 - 1):.2f} here",
        f"A's is {1 - np.sqrt(0.1 / 0.2):.0%} lower",
    )
    assert lesson["share_higher"][0] == 1
    assert lesson["share_higher"][1] == pytest.approx(1 / 3, abs=0.05)
    assert lesson["share_higher"][2] == pytest.approx(1 / 5, abs=0.03)


def test_the_two_baselines_match_the_prose(run_lesson):
    lesson = run_lesson(5)
    y, y_hat, mean = lesson["y_test"], lesson["y_test_hat"], lesson["training_mean"]
    model, deployed = metrics.mse(y, y_hat), metrics.mse(y, np.full(4, mean))
    lesson.says(
        f"is {y.mean():g} kg, and its MSE is {y.var():g}. The model's MSE is {model:g}",
        f"R² is 1 − {model:g} / {y.var():g} = {metrics.r2(y, y_hat):.1f}",
        rf"\frac{{{model:g}}}{{{deployed:g}}} = {1 - model / deployed:.2f}",
        f"errors of {y.min() - mean} to {y.max() - mean} kg",
    )


def test_spread_changes_r2_and_leaves_rmse_alone(run_lesson):
    session = Session(explorers.load("r2_areas"))
    assert session.state["predicted"].tolist() == run_lesson(5)["y_hat"].tolist()
    assert session.scene.readings[0].working == "1 − 200 / 1,000"
    rmse = values(session)[1]
    press(session, "Less spread", 2)
    assert values(session)[:2] == pytest.approx([0.2, rmse])
    press(session, "Less spread", 5)
    assert values(session) == [None, rmse, 0]
    press(session, "More spread", 20)
    assert values(session)[:2] == pytest.approx([0.95, rmse])


@given(st.integers(0, 8), st.lists(st.sampled_from([-999, 999]), min_size=5, max_size=5))
def test_no_square_leaves_its_panel_or_reaches_the_next_tree(quarters, heights):
    session = Session(explorers.load("r2_areas"))
    session.update({"spread": quarters / 4})
    for tree, height in enumerate(heights):
        session.drag(0, tree, 0, height)
    orchard, totals = session.scene.panels
    e = r2_areas.MEAN + quarters / 4 * r2_areas.DEVIATIONS - session.state["predicted"]
    assert max(*abs(e), 10 * quarters / 2) * orchard.aspect <= orchard.x[1] - 5 < 1
    assert np.linalg.norm(e) * totals.aspect <= totals.x[1]


def test_a_score_just_below_zero_is_not_shown_as_zero():
    scene = r2_areas.draw(np.array([50.0, 50, 50, 50, 51]), 1)
    assert scene.readings[0].shown == "−0.001"
    assert "100.1%" in scene.sentence


def test_r2_can_be_dragged_to_zero_and_below():
    session = Session(explorers.load("r2_areas"))
    session.nudge(0, 0, 0, 30)
    assert values(session)[0] < 0
    assert "negative" in session.scene.sentence
    for tree in range(5):
        session.drag(0, tree, *session.scene.panels[0].to_pixels(0, 50))
    assert values(session)[0] == 0
    assert "equal" in session.scene.sentence


@pytest.mark.parametrize("noise", [0, 1, 30, 44])
def test_the_noise_explorer_agrees_with_scikit_learn(run_lesson, noise):
    session = Session(explorers.load("noise_predictors"))
    for _ in range(3):
        session.update({"noise": noise})
        expected = run_lesson(5)["experiment"](session.state["seed"], noise)
        assert values(session)[:3] == pytest.approx(expected, rel=1e-6)
        press(session, "Another 50 sales")


def test_a_dragged_price_is_refitted(run_lesson):
    lesson, session = run_lesson(5), Session(explorers.load("noise_predictors"))
    session.update({"price": 550.0})
    seed = session.state["seed"]
    rows = np.random.default_rng(seed).permutation(len(lesson["price"]))[:50]
    X, y = lesson["features"][rows], lesson["price"][rows] / 1000
    y[noise_predictors.sample(seed).dragged] = 550
    assert values(session)[0] == pytest.approx(LinearRegression().fit(X, y).score(X, y))
    assert values(session)[3] > 250
    test = np.setdiff1d(np.arange(len(lesson["price"])), rows)
    expected = (
        LinearRegression().fit(X, y).score(lesson["features"][test], lesson["price"][test] / 1000)
    )
    assert values(session)[2] == pytest.approx(expected)
    session.update({"noise": 45})
    training, adjusted, _, residual = values(session)
    assert (training, adjusted, residual) == (pytest.approx(1), None, pytest.approx(0, abs=1e-6))


def test_the_first_sample_is_typical_and_its_alt_text_is_true(run_lesson):
    session, scores = Session(explorers.load("noise_predictors")), []
    for noise in range(45):
        session.update({"noise": noise})
        scores.append(values(session)[:3])
    training, adjusted, test = np.transpose(scores)
    for noise, runs in ((0, "no_noise"), (30, "thirty_columns")):
        assert scores[noise] == pytest.approx(np.median(run_lesson(5)[runs], 0), abs=0.05)
    assert f"rises from {training[0]:.2f}" in session.explorer.alt[0]
    assert f"falls from {test[0]:.2f}" in session.explorer.alt[0]
    assert (np.diff(training) >= 0).all()
    assert adjusted[:31] == pytest.approx(0.8, abs=0.08)
    assert test[-1] < -1


@pytest.mark.parametrize("name", ["smaller_misses", "why_r2_is_low"])
def test_the_right_option_varies_with_the_numbers(name):
    choice = bank.exercise(name)
    keys = {choice.value_of(choice.solution, choice.givens(seed)) for seed in range(40)}
    assert keys == {option.key for option in choice.options} - {"unknown"}


def test_the_test_rows_always_lose_to_their_own_mean_and_beat_the_training_mean():
    for seed in range(100):
        training_mean, y, y_hat = bank.exercise("r2_on_test_rows").givens(seed).values()
        assert metrics.r2(y, y_hat) < 0
        assert metrics.mse(y, y_hat) < metrics.mse(y, [training_mean] * 4) / 2


def test_other_ways_to_write_adjusted_r2_pass():
    def from_variances(y, y_hat, p):
        return 1 - sum((y - y_hat) ** 2) / (len(y) - p - 1) / np.var(y, ddof=1)

    def as_a_charge(y, y_hat, p):
        r2 = 1 - np.mean((y - y_hat) ** 2) / np.var(y)
        return r2 - (1 - r2) * p / (len(y) - p - 1)

    exercise = bank.exercise("adjusted_r2")
    for seed in range(10):
        assert exercise.check(from_variances, seed).status == "correct"
        assert exercise.check(as_a_charge, seed).status == "correct"
        assert exercise.check(metrics.adjusted_r2, seed).borrowed


def squared_error(actual, predicted):
    return sum((a - b) ** 2 for a, b in zip(actual, predicted, strict=True))


def r2_in_second_orchard(card, model_rmse, spread):
    variance = (number_in(card, "is # times") * spread) ** 2
    return (variance - model_rmse * model_rmse) / variance


def percent_of_older_model(card, r2):
    return 100 * (1 - r2) ** 0.5 / (1 - number_in(card, "R² is #")) ** 0.5


def rmse_in_contract(card, y):
    return pstdev(y) * (1 - number_in(card, "R² is #")) ** 0.5


def score_of_age_group(card):
    limit = int(number_in(card, "# years old"))
    ages = range(limit + 1) if "or younger" in card else range(limit, 200)

    def score(y_true, y_pred, age):
        rows = [row for row, years in enumerate(age) if int(years) in ages]
        actual = [y_true[row] for row in rows]
        assert len(set(actual)) >= 2
        error = squared_error(actual, [y_pred[row] for row in rows])
        return 1 - error / len(rows) / pstdev(map(float, actual)) ** 2

    return score


def r2_by_search(card, r2, n, p):
    def adjusted(score, features):
        return score - (1 - score) * features / (n - features - 1)

    larger = p + number_in(card, "adds # features")
    assert n > larger + 1
    scores = (step / 10_000 for step in range(10_000))
    return next(score for score in scores if adjusted(score, larger) >= adjusted(r2, p))


def skill_against_growth(card, training_mean, y_test, y_hat):
    expected = training_mean + number_in(card, "plus # kg")
    baseline_mse = fmean((y - expected) ** 2 for y in y_test)
    return 1 - squared_error(y_test, y_hat) / len(y_test) / baseline_mse


FROM_THE_CARD = {
    "r2_from_spread": r2_in_second_orchard,
    "rmse_left_over": percent_of_older_model,
    "largest_rmse_allowed": rmse_in_contract,
    "age_group_score": score_of_age_group,
    "r2_needed": r2_by_search,
    "r2_on_test_rows": skill_against_growth,
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(5) == FROM_THE_CARD.keys()


@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])


def test_the_area_tasks_tick_exactly_when_their_words_are_met():
    rng = np.random.default_rng(0)
    start = [35, 65, 45, 65, 40]

    def random_state():
        one_moved = np.array(start, float)
        one_moved[rng.integers(5)] += rng.integers(-30, 31)
        options = [one_moved, 50.0 + rng.integers(-3, 3, 5), rng.integers(30, 71, 5).astype(float)]
        spread = rng.choice([1, rng.integers(9) / 4])
        return {"predicted": options[rng.integers(3)], "spread": float(spread)}

    def by_the_words(session):
        r2, _, deviation = values(session)
        predicted = session.state["predicted"]
        is_reset = deviation == pytest.approx(pstdev([30, 70, 40, 60, 50]))
        moved = sum(now != then for now, then in zip(predicted, start, strict=True))
        return [
            deviation < 8,
            is_reset and all(48 <= kg <= 52 for kg in predicted),
            is_reset and moved == 1 and r2 < 0,
        ]

    assert_ticks_match_the_picture("r2_areas", [random_state() for _ in range(400)], by_the_words)


def test_the_noise_tasks_tick_exactly_when_their_words_are_met():
    rng = np.random.default_rng(0)
    first = noise_predictors.EXPLORER.state["seed"]
    states = [
        {
            "seed": first + presses,
            "noise": int(rng.choice([rng.integers(46), 29, 30, 44, 45])),
            "price": float(rng.choice([rng.integers(4, 125) * 5, 495, 500])),
        }
        for presses in range(6)
        for _ in range(25)
    ]

    def by_the_words(session):
        state = session.state
        without_noise = noise_predictors.draw(**state | {"noise": 0}).readings[2].value
        return [
            state["noise"] >= 30 and values(session)[2] < without_noise,
            state["noise"] >= 30 and state["seed"] - first >= 3,
            state["noise"] == 45 and state["price"] >= 500,
        ]

    assert_ticks_match_the_picture("noise_predictors", states, by_the_words)


def test_noise_raises_training_r2_by_about_the_amount_that_is_needed(run_lesson):
    before, after = (run_lesson(5)[runs][:, 0] for runs in ("no_noise", "thirty_columns"))
    needed = 1 - (1 - before) * (50 - 34 - 1) / (50 - 4 - 1)
    assert after.mean() == pytest.approx(needed.mean(), abs=0.01)


def test_noise_lowers_test_r2_in_almost_every_sample(run_lesson):
    lesson = run_lesson(5)
    assert np.mean(lesson["thirty_columns"][:, 2] < lesson["no_noise"][:, 2]) > 0.95
