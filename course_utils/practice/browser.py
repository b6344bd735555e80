"""What differs when the kernel is JupyterLite's, in the learner's browser."""

import ast
import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from course_utils.student import browser, cards

# Pyodide fetches the libraries that a cell imports. This has those that the course's own parts import.
NEEDS = {
    "course_utils.figures": ["matplotlib"],
    "course_utils.datasets": ["pandas"],
    "course_utils.derivation": ["sympy"],
    "course_utils.review": ["sympy"],
    "course_utils.report": [
        "charset-normalizer", "jinja2", "matplotlib", "pandas", "python-calamine", "rich", "scipy",
    ],
}  # fmt: skip
# These come from Pyodide's own distribution, by the name under which each is imported.
_FROM_ELSEWHERE = {
    "charset_normalizer": "charset-normalizer",
    "jinja2": "jinja2",
    "lightgbm": "lightgbm",
    "matplotlib": "matplotlib",
    "pandas": "pandas",
    "python_calamine": "python-calamine",
    "rich": "rich",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "xgboost": "xgboost",
}
_ALWAYS_DEFINED = ("ask", "check", "explore", "given")

_missing: set[str] = set()


def start() -> None:
    """As the website's kernel starts: make its drive a workspace, so that progress is saved."""
    import course_utils
    from course_utils.practice.record import VISIBLE_FILE

    with contextlib.suppress(OSError):  # A private window may have no drive.
        if not (progress := Path("/drive", VISIBLE_FILE)).exists():
            progress.write_text("\n", encoding="utf-8")
    browser.adapt()
    shell = cards.shell()
    # The cell that imports these may stop earlier, at a library that could not be fetched.
    shell.push({name: getattr(course_utils, name) for name in _ALWAYS_DEFINED}, interactive=False)
    shell.set_custom_exc((ImportError, NameError), _explain)
    shell.kernel.lite_transform_manager.cleanup_transforms.append(_fetch_libraries)


def libraries_for(code: str) -> set[str]:
    imported = list(_imported(code))
    needs = (
        some
        for part, some in NEEDS.items()
        if any(f"{n}.".startswith(f"{part}.") for n in imported)
    )
    return {name for some in needs for name in some}


def _imported(code: str) -> Iterator[str]:
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


async def _fetch_libraries(lines: list[str]) -> list[str]:
    import pyodide_js

    if wanted := libraries_for("".join(lines)) | _missing:
        with contextlib.suppress(Exception):  # If it matters, the import fails and is explained.
            await pyodide_js.loadPackage(sorted(wanted))
    _missing.difference_update(
        [name for name in _missing if hasattr(pyodide_js.loadedPackages, name)]
    )
    return lines


def _explain(
    shell: Any, kind: type, error: Exception, traceback: Any, tb_offset: Any = None
) -> None:
    """A cell that lacks a library is skipped with no error, so that Run All reaches the other cells."""
    module = str(getattr(error, "name", "")).partition(".")[0]
    if isinstance(error, ImportError) and module in _FROM_ELSEWHERE:
        _missing.add(_FROM_ELSEWHERE[module])
        cards.show(
            f"{_FROM_ELSEWHERE[module]} is not loaded",
            "In a browser, this library comes from another website. Check that you are online, and "
            "run this cell again. Without the library, the explorers and the questions still work, "
            "and the lesson's web page shows every result.",
            "bad",
        )
    elif isinstance(error, NameError) and _missing:
        text = f"`{module}` is not defined. The likely cause is that {min(_missing)} is not loaded."
        cards.show("This cell was skipped", text, "plain")
    else:
        shell.showtraceback((kind, error, traceback), tb_offset=tb_offset)
