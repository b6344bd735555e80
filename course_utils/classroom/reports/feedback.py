"""One student's feedback: as a page, as their own notebook with the verdicts in it, or as text."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from course_utils import bank
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.grading import holds
from course_utils.classroom.grading.scores import Grade, Mark, Status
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
    def __init__(self, assignment: Assignment, grade: Grade) -> None:
        self.assignment, self.grade, file = assignment, grade, grade.student.graded_file
        self._cells = notebooks.raw_cells(file.read()) if file else []
        self._code = [c for c in self._cells if c["cell_type"] == "code" and c["source"].strip()]
        with assignment.in_folder():
            self.entries = [self._entry(number, mark) for number, mark in enumerate(grade.marks, 1)]

    def page(self) -> str:
        return pages.render("feedback.html", entries=self.entries, **self._summary())

    def notebook(self) -> str:
        """For a system that returns feedback under the student's own file name."""
        below: dict[int, list[str]] = {}
        for entry in self.entries:
            body = pages.render("verdict.html", entry=entry, with_code=False)
            place = id(self._code[entry.cell]) if entry.cell is not None else 0
            below.setdefault(place, []).append(card_html(entry.heading, body, entry.tone))
        summary = card_html(
            f"{self.assignment.title}: feedback",
            pages.render("total.html", **self._summary()),
            "help",
        )
        cells = [_html_cell(summary)]
        for cell in self._cells:
            cells += [_tidied(cell), *map(_html_cell, below.get(id(cell), ()))]
        cells += map(_html_cell, below.get(0, ()))
        return json.dumps(
            sheets.notebook([cell | {"id": f"cell-{n}"} for n, cell in enumerate(cells)])
        )

    def _summary(self) -> dict[str, Any]:
        is_final = self.grade.status == Status.GRADED
        return {
            "title": self.assignment.title,
            "grade": self.grade,
            "is_final": is_final,
            "most": self.assignment.max_score,
        }

    def _entry(self, number: int, mark: Mark) -> Entry:
        exercise, result, cell = mark.exercise, mark.verdict.result, mark.verdict.cell
        task = self.assignment.variant(exercise, self.grade.student.numbers_id)
        lost = mark.score is not None and mark.score < mark.out_of
        if cell is None:
            cell = next(iter(holds.cells_of(exercise, [c["source"] for c in self._code])), None)
        words, numbers, right = mark.verdict.task_texts
        score = "pending" if mark.score is None else shown(round(mark.score, 2))
        reveal = mark.score is not None and self.assignment.settings.show_answers
        return Entry(
            heading=f"{number}. {exercise.title}: {score} / {shown(mark.out_of)}",
            tone="bad" if lost else "good" if mark.score else "plain",
            question=_statement(exercise),
            task=words,
            numbers=numbers,
            answer=mark.verdict.answer,
            is_essay=mark.essay is not None,
            code="" if cell is None or mark.essay else self._code[cell]["source"][:_LONGEST_CODE],
            cell=cell,
            right=right if reveal else "",
            mistake=in_words(result.mistake or ""),
            message=result.message if reveal or result.status != "correct" else "",
            picture=result.picture if reveal else "",
            rubric=list(exercise.rubric_for(task)) if reveal else [],
            remark=mark.remark,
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
def _statement(exercise: Exercise) -> str:
    return exercise.statement(personal=True)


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
