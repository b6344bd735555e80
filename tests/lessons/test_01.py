import random
import re
from statistics import fmean

import numpy as np
import pytest

from course_utils import bank, explorers
from course_utils.charts.motion import Session
from tests.lessons.cards import (
    assert_solved_from_every_card,
    numbers_in,
    varied_exercises,
)
from tests.lessons.ticks import assert_ticks_match


def test_the_prose_matches_the_numbers(run_lesson):
    lesson = run_lesson(1)
    y, y_hat, e = lesson["y"], lesson["y_hat"], lesson["e"]
    high = lesson["high"]
    lesson.says(
        f"sold {y[0]} loaves and the forecast was {y_hat[0]}, so the residual is {e[0]:+}",
        f"are {e.mean():g} loaves too low",
        f"a forecast is {np.abs(e).mean():g} loaves from the actual sales",
        f"high forecasts are {-e[high].mean():g} loaves too high",
        f"other forecasts are {e[~high].mean():g} loaves too low",
        f"cost {lesson['costs'].sum()} dollars",
        f"on {lesson['good'].sum()} days of the {len(y)}",
        f"got {(lesson['perfect'] - y).size} numbers",
    )
    assert lesson["big"] / lesson["small"] == 1000
    assert lesson["shifted"].mean() == 0
    assert np.abs(lesson["shifted"]).mean() > np.abs(e).mean() / 2


def test_the_explorer_starts_from_the_lessons_data_and_its_tasks_can_be_done(run_lesson):
    session = Session(explorers.load("cancelling_residuals"))
    assert session.state["predicted"].tolist() == run_lesson(1)["y_hat"].tolist()
    session.update({"predicted": np.array([0.0, 100, 5, 100, 45])})
    bias, size = session.scene.readings
    assert (bias.value, size.value) == (0, 34)
    assert "The errors cancel" in session.scene.sentence


def test_the_working_of_the_mean_residual_can_be_typed_into_a_calculator():
    session = Session(explorers.load("cancelling_residuals"))
    session.update({"predicted": np.array([45.0, 55, 37, 48, 60])})
    assert session.scene.readings[0].working == "(−5 + 0 + 8 + 12 − 10) / 5"


def test_each_task_ticks_exactly_when_its_words_are_met(run_lesson):
    sold = run_lesson(1)["y"].tolist()
    rng = random.Random(1)

    def random_state():
        reach = rng.choice((0, 1, 5, 40))
        return {"predicted": np.array(sold, float) - [rng.randint(-reach, reach) for _ in sold]}

    def by_the_words(predicted):
        e = (sold - predicted).tolist()
        return [
            sum(e) == 0 and e != [0] * 5,
            sum(map(abs, e)) > 5 * 25 and -5 <= sum(e) <= 5,
            min(e) > 0,
        ]

    assert_ticks_match("cancelling_residuals", [random_state() for _ in range(4000)], by_the_words)


def fifth_forecast(card, y, y_hat):
    [amount] = numbers_in(card)
    total_forecast = sum(y) + 5 * (amount if "too high" in card else -amount)
    assert total_forecast > sum(y_hat)
    return total_forecast - sum(y_hat)


def segment_bias(card, y, y_hat):
    limits = numbers_in(card)
    assert not set(limits) & set(y_hat)
    low = 0 if "below" in card else limits[0]
    high = 1000 if "above" in card else limits[-1]
    return fmean(a - f for a, f in zip(y, y_hat, strict=True) if low < f < high)


def times_as_costly(card, small, big):
    [factor] = numbers_in(card)

    def cost(residual):
        direction = "too low" if residual > 0 else "too high"
        return residual * residual * (factor if direction in card else 1)

    return cost(big) / cost(small)


def cost_function(card):
    low, high = map(int, re.findall(r"(\d+) cents", card))
    return lambda sold, forecasts: sum(
        low * (a - f) if f < a else high * (f - a) for a, f in zip(sold, forecasts, strict=True)
    )


def good_days_function(card):
    limit = int(re.search(r"(\d+) loaves or less", card)[1])
    return lambda sold, forecasts: fmean(
        a - limit <= f <= a + limit for a, f in zip(sold, forecasts, strict=True)
    )


FROM_THE_CARD = {
    "missing_forecast": fifth_forecast,
    "bias_on_some_days": segment_bias,
    "times_worse": times_as_costly,
    "cost_of_forecasts": cost_function,
    "share_of_good_days": good_days_function,
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(1) == FROM_THE_CARD.keys()


@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])


def test_the_mean_of_the_mask_is_named():
    exercise = bank.exercise("bias_on_some_days")
    result = exercise.check(np.mean(np.array(exercise.givens(1)["y_hat"]) > 50), 1)
    assert result.mistake == "mean_of_the_mask"
