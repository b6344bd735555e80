"""In Pyodide, NumPy's whole numbers have 32 bits, and 200,000² wraps around. A notebook's own get 64."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

# With the ufuncs, these are what a notebook uses to make values. Positions stay as they are.
_MAKING_VALUES = frozenset(
    [
        "append",
        "arange",
        "array",
        "asarray",
        "clip",
        "concatenate",
        "cumprod",
        "cumsum",
        "diff",
        "dot",
        "full",
        "max",
        "min",
        "outer",
        "prod",
        "ptp",
        "repeat",
        "round",
        "sort",
        "stack",
        "sum",
        "tile",
        "unique",
    ]
)
_TAKING_NO_VALUES = ("arange", "concatenate", "full", "stack")
_CHOSEN_INTEGERS = (np.int32, np.intc, "int32", np.dtype("int32"))
_UFUNC = np.ufunc


def adapt() -> None:
    if sys.platform == "emscripten":
        np.__class__ = _WideForNotebooks  # type: ignore[assignment]


class _WideForNotebooks(ModuleType):
    """Libraries still get NumPy's own functions, because they rely on what those are."""

    def __getattribute__(self, name: str) -> Any:
        found = super().__getattribute__(name)
        makes_values = name in _MAKING_VALUES or type(found) is _UFUNC
        if makes_values and sys._getframe(1).f_globals.get("__name__") == "__main__":
            return _Wide(found)
        return found


class _Wide:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.__wrapped__ = function
        self.__doc__ = function.__doc__

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__dict__.get("__wrapped__"), name)

    def __call__(self, *given: Any, **named: Any) -> Any:
        result = self.__wrapped__(*given, **named)
        is_chosen = any(
            value is kind for value in (*given, *named.values()) for kind in _CHOSEN_INTEGERS
        )
        is_narrow = isinstance(result, np.ndarray | np.generic) and result.dtype == np.int32
        if not (is_narrow and given) or is_chosen or result is given[0] or "out" in named:
            return result
        # A list or a Python integer may have wrapped around already, so start again from wide values.
        if isinstance(given[0], list | range | int) and self.__name__ not in _TAKING_NO_VALUES:
            result = self.__wrapped__(np.asarray(given[0], np.int64), *given[1:], **named)
        return result.astype(np.int64)
