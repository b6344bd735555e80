"""Named columns as numbers, checked so that no row is misread or dropped without a word."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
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


@dataclass(frozen=True)
class Numbers:
    all_rows: dict[str, Vector]
    kept: NDArray[np.bool_]
    decimal: str

    @property
    def columns(self) -> dict[str, Vector]:
        return {name: values[self.kept] for name, values in self.all_rows.items()}


def numbers_in(table: Columns, names: list[str], reading: Reading) -> Numbers:
    cells = [table.cells[name] for name in names]
    decimal = reading.decimal or decimal_mark(cells, table.separator, table.notes)
    values = np.array([to_numbers(column, decimal) for column in cells])
    kept = np.ones(len(table.rows), bool)
    size = abs(values)
    is_extreme = np.isfinite(values) & ((size > _LARGEST) | (size > 0) & (size < 1 / _LARGEST))
    if is_extreme.any():
        row, column = np.argwhere(is_extreme.T)[0]
        raise CourseError(
            f"{_place(table, names[column], row)} holds {datum(values[column, row])}. Sizes from "
            "1e-60 to 1e60, and zero, can be scored."
        )
    if table.ends is not None and reading.summary_rows != "keep":
        found = summaries.find(values.T, table.rows, table.ends, reading.summary_rows, table.notes)
        kept[found] = False
    why = partial(fault, decimal=decimal)
    leave_out(table, names, ~np.isfinite(values), kept, reading, why, "a usable number")
    return Numbers(dict(zip(names, values, strict=True)), kept, decimal)


def leave_out(
    table: Columns,
    names: list[str],
    is_unusable: NDArray[np.bool_],
    kept: NDArray[np.bool_],
    reading: Reading,
    why: Callable[[object], str],
    lacking: str,
) -> None:
    """Take the rows with an unusable cell out of `kept`, if the user has allowed that."""
    is_unusable = is_unusable & kept
    if not is_unusable.any():
        return
    row, column = np.argwhere(is_unusable.T)[0]
    first = f"{_place(table, names[column], row)} {why(table.cells[names[column]][row])}."
    bad = is_unusable.any(0)
    rows = f"{counted(bad.sum())} without {lacking}: {listed(map(printable, table.rows[bad]))}."
    kept &= ~bad
    if not kept.any():
        raise CourseError(f"{first} No row has {lacking} in every column that needs one.")
    if not reading.drop_missing:
        others = f"There are {rows} " if bad.sum() > 1 else ""
        raise CourseError(
            f"{first} {others}Correct the data, or leave such rows out for every model with "
            "--drop-missing (drop_missing=True in Python)."
        )
    table.notes.append(f"Left out {rows} {first}")


def _place(table: Columns, name: str, row: int) -> str:
    return f"Row {printable(table.rows[row])}, column {quoted(name)},"
