"""Take named columns out of a file, keeping the row numbers that a spreadsheet shows."""

import re
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.tables import files, headers
from course_utils.tables.numbers import TEXT, is_number
from course_utils.wording import counted, listed, quoted

# How many rows at the top or the bottom may be summaries of the whole table.
END_ROWS = 8
_BATCH_ROWS = 500  # larger batches keep the garbage collector busy


class Columns(NamedTuple):
    cells: dict[str, NDArray]  # as they were found, under the names that were asked for
    rows: NDArray  # what the user calls each row
    notes: list[str]
    separator: str | None = None
    ends: dict[int, list[str]] | None = None  # a file's first and last few rows, whole


def read(path: Path, names: list[str], sheet: str | None) -> Columns:
    table, notes = _chosen_table(path, names, sheet)
    table = table._replace(header=_lined_up(table, names))
    places = [headers.position(name, table.header) for name in names]
    _refuse_numbers_above(table, places)
    opening: list[tuple[int, files.Row]] = []
    closing: list[tuple[int, files.Row]] = []
    empty: list[int] = []
    batches = []
    records = table.records(table.top, empty)
    kind = TEXT if table.separator else object
    while batch := list(islice(records, _BATCH_ROWS)):
        numbers, rows = zip(*batch, strict=True)
        cells = list(zip(*rows, strict=True))
        opening = opening or batch[:END_ROWS]
        closing = [*closing, *batch[-END_ROWS:]][-END_ROWS:]
        batches.append([np.array(numbers), *(np.array(cells[place], kind) for place in places)])
    if empty:
        notes.append(f"Skipped {counted(len(empty))} with no values: {listed(empty)}.")
    numbered, *chosen = map(np.concatenate, zip(*batches, strict=True))
    texts = {number: [str(cell) for cell in row] for number, row in (*opening, *closing)}
    return Columns(dict(zip(names, chosen, strict=True)), numbered, notes, table.separator, texts)


def _chosen_table(path: Path, names: list[str], sheet: str | None) -> tuple[files.Table, list[str]]:
    """The named sheet or else the best fit, with a note if other sheets fit as well."""
    found = files.read(path, partial(headers.matches, names))
    best = found[0]
    if sheet is not None:
        if best.separator:
            raise CourseError(f"{path.name} is not a workbook, so it has no sheet {quoted(sheet)}.")
        return found[headers.position(sheet, [table.sheet for table in found], "sheet")], []
    if twins := " or ".join(quoted(t.sheet) for t in found[1:] if t.sheet and t.fit == best.fit):
        return best, [f"Read the sheet {quoted(best.sheet)}. The sheet option can name {twins}."]
    return best, []


def _refuse_numbers_above(table: files.Table, places: list[int]) -> None:
    for number, row in enumerate(islice(table.rows(), table.top - 1), 1):
        is_full = len(row) == len(table.header) > 1
        if is_full and sum(is_number(row[place]) for place in places) >= min(2, len(places)):
            raise CourseError(f"Row {number} holds numbers, but is above the header. Move it down.")


def _lined_up(table: files.Table, names: list[str]) -> files.Row:
    """The header, with one name above each of the rows' cells."""
    header = table.header
    if table.separator == " " and header[0] == "#":  # from np.savetxt
        header = header[1:]
    below = list(islice(filter(files.is_filled, islice(table.rows(), table.top, None)), 100))
    if not below:
        raise CourseError(f"There are no rows below the header in row {table.top}.")
    # Cells missing at the end are harmless only if no column before ours can have shifted.
    are_first = headers.matches(names, header[: len(names)]) == len(names)
    if files.is_filled(header[median_low(map(len, below)) :]) and not are_first:
        raise CourseError(
            f"The header has {len(header)} cells, but most rows have fewer. A name that contains "
            "the separator, such as City, State among commas, needs quotation marks."
        )
    # R's write.table starts each row with its name, and gives that column no heading.
    counting = table.separator in " \t" and all(row[0] == str(n) for n, row in enumerate(below, 1))
    is_named = counting or re.match(r'".*"\r?\n"', table.opening)
    is_longer = all(len(row) == len(header) + 1 and row[-1] for row in below)
    return ["", *header] if is_named and is_longer else header
