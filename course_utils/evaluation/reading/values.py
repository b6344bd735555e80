"""Named columns as numbers, checked so that no row is misread or dropped without a word."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.evaluation.reading import arrays, columns, summaries
from course_utils.evaluation.reading.columns import Columns
from course_utils.tables.numbers import decimal_mark, fault, to_numbers
from course_utils.wording import counted, datum, listed, printable, quoted

_LARGEST = 1e60  # beyond this, sums of squares could overflow


@dataclass(frozen=True)
class Reading:
    """The choices that settle how a file is read."""

    sheet: str | None = None
    decimal: str | None = None
    drop_missing: bool = False
    summary_rows: str | None = None


def table_of(data: Any, sources: dict[str, Any], sheet: str | None) -> Columns:
    if not isinstance(data, str | os.PathLike):
        return arrays.gather(data, sources)
    if not all(isinstance(source, str) for source in sources.values()):
        raise CourseError("With a file, give column names. To mix in arrays, pass a DataFrame.")
    path = Path(data).expanduser()
    if path.suffix.lower() in (".parquet", ".pq"):
        return arrays.gather(arrays.parquet(path), sources)
    return columns.read(path, list(sources), sheet)


def numbers_in(
    table: Columns, names: list[str], reading: Reading
) -> tuple[dict[str, Vector], NDArray[np.bool_], str]:
    """The named columns as numbers, which rows they come from, and the decimal mark."""
    cells = [table.cells[name] for name in names]
    decimal = reading.decimal or decimal_mark(cells, table.separator, table.notes)
    values = np.array([to_numbers(column, decimal) for column in cells])
    kept = np.ones(len(table.rows), bool)
    if table.labels is not None and reading.summary_rows != "keep":
        found = summaries.find(
            values.T, table.rows, table.labels, reading.summary_rows, table.notes
        )
        kept[found] = False

    def first_of(faulty: NDArray[np.bool_]) -> tuple[str, tuple[int, int]]:
        row, column = np.argwhere(faulty.T)[0]
        return f"Row {printable(table.rows[row])}, column {quoted(names[column])},", (column, row)

    if (unusable := ~np.isfinite(values) & kept).any():
        place, (column, row) = first_of(unusable)
        first, bad = f"{place} {fault(cells[column][row], decimal)}.", unusable.any(0)
        rows = f"{counted(bad.sum())} without a usable number: {listed(map(printable, table.rows[bad]))}."
        kept &= ~bad
        if not kept.any():
            raise CourseError(f"{first} No row has a number in every column to be scored.")
        if not reading.drop_missing:
            raise CourseError(
                f"{first} {f'There are {rows} ' if bad.sum() > 1 else ''}Correct the data, or leave "
                "such rows out for every model with --drop-missing (drop_missing=True in Python)."
            )
        table.notes.append(f"Left out {rows} {first}")
    size = abs(values)
    if (extreme := ((size > _LARGEST) | (size > 0) & (size < 1 / _LARGEST)) & kept).any():
        place, at = first_of(extreme)
        raise CourseError(
            f"{place} holds {datum(values[at])}. Sizes from 1e-60 to 1e60, and zero, can be scored."
        )
    return {name: column[kept] for name, column in zip(names, values, strict=True)}, kept, decimal
