"""Take named columns out of a file, keeping the row numbers that a spreadsheet shows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.evaluation.reading import summaries
from course_utils.tables import files, headers
from course_utils.tables.files import Row, Table, is_filled
from course_utils.tables.numbers import TEXT, is_number
from course_utils.wording import counted, listed, quoted

_BATCH_ROWS = 500  # larger batches keep the garbage collector busy

Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done


@dataclass
class Columns:
    """Cells as they were found, under the names that were asked for."""

    cells: dict[str, NDArray]
    rows: NDArray  # what the user calls each row
    separator: str | None = None
    # By row, cells such as "Total". None unless the table is from a spreadsheet's file.
    labels: dict[int, str] | None = None
    notes: list[str] = field(default_factory=list)


def read(path: Path, names: list[str], sheet: str | None) -> Columns:
    table, *others = files.read(path, partial(headers.matches, names), sheet=sheet)
    header, notes = _header(table), []
    places = [headers.position(name, header) for name in names]
    if others:
        notes.append(
            f"Read the sheet {quoted(table.name)}. The same columns are in "
            f"{listed(quoted(other.name) for other in others)}; the sheet option chooses."
        )
    numbered = enumerate(table.rows(), 1)
    for number, row in islice(numbered, table.top + 1):
        if (
            number <= table.top
            and len(row) == len(header) > 1
            and all(is_number(row[p]) for p in places)
        ):
            raise CourseError(
                f"Row {number} holds numbers, but is above the header. Move it below."
            )
    labels: dict[int, str] = {}
    batches, empty, short = [], [], 0
    while batch := list(islice(numbered, _BATCH_ROWS)):
        numbers, kept = [], []
        for number, row in batch:
            if is_filled(row):
                if len(row) != len(header):
                    short += is_filled(header[len(row) :])
                    row = headers.fitted(row, len(header), f"Row {number}")
                numbers.append(number)
                kept.append(row)
            elif len(row) > 1:  # a blank line isn't worth a note
                empty.append(number)
        if cells := list(zip(*kept, strict=True)):
            labels |= summaries.labels(
                numbers, [c for i, c in enumerate(cells) if i not in places[:1]]
            )
            chosen = (
                np.array(cells[place], TEXT if table.separator else object) for place in places
            )
            batches.append([np.array(numbers, np.int64), *chosen])
    if not batches:
        raise CourseError(f"There are no rows below the header in row {table.top + 1}.")
    rows, *columns = map(np.concatenate, zip(*batches, strict=True))
    # Cells missing at the end are harmless only if no column before ours can have shifted.
    if 2 * short > len(rows) and max(places) >= len(set(places)):
        raise CourseError(
            f"The header has {len(header)} cells, but most rows have fewer. A name that contains "
            "the separator, such as City, State among commas, needs quotation marks."
        )
    if empty:
        notes.append(f"Skipped {counted(len(empty))} with no values: {listed(empty)}.")
    return Columns(dict(zip(names, columns, strict=True)), rows, table.separator, labels, notes)


def _header(table: Table) -> Row:
    header, below = table.header, list(islice(table.rows(), table.top + 1, table.top + 20))
    if table.separator == " " and header[0] == "#":  # from np.savetxt
        return header[1:]
    # R's write.table starts each row with its name, and gives that column no heading.
    if below and all(len(row) == len(header) + 1 and row[-1] for row in below):
        counting = [row[0] for row in below] == [str(n) for n in range(1, len(below) + 1)]
        if re.match(r'".*"\r?\n"', table.opening) or (counting and table.separator in " \t"):
            return ["", *header]
    return header
