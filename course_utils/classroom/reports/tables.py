"""The spreadsheets that `grade` writes for the instructor."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass

from course_utils.classroom.record.facts import Shown
from course_utils.classroom.record.marks import Status, StudentGrade
from course_utils.classroom.reports.graded_class import GradedClass
from course_utils.classroom.submissions.students import HandedIn, Student
from course_utils.tables.writing import report_bytes, shown

_FIRST_COLUMNS = ("student", "score", "max_score", "status", "name", "typed_id", "late", "notes")


@dataclass(frozen=True)
class Change:
    student: str
    before: str
    now: str
    what: str


def grades(graded: GradedClass) -> bytes:
    names = [exercise.id for exercise in graded.assignment.marked]
    most = float(graded.assignment.max_score)
    rows = (
        [
            *(grade.student.id, grade.score, most, grade.status),
            *(grade.student.name, grade.student.typed_id, "late" if grade.student.late else ""),
            " ".join(grade.remarks + grade.resemblances + grade.notes),
            *([mark.score for mark in grade.marks] or [None] * len(names)),
        ]
        for grade in graded.grades
    )
    return report_bytes([[*_FIRST_COLUMNS, *names], *rows])


def final_marks(graded: GradedClass) -> bytes:
    """For an LMS that `grade` writes no upload for."""
    most = float(graded.assignment.max_score)
    final = (grade for grade in graded.grades if grade.status == Status.GRADED)
    rows = ((grade.student.id, grade.student.name, grade.score, most) for grade in final)
    return report_bytes([("id", "name", "score", "max_score"), *rows])


def files(handed_in: Sequence[HandedIn]) -> bytes:
    rows = [
        (file.arrival.path, student.id if student else "", _outcome(file, student), _code(file))
        for file in handed_in
        for student in file.team or (None,)
    ]
    return report_bytes([("file", "student", "outcome", "code"), *sorted(rows)])


def resemblances(grades: Sequence[StudentGrade]) -> bytes | None:
    rows = [(grade.student.id, text) for grade in grades for text in grade.resemblances]
    return report_bytes([("student", "evidence"), *rows]) if rows else None


def disagreements(grades: Sequence[StudentGrade]) -> bytes | None:
    rows = [
        (grade.student.id, m.exercise.id, s.marker, s.share * m.out_of, s.comment, m.answer.text)
        for grade in grades
        for m in grade.marks
        if m.marking and m.marking.is_disputed and not m.is_overridden
        for s in m.marking.scores
    ]
    header = ("student", "question", "sheet", "its score", "its comment", "answer")
    return report_bytes([header, *rows]) if rows else None


def changes(before: Mapping[str, Shown], grades: Sequence[StudentGrade]) -> list[Change]:
    now = {grade.student.id: grade.result for grade in grades}
    found = []
    for student in sorted(before.keys() | now.keys()) if before else ():
        old = before.get(student)
        new = now.get(student)
        what = "; ".join(_differences(old, new)) if old and new else ""
        if what or _total(old) != _total(new):
            found.append(Change(student, _total(old), _total(new), what or "the total"))
    return found


def changes_table(found: Sequence[Change]) -> bytes:
    return report_bytes([("student", "before", "now", "what"), *map(astuple, found)])


def _differences(old: Shown, new: Shown) -> Iterator[str]:
    def written(result: Shown, name: str) -> str:
        return (shown(result.scores[name]) or "pending") if name in result.scores else "none"

    if old.status != new.status:
        yield f"the status: {old.status} to {new.status}"
    for name in old.scores:
        if written(old, name) != written(new, name):
            yield f"{name}: {written(old, name)} to {written(new, name)}"


def _total(result: Shown | None) -> str:
    if result is None or result.score is None:
        return result.status if result else "not listed"
    most = sum(asked.points for asked in result.questions.values())
    total = f"{shown(result.score)}/{most:g}"
    return total if result.status == Status.GRADED else f"{total} in {result.status}"


def _outcome(file: HandedIn, student: Student | None) -> str:
    if file.arrival.is_clutter:
        return "ignored: not a submission"
    if student is None:
        return "unmatched: the name doesn't fit"
    if file.problem:
        return f"unreadable: it {file.problem}"
    return "graded" if file is student.graded_file else "not graded: another file was"


def _code(file: HandedIn) -> str:
    return file.arrival.code if file.notebook else ""
