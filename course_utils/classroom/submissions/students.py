"""Account for every student and every file: whose is what."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import PurePosixPath

from course_utils.classroom.lms import roster, systems
from course_utils.classroom.lms.class_list import ClassList, Enrolled, Owner
from course_utils.classroom.submissions.download import Arrival
from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.notebook import Notebook
from course_utils.errors import CourseError
from course_utils.student.tasks import plain_id


@dataclass(eq=False)
class HandedIn:
    arrival: Arrival
    owner: Owner
    # None if it is no usable notebook. `problem` then says why, as the rest of a sentence.
    notebook: Notebook | None
    problem: str
    read: Callable[[], bytes]
    # Everybody whose work it is.
    team: list["Student"] = field(default_factory=list, repr=False)

    @property
    def filename(self) -> str:
        return self.arrival.path.rpartition("/")[2]

    @property
    def origin(self) -> str:
        """Tells apart files of one name."""
        day = datetime.fromtimestamp(self.arrival.saved).date()
        return f"{self.filename} (from {self.arrival.source}, dated {day})"


@dataclass(eq=False)
class Student:
    id: str
    name: str = ""
    ids: frozenset[str] = frozenset()
    # False for a file that matches nobody on the class list.
    enrolled: bool = True
    is_listed: bool = True
    is_listed_as_late: bool = False
    late: bool = False
    group: str = ""
    files: list[HandedIn] = field(default_factory=list)
    graded_file: HandedIn | None = None
    # For the student and the instructor.
    notes: list[str] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)

    @property
    def notebook(self) -> Notebook | None:
        return self.graded_file.notebook if self.graded_file else None

    @property
    def work(self) -> str:
        """A digest of what is written in the notebook that is graded."""
        return self.notebook.digest if self.notebook else ""

    @property
    def team(self) -> list["Student"]:
        return self.graded_file.team if self.graded_file else [self]

    @property
    def typed_id(self) -> str:
        return self.notebook.typed_id if self.notebook else ""

    @property
    def numbers_id(self) -> str:
        """The ID behind the numbers that the student saw."""
        return self.typed_id or self.id


def owners(arrivals: Sequence[Arrival], class_list: ClassList) -> list[Owner]:
    found = _named_owners(arrivals, class_list)
    if class_list.system != roster.SYSTEM:
        return found
    matcher = roster.Matcher(class_list)
    numbers: dict[str, str] = {}
    for place, (arrival, owner) in enumerate(zip(arrivals, found, strict=True)):
        student = "" if arrival.is_clutter else matcher.student(arrival.path, owner)
        if student and owner.name and numbers.setdefault(student, owner.student) != owner.student:
            raise CourseError(
                f"Two people called {owner.name} handed in work, and the roster has one. Add the "
                "other, and a column `file` with a part of each one's own file name."
            )
        found[place] = replace(owner, student=student) if student else owner
    return found


def _named_owners(arrivals: Sequence[Arrival], class_list: ClassList) -> list[Owner]:
    """A file that does not fit --pattern still counts if it is named for a student, as late work is."""
    found = [named_owner(arrival, class_list) for arrival in arrivals]
    known = {plain_id(owner.student) for owner in found if owner.student}
    known.update(*(enrolled.ids for enrolled in class_list.students.values()))
    for place, arrival in enumerate(arrivals):
        if arrival.id_by_pattern == "" and not arrival.is_clutter:
            owner = _named_by_hand(arrival)
            if plain_id(owner.student) in known:
                found[place] = owner
    return found


def named_owner(arrival: Arrival, class_list: ClassList) -> Owner:
    if arrival.is_clutter:
        return Owner()
    if arrival.id_by_pattern is not None:
        return Owner(arrival.id_by_pattern)
    return systems.owner(arrival.path, class_list) or _named_by_hand(arrival)


def _named_by_hand(arrival: Arrival) -> Owner:
    path = PurePosixPath(arrival.path)
    by_hand = path.parent.name if arrival.is_named_by_folder else path.stem
    # Browsers add " (1)" to a second download.
    return Owner(re.sub(r" \(\d+\)$|-Copy\d+$", "", by_hand).strip())


def with_their_files(files: Sequence[HandedIn], class_list: ClassList) -> list[Student]:
    """The class, and anybody else who handed something in. This sets each file's `team`."""
    students = {plain_id(e.student): _student(e) for e in class_list.students.values()}
    known_as = defaultdict(list)
    members = defaultdict(list)
    for student in students.values():
        members[student.group].append(student)
        for alias in student.ids:
            known_as[alias].append(student)
    for file in files:
        owner = file.owner
        if owner.system and class_list.system not in ("", roster.SYSTEM, owner.system):
            raise CourseError(
                f"The submissions are from {owner.system}, but the gradebook is from "
                f"{class_list.system}. Give the export of the same system."
            )
        if owner.group:
            file.team = members[owner.group]
        elif key := plain_id(owner.student):
            # An LMS names a file by its own number. A file named by hand may use any of the IDs.
            if key not in students and not owner.system and len(known_as[key]) == 1:
                key = plain_id(known_as[key][0].id)
            stranger = Student(owner.student, owner.name, frozenset([key]), not class_list.system)
            student = students.setdefault(key, stranger)
            # Moodle gives each member a copy of the group's file. A file saved by hand has no copies.
            is_shared = student.group and (class_list.all_work_in_groups or not owner.system)
            file.team = members[student.group] if is_shared else [student]
        for student in file.team:
            student.files.append(file)
            student.late |= owner.late
    return sorted(students.values(), key=lambda student: plain_id(student.id))


def _student(enrolled: Enrolled) -> Student:
    student = Student(
        enrolled.student,
        enrolled.name,
        frozenset(enrolled.ids),
        is_listed=enrolled.is_listed,
        is_listed_as_late=enrolled.late,
        late=enrolled.late,
        group=enrolled.group,
    )
    if enrolled.is_draft:
        student.holds.append(Hold(Cause.DRAFT, "This is a draft, which was never submitted."))
    return student
