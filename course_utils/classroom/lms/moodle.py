"""Moodle: its folder names, its grading worksheet, and what it takes back.

It writes the worksheet in the user's language, so columns and statuses are known by several words.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from course_utils.classroom.lms.class_list import Enrolled, Owner, name_words, spellings
from course_utils.classroom.lms.gradebook import Gradebook, Sample
from course_utils.tables import headers, writing

_FOLDER = re.compile(
    r"(?:^|/)(?P<stem>(?P<name>[^/]*?)(?:_(?P<id>\d*))?_assignsubmission_)[a-z]+[_/]"
)
_PARTICIPANT = re.compile(r"[^\W\d][^\d]*?(\d+)")
_GRADE = ("grade", "bewertung", "note", "calificación", "cijfer", "valutazione", "nota")
_NAME = r"^(fullname|vollständigername|nomcomplet|nombrecompleto|volledigenaam|nomecompleto|name)$"
_GROUP = r"^(groupe?|gruppe|grupp?o|groep)$"
_STATUS = r"^(status|statut|estado|stato)$"
_MAXIMUM = r"m[aá]xim|bestwertung|massim"
_IDS = (
    r"^id|id$|e-?mail|login|username|anmeldename|matri|n[uú]m[eé]ro|nummer|studentn|courriel|correo"
)
_LATE = re.compile(
    r"\b(late|spät|später|verspätet|retard|retraso|tarde|laat|ritardo|atrasad[oa])\b"
)
_DRAFT = re.compile(r"^(draft|entwurf|brouillon|borrador|kladwerk|bozza|rascunho)\b")


class Moodle(Gradebook):
    system = "Moodle"
    feedback = "page"

    @staticmethod
    def recognises(row: Sequence[object]) -> int:
        cells = list(filter(None, map(headers.text_of, row)))
        return int(len(cells) > 2 and _PARTICIPANT.fullmatch(cells[0]) is not None)

    @staticmethod
    def owner(path: str, students: Mapping[str, Enrolled]) -> Owner | None:
        if not (found := _FOLDER.search(path)):
            return None
        # Before version 4.1 the last underscore is needed, and later versions take it too.
        reply_to = f"{found['stem']}file_/feedback.html"
        named = Owner(found["id"] or "", found["name"], system="Moodle", reply_to=reply_to)
        if not students:
            return replace(named, student=named.student or named.name)
        # A group's folder carries the group's number, which may also be some participant's.
        words = name_words(found["name"])
        enrolled = students.get(named.student)
        if not (enrolled and words == name_words(enrolled.name)):
            groups = {each.group for each in students.values() if each.group}
            if group := next((group for group in groups if name_words(group) == words), None):
                return Owner(group=group, system="Moodle")
        own_words = name_words(f"{enrolled.name} {enrolled.alias}") if enrolled else []
        if enrolled and enrolled.name and not set(words) & set(own_words):
            return Owner(system="Moodle")
        return named

    @staticmethod
    def sample(title: str, students: Sequence[Sample]) -> tuple[list[list[str]], list[str]]:
        header = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade)"
        rows = [[*header.split(","), "Feedback comments"]]
        stems = []
        for student in students:
            number = 7000 + student.number
            name = f"Synthetic {student.number:04}"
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
            spellings([participant[1], *ids]),
            late=bool(_LATE.search(status)),
            is_draft=bool(_DRAFT.match(status)),
            group=self._cell(row, _GROUP),
            alias=row[0].strip(),
        )

    def maximum(self) -> tuple[str, str]:
        """It has up to five decimals, and never a mark between thousands."""
        row = next(iter(self.rows.values()))
        typed = self._cell(row, _MAXIMUM) or "".join(row[self.column + 1 : self.column + 2])
        return typed, "," if "," in typed else "."

    def mark(self, share: float) -> float:
        return super().mark(min(share, 1))  # It skips a higher one.

    def upload(self, shares: Mapping[str, float | None]) -> bytes:
        rows = [self.header]
        for student, cells in self.rows.items():
            if student in shares:
                # A comment that differs at all is saved as new, so only students' text is escaped.
                row = [
                    writing.as_text(cell) if place < self.column or "text" in key else cell
                    for place, (cell, key) in enumerate(zip(cells, self.keys, strict=False))
                ]
                row[self.column] = self.text(shares[student])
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
