import re
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.derivation import NotProvedError
from course_utils.explorers import skewed_waits
from course_utils.figures import centres
from course_utils.marking import formula
from course_utils.marking.expression import SubstitutionProbe
from tests.lessons.cards import (
    homework_cards,
)
from tests.lessons.ticks import assert_ticks_match
from tools.build import lesson_notebook
from tools.validate import lesson_text

# A piece of each of the lesson's steps, and a mistake in it.
FALSE_STEPS = [
    ("(y_bar - c) ** 2 + var_y", "(y_bar - c) ** 2 - var_y"),
    ("slope = -2 * (y_bar - c)", "slope = 2 * (y_bar - c)"),
    ("slope, given=mean_is", "slope"),
    ("Derivative(g, c, 2), 2", "Derivative(g, c, 2), 3"),
    ("(mu - c) ** 2 + E((y - mu) ** 2)", "(mu - c) ** 2 + E(y**2)"),
    ("-2 * (mu - c)", "-(mu - c)"),
    ("Derivative(expected_g, c, 2), 2", "Derivative(expected_g, c, 2), 1"),
    ("c), below - above", "c), above - below"),
    ("c), below - above", "c), below"),
    ("2 * f(c)", "f(c)"),
    ("sp.sign(c - y_i)", "sp.sign(y_i - c)"),
    ("1 / rate", "rate"),
    ("1 - 2 * sp.exp(-rate * c)", "1 - sp.exp(-rate * c)"),
]


def values(session):
    return [reading.value for reading in session.scene.readings]


def lowest(session):
    """The places where the explorer's MSE, and its MAE, are lowest."""
    grid, scores = np.arange(0, 60.5, 0.5), []
    for c in grid:
        session.update({"c": c})
        scores.append(values(session))
    return [grid[np.isclose(column, column.min())].tolist() for column in np.array(scores).T]


@pytest.mark.parametrize(("true", "false"), FALSE_STEPS)
def test_a_false_step_fails_its_cell(run_lesson, true, false):
    lesson = next(lesson for lesson in bank.lessons() if lesson.number == 3)
    cells = lesson_notebook(lesson).cells
    [source] = [cell.source for cell in cells if cell.cell_type == "code" and true in cell.source]
    with pytest.raises(NotProvedError):
        exec(source.replace(true, false), dict(run_lesson(3).names))


def test_the_prose_matches_the_waits(run_lesson):
    lesson = run_lesson(3)
    waits = lesson["waits"]
    mean, median = waits.mean(), np.median(waits)
    assert [lesson["train"](loss, waits) for loss in (np.square, np.abs)] == [mean, median]
    mistyped = np.where(waits == 44, 444, waits)
    lesson.says(
        "waited {}, {}, {}, {} and {} minutes".format(*waits),
        "At $c = {:g}$ the residuals are {:+g}, {:+g}, {:+g}, {:+g} and {:+g}".format(
            mean, *(waits - mean)
        ),
        f"at $c = {median:g}$ there are two rows on each side",
        f"({mean:g} − 15)² + {waits.var():g} = {metrics.mse(waits, [15] * 5):g}",
        f"jumps to {mistyped.mean():g}, and by MAE it stays at {np.median(mistyped):g}",
        f"notice should say {median:g}, the median",
        f"the pharmacy should use {mean:g}, the mean",
        f"mean {mean:g} and variance {lesson['variance']:g}",
        f"negative residuals add up to {np.minimum(waits - mean, 0).sum():g}",
        f"positive residuals add up to {np.maximum(waits - mean, 0).sum():+g}",
        f"ln 2 is about {np.log(2):.2f}",
        f"average 20 minutes, their median is {20 * np.log(2):.1f}",
    )


def test_the_slope_of_three_waits_is_never_zero(run_lesson):
    few = run_lesson(3)["few"]
    heights = [metrics.mae(few, [c] * 3) for c in range(4)]
    assert np.diff(heights) == pytest.approx([-1, 1 / 3, 1])


def test_the_prose_matches_the_flights(run_lesson):
    lesson = run_lesson(3)
    delay = lesson["delay"]
    lesson.says(
        f"{len(delay):,} flights",
        f"{delay.mean():.1f} minutes **late**",
        f"{-np.median(delay):g} minutes **early**",
        f"predicts {lesson['train'](np.square, delay):+g}, whether",
    )
    assert np.mean(delay < 0) > 0.5
    assert "median is −8 minutes and the mean is +5.9" in centres.flight_delays(delay).alt


def test_each_constant_also_wins_on_flights_that_it_has_not_seen(run_lesson):
    for seed in range(20):
        seen, new = np.split(np.random.default_rng(seed).permutation(run_lesson(3)["delay"]), 2)
        mean, median = (np.full(len(new), centre(seen)) for centre in (np.mean, np.median))
        assert median[0] < 0 < mean[0]
        assert metrics.mae(new, median) < metrics.mae(new, mean)
        assert metrics.rmse(new, mean) < metrics.rmse(new, median)


def test_the_tasks_of_the_first_explorer_can_be_done(run_lesson):
    session = Session(explorers.load("best_constant"))
    assert session.state["waits"][:5].tolist() == run_lesson(3)["waits"].tolist()
    assert lowest(session) == [[20], [15]]
    session.drag(0, 5, 999, 0)
    assert session.state["waits"][4] == 60
    assert lowest(session) == [[23], [15]]
    session.reset()
    session.update({"customers": "six"})
    assert lowest(session) == [[22], np.arange(15, 21.5, 0.5).tolist()]
    session.update({"c": 16})
    assert "lowest anywhere from 15 to 21" in session.scene.sentence


def test_the_tasks_of_the_second_explorer_can_be_done():
    session = Session(explorers.load("skewed_waits"))
    assert values(session) == pytest.approx([16, 16])
    assert "are equal" in session.scene.sentence
    session.update({"skew": 1.5})
    mean, median = values(session)
    assert (mean > median + 3, median) == (True, 16)
    assert int(re.findall(r"(\d+) of the 55", session.scene.sentence)[0]) > 55 / 2
    session.reset()
    session.drag(0, 0, 0, -999)
    assert values(session) == pytest.approx([16 + (60 - 21) / 11, 16])


@given(st.integers(1, 150), st.integers(0, 120))
def test_each_line_wins_on_its_own_metric_and_every_wait_is_in_view(hundredths, halves):
    waits = skewed_waits.waits_at(hundredths / 100, halves / 2)
    means, medians = (centre(waits, axis=1).repeat(11) for centre in (np.mean, np.median))
    y = waits.ravel()
    parted = not np.allclose(means, medians)
    assert (metrics.mae(y, medians) < metrics.mae(y, means) - 1e-12) == parted
    assert (metrics.rmse(y, means) < metrics.rmse(y, medians) - 1e-12) == parted
    assert parted or hundredths < 5
    scene = skewed_waits.draw(hundredths / 100, halves / 2)
    assert metrics.rmse(y, medians) < 0.85 * scene.panels[1].y[1]
    assert "MAE prefers the median line" in scene.sentence or hundredths <= 100
    assert 0 <= y.min() <= y.max() <= 60


@given(st.lists(st.integers(-6, 6), min_size=1, max_size=9))
def test_the_sheets_condition_finds_exactly_the_best_constants(rows):
    exercise = bank.exercise("flat_bottom")
    totals = {c: sum(abs(row - c) for row in rows) for c in range(-6, 7)}
    best = [c for c, total in totals.items() if total == min(totals.values())]
    assert exercise.value_of(exercise.solution, {"y": rows}) == [best[0], best[-1]]


@pytest.mark.parametrize("name", ["which_constant_moves", "loss_behind_the_constant"])
def test_every_option_is_right_for_some_seed(name):
    exercise = bank.exercise(name)
    right = {exercise.value_of(exercise.solution, exercise.givens(seed)) for seed in range(40)}
    assert right == {option.key for option in exercise.options}


def personal_answers(name, point):
    """For several cards: the words, the number in them, and the right answer at `point`."""
    exercise = bank.exercise(name)
    for task in map(exercise.personal, range(14)):
        scope = formula.run(formula.tidy(exercise.symbols), {})
        answer = formula.evaluate(exercise.posed(task).solution, scope)
        [value] = SubstitutionProbe([point]).observe(answer).value
        yield task.twist.words, int(re.search(r"\d+", task.twist.words)[0]), value


def test_each_personal_weighted_constant_minimises_the_sum_on_its_card():
    y, w = np.array([3, 11, 20]), np.array([5, 2, 4])
    losses = {
        "in place of wᵢ": lambda c, k: (w + k) @ (y - c) ** 2,
        "in place of c": lambda c, k: w @ (y - k * c) ** 2,
        "One more row": lambda c, k: w @ (y - c) ** 2 + (k - c) ** 2,
    }
    point = {"n": 3, "y": y.tolist(), "w": w.tolist()}
    for words, k, value in personal_answers("weighted_constant", point):
        [loss] = [loss for phrase, loss in losses.items() if phrase in words]
        assert value == pytest.approx(minimize_scalar(loss, args=(k,)).x)


def test_each_personal_ramp_constant_is_the_median_of_the_time_on_its_card():
    b, ramp = 12, np.sqrt(np.linspace(0, 1, 1001))
    for words, k, value in personal_answers("ramp_constant", {"b": b}):
        times = {
            "paying": b * ramp + k,
            "divides": b * ramp / k,
            "Mondays": (b + k) * ramp,
            "parking": b + k - b * ramp,
        }
        [time] = [time for phrase, time in times.items() if phrase in words]
        assert value == pytest.approx(np.median(time))


def test_variance_is_defined_before_the_optional_part():
    main_text = lesson_text(bank.lesson(3)).partition("## Optional: ")[0]
    assert "The **variance** measures" in main_text
    assert "is the **standard deviation**" in main_text
    assert f"## {bank.exercise('mse_of_a_constant').section}\n" in main_text


def test_each_card_for_one_more_minute_has_one_answer():
    for exercise, task, _, (longer, shorter) in homework_cards("cost_of_one_more_minute"):
        y, c = task.givens.values()
        before, after = (
            sum(max(longer * (wait - notice), shorter * (notice - wait)) for wait in y)
            for notice in (c, c + 1)
        )
        assert exercise.check(after - before, task).status == "correct"


def test_each_card_for_a_queue_has_one_answer():
    for exercise, task, card, (ahead,) in homework_cards("prediction_for_a_queue"):
        rows = zip(task.givens["queue"], task.givens["y"], strict=True)
        group = [wait for queue, wait in rows if queue == ahead]
        centre = statistics.mean if "squared loss" in card else statistics.median
        assert len(group) % 2 == 1
        assert exercise.check(centre(group), task).status == "correct"


def test_each_card_for_invented_waits_can_be_met():
    for exercise, task, _, (count,) in homework_cards("waits_to_order"):
        by_mae, by_mse = task.givens.values()
        half = int(count) // 2
        waits = [1] * half + [by_mae] + [(count * by_mse - by_mae - half) / half] * half
        assert exercise.check(waits, task).status == "correct"


def test_each_card_for_a_new_loss_has_one_answer():
    for exercise, task, _, (power,) in homework_cards("cheapest_notice"):

        def from_the_card(y, power=power):
            assert all(wait == int(wait) for wait in y)
            notices = range(int(max(y)), int(min(y)) - 1, -1)
            return min(notices, key=lambda c: sum(pow(abs(wait - c), power) for wait in y))

        assert exercise.check(from_the_card, task).status == "correct"


def random_states(name):
    """The states along short seeded walks from the start."""
    rng = np.random.default_rng(3)
    session = Session(explorers.load(name))
    for _ in range(400):
        session.reset()
        for _ in range(3):
            control = session.explorer.controls[0]
            if rng.random() < 0.3:
                session.operate(
                    control, "six" if control.key == "customers" else rng.uniform(0, 1.5)
                )
            else:
                handle = rng.choice([0, rng.integers(len(session.scene.panels[0].handles))])
                session.drag(0, handle, *rng.integers(0, 350, 2))
            yield session.state


def test_the_first_explorers_tasks_tick_as_worded():
    def worded(c, waits, customers):
        shown = sorted(waits[: 6 if customers == "six" else 5])
        totals = [sum(abs(wait - trial) for wait in shown) for trial in (c, *shown)]
        return [
            totals[0] == min(totals),
            [*waits[:4], waits[5]] == [8, 12, 15, 21, 32] and waits[4] > 55,
            customers == "six" and shown[2] < c < shown[3],
        ]

    assert_ticks_match("best_constant", random_states("best_constant"), worded)


def test_the_second_explorers_tasks_tick_as_worded():
    def worded(skew, wait):
        mean, median = (reading.value for reading in skewed_waits.draw(skew, wait).readings)
        return [wait > 50, skew == 0 and mean < median, skew > 1]

    assert_ticks_match("skewed_waits", random_states("skewed_waits"), worded)
