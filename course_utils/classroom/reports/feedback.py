"""One student's feedback: as a page, as their own notebook with the verdicts in it, or as text."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from course_utils import bank
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging import holds, judge
from course_utils.classroom.record.marker_sheets import MISSING
from course_utils.classroom.record.marks import QuestionMark, StudentGrade
from course_utils.classroom.reports import pages
from course_utils.classroom.submissions import notebook as notebooks
from course_utils.marking.exercise import Exercise
from course_utils.practice import sheets
from course_utils.student.cards import card_html
from course_utils.student.result import in_words
from course_utils.tables.writing import shown

_LONGEST_CODE = 4000


@dataclass(frozen=True)
class Entry:
    """All that is said of one question. `question`, `task`, `right` and `message` are Markdown."""

    heading: str
    tone: str
    question: str
    task: str
    numbers: str
    answer: str
    is_essay: bool
    code: str
    # Which of the notebook's code cells the verdict belongs under.
    cell: int | None
    right: str
    mistake: str
    message: str
    picture: str
    rubric: list[str]
    remark: str
    reading: str


class Feedback:
    """`is_shared` leaves out the total, since it goes to a whole group."""

    def __init__(
        self, assignment: Assignment, grade: StudentGrade, *, is_shared: bool = False
    ) -> None:
        self.assignment = assignment
        self.grade = grade
        self._is_shared = is_shared

    @cached_property
    def digest(self) -> str:
        """Of all that the feedback is made from."""
        grade = self.grade
        source = self.assignment.source
        file = grade.student.graded_file
        marks = [(m.answer, m.score, m.out_of, m.remark, self._missed(m)) for m in grade.marks]
        course = [judge.code_digest(), source.settings, source.own_exercises]
        student = [grade.student.id, file and file.arrival.digest, self._is_shared]
        inputs = [course, student, grade.status, grade.score, grade.notes, marks]
        return hashlib.sha256(json.dumps(msgspec.to_builtins(inputs)).encode()).hexdigest()

    @cached_property
    def entries(self) -> list[Entry]:
        with self.assignment.in_folder():
            return [self._entry(number, mark) for number, mark in enumerate(self.grade.marks, 1)]

    def page(self) -> str:
        return pages.render("feedback.html", entries=self.entries, **self._summary())

    def notebook(self) -> str:
        """For a system that returns feedback under the student's own file name."""
        assert self.grade.student.graded_file
        own_cells = notebooks.read_raw(self.grade.student.graded_file.read()).cells
        code = [c for c in own_cells if c["cell_type"] == "code" and c["source"].strip()]
        below: dict[int, list[str]] = {}
        for entry in self.entries:
            body = pages.render("verdict.html", entry=entry, with_code=False)
            place = id(code[entry.cell]) if entry.cell is not None else 0
            below.setdefault(place, []).append(card_html(entry.heading, body, entry.tone))
        summary = card_html(
            f"{self.assignment.title}: feedback",
            pages.render("total.html", **self._summary()),
            "help",
        )
        cells = [_html_cell(summary)]
        for cell in own_cells:
            cells += [_tidied(cell), *map(_html_cell, below.get(id(cell), ()))]
        cells += map(_html_cell, below.get(0, ()))
        return json.dumps(
            sheets.notebook([cell | {"id": f"cell-{n}"} for n, cell in enumerate(cells)])
        )

    def _summary(self) -> dict[str, Any]:
        return {
            "title": self.assignment.title,
            "grade": self.grade,
            "is_shared": self._is_shared,
            "most": self.assignment.max_score,
        }

    def _missed(self, mark: QuestionMark) -> list[str]:
        agreed = mark.marking and not mark.is_overridden and mark.marking.agreed
        is_told = agreed and self.assignment.settings.show_answers
        return [MISSING + line for line in agreed.missed] if agreed and is_told else []

    def _entry(self, number: int, mark: QuestionMark) -> Entry:
        exercise = mark.exercise
        result = mark.answer.result
        cell = mark.answer.cell
        task = self.assignment.variant(exercise, self.grade.student.numbers_id)
        lost = mark.has_lost_marks
        notebook = self.grade.student.notebook
        code = notebook.code if notebook else []
        if cell is None:
            cell = next(iter(holds.cells_of(exercise, code)), None)
        score = "pending" if mark.score is None else shown(round(mark.score, 2))
        reveal = mark.score is not None and self.assignment.settings.show_answers
        return Entry(
            heading=f"{number}. {exercise.title}: {score} / {shown(mark.out_of)}",
            tone="bad" if lost else "good" if mark.score else "plain",
            question=_statement(exercise, personal=task.twist is not None),
            task=mark.answer.task.words,
            numbers=mark.answer.task.numbers,
            answer=mark.answer.text,
            is_essay=mark.essay is not None,
            code="" if cell is None or mark.essay else code[cell][:_LONGEST_CODE],
            cell=cell,
            right=mark.answer.task.right_answer if reveal else "",
            mistake=in_words(result.mistake or ""),
            message=result.message if reveal or result.status != "correct" else "",
            picture=result.picture if reveal else "",
            rubric=list(exercise.rubric_for(task)) if reveal else [],
            remark="\n".join([mark.remark, *self._missed(mark)]).strip(),
            reading=bank.where_taught(exercise, result.mistake)
            if lost and exercise.section
            else "",
        )


def as_text(entry: Entry) -> str:
    parts = {
        "Your task": entry.task,
        "Your numbers": entry.numbers,
        "Your answer": entry.answer or entry.code,
        "A right answer": entry.right,
        "Mistake": entry.mistake,
        "Verdict": entry.message,
        "Reread": entry.reading,
    }
    return "\n\n".join(f"{name}: {text}" for name, text in parts.items() if text)


@lru_cache(maxsize=256)
def _statement(exercise: Exercise, *, personal: bool) -> str:
    return exercise.statement(personal=personal)


def _html_cell(html: str) -> sheets.Cell:
    # As one line of HTML, nothing that the student wrote is read as Markdown or mathematics.
    line = re.sub(r">\n+(?=<)", ">", html.strip()).replace("\r", "").replace("\n", "&#10;")
    return sheets.text_cell("", line.replace("$", "&#36;").replace("\\", "&#92;"))


def _tidied(cell: dict[str, Any]) -> sheets.Cell:
    """The student's cell with what a valid notebook needs, and no more."""
    source = cell["source"]
    if cell["cell_type"] != "code":
        attached = (
            {"attachments": cell["attachments"]}
            if isinstance(cell.get("attachments"), dict)
            else {}
        )
        return sheets.text_cell("", source) | attached
    folded = {"jupyter": {"source_hidden": True}} if notebooks.is_setup(source) else {}
    outputs = cell["outputs"] if isinstance(cell.get("outputs"), list) else []
    # The verdict takes the place of "Ready to hand in", and repeats the task.
    kept = [
        o
        for o in outputs
        if isinstance(o, dict) and "output_type" in o and "mc-card" not in str(o)[:300]
    ]
    return sheets.code_cell("", source, **folded) | {"outputs": kept}
