"""What the grader needs to know of a learning management system."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from course_utils.classroom.lms.class_list import ClassList, Enrolled, Owner
from course_utils.errors import CourseError
from course_utils.tables import files, headers, numbers
from course_utils.tables.files import Table


@dataclass(frozen=True)
class Sample:
    """A made-up student, for `demo`."""

    number: int
    typed_id: str
    late: bool
    missing: bool


class Gradebook(ABC):
    """The instructor's own export: who is in the class, and where marks go."""

    system: ClassVar[str]
    # What it takes back as feedback: "notebook" or "page".
    feedback: ClassVar[str]
    # Said beside each upload.
    reminder: ClassVar[str] = ""
    # The cell for a student who is excused, if an upload can say so.
    excused_text: ClassVar[str] = ""

    def __init__(self, path: Path, table: Table, column: str | None, titles: Sequence[str]) -> None:
        self.path = path
        self.table = table
        rows = [
            [headers.text_of(c) if not isinstance(c, str) else c for c in row]
            for row in table.rows()
            if files.is_filled(row)
        ]
        top = self.header_row(rows)
        # A table need not start in the first column.
        margin = next(i for i, cell in enumerate(rows[top]) if cell.strip())
        self.header, *self.body = (
            row[margin:] + [""] * (len(rows[top]) - len(row)) for row in rows[top:]
        )
        self.keys = [headers.key(cell) for cell in self.header]
        self.column = self._find_column(column, self.usual_columns(titles))
        self.column_name = self.header[self.column]
        self.students: dict[str, Enrolled] = {}
        self.rows: dict[str, list[str]] = {}
        for row in self.body:
            if enrolled := self.enrolled(row):
                if enrolled.student in self.students:
                    raise CourseError(f"{path} lists student {enrolled.student} twice.")
                self.students[enrolled.student] = enrolled
                self.rows[enrolled.student] = row
        if not self.students:
            raise CourseError(f"{path} lists no students.")
        typed, self.decimal = self.maximum()
        self.most = numbers.to_number(typed, self.decimal)
        if not self.most > 0:
            raise CourseError(
                f"{path} does not say how many points {self.column_name!r} is out of, as a plain "
                f"number above 0. Set that in {self.system}, and export it again."
            )

    @staticmethod
    @abstractmethod
    def recognises(row: Sequence[object]) -> int:
        """How surely this row is from this system's export: 0 for not at all."""

    @staticmethod
    @abstractmethod
    def owner(path: str, students: Mapping[str, Enrolled]) -> Owner | None:
        """None if the file is not named as this system names them."""

    @staticmethod
    @abstractmethod
    def sample(title: str, students: Sequence[Sample]) -> tuple[list[list[str]], list[str]]:
        """An export, and how each student's file names begin."""

    @abstractmethod
    def header_row(self, rows: list[list[str]]) -> int: ...

    @abstractmethod
    def usual_columns(self, titles: Sequence[str]) -> Sequence[str]: ...

    @abstractmethod
    def identity_columns(self) -> int:
        """How many of the first columns say who the student is."""

    @abstractmethod
    def enrolled(self, row: list[str]) -> Enrolled | None: ...

    @abstractmethod
    def maximum(self) -> tuple[str, str]:
        """The column's full marks as written, and the decimal mark."""

    @abstractmethod
    def upload(self, shares: Mapping[str, float | None]) -> bytes:
        """Each student's share of full marks, as a file that changes nothing else."""

    @abstractmethod
    def reply_name(self, student: str, owners: Sequence[Owner]) -> str:
        """Where feedback goes in the zip, or nothing if this system can't take it."""

    def read_groups(self, path: Path) -> dict[str, str]:
        """Each student's group."""
        raise CourseError(f"{self.system}'s own export names the groups, so leave out --groups.")

    @property
    def class_list(self) -> ClassList:
        return ClassList(self.system, self.students)

    def cell(self, student: str) -> str:
        return self.rows[student][self.column].strip()

    @staticmethod
    def is_empty(cell: str) -> bool:
        return cell in ("", "-")

    def shows(self, cell: str, share: float | None) -> bool:
        """Whether the cell holds this share of full marks, where None is being excused."""
        if share is None:
            return cell.casefold() == self.excused_text.casefold()
        # A maximum such as 20 doesn't show the decimal mark, and a mark such as 17,5 does.
        decimal = "," if re.search(r",\d\d?$", cell) else self.decimal
        return abs(numbers.to_number(cell, decimal) - self.mark(share)) < 0.006

    def mark(self, share: float) -> float:
        return round(share * self.most, 2)

    def text(self, share: float | None) -> str:
        if share is None:
            return self.excused_text
        return f"{self.mark(share):.2f}".replace(".", self.decimal)

    def _find_column(self, asked: str | None, usual: Sequence[str]) -> int:
        def squashed(text: str) -> str:
            return re.sub(r"[\W_]", "", re.sub(r"\(\d+\)\s*$", "", text).casefold())

        wanted = [asked] if asked else usual
        matches = [i for i, key in enumerate(self.keys) if asked and key == headers.key(asked)] or [
            i
            for i, name in enumerate(self.header)
            if name and squashed(name) in map(squashed, wanted)
        ]
        if len(matches) != 1:
            raise CourseError(
                f"{self.path} has {'several columns' if matches else 'no column'} named like "
                f"{wanted[0]!r}. Choose with --column from: {', '.join(map(repr, self.header))}."
            )
        if matches[0] < self.identity_columns():
            raise CourseError(
                f"{self.header[matches[0]]!r} identifies the students, and cannot take marks."
            )
        return matches[0]
