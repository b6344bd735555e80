"""Choose the one file to grade, from all that a student has ever handed in."""

from collections.abc import Sequence

from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.students import HandedIn, Student
from course_utils.errors import CourseError

# Files that are saved in one sitting say nothing by their times.
_SAME_SITTING_SECONDS = 300


def choose(student: Student, wanted: str = "") -> None:
    """Set the student's `graded_file`. `wanted` is the code of a file that the instructor chose."""
    current = [file for file in student.files if not _is_replaced(file, student.files)]
    student.notes += [f"{file.filename} {file.problem}." for file in current if file.problem]
    readable = [file for file in current if file.notebook]
    # An attempt with no usable notebook leaves the earlier one to be marked, and held.
    readable = readable or [file for file in student.files if file.notebook]
    if wanted:
        student.graded_file = _with_code(wanted, student)
        student.late = student.graded_file.owner.late or student.is_listed_as_late
    elif readable:
        student.graded_file = max(readable, key=lambda file: _rank(file, student.files))
        student.holds += _doubts(student.graded_file, current, student.files)
    if student.graded_file and len(student.files) > 1:
        student.notes.append(f"Of several files, {student.graded_file.filename} was graded.")
    if student.notebook and student.notebook.mismatch:
        student.holds.append(Hold(Cause.OTHER_NOTEBOOK, student.notebook.mismatch))


def _is_replaced(file: HandedIn, files: Sequence[HandedIn]) -> bool:
    """Whether the LMS's own numbers show a later attempt."""
    return file.owner.order is not None and any(
        (other.owner.order or 0) > file.owner.order
        and (other.owner.order_is_attempt or other.arrival.batch != file.arrival.batch)
        for other in files
    )


def _batch(file: HandedIn, files: Sequence[HandedIn]) -> int:
    """When this work came. An old notebook under a new name is still old, unless the LMS dates it."""
    if file.owner.order is not None:
        return file.arrival.batch
    return min(other.arrival.batch for other in files if _is_same_work(other, file))


def _is_same_work(first: HandedIn, second: HandedIn) -> bool:
    if first.notebook and second.notebook:
        return first.notebook.digest == second.notebook.digest
    return first is second


def _standing(file: HandedIn, files: Sequence[HandedIn]) -> tuple[int, bool]:
    """A notebook with an ID comes before the blank one that was handed in beside it."""
    return _batch(file, files), bool(file.notebook and file.notebook.typed_id)


def _rank(file: HandedIn, files: Sequence[HandedIn]) -> tuple[object, ...]:
    return _standing(file, files), file.owner.order or 0, file.arrival.saved, file.arrival.path


def _doubts(best: HandedIn, current: Sequence[HandedIn], files: Sequence[HandedIn]) -> list[Hold]:
    others = [file for file in current if not _is_same_work(file, best)]
    batch = _batch(best, files)
    holds = []
    if any(_standing(f, files) == _standing(best, files) for f in others if f.notebook):
        holds.append(Hold(Cause.SEVERAL_NOTEBOOKS, "Several different notebooks were handed in."))
    for file in others:
        if file.problem and _may_be_later_work(file, best):
            text = f"{file.origin} may be later work, and cannot be read."
            holds.append(Hold(Cause.UNREADABLE_LATER_WORK, text, file.arrival.code))
        if file.notebook and _batch(file, files) < batch and _is_dated_later(file, best):
            text = (
                f"{best.origin} was graded, because it was the last new work that you gave. But "
                f"{file.origin} has a later date."
            )
            holds.append(Hold(Cause.MAY_BE_OLDER, text, file.arrival.code))
    return holds


def _is_dated_later(file: HandedIn, other: HandedIn) -> bool:
    return file.arrival.saved > other.arrival.saved + _SAME_SITTING_SECONDS


def _may_be_later_work(file: HandedIn, best: HandedIn) -> bool:
    is_notebook = file.filename.lower().endswith(".ipynb")
    if is_notebook and file.arrival.batch < best.arrival.batch:
        return _is_dated_later(file, best) or _is_replaced(best, [file])
    if file.arrival.batch != best.arrival.batch or _is_replaced(best, [file]):
        is_later = file.arrival.batch > best.arrival.batch or _is_replaced(best, [file])
        return is_later and (is_notebook or bool(file.owner.system))
    if file.owner.order is not None:
        return is_notebook and file.owner.order >= (best.owner.order or 0)
    return is_notebook and file.arrival.saved >= best.arrival.saved


def _with_code(code: str, student: Student) -> HandedIn:
    for file in student.files:
        if file.notebook and file.arrival.code == code:
            return file
    raise CourseError(
        f"overrides.csv says to use the file {code} for {student.id}, who has no readable notebook "
        "with that code. Take the code from files.csv."
    )
