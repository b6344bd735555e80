"""Compare plain values, and write them for a message."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

# What each call of a function returned, or None where that was not numbers.
Outputs = list[np.ndarray | None]


@dataclass(frozen=True)
class Tolerance:
    relative: float
    absolute: float

    def same(self, got: Any, expected: Any) -> bool:
        """Whether two arrays of floats agree. NaN agrees with NaN: both are no number at all."""
        if got is None or expected is None or got.shape != expected.shape:
            return False
        if got.size != 1:
            return np.allclose(got, expected, self.relative, self.absolute, equal_nan=True)
        # The same rule for one number, which NumPy would take thirty times as long over.
        mine = got.item()
        right = expected.item()
        if not math.isfinite(right):
            return str(mine) == str(right)
        return abs(mine - right) <= self.absolute + self.relative * abs(right)


# Loose enough for float32 arithmetic or a tiny guard added to a denominator.
EXACT = Tolerance(relative=2e-6, absolute=1e-7)


def numbers(value: Any) -> np.ndarray | None:
    """A plain value as an array of floats without axes of length one, or None if it isn't one."""
    try:
        return None if _holds_no_number(value) else np.array(value, dtype=float).squeeze()
    except (TypeError, ValueError):
        return None


def _holds_no_number(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_holds_no_number, value))
    return not isinstance(value, int | float | np.number | np.ndarray)


def written(value: Any) -> str:
    """A plain value as Python would be typed, kept short."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        shown = ", ".join(map(written, value[:12]))
        return f"[{shown}, …]" if len(value) > 12 else f"[{shown}]"
    if isinstance(value, dict):
        return str(value.get("other"))[:60]
    if isinstance(value, float):
        return f"{value:z.6g}" if abs(value) < 1e5 or abs(value) > 1e15 else f"{value:.1f}"
    return repr(value)[:60].replace("`", "'")


def joined(outputs: Outputs, like: Outputs) -> np.ndarray | None:
    """All the outputs end to end, provided that each has the shape it should."""
    fitting = [
        output.ravel()
        for output, model in zip(outputs, like, strict=True)
        if output is not None and model is not None and output.shape == model.shape
    ]
    return np.concatenate(fitting) if len(fitting) == len(like) else None
