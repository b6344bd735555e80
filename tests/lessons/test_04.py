import math
import re
import statistics
from itertools import product

import numpy as np
import pytest
from sklearn.model_selection import KFold

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.student.givens import as_arrays
from tests.lessons.cards import (
    homework_cards,
)


def winners(session):
    """The explorer's verdicts by MAPE, MAE and RMSE."""
    leads = [reading.value for reading in session.scene.readings]
    return "".join("=" if lead == 0 else "A" if lead < 0 else "B" for lead in leads)


def scores(actual, *models):
    return [[metric(actual, model) for model in models] for metric in (metrics.mae, metrics.rmse)]


def test_the_pencil_tables_match_the_prose(run_lesson):
    lesson = run_lesson(4)
    y, a, b, table = (lesson[name] for name in ("y", "y_hat_a", "y_hat_b", "scores"))
    assert lesson["totals"].to_numpy().tolist() == [[320, 78_800], [408, 160_016]]
    for column, metric in [("RMSE", metrics.rmse), ("R²", metrics.r2), ("MAPE %", metrics.mape)]:
        assert table[column].tolist() == pytest.approx([metric(y, a), metric(y, b)])
    (mae_a, mae_b), (rmse_a, rmse_b) = scores(y, a, b)
    ratio = abs(lesson["e"]["A"].iloc[4] / lesson["e"]["A"].iloc[0])
    lesson.says(
        *(f"| {row + 1} | {y[row]} | {a[row]} | {b[row]} |" for row in range(5)),
        f"is {ratio:g} times its absolute error on house 1, so the square is {ratio**2:g} times",
        f"distances of the prices from {y.mean():g} add up to {5 * y.var():,.0f}",
        "A's are " + " + ".join(f"{100 * 10 / price:.3g}%" for price in y[:4]),
        f"({mae_b:g} − {mae_a:g}) / {mae_b:g} = **{1 - mae_a / mae_b:.0%}**",
        f"({rmse_b:.1f} − {rmse_a:.1f}) / {rmse_b:.1f} = **{1 - rmse_a / rmse_b:.0%}**",
        f"√5 = {5**0.5:.2f}. Our ratios are {rmse_a / mae_a:.2f} and {rmse_b / mae_b:.2f}",
        "A's absolute error is {:g} and B's is {:g}".format(*scores(y[:4], a[:4], b[:4])[0]),
    )


def test_the_turning_points_are_ties(run_lesson):
    lesson = run_lesson(4)
    y, a, b = (lesson[name] for name in ("y", "y_hat_a", "y_hat_b"))
    e_a, e_b = np.abs(y - a)[:4], np.abs(y - b)[:4]
    percent, absolute, square = np.sum((e_a - e_b) / y[:4]), sum(e_a - e_b), e_a @ e_a - e_b @ e_b
    misses = {
        metrics.mape: 280 + 900 * percent,
        metrics.mae: 280 + absolute,
        metrics.rmse: np.sqrt(280**2 + square),
    }
    for metric, miss in misses.items():
        assert metric(y, [*b[:4], 900 - miss]) == pytest.approx(metric(y, a))
        lesson.says(f"= {miss:.4g} | {900 - miss:.4g} |")
    lesson.says(f"{sum(e_a / y[:4]):.2%} − {sum(e_b / y[:4]):.2%} = {percent:.2%}")
    lesson.says(f"{percent:.2%} of 900", f"− 8 = {absolute} |", f"− 16 = {square} |")
    lesson.says(f"280², which is {280**2:,}", f"only {misses[metrics.rmse] - 280:.1f} larger")


def test_the_explorer_starts_from_the_lessons_data_and_its_tasks_can_be_done(run_lesson):
    session = Session(explorers.load("fifth_house"))
    table = run_lesson(4)["scores"][["MAPE %", "MAE", "MSE"]]
    shown = [reading.value for reading in session.scene.readings]
    assert shown == pytest.approx(5 * (table.loc["A"] - table.loc["B"]).to_numpy())
    first_seen = {}
    for _ in range(40):
        first_seen.setdefault(winners(session), session.state["b"])
        session.nudge(0, 0, 0, 1)
    assert first_seen == {"AAA": 500, "BAA": 512, "B=A": 588, "BBA": 592, "BBB": 620}
    session.update({"b": 600})
    assert "MAE prefers B, RMSE prefers A" in session.scene.sentence
    session.reset()
    session.update({"price": 564})
    assert winners(session) == "BBA"
    session.nudge(0, 2, 0, -1)
    assert winners(session) == "BBB"
    run_lesson(4).says(f"had sold for {session.state['price']:g}, halfway")


def test_a_ticked_bar_never_shows_the_same_score_as_its_rival():
    draw, close = explorers.load("fifth_house").draw, 0
    for price, b in product((428.0, 900.0), np.arange(420.0, 1001, 4)):
        marks = draw(price=price, a=620.0, b=b).panels[1].marks_svg()
        labels = re.findall(r">[AB] ([\d.]+)%?( ✓)?<", marks)
        assert len(labels) == 6
        for (first, first_wins), (second, second_wins) in zip(
            labels[::2], labels[1::2], strict=True
        ):
            assert bool(first_wins) == (float(first) < float(second))
            assert bool(second_wins) == (float(second) < float(first))
            close += len(first.partition(".")[2]) > 2
    assert close


def test_a_mask_on_the_price_rewards_guessing_low(run_lesson):
    lesson = run_lesson(4)
    y, keep = lesson["y"], lesson["in_range"]
    lesson.says(f"always predicts {y.mean():g}, the mean price")
    of_mean = metrics.rmse(y[keep], np.full(4, y.mean()))
    lesson.says(f"its RMSE is {lesson['masked']:.0f}, against {of_mean:.0f}")
    assert lesson["overall"] > metrics.rmse(y, np.full(5, y.mean()))
    assert 2 * lesson["masked"] < of_mean


def test_the_verdicts_on_ames_survive_other_shuffles(run_lesson):
    lesson = run_lesson(4)
    price, ordinary = lesson["price"].to_numpy(), ~lesson["huge"].to_numpy()
    inputs = np.column_stack([np.ones(len(price)), lesson["X"]])
    targets, predicted = np.column_stack([price, np.log(price)]), np.empty((len(price), 2))
    for seed in range(1, 101):
        for train, test in KFold(5, shuffle=True, random_state=seed).split(inputs):
            predicted[test] = inputs[test] @ np.linalg.lstsq(inputs[train], targets[train])[0]
        plain, log = predicted[:, 0], np.exp(predicted[:, 1])
        (mae_plain, mae_log), (rmse_plain, rmse_log) = scores(price, plain, log)
        assert mae_log < mae_plain
        assert rmse_log > 1.4 * rmse_plain
        assert all(b < a for a, b in scores(price[ordinary], plain[ordinary], log[ordinary]))
    lesson.says(f"With {seed} other random choices")


def test_the_prose_matches_ames(run_lesson):
    lesson = run_lesson(4)
    ames, worst, price, huge = (lesson[name] for name in ("ames", "worst", "price", "huge"))
    (mae_plain, mae_log), (rmse_plain, rmse_log) = scores(price, ames["plain"], ames["log"])
    assert mae_log < mae_plain
    assert rmse_log > 1.5 * rmse_plain
    lesson.says(f"cause {lesson['squares'][worst].sum() / lesson['squares'].sum():.0%} of")
    shares = lesson["squares"].nlargest(3).cumsum() / lesson["squares"].sum()
    assert (shares > 0.7).tolist() == [False, False, True]
    assert list(worst) == list(ames["gr_liv_area"].nlargest(3).index)
    assert set(ames.loc[worst, "sale_condition"]) == {"Partial"}
    assert price[worst].between(*price.quantile([0.25, 0.75])).all()
    rest = ames.drop(worst)
    assert metrics.rmse(rest["sale_price"], rest["log"]) / rmse_log == pytest.approx(0.5, abs=0.01)
    too_high = [round((ames[model] - price).max() / 1e6, 1) for model in ("plain", "log")]
    assert too_high == [0.6, 2.4]
    lesson.says(
        f"{len(ames):,} house sales",
        f"rises by the same amount, about {np.log(2):.2f}",
        f"the logarithm of 100 is {np.log(100):.2f}",
        f"because {(ames['sale_condition'] == 'Partial').sum()} sales have this mark",
        f"Its RMSE is {rmse_log / 1000:.0f} thousand",
        f"${ames['log'].max() / 1e6:.1f} million",
        f"${price.max():,}",
        f"RMSE is {rmse_log / mae_log:.1f} times MAE",
    )
    assert huge.sum() == 5
    assert all(
        log < plain for plain, log in scores(*ames[~huge][["sale_price", "plain", "log"]].T.values)
    )
    assert np.min(scores(*ames[huge][["sale_price", "plain", "log"]].T.values)) > 10 * mae_plain
    lesson.says("more than ten times its usual MAE")


def test_a_single_split_usually_hides_the_split_verdict(run_lesson):
    lesson = run_lesson(4)
    ames, price = lesson["ames"], lesson["price"].to_numpy()
    clean = [
        rows for _, rows in lesson["folds"].split(ames) if not lesson["worst"].isin(rows).any()
    ]
    assert clean
    for rows in clean:
        pairs = scores(price[rows], ames["plain"][rows], ames["log"][rows])
        assert all(log < plain for plain, log in pairs)
        assert pairs[1][1] == pytest.approx(34_000, abs=1500)
    inputs = np.column_stack([np.ones(len(price)), lesson["X"]])
    targets, rng, split = np.column_stack([price, np.log(price)]), np.random.default_rng(0), []
    for _ in range(2000):
        test, train = np.split(rng.permutation(len(price)), [len(price) // 5])
        plain, log = (inputs[test] @ np.linalg.lstsq(inputs[train], targets[train])[0]).T
        by_mae, by_rmse = scores(price[test], plain, np.exp(log))
        split.append(np.argmin(by_mae) != np.argmin(by_rmse))
    assert 0.35 < np.mean(split) < 0.5


def test_the_wrong_rows_always_pick_the_wrong_model():
    exercise, right = bank.exercise("model_for_the_range"), set()
    for seed in range(200):
        area, y, a, b = as_arrays(exercise.givens(seed)).values()
        by_area, by_price, by_all = (
            np.argmin(scores(y[keep], a[keep], b[keep])[0])
            for keep in (area <= 4000, y < 500, y > 0)
        )
        assert by_area != by_price == by_all
        right.add(by_area)
    assert right == {0, 1}


def test_the_sums_in_the_model_replies_are_right():
    squares_of_four = 3000 * 65**2 - 2996 * 33**2
    assert squares_of_four / (3000 * 65**2) == pytest.approx(0.75, abs=0.02)
    # Their sizes add up to most when they are equal, and even then are under a tenth of the total.
    sizes_of_four = 4 * np.sqrt(squares_of_four / 4)
    assert round((3000 * 24 - sizes_of_four) / 2996) == 22
    assert sizes_of_four < 3000 * 24 / 10


def rows_of(task):
    return list(zip(*task.givens.values(), strict=True))


def test_each_card_for_a_share_has_one_answer():
    for exercise, task, card, _ in homework_cards("fifth_house_share"):
        rows = sorted(rows_of(task), reverse="most expensive" in card)
        errors = [abs(price - predicted) for price, predicted in rows]
        if "squared" in card:
            errors = [error * error for error in errors]
        elif "percentage error" in card:
            errors = [100 * abs(1 - predicted / price) for price, predicted in rows]
        share = sum(errors[: 2 if "two" in card else 1]) / sum(errors)
        assert exercise.check(100 * share, task).status == "correct"


def test_each_card_for_a_range_has_one_answer():
    for exercise, task, _, (limit,) in homework_cards("model_for_the_range"):
        lead = sum(abs(y - a) - abs(y - b) for area, y, a, b in rows_of(task) if area <= limit)
        assert lead != 0
        assert exercise.check("B" if lead > 0 else "A", task).status == "correct"


def test_each_card_for_the_experts_cost_has_one_answer():
    for exercise, task, _, (limit, fee, rate) in homework_cards("cost_with_an_expert"):
        costs = [fee if area > limit else rate * abs(y - y_hat) for area, y, y_hat in rows_of(task)]
        assert exercise.check(sum(costs), task).status == "correct"


def test_each_card_for_two_models_has_one_answer():
    for exercise, task, card, (limit,) in homework_cards("two_model_mae"):
        a_is_for_small = card.startswith("Use model A")

        def from_the_card(*columns, limit=limit, a_is_for_small=a_is_for_small):
            return statistics.fmean(
                abs(y - (b if (area > limit) == a_is_for_small else a))
                for y, a, b, area in zip(*columns, strict=True)
            )

        assert exercise.check(from_the_card, task).status == "correct"


def test_each_card_for_one_fold_has_one_answer():
    for exercise, task, card, (tested,) in homework_cards("score_on_one_fold"):
        fit = statistics.median if "median" in card else statistics.mean
        constant = fit(y for y, fold in rows_of(task) if fold != tested)
        errors = [abs(y - constant) for y, fold in rows_of(task) if fold == tested]
        score = math.hypot(*errors) / math.sqrt(3) if "RMSE" in card else sum(errors) / 3
        assert exercise.check(score, task).status == "correct"


def test_each_card_for_a_goal_has_one_answer():
    for exercise, task, card, (percent,) in homework_cards("rmse_turning_point"):
        y, a, b = task.givens.values()
        goal = math.dist(y, a) * (100 + (percent if "higher" in card else -percent)) / 100
        trials = (hundredths / 100 for hundredths in range(100 * y[4]))
        lowest = next(trial for trial in trials if math.dist(y, [*b, trial]) <= goal)
        assert exercise.check(lowest, task).status == "correct"


def test_the_explorers_tasks_tick_as_worded():
    rng = np.random.default_rng(4)
    session = Session(explorers.load("fifth_house"))
    seen = []
    for _ in range(300):
        session.reset()
        for _ in range(2):
            session.drag(0, rng.integers(3), 0, rng.integers(0, 220))
            price, a, b = (session.state[key] for key in ("price", "a", "b"))
            only_b_rose = price == 900 and a == 620 and b > 500
            only_price_fell = price < 900 and a == 620 and b == 500
            by_metric = winners(session)
            seen.append([bool(task.reached(**session.state)) for task in session.explorer.tasks])
            assert seen[-1] == [
                only_b_rose and by_metric.endswith("BA"),
                only_b_rose and by_metric == "BBB",
                only_price_fell and by_metric == "BBB",
            ]
    assert np.any(seen, axis=0).all()


def test_a_fee_that_is_paid_once_is_named_unless_only_one_house_is_large():
    exercise = bank.exercise("cost_with_an_expert")
    for seed in range(20):
        task = exercise.personal(seed)
        limit, fee, rate = (
            int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", task.twist.words)
        )
        area, y, y_hat = (np.array(task.givens[name]) for name in ("area", "y", "y_hat"))
        result = exercise.check(fee + rate * np.abs(y - y_hat)[area <= limit].sum(), task)
        if np.sum(area > limit) == 1:
            assert result.status == "correct"
        else:
            assert result.mistake == "fee_paid_once"
