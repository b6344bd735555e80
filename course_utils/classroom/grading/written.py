"""Written answers and their marks: written.csv, and the sheets that markers save beside it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.grading import typed_sheets
from course_utils.classroom.submissions.roster import Student
from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise, Variant
from course_utils.marking.formula import tidy
from course_utils.student.files import write_whole
from course_utils.student.paper import plain_id
from course_utils.tables import headers, writing
from course_utils.tables.files import WORKBOOK_SUFFIXES

FILENAME = "written.csv"
COLUMNS = ("code", "question", "answer", "out of", "score", "comment")
_NEEDED = ("code", "out of", "score", "comment")
_GUIDE, _ROW_SIGN = "guide", r"(w[0-9a-f]{10}|guide)[,;\t]"
_SHEETS = (".csv", ".tsv", *WORKBOOK_SUFFIXES)


@dataclass(frozen=True)
class Essay:
    exercise: Exercise
    task: Variant
    code: str
    text: str


@dataclass(frozen=True)
class Marked:
    # A share of the points, so that a mark survives reweighting.
    share: float
    comment: str
    sheet: str


def essay(assignment: Assignment, student: Student, exercise: Exercise, text: str) -> Essay:
    # The letter stops a spreadsheet from reading the code as a number. A new text, a new code.
    code = "w" + assignment.digest("written", plain_id(student.team[0].id), exercise.id, text)[:10]
    return Essay(exercise, assignment.variant(exercise, student.numbers_id), code, text)


def read_marks(out: Path) -> dict[str, list[Marked]]:
    """By code, each sheet's mark. Of a file saved again as "name (1).csv", the newer counts."""
    found: dict[str, dict[str, Marked]] = defaultdict(dict)
    paths = [p for p in out.glob("[!.~]*") if p.suffix.lower() in _SHEETS and p.stat().st_size]
    for path in sorted(paths, key=lambda path: (_copy_number(path), path.name)):
        table = typed_sheets.open_sheet(path, _NEEDED)
        here: dict[str, float] = {}
        if table.fit < len(_NEEDED) - 1 and not path.name.startswith("written"):
            continue
        for where, row in typed_sheets.records(path, table, _NEEDED, _ROW_SIGN):
            if row["score"] and (code := headers.key(row["code"])) != _GUIDE:
                most = typed_sheets.mark(row["out of"], 1e6, where)
                share = typed_sheets.mark(row["score"], most, where) / (most or 1)
                if here.setdefault(code, share) != share:
                    raise CourseError(f"{where} gives {row['code']} a second, different score.")
                sheet = re.sub(r" ?\(\d+\)(?=\.\w+$)", "", path.name)
                found[code][sheet] = Marked(share, row["comment"], path.name)
    return {code: list(by_sheet.values()) for code, by_sheet in found.items()}


def _copy_number(path: Path) -> int:
    return int(found[1]) if (found := re.search(r"\((\d+)\)$", path.stem)) else 0


def agreed(marks: Sequence[Marked]) -> Marked | None:
    """The mark with every marker's comment, unless there is none or they differ."""
    if not marks or any(abs(mark.share - marks[0].share) > 1e-3 for mark in marks):
        return None
    return replace(marks[0], comment=" ".join(dict.fromkeys(m.comment for m in marks if m.comment)))


def add_essays(out: Path, assignment: Assignment, essays: Iterable[Essay]) -> None:
    """Append the answers that the sheet lacks: task by task, and in no student's order."""
    path, table, present = out / FILENAME, None, set()
    rows: list[Sequence[object]] = [COLUMNS]
    if path.exists():
        table = typed_sheets.open_sheet(path, _NEEDED)
        present = {
            headers.key(row["code"])
            for _, row in typed_sheets.records(path, table, _NEEDED, _ROW_SIGN)
        }
        rows = list(table.rows())
    by_task = defaultdict(list)
    for item in sorted({e.code: e for e in essays}.values(), key=lambda item: item.code):
        if item.code not in present:
            by_task[assignment.marked.index(item.exercise), _guide(item)].append(item)
    header = [headers.key(cell) for cell in (table.header if table else COLUMNS)]
    for (_, guide), items in sorted(by_task.items()):
        exercise = items[0].exercise
        for code, text in [(_GUIDE, guide), *((item.code, item.text) for item in items)]:
            cells = map(writing.as_text, (code, exercise.id, text, assignment.points(exercise)))
            row = dict(zip(map(headers.key, COLUMNS), cells, strict=False))
            rows.append([row.get(name, "") for name in header])
    if by_task:
        # With its mark, Excel reads UTF-8 as UTF-8.
        write_whole(path, writing.to_bytes(rows, table, encoding="utf-8-sig"))


def _guide(item: Essay) -> str:
    exercise, task = item.exercise, item.task
    rubric = "\n".join(f"• {line}" for line in exercise.rubric_for(task))
    asked = f"{tidy(exercise.prompt)} {exercise.task_text(task)}"
    question, model = (" ".join(text.split()) for text in (asked, exercise.right_text(task)))
    return f"Question: {question}\n\nAn equal share for each:\n{rubric}\n\nModel answer: {model}"
