import math
import random
from statistics import fmean

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_percentage_error

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.figures.core_metrics import histogram_of_errors, squares_beside_the_baseline
from tests.lessons.cards import (
    assert_solved_from_every_card,
    numbers_in,
    varied_exercises,
)
from tests.lessons.ticks import assert_ticks_match

FIVE = (metrics.mae, metrics.mse, metrics.rmse, metrics.mape, metrics.r2)
PREDICTIONS = st.lists(st.integers(0, 100).map(lambda tenths: tenths / 10), min_size=4, max_size=4)


def scene(name, **state):
    session = Session(explorers.load(name))
    session.update({key: np.array(values, dtype=float) for key, values in state.items()})
    return session.scene


def values(shown):
    return {reading.name: reading.value for reading in shown.readings}


def test_the_worked_table(run_lesson):
    lesson = run_lesson(2)
    y, (a, b) = lesson["y"], lesson["models"].values()
    assert [metric(y, a) for metric in FIVE] == pytest.approx([1.5, 9, 3, 18.75, -0.8])
    assert [metric(y, b) for metric in FIVE] == pytest.approx([2, 4, 2, 625 / 12, 0.2])
    assert (lesson["mae_a"], lesson["mse_a"], lesson["rmse_a"]) == (1.5, 9, 3)
    assert (y.mean(), lesson["ss_tot"]) == (5, 20)


def test_the_prose_matches_the_numbers(run_lesson):
    lesson = run_lesson(2)
    y, (a, b) = lesson["y"], lesson["models"].values()
    e_a, e_b = y - a, y - b
    lesson.says(
        f"an MAE of {lesson['mae_a']} kg and an RMSE of {lesson['rmse_a']:g} kg",
        "A's residuals are {}, {}, {} and {}".format(*e_a),
        "B's are {}, {}, {} and {}".format(*e_b),
        f"less than B's: {e_a.sum()} against {e_b.sum()}",
        f"more: {e_a @ e_a} against {e_b @ e_b}",
        f"{lesson['percent'][0]:g}% of the lightest parcel and {lesson['percent'][-1]:g}% of the",
        f"of area {e_a @ e_a}",
        f"add up to {e_b @ e_b}, and the baseline's add up to {lesson['ss_tot']:g}",
        f"B removes {metrics.r2(y, b):.0%}",
        f"B's R² is {metrics.r2(y, b):.2f}",
        f"its {mean_absolute_percentage_error(y, b):.2f} is our {metrics.mape(y, b):.0f}%",
        f"far above {lesson['ratio']:.2f}",
    )
    assert lesson["ratio"] == pytest.approx(math.sqrt(math.pi / 2), abs=0.001)
    assert "MAE at 0.80 kg and the RMSE at 1.00 kg" in histogram_of_errors(lesson["errors"]).alt
    alt = squares_beside_the_baseline(y, lesson["models"]).alt
    assert "SS_tot = 20. Model A: SS_res = 36. Model B: SS_res = 16" in alt


def test_the_recap_gives_each_score_and_makes_the_winner_bold(run_lesson):
    lesson = run_lesson(2)
    for metric in FIVE:
        scores = [metric(lesson["y"], y_hat) for y_hat in lesson["models"].values()]
        best = max(scores) if metric is metrics.r2 else min(scores)
        cells = [f"**{score:.2f}**" if score == best else f"{score:.2f}" for score in scores]
        lesson.says(f"| {' | '.join(cells)} |")


def test_doubling_an_error_gives_the_shares_in_the_prose(run_lesson):
    before = scene("lengths_and_squares")
    assert (
        "Parcel 4 has an error of 2 kg. That is 33% of the total length, and 40%" in before.sentence
    )
    session = Session(explorers.load("lengths_and_squares"))
    session.nudge(0, 3, 0, -20)
    assert "of 4 kg. That is 50% of the total length, and 73%" in session.scene.sentence
    run_lesson(2).says("length goes from 33% to 50%", "area goes from 40% to 73%")


@pytest.mark.parametrize(
    ("predicted", "ratio", "words"),
    [
        ([3.1, 2.9, 7.1, 6.9], 1, "RMSE equals MAE"),
        ([2, 4, 6, 4], 2, "Only parcel 4 has an error"),
        ([2, 4, 6, 8], None, "exactly right"),
    ],
)
def test_both_ends_of_the_ratio_can_be_reached(predicted, ratio, words):
    shown = scene("lengths_and_squares", predicted=predicted)
    assert values(shown)["RMSE / MAE"] == pytest.approx(ratio)
    assert words in shown.sentence


def test_two_models_starts_from_the_lessons_split_verdict(run_lesson):
    state = explorers.load("two_models").state
    assert [state["a"].tolist(), state["b"].tolist()] == [
        run_lesson(2)[name] for name in ("model_a", "model_b")
    ]
    shown = scene("two_models")
    assert list(values(shown).values()) == [1.5, 2, 3, 2]
    assert shown.sentence.startswith("MAE prefers A, RMSE prefers B.")


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (21, "MAE and RMSE both prefer A."),
        (20, "MAE prefers A, RMSE gives a tie."),
        (-20, "MAE gives a tie, RMSE prefers B."),
    ],
)
def test_each_metric_can_be_made_to_change_its_mind(steps, words):
    session = Session(explorers.load("two_models"))
    session.nudge(0, 3, 0, steps)
    assert session.scene.sentence.startswith(words)


def test_the_prose_gives_the_two_turning_points(run_lesson):
    by_rmse, by_mae = (values(scene("two_models", a=[2, 4, 6, 8 - miss])) for miss in (4, 8))
    assert by_rmse["RMSE of A"] == by_rmse["RMSE of B"]
    assert by_mae["MAE of A"] == by_mae["MAE of B"]
    run_lesson(2).says("RMSE prefers A while that error is below 4 kg", "that error is below 8 kg")


@given(PREDICTIONS, PREDICTIONS)
def test_the_sentence_follows_the_metrics_and_the_bounds_hold(a, b):
    shown, y = scene("two_models", a=a, b=b), [2, 4, 6, 8]
    mae, rmse = (metric(y, b) - metric(y, a) for metric in (metrics.mae, metrics.rmse))
    assert shown.sentence.startswith("MAE prefers B, RMSE prefers A") == (mae < -1e-9 < 1e-9 < rmse)
    assert ("both prefer A" in shown.sentence) == (min(mae, rmse) > 1e-9)
    assert metrics.mae(y, a) - 1e-9 <= metrics.rmse(y, a) <= 2 * metrics.mae(y, a) + 1e-9


def test_a_narrow_winner_shows_a_lower_score_than_the_loser():
    shown = scene("two_models", a=[0, 2, 3.9, 6.1], b=[0, 2, 4, 6])
    assert "RMSE prefers B" in shown.sentence
    assert [reading.shown for reading in shown.readings[2:]] == ["2.001 kg", "2.000 kg"]


def test_the_answers_to_what_mae_promises_hold(run_lesson):
    misses = np.array([0, 0, 0, 12])
    run_lesson(2).says(f"0, 0, 0 and 12 kg have an MAE of {misses.mean():g} kg")
    assert np.sum(misses < misses.mean()) == 3


def test_the_recap_folds_away_what_lesson_03_asks_first(run_lesson):
    in_view, folded = run_lesson(2).prose.split("<details>")
    assert "median" not in in_view
    assert "**MAE**, it learns to predict the median" in folded


def test_the_verdicts_can_be_split_the_other_way():
    shown = scene("two_models", a=[0, 2, 4, 6], b=[2, 4, 6, 2])
    assert shown.sentence.startswith("MAE prefers B, RMSE prefers A.")


@pytest.mark.parametrize("name", ["mae", "mse", "rmse", "mape", "r2"])
def test_each_model_answer_agrees_with_the_courses_metric(name):
    result = bank.exercise(name).check(getattr(metrics, name), 1)
    assert (result.status, result.borrowed) == ("correct", True)


def test_every_seed_keeps_the_point_of_the_choices():
    suppliers, claims = bank.exercise("cheapest_supplier"), bank.exercise("impossible_scores")
    for seed in range(60):
        e = np.array(list(suppliers.givens(seed).values()))
        assert (e**2).sum(axis=1).argmin() != np.abs(e).sum(axis=1).argmin()
        n, maes, rmses = claims.givens(seed).values()
        ratios = np.divide(rmses, maes)
        assert ((ratios < 1) | (ratios > math.sqrt(n))).sum() == 1
    for exercise in (suppliers, claims):
        keys = {exercise.value_of(exercise.solution, exercise.givens(seed)) for seed in range(30)}
        assert keys == set("ABC")


def random_tenths(rng):
    """Four errors in tenths of a kilogram, often zero or of equal size."""
    size = rng.randint(1, 20)
    return [rng.choice((0, 0, size, -size, rng.randint(-20, 20), 40)) for _ in range(4)]


def predictions_with(tenths):
    return np.maximum(np.array([20, 40, 60, 80]) - tenths, 0) / 10


def sizes_in_tenths(predicted):
    return [abs(round(10 * p) - y) for p, y in zip(predicted, (20, 40, 60, 80), strict=True)]


def test_each_task_on_lengths_ticks_exactly_when_its_words_are_met():
    def by_the_words(predicted):
        sizes = sizes_in_tenths(predicted)
        squares = sum(size * size for size in sizes)
        ratio = math.sqrt(4 * squares) / sum(sizes) if squares else math.nan
        return [predicted[3] == 4, f"{ratio:.2f}" == "1.00", ratio == 2]

    rng = random.Random(2)
    states = [{"predicted": predictions_with(random_tenths(rng))} for _ in range(3000)]
    assert_ticks_match("lengths_and_squares", states, by_the_words)


def test_each_task_on_two_models_ticks_exactly_when_its_words_are_met():
    def by_the_words(a, b):
        total_a, total_b = (sum(sizes_in_tenths(p)) for p in (a, b))
        squares_a, squares_b = (sum(s * s for s in sizes_in_tenths(p)) for p in (a, b))
        return [
            total_a < total_b and squares_a < squares_b,
            total_a >= total_b,
            total_b < total_a and squares_a < squares_b,
        ]

    rng = random.Random(3)
    states = [{model: predictions_with(random_tenths(rng)) for model in "ab"} for _ in range(3000)]
    assert_ticks_match("two_models", states, by_the_words)


def segment_rmse(card, y, y_hat):
    [limit] = numbers_in(card)
    wanted = range(limit, 100) if "or more" in card else range(limit + 1)
    return math.sqrt(fmean((a - p) ** 2 for a, p in zip(y, y_hat, strict=True) if p in wanted))


def gain_function(card):
    [weight] = numbers_in(card)

    def gain(actual, predicted):
        old = math.dist(actual, [weight] * len(actual)) ** 2
        return (old - math.dist(actual, predicted) ** 2) / old

    return gain


def mean_payment(card, y, y_hat):
    def units(actual, predicted):
        wrong_by = abs(actual - predicted)
        if "1%" in card:
            return wrong_by / (actual / 100)
        return wrong_by * wrong_by if "square" in card else wrong_by

    return fmean(numbers_in(card)[0] * units(*pair) for pair in zip(y, y_hat, strict=True))


def cheapest(card, e_a, e_b, e_c):
    first, *others = numbers_in(card)

    def cost(residuals):
        if "total weight" in card:
            return first * abs(sum(residuals))
        if "costs nothing" in card:
            return sum(others[0] for e in residuals if not -first <= e <= first)
        if_high = others[0] if "too high" in card else first
        return sum(first * e if e > 0 else -if_high * e for e in residuals)

    costs = [cost(e_a), cost(e_b), cost(e_c)]
    assert costs.count(min(costs)) == 1
    return "ABC"[costs.index(min(costs))]


def most_large_errors(card, n, reported):
    [limit] = numbers_in(card)

    def lowest_score(count):
        return math.sqrt(count * limit**2 / n) if "RMSE" in card else count * limit / n

    return max(count for count in range(n + 1) if lowest_score(count) <= reported + 1e-12)


def outlier_formula(card):
    a, b, n = sp.symbols("a b n", positive=True)
    [k] = numbers_in(card)
    if "each with an error of" in card:
        groups = [(1, b), (n - 1, a), (k, a)]
    elif "no error" in card:
        groups = [(1, b), (n - 1, a), (k, 0)]
    else:
        groups = [(1, k * b), (n - 1, a)]
    return sp.sqrt(sum(rows * e**2 for rows, e in groups) / sum(rows for rows, _ in groups))


def shares_function(card):
    [factor] = numbers_in(card)

    def shares(actual, predicted):
        costs = [
            (a - p) ** 2 * (factor if ("too low" if p < a else "too high") in card else 1)
            for a, p in zip(actual, predicted, strict=True)
        ]
        return [cost / sum(costs) * 100 for cost in costs]

    return shares


FROM_THE_CARD = {
    "rmse_by_hand": segment_rmse,
    "gain_over_old_rule": gain_function,
    "mean_charge": mean_payment,
    "cheapest_supplier": cheapest,
    "most_large_errors": most_large_errors,
    "rmse_with_one_outlier": outlier_formula,
    "squared_shares": shares_function,
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(2) == FROM_THE_CARD.keys()


@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])
