import math

import numpy as np
import pytest
from scipy import stats

from course_utils import bank, explorers, metrics
from course_utils.charts.motion import Session
from course_utils.figures import diagnosis
from course_utils.marking.formula import tidy
from tests.lessons.cards import (
    homework_tasks,
    is_right,
    metric_in,
    numbers_in,
)


def tail(**state):
    """The median error, MAE, RMSE and their ratio in the explorer."""
    session = Session(explorers.load("tail_weight"))
    session.update(state)
    return np.array([reading.value for reading in session.scene.readings])


def scores(rows, model="model"):
    return metrics.mae(rows["minutes"], rows[model]), metrics.rmse(rows["minutes"], rows[model])


def test_the_opening_scores_are_the_deliveries_own(run_lesson):
    lesson = run_lesson(9)
    jobs, (mae, rmse) = lesson["deliveries"], scores(lesson["deliveries"])
    lesson.says(
        f"month's {len(jobs)} deliveries it scored an **MAE of {mae:.0f} minutes",
        f"an RMSE of {rmse:.0f}**",
        f"With them, MAE is {mae:.1f} and RMSE {rmse:.1f}",
    )
    nine = [0] * 8 + [36], [0] * 9
    assert (metrics.mae(*nine), metrics.rmse(*nine), metrics.median_ae(*nine)) == (4, 12, 0)


def test_the_worst_rows_are_as_described(run_lesson):
    lesson = run_lesson(9)
    worst, flights = lesson["worst"], lesson["tail"]
    assert worst[["closed_by", "minutes"]].to_numpy().tolist() == [["timeout", 180]] * 3
    assert worst["e"].min() > 120
    assert lesson["share"] > 0.5
    assert lesson["timed"]["e"].max() == pytest.approx(40, abs=2)
    lesson.says(f"The worst 1% cause {lesson['tail_share']:.0%} of the squared error")
    assert (flights["dep_delay"] > 60).all()
    assert (flights["arr_delay"] > 60).all()


def test_the_segment_and_the_ranges_are_as_described(run_lesson):
    lesson = run_lesson(9)
    timed = lesson["timed"]
    river, others = (timed[(timed["zone"] == "Riverside") == inside] for inside in (True, False))
    mae, rmse = scores(timed)
    lesson.says(
        f"RMSE falls from {scores(lesson['deliveries'])[1]:.1f} to {rmse:.1f}",
        f"RMSE is still {rmse / mae:.1f} times MAE",
        f"Riverside has {len(river)} of the {len(timed)} deliveries",
        f"take {river['e'].mean():.0f} minutes longer",
        f"(n = {len(river)}) has MAE {scores(river)[0]:.1f}",
        f"{river['e'].mean():+.1f}, against about {scores(others)[0]:.1f} and 0 elsewhere",
    )
    assert abs(others["e"].mean()) < 0.2
    assert round(scores(river)[0] / scores(others)[0]) == 5
    assert round(10 * (river["e"] > 10).mean()) == 4
    thirds = [rows for _, rows in timed.groupby("range")]
    assert [round(rows["e"].mean()) for rows in thirds] == [1, 1, 1]
    assert (np.diff([scores(rows)[0] for rows in thirds]) > 0.5).all()
    near_twenty = timed[(timed["model"] - 20).abs() < 3]
    near_forty = timed[(timed["model"] - 40).abs() < 3]
    assert (near_twenty["e"].abs() <= 4).mean() > 0.85 > (near_forty["e"].abs() <= 4).mean()


def test_choosing_rows_by_actual_value_misleads(run_lesson):
    lesson = run_lesson(9)
    actual, ideal, slowest, e = (lesson[name] for name in ("actual", "ideal", "slowest", "e"))
    assert e[slowest].mean() > 7
    assert abs(e[lesson["predicted_slowest"]].mean()) < 0.6
    assert np.abs(e - 7)[slowest].mean() < np.abs(e)[slowest].mean() / 2
    assert metrics.mae(actual, ideal + 7) > 1.5 * metrics.mae(actual, ideal)
    low = actual < np.quantile(actual, 0.8)
    assert np.abs(e + 1)[low].mean() < np.abs(e)[low].mean()
    assert f"to {e[slowest].mean():+.1f} minutes" in diagnosis.residuals_two_ways(actual, ideal).alt


def test_the_steps_of_the_bootstrap_agree(run_lesson):
    lesson = run_lesson(9)
    sizes = lesson["sizes"]
    by_hand = sizes[lesson["three_draws"][0]]
    lesson.says(f"MAE is {by_hand.mean():.1f}, while", f"original rows is {sizes.mean():.1f}")
    assert lesson["maes"] == pytest.approx(lesson["old_maes"])
    standard_error = np.std(lesson["maes"])
    assert standard_error == pytest.approx(stats.sem(lesson["old"]), rel=0.05)
    width = np.ptp(np.quantile(lesson["maes"], [0.025, 0.975]))
    assert width / 2 / standard_error == pytest.approx(2, abs=0.15)


def test_the_intervals_overlap_but_the_paired_one_excludes_zero_as_in_scipy(run_lesson):
    lesson = run_lesson(9)
    old, new = (np.percentile(lesson[name], [2.5, 97.5]) for name in ("old_maes", "new_maes"))
    assert new[1] - old[0] > (old[1] - old[0]) / 2
    differences = lesson["old"] - lesson["new"]
    reference = stats.bootstrap((differences,), np.mean, method="percentile", random_state=1)
    assert (lesson["low"], lesson["high"]) == pytest.approx(reference.confidence_interval, abs=0.03)
    assert lesson["low"] > 0


def test_the_challenger_wins_on_every_other_fifty_deliveries_too(run_lesson):
    lesson = run_lesson(9)
    timed = lesson["timed"]
    gains = (timed["e"].abs() - (timed["minutes"] - timed["challenger"]).abs()).to_numpy()
    for fifty in gains[50:550].reshape(10, 50):
        assert np.quantile(fifty[lesson["picks"]].mean(axis=1), 0.025) > 0
    assert lesson["low"] < gains.mean() < lesson["high"]


def test_the_four_reports_quote_the_computed_figures(run_lesson):
    lesson = run_lesson(9)
    timed = lesson["timed"]
    (mae, rmse), baseline = scores(timed), scores(timed, "baseline")
    low, high = np.percentile(lesson["all_maes"], [2.5, 97.5])
    half, most = np.quantile(lesson["errors"], [0.5, 0.9]).round(6)
    lesson.says(
        f"baseline predicts {timed['baseline'].iloc[0]:g} minutes",
        f"on all {len(timed)} rows",
        f"Over {len(timed)} timed deliveries, our estimates were wrong by {mae:.1f} minutes",
        f"have been wrong by {baseline[0]:.1f} minutes",
        f"within {np.ceil(half):g} minutes of the estimate, and nine in ten within {np.ceil(most):g}",
        f"MAE {mae:.1f} and RMSE {rmse:.1f} minutes, mean residual {timed['e'].mean():+.1f}",
        f"MAE was {mae:.1f} minutes (95% bootstrap confidence interval {low:.1f} to {high:.1f})",
        f"{rmse:.1f} and R² {metrics.r2(timed['minutes'], timed['model']):.2f}",
        "gave MAE {:.1f} and RMSE {:.1f}".format(*baseline),
    )


def test_the_explorers_alt_text_is_true():
    bars, curve = explorers.load("tail_weight").alt
    assert "The median is about {:.0f}, MAE is {:.1f} and RMSE is {:.1f}".format(*tail()) in bars
    ratios = [tail(count=count)[3] for count in range(61)]
    assert f"starts at {ratios[0]:.2f}, climbs steeply to about {max(ratios):.1f}" in curve


def test_what_each_task_finds_is_true_wherever_it_is_reached():
    like_the_firm, common, single = explorers.load("tail_weight").tasks
    states = [{"size": size, "count": count} for size in range(10, 81) for count in range(61)]
    matches = [state for state in states if like_the_firm.reached(**state)]
    assert len(matches) >= 20
    assert all(state["count"] <= 5 and state["size"] >= 45 for state in matches)
    assert all(tail(**state)[3] < 1.5 for state in states[::7] if common.reached(**state))
    for state in filter(lambda state: single.reached(**state), states):
        median, mae, rmse, _ = tail(**state) / tail(count=0)
        assert median == pytest.approx(1, abs=0.01)
        assert mae == pytest.approx(4 / 3, abs=0.07)
        assert round(rmse) == 3


def test_each_task_ticks_exactly_when_its_words_are_true():
    tasks = explorers.load("tail_weight").tasks
    rng = np.random.default_rng(0)
    ticks = []
    for size in rng.integers(10, 81, 600):
        count = rng.integers(rng.choice([6, 61]))
        _, mae, rmse, _ = tail(size=size, count=count).round(2)
        words = [3.5 <= mae <= 4.5 and 11 <= rmse <= 13, count >= 50, count == 1 and size >= 70]
        assert [task.reached(size=size, count=count) for task in tasks] == words
        ticks.append(words)
    assert np.any(ticks, axis=0).all()
    assert [numbers_in(task.ask) for task in tasks] == [[3.5, 4.5, 11, 13], [50], [70]]


def test_the_share_of_the_worst_two_can_be_solved_from_its_card():
    exercise = bank.exercise("share_of_worst_two")
    for text, task in homework_tasks(exercise):
        stated = numbers_in(text)
        if "free" in text:
            costs = [max(abs(e) - stated[0], 0) for e in task.givens["e"]]
        else:
            costs = [abs(e) * (stated[0] if e > 0 else stated[-1]) for e in task.givens["e"]]
        worst, second, *_ = sorted(costs, reverse=True)
        assert is_right(exercise, 100 * (worst + second) / sum(costs), task)


def test_the_score_in_a_range_can_be_solved_from_its_card():
    exercise = bank.exercise("score_in_range")
    for text, task in homework_tasks(exercise):
        low, high = numbers_in(text)
        rows = zip(task.givens["y"], task.givens["y_hat"], strict=True)
        residuals = [y - y_hat for y, y_hat in rows if low <= y_hat < high]
        assert len(residuals) >= 3
        assert is_right(exercise, metric_in(text)(residuals), task)


def test_the_paired_resample_can_be_solved_from_its_card():
    exercise = bank.exercise("paired_resample")
    for text, task in homework_tasks(exercise):
        a, b = ([task.givens[name][row] for row in task.givens["picks"]] for name in ("e_a", "e_b"))
        assert is_right(exercise, metric_in(text)(a) - metric_in(text)(b), task)


def test_the_trial_interval_can_be_solved_from_its_card():
    exercise = bank.exercise("trial_interval")
    for text, task in homework_tasks(exercise):

        def answer(resamples, text=text):
            percent = numbers_in(text)[0]
            scored = [metric_in(text)(list(line)) for line in resamples]
            return tuple(np.percentile(scored, [50 - percent / 2, 50 + percent / 2]))

        assert is_right(exercise, answer, task)


def test_the_winner_with_a_running_cost_can_be_found_from_its_card():
    exercise = bank.exercise("read_the_intervals")
    for text, task in homework_tasks(exercise):
        (extra,) = numbers_in(text)
        level = -extra if text.startswith("Model A") else extra
        ends_above = sum(end > level for end in task.givens["a_minus_b"])
        assert is_right(exercise, ["A", "unclear", "B"][ends_above], task)


def test_the_promise_can_be_solved_from_its_card():
    exercise = bank.exercise("minutes_to_promise")
    for text, task in homework_tasks(exercise):
        (percent,) = numbers_in(text)
        counted = [abs(e) if "early or late" in text else e for e in task.givens["e"]]
        needed = math.ceil(len(counted) * percent / 100)
        limit = next(m for m in range(60) if sum(e <= m for e in counted) >= needed)
        assert is_right(exercise, limit, task)


def test_the_worked_examples_show_what_they_say(capsys):
    for name in ("long_job_bias", "game_the_slowest"):
        exec(tidy(bank.exercise(name).lead_up.code), {"np": np})
    by_actual, by_prediction, before, after = map(numbers_in, capsys.readouterr().out.splitlines())
    assert by_actual[-1] > 30
    assert by_prediction[-1] < 5
    assert after[1] < before[1]
    assert after[2] > before[2]


def test_the_written_exercises_table_is_consistent():
    lines = bank.exercise("note_to_the_manager").statement().splitlines()
    rows = [line.split("|")[2:-1] for line in lines if line.startswith("| Model")]
    whole, *parts = np.array(rows, dtype=float)
    n, mae, rmse, _, bias = np.transpose(parts)
    pooled = [n @ mae / n.sum(), np.sqrt(n @ rmse**2 / n.sum()), n @ bias / n.sum()]
    assert whole[[1, 2, 4]] == pytest.approx(pooled, abs=0.1)


@pytest.mark.parametrize(
    ("name", "keys"),
    [("first_suspect", {"bias", "tail", "neither"}), ("read_the_intervals", {"A", "B", "unclear"})],
)
def test_the_right_option_varies_with_the_numbers(name, keys):
    exercise = bank.exercise(name)
    assert {exercise.value_of(exercise.solution, exercise.givens(s)) for s in range(40)} == keys


@pytest.mark.filterwarnings("error")
def test_a_wrong_repair_is_judged_without_a_warning():
    for seed in range(25):
        result = bank.exercise("long_job_bias").check(lambda y, y_hat, _: np.mean(y - y_hat), seed)
        assert result.mistake == "segment_ignored"
