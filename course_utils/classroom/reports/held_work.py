"""One page of the held marks: the cause, the student's code, and the row that settles each."""

from collections.abc import Mapping
from dataclasses import dataclass

from course_utils.classroom.judging import holds
from course_utils.classroom.record import overrides
from course_utils.classroom.record.facts import ACCEPT, KINDS, TOTAL, USE, Row
from course_utils.classroom.record.marks import QuestionMark, Status, StudentGrade
from course_utils.classroom.reports import pages
from course_utils.classroom.reports.graded_class import GradedClass
from course_utils.classroom.submissions.holding import Cause
from course_utils.student.tasks import digest
from course_utils.tables import writing

FILENAME = "held.html"
_LONGEST_CODE = 4000
_ABOUT_THE_FILE = (Cause.SEVERAL_NOTEBOOKS, Cause.MAY_BE_OLDER)


@dataclass(frozen=True)
class Choice:
    effect: str
    # To paste into overrides.csv.
    row: str


@dataclass(frozen=True)
class Exhibit:
    mark: QuestionMark
    code: str


@dataclass(frozen=True)
class Case:
    grade: StudentGrade
    exhibits: list[Exhibit]
    # The rows that are out of date, and the mark without them.
    old_rows: list[str]
    without_them: float | None
    choices: list[Choice]


def page(graded: GradedClass, feedback: Mapping[str, str]) -> str | None:
    """`feedback` has the address of each student's page."""
    held = [grade for grade in graded.grades if grade.status == Status.REVIEW]
    if not held:
        return None
    return pages.render(
        "held.html",
        title=graded.assignment.title,
        most=graded.assignment.max_score,
        cases=[_case(graded, grade) for grade in held],
        pages=feedback,
    )


def _case(graded: GradedClass, grade: StudentGrade) -> Case:
    outdated = {hold.about for hold in grade.holds if hold.cause == Cause.OLD_DECISION}
    doubted = {hold.about for hold in grade.holds}.difference(KINDS)
    current = [decision for decision in grade.decisions if decision.row.question not in outdated]
    marks = [mark for mark in grade.marks if mark.exercise.id in doubted]
    return Case(
        grade,
        [Exhibit(mark, _code(mark, grade)) for mark in marks],
        [_line(d.row) for d in grade.decisions if d.row.question in outdated],
        graded.marks.grade_with(grade.student, current).score_if_accepted,
        _choices(grade, [mark for mark in marks if mark.exercise.id not in outdated]),
    )


def _choices(grade: StudentGrade, doubted: list[QuestionMark]) -> list[Choice]:
    student = grade.student
    causes = {hold.cause for hold in grade.holds}
    # With its own code, this row differs from one that accepted an earlier result.
    checked = f"Checked by the instructor (result {digest(grade.result)[:6]})"
    choices = []
    if Cause.MARKERS_DISAGREE not in causes:
        effect = "Accept it as it stands"
        if student.graded_file and causes.intersection(_ABOUT_THE_FILE):
            effect += f", with {student.graded_file.origin}"
        choices.append(Choice(effect, _line(Row(student.id, ACCEPT, checked))))
    # After a total, a row for one question would change nothing.
    if not any(decision.row.question == TOTAL for decision in grade.decisions):
        for mark in doubted:
            for words, points in _scores_to_offer(mark).items():
                row = Row(student.id, mark.exercise.id, checked, points)
                choices.append(Choice(f"Give {words} for {mark.exercise.id}", _line(row)))
    if causes.intersection(_ABOUT_THE_FILE):
        others = (f for f in student.files if f.notebook and f.notebook.digest != student.work)
        for code, file in {file.arrival.code: file for file in others}.items():
            row = Row(student.id, USE, checked, file=code)
            choices.append(Choice(f"Grade {file.origin} instead", _line(row)))
    return choices


def _scores_to_offer(mark: QuestionMark) -> dict[str, float]:
    if not (mark.marking and mark.marking.is_disputed):
        return {"full marks": mark.out_of}
    points = {score.marker: score.share * mark.out_of for score in mark.marking.scores}
    return {f"{marker}'s score of {writing.shown(p)}": p for marker, p in points.items()}


def _code(mark: QuestionMark, grade: StudentGrade) -> str:
    if mark.essay or not grade.student.notebook:
        return mark.answer.text
    code = grade.student.notebook.code
    return "\n\n".join(code[place] for place in holds.cells_of(mark.exercise, code))[:_LONGEST_CODE]


def _line(row: Row) -> str:
    return writing.to_bytes([overrides.cells_of(row)]).decode().strip()
