"""A class list from anywhere: a column `id`, and any of `name`, `email`, `username` and `file`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from course_utils.classroom.lms.class_list import ClassList, Enrolled, Owner, name_words, spellings
from course_utils.errors import CourseError, about
from course_utils.student.tasks import plain_id
from course_utils.tables import files, headers
from course_utils.wording import listed

SYSTEM = "roster"
_COLUMNS = ("id", "name", "email", "username", "file")
# Inside a longer name, a shorter ID is too easily a date or a number of the homework.
_SHORTEST_INSIDE = 4
_MOST_WORDS = 6


def read(path: Path) -> ClassList:
    students: dict[str, Enrolled] = {}
    with about(path):
        table = files.read(path, partial(headers.matches, _COLUMNS))[0]
        present = [
            name for name in _COLUMNS if name == "id" or headers.matches([name], table.header)
        ]
        places = {name: headers.position(name, table.header) for name in present}
        for number, row in table.records(table.top, []):
            cells = dict.fromkeys(_COLUMNS, "")
            cells |= {name: headers.text_of(row[place]) for name, place in places.items()}
            if not cells["id"]:
                raise CourseError(f"Row {number} has no id. Give it one, or delete the row.")
            if plain_id(cells["id"]) in map(plain_id, students):
                raise CourseError(f"Row {number} repeats the id {cells['id']}. Delete one row.")
            ids = spellings([cells["id"], cells["email"], cells["username"]])
            students[cells["id"]] = Enrolled(cells["id"], cells["name"], ids, file=cells["file"])
    if not students:
        raise CourseError(f"{path} lists no students. Add a row for each one.")
    return ClassList(SYSTEM, students)


class Matcher:
    """Finds the student whom a file's path names."""

    def __init__(self, class_list: ClassList) -> None:
        self._with_files = [e for e in class_list.students.values() if e.file]
        self._by_words: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for enrolled in class_list.students.values():
            for text in (*enrolled.ids, enrolled.name):
                self._by_words[_in_any_order(name_words(text))].add(enrolled.student)
        self._by_words.pop((), None)

    def student(self, path: str, owner: Owner) -> str:
        """Nothing if it names nobody."""
        for students in self._candidates(path, owner):
            if len(students) > 1:
                raise CourseError(
                    f"{path} could be the work of {listed(sorted(students))}. In the roster, add a "
                    "column `file`, and give each of them a part of their own file's name."
                )
            if students:
                return next(iter(students))
        return ""

    def _candidates(self, path: str, owner: Owner) -> Iterator[set[str]]:
        """The students that each way of reading the path gives, the surest way first."""
        yield {enrolled.student for enrolled in self._with_files if _holds(path, enrolled.file)}
        if owner.system:
            for reading in owner.readings or (owner.name, owner.student):
                yield self._named(name_words(reading))
            return
        parts = [owner.student, *PurePosixPath(path).with_suffix("").parts]
        for part in parts:
            yield self._named(name_words(part))
        for count in range(_MOST_WORDS, 0, -1):
            runs = (run for part in parts for run in _runs(name_words(part), count))
            yield {student for run in runs for student in self._named(run)}

    def _named(self, words: Sequence[str]) -> set[str]:
        return self._by_words.get(_in_any_order(words), set())


def _in_any_order(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(words))


def _holds(path: str, part: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])", path, re.IGNORECASE))


def _runs(words: list[str], count: int) -> Iterator[list[str]]:
    runs = (words[start : start + count] for start in range(len(words) - count + 1))
    return (run for run in runs if len("".join(run)) >= _SHORTEST_INSIDE)
