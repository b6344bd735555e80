"""What progress says of each idea, and what `review` asks, over several days."""

import time
from types import SimpleNamespace

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from course_utils import bank, check, given, review, solution, use_numbers, workspace
from course_utils.practice import checking, mastery, record, reviewing, schedule, summary
from course_utils.practice.questions import question_widget
from course_utils.student import cards

DAY = 86400


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    (tmp_path / record.STATE_FOLDER).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checking, "_sheet", checking._Sheet())
    return tmp_path


def ideas():
    return {idea.section.heading: idea for idea in mastery.ideas(record.attempts_here())}


def right_mae(y, p):
    return abs(y - p).mean()


def click(name, right, sitting=""):
    question = bank.question(name)
    place = next(i for i, answer in enumerate(question.answers, 1) if answer.right == right)
    question_widget(question, sitting).children[place].click()


def test_a_rerun_is_one_mistake_and_a_solve_clears_it(mine):
    assert {idea.grip for idea in ideas().values()} == {"untried"}
    for _ in range(3):
        check("mape", lambda y, p: abs((y - p) / y).mean())
    assert len(record.load(mine)) == 1
    said = summary.as_text(summary.Progress(mine))
    assert "Shaky: “Errors in percent” in lesson 02" in said
    assert "fraction for percent" in said
    check("mape", lambda y, p: 100 * abs((y - p) / y).mean())
    assert ideas()["Errors in percent"].grip == "secure"
    assert "Shaky" not in summary.as_text(summary.Progress(mine))


def test_a_shared_mistake_points_to_where_it_is_taught_and_a_typing_slip_does_not():
    check("mae", lambda y, p: (y - p).mean())
    check("huber", lambda y, p, delta: [1, 2])
    shaky = {heading for heading, idea in ideas().items() if idea.grip == "shaky"}
    assert shaky == {
        "Can the mean residual be fooled?",
        *(bank.exercise(n).section for n in ("mae", "huber")),
    }


def test_a_solve_after_the_solution_is_secure_only_on_a_new_task():
    solution("mae")
    use_numbers(2)
    check("mae", right_mae)
    assert ideas()["Mean absolute error"].grip == "shaky"
    given("mae", twist=5)
    assert check("mae", right_mae).mistake == "twist_ignored"
    exercise, scope = bank.exercise("mae"), {}
    twisted = exercise.posed(checking.personal_task(exercise, 5))
    exec(f"import numpy as np\n{exercise.answer_code(twisted.solution)}", scope)
    assert check("mae", scope["mae"]).status == "correct"
    assert ideas()["Mean absolute error"].grip == "secure"


def test_a_question_counts_by_its_first_click_and_is_remembered():
    name, section = "sign_of_a_residual", bank.question("sign_of_a_residual").section
    click(name, right=False)
    click(name, right=True)
    assert ideas()[section].grip == "shaky"
    assert "✓ Right" in question_widget(bank.question(name)).children[-1].value
    click(name, right=True, sitting="review 1")
    assert not ideas()[section].weak


def test_an_essay_is_solved_by_its_rubric_and_not_by_being_typed(mine, monkeypatch):
    assert "A model answer" not in check("reply_about_mape", "x").message
    assert record.load(mine) == []
    shown = []
    monkeypatch.setattr(cards, "shell", lambda: SimpleNamespace(execution_count=1))
    monkeypatch.setattr(cards, "show", lambda *_, **__: None)
    monkeypatch.setattr(
        "course_utils.practice.questions.show_with_still", lambda w, *_: shown.append(w)
    )
    section, essay = (
        bank.exercise("reply_about_mape").section,
        "MAPE would reward the low forecasts that cost us most.",
    )
    check("reply_about_mape", essay)
    assert ideas()[section].grip == "shaky"
    for box in shown[0].children[1:]:
        box.value = True
    check("reply_about_mape", essay)
    assert all(box.value for box in shown[1].children[1:])
    assert ideas()[section].grip == "secure"


def test_missed_ideas_return_sooner_and_secure_ones_ever_later(monkeypatch, capsys):
    now = time.time()
    check("mae", right_mae)
    check("mse", lambda y, p: 0)
    check("mse", lambda y, p: ((y - p) ** 2).mean())
    missed, held = (schedule.due_at(ideas()[bank.exercise(n).section]) for n in ("mse", "mae"))
    assert now < missed < held
    review()
    assert "Nothing is due" in capsys.readouterr().out
    monkeypatch.setattr(time, "time", lambda: held + 60)
    review()
    shown = capsys.readouterr().out
    assert "Your task" in shown
    assert 'given("mae", twist=103)' in shown
    use_numbers(2)
    check("mae", right_mae)
    assert schedule.due_at(ideas()["Mean absolute error"]) - held > 2 * (held - now)


def test_a_review_is_short_and_mixes_lessons():
    for lesson in bank.lessons()[1:5]:
        for question in lesson.questions:
            click(question.id, right=False)
        for exercise in lesson.exercises:
            check(exercise.id, "wrong")
    questions, exercises = reviewing.choose(
        [idea for _, idea in schedule.upcoming(list(ideas().values()))]
    )
    assert (len(questions), len(exercises)) == (reviewing.MOST_QUESTIONS, reviewing.MOST_EXERCISES)
    assert len({bank.lesson_of(exercise) for exercise in exercises}) == 2


def test_every_link_of_progress_leads_to_a_cell():
    notebooks = dict(workspace.unrun_notebooks(workspace.course_folder()))
    for exercise in bank.exercises().values():
        link = summary.exercise_link(exercise)
        assert (
            link.anchor.removeprefix("cell-id=").replace("Check-an-exercise", "")
            in notebooks[link.path].decode()
        )
    for idea in mastery.ideas([]):
        text, anchor = (
            notebooks[f"notebooks/{idea.section.lesson.filename}"].decode(),
            summary.sheets.anchor(idea.section.heading),
        )
        assert (anchor.partition("cell-id=")[2] or f"## {idea.section.heading}") in text


@for_all(st.text("ab *`\n<>&-1.\\$", max_size=40))
def test_a_card_never_passes_markup_through(text):
    html = cards.markdown_html(f"{text}<img>")
    assert "<img" not in html
    assert html.count("<code") == html.count("</code>")
