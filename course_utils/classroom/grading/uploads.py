"""Which marks go to the LMS: those that are final, and would not undo one entered there by hand."""

import math
from collections.abc import Sequence

from course_utils.classroom.grading.scores import Grade, Status
from course_utils.classroom.lms.system import Gradebook
from course_utils.wording import listed


def choose(
    grades: Sequence[Grade], most: float, gradebook: Gradebook, sent: dict[str, list[float]]
) -> tuple[dict[str, float], list[str]]:
    """Each student's share of full marks, and what to say.

    `sent` holds the share last seen in the LMS and each chosen since: any of those may be there.
    """
    shares, spared = {}, []
    for grade in (grade for grade in grades if grade.status == Status.GRADED):
        student, share = grade.student.id, (grade.score or 0) / most
        ours, there = [*sent.get(student, ()), share], gradebook.present_mark(student)
        seen = [place for place, s in enumerate(ours) if abs(there - gradebook.mark(s)) < 0.006]
        if seen or math.isnan(there):
            shares[student] = share
            sent[student] = [s for s in ours[max(seen, default=0) :] if s != share] + [share]
        else:
            spared.append(f"{student} ({there:g} there, {gradebook.mark(share):g} here)")
    advice = (
        f"Left out of upload.csv, as {gradebook.system} has a mark that did not come from here: "
        f"{listed(spared, 20)}. To replace one, empty its cell in {gradebook.path.name} and run this again."
    )
    return shares, [advice] if spared else []
