"""What progress says of each skill, over several days."""

import json
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from course_utils import bank, check, given, solution, use_numbers, workspace
from course_utils.practice import mastery, record, schedule, sheets, summary
from course_utils.practice.links import InNotebooks
from course_utils.practice.panels import widget
from course_utils.practice.panels.question import QuestionPanel
from course_utils.student import cards
from tests.practice.support import DAY, click, do, skill_of, standing
from tools.build import ROOT


def right_mae(y, p):
    return abs(y - p).mean()


def said():
    return summary.as_text(summary.Progress(record.here()))


def write(mine, *lines):
    text = "\n".join(json.dumps({"format": 2, "kind": "exercise", **line}) for line in lines)
    (mine / record.STATE_FOLDER / "progress.jsonl").write_text(text, encoding="utf-8")


@pytest.fixture
def notebook(monkeypatch):
    shell = SimpleNamespace(execution_count=1, panels=[])
    shell.events = SimpleNamespace(callbacks={"post_run_cell": []}, register=lambda *_: None)
    monkeypatch.setattr(cards, "shell", lambda: shell)
    monkeypatch.setattr(cards, "show", lambda *_, **__: None)
    monkeypatch.setattr(widget, "show", shell.panels.append)
    return shell


def test_a_rerun_is_one_mistake_and_a_solve_clears_it(mine):
    assert {level for level, _ in standing().values()} == {"not tried"}
    for _ in range(3):
        check("mape", lambda y, p: abs((y - p) / y).mean())
    assert len(record.load(mine)) == 1
    assert f"Needs practice: {skill_of('mape').outcome.skill} (lesson 02;" in said()
    assert "fraction for percent" in said()
    check("mape", lambda y, p: 100 * abs((y - p) / y).mean())
    assert skill_of("mape").level == "learned"
    assert "Needs practice" not in said()


def test_a_shared_mistake_points_to_where_it_is_taught_and_a_typing_slip_does_not():
    check("mae", lambda y, p: (y - p).mean())
    check("huber", lambda y, p, delta: [1, 2])
    weak = {name for name, (level, _) in standing().items() if level == "needs practice"}
    assert weak == {"residuals_and_bias", "mae_mse_and_rmse", "calculate_huber_loss"}


def test_a_solve_after_the_solution_counts_only_on_a_new_task():
    solution("mae")
    use_numbers(2)
    check("mae", right_mae)
    assert skill_of("mae").level == "needs practice"
    solution("five_residuals")
    for seed, level in ((2, "needs practice"), (3, "learned")):
        use_numbers(seed)
        y, y_hat = given("five_residuals")
        check("five_residuals", y - y_hat)
        assert skill_of("five_residuals").level == level


def test_a_twist_holds_only_in_the_cell_that_asked_for_it(notebook):
    exercise = bank.exercise("trip_loss")
    plain = {}
    exec(f"import numpy as np\n{exercise.answer_code(exercise.solution)}", plain)
    given("trip_loss", twist=1)
    assert check("trip_loss", plain["trip_loss"]).status == "wrong"
    notebook.execution_count += 1
    assert check("trip_loss", plain["trip_loss"]).status == "correct"


def test_a_question_counts_and_reopens_by_its_first_click():
    name = "sign_of_a_residual"
    click(name, right=False)
    assert "✓ Right" in click(name, right=True)
    assert skill_of(name).level == "needs practice"
    assert "✗ Not this one" in do(QuestionPanel(bank.question(name)), "open")
    click(name, right=True, sitting="review 1")
    assert not skill_of(name).weak


def test_an_essay_is_solved_by_its_rubric_and_not_by_being_typed(mine, notebook):
    assert "A model answer" not in check("reply_about_mape", "x").message
    assert record.load(mine) == []
    essay = "MAPE would reward the low forecasts that cost us most."
    check("reply_about_mape", essay)
    assert skill_of("reply_about_mape").level == "needs practice"
    lines = len(bank.exercise("reply_about_mape").rubric)
    for line in range(lines):
        do(notebook.panels[0], "choose", line)
    check("reply_about_mape", essay)
    assert do(notebook.panels[1], "open").count("☑") == lines
    assert skill_of("reply_about_mape").level == "learned"


def test_a_missed_skill_returns_sooner(clock):
    check("mae", right_mae)
    check("mape", lambda y, p: 0)
    check("mape", lambda y, p: 100 * abs((y - p) / y).mean())
    assert clock.now < schedule.due_at(skill_of("mape")) < schedule.due_at(skill_of("mae"))


@pytest.mark.parametrize("at", [4e9, None, "soon", float("nan"), -1, 1e300])
def test_a_wrong_date_does_not_outlast_a_later_right_answer(mine, clock, at):
    write(mine, {"id": "mae", "status": "wrong", "sitting": "review 1", "at": at})
    check("mae", right_mae)
    for wait in (0, 3e9):
        clock.now += wait
        assert skill_of("mae").level == "learned"
        assert "Next:" in said()


def test_an_undated_attempt_is_due_now_and_does_not_stretch_the_next_gap(mine, clock):
    write(mine, {"format": 1, "id": "mae", "status": "correct"})
    assert schedule.due_at(skill_of("mae")) == 0
    use_numbers("review 1")
    check("mae", right_mae)
    assert clock.now < schedule.due_at(skill_of("mae")) < clock.now + 4 * DAY


def test_what_release_2_saved_means_the_same(mine, notebook):
    shutil.copy(ROOT / "tests/stored/format-2/progress.jsonl", mine / record.STATE_FOLDER)
    found = {s.item.id: s for k in mastery.skills(record.load(mine)) for s in k.own if s.tries}
    assert {name: each.level for name, each in found.items() if "review_" not in name} == {
        "sign_of_a_residual": "learned",
        "mae": "learned",
        "mse": "needs practice",
        "r2": "needs practice",
        "reply_about_mape": "learned",
    }
    assert len(found) == 6
    check("reply_about_mape", "MAPE would reward the low forecasts that cost us most.")
    assert "☐" not in do(notebook.panels[0], "open")


def test_every_link_of_progress_leads_to_a_cell():
    notebooks = dict(workspace.unrun_notebooks(workspace.course_folder()))
    for skill in mastery.skills([]):
        text = notebooks[f"notebooks/{skill.lesson.filename}"].decode()
        heading = skill.outcome.sections[0]
        assert (sheets.anchor(heading).partition("cell-id=")[2] or f"## {heading}") in text
        for each in skill.exercises if skill.lesson.number else ():
            path, cell = InNotebooks().exercise(each.item).split("#cell-id=")
            assert f'"id": "{cell}"' in notebooks[path].decode()


@for_all(st.text("ab *`\n<>&-1.\\$", max_size=40))
def test_a_card_never_passes_markup_through(text):
    html = cards.markdown_html(f"{text}<img>")
    assert "<img" not in html
    assert html.count("<code") == html.count("</code>")
