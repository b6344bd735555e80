import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from course_utils import bank, datasets, explorers, report
from course_utils.charts.motion import Session
from tests.lessons.cards import (
    homework_tasks,
    is_right,
    metric_in,
    numbers_in,
)
from tools.build import lesson_notebook
from tools.validate import lesson_text

FILE = datasets.path("bike_predictions.csv")
FORECASTS = ["linear", "forest", "boosting", "usual"]


def gap(result, first, second, metric):
    wanted = (first, second, metric)
    return next(
        d for d in result["differences"] if (d["first"], d["second"], d["metric"]) == wanted
    )


def test_the_prose_matches_the_first_report(run_lesson):
    lesson = run_lesson(10)
    result = lesson["result"].to_dict()
    scores, groups = result["models"], result["groups"]["boosting"]
    best, usual, holiday = scores["boosting"], scores["usual"], groups["holiday season"]
    lead = gap(result, "forest", "boosting", "rmse")
    low, high = result["intervals"]["boosting"]["rmse"]
    lesson.says(
        f"{best['rmse']:.1f} bikes against the baseline's {usual['rmse']:.1f}",
        f"{best['rmse']:.1f} is below {scores['forest']['rmse']:.1f}",
        f"R² of {scores['linear']['r2']:.2f} sounds",
        f"the baseline gets {usual['r2']:.2f}",
        f"higher by {lead['difference']:.1f} bikes",
        "an interval from {:.1f} to {:.1f}".format(*lead["interval"]),
        f"predicts {-scores['forest']['mean_residual']:.0f} bikes too high",
        f"RMSE of {holiday['rmse']:.0f} bikes in the holiday season, and {groups['working day']['rmse']:.0f}",
        f"holiday season is {holiday['mean_residual']:.0f}",
        f"RMSE of {best['rmse']:.0f}. The baseline had {usual['rmse']:.0f}",
    )
    assert lesson["best"] == "boosting"
    assert result["intervals"]["forest"]["rmse"][0] < high
    assert lead["interval"][0] < 0
    for name in ("forest", "boosting"):
        assert np.ptp(result["intervals"][name]["rmse"]) == pytest.approx(20, abs=3)
    assert np.ptp(lead["interval"]) / (high - low) == pytest.approx(0.5, abs=0.05)
    assert 1 / 4 < 1 - best["rmse"] / usual["rmse"] < 1 / 3
    for metric in ("mae", "rmse"):
        winners = [gap(result, name, "usual", metric)["better"] for name in lesson["predicted"]]
        assert winners == [None, "forest", "boosting"]
    for segments in result["groups"].values():
        assert max(segments, key=lambda label: segments[label]["rmse"]) == "holiday season"
    assert [finding["title"] for finding in result["findings"]] == [
        "Better than the baseline",
        "Not shown to beat the baseline",
        "A difference could be chance",
        "Small actual values inflate MAPE",
    ]


def test_weeks_leave_the_lead_in_doubt_where_days_do_not(run_lesson):
    lesson = run_lesson(10)
    bikes, rmses = lesson["bikes"], lesson["resampled_rmses"]
    hours, days, weeks = (
        np.quantile(rmses("forest", labels) - rmses("boosting", labels), [0.025, 0.975])
        for labels in lesson["clusters"].values()
    )
    lesson.says(f"only {len(set(bikes['week']))} weeks", f"our {len(bikes['week']):,} hours")
    assert hours[0] > days[0] > 1
    assert 0 < weeks[0] < 0.5
    reported = gap(lesson["result"].to_dict(), "forest", "boosting", "rmse")["interval"]
    assert reported == pytest.approx(weeks, abs=0.6)
    assert np.ptp(reported) > np.ptp(weeks)
    e = pd.Series(bikes["rentals"] - bikes["boosting"])
    assert lesson["autocorrelation"] == pytest.approx(e.autocorr())
    assert e.autocorr() > 0.5
    lesson.says(
        f"standard deviation of {e.std():.0f} bikes",
        f"or about {e.std() / np.sqrt(7 * 24):.0f} bikes",
        f"from {min(lesson['weekly_means']):.0f} to {max(lesson['weekly_means']):+.0f}",
    )
    assert e.groupby(bikes["date"]).mean().autocorr() > 0.4
    assert set(pd.to_datetime(bikes["week"]).day_name()) == {"Saturday"}


def test_the_verdict_rests_on_the_forecasts_without_weather(run_lesson):
    lesson = run_lesson(10)
    fair, leaky = lesson["fair"].to_dict(), lesson["result"].to_dict()
    model, usual = fair["models"]["boosting"], fair["models"]["usual"]
    with_weather = leaky["models"]["boosting"]["rmse"]
    low, high = gap(fair, "boosting", "usual", "rmse")["interval"]
    replace(lesson, prose=lesson.prose.replace("> ", "")).says(
        f"from {with_weather:.0f} to {model['rmse']:.0f}, and the baseline's is still {usual['rmse']:.0f}",
        f"About {model['rmse']:.0f}: none",
        f"Over {fair['n']:,} unseen hours",
        f"was {usual['rmse']:.0f} bikes, against {model['rmse']:.0f}",
        f"from {-low:.0f} bikes better to {high:.0f} worse",
        f"was {usual['mae']:.0f} for the current rule, against {model['mae']:.0f}",
        f"RMSE rose to {fair['groups']['usual']['holiday season']['rmse']:.0f}",
        f"actual weather its RMSE was {with_weather:.0f}",
    )
    assert sorted(fair["models"], key=lambda name: fair["models"][name]["rmse"])[:2] == [
        "usual",
        "boosting",
    ]


def test_the_two_files_differ_only_in_the_models():
    first, second = pd.read_csv(FILE), pd.read_csv(datasets.path("bike_predictions_no_weather.csv"))
    different = [name for name in first if not first[name].equals(second[name])]
    assert different == ["linear", "forest", "boosting"]


def test_the_story_of_the_rows_is_true(run_lesson):
    lesson, table, bikes = run_lesson(10), pd.read_csv(FILE), datasets.load_bikes()
    rows = [row["row"] for row in lesson["result"].to_dict()["worst_rows"]["boosting"][:3]]
    holiday = table[table.calendar == "holiday season"]
    lesson.says(
        "Rows {}, {} and {}".format(*rows),
        f"holiday season is {holiday.date.nunique()} days",
    )
    worst = table.iloc[np.array(rows) - 2]
    assert (set(worst.date), worst.hour.tolist()) == ({"2011-11-25"}, [8, 17, 18])
    assert bikes[bikes.date == "2011-11-25"].working_day.all()
    assert (holiday.boosting > holiday.rentals).mean() > 0.5
    assert table.rentals.tolist() == bikes[bikes.date >= "2011-10-01"].rentals.tolist()


def test_the_explorer_starts_at_mae_and_its_tasks_can_be_done():
    session = Session(explorers.load("cost_curve"))

    def ranking(*costs):
        session.update({"costs": np.array(costs, float)})
        return [FORECASTS[i] for i in np.argsort([r.value for r in session.scene.readings])]

    maes = [model["mae"] for model in report(FILE, "rentals", FORECASTS).models.values()]
    assert [reading.value for reading in session.scene.readings] == pytest.approx(maes)
    assert (
        f"at {min(maes):.1f} and linear most expensive at {max(maes):.1f}"
        in session.explorer.alt[1]
    )
    assert ranking(400, 100, 100, 400)[0] == "boosting"
    assert ranking(50, 25, 100, 200)[0] == "forest"
    assert "too low is more expensive" in session.scene.sentence
    assert ranking(0, 0, 100, 200)[-1] == "boosting"


def test_each_task_ticks_exactly_when_its_words_are_true():
    session = Session(explorers.load("cost_curve"))
    rng = np.random.default_rng(0)
    start = np.array([200.0, 100, 100, 200])
    ticks = []
    for _ in range(1200):
        moved = rng.choice([[1, 0, 0, 1], [1, 1, 0, 0], [1, 0, 0, 0], [1, 1, 1, 1]])
        lowest, highest = rng.choice([[0, 60], [0, 220], [370, 430], [0, 500]])
        costs = np.where(moved, 5 * rng.integers(lowest // 5, highest // 5 + 1, 4), start)
        session.update({"costs": costs})
        bill = dict(zip(FORECASTS, (r.value for r in session.scene.readings), strict=True))
        far_left, left, right, far_right = costs
        raised = left == right == 100 and 380 <= far_left <= 420 and 380 <= far_right <= 420
        lowered = far_left <= 200 and left <= 100 and (right, far_right) == (100, 200)
        words = [
            raised,
            lowered and min(bill, key=bill.get) == "forest",
            lowered and max(bill, key=bill.get) == "boosting",
        ]
        assert [task.reached(costs=costs) for task in session.explorer.tasks] == words
        assert not raised or min(bill, key=bill.get) == "boosting"
        ticks.append(words)
    assert np.any(ticks, axis=0).all()


def test_the_gain_over_the_baseline_can_be_solved_from_its_card():
    exercise = bank.exercise("gain_over_baseline")
    for text, task in homework_tasks(exercise):
        ours, theirs = (
            metric_in(text)(
                [y - p for y, p in zip(task.givens["y"], task.givens[name], strict=True)]
            )
            for name in ("model", "baseline")
        )
        assert is_right(exercise, 100 - 100 * ours / theirs, task)


def test_the_resample_of_weeks_can_be_solved_from_its_card():
    exercise = bank.exercise("resample_of_weeks")
    for text, task in homework_tasks(exercise):
        rows = zip(task.givens["e"], task.givens["week"], strict=True)
        drawn = [e for e, week in rows for _ in range(task.givens["picks"].count(week))]
        assert is_right(exercise, metric_in(text)(drawn), task)


def test_the_operators_cost_can_be_solved_from_its_card():
    exercise = bank.exercise("operator_cost")
    for text, task in homework_tasks(exercise):

        def answer(y_true, y_pred, text=text):
            free, too_low, too_high = numbers_in(text)[:3]
            total = 0
            for rented, forecast in zip(y_true, y_pred, strict=True):
                if forecast < rented - free:
                    total += too_low * (rented - free - forecast)
                elif forecast > rented + free:
                    total += too_high * (forecast - rented - free)
            return total / len(y_true)

        assert is_right(exercise, answer, task)


def test_the_gain_in_a_segment_can_be_solved_from_its_card():
    exercise = bank.exercise("gain_in_segment")
    codes = {"working days": 1, "days off": 2, "the holiday season": 3}
    for text, task in homework_tasks(exercise):
        code = codes[re.match(r"The segment is (.*?)\.", text)[1]]
        rows = [row for row, kind in enumerate(task.givens["calendar"]) if kind == code]
        ours, theirs = (
            metric_in(text)([task.givens[name][row] for row in rows])
            for name in ("e_model", "e_baseline")
        )
        assert is_right(exercise, theirs - ours, task)


def run_on(**settings):
    """The lesson's variables, after a learner has changed these and cleared the other columns."""
    mine = dict.fromkeys(["baseline", "segment", "time", "cluster", "units"]) | settings
    names = {}
    for cell in lesson_notebook(bank.lesson(10)).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
            names |= mine
    return names


@pytest.mark.parametrize(("rows", "predicted"), [(3, ["plan"]), (40, "plan")])
def test_the_lesson_runs_on_a_bare_file_of_ones_own(tmp_path, capsys, rows, predicted):
    path = tmp_path / "mine.csv"
    small_numbers = "".join(f"0,00{i % 7};0,00{i % 7}5\n" for i in range(rows))
    path.write_text(f"Ist;Plan\n{small_numbers}0,1;\n", "utf-8")
    names = run_on(file=path, actual="ist", predicted=predicted, drop_missing=True)
    assert (names["result"].n, names["best"]) == (rows, "plan")
    printed = capsys.readouterr().out
    assert re.search(r"plan +rmse 0.000500 ", printed)
    assert all(line.startswith("bikes") for line in printed.splitlines() if "drawing" in line)


def test_the_largest_key_of_a_dictionary_of_maes_is_named_as_a_segment_number():
    def answer(y_true, y_pred, segment):
        sizes = np.abs(y_true - y_pred)
        return max({group: sizes[segment == group].mean() for group in np.unique(segment)})

    assert "largest key" in bank.exercise("weakest_segment_mae").check(answer, 1).message


def test_a_large_score_is_printed_in_full(tmp_path, capsys):
    path = tmp_path / "mine.csv"
    prices = 500_000 + 1000 * np.arange(30)
    pd.DataFrame({"price": prices, "plan": prices - 189_090}).to_csv(path, index=False)
    run_on(file=path, actual="price", predicted=["plan"])
    assert "rmse 189,090 " in capsys.readouterr().out


def test_a_learner_can_rank_by_pinball_loss_and_the_baseline_is_not_taken_for_a_model(tmp_path):
    path, sales = tmp_path / "mine.csv", 100 + np.arange(60)
    columns = {"sales": sales, "low": sales - 10, "high": sales + 20, "old": sales + 1}
    pd.DataFrame(columns).to_csv(path, index=False)
    mine = {"file": path, "actual": "sales", "predicted": ["low", "high"], "baseline": "old"}
    names = run_on(**mine, primary="pinball", quantile=0.8)
    scores = {name: model["pinball"] for name, model in names["result"].models.items()}
    assert names["best"] == "high"
    assert min(scores, key=scores.get) not in mine["predicted"]


def test_the_links_lead_to_the_later_lessons():
    links = re.findall(r"\]\((\w+\.ipynb)\)", lesson_text(bank.lesson(10)))
    assert links[:4] == [bank.lesson(number).filename for number in (11, 12, 13, 14)]
