"""Render exercises as notebook cells: practice sheets, and the same sheets worked."""

from typing import Any

from nbformat import NotebookNode, v4

from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson

_LEVELS = {1: "warm-up", 2: "core", 3: "stretch"}
_INTRODUCTION = """\
These go with [lesson {number:02}](../notebooks/{filename}), and get harder as they go.

Run the cell below first. Then, for each exercise, **run its cell once to see your numbers**, put \
your answer in place of `...`, and run it again. Type a number or let Python work it out: any \
right answer passes. If you are stuck, run `hint("name")` in a new cell, with the name that the \
exercise gives to `check`."""
_SETUP = """\
import numpy as np

from course_utils import check, given, hint, progress, solution, use_numbers

"""


def notebook(cells: list[NotebookNode]) -> NotebookNode:
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def text_cell(cell_id: str, source: str) -> NotebookNode:
    return v4.new_markdown_cell(source, id=cell_id)


def code_cell(cell_id: str, source: str, **metadata: Any) -> NotebookNode:
    return v4.new_code_cell(source, id=cell_id, metadata=metadata)


def exercise_cells(exercise: Exercise, heading: str, answer: str | None) -> list[NotebookNode]:
    return [
        text_cell(f"{exercise.id}-question", f"## {heading}\n\n{exercise.statement()}"),
        code_cell(f"{exercise.id}-answer", exercise.cell_code(answer)),
    ]


def sheet(lesson: Lesson, *, worked: bool) -> NotebookNode:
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
    for position, exercise in enumerate(lesson.exercises, 1):
        heading = f"{position}. {exercise.title} ({_LEVELS[exercise.level]})"
        cells += exercise_cells(exercise, heading, exercise.posed(1).solution if worked else None)
    if not worked:
        closing = (
            f"## How far you have come\n\nThe [worked solutions](../solutions/{lesson.filename}) "
            "are there to compare with yours."
        )
        cells += [text_cell("closing", closing), code_cell("progress", "progress()")]
    return notebook(cells)
