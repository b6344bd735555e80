"""Turn what a user hands to a metric into matching float arrays, or say what is wrong."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# Few enough that a formula's temporary arrays stay in the processor's cache, and that BLAS
# starts no threads, which cost more than they save.
_BLOCK = 8192
_LARGEST = 1e300


class Rows:
    """Named columns of the same length, paired by position."""

    def __init__(self, **named: Any) -> None:
        self._names = list(named)
        self.columns = [_vector(values, name) for name, values in named.items()]
        self.count = len(self.columns[0])
        first = self._names[0]
        for name, column in zip(self._names[1:], self.columns[1:], strict=True):
            if len(column) != self.count:
                raise ValueError(
                    f"{first} and {name} differ in length: {first} has {self.count} rows "
                    f"and {name} has {len(column)}."
                )
            are_labelled = hasattr(named[first], "iloc") and hasattr(named[name], "iloc")
            if are_labelled and is_reordered(named[first].index, named[name].index):
                raise ValueError(
                    f"y_true and {name} have the same index labels in a different order. Line them up "
                    f"with {name}.loc[y_true.index], or pass {name}.to_numpy() to pair them by position."
                )

    def checked(self) -> list[Vector]:
        """The columns, once they are known to be finite."""
        for name, column in zip(self._names, self.columns, strict=True):
            # One fast pass: the sum of squares is finite only if every value is.
            if not np.einsum("i,i", column, column) < _LARGEST:
                _refuse_bad_row(column, name)
                raise ValueError(f"{name} holds values too large to square; use larger units.")
        return self.columns

    def mean(self, formula: Callable[..., np.ndarray]) -> float:
        """The mean over the rows of `formula`, which takes the columns."""
        return self._average(lambda *block: formula(*block).sum())

    def mean_square(self, formula: Callable[..., np.ndarray]) -> float:
        return self._average(lambda *block: (values := formula(*block)).dot(values))

    def _average(self, total_of: Callable[..., float]) -> float:
        total = 0.0
        with np.errstate(all="ignore"):
            for start in range(0, self.count, _BLOCK):
                total += total_of(*[column[start : start + _BLOCK] for column in self.columns])
        # A missing or infinite value spoils the total, so it is looked for only then.
        if not abs(total) < math.sqrt(_LARGEST):
            self.checked()
        return float(total) / self.count


def _vector(values: Any, name: str) -> Vector:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths; give one number a row.") from None
    if array.ndim != 1:
        if array.ndim != 2 or array.shape[1] != 1:
            found = f"shape {array.shape}" if array.ndim else f"a {type(values).__name__}"
            raise ValueError(f"{name} must be one column of numbers, not {found}.")
        array = array[:, 0]
    if not len(array):
        raise ValueError(f"{name} is empty: it has no rows.")
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or durations; convert them to numbers first.")
    if array.dtype.kind not in "fiub" or hasattr(values, "fill_value"):
        _refuse_bad_row(values, name)
    # Small integers wrap around and float16 overflows, so all arithmetic is in float64.
    return array.astype(np.float64, copy=False)


def _refuse_bad_row(values: Any, name: str) -> None:
    cells: list[Any] = np.ma.asarray(values, dtype=object).ravel().tolist()
    for row, value in enumerate(cells):
        if isinstance(value, str | bytes):
            problem = f"text ({value!r})"
        elif value is None or str(value) in ("nan", "NaN", "<NA>"):
            problem = "a missing value (NaN)"
        elif isinstance(value, complex) or not hasattr(value, "__float__"):
            problem = f"something that is not a real number ({value!r})"
        elif math.isinf(value):
            problem = "an infinite value"
        else:
            continue
        raise ValueError(f"{name} has {problem} in row {row}, counting from 0.")


def is_reordered(first: Any, second: Any) -> bool:
    """Whether two pandas indexes have the same labels in another order."""
    return not first.equals(second) and first.isin(second).all() and second.isin(first).all()
