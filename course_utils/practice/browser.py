"""What differs when the kernel is Pyodide, in the learner's browser."""

import contextlib
import re
from pathlib import Path
from typing import Any

from course_utils.student import browser, cards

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
    browser.adapt()
    shell = cards.shell()
    shell.events.register("post_run_cell", _explain_missing_library)
    shell.kernel.lite_transform_manager.cleanup_transforms.append(_fetch_libraries)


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
