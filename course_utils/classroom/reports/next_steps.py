"""What `grade` says when it has finished."""

from pathlib import Path

from course_utils.classroom.lms.gradebook import Gradebook
from course_utils.classroom.record import marker_sheets
from course_utils.classroom.record.marks import Status
from course_utils.classroom.record.uploads import Chosen
from course_utils.classroom.reports import class_report, held_work, marking_page
from course_utils.classroom.reports.graded_class import GradedClass
from course_utils.wording import listed


def summary(graded: GradedClass) -> str:
    unchanged = sum(bool(grade.marks) for grade in graded.grades) - graded.run_now
    counts = class_report.status_counts(graded.grades)
    return f"{counts}. Run now: {graded.run_now}. Unchanged: {unchanged}."


def lines(
    out: Path, graded: GradedClass, gradebook: Gradebook | None, chosen: Chosen | None
) -> list[str]:
    grades = graded.grades
    waiting = [grade for grade in grades if grade.status in (Status.PENDING, Status.REVIEW)]
    unmarked = [m.marking for g in waiting for m in g.marks if m.marking and m.score is None]
    steps = [
        f"Marks are in {out / 'grades.csv'}, and what to reteach is in {out / 'class-report.html'}."
    ]
    if unmatched := sum(not (file.team or file.arrival.is_clutter) for file in graded.files):
        steps.append(f"Files that match no student: {unmatched}. See files.csv.")
    if any(not marking.scores for marking in unmarked):
        steps.append(
            f"To mark the written answers, open a page in {out / marking_page.FOLDER}, and put the "
            f"file that it saves in {out}. Or fill in {marker_sheets.FILENAME}. Then run this again."
        )
    if half_marked := [m for m in unmarked if m.scores and not m.is_disputed]:
        markers = sorted({marker for marking in half_marked for marker in marking.awaited})
        steps.append(
            f"Answers that wait for a second marker: {len(half_marked)}. They are on the pages of "
            f"{listed(markers)}, in {out / marking_page.FOLDER}."
        )
    if disputed := sum(marking.is_disputed for marking in unmarked):
        steps.append(f"Answers on which markers disagree: {disputed}. See disagreements.csv.")
    if held := sum(grade.status == Status.REVIEW for grade in grades):
        steps.append(
            f"Marks held for review: {held}. Open {out / held_work.FILENAME} to see each cause, and "
            "the row for overrides.csv that settles it."
        )
    if unsolved := class_report.solved_by_nobody(grades):
        names = ", ".join(unsolved)
        steps.append(
            f"Nobody got these right, so check their solutions before you upload: {names}."
        )
    if alike := sum(bool(grade.resemblances) for grade in grades):
        steps.append(
            f"Students whose work resembles another's: {alike}. See resemblances.csv. No mark is "
            "changed."
        )
    if gradebook and chosen:
        steps += chosen.notices(gradebook)
        steps.append(
            f"For {gradebook.system}: upload.csv, with {len(chosen.shares)} of "
            f"{len(gradebook.students)} students marked in {gradebook.column_name!r}, and "
            f"feedback.zip. {gradebook.reminder}".strip()
        )
    elif graded.record.uploads:
        steps.append("This run has no upload.csv or feedback.zip. To get them, add --gradebook.")
    return steps
