import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from course_utils import bank, datasets, explorers, metrics, report
from course_utils.charts.motion import Session
from tools.build import lesson_notebook
from tools.validate import lesson_text

FILE = datasets.path("bike_predictions.csv")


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
        f"recent weeks gets {usual['r2']:.2f}",
        f"worse by {lead['difference']:.1f} bikes",
        "Its interval, {:.1f} to {:.1f}".format(*lead["interval"]),
        f"runs {-scores['forest']['mean_residual']:.0f} bikes too high",
        f"by {holiday['mae']:.0f} bikes an hour there, against {groups['working day']['mae']:.0f}",
        f"mean residual of {holiday['mean_residual']:.0f}",
        f"RMSE of {best['rmse']:.0f}, and the baseline {usual['rmse']:.0f}",
    )
    assert lesson["best"] == "boosting"
    assert result["intervals"]["forest"]["rmse"][0] < high
    assert np.ptp(lead["interval"]) / (high - low) == pytest.approx(0.5, abs=0.05)
    assert 1 / 4 < 1 - best["rmse"] / usual["rmse"] < 1 / 3
    for metric in ("mae", "rmse"):
        winners = [gap(result, name, "usual", metric)["better"] for name in lesson["models"]]
        assert winners == [None, "forest", "boosting"]
    for segments in result["groups"].values():
        assert max(segments, key=lambda label: segments[label]["mae"]) == "holiday season"
    assert "weak_segment" not in [finding["kind"] for finding in result["findings"]]


def test_weeks_leave_the_lead_in_doubt_where_days_do_not(run_lesson):
    lesson = run_lesson(10)
    bikes, rmses = lesson["bikes"], lesson["resampled_rmses"]
    hours, days, weeks = (
        np.quantile(rmses("forest", labels) - rmses("boosting", labels), [0.025, 0.975])
        for labels in (lesson["hours"], bikes["date"], bikes["week"])
    )
    lesson.says(f"only {len(set(bikes['week']))} of them")
    assert hours[0] > days[0] > 1
    assert abs(weeks[0]) < 0.5
    reported = gap(lesson["result"].to_dict(), "forest", "boosting", "rmse")["interval"]
    assert reported == pytest.approx(weeks, abs=0.6)
    assert np.ptp(reported) > np.ptp(weeks)
    e = pd.Series(bikes["rentals"] - bikes["boosting"])
    assert e.autocorr() > 0.5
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
        f"over {fair['n']:,} unseen hours",
        f"was {usual['rmse']:.0f} bikes an hour, against {model['rmse']:.0f}",
        f"from {-low:.0f} bikes better to {high:.0f} worse",
        f"at {usual['mae']:.0f} against {model['mae']:.0f}",
        f"MAE rose to {fair['groups']['usual']['holiday season']['mae']:.0f}",
        f"true weather its RMSE was {with_weather:.0f}",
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
        f"holiday season of {holiday.date.nunique()} days",
    )
    worst = table.iloc[np.array(rows) - 2]
    assert (set(worst.date), worst.hour.tolist()) == ({"2011-11-25"}, [8, 17, 18])
    assert bikes[bikes.date == "2011-11-25"].working_day.all()
    assert (holiday.boosting > holiday.rentals).mean() > 0.5
    assert table.rentals.tolist() == bikes[bikes.date >= "2011-10-01"].rentals.tolist()


def test_the_explorer_starts_at_mae_and_its_tasks_can_be_done():
    session = Session(explorers.load("cost_curve"))
    names = ["linear", "forest", "boosting", "usual"]

    def ranking(*costs):
        session.update({"costs": np.array(costs, float)})
        return [names[i] for i in np.argsort([r.value for r in session.scene.readings])]

    maes = [model["mae"] for model in report(FILE, "rentals", names).models.values()]
    assert [reading.value for reading in session.scene.readings] == pytest.approx(maes)
    assert f"at {min(maes):.1f} and linear dearest at {max(maes):.1f}" in session.explorer.alt[1]
    assert ranking(400, 100, 100, 400)[0] == "boosting"
    assert ranking(50, 25, 100, 200)[0] == "forest"
    assert "too low is the dearer" in session.scene.sentence
    assert ranking(0, 0, 100, 200)[-1] == "boosting"


def test_the_review_covers_the_course_and_its_arithmetic_holds(run_lesson):
    (lesson,) = (lesson for lesson in bank.lessons() if lesson.number == 10)
    review = [question for question in lesson.questions if question.id.startswith("review_")]
    assert [question.taught_in < 10 for question in review] == [True] * 12 + [False] * 4
    text = " ".join(answer.why for question in review for answer in question.answers)
    assert all(f"Lesson {number:02}" in text for number in (*range(1, 10), 11, 12))
    run_lesson(10).says(*(f"MAPE is {metrics.mape([10, 100], [c, c]):g}%" for c in (10, 55, 100)))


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
    assert "plan, rmse: 0.0005\n" in printed
    assert all(line.startswith("bikes") for line in printed.splitlines() if "drawing" in line)


def test_a_learner_can_rank_by_pinball_loss_and_no_baseline_is_taken_for_a_model(tmp_path):
    path, sales = tmp_path / "mine.csv", 100 + np.arange(60)
    columns = {"day": range(60), "sales": sales, "low": sales - 10, "high": sales + 20}
    pd.DataFrame(columns).to_csv(path, index=False)
    mine = {"file": path, "actual": "sales", "predicted": ["low", "high"], "time": "day"}
    names = run_on(**mine, primary="pinball", quantile=0.8)
    scores = {name: model["pinball"] for name, model in names["result"].models.items()}
    assert names["best"] == "high"
    assert min(scores, key=scores.get) not in mine["predicted"]


def test_no_bar_in_a_formula_splits_a_table_and_the_links_lead_to_lessons():
    text = lesson_text(bank.lesson(10))
    cells = [cell for line in text.splitlines() if line[:1] == "|" for cell in line.split("|")]
    assert all(cell.count("$") % 2 == 0 for cell in cells)
    assert re.findall(r"\]\((\w+\.ipynb)\)", text) == [
        bank.lesson(n).filename for n in (11, 12, 13)
    ]


def test_the_glossary_points_to_lessons_that_use_each_term():
    texts = {
        f"{lesson.number:02}": " ".join(cell.source for cell in lesson_notebook(lesson).cells)
        for lesson in bank.lessons()
    }
    prose, glossary = texts["10"].split("### Glossary")
    texts["10"] = prose
    entries = re.findall(r"^\| (.+?) \|.+\| ([\d, ]+) \|$", glossary, re.MULTILINE)
    assert len(entries) > 10
    for terms, numbers in entries:
        words = [term.split()[0] for term in terms.lower().split(", ")]
        for number in numbers.split(", "):
            assert any(word in texts[number].lower() for word in words), (terms, number)
