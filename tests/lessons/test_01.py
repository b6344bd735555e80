import numpy as np

from course_utils import bank, explorers
from course_utils.charts.motion import Session


def test_the_prose_matches_the_numbers(run_lesson):
    lesson = run_lesson(1)
    y, y_hat, e = lesson["y"], lesson["y_hat"], lesson["e"]
    lesson.says(
        f"sold {y[0]} loaves against a forecast of {y_hat[0]}, and the residual is {e[0]:+}",
        f"lean {e.mean():g} loaves low, and miss by {np.abs(e).mean():g} loaves",
        f"got {(lesson['perfect'] - y).size} numbers",
    )
    assert lesson["shifted"].mean() == 0
    assert np.abs(lesson["shifted"]).mean() > np.abs(e).mean() / 2


def test_the_explorer_starts_from_the_lessons_data_and_its_tasks_can_be_done(run_lesson):
    session = Session(explorers.load("cancelling_residuals"))
    assert session.state["predicted"].tolist() == run_lesson(1)["y_hat"].tolist()
    session.update({"predicted": np.array([0.0, 100, 5, 100, 45])})
    bias, size = session.scene.readings
    assert (bias.value, size.value) == (0, 34)
    assert "The misses cancel" in session.scene.sentence


def test_the_working_of_the_mean_residual_can_be_typed_into_a_calculator():
    session = Session(explorers.load("cancelling_residuals"))
    session.update({"predicted": np.array([45.0, 55, 37, 48, 60])})
    assert session.scene.readings[0].working == "(−5 + 0 + 8 + 12 − 10) / 5"


def test_the_missing_forecast_is_never_negative():
    exercise = bank.exercise("missing_forecast")
    assert min(exercise.value_of(exercise.solution, exercise.givens(s)) for s in range(200)) > 0


def test_the_example_of_a_personal_repair_always_shows_the_bug():
    exercise = bank.exercise("mean_miss")
    for seed in range(30):
        assert "np.array([[" in exercise.task_text(exercise.personal(seed))
