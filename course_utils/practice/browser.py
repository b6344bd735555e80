"""What differs when the kernel is Pyodide, in the learner's browser."""

import contextlib
import functools
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from course_utils.practice import cards

# Pyodide fetches what a cell imports. These signs show what it will import through the course.
_NEEDED_FOR = {
    r"course_utils\.figures|import .*\bfigures\b": ["matplotlib"],
    r"\bload_[a-z]+\(|deliveries": ["pandas"],
    r"\breport\b": ["scipy", "pandas", "matplotlib", "jinja2", "rich", "charset-normalizer"],
    r"derivation|\breview\(": ["sympy"],
}
_FROM_ELSEWHERE = {
    "matplotlib",
    "pandas",
    "scipy",
    "sklearn",
    "jinja2",
    "rich",
    "charset_normalizer",
}


def start() -> None:
    """As the website's kernel starts: make its drive a workspace, so that progress is saved."""
    from course_utils.practice.record import VISIBLE_FILE

    with contextlib.suppress(OSError):  # A private window may have no drive.
        if not (progress := Path("/drive", VISIBLE_FILE)).exists():
            progress.write_text("\n", encoding="utf-8")
    adapt()


def adapt() -> None:
    shell = cards.shell()
    if sys.platform != "emscripten" or shell is None or hasattr(shell, "runs_the_course"):
        return
    import numpy as np

    shell.runs_the_course = True
    for name, place_of_dtype in {"array": 1, "asarray": 1, "full": 2, "arange": 3}.items():
        setattr(np, name, _with_wide_integers(getattr(np, name), place_of_dtype))
    shell.events.register("post_run_cell", _explain_missing_library)
    shell.kernel.lite_transform_manager.cleanup_transforms.append(_fetch_libraries)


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


async def _fetch_libraries(lines: list[str]) -> list[str]:
    import pyodide_js

    code = "".join(lines)
    if names := [
        name for sign, some in _NEEDED_FOR.items() if re.search(sign, code) for name in some
    ]:
        with contextlib.suppress(Exception):  # If it matters, the import fails and is explained.
            await pyodide_js.loadPackage(names)
    return lines


def _explain_missing_library(result: Any) -> None:
    error = getattr(result, "error_in_exec", None)
    name = str(getattr(error, "name", "")).partition(".")[0]
    if isinstance(error, ImportError) and name in _FROM_ELSEWHERE:
        cards.show(
            f"{name} could not be fetched",
            f"In a browser, `{name}` comes from Pyodide's own distribution, on another website. "
            "Check that you are online, and run this cell again. Without it, the explorers, the "
            "questions and the exercises still work, and the lesson's web page shows every result.",
            "bad",
        )
