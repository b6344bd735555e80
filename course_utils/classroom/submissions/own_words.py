"""Tell what a student added to the notebook from what was posted, question by question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from course_utils.classroom.assignment import posted_notebook
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.assignment.stored_numbers import line_digest, line_digests
from course_utils.classroom.submissions.notebook import Cell, is_setup
from course_utils.marking.exercise import Exercise

_HEADING = re.compile(r"## \d+\. ")


@dataclass(frozen=True)
class Added:
    in_text_cells: str
    anywhere: str


def part(exercise: Exercise, cells: Sequence[Cell]) -> range:
    """The places of the cells from a question's heading to the next one's."""
    signs = (f". {exercise.title} (", f'check("{exercise.id}"')
    own = (i for i, cell in enumerate(cells) if any(sign in cell.source for sign in signs))
    if (start := next(own, None)) is None:
        return range(0)
    rest = takewhile(lambda cell: not _HEADING.match(cell.source), cells[start + 1 :])
    return range(start, start + 1 + len(list(rest)))


def added_to(exercise: Exercise, cells: Sequence[Cell], assignment: Assignment) -> Added:
    personal = assignment.is_personal(exercise)
    starter = [
        {"source": exercise.cell_code(None, personal=personal)},
        *posted_notebook.closing_cells(),
    ]
    lines = _added([cells[i] for i in part(exercise, cells)], assignment, line_digests(starter))
    return Added(
        "\n".join(line for is_code, line in lines if not is_code),
        "\n".join(line for _, line in lines),
    )


def stray_text(cells: Sequence[Cell], assignment: Assignment) -> str:
    """What was added in text cells that belong to no written question."""
    claimed = {
        i for exercise in assignment.posted if exercise.by_hand for i in part(exercise, cells)
    }
    setup = next((i for i, cell in enumerate(cells) if is_setup(cell.source)), -1)
    first = 0 if assignment.posted_lines else setup + 1
    others = [c for i, c in enumerate(cells) if i >= first and not (c.is_code or i in claimed)]
    return "\n".join(line for _, line in _added(others, assignment, set()))


def _added(cells: Sequence[Cell], assignment: Assignment, ours: set[int]) -> list[tuple[bool, str]]:
    posted = assignment.posted_lines
    return [
        (cell.is_code, line)
        for cell in cells
        # With no record of what was posted, a question's own cell is taken to be all ours.
        if posted or not _HEADING.match(cell.source)
        for line in cell.source.splitlines()
        if line.strip() and not _HEADING.match(line)
        if line_digest(line) not in posted and line_digest(line) not in ours
    ]
