import math
import re

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_percentage_error

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.figures.core_metrics import squares_beside_the_baseline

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
        f"{e_a.sum()} against {e_b.sum()}, but its squares to more, {e_a @ e_a} against {e_b @ e_b}",
        f"from {lesson['percent'].min():g}% to {lesson['percent'].max():g}%",
        f"of area {e_a @ e_a}",
        f"cover {e_b @ e_b} against {lesson['ss_tot']:g}: it removes {metrics.r2(y, b):.0%}",
        f"its {mean_absolute_percentage_error(y, b):.2f} is our {metrics.mape(y, b):.0f}%",
        f"far above {lesson['ratio']:.2f}",
    )
    assert lesson["ratio"] == pytest.approx(math.sqrt(math.pi / 2), abs=0.001)
    alt = squares_beside_the_baseline(y, lesson["models"]).alt
    assert "SS_tot = 20. Model A: SS_res = 36. Model B: SS_res = 16" in alt


def test_doubling_a_miss_gives_the_shares_in_the_prose(run_lesson):
    before = scene("lengths_and_squares")
    assert "Parcel 4 misses by 2 kg. That is 33% of the total length, and 40%" in before.sentence
    session = Session(explorers.load("lengths_and_squares"))
    session.nudge(0, 3, 0, -20)
    assert "by 4 kg. That is 50% of the total length, and 73%" in session.scene.sentence
    run_lesson(2).says("from 33% to 50% of the total length, and from 40% to 73%")


@pytest.mark.parametrize(
    ("predicted", "ratio", "words"),
    [
        ([3.1, 2.9, 7.1, 6.9], 1, "RMSE equals MAE"),
        ([2, 4, 6, 4], 2, "holds all the error"),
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
        (20, "MAE prefers A, RMSE calls it a tie."),
        (-20, "MAE calls it a tie, RMSE prefers B."),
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
    run_lesson(2).says("one miss passes 4 kg", "until it reaches 8 kg")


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
    assert "**MAE** aims at the median" in folded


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


def test_a_personal_choice_has_one_right_answer():
    suppliers, claims = bank.exercise("cheapest_supplier"), bank.exercise("impossible_scores")
    for seed in range(40):
        task = suppliers.personal(seed)
        costs = [np.sum(np.square(e)) for e in task.twist.prepared(task.givens).values()]
        assert costs.count(min(costs)) == 1
        task = claims.personal(seed)
        n, maes, rmses = task.twist.prepared(task.givens).values()
        ratios = np.divide(rmses, maes)
        assert ((ratios < 1) | (ratios > math.sqrt(n))).sum() == 1


def test_each_personal_outlier_formula_is_the_rmse_of_the_rows_on_its_card():
    exercise = bank.exercise("rmse_with_one_outlier")
    symbols = dict(zip("abn", sp.symbols("a b n", positive=True), strict=True))
    for task in map(exercise.personal, range(16)):
        words = task.twist.words
        k = int(re.search(r"\d+", words)[0])
        [misses] = [
            rows
            for phrase, rows in {
                "each is missed by": [9, 2, 2, 2] + [2] * k,
                "predicted exactly": [9, 2, 2, 2] + [0] * k,
                "times as large": [9 * k, 2, 2, 2],
                "grows by": [9] + [2 + k] * 3,
            }.items()
            if phrase in words
        ]
        formula = exercise.value_of(exercise.posed(task).solution, symbols)
        value = formula.subs(dict(zip(symbols.values(), (2, 9, 4), strict=True)))
        assert float(value) == pytest.approx(np.sqrt(np.mean(np.square(misses))))
