"""Moodle: its folder names, its grading worksheet, and what it takes back.

It writes the worksheet in the user's language, so columns and statuses are known by several words.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from course_utils.classroom.lms.system import Enrolled, Gradebook, Owner, Sample, spellings
from course_utils.tables import headers, writing

_FOLDER = re.compile(
    r"(?:^|/)(?P<stem>(?P<name>[^/]*?)(?:_(?P<id>\d*))?_assignsubmission_)[a-z]+[_/]"
)
_PARTICIPANT = re.compile(r"[^\W\d][^\d]*?(\d+)")
_GRADE = ("grade", "bewertung", "note", "calificación", "cijfer", "valutazione", "nota")
_NAME = r"^(fullname|vollständigername|nomcomplet|nombrecompleto|volledigenaam|nomecompleto|name)$"
_GROUP, _STATUS = r"^(groupe?|gruppe|grupp?o|groep)$", r"^(status|statut|estado|stato)$"
_MAXIMUM = r"m[aá]xim|bestwertung|massim"
_IDS = (
    r"^id|id$|e-?mail|login|username|anmeldename|matri|n[uú]m[eé]ro|nummer|studentn|courriel|correo"
)
_LATE = re.compile(
    r"\b(late|spät|später|verspätet|retard|retraso|tarde|laat|ritardo|atrasad[oa])\b"
)
_DRAFT = re.compile(r"^(draft|entwurf|brouillon|borrador|kladwerk|bozza|rascunho)\b")


class Moodle(Gradebook):
    system, feedback = "Moodle", "page"

    @staticmethod
    def recognises(row: Sequence[object]) -> int:
        cells = list(filter(None, map(headers.text_of, row)))
        return int(len(cells) > 2 and _PARTICIPANT.fullmatch(cells[0]) is not None)

    @staticmethod
    def owner(path: str, gradebook: Gradebook | None) -> Owner | None:
        if not (found := _FOLDER.search(path)):
            return None
        # Before version 4.1 the last underscore is needed, and later versions take it too.
        known = {
            "name": found["name"],
            "system": "Moodle",
            "reply_to": f"{found['stem']}file_/feedback.html",
        }
        if gradebook is None:
            return Owner(found["id"] or found["name"], **known)  # type: ignore[arg-type]
        # A group's folder carries the group's number, which may also be some participant's.
        words, enrolled = _words(found["name"]), gradebook.students.get(found["id"] or "")
        if not (enrolled and words == _words(enrolled.name)):
            groups = {e.group for e in gradebook.students.values() if e.group}
            if group := next((group for group in groups if _words(group) == words), None):
                return Owner(group=group, system="Moodle")
        if (
            enrolled
            and enrolled.name
            and not set(words) & set(_words(f"{enrolled.name} {enrolled.cells[0]}"))
        ):
            return Owner(system="Moodle")
        return Owner(found["id"] or "", **known)  # type: ignore[arg-type]

    @staticmethod
    def sample(title: str, students: Sequence[Sample]) -> tuple[list[list[str]], list[str]]:
        header = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade)"
        rows, stems = [[*header.split(","), "Feedback comments"]], []
        for student in students:
            number, name = 7000 + student.number, f"Synthetic {student.number:04}"
            status = "No submission" if student.missing else "Submitted for grading"
            status += " - 2 hours late" if student.late else ""
            rows.append(
                [f"Participant {number}", name, student.typed_id, status, "", "20.00", "-", ""]
            )
            stems.append(f"{name}_{number}_assignsubmission_file/")
        return rows, stems

    def header_row(self, rows: list[list[str]]) -> int:
        """The row above the run of participants."""
        last = max(index for index, row in enumerate(rows) if self.recognises(row))
        return max((index for index in range(last) if not self.recognises(rows[index])), default=0)

    def usual_columns(self, titles: Sequence[str]) -> Sequence[str]:
        return _GRADE

    def identity_columns(self) -> int:
        return 1

    def enrolled(self, row: list[str]) -> Enrolled | None:
        if not (participant := _PARTICIPANT.fullmatch(row[0].strip())):
            return None
        status = self._cell(row, _STATUS).casefold()
        ids = [row[i] for i in range(1, self.column) if re.search(_IDS, self.keys[i])]
        return Enrolled(
            participant[1],
            self._cell(row, _NAME),  # Blind marking leaves this column out.
            row,
            spellings([participant[1], *ids]),
            late=bool(_LATE.search(status)),
            is_draft=bool(_DRAFT.match(status)),
            group=self._cell(row, _GROUP),
        )

    def maximum(self) -> tuple[str, str]:
        """It has up to five decimals, and never a mark between thousands."""
        row = next(iter(self.students.values())).cells
        typed = self._cell(row, _MAXIMUM) or "".join(row[self.column + 1 : self.column + 2])
        return typed, "," if "," in typed else "."

    def mark(self, share: float) -> float:
        return super().mark(min(share, 1))  # It skips a higher one.

    def upload(self, shares: Mapping[str, float]) -> bytes:
        rows = [self.header]
        for student, enrolled in self.students.items():
            if student in shares:
                # A comment that differs at all is saved as new, so only students' text is escaped.
                row = [
                    writing.as_text(cell) if place < self.column or "text" in key else cell
                    for place, (cell, key) in enumerate(
                        zip(enrolled.cells, self.keys, strict=False)
                    )
                ]
                row[self.column] = self.score_text(shares[student])
                rows.append(row)
        return writing.to_bytes(rows, self.table)

    def reply_name(self, student: str, owners: Sequence[Owner]) -> str:
        name = re.sub(r"[_/\\]", " ", self.students[student].name).lstrip(".~ ") or "Participant"
        usual = f"{name}_{student}_assignsubmission_file_/feedback.html"
        return next((o.reply_to for o in owners if o.student == student and o.reply_to), usual)

    def _cell(self, row: list[str], heading: str) -> str:
        return next(
            (row[i].strip() for i, key in enumerate(self.keys) if re.search(heading, key)), ""
        )


def _words(name: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare.casefold())


SYSTEM = Moodle
