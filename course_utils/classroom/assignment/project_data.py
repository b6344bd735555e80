"""Read the instructor's table for a project, and hold some of its rows back."""

import math
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from course_utils.classroom.assignment.settings import ProjectSettings
from course_utils.errors import CourseError
from course_utils.evaluation.reading import columns, summaries, times
from course_utils.evaluation.reading.columns import Columns
from course_utils.marking.draw import Draw
from course_utils.student.projects.tables import Table, rows_of, size
from course_utils.tables import files, headers, numbers
from course_utils.wording import counted, quoted

FEWEST_ROWS = 100
MOST_ROWS = 10_000
# The posted notebook carries the table twice.
MOST_CELLS = 100_000
FEWEST_GROUPS_OR_TIMES = 20
_SHARE_UNSEEN = 0.25
_MISSING = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
# With this share of numbers, any other cell is a mistake, and not a category.
_MOSTLY_NUMBERS = 0.8
_LARGEST = 1e15


class ProjectData(msgspec.Struct):
    # With each column named as the table spells it.
    settings: ProjectSettings
    table: Table
    unseen: Table


def read(path: Path, chosen: ProjectSettings) -> ProjectData:
    wanted = [name for name in (chosen.target, chosen.group, chosen.time, *chosen.late) if name]
    header = files.read(path, partial(headers.matches, wanted))[0].header
    chosen = _as_spelled(chosen, header)
    names = [name for name in map(_name, header) if name and name not in chosen.leave_out]
    for name in names:
        if set(name) & set('"\\`'):
            raise CourseError(f"Rename the column {quoted(name)}, without quotation marks or \\.")
    found = columns.read(path, names, None)
    _check_size(len(found.rows), len(names))
    table = _typed(found, chosen)
    if chosen.time:
        table = rows_of(table, np.argsort(table[chosen.time], kind="stable"))
    is_unseen = _held_back(table, chosen)
    past = rows_of(table, np.flatnonzero(~is_unseen))
    for name in (chosen.target, *chosen.late):
        if len(set(past[name])) < 2:
            raise CourseError(f"{quoted(name)} has the same value in every row that students get.")
    if empty := [name for name, column in past.items() if set(column) <= {None, ""}]:
        raise CourseError(f"The column {quoted(empty[0])} is empty. List it in leave_out.")
    return ProjectData(chosen, past, rows_of(table, np.flatnonzero(is_unseen)))


def _name(cell: object) -> str:
    return " ".join(headers.text_of(cell).split())


def _as_spelled(chosen: ProjectSettings, header: files.Row) -> ProjectSettings:
    def spelled(name: str) -> str:
        return name and _name(header[headers.position(name, header)])

    chosen = msgspec.structs.replace(
        chosen,
        target=spelled(chosen.target),
        group=spelled(chosen.group),
        time=spelled(chosen.time),
        late=list(map(spelled, chosen.late)),
        leave_out=list(map(spelled, chosen.leave_out)),
        columns={spelled(name): words for name, words in chosen.columns.items()},
    )
    roles = [chosen.target, chosen.group, chosen.time, *chosen.late, *chosen.leave_out]
    if twice := [name for name in roles if name and roles.count(name) > 1]:
        raise CourseError(f"[project] names the column {quoted(twice[0])} twice. Give it one role.")
    if not {*map(_name, header)} - {*roles, ""}:
        raise CourseError("No column is left from which a model could predict.")
    return chosen


def _check_size(rows: int, width: int) -> None:
    if not FEWEST_ROWS <= rows <= MOST_ROWS:
        raise CourseError(
            f"It has {counted(rows)}, and a project needs from {FEWEST_ROWS} to {MOST_ROWS:,}."
        )
    if rows * width > MOST_CELLS:
        raise CourseError(
            f"It has {rows * width:,} cells, and the notebook can carry {MOST_CELLS:,}. Use fewer "
            "rows, or list some columns in leave_out."
        )


def _typed(found: Columns, chosen: ProjectSettings) -> Table:
    labels = (chosen.group, chosen.time)
    measured = [cells for name, cells in found.cells.items() if name not in labels]
    try:
        decimal = chosen.decimal or numbers.decimal_mark(measured, found.separator, [])
    except CourseError as error:
        reason = str(error).partition(" Name the")[0]
        raise CourseError(f'{reason} Add decimal = "." or decimal = "," to [project].') from None
    target = numbers.to_numbers(found.cells[chosen.target], decimal)
    try:
        totals = summaries.find(target[:, None], found.rows, found.ends or {}, None, [])
    except CourseError as error:
        reason = str(error).partition(" Say which")[0]
        raise CourseError(f"{reason} Delete any row of totals or means from the file.") from None
    rows = np.delete(found.rows, totals)
    table: Table = {}
    for name, every_cell in found.cells.items():
        cells = np.delete(every_cell, totals)
        if name == chosen.time:
            table[name] = _steps(name, cells, rows, decimal)
        elif name == chosen.group:
            table[name] = _groups(name, cells, rows)
        else:
            table[name] = _values(name, cells, rows, decimal, is_target=name == chosen.target)
    return table


def _steps(name: str, cells: NDArray, rows: NDArray, decimal: str) -> list[int]:
    """Each row's place among the different times, from 0."""
    moments = times.moments(name, cells, decimal)
    for place in np.flatnonzero(~np.isfinite(moments)):
        raise CourseError(
            f"{quoted(name)} must hold a number, or a date such as 2024-03-01, in every row. "
            f"Row {rows[place]} has {quoted(cells[place])}."
        )
    return np.unique(moments, return_inverse=True)[1].tolist()


def _groups(name: str, cells: NDArray, rows: NDArray) -> list[int]:
    """Numbered from 1, so that students do not receive names or identifiers."""
    keys = [_name(cell).casefold() for cell in cells]
    if "" in keys:
        raise CourseError(f"Row {rows[keys.index('')]}, column {quoted(name)}, is empty.")
    if len(set(keys)) == len(keys):
        raise CourseError(f"Every row has another {quoted(name)}, so it forms no groups.")
    places = {key: place for place, key in enumerate(dict.fromkeys(keys), 1)}
    return [places[key] for key in keys]


def _values(
    name: str, cells: NDArray, rows: NDArray, decimal: str, *, is_target: bool
) -> list[Any]:
    values = numbers.to_numbers(cells, decimal)
    is_number = np.abs(values) < _LARGEST
    is_missing = np.array([not is_target and _name(cell).casefold() in _MISSING for cell in cells])
    if not is_target and is_number.sum() < _MOSTLY_NUMBERS * (~is_missing).sum():
        return [_name(cell) for cell in cells]
    for place in np.flatnonzero(~is_number & ~is_missing):
        fault = numbers.fault(cells[place], decimal)
        fault = "is too large" if math.isfinite(values[place]) else fault
        raise CourseError(f"Row {rows[place]}, column {quoted(name)}, {fault}. Correct that cell.")
    kind = int if (values[is_number] % 1 == 0).all() else float
    return [kind(value) if known else None for value, known in zip(values, is_number, strict=True)]


def _held_back(table: Table, chosen: ProjectSettings) -> np.ndarray:
    """The latest times, or whole groups, or any rows: whichever the client will meet."""
    name = chosen.group or chosen.time
    units = table[name] if name else list(range(size(table)))
    distinct = sorted(set(units))
    fewest = max(FEWEST_GROUPS_OR_TIMES, 10 * chosen.horizon)
    if len(distinct) < fewest:
        raise CourseError(
            f"{quoted(name)} has {counted(len(distinct), 'different value')}, and this project "
            f"needs {fewest} or more."
        )
    order = distinct if chosen.time else Draw("unseen").shuffled(distinct)
    return np.isin(units, order[-round(_SHARE_UNSEEN * len(order)) :])
