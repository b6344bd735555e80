"""A question's numbers: stored as plain JSON values, and handed out as arrays and tables."""

import textwrap
from typing import Any

import numpy as np

Givens = dict[str, Any]

_MOST_LISTED = 40


def to_plain(value: Any) -> Any:
    """Numbers, text and lists of them. A DataFrame becomes a dict of its columns."""
    if hasattr(value, "columns"):
        return {str(name): _column(value[name]) for name in value.columns}
    return value if isinstance(value, dict) else np.asarray(value).tolist()


def _column(column: Any) -> list[Any]:
    return (column.astype(str) if column.dtype.kind in "mM" else column).tolist()


def revived(value: Any) -> Any:
    """A plain value as the learner receives it."""
    if isinstance(value, dict):
        import pandas as pd

        return pd.DataFrame(value)
    if not isinstance(value, list):
        return value
    array = np.array(value)
    # In a browser NumPy's whole numbers have 32 bits, and 200,000² would wrap around.
    return array.astype(np.int64) if array.dtype.kind == "i" else array


def as_arrays(givens: Givens) -> Givens:
    return {name: revived(value) for name, value in givens.items()}


def visible(givens: Givens) -> Givens:
    """A name that begins with an underscore is for the judge alone, and reaches no student."""
    return {name: value for name, value in givens.items() if not name.startswith("_")}


def handed_out(givens: Givens) -> Any:
    """What `given` returns: nothing, one value, or several to unpack."""
    values = tuple(as_arrays(visible(givens)).values())
    return values[0] if len(values) == 1 else values or None


def listing(givens: Givens) -> str:
    lines = listed_lines(givens)
    return "\n".join(textwrap.fill(line, 76, subsequent_indent="    ") for line in lines)


def listed_lines(givens: Givens) -> list[str]:
    """The numbers as Python would be typed. Long columns and tables are only begun."""
    return [f"{name} = {_shown(value)}" for name, value in visible(givens).items()]


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        rows = len(next(iter(value.values()), ()))
        return f"a DataFrame of {rows:,} rows, with the columns {', '.join(value)}"
    if isinstance(value, list) and len(value) > _MOST_LISTED:
        return f"{str(value[:4])[:-1]}, …] ({len(value):,} values)"
    return repr(value)
