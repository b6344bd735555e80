"""What differs when the kernel is Pyodide, in the learner's browser."""

import functools
import sys
from collections.abc import Callable
from typing import Any

from . import cards


def adapt() -> None:
    shell = cards.shell()
    if sys.platform != "emscripten" or shell is None or hasattr(shell, "runs_the_course"):
        return
    import numpy as np

    shell.runs_the_course = True
    for name, place_of_dtype in {"array": 1, "asarray": 1, "full": 2, "arange": 3}.items():
        setattr(np, name, _with_wide_integers(getattr(np, name), place_of_dtype))


def _with_wide_integers(make: Callable[..., Any], place_of_dtype: int) -> Callable[..., Any]:
    """Whole numbers have 32 bits here, and 200,000² wraps around. A notebook's own get 64."""

    @functools.wraps(make)
    def made(*given: Any, **named: Any) -> Any:
        array = make(*given, **named)
        if array.dtype != "int32" or sys._getframe(1).f_globals.get("__name__") != "__main__":
            return array
        asked = given[place_of_dtype] if len(given) > place_of_dtype else named.get("dtype")
        is_kept = bool(given) and array is given[0]
        return array.astype("int64") if (asked is None or asked is int) and not is_kept else array

    return made
