import re

from course_utils import bank, explorers
from course_utils.charts.motion import Session


def test_the_explorer_matches_the_prose_and_the_miss_can_reach_zero(run_lesson):
    session = Session(explorers.load("one_miss"))
    predicted, miss = session.state["predicted"], session.scene.readings[0].value
    run_lesson(0).says(f"took {predicted + miss:g} minutes", f"had predicted {predicted:g}")
    assert session.explorer.alt[0].endswith(f"a miss of {miss:g}.")
    session.drag(0, 0, *session.scene.panels[0].to_pixels(32.1, 0))
    assert session.scene.readings[0].value == 0
    assert session.scene.sentence.startswith("Exactly right")
    session.nudge(0, 0, 1, 0)
    assert "early" in session.scene.sentence


def test_the_exercise_is_left_open_and_the_suggested_wrong_answer_is_named(run_lesson):
    lesson, exercise = run_lesson(0), bank.exercise("minutes_late")
    assert exercise.check(lesson["minutes_late"], 1).status == "not_attempted"
    assert exercise.check(lesson["predicted"] - lesson["actual"], 1).mistake == "wrong_sign"
    lesson.says(" ".join(exercise.prompt.split()[1:13]))


def test_the_map_links_every_lesson_by_its_name(run_lesson):
    links = re.findall(r"\| \[([^]]+)\]\(([^)]+)\)", run_lesson(0).prose)
    assert links == [(lesson.name, lesson.filename) for lesson in bank.lessons()[1:]]
