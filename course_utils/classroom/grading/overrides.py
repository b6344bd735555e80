"""overrides.csv: the instructor's changes to marks. `grade` never changes a row of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.grading import typed_sheets
from course_utils.classroom.submissions.roster import Student
from course_utils.errors import CourseError
from course_utils.student.files import write_whole
from course_utils.student.paper import plain_id
from course_utils.tables import headers, writing
from course_utils.tables.files import WORKBOOK_SUFFIXES

FILENAME = "overrides.csv"
TOTAL, ACCEPT, PENALTY, BONUS = "total", "accept", "penalty", "bonus"
_COLUMNS = ("student", "question", "score", "reason")


@dataclass(frozen=True)
class Change:
    points: float
    reason: str


@dataclass
class Overrides:
    """One student's."""

    # By a question's id, `TOTAL` or `ACCEPT`. A later row replaces an earlier one.
    marks: dict[str, Change] = field(default_factory=dict)
    # Bonuses, and penalties as negative points. They add up, and come after everything else.
    adjustments: list[Change] = field(default_factory=list)


def read(
    out: Path, assignment: Assignment, students: Sequence[Student]
) -> dict[Student, Overrides]:
    path = out / FILENAME
    if not path.exists():
        write_whole(path, writing.to_bytes([_COLUMNS], encoding="utf-8-sig"))
    table = typed_sheets.open_sheet(path, _COLUMNS)
    workbooks = [p for p in out.glob("overrides.*") if p.suffix.lower() in WORKBOOK_SUFFIXES]
    if workbooks or not table.separator:
        raise CourseError(
            f"{[*workbooks, path][0]} is a workbook, which keeps 10% as 0.1. Save it over "
            f"{FILENAME} as CSV, and leave no workbook of that name there."
        )
    most = {e.id: assignment.points(e) for e in assignment.marked}
    most |= dict.fromkeys((TOTAL, ACCEPT, PENALTY, BONUS), assignment.max_score)
    names = {headers.key(name): name for name in (*assignment.stored.questions, *most)}
    row_sign = rf"[^\r\n,;\t]+[,;\t] *({'|'.join(names.values())}) *[,;\t]"
    found: dict[Student, Overrides] = {}
    for where, row in typed_sheets.records(path, table, _COLUMNS, row_sign):
        own = found.setdefault(_student(row["student"], students, where), Overrides())
        if (name := names.get(headers.key(row["question"]))) is None:
            raise CourseError(
                f"{where}: the question is {row['question']!r}, and must be one of {', '.join(most)}."
            )
        if name not in most:  # It has been dropped.
            continue
        if not row["reason"]:
            raise CourseError(f"{where} needs a reason.")
        if name in (PENALTY, BONUS):
            points = _points(
                row["score"].lstrip("-−" if name == PENALTY else "+"), most[name], where
            )
            change = Change(-points if name == PENALTY else points, row["reason"])
            if change in own.adjustments:
                raise CourseError(
                    f"{where} repeats an earlier {name}. Delete one, or give it its own reason."
                )
            own.adjustments.append(change)
        elif TOTAL in own.marks and name not in (TOTAL, ACCEPT):
            raise CourseError(
                f"{where} changes {name}, but an earlier row has set this student's total, so it "
                "would change nothing. Delete that row, or give a new total."
            )
        else:
            own.marks[name] = Change(
                0 if name == ACCEPT else _points(row["score"], most[name], where), row["reason"]
            )
    return found


def _points(typed: str, most: float, where: str) -> float:
    if typed.endswith("%"):
        return typed_sheets.mark(typed[:-1], 100, where) * most / 100
    return typed_sheets.mark(typed, most, where)


def _student(typed: str, students: Sequence[Student], where: str) -> Student:
    wanted = plain_id(typed).removeprefix("'")
    # The last resort is for a spreadsheet that has turned 00123 into 123.
    matches = (
        [student for student in students if plain_id(student.id) == wanted]
        or [student for student in students if wanted in student.ids]
        or [
            student for student in students if wanted and plain_id(student.id).lstrip("0") == wanted
        ]
    )
    if len(matches) != 1:
        raise CourseError(
            f"{where}: {typed!r} is not one student. Use the first column of grades.csv."
        )
    return matches[0]
