"""Account for every student and every file: whose is what, and what needs a second look."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.lms.system import Enrolled, Gradebook
from course_utils.classroom.submissions import notebook
from course_utils.classroom.submissions.download import HandedIn, UnreadableError
from course_utils.errors import CourseError
from course_utils.student.paper import plain_id


@dataclass(eq=False)
class Student:
    id: str
    name: str = ""
    ids: frozenset[str] = frozenset()
    enrolled: bool = True
    late: bool = False
    group: str = ""
    files: list[HandedIn] = field(default_factory=list)
    graded_file: HandedIn | None = None
    # Everybody whose work that file is, this student included.
    team: list["Student"] = field(default_factory=list, repr=False)
    typed_id: str = ""
    # A digest of the notebook that is graded.
    work: str = ""
    # For the student and the instructor.
    notes: list[str] = field(default_factory=list)
    # For the instructor alone. Any of these holds the mark back from the upload.
    doubts: list[str] = field(default_factory=list)

    @property
    def numbers_id(self) -> str:
        """The ID behind the numbers that the student saw."""
        return self.typed_id or self.id


@dataclass
class Roster:
    students: list[Student]
    # For each file: its path, its student and what was done with it.
    files: list[tuple[str, str, str]]
    notices: list[str]


def build(
    files: Sequence[HandedIn],
    gradebook: Gradebook | None,
    assignment: Assignment,
    *,
    check_ids: bool = True,
) -> Roster:
    enrolled = gradebook.students.values() if gradebook else ()
    students = {plain_id(e.student): _student(e) for e in enrolled}
    known_as, members, sharing = defaultdict(list), defaultdict(list), {}
    for student in students.values():
        members[student.group].append(student)
        for alias in student.ids:
            known_as[alias].append(student)
    ledger = []
    for file in files:
        owner = file.owner
        if gradebook and owner.system not in ("", gradebook.system):
            raise CourseError(f"The submissions are from {owner.system}, but the gradebook isn't.")
        if owner.group:
            sharing[file] = members[owner.group]
        elif key := plain_id(owner.student):
            # An LMS names a file by its own number. A file named by hand may use any of the IDs.
            if key not in students and not owner.system and len(known_as[key]) == 1:
                key = plain_id(known_as[key][0].id)
            stranger = Student(
                owner.student, owner.name, frozenset([key]), enrolled=gradebook is None
            )
            student = students.setdefault(key, stranger)
            is_shared = student.group and gradebook and gradebook.all_work_in_groups
            sharing[file] = members[student.group] if is_shared else [student]
        else:
            why = (
                "ignored: not a submission"
                if file.is_clutter
                else "unmatched: the name doesn't fit"
            )
            ledger.append((file.path, "", why))
        for student in sharing.get(file, ()):
            student.files.append(file)
    ordered = sorted(students.values(), key=lambda student: plain_id(student.id))
    for student in ordered:
        ledger += _choose_file(student, assignment)
        student.team = sharing[student.graded_file] if student.graded_file else [student]
    notices = _check_ids([student for student in ordered if student.graded_file and check_ids])
    if unmatched := sum(why.startswith("unmatched") for _, _, why in ledger):
        notices.append(f"Files that match no student: {unmatched}. See files.csv.")
    return Roster(ordered, sorted(ledger), notices)


def _student(enrolled: Enrolled) -> Student:
    student = Student(
        enrolled.student, enrolled.name, enrolled.ids, late=enrolled.late, group=enrolled.group
    )
    if enrolled.is_draft:
        student.doubts.append("This is a draft, which was never submitted.")
    return student


def _choose_file(student: Student, assignment: Assignment) -> list[tuple[str, str, str]]:
    """Pick the file to grade: from the latest source, with an ID typed in, and the newest."""
    fates, notebooks = {}, {}
    for file in student.files:
        try:
            notebooks[file] = notebook.parse(file.read(), assignment)
            fates[file] = "not graded: another file was"
        except UnreadableError as reason:
            fates[file] = f"unreadable: it {reason}"
            student.notes.append(f"{file.filename} {reason}.")

    def standing(file: HandedIn) -> tuple[int, bool]:
        return file.source, bool(notebooks[file].typed_id)

    if notebooks:
        best = max(notebooks, key=lambda file: (standing(file), file.saved, file.path))
        chosen, fates[best] = notebooks[best], "graded"
        student.graded_file, student.typed_id, student.work = best, chosen.typed_id, chosen.digest
        if len(student.files) > 1:
            student.notes.append(f"Of several files, {best.filename} was graded.")
        if chosen.mismatch:
            student.doubts.append(chosen.mismatch)
        if any(
            standing(f) == standing(best) and notebooks[f].digest != student.work for f in notebooks
        ):
            student.doubts.append("Several different notebooks were handed in.")
        for file in set(student.files) - notebooks.keys():
            if file.filename.lower().endswith(".ipynb") and (file.source, file.saved) >= (
                best.source,
                best.saved,
            ):
                student.doubts.append(f"{file.filename} may be later work, and cannot be read.")
    student.late |= any(file.owner.late for file in student.files)
    return [(file.path, student.id, fate) for file, fate in fates.items()]


def _check_ids(students: list[Student]) -> list[str]:
    def is_own(student: Student) -> bool:
        # An older Moodle gives each member of a group a copy of its work.
        team = student.team + (copies[student.group, student.work] if student.group else [])
        return any(plain_id(student.typed_id) in member.ids for member in team)

    typed_by, owners, copies = defaultdict(list), defaultdict(list), defaultdict(list)
    for student in students:
        copies[student.group, student.work].append(student)
        typed_by[plain_id(student.typed_id)].append(student)
        for alias in student.ids:
            owners[alias].append(student)
    # An LMS's own numbers are not what students type, and its export may list no others.
    from_lms = [
        student for student in students if student.files[0].owner.system and student.enrolled
    ]
    comparable = 4 * sum(map(is_own, from_lms)) >= len(from_lms)
    for student in students:
        typed = plain_id(student.typed_id)
        if not typed:
            student.doubts.append("No ID was typed.")
        elif is_own(student):
            continue
        elif others := [s for s in owners[typed] or typed_by[typed] if s not in student.team]:
            student.doubts.append(
                f"The typed ID {student.typed_id} is also that of student {others[0].id}."
            )
        elif comparable or not student.files[0].owner.system:
            student.doubts.append(f"The typed ID {student.typed_id} is not this student's.")
    if comparable:
        return []
    return [
        "Typed IDs were checked only against each other: few or none of them are in a gradebook."
    ]
