"""Tie each row of overrides.csv to the result that the instructor saw before typing it."""

import time
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from course_utils.classroom.record.facts import (
    ACCEPT,
    BONUS,
    EVERYBODY,
    EXCUSED,
    PENALTY,
    TOTAL,
    USE,
    Decision,
    Record,
    Row,
    Shown,
)
from course_utils.classroom.record.overrides import TypedRow
from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.students import Student
from course_utils.student.tasks import plain_id


def take(
    record: Record, rows: Sequence[TypedRow], students: Sequence[Student], now: Mapping[str, Shown]
) -> None:
    """A row that was there before keeps what it saw. A row that has gone is withdrawn."""
    earlier = record.decisions
    record.decisions = []
    for typed in rows:
        same = (p for p, known in enumerate(earlier) if _is_same_row(known.row, typed.row))
        if (place := next(same, None)) is not None:
            decision = replace(earlier.pop(place), row=typed.row, student=typed.student)
        else:
            concerned = [s for s in students if typed.student in (s.id, EVERYBODY)]
            seen = {s.id: _seen_before(record, s, typed.row, now[s.id]) for s in concerned}
            decision = Decision(typed.row, typed.student, float(round(time.time())), seen)
        record.decisions.append(decision)


def seen_by(decision: Decision, student: str) -> Shown | None:
    """None for a student who has joined since a row for the whole class was typed."""
    if decision.student == EVERYBODY:
        return decision.seen.get(student)
    # A gradebook that is given later may give the student another ID.
    return next(iter(decision.seen.values()))


def outdated(decision: Decision, now: Shown) -> str:
    """What has changed since the decision, if that calls for a new one."""
    kind = decision.row.question
    # A row for the whole class is about the questions, and not about anybody's work.
    seen = next(iter(decision.seen.values()))
    if decision.student != EVERYBODY:
        if kind == USE:
            return "before more work arrived" if now.batch > seen.batch else ""
        # A penalty for lateness is often typed just as the late work is added.
        may_await_work = kind in (PENALTY, BONUS) and not seen.work
        if seen.work != now.work and not may_await_work:
            return "for earlier work" if seen.work else "before this work arrived"
    if kind == TOTAL and seen.questions != now.questions:
        return "when the questions or their points were different"
    if kind in (TOTAL, PENALTY, BONUS, EXCUSED):
        return ""
    then = seen.questions.get(kind)
    if then is None or then.version != now.questions[kind].version:
        return "before the question changed"
    if then.points != now.questions[kind].points:
        return f"when {kind} was out of {then.points:g}"
    return ""


def answers(decision: Decision, student: str, hold: Hold, now: Shown) -> bool:
    """Whether an `accept`, or a total, was typed in sight of this very hold."""
    seen = seen_by(decision, student)
    if seen is None or seen.work != now.work or not any(map(hold.is_same_doubt, seen.holds)):
        return False
    if hold.cause == Cause.MAY_BE_OLDER and seen.batch != now.batch:
        return False
    if hold.cause == Cause.OLD_DECISION:
        is_about_points = hold.about not in (PENALTY, BONUS, EXCUSED, USE)
        return seen.batch == now.batch and (seen.questions == now.questions or not is_about_points)
    versions = {name: asked.version for name, asked in seen.questions.items()}
    return all(versions.get(name) == asked.version for name, asked in now.questions.items())


def _seen_before(record: Record, student: Student, row: Row, now: Shown) -> Shown:
    if student.id in record.shown:
        return record.shown[student.id]
    for name, shown in record.shown.items():
        if plain_id(name) in student.ids and name not in record.class_list.students:
            return shown
    # Nothing was shown yet. A mark then goes with the first result, but no hold was seen to accept.
    return replace(now, holds=[]) if row.question == ACCEPT else now


def _is_same_row(first: Row, second: Row) -> bool:
    """Whatever a spreadsheet has done to the spacing, or to the zeros in front of an ID."""

    def plain(row: Row) -> Row:
        student = plain_id(row.student).lstrip("'0")
        return replace(row, student=student, reason=" ".join(row.reason.split()))

    return first.question == second.question and plain(first) == plain(second)
