"""Exercises that are answered in a box, and the review."""

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from course_utils import bank, check
from course_utils.errors import CourseError
from course_utils.practice import calculator, record, reviewing, schedule
from course_utils.practice.links import InNotebooks, OnWebsite
from course_utils.practice.panels.base import Action
from course_utils.practice.panels.exercise import ExercisePanel, SheetPanel
from course_utils.practice.panels.review import ReviewPanel
from tests.practice.support import answer, click, do, skill_of, typed_answer

ASKED = [e for e in bank.exercises().values() if reviewing.can_ask(e, with_code=True)]


@pytest.mark.parametrize("exercise", ASKED, ids=lambda exercise: exercise.id)
def test_whatever_a_review_can_ask_can_be_solved_in_its_panel(exercise):
    panel = ExercisePanel(exercise, "review 1")
    assert "✓" not in answer(panel, exercise, "review 1", right=False)
    assert "✓ Correct" in answer(panel, exercise, "review 1")
    assert "✓ Solved" in do(ExercisePanel(exercise, "review 1"), "open")


@pytest.mark.parametrize(
    ("text", "wants_one", "value"),
    [
        ("4,25", True, 4.25),
        ("0,125", True, 0.125),
        ("−3", True, -3),
        ("12%", True, 12),
        ("Sqrt(3^2 + 4²)", True, 5),
        ("√16 + √(2,25)", True, 5.5),
        ("3,2,5", False, [3, 2, 5]),
        ("3,-2, 5", False, [3, -2, 5]),
        ("1,5; 2", False, [1.5, 2]),
        ("[1, 2], [3, 4]", False, [[1, 2], [3, 4]]),
    ],
)
def test_answers_as_people_type_them(text, wants_one, value):
    assert calculator.value_of(text, wants_one=wants_one) == value


@pytest.mark.parametrize("text", ["1,234", "4 kg", "1/0", "9^9^9", "open('x')", "(" * 400, "\0"])
def test_what_cannot_be_read_is_explained(text):
    with pytest.raises(CourseError):
        calculator.value_of(text, wants_one=True)


def test_a_list_with_two_kinds_of_comma_is_not_guessed():
    with pytest.raises(CourseError, match="`26,5` could be one number or two"):
        calculator.value_of("20, 26,5", wants_one=False)


@for_all(st.text("0123456789,.;+-*/^()[]e <\"'", max_size=12))
def test_any_typing_gets_an_answer_and_stays_text(text):
    html = SheetPanel(bank.exercise("rmse_by_hand")).answer(
        record.throwaway(), _check(f"{text}<x>")
    )
    assert "<x>" not in html["html"]
    assert (
        "mc-feedback"
        in SheetPanel(bank.exercise("rmse_by_hand")).answer(record.throwaway(), _check(text))[
            "html"
        ]
    )


def _check(text):
    return Action("check", text=text)


def test_a_page_comes_back_to_the_numbers_that_were_last_used():
    exercise = bank.exercise("rmse_by_hand")
    panel = SheetPanel(exercise)
    do(panel, "new")
    do(panel, "check", text=typed_answer(exercise, 2))
    assert f'value="{typed_answer(exercise, 2)}"' in do(SheetPanel(exercise), "open")


def test_new_numbers_survive_a_reload_and_are_not_an_attempt():
    exercise = bank.exercise("rmse_by_hand")
    first = do(SheetPanel(exercise), "open")
    assert first != do(SheetPanel(exercise), "new") == do(SheetPanel(exercise), "open")
    assert skill_of(exercise.id).level == "not tried"


def test_a_solution_shows_its_steps():
    shown = do(SheetPanel(bank.exercise("most_large_errors")), "solution")
    assert "total = n * reported" in shown


def test_a_failed_exercise_comes_back_plain_until_it_is_solved(clock):
    exercise = bank.exercise("trip_loss")
    check("trip_loss", lambda *_: 0)
    panel = ReviewPanel(InNotebooks(), with_code=True)
    assert exercise.title in do(panel, "open")
    assert "Review more" in do(panel, "go", 1)
    do(panel, "more")
    assert "✓ Correct" in do(panel, "check", text=exercise.answer_code(exercise.solution))
    assert "Nothing more is due" in do(panel, "go", 1)
    assert skill_of("trip_loss").level == "learned"


def test_a_page_asks_no_code_and_says_where_it_is():
    check("trip_loss", lambda *_: 0)
    shown = do(ReviewPanel(OnWebsite(""), with_code=False), "open")
    assert "exercises/06_huber_loss.html#to-trip-loss" in shown


def test_a_learned_skill_returns_ever_later(clock):
    check("mae", lambda y, p: abs(y - p).mean())
    gaps = []
    for _ in range(3):
        assert "Review: " not in do(ReviewPanel(OnWebsite(""), with_code=False), "open")
        gaps.append(schedule.due_at(skill_of("mae")) - clock.now)
        clock.now += gaps[-1] + 60
        panel = ReviewPanel(OnWebsite(""), with_code=False)
        do(panel, "open")
        current = reviewing.current(record.here())
        answer(panel, *bank.items(current.items), current.sitting)
    assert 2 * gaps[0] < gaps[1] < gaps[2]


def test_a_review_is_short_and_mixes_lessons():
    for lesson in bank.lessons()[1:5]:
        for question in lesson.questions:
            click(question.id, right=False)
        for exercise in lesson.exercises:
            check(exercise.id, "wrong")
    items = reviewing.choose(reviewing.due(record.here()), with_code=True)
    assert len(items) == reviewing.MOST_QUESTIONS + reviewing.MOST_EXERCISES
    assert len({bank.lesson_of(exercise) for exercise in items[-2:]}) == 2
