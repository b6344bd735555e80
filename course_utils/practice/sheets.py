"""Render exercises as notebook cells: practice sheets, and the same sheets worked."""

import zlib
from typing import Any
from urllib.parse import quote

from course_utils import bank
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson

# As in the file: format 4.5.
Cell = dict[str, Any]
Notebook = dict[str, Any]

_LEVELS = {1: "warm-up", 2: "core", 3: "stretch"}
_INTRODUCTION = """\
These go with [lesson {number:02}](../notebooks/{filename}), and get harder as they go.

Run the cell below first. Then, for each exercise, **run its cell once to see your numbers**, put \
your answer in place of `...`, and run it again. Type a number or let Python work it out: any \
right answer passes. If you are stuck, run `hint("name")` in a new cell, with the name that the \
exercise gives to `check`."""
_SETUP = """\
import numpy as np

from course_utils import check, given, hint, progress, review, solution, use_numbers

"""
_CLOSING = """\
## How far you have come

The [worked solutions](../solutions/{filename}) are there to compare with yours. To try an \
exercise again with a twist, or a case on another table, give it a number: `given("{example}", twist=1)`."""


def notebook(cells: list[Cell]) -> Notebook:
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def text_cell(cell_id: str, source: str) -> Cell:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def code_cell(cell_id: str, source: str, **metadata: Any) -> Cell:
    unrun: Cell = {
        "cell_type": "code",
        "metadata": metadata,
        "outputs": [],
        "execution_count": None,
    }
    return text_cell(cell_id, source) | unrun


def exercise_cells(
    exercise: Exercise, heading: str, answer: str | None, *, personal: bool = False
) -> list[Cell]:
    statement = exercise.statement(personal=personal)
    return [
        text_cell(f"{exercise.id}-question", f"## {heading}\n\n{statement}"),
        code_cell(f"{exercise.id}-answer", exercise.cell_code(answer, personal=personal)),
    ]


def _heading(lesson: Lesson, exercise: Exercise) -> str:
    level = "optional" if exercise.optional else _LEVELS[exercise.level]
    return f"{lesson.exercises.index(exercise) + 1}. {exercise.title} ({level})"


def anchor(heading: str) -> str:
    """What follows the # in a link to a lesson's heading. JupyterLab finds only ASCII ones by name."""
    if heading.isascii():
        return quote(heading.replace(" ", "-"), safe=":?,()'")
    return f"cell-id=section-{zlib.crc32(heading.encode()):08x}"


def next_lesson_link(lesson: Lesson, folder: str = "") -> str:
    later = [other for other in bank.lessons() if other.number > lesson.number]
    return f"**Next:** [{later[0].name}]({folder}{later[0].filename})" if later else ""


def sheet(lesson: Lesson, *, worked: bool) -> Notebook:
    if worked:
        opening = (
            f"# Solutions {lesson.name}\n\nOne good answer to each of "
            f"[the exercises](../exercises/{lesson.filename}). Yours may look quite different."
        )
        seed = "use_numbers(1, save_progress=False)"
    else:
        introduction = _INTRODUCTION.format(number=lesson.number, filename=lesson.filename)
        opening = f"# Exercises {lesson.name}\n\n{introduction}"
        seed = "use_numbers(1)  # change the 1 for a fresh set of numbers"
    cells = [text_cell("opening", opening), code_cell("setup", _SETUP + seed)]
    for exercise in lesson.exercises:
        answer = exercise.posed(1).solution if worked else None
        cells += exercise_cells(exercise, _heading(lesson, exercise), answer)
    if not worked:
        closing = _CLOSING.format(filename=lesson.filename, example=lesson.exercises[0].id)
        cells += [text_cell("closing", closing), code_cell("progress", "progress()")]
    onward = next_lesson_link(lesson, "../notebooks/") or "That was the last sheet of the course."
    return notebook([*cells, text_cell("onward", onward)])
