"""Take columns from a DataFrame, or from lists, arrays and Series given directly."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import is_reordered
from course_utils.errors import CourseError
from course_utils.evaluation.reading.columns import Columns
from course_utils.tables.headers import position
from course_utils.wording import counted, printable, quoted


def gather(table: Any, sources: dict[str, Any]) -> Columns:
    """`sources` maps each name to its values, or to the name of a column in `table`."""
    found = {name: _looked_up(table, source) for name, source in sources.items()}
    cells = {name: column(values, name) for name, values in found.items()}
    first = next(iter(cells))
    for name in cells:
        if len(cells[name]) != len(cells[first]):
            raise CourseError(
                f"{quoted(first)} has {counted(len(cells[first]))} and {quoted(name)} has "
                f"{len(cells[name]):,}. They must describe the same rows."
            )
    labelled = [name for name, values in found.items() if hasattr(values, "iloc")]
    for name in labelled[1:]:
        if is_reordered(found[labelled[0]].index, found[name].index):
            raise CourseError(
                f"{quoted(labelled[0])} and {quoted(name)} have the same index labels in a "
                "different order. Line them up with .loc, or pair by position with .to_numpy()."
            )
    rows = found[labelled[0]].index if labelled else range(len(cells[first]))
    return Columns(cells, np.asarray(rows), notes=[])


def parquet(path: Path) -> Any:
    import pandas as pd

    try:
        return pd.read_parquet(path)
    except ImportError:
        raise CourseError("Reading Parquet needs pyarrow: `pip install pyarrow`.") from None
    except (OSError, ValueError) as error:
        raise CourseError(f"Cannot read {path} as Parquet: {printable(error, 200)}") from None


def column(values: Any, name: str) -> NDArray:
    if np.ma.isMaskedArray(values):
        values = values.tolist()  # a masked value becomes None
    # Left to itself, NumPy turns a list of numbers and text into text.
    cells = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    if cells.ndim == 2 and cells.shape[1] == 1:
        cells = cells[:, 0]
    if cells.ndim != 1:
        found = f"shape {cells.shape}" if cells.ndim else f"a {type(values).__name__}"
        raise CourseError(f"{quoted(name)} must be one column of values, not {found}.")
    if not len(cells):
        raise CourseError(f"{quoted(name)} has no rows.")
    return cells


def _looked_up(table: Any, source: Any) -> Any:
    if not isinstance(source, str):
        return source
    if table is None:
        raise CourseError(f"{quoted(source)} names a column, but no file or DataFrame was given.")
    header = list(table.columns if hasattr(table, "columns") else table)
    return table[header[position(source, header)]]
