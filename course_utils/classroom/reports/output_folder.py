"""Write what a run of `grade` found: marks, changes, feedback, and the files for the LMS."""

import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.generated_files import GeneratedFiles, read_state, write_state
from course_utils.classroom.grading.scores import Grade, Status
from course_utils.classroom.lms.system import Gradebook
from course_utils.classroom.reports import class_report, feedback, marking_page
from course_utils.classroom.submissions.roster import Roster
from course_utils.tables.writing import report_bytes, shown

_MOST_CHANGES_SHOWN = 10
_RESERVED_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")
_FIRST_COLUMNS = ("student", "score", "max_score", "status", "name", "typed_id", "late", "notes")


def write(
    out: Path,
    assignment: Assignment,
    roster: Roster,
    grades: Sequence[Grade],
    gradebook: Gradebook | None,
    shares: Mapping[str, float],
    dealt: Mapping[str, Sequence[str]],
) -> list[str]:
    """`shares` are the marks to upload. Returns what the instructor should be told."""
    folder, last_run = GeneratedFiles(out), out / ".state" / "marks.json"
    marks = {grade.student.id: _marks(assignment, grade) for grade in grades}
    changes = _changes(read_state(last_run), marks)
    folder.write("grades.csv", _grades_table(assignment, grades))
    folder.write("files.csv", report_bytes([("file", "student", "outcome"), *roster.files]))
    folder.write("changes.csv", report_bytes([("student", "before", "now", "what"), *changes]))
    _write_evidence(folder, grades)
    pages = {
        grade.student.id: f"feedback/{_file_name(grade.student.id)}.html"
        for grade in grades
        if grade.student.files or grade.score is not None
    }
    folder.write("class-report.html", class_report.page(assignment, grades, pages))
    for marker, page in marking_page.pages(assignment, grades, dealt):
        folder.write(f"{marking_page.FOLDER}/{_file_name(marker)}.html", page)
    told = _write_feedback(folder, assignment, grades, pages, gradebook)
    if gradebook:
        folder.write("upload.csv", gradebook.upload(shares))
    folder.close()
    write_state(last_run, marks)
    listed = [
        f"  {who}: {was} -> {now} ({what})" for who, was, now, what in changes[:_MOST_CHANGES_SHOWN]
    ]
    if changes:
        listed.insert(0, f"Marks that changed: {len(changes)}. See changes.csv.")
    return listed + told + folder.notices


def _write_evidence(folder: GeneratedFiles, grades: Sequence[Grade]) -> None:
    if alike := [(grade.student.id, text) for grade in grades for text in grade.resemblances]:
        folder.write("resemblances.csv", report_bytes([("student", "evidence"), *alike]))
    disputes = [
        (
            grade.student.id,
            mark.exercise.id,
            each.sheet,
            each.share * mark.out_of,
            each.comment,
            mark.essay.text,
        )
        for grade in grades
        for mark in grade.marks
        if mark.essay and not mark.is_overridden
        for each in mark.disputed
    ]
    if disputes:
        header = ("student", "question", "sheet", "its score", "its comment", "answer")
        folder.write("disagreements.csv", report_bytes([header, *disputes]))


def _write_feedback(
    folder: GeneratedFiles,
    assignment: Assignment,
    grades: Sequence[Grade],
    pages: Mapping[str, str],
    gradebook: Gradebook | None,
) -> list[str]:
    (partial := folder.folder / ".state" / "feedback.zip").parent.mkdir(exist_ok=True)
    by_hand, names = [], set()
    with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for grade in grades:
            student = grade.student
            if student.id not in pages:
                continue
            own = feedback.Feedback(assignment, grade)
            folder.write(pages[student.id], page := own.page())
            if gradebook and grade.status == Status.GRADED:
                owners = [file.owner for file in (student.graded_file, *student.files) if file]
                name, as_notebook = (
                    gradebook.reply_name(student.id, owners),
                    gradebook.feedback == "notebook",
                )
                if not name or (as_notebook and not student.graded_file):
                    by_hand.append(student.id)
                elif name not in names:  # A group has one file between them.
                    archive.writestr(name, own.notebook() if as_notebook else page)
                    names.add(name)
    if gradebook:
        folder.move_in("feedback.zip", partial)
    advice = (
        f"Not in feedback.zip, so send their page from feedback/ yourself: {', '.join(by_hand)}."
    )
    return [advice] if by_hand else []


def _grades_table(assignment: Assignment, grades: Sequence[Grade]) -> bytes:
    names = [exercise.id for exercise in assignment.marked]
    rows = (
        [
            *(grade.student.id, grade.score, float(assignment.max_score), grade.status),
            *(grade.student.name, grade.student.typed_id, "late" if grade.student.late else ""),
            " ".join(grade.doubts + grade.resemblances + grade.notes),
            *([mark.score for mark in grade.marks] or [None] * len(names)),
        ]
        for grade in grades
    )
    return report_bytes([[*_FIRST_COLUMNS, *names], *rows])


def _marks(assignment: Assignment, grade: Grade) -> dict[str, str]:
    total = (
        grade.status if grade.score is None else f"{shown(grade.score)}/{assignment.max_score:g}"
    )
    each = {m.exercise.id: "pending" if m.score is None else shown(m.score) for m in grade.marks}
    return {"": total, "the status": grade.status, **each}


def _changes(before: dict, now: dict) -> list[tuple[str, str, str, str]]:
    changes = []
    for student in sorted(before.keys() | now.keys()) if before else ():
        old, new = (marks.get(student, {"": "absent"}) for marks in (before, now))
        if old != new:
            shared = [name for name in old if name and old[name] != new.get(name)]
            what = "; ".join(f"{name}: {old[name]} to {new.get(name, 'none')}" for name in shared)
            changes.append((student, _total(old), _total(new), what or "the total"))
    return changes


def _total(marks: dict[str, str]) -> str:
    is_held = "/" in marks[""] and marks["the status"] != Status.GRADED
    return f"{marks['']} in {marks['the status']}" if is_held else marks[""]


def _file_name(student: str) -> str:
    safe = re.sub(r"[^\w@.+ -]|^\.", "_", student)[:60]
    if safe == student and not _RESERVED_ON_WINDOWS.fullmatch(safe):
        return safe
    return f"{safe}-{zlib.crc32(ascii(student).encode()):08x}"
