"""Random weeks of study. Running a cell again is no attempt, and no cell changes another's verdict."""

import contextlib
import io
from types import SimpleNamespace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

import course_utils
from course_utils import bank
from course_utils.marking import formula
from course_utils.practice import checking, record, reviewing
from course_utils.practice.links import InNotebooks
from course_utils.practice.panels.review import ReviewPanel
from course_utils.student import cards
from tests.practice.support import DAY, answer, click, do, skill_of, standing

EXERCISES = st.sampled_from(["r2", "five_residuals", "trip_loss", "quantile_to_stock"])
QUESTIONS = st.sampled_from(["sign_of_a_residual", "what_mae_promises"])
TOOLS = {name: getattr(course_utils, name) for name in ("given", "check", "solution")}


def test_the_rules_hold_over_random_weeks(mine, clock, monkeypatch):
    running = SimpleNamespace(cell=0)
    monkeypatch.setattr(cards, "current_cell", lambda: running.cell)
    log = mine / record.STATE_FOLDER / "progress.jsonl"

    class Weeks(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            log.write_bytes(b"")
            checking._sheet = checking._Sheet()
            self.cells = []
            self.clicked = set()

        def run(self, code):
            running.cell += 1
            with contextlib.redirect_stdout(io.StringIO()):
                return formula.run(code.replace("\ncheck(", "\nshown = check("), TOOLS).get("shown")

        @rule(name=EXERCISES, is_right=st.booleans(), twist=st.sampled_from([None, None, 1, 2]))
        def answer_in_a_cell(self, name, is_right, twist):
            exercise = bank.exercise(name)
            task = exercise.personal(f"twist {twist}", "practice") if twist else 1
            text = exercise.posed(task).solution if is_right else "-12345"
            code = exercise.cell_code(text, personal=bool(twist))
            code = code.replace(f'given("{name}")', f'given("{name}", twist={twist})')
            self.cells.append((code, is_right))
            assert (self.run(code).status == "correct") == is_right

        @rule(name=EXERCISES)
        def look_at_a_solution(self, name):
            own = next(each for each in skill_of(name).own if each.item.id == name)
            before = standing()
            self.cells.append((f'solution("{name}")', None))
            self.run(self.cells[-1][0])
            assert own.level != "learned" or standing() == before

        @rule(name=QUESTIONS, is_right=st.booleans())
        def click_an_option(self, name, is_right):
            before = standing()
            click(name, is_right)
            assert name not in self.clicked or standing() == before
            self.clicked.add(name)

        @rule(is_right=st.booleans())
        def review(self, is_right):
            panel = ReviewPanel(InNotebooks(), with_code=True)
            do(panel, "open")
            current = reviewing.current(record.here())
            for place, item in enumerate(bank.items(current.items) if current else []):
                do(panel, "go", place)
                shown = answer(panel, item, current.sitting, is_right)
                assert not is_right or "✓" in shown
            saved = log.read_bytes()
            do(ReviewPanel(InNotebooks(), with_code=True), "open")
            assert current is None or log.read_bytes() == saved

        @rule(days=st.sampled_from([1, 3, 40]))
        def wait(self, days):
            clock.now += days * DAY

        @precondition(lambda self: self.cells)
        @rule(restart=st.booleans())
        def run_all(self, restart):
            before = standing()
            if restart:
                checking._sheet = checking._Sheet()
            for code, is_right in self.cells:
                shown = self.run(code)
                assert is_right is None or (shown.status == "correct") == is_right
            assert standing() == before

    quick = settings(
        max_examples=25, stateful_step_count=20, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(Weeks, settings=quick)
