"""Take in an output folder of format 1 or 2. Nothing else knows those formats."""

import ast
import csv
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.generated_files import read_state
from course_utils.classroom.lms import systems
from course_utils.classroom.record.facts import (
    ACCEPT,
    BONUS,
    PENALTY,
    TOTAL,
    Decision,
    Record,
    Shown,
    Upload,
)
from course_utils.classroom.record.overrides import TypedRow
from course_utils.classroom.submissions import notebook, own_words
from course_utils.classroom.submissions.students import Student
from course_utils.errors import CourseError
from course_utils.tables.headers import key

_OTHER_WORK = "earlier work"
_STATUS = "the status"


class _Overridden(msgspec.Struct):
    # The points and the reason, by question.
    rows: dict[str, tuple[float, str]]
    # The digest of the work that was handed in when they were typed.
    work: str
    # What each question, or the total, was then out of.
    out_of: dict[str, float] = {}


class _Format2(msgspec.Struct):
    paper: str
    overridden: dict[str, _Overridden] = {}
    dealt: dict[str, list[str]] = {}
    # The shares of full marks that the LMS may hold, the last uploaded last.
    uploaded: dict[str, list[float]] = {}


@dataclass(frozen=True)
class Earlier:
    stored: _Format2
    out: Path
    # By student, the last run's marks as text: each question's, the total under "", and `_STATUS`.
    marks: dict[str, dict[str, str]]

    @property
    def paper(self) -> str:
        return self.stored.paper


def from_format_2(data: bytes, out: Path) -> Earlier:
    stored = msgspec.json.decode(data, type=_Format2)
    return Earlier(stored, out, read_state(out / ".state" / "marks.json"))


def from_format_1(out: Path) -> Earlier | None:
    """Format 1 kept the `repr` of each student's overrides, in .state/."""
    state = out / ".state"
    if not (paper := read_state(state / "assignment.json").get("paper")):
        return None
    stored = _Format2(paper)
    for student, (typed, work) in read_state(state / "overrides.json").items():
        parsed = ast.parse(typed, mode="eval").body
        assert isinstance(parsed, ast.Dict)
        rows = {}
        for question, call in zip(parsed.keys, parsed.values, strict=True):
            assert isinstance(question, ast.Constant)
            assert isinstance(call, ast.Call)
            points, reason = (ast.literal_eval(field.value) for field in call.keywords)
            rows[key(question.value)] = (points, reason)
        stored.overridden[student] = _Overridden(rows, work)
    return Earlier(stored, out, read_state(state / "marks.json"))


def take_files(record: Record, earlier: Earlier) -> None:
    """What does not depend on the results. This comes once the work has been taken in."""
    _require_late_work(record, earlier.out / "files.csv")
    record.dealt = earlier.stored.dealt
    totals = {student: _total(marks) for student, marks in earlier.marks.items()}
    # Where no upload is on record, the last run's marks may have been in one.
    last_run = {student: [total[0] / total[1]] for student, total in totals.items() if total}
    for student, shares in (earlier.stored.uploaded or last_run).items():
        record.uploads[student] = [Upload(share, export=-1, cell="") for share in shares]


def take_decisions(
    record: Record,
    earlier: Earlier,
    rows: Sequence[TypedRow],
    students: Sequence[Student],
    now: Mapping[str, Shown],
    assignment: Assignment,
) -> None:
    """Those formats kept little of what was shown. Where it agrees with `now`, it was `now`."""
    for student in students:
        old = earlier.stored.overridden.get(student.id, _Overridden({}, ""))
        marks = earlier.marks.get(student.id)
        current = now[student.id]
        if marks:
            record.shown[student.id] = _last_shown(marks, old, current)
        is_same = old.rows and old.work in (student.work, _format_1_digest(student, assignment))
        for typed in (typed for typed in rows if typed.student == student.id):
            row = typed.row
            most = current.questions.get(row.question)
            points = row.points(most.points if most else assignment.max_score)
            if row.question in (PENALTY, BONUS):
                seen = current
            elif _has_row(old, row.question, points, row.reason):
                seen = _seen_for(old, marks, current, assignment.max_score)
                seen = seen if is_same else replace(seen, work=_OTHER_WORK)
            else:
                continue
            record.decisions.append(Decision(row, student.id, 0, {student.id: seen}))


def _has_row(old: _Overridden, question: str, points: float, reason: str) -> bool:
    then = old.rows.get(key(question))
    return bool(then and then[1] == reason and (question == ACCEPT or abs(then[0] - points) < 1e-9))


def _seen_for(old: _Overridden, marks: dict[str, str] | None, now: Shown, most: float) -> Shown:
    questions = {
        name: replace(asked, points=old.out_of.get(name, asked.points))
        for name, asked in now.questions.items()
        if not (marks and now.scores and name not in marks)
    }
    is_reweighted = old.out_of.get(TOTAL, most) != most
    return replace(now, questions={} if is_reweighted else questions)


def _last_shown(marks: dict[str, str], old: _Overridden, now: Shown) -> Shown:
    scores = {name: _number(marks[name]) for name in now.questions if name in marks}
    is_same_work = scores.keys() == now.scores.keys() and all(
        then is None or key(name) in old.rows or abs(then - (now.scores[name] or 0)) < 1e-3
        for name, then in scores.items()
        if now.scores[name] is not None
    )
    status = marks.get(_STATUS, "")
    return replace(
        now,
        work=now.work if is_same_work else _OTHER_WORK,
        holds=now.holds if status == "review" else [],
        status=status,
        score=total[0] if (total := _total(marks)) else None,
        scores=scores,
    )


def _number(text: str) -> float | None:
    return None if text == "pending" else float(text)


def _total(marks: dict[str, str]) -> tuple[float, float] | None:
    found = re.fullmatch(r"([\d.]+)/([\d.]+)", marks[""])
    return (float(found[1]), float(found[2])) if found else None


def _require_late_work(record: Record, ledger: Path) -> None:
    """Those formats kept no work, so a late file that is left out now would be lost."""
    if not ledger.exists():
        return
    present = {arrival.path for arrival in record.work}
    with ledger.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        graded = [row["file"] for row in csv.DictReader(file) if row.get("outcome") == "graded"]
    for path in graded:
        if path.removeprefix("'") not in present and not systems.owner(path, record.class_list):
            raise CourseError(
                f"The last run graded {path}, which is not among these submissions. Give its "
                "folder once more. From then on, `grade` keeps a copy. If that work should no "
                f"longer count, delete its row in {ledger}."
            )


def _format_1_digest(student: Student, assignment: Assignment) -> str:
    """Format 1 took the digest of the `repr` of its own record of a notebook."""
    if not (student.graded_file and student.notebook):
        return ""
    read = student.notebook
    raw = notebook.read_raw(student.graded_file.read()).cells
    code = [c["source"] for c in raw if c["cell_type"] == "code" and c["source"].strip()]
    text = "\n".join(cell.source for cell in read.cells if not cell.is_code)
    in_text = [e.id for e in assignment.posted if f'check("{e.id}"' in text]
    nearby = ", ".join(
        f"{e.id!a}: Nearby(in_text_cells={added.in_text_cells!a}, anywhere={added.anywhere!a})"
        for e in assignment.posted
        if e.by_hand
        for added in [own_words.added_to(e, read.cells, assignment)]
    )
    written = (
        f"Notebook(cells={code!a}, typed_id={read.typed_id!a}, mismatch={read.mismatch!a}, "
        f"in_text_cells={in_text!a}, near_written={{{nearby}}})"
    )
    return hashlib.sha256(written.encode()).hexdigest()
