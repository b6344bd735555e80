"""Canvas: its file names, its gradebook and group exports, and what it takes back."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from course_utils.classroom.lms.class_list import Enrolled, Owner, spellings
from course_utils.classroom.lms.gradebook import Gradebook, Sample
from course_utils.errors import CourseError, about
from course_utils.tables import files, headers, writing
from course_utils.tables.numbers import is_number

_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[^_]+)_(?P<order>\d+)_.+")
# Looks ahead, since a group's name or the student's own file name may have numbers in it too.
_NUMBERS = re.compile(r"(?=_(?P<id>\d+)_(?:(?P<order>\d+)_.|(?:text|link)\.html$))")
_GROUP_COLUMNS = ("canvas_user_id", "group_name")


class Canvas(Gradebook):
    system = "Canvas"
    feedback = "notebook"
    excused_text = "EX"
    reminder = (
        "In Canvas, check that this assignment shows points or a percentage. If it shows "
        "complete/incomplete, every score becomes full marks."
    )

    @staticmethod
    def recognises(row: Sequence[object]) -> int:
        names = [headers.key(cell) for cell in row if headers.text_of(cell)]
        return 2 if "id" in names[1:3] and len(names) > 2 else 0

    @staticmethod
    def owner(path: str, students: Mapping[str, Enrolled]) -> Owner | None:
        filename = path.rpartition("/")[2]
        if found := _ANONYMOUS.fullmatch(filename):
            late = bool(found["late"])
            order = int(found["order"])
            return Owner(found["id"], system="Canvas", late=late, order=order, reply_to=filename)

        def plausibility(numbers: re.Match[str]) -> tuple[bool, int]:
            is_enrolled = numbers["id"] in students
            return is_enrolled, min(len(numbers["id"]), len(numbers["order"] or numbers["id"]))

        found = max(_NUMBERS.finditer(filename, 1), key=plausibility, default=None)
        if found is None or "_assignsubmission_" in path:
            return None
        name = filename[: found.start()]
        rest = filename[found.start() :]
        # Canvas takes the first two numbers in a returned file's name for the user and the file.
        reply_to = re.sub(r"(^|_)(?=\d+(_|$))", r"\1n", name) + rest
        late = name.endswith("_LATE")
        order = int(found["order"] or 0)
        name = name.removesuffix("_LATE")
        return Owner(found["id"], name, system="Canvas", late=late, order=order, reply_to=reply_to)

    @staticmethod
    def sample(title: str, students: Sequence[Sample]) -> tuple[list[list[str]], list[str]]:
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", f"{title} (3301)"],
            ["    Points Possible", "", "", "", "", "20.00"],
        ]
        stems = []
        for student in students:
            n = student.number
            late = "_LATE" if student.late else ""
            rows.append(
                [
                    f"Synthetic, {n:04}",
                    str(5000 + n),
                    student.typed_id,
                    f"synthetic-{n}",
                    "Synthetic",
                    "",
                ]
            )
            stems.append(f"synthetic{n:04}{late}_{5000 + n}_{90000 + n}_")
        return rows, stems

    def header_row(self, rows: list[list[str]]) -> int:
        return next(index for index, row in enumerate(rows) if self.recognises(row))

    def usual_columns(self, titles: Sequence[str]) -> Sequence[str]:
        return titles

    def identity_columns(self) -> int:
        return self.keys.index("section" if "section" in self.keys else "id") + 1

    def enrolled(self, row: list[str]) -> Enrolled | None:
        at = self.keys.index("id")
        end = self.identity_columns()
        # The blank in the row of points makes pandas save a column of IDs as 5001.0.
        row[at:end] = [re.sub(r"^(\d+)\.0$", r"\1", cell) for cell in row[at:end]]
        cells = [cell.strip() for cell in row]
        if not cells[at]:
            return None
        if cells[self.column].casefold() in ("complete", "incomplete"):
            raise CourseError(
                f"{self.column_name!r} is graded as complete/incomplete, where any score would "
                "become full marks. Show its grade as points in Canvas, and export it again."
            )
        ids = [cells[i] for i in range(at, end) if self.keys[i].endswith("id")]
        return Enrolled(cells[at], ", ".join(filter(None, cells[:at])), spellings(ids))

    def maximum(self) -> tuple[str, str]:
        typed = self._points_row()[self.column].strip()
        # Canvas writes two decimals, so three digits after a mark are thousands.
        return typed, "," if re.search(r",\d{1,2}$|\.\d{3}$", typed) else "."

    def upload(self, shares: Mapping[str, float | None]) -> bytes:
        # Canvas posts every cell that differs from today's gradebook, blanks included.
        def line(row: list[str], score: str) -> list[str]:
            at = self.keys.index("id")
            return [*map(writing.as_text, row[:at]), *row[at : self.identity_columns()], score]

        rows = [line(row, row[self.column]) for row in (self.header, self._points_row())]
        rows += [line(row, self.text(shares[s])) for s, row in self.rows.items() if s in shares]
        # Whatever a spreadsheet made of the export, Canvas takes only UTF-8 and these separators.
        separator = ";" if self.table.separator == ";" else ","
        encoding = "utf_8_sig" if self.table.encoding == "utf_8_sig" else "utf_8"
        return writing.to_bytes(rows, self.table._replace(separator=separator), encoding)

    def reply_name(self, student: str, owners: Sequence[Owner]) -> str:
        """Canvas takes feedback only under the name of a file that it holds."""
        return next((o.reply_to for o in owners if o.reply_to.lower().endswith(".ipynb")), "")

    def read_groups(self, path: Path) -> dict[str, str]:
        with about(path):
            table = files.read(path, partial(headers.matches, _GROUP_COLUMNS))[0]
            user, group = (headers.position(name, table.header) for name in _GROUP_COLUMNS)
            rows = [row for _, row in table.records(table.top, [])]
        return {headers.text_of(row[user]): headers.text_of(row[group]) for row in rows}

    def _points_row(self) -> list[str]:
        """The one row with a number in this column and no student."""
        at = self.keys.index("id")
        others = (row for row in self.body if not row[at].strip() and is_number(row[self.column]))
        return next(others, [""] * len(self.header))
