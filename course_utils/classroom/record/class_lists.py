"""A gradebook or a roster arrives: note who is in the class, and what the LMS holds for each."""

from collections.abc import Mapping

from msgspec.structs import replace

from course_utils.classroom.lms.class_list import ClassList
from course_utils.classroom.record.facts import Record, SeenFile


def take(record: Record, listed: ClassList, file: SeenFile, cells: Mapping[str, str]) -> list[str]:
    """An older file than the newest adds nothing. Returns what to tell the instructor."""
    if record.class_list.system != listed.system:
        record.class_list = ClassList(listed.system)
    elif _is_older(file, record.exports):
        newest = record.exports[-1].name
        return [f"{file.name} is older than {newest}, which was given before and is used instead."]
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
    return is_copy or file.saved < newest.saved
