import re

import numpy as np
import pytest

from course_utils import bank, explorers
from course_utils.charts.motion import Session
from tools.build import lesson_notebook

SELF_CHECK = {
    "sum_of_squared_gaps": lambda times, promises: sum(
        (time - promise) ** 2 for time, promise in zip(times, promises, strict=True)
    ),
    "sum_in_range": lambda times: sum(time for time in times if 20 <= time <= 40),
    "mean_of_two_largest": lambda times: sum(sorted(times, reverse=True)[:2]) / 2,
    "orders_each_day": lambda orders: [sum(day) for day in zip(*orders, strict=True)],
}


def test_the_explorer_matches_the_prose_and_the_error_can_reach_zero(run_lesson):
    session = Session(explorers.load("one_miss"))
    predicted = session.state["predicted"]
    error = session.scene.readings[0].value
    run_lesson(0).says(f"took {predicted + error:g} minutes", f"had predicted {predicted:g}")
    assert session.explorer.alt[0].endswith(f"an error of {error:g}.")
    session.drag(0, 0, *session.scene.panels[0].to_pixels(32.1, 0))
    assert session.scene.readings[0].value == 0
    assert session.scene.sentence.startswith("Exactly right")
    session.nudge(0, 0, 1, 0)
    assert "early" in session.scene.sentence


def test_each_task_ticks_exactly_when_its_words_are_met():
    session = Session(explorers.load("one_miss"))
    zero, early = session.explorer.tasks
    for predicted in range(51):
        session.update({"predicted": float(predicted)})
        error = session.scene.readings[0].value
        is_early = "early" in session.scene.sentence
        assert zero.reached(**session.state) == (error == 0)
        assert early.reached(**session.state) == (is_early and error >= 10)


def test_the_exercise_is_left_open_and_the_suggested_wrong_answer_is_named(run_lesson):
    lesson = run_lesson(0)
    exercise = bank.exercise("minutes_late")
    assert exercise.check(lesson["minutes_late"], 1).status == "not_attempted"
    assert exercise.check(lesson["predicted"] - lesson["actual"], 1).mistake == "wrong_sign"
    lesson.says(" ".join(exercise.prompt.split()[1:13]))


@pytest.mark.parametrize("name", SELF_CHECK)
def test_the_self_check_is_optional_and_asks_what_the_lesson_says(name, run_lesson):
    exercise = bank.exercise(name)
    assert exercise.optional
    run_lesson(0).says(" ".join(exercise.prompt.split()))
    for seed in range(20):
        assert exercise.check(SELF_CHECK[name](**exercise.givens(seed)), seed).status == "correct"


def test_the_line_that_decides_whether_to_skip_numpy_has_the_stated_value():
    question = bank.questions()["guess_numpy_line"]
    statement, expression = re.findall(r"`([^`]+)`", question.text)
    names = {"np": np}
    exec(statement, names)
    assert [a.text for a in question.answers if a.right] == [str(eval(expression, names))]


@pytest.mark.parametrize("number", range(8))
def test_the_web_page_gives_no_notebook_instructions(number):
    cells = lesson_notebook(bank.lesson(number), leave_out="notebook-only").cells
    page = " ".join(cell.source for cell in cells)
    assert not re.search(r"\bcells?\b|Shift \+ Enter|widget|progress\(\)", page)


def test_the_map_links_each_lesson_under_its_number_and_title(run_lesson):
    links = re.findall(r"\| \[(\d\d [^]]+)\]\(([^)]+)\)", run_lesson(0).prose)
    assert links == [
        (f"{lesson.number:02} {lesson.title}", lesson.filename) for lesson in bank.lessons()[1:]
    ]
