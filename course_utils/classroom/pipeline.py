"""`grade`: the stages in order, from the handed-in files to everything in the output folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.classroom.assignment import loading
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging.workers import JudgedClass
from course_utils.classroom.lms import roster, systems
from course_utils.classroom.lms.gradebook import Gradebook
from course_utils.classroom.record import (
    class_lists,
    decisions,
    essays,
    marker_sheets,
    migration,
    overrides,
    storage,
    uploads,
)
from course_utils.classroom.record.facts import USE, Record
from course_utils.classroom.record.marks import Marks, Status
from course_utils.classroom.record.work import KeptWork
from course_utils.classroom.reports import next_steps, output_folder, resemblances
from course_utils.classroom.reports.graded_class import GradedClass
from course_utils.classroom.submissions import download, newest_work, students, typed_ids
from course_utils.errors import CourseError

# Takes the students who have a notebook, and a folder in which to remember results.
Judge = Callable[[Assignment, Sequence[students.Student], Path], JudgedClass]


@dataclass(frozen=True)
class Options:
    gradebook: Path | None = None
    column: str | None = None
    groups: Path | None = None
    roster: Path | None = None
    pattern: str | None = None
    markers: Sequence[str] = ()


@dataclass
class _Run:
    assignment: Assignment
    out: Path
    options: Options
    gradebook: Gradebook | None
    record: Record
    earlier: migration.Earlier | None
    notices: list[str] = field(default_factory=list)


def grade(
    folder: Path, sources: Sequence[Path], out: Path, options: Options, judge: Judge
) -> list[str]:
    """Returns the lines to show the instructor."""
    assignment = loading.load(loading.read_source(folder))
    _refuse_mistakes(assignment, folder, sources, out, options)
    titles = [assignment.title, assignment.source.name]
    path = options.gradebook
    gradebook = systems.read_gradebook(path, options.column, titles) if path else None
    with (
        download.opened(sources, options.pattern, assignment.source.name) as opened,
        storage.locked(out),
    ):
        record, earlier = storage.load(out, assignment.stored.salt)
        run = _Run(assignment, out, options, gradebook, record, earlier)
        _take_class_list(run)
        graded = _mark(run, opened, judge)
        return _publish(run, graded)


def _refuse_mistakes(
    assignment: Assignment, folder: Path, sources: Sequence[Path], out: Path, options: Options
) -> None:
    if not assignment.marked:
        raise CourseError("Every question has been dropped, so there is nothing to grade.")
    is_among_sources = any(out.resolve().is_relative_to(source.resolve()) for source in sources)
    if out.resolve() == folder.resolve() or is_among_sources:
        raise CourseError("--out must be a folder of its own, and not among the submissions.")
    if options.groups and not options.gradebook:
        raise CourseError("--groups needs --gradebook too, which says who is in the class.")
    if options.roster and options.gradebook:
        raise CourseError("--roster and --gradebook both list the class. Give only one of them.")


def _take_class_list(run: _Run) -> None:
    if book := run.gradebook:
        cells = {student: book.cell(student) for student in book.rows}
        file = storage.seen_file(book.path)
        run.notices += class_lists.take(run.record, book.class_list, file, cells)
        if run.options.groups:
            class_lists.take_groups(run.record, book.read_groups(run.options.groups))
    elif path := run.options.roster:
        run.notices += class_lists.take(run.record, roster.read(path), storage.seen_file(path), {})


def _mark(run: _Run, sources: Sequence[download.Source], judge: Judge) -> GradedClass:
    """Add this run's facts to the record, and work out the marks."""
    record = run.record
    work = KeptWork(run.out, run.assignment)
    for source in sources:
        work.take(record, source)
    files = work.handed_in(record)
    people = students.with_their_files(files, record.class_list)
    if not any(student.files for student in people):
        named = f" named like {run.options.pattern}" if run.options.pattern else ""
        places = ", ".join(source.name for source in sources)
        raise CourseError(f"No submissions{named} were found in {places}.")
    if run.earlier:
        migration.take_files(record, run.earlier)
    # The sheets are read first, so that a mistake in one is reported before the wait.
    sheets = marker_sheets.read(run.out, record)
    overrides.restore_if_missing(run.out, [decision.row for decision in record.decisions])
    rows = overrides.read(run.out, run.assignment, people)
    wanted = {typed.student: typed.row.file for typed in rows if typed.row.question == USE}
    for student in people:
        newest_work.choose(student, wanted.get(student.id, ""))
    run.notices += typed_ids.check(people)
    run.notices += output_folder.withdraw_uploads(run.out)

    judged = judge(run.assignment, [s for s in people if s.notebook], run.out / ".state" / "judged")

    written = [
        e for s, c in judged.checked.items() for e in essays.of_student(run.assignment, s, c)
    ]
    marker_sheets.take(record, sheets, written)
    essays.deal(record, written, run.options.markers)
    marks = Marks(run.assignment, record, judged.checked)
    results = {student.id: marks.grade_with(student, []).result for student in people}
    if run.earlier:
        migration.take_decisions(record, run.earlier, rows, people, results, run.assignment)
    decisions.take(record, rows, people, results)
    grades = [marks.grade(student) for student in people]
    grades = [g for g in grades if g.student.is_listed or g.status != Status.MISSING]
    resemblances.find(run.assignment, grades)
    work.save()
    return GradedClass(run.assignment, record, marks, grades, files, written, judged.run_now)


def _publish(run: _Run, graded: GradedClass) -> list[str]:
    """Interrupted at any point, this leaves no upload, and no decision tied to an unseen result."""
    record = run.record
    book = run.gradebook
    marker_sheets.add_essays(run.out, record, run.assignment, graded.essays)
    storage.save(run.out, record)
    folder = output_folder.OutputFolder(run.out, graded, book)
    notices = folder.write_reports()
    record.shown = {grade.student.id: grade.result for grade in graded.grades}
    chosen = uploads.choose(record, graded.grades, run.assignment.max_score, book) if book else None
    storage.save(run.out, record)
    notices += folder.release(chosen)
    steps = next_steps.lines(run.out, graded, book, chosen)
    return [next_steps.summary(graded), *run.notices, *notices, *steps]
