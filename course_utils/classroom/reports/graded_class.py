"""All that one run of `grade` has found, for the reports to show."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.record.essays import Essay
from course_utils.classroom.record.facts import Record
from course_utils.classroom.record.marks import Marks, StudentGrade
from course_utils.classroom.submissions.students import HandedIn


@dataclass(frozen=True)
class GradedClass:
    assignment: Assignment
    record: Record
    marks: Marks
    grades: Sequence[StudentGrade]
    files: Sequence[HandedIn]
    essays: Sequence[Essay]
    # How many notebooks had to be run. The results of the others were remembered.
    run_now: int
