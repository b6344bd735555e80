import numpy as np
import pandas as pd
import pytest
from scipy.integrate import quad
from sklearn import metrics as sklearn_metrics

from course_utils import bank, explore
from course_utils.charts.motion import Session
from course_utils.errors import CourseError
from course_utils.explorers import playground


def readings(session):
    return {reading.name: reading.value for reading in session.scene.readings}


@pytest.mark.slow
def test_the_worked_project(run_lesson):
    lesson = run_lesson(14)
    new = lesson["new"]
    baseline, default, folds = (
        lesson["fold_costs"](lesson[name])
        for name in ("baseline", "for_the_mean", "for_the_client")
    )
    test = lesson["offer_cost"](new["price"], lesson["offers"])
    constant = lesson["offer_cost"](new["price"], np.quantile(lesson["past"]["price"], 0.25))
    lesson.says(
        f"the {len(lesson['houses']):,} house sales",
        f"The baseline's errors cost {baseline.mean():.0f} thousand dollars per house",
        f"the default model cost {default.mean():.0f} thousand",
        f"with quantile loss cost {folds.mean():.0f} thousand.",
        f"We estimated a cost of {folds.mean():.0f}.",
        f"its errors cost {folds.mean():.0f} thousand dollars per house. What",
        f"About {lesson['on_training_rows']:.0f} thousand The trees",
        f"training rows give a cost of {lesson['on_training_rows']:.0f}",
        f"shuffled folds give {lesson['on_shuffled_folds']:.0f}",
        f"The test gives {test:.0f}, and we expected {folds.mean():.0f}",
        f"ranged from {folds.min():.0f} to {folds.max():.0f}",
        f"{constant:.0f} in place of {baseline.mean():.0f}",
        rf"about \\${folds.mean():.0f},000 per house",
        rf"seven more gave \\${test:.0f},000",
        f"the folds cover {lesson['past']['neighborhood'].nunique()} neighbourhoods",
        f"So we report {folds.mean():.0f},",
        rf"from \\${folds.min():.0f},000 to \\${folds.max():.0f},000",
    )
    assert folds.mean() / baseline.mean() == pytest.approx(0.5, abs=0.03)
    assert new["neighborhood"].nunique() == 7
    assert len(new[::46]) == 12


@pytest.mark.slow
def test_real_rentals_rise_in_spring_as_the_feedback_says():
    bikes = bank.exercise("bikes_model")
    mornings = pd.concat(map(pd.DataFrame, (bikes.table(1), bikes.unseen(1))))
    working = mornings[mornings["working_day"] == 1]
    months = pd.to_datetime(working["day"] - 1, unit="D").dt.month
    means = working["rentals"].groupby(months.to_numpy()).mean()
    assert means[6] > 2 * means[1]
    assert means.loc[6:].max() < 1.4 * means.loc[6:].min()
    assert round(len(bikes.probe(1).methods["honest"][0][1]) / 7) == 6


@pytest.mark.slow
def test_weights_and_crps(run_lesson):
    lesson = run_lesson(14)
    lesson.says(f"/ 4 = {lesson['weighted']:g}.")
    by_definition = quad(lambda x: ((x - 6) / 8 - (x >= 12)) ** 2, 6, 14, points=[12])[0]
    assert lesson["crps"](12, np.linspace(6, 14, 1001)) == pytest.approx(by_definition, rel=1e-3)
    assert by_definition < lesson["crps"](12, [10]) == pytest.approx(2)


@pytest.mark.parametrize("count", [2, 30, 500])
def test_the_playground_scores_every_row_and_says_which_can_be_dragged(count):
    y, y_hat = np.random.default_rng(count).uniform(1, 9, (2, count))
    before = y_hat.copy()
    session = Session(playground.for_numbers(y, y_hat))
    session.nudge(0, 1, 0, 3)
    assert (y_hat == before).all()
    y_hat[0] = session.state["predicted"][0]
    assert y_hat[0] > before[0]
    assert readings(session) == pytest.approx(
        {
            "MAE": sklearn_metrics.mean_absolute_error(y, y_hat),
            "Median |e|": sklearn_metrics.median_absolute_error(y, y_hat),
            "MSE": sklearn_metrics.mean_squared_error(y, y_hat),
            "RMSE": sklearn_metrics.root_mean_squared_error(y, y_hat),
            "Bias (mean e)": y.mean() - y_hat.mean(),
            "R²": sklearn_metrics.r2_score(y, y_hat),
            "MAPE": 100 * sklearn_metrics.mean_absolute_percentage_error(y, y_hat),
            "WAPE": 100 * abs(y - y_hat).sum() / y.sum(),
            "RMSLE": sklearn_metrics.root_mean_squared_log_error(y, y_hat),
            "Poisson deviance": sklearn_metrics.mean_poisson_deviance(y, y_hat),
        }
    )
    assert len(session.scene.panels[0].handles) == 2 * min(count, 30)
    assert ("use report" in session.scene.sentence) == (count > 30)


def test_the_playground_says_which_metrics_are_undefined():
    found = readings(Session(playground.for_numbers([0], [0])))
    undefined = [name for name, value in found.items() if value is None]
    assert undefined == ["R²", "MAPE", "WAPE", "Poisson deviance"]


def test_the_playgrounds_tasks_mean_what_they_say():
    rng = np.random.default_rng(0)
    actual = playground.EXPLORER.state["actual"]
    seen = set()
    for _ in range(300):
        e = rng.normal(0, 15, 6) * rng.random(6) ** rng.choice([0, 8])
        words = (sum(e**2) / 6) ** 0.5 > 2 * sum(abs(e)) / 6, sum(e**2) > 6 * actual.var()
        tasks = playground.EXPLORER.tasks
        assert tuple(task.reached(actual=actual, predicted=actual - e) for task in tasks) == words
        seen.add(words)
    assert len(seen) >= 3


@pytest.mark.parametrize(
    "text",
    [
        "1.5\t2\n-3\t1200",
        "\ufeffactual value\tmy prediction\r\n1,5\t2\r\n\t\r\n−3\t1 200\r\n",
        "y, y_hat\n1.5, 2\n-3, 1200\n\n",
        "Predicted\tActual\n2\t1.5\n1200\t-3",
        "y_pred,sales\n2,1.5\n1200,-3",
        "model;y_true\n2;1,5\n1200;-3",
        'y,y_hat\n1.5,2\n-3,"1,200"',
        "y;y_hat;\n1,5;2;\n-3;1.200;",
        "  actual value   predicted value\n  1.5   2\n -3  1.2e3",
        "1,5 2\n-3 1200",
        "$1.50\t$2.00\n($3.00)\t$1,200.00",
    ],
)
def test_pasted_columns(text):
    state = playground.from_pasted(text).state
    assert (list(state["actual"]), list(state["predicted"])) == ([1.5, -3], [2, 1200])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "nothing to read"),
        ("y,y_hat", "no numbers below"),
        ("1\n2", "Line 1 has 1 value"),
        ("1\t2\t3\n4\t5\t6", "Line 1 has 3 values"),
        ("1,2\n\n3,4,5\n6,7", "Line 3 has 3 values"),
        ("1\t2\n3\t", "Column 2 of line 2 is empty"),
        ("y\tp\n1\t2\nn/a\t4", "Column 1 of line 3 holds “n/a”"),
        ("1\t2\n3\tinf", "not a finite number"),
        ("1,200\t1,350\n950\t900", "could be a decimal mark"),
        ("1e20\t1\n2\t3", "too large"),
        ("1 " * 2000, "too long"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_paste_is_refused_with_its_cause(text, words):
    with pytest.raises(CourseError, match=words):
        playground.from_pasted(text)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("playground", [1, 2], [1]), "differ in length"),
        (("playground", [1, np.nan], [1, 2]), "missing value"),
        (("playground", [1, 2]), "Give both"),
        (("playground", np.ones(100_001), np.ones(100_001)), "Use `report`"),
        (("two_models", [1], [2]), "Only explore"),
    ],
)
def test_bad_numbers_are_refused_with_their_cause(arguments, words):
    with pytest.raises(CourseError, match=words):
        explore(*arguments)
