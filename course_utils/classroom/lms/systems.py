"""The systems that `grade` knows, and which of them a file is from."""

from collections.abc import Sequence
from pathlib import Path

from course_utils.classroom.lms.canvas import Canvas
from course_utils.classroom.lms.class_list import ClassList, Owner
from course_utils.classroom.lms.gradebook import Gradebook
from course_utils.classroom.lms.moodle import Moodle
from course_utils.classroom.lms.other_downloads import blackboard_owner, brightspace_owner
from course_utils.errors import CourseError
from course_utils.tables import files

GRADEBOOKS: dict[str, type[Gradebook]] = {"canvas": Canvas, "moodle": Moodle}


def read_gradebook(path: Path, column: str | None, titles: Sequence[str]) -> Gradebook:
    systems = GRADEBOOKS.values()
    table = files.read(path, lambda row: max(system.recognises(row) for system in systems))[0]
    if not table.fit:
        raise CourseError(
            f"{path} is neither a Canvas gradebook export, which begins with the columns Student "
            "and ID, nor the grading worksheet from a Moodle assignment's page. For any other "
            "class list, use --roster."
        )
    return max(systems, key=lambda s: s.recognises(table.header))(path, table, column, titles)


def owner(path: str, class_list: ClassList) -> Owner | None:
    """None if no system names its files like this."""
    if found := brightspace_owner(path) or blackboard_owner(path):
        return found
    for system in GRADEBOOKS.values():
        own = class_list.students if class_list.system == system.system else {}
        if found := system.owner(path, own):
            return found
    return None
