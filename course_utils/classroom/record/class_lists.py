"""A gradebook or a roster arrives: note who is in the class, and what the LMS holds for each."""

import time
from collections.abc import Mapping

from msgspec.structs import replace

from course_utils.classroom.lms.class_list import ClassList
from course_utils.classroom.record.facts import Record, SeenFile
from course_utils.errors import CourseError


def take(record: Record, listed: ClassList, file: SeenFile, cells: Mapping[str, str]) -> list[str]:
    """An older file than the newest adds nothing. Returns what to tell the instructor."""
    if record.class_list.system != listed.system:
        record.class_list = ClassList(listed.system)
    elif _is_older(file, record.exports):
        newest = record.exports[-1].name
        if all(file.digest != earlier.digest for earlier in record.exports):
            raise CourseError(
                f"{file.name} has an earlier date than {newest}, which you gave before. So it is "
                "unclear which of them is up to date. Download or save it again, and give that file."
            )
        return [
            f"{file.name} is the same as a file that you gave before {newest}, so {newest} is used "
            f"instead. If it is a new download, save it as {newest} and give that."
        ]
    if record.exports[-1:] != [file]:
        record.exports.append(file)
    record.cells |= cells
    known = record.class_list.students
    for student in known.keys() - listed.students.keys():
        known[student] = replace(known[student], is_listed=False)
    for student, enrolled in listed.students.items():
        # Canvas names its groups in another file, which need not be given again.
        keeps_group = record.class_list.all_work_in_groups and student in known
        known[student] = replace(enrolled, group=known[student].group) if keeps_group else enrolled
    return []


def take_groups(record: Record, groups: Mapping[str, str]) -> None:
    known = record.class_list.students
    for student in known.keys() & groups.keys():
        known[student] = replace(known[student], group=groups[student])
    record.class_list.all_work_in_groups = True


def _is_older(file: SeenFile, exports: list[SeenFile]) -> bool:
    if not exports or file.digest == exports[-1].digest:
        return False
    newest = exports[-1]
    # Under the newest one's name, earlier content is that file after a cell has been emptied.
    is_copy = file.name != newest.name and any(file.digest == each.digest for each in exports)
    # A date in the future comes from a wrong clock, and says nothing.
    return is_copy or file.saved < newest.saved <= time.time()
