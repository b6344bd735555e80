from itertools import product
from statistics import fmean, median

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn.linear_model import HuberRegressor, LinearRegression, QuantileRegressor

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.explorers import three_lines
from tests.lessons.cards import (
    assert_solved_from_every_card,
    number_in,
    varied_exercises,
)
from tests.lessons.ticks import assert_ticks_match_the_picture

KM, MINUTES = st.integers(0, 160).map(lambda k: k / 4), st.integers(0, 100)
DELTAS = st.integers(1, 100).map(lambda k: k / 2)


def values(session):
    return [reading.value for reading in session.scene.readings]


def trips(km, minutes):
    return np.append(three_lines.KM, km), np.append(three_lines.MINUTES, minutes)


def slopes(km, minutes, delta):
    return [slope for _, slope in three_lines.fitted_lines(km, minutes, delta)]


def scipy_huber(x, y, delta):
    return optimize.least_squares(
        lambda b: y - b[0] - b[1] * x,
        [0, 0],
        loss="huber",
        f_scale=delta,
        max_nfev=5000,
        ftol=1e-13,
    )


def test_the_five_trips_match_the_prose(run_lesson):
    lesson = run_lesson(6)
    e, losses, times = lesson["e"], lesson["losses"], lesson["times"]
    assert abs(e[-1]) > np.abs(e[:-1]).sum()
    assert losses[-1] > losses.sum() / 2
    assert losses.mean() == metrics.huber(lesson["y"], lesson["y_hat"], 3)
    best = optimize.minimize_scalar(lambda c: metrics.huber(times, np.full(5, c), 3)).x
    lesson.says(
        f"median is {np.median(times):g} and the mean is {times.mean():g}",
        f"Huber loss chooses {round(best, 3):g},",
    )


def test_the_worked_numbers_match_the_prose(run_lesson):
    lesson = run_lesson(6)
    e = lesson["e"]
    losses = lesson["losses"]
    centre = round(three_lines.KM.mean())

    def loss(error):
        return metrics.huber([error], [0], 3)

    lesson.says(
        "squared loss | {} | {} | {} | {} | **{}** |".format(*e),
        "absolute loss | {} | {} | {} | {} | **{}** |".format(*np.sign(e)),
        f"½ × 2² = {losses[1]:g}",
        f"3 × (60 − 1.5) = {losses[-1]:g}",
        f"a loss of {loss(3):g}",
        f"from {loss(10):g} to {loss(20):g}",
        f"centre at about {centre} km",
        f"3 × {9 - centre} = {3 * (9 - centre)}",
        f"3 × {40 - centre} = {3 * (40 - centre)}",
        f"median residual | {np.median(e):g} |",
        "| {:g}, {:g}, {:g}, {:g}, {:g} |".format(*lesson["distances"]),
        f"(MAD) | {lesson['mad']:g} |",
        f"deviation** | {lesson['robust_sd']:.1f} |",
        f"this is δ | {lesson['chosen_delta']:.1f} |",
        f"standard deviation to {e.std():.1f} minutes",
    )


def test_the_pieces_meet_with_the_value_and_slope_that_the_prose_gives(run_lesson):
    miss, d, straight = (run_lesson(6)[name] for name in ("residual", "d", "straight_piece"))
    for join in (d, -d):
        assert straight.subs(miss, join) == d**2 / 2
        assert straight.diff(miss).subs(miss, join) == join


def test_an_error_on_the_threshold_is_not_counted():
    def inclusive(y, y_hat, epsilon, scale):
        return np.sum(np.abs(y - y_hat) >= epsilon * scale)

    def in_scales(y, y_hat, epsilon, scale):
        return np.sum(np.abs(y - y_hat) / scale > epsilon)

    for seed in range(10):
        assert bank.exercise("count_capped").check(inclusive, seed).mistake == "boundary_counted"
        assert bank.exercise("count_capped").check(in_scales, seed).status == "correct"


def test_the_two_constants_are_what_the_prose_says():
    assert 1 / stats.norm.ppf(0.75) == pytest.approx(1.4826, abs=1e-4)
    k, within = 1.345, 2 * stats.norm.cdf(1.345) - 1
    mean_square_pull = within - 2 * k * stats.norm.pdf(k) + k**2 * (1 - within)
    assert within**2 / mean_square_pull == pytest.approx(0.95, abs=1e-3)


def test_the_libraries_do_what_the_prose_says(run_lesson):
    lesson = run_lesson(6)
    km, minutes, fit = lesson["km"], lesson["minutes"], lesson["result"]
    assert np.array_equal([km, minutes], trips(9, 95))
    assert fit.cost / 10 == pytest.approx(
        metrics.huber(minutes, fit.x[0] + fit.x[1] * km, lesson["trips_delta"])
    )
    lesson.says(f"defaults to {HuberRegressor().epsilon}")
    for factor in (1, 60):
        model = HuberRegressor(alpha=0).fit(lesson["X"], minutes * factor)
        line = three_lines.huber_line(km, minutes, model.epsilon * model.scale_ / factor, fit.x)
        assert line * factor == pytest.approx([model.intercept_, *model.coef_], rel=1e-3)


def test_stackloss_matches_the_prose_and_the_figure(run_lesson):
    lesson = run_lesson(6)
    X, y, fits = lesson["conditions"], lesson["lost"], lesson["fits"]
    training = {name: metrics.rmse(y, model.predict(X)) for name, model in fits.items()}
    unseen = {name: metrics.rmse(y, y_hat) for name, y_hat in lesson["unseen"].items()}
    lesson.says(
        f"records {len(y)} days",
        f"training RMSE, {training['absolute']:.2f} against {training['squared']:.2f}",
        f"unseen days, {unseen['absolute']:.2f} against {unseen['squared']:.2f}",
    )
    assert sorted(fits, key=training.get) == sorted(fits, key=unseen.get, reverse=True)
    squared, absolute = (abs(y - lesson["unseen"][name]) for name in ("squared", "absolute"))
    odd = squared > 4
    assert (np.flatnonzero(odd) + 1).tolist() == [1, 3, 4, 21]
    assert np.array_equal(absolute > 4, odd)
    assert (absolute < squared)[~odd].mean() > 0.7
    bent, straight = (abs(y - fits[name].predict(X))[odd] for name in ("squared", "absolute"))
    assert (bent < straight).all()


def test_the_leave_one_out_win_does_not_survive_other_splits(run_lesson):
    lesson = run_lesson(6)
    lesson.says(f"on {lesson['seed'] + 1} different random splits", "about half of the splits")
    assert lesson["wins"] / (lesson["seed"] + 1) == pytest.approx(0.5, abs=0.1)


def test_the_pull_stops_at_delta_and_the_extremes_can_be_reached():
    session = Session(explorers.load("huber_threshold"))
    for e, pull in ((2, 2), (3, 3), (-10, -3), (10, 3)):
        session.drag(0, 0, *session.scene.panels[0].to_pixels(e, 0))
        assert values(session) == [metrics.huber([e], [0], 3), e**2 / 2, pull]
    session.update({"delta": session.explorer.controls[0].high})
    assert values(session) == [50, 50, 10]
    session.update({"delta": 1.0})
    assert values(session) == [9.5, 50, 1]


@given(KM, MINUTES)
def test_the_squared_and_absolute_lines_agree_with_scikit_learn(km, minutes):
    x, y = trips(km, minutes)
    squared = LinearRegression().fit(x[:, None], y)
    assert three_lines.squared_line(x, y) == pytest.approx([squared.intercept_, *squared.coef_])
    # Several lines can tie for the least absolute error, so it is the error that is compared.
    intercept, slope = three_lines.absolute_line(x, y)
    best = QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    assert metrics.mae(y, intercept + slope * x) == pytest.approx(metrics.mae(y, best))


@given(KM, MINUTES, DELTAS)
def test_the_huber_line_agrees_with_scipy(km, minutes, delta):
    x, y = trips(km, minutes)
    intercept, slope = three_lines.huber_line(x, y, delta, three_lines.absolute_line(x, y))
    loss = metrics.huber(y, intercept + slope * x, delta)
    assert loss == pytest.approx(scipy_huber(x, y, delta).cost / 10, rel=1e-7)


def test_the_huber_lines_pulls_balance_wherever_the_trip_is():
    for km, minutes, delta in product(
        np.arange(0, 41, 2.5), range(0, 101, 10), (0.5, 1, 3, 12, 50)
    ):
        x, y = trips(km, minutes)
        intercept, slope = three_lines.fitted_lines(km, minutes, delta)[2]
        pulls = np.clip(y - intercept - slope * x, -delta, delta)
        assert [pulls.sum(), pulls @ x] == pytest.approx([0, 0], abs=1e-7)


def test_a_longer_lunch_moves_only_the_squared_line():
    clean, lunch, longer = (np.array(slopes(9, minutes, 3)) for minutes in (33, 60, 95))
    assert np.ptp(clean) < 0.25
    assert 0 < lunch[2] - clean[2] < 0.25
    assert longer[1:] == pytest.approx(lunch[1:], abs=1e-5)
    assert (longer[0] - clean[0]) / (lunch[0] - clean[0]) == pytest.approx(2, abs=0.35)
    session = Session(explorers.load("three_lines"))
    assert values(session)[2] == pytest.approx(values(session)[0], abs=0.05)
    session.update({"minutes": 95.0, "delta": 50.0})
    assert values(session)[2] == pytest.approx(values(session)[0])
    assert "same as the squared line" in session.scene.sentence


def test_no_delta_rescues_the_line_from_a_far_out_trip():
    assert all(max(slopes(40, 10, delta)) < 0 for delta in np.arange(0.5, 50.5, 0.5))
    reversed_all = three_lines.EXPLORER.tasks[2].reached
    for km, minutes in product((35, 37, 40), range(0, 30)):
        if reversed_all(km, minutes, 3):
            assert all(slopes(km, minutes, delta)[2] < 0 for delta in (0.5, 1, 8, 50))
    session = Session(explorers.load("three_lines"))
    session.drag(0, 0, *session.scene.panels[0].to_pixels(40, 10))
    assert "reversed" in session.scene.sentence
    x, y = trips(40, 10)
    intercept, slope = scipy_huber(x, y, 3).x
    assert abs(y - intercept - slope * x)[-1] < 3


def test_three_seconds_gives_almost_the_absolute_line():
    _, absolute, huber = slopes(9, 95, 3 / 60)
    assert huber == pytest.approx(absolute, abs=0.02)


def record_by_fitting(card, km, off_by):
    good_km = np.linspace(number_in(card, "from # to"), number_in(card, "to # km"), 30)
    minutes = 8 + 3 * good_km + np.resize([1, -1], 30)
    slope = np.polyfit(good_km, minutes, 1)[0]
    changes = [
        abs(scipy_huber(np.append(good_km, x), np.append(minutes, 8 + 3 * x + off), 3).x[1] - slope)
        for x, off in zip(km, off_by, strict=True)
    ]
    return ("first", "second", "third")[np.argmax(changes)]


def test_the_named_record_really_changes_the_slope_most():
    choice = bank.exercise("record_that_tilts")
    answers = set()
    for seed in [*range(25), *map(choice.personal, range(80))]:
        card = choice.task_text(seed) or choice.sheet_task
        answer = record_by_fitting(card, **choice.givens(seed))
        assert choice.check(answer, seed).status == "correct", (card, choice.givens(seed))
        answers.add(answer)
    assert len(answers) == 3


@pytest.mark.parametrize("name", ["best_huber_constant", "best_with_two_lunches"])
@given(st.integers(0, 10_000))
def test_the_best_constant_really_minimises_the_loss(name, seed):
    lesson = bank.lesson(6)
    exercise = next(e for e in (*lesson.exercises, *lesson.lead_ups) if e.id == name)
    times, delta = exercise.givens(seed).values()
    best = optimize.minimize_scalar(lambda c: metrics.huber(times, [c] * len(times), delta)).x
    assert exercise.check(best, seed).status == "correct"


def test_other_ways_to_write_the_loss_and_its_slope_pass():
    def with_a_loop(y, y_hat, delta):
        sizes = [abs(a - b) for a, b in zip(y, y_hat, strict=True)]
        return sum(s * s / 2 if s < delta else delta * s - delta**2 / 2 for s in sizes) / len(y)

    def with_a_clip(y, y_hat, delta):
        pull = np.clip(y - y_hat, -delta, delta)
        return np.mean(pull * (y - y_hat - pull / 2))

    e, delta = sp.Symbol("e", real=True), sp.Symbol("delta", positive=True)
    loss = sp.Piecewise((e**2 / 2, abs(e) <= delta), (delta * (abs(e) - delta / 2), True))
    forms = [
        sp.diff(loss, e),
        sp.Derivative(loss, e),
        sp.Max(-delta, sp.Min(e, delta)),
        sp.sign(e) * sp.Min(abs(e), delta),
        (abs(e + delta) - abs(e - delta)) / 2,
        sp.Piecewise((e, e**2 < delta**2), (delta * e / abs(e), True)),
    ]
    for seed in range(3):
        for function in (with_a_loop, with_a_clip):
            assert bank.exercise("huber").check(function, seed).status == "correct"
        for form in forms:
            assert bank.exercise("huber_slope").check(form, seed).status == "correct", form


def one_loss(error, delta):
    beyond = max(abs(error) - delta, 0)
    return (error * error - beyond * beyond) / 2


def weighted_losses(card, e, delta):
    weight = number_in(card, "loss by #")
    sign = 1 if "residual is positive" in card else -1
    return [one_loss(error, delta) * (weight if sign * error > 0 else 1) for error in e]


def sum_of_pulls(card, times, prediction):
    delta = number_in(card, "δ = #")
    return sum(median([-delta, time - prediction, delta]) for time in times)


def in_timer_units(card, delta, loss):
    units = number_in(card, "is # units")
    return [delta * units, loss * one_loss(units, delta * units) / one_loss(1, delta)]


def loss_by_trip_length(card):
    deltas = {False: number_in(card, "# for short"), True: number_in(card, "# for long")}

    def mean_loss(y_true, y_pred):
        pairs = zip(y_true, y_pred, strict=True)
        return fmean(one_loss(actual - guess, deltas[bool(guess > 30)]) for actual, guess in pairs)

    return mean_loss


def company_delta(card, e):
    return number_in(card, "to # times") * 1.4826 * median(abs(x - median(e)) for x in e)


def slope_by_sympy(card):
    e = sp.Symbol("e", real=True)
    delta = sp.Symbol("delta", positive=True)
    if "replace every δ" in card:
        delta *= number_in(card, "with #δ")
    loss = sp.Piecewise((e**2 / 2, abs(e) <= delta), (delta * (abs(e) - delta / 2), True))
    if "for each minute" in card:
        loss += number_in(card, "add #e") * e
    if "multiplied by" in card:
        where = e > 0 if "is positive" in card else e < 0 if "is negative" in card else True
        loss = sp.Piecewise((number_in(card, "multiplied by #") * loss, where), (loss, True))
    return loss.diff(e)


FROM_THE_CARD = {
    "four_huber_losses": weighted_losses,
    "total_pull": sum_of_pulls,
    "huber_in_seconds": in_timer_units,
    "trip_loss": loss_by_trip_length,
    "record_that_tilts": record_by_fitting,
    "usual_delta": company_delta,
    "huber_slope": slope_by_sympy,
}


def test_every_varied_exercise_has_a_solution_from_its_card():
    assert varied_exercises(6) == FROM_THE_CARD.keys()


@pytest.mark.parametrize("name", FROM_THE_CARD)
def test_an_answer_written_from_the_card_passes_every_homework_task(name):
    assert_solved_from_every_card(name, FROM_THE_CARD[name])


def test_the_threshold_tasks_tick_exactly_when_their_words_are_met():
    rng = np.random.default_rng(0)
    tenths = [rng.choice([rng.integers(1, 101), 10, 11, 30, 99, 100]) for _ in range(300)]
    # A slider multiplies its step, so δ can arrive with a rounding error.
    states = [{"e": rng.integers(-100, 101) / 10, "delta": 0.1 * float(k)} for k in tenths]

    def by_the_words(session):
        shown = f"{session.state['delta']:.1f}"
        return [
            shown == "3.0" and not -7 <= session.state["e"] <= 7,
            shown == "10.0",
            float(shown) <= 1,
        ]

    assert_ticks_match_the_picture("huber_threshold", states, by_the_words)


def test_the_line_tasks_tick_exactly_when_their_words_are_met():
    rng = np.random.default_rng(0)
    states = [
        {
            "km": float(
                rng.choice([rng.integers(161), rng.integers(18, 51), rng.integers(138, 161)]) / 4
            ),
            "minutes": float(rng.choice([rng.integers(101), rng.integers(88, 101)])),
            "delta": float(rng.choice([rng.integers(1, 101) / 2, 3, 49.5, 50])),
        }
        for _ in range(400)
    ]

    def by_the_words(session):
        km, minutes, delta = (session.state[key] for key in ("km", "minutes", "delta"))
        is_high = minutes >= 90 and not (km < 5 or km > 12)
        return [
            is_high and delta == 3,
            is_high and delta == 50,
            km >= 35 and max(values(session)) < 0,
        ]

    assert_ticks_match_the_picture("three_lines", states, by_the_words)
