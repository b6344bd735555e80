"""Read overrides.csv: the instructor's changes to marks. `grade` never changes a row of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.record import typed_sheets
from course_utils.classroom.record.facts import (
    ACCEPT,
    BONUS,
    EVERYBODY,
    EXCUSED,
    KINDS,
    PENALTY,
    TOTAL,
    USE,
    Row,
)
from course_utils.classroom.submissions.students import Student
from course_utils.errors import CourseError
from course_utils.student.files import write_whole
from course_utils.student.tasks import plain_id
from course_utils.tables import headers, writing
from course_utils.tables.files import WORKBOOK_SUFFIXES

FILENAME = "overrides.csv"
_COLUMNS = ("student", "question", "score", "reason")
_MOST_POINTS = 1e6


@dataclass(frozen=True)
class TypedRow:
    row: Row
    # The student's ID in grades.csv, or `EVERYBODY`.
    student: str


def cells_of(row: Row) -> list[str]:
    amount = f"{writing.shown(float(row.amount))}{'%' if row.is_percent else ''}"
    score = "" if row.question in (ACCEPT, EXCUSED) else row.file or amount
    return [writing.as_text(cell) for cell in (row.student, row.question, score, row.reason)]


def restore_if_missing(out: Path, rows: Iterable[Row]) -> None:
    """A missing file withdraws nothing."""
    if not (out / FILENAME).exists():
        content = writing.to_bytes([_COLUMNS, *map(cells_of, rows)], encoding="utf-8-sig")
        write_whole(out / FILENAME, content)


def read(out: Path, assignment: Assignment, students: Sequence[Student]) -> list[TypedRow]:
    path = out / FILENAME
    table = typed_sheets.open_sheet(path, _COLUMNS)
    workbooks = [p for p in out.glob("overrides.*") if p.suffix.lower() in WORKBOOK_SUFFIXES]
    if workbooks or not table.separator:
        raise CourseError(
            f"{[*workbooks, path][0]} is a workbook, which keeps 10% as 0.1. Save it over "
            f"{FILENAME} as CSV, and leave no workbook of that name there."
        )
    most = dict.fromkeys(KINDS, assignment.max_score)
    most |= {exercise.id: assignment.points(exercise) for exercise in assignment.marked}
    names = {headers.key(name): name for name in (*assignment.stored.questions, *most)}
    row_sign = rf"[^\r\n,;\t]+[,;\t] *({'|'.join(names.values())}) *[,;\t]"
    rows: list[TypedRow] = []
    for where, cells in typed_sheets.records(path, table, _COLUMNS, row_sign):
        student = _student(cells["student"], students, where)
        if (name := names.get(headers.key(cells["question"]))) is None:
            raise CourseError(
                f"{where}: the question is {cells['question']!r}, and must be one of "
                f"{', '.join(most)}."
            )
        # The row of a dropped question is kept, in case the question comes back.
        typed = TypedRow(_row(cells, name, most.get(name, _MOST_POINTS), where), student)
        if name in most:
            _refuse_misleading(typed, [e.row for e in rows if e.student == student], where)
        rows.append(typed)
    return rows


def _row(cells: dict[str, str], name: str, most: float, where: str) -> Row:
    if not cells["reason"] and name not in (ACCEPT, USE):
        raise CourseError(f"{where} needs a reason. The student will see it.")
    if name in (ACCEPT, EXCUSED, USE):
        file = headers.key(cells["score"]) if name == USE else ""
        return Row(cells["student"], name, cells["reason"], file=file)
    score = cells["score"].lstrip({PENALTY: "'-−", BONUS: "'+"}.get(name, ""))
    is_percent = score.endswith("%")
    amount = typed_sheets.mark(score.removesuffix("%"), 100 if is_percent else most, where)
    return Row(cells["student"], name, cells["reason"], amount, is_percent)


def _refuse_misleading(typed: TypedRow, earlier: Sequence[Row], where: str) -> None:
    name = typed.row.question
    if name == USE and (typed.student == EVERYBODY or not typed.row.file):
        raise CourseError(f"{where} needs one student, and as its score a code from files.csv.")
    if name in (PENALTY, BONUS) and typed.row in earlier:
        raise CourseError(
            f"{where} repeats an earlier {name}. Delete one row, or give it its own reason."
        )
    if name not in KINDS and any(row.question == TOTAL for row in earlier):
        raise CourseError(
            f"{where} changes {name}, but an earlier row has set this student's total, so it "
            "would change nothing. Delete that row, or give a new total."
        )


def _student(typed: str, students: Sequence[Student], where: str) -> str:
    wanted = plain_id(typed).removeprefix("'")
    if wanted == EVERYBODY:
        return EVERYBODY
    # The last resort is for a spreadsheet that has turned 00123 into 123.
    matches = (
        [student for student in students if plain_id(student.id) == wanted]
        or [student for student in students if wanted in student.ids]
        or [s for s in students if wanted and plain_id(s.id).lstrip("0") == wanted]
    )
    if len(matches) != 1:
        raise CourseError(
            f"{where}: {typed!r} is not one student. Use the first column of grades.csv, or * for "
            "the whole class."
        )
    return matches[0].id
