"""Render exercises as notebook cells: practice sheets, and the same sheets worked."""

import zlib
from typing import Any
from urllib.parse import quote

from course_utils import bank
from course_utils.marking.exercise import Exercise
from course_utils.marking.formula import tidy
from course_utils.marking.lesson import Lesson

# As in the file: format 4.5.
Cell = dict[str, Any]
Notebook = dict[str, Any]

_LEVELS = {1: "warm-up", 2: "core", 3: "stretch"}
_INTRODUCTION = """\
These exercises go with [lesson {number:02}](../notebooks/{filename}). The easiest come first. They \
take about {minutes} minutes{optional}.

Run the cell below first. Then, for each exercise, **run its cell once to see your numbers**. Put \
your answer in place of `...`, and run the cell again. You can type a number or let Python work it \
out: any right answer passes. If you need help, run `hint("name")` in a new cell, with the name \
that the exercise gives to `check`."""
_SETUP = """\
import numpy as np

from course_utils import check, given, hint, metrics, progress, review, solution, use_numbers

"""
_CLOSING = """\
## Your progress

Compare your answers with the [worked solutions](../solutions/{filename}). To practise on new \
numbers, change the number in `use_numbers` at the top."""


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


def heading(lesson: Lesson, exercise: Exercise) -> str:
    level = "optional" if exercise.optional else _LEVELS[exercise.level]
    return f"{lesson.exercises.index(exercise) + 1}. {exercise.title} ({level})"


def _lead_up_cells(lesson: Lesson, exercise: Exercise, *, worked: bool) -> list[Cell]:
    assert exercise.lead_up
    before = f"Before exercise {lesson.exercises.index(exercise) + 1}"
    problem = f"## {before}: a worked example\n\n{tidy(exercise.lead_up.problem)}"
    partly = exercise.lead_up.partly_worked
    answer = partly.posed(1).solution if worked else None
    return [
        text_cell(f"{exercise.id}-example", problem),
        code_cell(f"{exercise.id}-example-code", tidy(exercise.lead_up.code)),
        *exercise_cells(partly, f"{before}: finish this one", answer),
    ]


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
        has_optional = any(exercise.optional for exercise in lesson.exercises)
        introduction = _INTRODUCTION.format(
            number=lesson.number,
            filename=lesson.filename,
            minutes=lesson.sheet_minutes,
            optional=", without the optional ones" if has_optional else "",
        )
        opening = f"# Exercises {lesson.name}\n\n{introduction}"
        seed = "use_numbers(1)  # change the 1 for a fresh set of numbers"
    cells = [text_cell("opening", opening), code_cell("setup", _SETUP + seed)]
    for exercise in lesson.exercises:
        if exercise.lead_up:
            cells += _lead_up_cells(lesson, exercise, worked=worked)
        answer = exercise.posed(1).solution if worked else None
        cells += exercise_cells(exercise, heading(lesson, exercise), answer)
    if not worked:
        closing = _CLOSING.format(filename=lesson.filename)
        cells += [text_cell("closing", closing), code_cell("progress", "progress()")]
    onward = next_lesson_link(lesson, "../notebooks/") or "That was the last sheet of the course."
    return notebook([*cells, text_cell("onward", onward)])
