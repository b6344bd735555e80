"""The five rules of the record, over random sequences of what happens in a term.

The model beside the real code knows only what a person watching the steps would know.
"""

import contextlib
import json
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from course_utils.errors import CourseError
from tests.classroom.support import ESSAY, saved
from tests.classroom.term import LMS_POINTS, MAE, STUDENTS, Term

STUDENT = st.sampled_from(list(STUDENTS))
GROUP = ("52", "53")
MARKERS = ("ann", "bo")


@dataclass(frozen=True)
class Work:
    essay: str
    mae: str
    has_own_id: bool
    questions: frozenset


@dataclass(frozen=True)
class Seen:
    work: Work
    points: tuple
    doubts: frozenset


@dataclass(frozen=True)
class TypedRow:
    student: str
    kind: str
    amount: float
    line: str
    seen: Seen


def team_of(student):
    return GROUP if student in GROUP else (student,)


class TermMachine(RuleBasedStateMachine):
    def __init__(self, cache_folder, real):
        super().__init__()
        self.root = Path(tempfile.mkdtemp(dir=cache_folder))
        self.term = Term(self.root, cache_folder, ("mae", ESSAY), real=real)
        lines = "".join(f"{student},team\n" for student in GROUP)
        self.groups = saved(self.root / "groups.csv", f"canvas_user_id,group_name\n{lines}")
        self.points = {"mae": 1, ESSAY: 3}
        self.newest = {}
        self.waiting = set()
        self.rows = []
        self.shown = {}
        self.scores = {}
        self.typed_by_hand = {}
        self.downloads = []
        self.exports = []
        self.count = 0

    def teardown(self):
        shutil.rmtree(self.root)

    # What people do

    @initialize()
    def first_run(self):
        for student in ("51", "52"):
            self.hand_in(student, "right", has_own_id=True, is_late=False)
        self.grade()

    @rule(
        student=st.sampled_from(["51", "52"]),
        mae=st.sampled_from(list(MAE)),
        has_own_id=st.sampled_from([True, True, False]),
        is_late=st.booleans(),
    )
    def hand_in(self, student, mae, has_own_id, is_late):
        if student in self.waiting:
            self.grade()  # Two files that arrive together have no order that the model could know.
        self.count += 1
        essay = f"Essay {self.count}"
        deliver = self.term.hand_in_late if is_late else self.term.submit
        deliver(student, mae, None if has_own_id else f"typo{student}", **{ESSAY: essay})
        work = Work(essay, mae, has_own_id, frozenset(self.points))
        self.newest |= dict.fromkeys(team_of(student), work)
        self.waiting.add(student)

    @rule(
        student=STUDENT,
        kind=st.sampled_from(["accept", "accept", "total", "mae", "penalty"]),
        amount=st.sampled_from([0.25, 0.5, 1]),
    )
    def type_a_row(self, student, kind, amount):
        if kind == "mae" and any(r.kind == "total" and r.student == student for r in self.rows):
            return
        self.count += 1
        line = f"{student},{kind},{amount},Private{student}x{self.count}"
        self.term.add_row(line)
        self.rows.append(TypedRow(student, kind, amount, line, self.shown[student]))

    @precondition(lambda self: self.rows)
    @rule(data=st.data())
    def delete_a_row(self, data):
        row = data.draw(st.sampled_from(self.rows))
        self.term.delete_row(row.line)
        self.rows.remove(row)

    @rule(name=st.sampled_from(["mae", ESSAY]), points=st.sampled_from([1, 3, 6]))
    def reweight(self, name, points):
        self.term.set_points(name, points)
        self.points[name] = points

    @precondition(lambda self: "mse" not in self.points and self.count > 6)
    @rule()
    def add_a_question(self):
        self.term.set_points("mse", 1)
        self.term.assign()
        self.points["mse"] = 1

    @rule(
        student=st.sampled_from(["51", "52"]),
        who=st.sampled_from([MARKERS, MARKERS, MARKERS[:1], MARKERS[1:]]),
        score=st.sampled_from([0, 2, 3]),
        copy=st.sampled_from(["", " (1)"]),
    )
    def mark_an_essay(self, student, who, score, copy):
        essay = self.shown[student].work.essay
        for marker in sorted(set(who) & set(self.dealt(essay))):
            self.count += 1
            mark = (essay, score, f"Note {self.count}")
            self.term.save_marks(f"written-{marker}{copy}.csv", mark)
            self.scores[essay, marker] = score
        self.grade()  # The next file of that name replaces this one.

    @rule()
    def import_the_upload(self):
        for student in self.term.upload():
            self.typed_by_hand.pop(student, None)
        self.term.import_upload()

    @rule(student=STUDENT, cell=st.sampled_from(["B+", "85%", "Excused", "EX", "9.99", ""]))
    def type_in_the_lms(self, student, cell):
        self.term.cells[student] = cell
        self.typed_by_hand[student] = cell

    @rule()
    def delete_what_can_be_worked_out_again(self):
        shutil.rmtree(self.term.out / ".state" / "judged", ignore_errors=True)

    # Runs of `grade`

    @rule()
    def grade(self):
        self.graded()

    def graded(self):
        self.downloads.append(self.term.download())
        self.exports.append(self.term.export())
        sources = (self.downloads[-1], self.term.late)
        options = {"gradebook": self.exports[-1], "groups": self.groups, "markers": MARKERS}
        result = self.term.grade(*sources, **options)
        self.waiting = set()
        self.shown = {student: self.seen_now(student) for student in STUDENTS}
        self.check_the_upload(result)
        self.check_the_shared_feedback()
        return result, sources, options

    @rule()
    def grade_twice(self):
        _, sources, options = self.graded()
        before = self.output()
        self.term.grade(*sources, **options)
        assert self.output() == before

    @rule(data=st.data(), with_late=st.booleans(), with_export=st.booleans())
    def grade_with_old_or_fewer_files(self, data, with_late, with_export):
        first = self.graded()[0]
        sources = [data.draw(st.sampled_from(self.downloads)), *[self.term.late] * with_late]
        export = data.draw(st.sampled_from(self.exports)) if with_export else None
        again = self.term.grade(*sources, gradebook=export)
        assert again.grades == first.grades
        assert again.upload == (first.upload if with_export else {})

    @rule()
    def interrupt_a_run(self):
        def interrupted(*_):
            raise KeyboardInterrupt

        with contextlib.suppress(KeyboardInterrupt):
            self.term.grade(self.term.download(), self.term.late, judge=interrupted)
        assert self.term.upload() == {}

    @rule()
    def lose_the_record(self):
        record = self.term.out / "record.json"
        backup = record.read_bytes()
        record.unlink()
        with pytest.raises(CourseError, match="Restore that file"):
            self.term.grade(judge=None)
        record.write_bytes(backup)

    # The model

    def dealt(self, essay):
        record = json.loads((self.term.out / "record.json").read_bytes())
        return record["dealt"][self.term.code_of(essay)]

    def essay_scores(self, work):
        return {self.scores.get((work.essay, marker)) for marker in self.dealt(work.essay)}

    def rows_in_force(self, student):
        own = [row for row in self.rows if row.student == student]
        last = {row.kind: row for row in own}
        return [row for row in own if row.kind == "penalty" or last[row.kind] is row]

    def seen_now(self, student):
        work = self.newest[student]
        now = Seen(work, tuple(sorted(self.points.items())), frozenset())
        in_force = self.rows_in_force(student)
        kinds = {row.kind for row in in_force}
        doubts = {
            "id": not work.has_own_id,
            "old notebook": work.questions != self.points.keys(),
            "library": work.mae == "doubtful" and "mae" not in kinds,
            "markers": len(self.essay_scores(work) - {None}) > 1,
        }
        for row in in_force:
            is_reweighted = {
                "total": row.seen.points != now.points,
                "mae": dict(row.seen.points)["mae"] != self.points["mae"],
            }.get(row.kind, False)
            matters = row.kind != "accept" and not (row.kind == "mae" and "total" in kinds)
            if matters and (is_reweighted or row.seen.work != work):
                doubts[f"old {row.kind} row"] = True
        return replace(now, doubts=frozenset(name for name, holds in doubts.items() if holds))

    def is_answered(self, student, doubt):
        now = self.shown[student]

        def answers(row):
            is_same = (
                row.seen.work == now.work and dict(row.seen.points).keys() == self.points.keys()
            )
            if doubt == "old penalty row":
                is_same = row.seen.work == now.work
            elif doubt.endswith(" row"):
                is_same = is_same and row.seen.points == now.points
            kinds = ("total",) if doubt == "markers" else ("total", "accept")
            return row.kind in kinds and is_same and doubt in row.seen.doubts

        return any(answers(row) for row in self.rows if row.student == student)

    def final_mark(self, student):
        """None while it is held or pending."""
        work = self.newest[student]
        if not all(self.is_answered(student, doubt) for doubt in self.shown[student].doubts):
            return None
        in_force = self.rows_in_force(student)
        amounts = {row.kind: row.amount for row in in_force}
        if "total" in amounts:
            total = amounts["total"]
        elif None in (scores := self.essay_scores(work)):
            return None
        else:
            total = amounts.get("mae", self.points["mae"] * (work.mae == "right"))
            total += scores.pop() / 3 * self.points[ESSAY] + ("mse" in work.questions)
        total -= sum(row.amount for row in in_force if row.kind == "penalty")
        return f"{max(total, 0) / sum(self.points.values()) * LMS_POINTS:.2f}"

    def check_the_upload(self, result):
        for student in STUDENTS:
            mark = self.final_mark(student)
            assert (result.grades[student]["status"] == "graded") == (mark is not None)
            if mark is None or self.typed_by_hand.get(student):
                assert student not in result.upload
            elif student in result.upload or not self.term.cells[student]:
                assert float(result.upload[student]) == pytest.approx(float(mark), abs=0.011)
            if mark is not None and student not in result.upload:
                assert f"{student} ({self.term.cells[student]} there" in result.said

    def check_the_shared_feedback(self):
        for name, reply in self.term.replies().items():
            assert "_51_" in name or "Private" not in reply

    def output(self):
        paths = (path for path in self.term.out.rglob("*") if path.is_file())
        return {
            path: path.read_bytes()
            for path in paths
            if path.name != "changes.csv" and ".state" not in path.parts
        }


def try_sequences(folder, *, real, sequences, steps):
    quick = settings(
        max_examples=sequences,
        stateful_step_count=steps,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(lambda: TermMachine(folder, real), settings=quick)


def test_the_rules_hold_with_a_fake_judge(tmp_path):
    try_sequences(tmp_path, real=False, sequences=25, steps=25)


@pytest.mark.slow
def test_the_rules_hold_through_the_real_command(tmp_path):
    try_sequences(tmp_path, real=True, sequences=3, steps=40)
