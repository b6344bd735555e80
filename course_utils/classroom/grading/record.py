"""record.json: what `grade` must remember between runs, and cannot work out again."""

import ast
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.generated_files import read_state
from course_utils.classroom.grading.overrides import TOTAL, Overrides
from course_utils.classroom.submissions import notebook, own_words
from course_utils.classroom.submissions.roster import Student
from course_utils.errors import CourseError
from course_utils.student.files import write_whole
from course_utils.tables.headers import key

FORMAT = 2
FILENAME = "record.json"


class Overridden(msgspec.Struct):
    # The points and the reason, by question.
    rows: dict[str, tuple[float, str]]
    # The digest of the work that was handed in when they were typed.
    work: str
    # And what each question, or the total, was then out of.
    out_of: dict[str, float] = msgspec.field(default_factory=dict)


class Record(msgspec.Struct):
    format: int
    # The assignment's salt, so that two assignments' marks are never mixed.
    paper: str
    overridden: dict[str, Overridden] = msgspec.field(default_factory=dict)
    # Which markers have each written answer.
    dealt: dict[str, list[str]] = msgspec.field(default_factory=dict)
    # By student, the uploaded shares of full marks that the LMS may now hold.
    uploaded: dict[str, list[float]] = msgspec.field(default_factory=dict)

    def save(self, out: Path) -> None:
        write_whole(out / FILENAME, msgspec.json.format(msgspec.json.encode(self), indent=1))

    def outdated(
        self, overrides: Mapping[Student, Overrides], assignment: Assignment
    ) -> dict[Student, str]:
        """By student, what has changed since their overrides were last touched."""
        most = {e.id: assignment.points(e) for e in assignment.marked}
        most[TOTAL], found = assignment.max_score, {}
        for student, typed in overrides.items():
            rows = {
                key(name): (change.points, change.reason) for name, change in typed.marks.items()
            }
            then = self.overridden.get(student.id)
            # Dropping a question takes its row away, and confirms nothing.
            if then is None or not rows.items() <= then.rows.items():
                then = self.overridden[student.id] = Overridden(rows, student.work)
            for name in typed.marks.keys() & most.keys():
                if then.out_of.setdefault(name, most[name]) != most[name]:
                    found[student] = f"when {name} was out of {then.out_of[name]:g}"
            if typed.marks and then.work != student.work:
                found[student] = "for earlier work"
        return found


def load(out: Path, assignment: Assignment, students: list[Student]) -> Record:
    path, salt = out / FILENAME, assignment.stored.salt
    try:
        record = msgspec.json.decode(path.read_bytes(), type=Record)
    except FileNotFoundError:
        record = _from_format_1(out / ".state", assignment, students)
    except msgspec.DecodeError:
        raise CourseError(
            f"{path} is damaged, or from a newer version. Restore it from a backup."
        ) from None
    if record.format > FORMAT:
        raise CourseError(f"{path} is from a newer version of the course. Upgrade it.")
    if record.paper != salt:
        raise CourseError(f"{out} holds the marks for another assignment. Choose another --out.")
    record.uploaded = record.uploaded or _last_marks(out / ".state")
    return record


def _last_marks(state: Path) -> dict[str, list[float]]:
    """Where no upload is on record, the last run's marks may have been in one."""
    totals = {name: marks[""] for name, marks in read_state(state / "marks.json").items()}
    found = {name: re.fullmatch(r"([\d.]+)/([\d.]+)", total) for name, total in totals.items()}
    return {name: [float(m[1]) / float(m[2])] for name, m in found.items() if m}


def _from_format_1(state: Path, assignment: Assignment, students: list[Student]) -> Record:
    """It kept the `repr` of the rows, and a digest of the `repr` of the notebook."""
    record = Record(
        FORMAT, read_state(state / "assignment.json").get("paper", assignment.stored.salt)
    )
    by_id = {student.id: student for student in students}
    for name, (typed, work) in read_state(state / "overrides.json").items():
        parsed = ast.parse(typed, mode="eval").body
        rows = {
            key(question.value): tuple(ast.literal_eval(field.value) for field in call.keywords)
            for question, call in zip(parsed.keys, parsed.values, strict=True)  # type: ignore[attr-defined]
        }
        student = by_id.get(name)
        is_same = student and work == _format_1_digest(student, assignment)
        record.overridden[name] = Overridden(rows, student.work if student and is_same else work)
    return record


def _format_1_digest(student: Student, assignment: Assignment) -> str:
    if not student.graded_file:
        return ""
    data = student.graded_file.read()
    read, raw = notebook.parse(data, assignment), notebook.raw_cells(data)
    code = [
        cell["source"] for cell in raw if cell["cell_type"] == "code" and cell["source"].strip()
    ]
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
