"""`grade`, from the handed-in files to everything in the output folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from course_utils.classroom.assignment import loading
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.grading import overrides, record, resemblances, scores, uploads, written
from course_utils.classroom.grading.judge import Judgement
from course_utils.classroom.grading.overrides import Overrides
from course_utils.classroom.grading.scores import Grade, Status
from course_utils.classroom.grading.workers import Machines, judge_class
from course_utils.classroom.lms.system import Gradebook, read_gradebook
from course_utils.classroom.reports import class_report, marking_page, output_folder
from course_utils.classroom.sandbox import proof
from course_utils.classroom.submissions import download, roster
from course_utils.classroom.submissions.roster import Student
from course_utils.errors import CourseError


@dataclass(frozen=True)
class Options:
    gradebook: Path | None = None
    column: str | None = None
    groups: Path | None = None
    pattern: str | None = None
    markers: Sequence[str] = ()


def grade(
    folder: Path, sources: Sequence[Path], out: Path, machines: Machines, options: Options
) -> list[str]:
    """Returns the lines to show the instructor."""
    assignment = loading.load(loading.read_source(folder))
    if not assignment.marked:
        raise CourseError("Every question has been dropped, so there is nothing to grade.")
    if out.resolve() == folder.resolve() or any(
        out.resolve().is_relative_to(s.resolve()) for s in sources
    ):
        raise CourseError("--out must be a folder of its own, and not among the submissions.")
    gradebook = _gradebook(assignment, options)
    if machines.sandbox != "none":
        proof.refuse_exposed([folder, out, *sources])
    with download.handed_in(sources, options.pattern, assignment.source.name, gradebook) as files:
        people = roster.build(files, gradebook, assignment)
        if not any(student.files for student in people.students):
            named = f" named like {options.pattern}" if options.pattern else ""
            raise CourseError(
                f"No submissions{named} were found in {', '.join(map(str, sources))}."
            )
        remembered = record.load(out, assignment, people.students)
        # Read first, so that a slip in any sheet is reported before the wait.
        essay_marks, typed = (
            written.read_marks(out),
            overrides.read(out, assignment, people.students),
        )
        outdated = remembered.outdated(typed, assignment)
        remembered.save(out)
        to_judge = [student for student in people.students if student.graded_file]
        judged, ran = _judge_with_progress(assignment, to_judge, out, machines)
        grades = [
            scores.grade(
                assignment,
                s,
                judged.get(s),
                essay_marks,
                typed.get(s, Overrides()),
                stale=outdated.get(s, ""),
            )
            for s in people.students
        ]
        resemblances.find(assignment, grades)
        essays = [mark.essay for grade in grades for mark in grade.marks if mark.essay]
        marking_page.deal(remembered.dealt, essays, options.markers)
        shares, told = (
            uploads.choose(grades, assignment.max_score, gradebook, remembered.uploaded)
            if gradebook
            else ({}, [])
        )
        remembered.save(out)
        written.add_essays(out, assignment, essays)
        told += output_folder.write(
            out, assignment, people, grades, gradebook, shares, remembered.dealt
        )
    summary = (
        f"{class_report.status_counts(grades)}. Run now: {ran}. Unchanged: {len(to_judge) - ran}."
    )
    return [summary, *people.notices, *told, *_next_steps(out, grades, gradebook, len(shares))]


def _gradebook(assignment: Assignment, options: Options) -> Gradebook | None:
    if options.gradebook is None:
        if options.groups:
            raise CourseError("--groups needs --gradebook too, which says who is in the class.")
        return None
    gradebook = read_gradebook(
        options.gradebook, options.column, [assignment.title, assignment.source.name]
    )
    if options.groups:
        gradebook.read_groups(options.groups)
    return gradebook


def _judge_with_progress(
    assignment: Assignment, students: Sequence[Student], out: Path, machines: Machines
) -> tuple[dict[Student, Judgement], int]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # It is redrawn by hand, because a thread to do that would not survive the workers' fork.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as bar:
        task = bar.add_task("Grading", total=len(students))

        def advance() -> None:
            bar.advance(task)
            if (
                bar.console.is_terminal
                and bar.tasks[task].completed % (len(students) // 100 + 1) == 0
            ):
                bar.refresh()

        return judge_class(assignment, students, out / ".state" / "judged", machines, advance)


def _next_steps(
    out: Path, grades: Sequence[Grade], gradebook: Gradebook | None, count: int
) -> list[str]:
    marks = [mark for grade in grades if grade.status != Status.GRADED for mark in grade.marks]
    steps = [
        f"Marks are in {out / 'grades.csv'}, and what to reteach in {out / 'class-report.html'}."
    ]
    if any(mark.score is None and not mark.disputed for mark in marks):
        steps.append(
            f"Mark the written answers in a page in {out / marking_page.FOLDER}, and put the file that "
            f"it saves in {out}; or fill in {written.FILENAME}. Then run this again."
        )
    if disputed := sum(mark.score is None and bool(mark.disputed) for mark in marks):
        steps.append(
            f"Answers on which markers disagree: {disputed}. See disagreements.csv, and settle each "
            f"with a row in {overrides.FILENAME}."
        )
    if any(grade.status == Status.REVIEW for grade in grades):
        steps.append(
            "Marks under review are held back: the notes in grades.csv say why. To release one, add "
            f"the row `STUDENT,accept,,REASON` to {out / overrides.FILENAME}, and run this again."
        )
    if unsolved := class_report.solved_by_nobody(grades):
        steps.append(
            f"Nobody got these right, so check their solutions before you upload: {', '.join(unsolved)}."
        )
    if alike := sum(bool(grade.resemblances) for grade in grades):
        steps.append(
            f"Students whose work resembles another's: {alike}. See resemblances.csv; no mark is changed."
        )
    if gradebook:
        steps.append(
            f"For {gradebook.system}: upload.csv, with {count} of {len(gradebook.students)} students "
            f"marked in {gradebook.column_name!r}, and feedback.zip. {gradebook.reminder}".strip()
        )
    return steps
