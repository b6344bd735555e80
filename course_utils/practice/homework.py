"""In an assignment's notebook, practice's `given` and `check` give way to the assignment's own."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.student.paper import PAPER, SETUP_MARK


def paper_in(variables: dict[str, Any]) -> Any:
    """The paper of the notebook that has these variables, or None if it is no assignment."""
    if PAPER not in variables:
        for source in _opening_cells(variables):
            if "STUDENT_ID" not in variables or not source.startswith("STUDENT_ID"):
                exec(source, variables)
    if PAPER not in variables and "STUDENT_ID" in variables:
        raise CourseError(
            "This notebook is an assignment, with numbers of your own. Run all its cells from the "
            "top: there is no need to import `given` or `check`."
        )
    return variables.get(PAPER)


def _opening_cells(variables: dict[str, Any]) -> list[str]:
    """The ID's cell and the set-up cell of the running notebook, as last saved, if it has them."""
    path = (
        variables.get("__session__")
        or variables.get("__vsc_ipynb_file__")
        or os.environ.get("JPY_SESSION_NAME", "")
    )
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        content = Path(Path(path).name).read_bytes()  # A kernel starts in its notebook's folder.
        if SETUP_MARK.encode() in content:
            cells = json.loads(content)["cells"]
            code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
            identity = [source for source in code if source.startswith("STUDENT_ID")]
            setup = [source for source in code if SETUP_MARK in source]
            return identity[:1] + setup[:1] if identity and setup else []
    return []
