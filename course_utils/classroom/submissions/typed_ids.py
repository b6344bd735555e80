"""Check the ID in each notebook against the student who handed it in."""

from collections import defaultdict
from collections.abc import Sequence

from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.students import Student
from course_utils.student.tasks import plain_id

NO_ID = Hold(Cause.NO_ID, "No ID was typed.")


def check(everybody: Sequence[Student]) -> list[str]:
    """Add a hold wherever the ID is in doubt. Returns what to tell the instructor."""

    def is_own(student: Student) -> bool:
        # An older Moodle gives each member of a group a copy of its work.
        team = student.team + (copies[student.group, student.work] if student.group else [])
        return any(plain_id(student.typed_id) in member.ids for member in team)

    students = [student for student in everybody if student.graded_file]
    typed_by = defaultdict(list)
    owners = defaultdict(list)
    copies = defaultdict(list)
    for student in students:
        copies[student.group, student.work].append(student)
        typed_by[plain_id(student.typed_id)].append(student)
        for alias in student.ids:
            owners[alias].append(student)
    # An LMS's own numbers are not what students type, and its export may list no others.
    from_lms = [s for s in students if s.files[0].owner.system and s.enrolled]
    is_comparable = 4 * sum(map(is_own, from_lms)) >= len(from_lms)
    for student in students:
        typed = plain_id(student.typed_id)
        if not typed:
            student.holds.append(NO_ID)
        elif is_own(student):
            continue
        elif others := [s for s in owners[typed] or typed_by[typed] if s not in student.team]:
            text = f"The typed ID {student.typed_id} is also that of student {others[0].id}."
            student.holds.append(Hold(Cause.SHARED_ID, text))
        elif student.enrolled and (is_comparable or not student.files[0].owner.system):
            text = f"The typed ID {student.typed_id} is not this student's."
            student.holds.append(Hold(Cause.WRONG_ID, text))
    if is_comparable:
        return []
    return [
        "Typed IDs were checked only against each other, because few or none of them are in a "
        "gradebook or a roster."
    ]
