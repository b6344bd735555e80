"""Which marks go to the LMS: those that are final, and would not replace one typed there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from course_utils.classroom.lms.gradebook import Gradebook
from course_utils.classroom.record.facts import Record, Upload
from course_utils.classroom.record.marks import Status, StudentGrade
from course_utils.wording import listed, printable


@dataclass
class Chosen:
    # Each student's share of full marks, or None for one who is excused.
    shares: dict[str, float | None] = field(default_factory=dict)
    # For each student who is left out, what the LMS has and what `grade` has.
    left_out: dict[str, str] = field(default_factory=dict)

    def notices(self, gradebook: Gradebook) -> list[str]:
        if not self.left_out:
            return []
        each = [f"{student} ({values})" for student, values in self.left_out.items()]
        return [
            f"Left out of upload.csv, because {gradebook.system} has a value that a person may "
            f"have typed there: {listed(each, most=len(each))}. To replace such a value, empty its "
            f"cell in {gradebook.path.name} and run this again."
        ]


def choose(
    record: Record, grades: Sequence[StudentGrade], most: float, gradebook: Gradebook
) -> Chosen:
    """This also notes each chosen value in the record."""
    chosen = Chosen()
    export = len(record.exports) - 1
    for grade in grades:
        student = grade.student.id
        is_excused = grade.status == Status.EXCUSED and bool(gradebook.excused_text)
        if student not in gradebook.rows or not (grade.status == Status.GRADED or is_excused):
            continue
        share = None if is_excused else (grade.score or 0) / most
        cell = record.cells.get(student, gradebook.cell(student))
        earlier = [upload for upload in record.uploads.get(student, ()) if upload.export < export]
        # Any value before the last may be there because somebody put it back.
        is_ours = bool(earlier) and gradebook.shows(cell, earlier[-1].share)
        was_ours = any(gradebook.shows(cell, upload.share) for upload in earlier)
        is_same = gradebook.shows(cell, share)
        if gradebook.is_empty(cell) or is_ours or (is_same and was_ours):
            record.uploads[student] = [*earlier, Upload(share, export, cell)]
        elif not is_same:
            chosen.left_out[student] = f"{printable(cell)} there, {gradebook.text(share)} here"
            continue
        chosen.shares[student] = share
    return chosen
