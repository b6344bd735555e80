import re
import statistics
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from course_utils import bank, datasets, explorers, report
from course_utils.bank.lesson_13.cases import CASES, example, planted
from course_utils.bank.lesson_13.options import FAULTS
from course_utils.bank.lesson_13.questions import PICTURED
from course_utils.bank.lesson_13.tables import BIKES, FLIGHTS, HOUSES
from course_utils.charts.still import panel_svg
from course_utils.datasets import holdouts
from course_utils.explorers import planted_fault
from course_utils.figures.casebook import residual_plots
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Variant
from course_utils.student.givens import listing

SOURCES = {"houses": HOUSES, "bikes": BIKES, "flights": FLIGHTS}
PAIRS = [
    (name, fault) for name in SOURCES for fault in FAULTS if (name, fault) != ("flights", "log")
]
EVERY_FAULT = bank.exercise("case_renewal")


@cache
def variant(name, fault, seed=0):
    givens = planted(SOURCES[name], fault, Draw(f"test:{fault}:{seed}"))
    return Variant(str(seed), {key: np.asarray(value).tolist() for key, value in givens.items()})


def arrays(task):
    return [np.array(task.givens[name]) for name in ("y", "y_hat", "segment")]


def surprise(e):
    """Minus the log probability of these misses, as normal errors recorded to a tenth."""
    return len(e) * (0.5 * np.log(2 * np.pi * np.e * np.mean(e**2)) - np.log(0.1))


def explanations(y, y_hat, segment):
    """What it costs to describe the table under each fault. It shares nothing with the bank's signs."""
    e, n = y - y_hat, len(y)
    number, row = np.log(n) / 2, np.log(n)

    def in_step_with(x):
        return surprise(e - x * (x @ e) / (x @ x)) + number

    def apart(rows):
        return surprise(e[~rows]) + surprise(e[rows] - e[rows].mean()) + 2 * number + np.log(5)

    coded, exact = y == y[np.argmax(np.abs(e))], e == 0
    share = np.clip(exact.mean(), 1 / n, 1)
    which = -exact.sum() * np.log(share) - (~exact).sum() * np.log(1 - share)
    powers = [base ** np.minimum(y_hat, 20) for base in (np.e, 10)]
    return {
        # Luck draws faint patterns, so a fault must beat having none by odds of 150 to 1.
        "none": surprise(e) - 5,
        "bias": in_step_with(np.ones(n)),
        "drift": in_step_with(np.arange(n)),
        "stretch": in_step_with(y_hat - y_hat.mean()),
        "segment": min(apart(segment == name) for name in set(segment)),
        "labels": surprise(e[~coded]) + coded.sum() * row + np.log(1e4),
        "leak": surprise(e[~exact]) + which + number,
        "log": min(surprise(y - power) for power in powers),
        "misaligned": min(surprise(y - np.roll(y_hat, k)) for k in range(-9, 10) if k) + row,
    }


def best_explanation(y, y_hat, segment):
    costs = explanations(y, y_hat, segment)
    best, second = sorted(costs, key=costs.get)[:2]
    return best, costs[second] - costs[best]


@pytest.mark.parametrize(("name", "fault"), PAIRS)
def test_the_planted_fault_is_plainly_the_best_explanation(name, fault):
    for seed in range(30):
        best, lead = best_explanation(*arrays(variant(name, fault, seed)))
        assert best == fault, seed
        # A lead of 7 is odds of a thousand to one. Having no fault can only win by being simpler.
        assert lead > 7 or fault == "none", seed


@pytest.mark.parametrize("name", SOURCES)
def test_a_table_without_a_fault_looks_clean(name):
    for seed in range(30):
        y, y_hat, segment = arrays(variant(name, "none", seed))
        e = y - y_hat
        parts = [e, *np.split(e, 3), *np.split(e[np.argsort(y_hat)], 3)]
        parts += [e[segment == group] for group in set(segment)]
        assert max(abs(part.mean()) for part in parts) < 0.6 * e.std()
        assert max(np.abs(part).mean() for part in parts) < 1.5 * np.abs(e).mean()
        assert np.abs(e).max() < 4 * e.std()


@pytest.mark.parametrize(("name", "fault"), PAIRS)
def test_the_evidence_can_be_worked_out_from_the_table_alone(name, fault):
    for seed in range(30):
        task = variant(name, fault, seed)
        table = {key: task.givens[key] for key in ("y", "y_hat", "segment")}
        evidence = EVERY_FAULT.value_of(FAULTS[fault].working, table)
        result = EVERY_FAULT.check((fault, evidence, FAULTS[fault].remedy), task)
        assert result.status == "correct", (seed, result)
        assert fault != "labels" or 3 <= len(evidence) <= 5


@pytest.mark.parametrize(("name", "fault"), PAIRS)
def test_a_wrong_diagnosis_is_shown_a_number_and_a_picture_that_differ(name, fault):
    case = EVERY_FAULT if name == "bikes" else None
    for named in [other for source, other in PAIRS if source == name and other != fault]:
        case = case or next(c for c in CASES if c.contrast.args == (SOURCES[name],))
        for seed in range(3):
            message, picture = case.contrast(variant(name, fault, seed).givens, named)
            shown = re.findall(r"\*\*(.+?)%?\*\*", message.replace("−", "-"))
            would_be, is_here = map(float, shown[-2:])
            assert abs(would_be - is_here) > 0.15 * max(abs(would_be), abs(is_here)), message
            assert len(re.findall(r'<img class="mc-figure" src="[^"]+" alt="[^"]+"', picture)) == 2


def test_a_failing_segment_taken_for_a_bias_is_told_what_to_work_out_next():
    case = bank.exercise("case_valuations")
    message = case.check(("bias", 10, "offset"), 1).message
    assert message.endswith("Work out the MAE of each segment, and compare them.")


def test_only_the_right_fault_earns_part_of_the_credit():
    task = variant("bikes", "bias")
    size = task.givens["_evidence"]

    def verdict(*answer):
        result = EVERY_FAULT.check(answer, task)
        return result.mistake, result.near

    assert verdict(" Bias", f"{size * 1.04}", "OFFSET") == (None, False)
    assert verdict("bias", size * 1.07, "offset") == ("wrong_evidence", True)
    assert verdict("bias", ..., "...") == ("wrong_evidence", True)
    assert verdict("bias", size, "trim") == ("worst_rows_dropped", True)
    assert verdict("bias", size, "pray") == ("not_an_option", True)
    assert verdict("drift", size, "offset") == ("wrongly_blamed_drift", False)
    assert verdict("none", ..., "...") == ("fault_missed", False)
    assert verdict("gremlins", size, "offset") == ("not_an_option", False)
    assert verdict("bias", size) == ("wrong_length", False)
    assert "wrong sign" in EVERY_FAULT.check(("bias", -size, "offset"), task).message


def test_rows_and_names_are_taken_in_any_usual_form():
    task = variant("bikes", "labels")
    rows = task.givens["_evidence"]
    mask = np.isin(np.arange(150), rows)
    for given in (rows[::-1], set(rows), np.where(mask), pd.Series(mask).index[mask]):
        assert EVERY_FAULT.check(("labels", given, "trace"), task).status == "correct"
    for given, told in (
        (np.add(rows, 1), "from 1"),
        (rows[1:], "left out 1"),
        (mask, "row numbers"),
    ):
        assert told in EVERY_FAULT.check(("labels", given, "trace"), task).message
    task = variant("bikes", "segment")
    name = task.givens["_evidence"]
    for given in (name.upper(), np.str_(name), np.array([name])):
        assert EVERY_FAULT.check(("segment", given, "inputs"), task).status == "correct"


@pytest.mark.parametrize(
    "junk", [None, {}, [], [[1, 2], [3, 4]], np.nan, 1e999, len, "x", [1, "a"]]
)
def test_an_answer_of_the_wrong_form_is_told_so_and_never_raises(junk):
    for fault in ("bias", "labels", "segment"):
        task = variant("bikes", fault)
        probe = EVERY_FAULT.posted_probe(task)
        for answer in ((junk, junk, junk), (fault, junk, junk), [junk]):
            assert EVERY_FAULT.check(answer, task).status == "wrong"
            assert probe.objection(probe.observe(answer))
            assert not EVERY_FAULT.fits(probe.observe(answer), task, task)


def test_nothing_that_a_student_is_handed_depends_on_the_fault():
    tasks = [variant("bikes", fault) for fault in FAULTS]
    assert len({str(EVERY_FAULT.posted_probe(task).to_plain()) for task in tasks}) == 1
    assert len({EVERY_FAULT.posed(task).statement() for task in tasks}) == 1
    for task in tasks:
        assert re.findall(r"^(\w+) =", listing(task.givens), re.MULTILINE) == [
            "y",
            "y_hat",
            "segment",
        ]
        probe = EVERY_FAULT.posted_probe(task)
        assert probe.objection(probe.observe(("drift", 1, "trim"))) is None


def test_a_copied_answer_fits_its_owner_only_where_chance_would_not():
    mine = variant("bikes", "none")
    for fault, telling in (
        ("labels", True),
        ("leak", True),
        ("segment", False),
        ("stretch", False),
    ):
        theirs = variant("bikes", fault)
        answer = EVERY_FAULT.value_of(EVERY_FAULT.posed(theirs).solution, {})
        seen = EVERY_FAULT.probe(mine).observe(answer)
        assert EVERY_FAULT.fits(seen, mine, theirs) == telling
        assert not EVERY_FAULT.fits(seen, mine, variant("bikes", fault, 1))


def test_every_suspect_turns_up_and_the_first_sheet_repeats_none():
    for case in CASES:
        drawn = {case.givens(seed)["_fault"] for seed in range(64)}
        assert drawn == {fault.key for fault in case.faults}
    assert len({case.givens(1)["_fault"] for case in CASES}) == len(CASES)


def test_the_rows_are_real_and_the_predictions_beat_the_mean():
    assert set(holdouts.houses().y) <= set((datasets.load_ames()["sale_price"] / 1000).round(1))
    hours = datasets.load_bikes()
    real = set(zip(hours["rentals"], hours["date"].dt.strftime("%a"), strict=True))
    assert set(zip(holdouts.bikes().y, holdouts.bikes().segment, strict=True)) <= real
    for source in SOURCES.values():
        assert source.table().e.std() < 0.6 * source.table().y.std()


def test_the_worked_case_is_as_described(run_lesson):
    lesson = run_lesson(13)
    y, y_hat, segment, e = (lesson[name] for name in ("y", "y_hat", "segment", "e"))
    rise = round(e[-30:].mean() - e[:30].mean())
    lesson.says(
        f"{len(y)} bike forecasts",
        f"too low, by {e.mean():.0f} bikes",
        f"rose by {rise} from the first 30 rows to the last 30",
        f'`"drift", {rise}, "{FAULTS["drift"].remedy}"`',
    )
    assert best_explanation(y, y_hat, segment)[0] == "drift"
    found = {finding.kind for finding in report(y, y_hat, by=segment).findings}
    assert found == {"drift", "dependent_rows", "no_baseline"}
    means = e.reshape(5, 30).mean(axis=1)
    assert abs(means[0]) < 15
    assert (np.diff(means) > 0).all()
    assert abs(np.polyfit(y_hat, e, 1)[0]) < 0.15


def test_a_constant_helps_with_drift_but_is_out_of_date_on_any_rows():
    for seed in range(30):
        y, y_hat, _ = arrays(variant("bikes", "drift", seed))
        early, late = np.split(y - y_hat, 2)
        assert np.abs(late - early.mean()).mean() < np.abs(late).mean()
        assert abs(late.mean() - early.mean()) > 0.3 * abs(late.mean())


def test_shuffled_houses_and_a_failing_segment_lower_the_slope():
    slopes = []
    for seed in range(30):
        y, y_hat, _ = example(SOURCES["houses"], "misaligned", seed)
        maes = [np.abs(y - np.roll(y_hat, k)).mean() for k in range(-5, 6)]
        assert abs(np.polyfit(y_hat, y, 1)[0]) < 0.3
        assert min(maes) < 0.5 * maes[5]
        y, y_hat, segment = example(SOURCES["houses"], "segment", seed)
        worst = max(set(segment), key=lambda name: np.abs(y - y_hat)[segment == name].mean())
        rest = segment != worst
        slopes.append([np.polyfit(y_hat, y, 1)[0], np.polyfit(y_hat[rest], y[rest], 1)[0]])
    whole, without = np.min(slopes, axis=0)
    assert whole < 0.8
    assert without > 0.85


def test_drift_lowers_the_slope_too(run_lesson):
    def slopes(fault):
        tables = (example(FLIGHTS, fault, seed) for seed in range(12))
        return [np.polyfit(table.y_hat, table.y, 1)[0] for table in tables]

    assert slopes("none") == pytest.approx([1] * 12, abs=0.05)
    run_lesson(13).says(f"from about 1 to {min(slopes('drift')):.1f}")


def test_hourly_forecasts_one_row_out_keep_most_of_their_slope(run_lesson):
    table = pd.read_csv(datasets.path("bike_predictions.csv"))
    for shift in (-1, 1):
        slope = np.polyfit(np.roll(table["boosting"], shift), table["rentals"], 1)[0]
        run_lesson(13).says(f"their slope is still {slope:.2f}")


def test_shifting_the_naive_forecast_leaks_the_actual_values(run_lesson):
    lesson = run_lesson(13)
    actual = lesson["actual"]
    shifted = np.roll(lesson["naive"], -1)
    before, after = (np.abs(actual - y_hat).mean() for y_hat in (lesson["naive"], shifted))
    lesson.says(f"falls from {before:.0f} to {after:.0f}")
    assert (shifted[:-1] == actual[:-1]).all()


def test_a_correction_written_from_the_card_passes_every_homework_task():
    exercise = bank.exercise("corrected_score")
    tasks = [exercise.personal(seed, "homework") for seed in range(80)]
    assert len({task.twist for task in tasks}) == 8
    for task in tasks:
        rows, metric = re.search(
            r"first (\d+) rows.* the (\w+)\.", exercise.task_text(task)
        ).groups()
        e = task.givens["e"]
        constant = statistics.mean(e[: int(rows)])
        power = {"MAE": 1, "RMSE": 2}[metric]
        score = statistics.mean(abs(error - constant) ** power for error in e[int(rows) :])
        assert exercise.check(score ** (1 / power), task).status == "correct"


def test_the_pattern_in_eight_residuals_is_the_one_that_fits_best():
    exercise = bank.exercise("which_pattern")
    found = set()
    for seed in range(60):
        e, shop = (np.array(column) for column in exercise.givens(seed).values())
        shapes = [("bias", np.ones(8)), ("drift", np.arange(8))]
        shapes += [("segment", 1.0 * (shop == number)) for number in (1, 2)]
        best, _ = max(shapes, key=lambda shape: (shape[1] @ e) ** 2 / (shape[1] @ shape[1]))
        assert exercise.check(best, seed).status == "correct"
        found.add(best)
    assert len(found) == 3


@pytest.mark.parametrize("fault", planted_fault.EXPLORER.controls[0].options)
def test_the_explorer_tasks_tick_when_the_readings_meet_their_words(fault):
    for view in planted_fault.VIEWS:
        for size in range(0, 101, 2):
            readings = planted_fault.draw(fault, view, size).readings
            mae, _, mean = (float(reading.shown.replace("−", "-")) for reading in readings)
            ticks = [task.reached(fault, view, size) for task in planted_fault.EXPLORER.tasks]
            assert ticks == [
                fault == "Drift" and size >= 50 and view == "Row",
                mae > 20 and -2 <= mean <= 2,
                mae < 8,
            ]


def test_each_plot_to_read_shows_its_answer_and_what_its_reasons_say(run_lesson):
    tables = {rows[1]: example(*rows) for rows in PICTURED.values()}
    assert all(best_explanation(*table)[0] == fault for fault, table in tables.items())
    assert len(PICTURED) == len(tables) == len(FAULTS) == 9
    run_lesson(13).says(
        "One of the nine sets shows no fault", f"`np.exp(5)` is about {np.exp(5):.0f}"
    )
    assert np.abs(tables["log"].y_hat - 5).max() < 1
    assert tables["log"].e.min() > 0
    assert abs(tables["drift"].e[:20].mean()) < 6
    assert abs(np.polyfit(tables["drift"].y_hat, tables["drift"].e, 1)[0]) < 0.12
    assert 90 < np.abs(tables["leak"].e).max() < 130
    assert np.abs(tables["none"].e).max() > 100
    y, y_hat, segment = tables["segment"]
    leans = sorted(abs((y - y_hat)[segment == name].mean()) for name in set(segment))
    assert leans[3] < 5 < 30 < leans[4]
    assert 0.4 < np.mean(tables["misaligned"].e > 0) < 0.6


def test_the_explorer_starts_sound_and_only_the_named_faults_meet_its_tasks():
    explorer = explorers.load("planted_fault")
    assert best_explanation(*planted_fault.spoiled("Bias", 0))[0] == "none"
    for fault in explorer.controls[0].options:
        table = planted_fault.spoiled(fault, 100)
        assert best_explanation(*table)[0] == fault.lower()
        panel = explorer.draw(fault, "Prediction", 100).panels[0]
        assert panel.x[0] < table.y_hat.min() < table.y_hat.max() < panel.x[1]
        assert panel.y[0] < table.e.min() < table.e.max() < panel.y[1]
        for task in explorer.tasks:
            met = any(task.reached(fault, "Row", size) for size in range(0, 101, 2))
            assert met == (fault == task.example["fault"])


def test_the_plots_take_any_table_and_say_what_is_wrong_with_others():
    for y, y_hat in (([1], [1]), ([0, 0], [0, 0]), ([2e5, 3e5, 1e5], pd.Series([2e5] * 3))):
        drawn = residual_plots(y, y_hat).drawn
        assert len(drawn) == 3
        assert all(ElementTree.fromstring(panel_svg(panel)) is not None for panel, _ in drawn)
    assert "a from 0.0 to 0.0; b from −1.0" in repr(residual_plots([1, 2], [1, 3], ["a", "b"]))
    with pytest.raises(ValueError, match="one name for each"):
        residual_plots([1, 2], [1, 3], ["a"])
    with pytest.raises(ValueError, match="9 different values"):
        residual_plots(range(9), range(9), range(9))
