"""The posted notebook's set-up cell, which carries the `student` package and the paper."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from course_utils import student
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.packing import pack
from course_utils.marking.exercise import Exercise
from course_utils.student import paper
from course_utils.student.givens import visible

# The long line comes last, and nothing raises an error from it, so no traceback prints it.
# The grader empties that line, and so runs only what a student has added to the cell.
_CELL = """\
#@title Set-up: run this cell as it is
# It holds the {mark}{salt}-{edition}.
import base64, json, sys, zlib
import numpy as np

def _set_up(packed):
    if sys.version_info < (3, 11):
        return print("This notebook needs Python 3.11 or later.")
    try:
        carried = json.loads(zlib.decompress(base64.b64decode(packed)))
    except (ValueError, zlib.error):
        return print("The last line of this cell was changed. Copy it from the posted notebook.")
    exec(carried["loader"], loader := {{}})
    loader["open_paper"](carried, globals())

_set_up("{packed}")"""


@lru_cache(maxsize=2)
def code(assignment: Assignment) -> str:
    with assignment.in_folder():
        questions = {e.id: _question(assignment, e) for e in assignment.marked}
    stored = assignment.stored
    content = {
        "format": paper.FORMAT,
        "salt": stored.salt,
        "seconds": assignment.settings.seconds_per_cell,
        "files": dict(assignment.source.files),
        "questions": questions,
    }
    packed = pack(_student_package() | {"paper": content})
    return _CELL.format(
        mark=paper.SETUP_MARK, salt=stored.salt, edition=stored.edition, packed=packed
    )


def _question(assignment: Assignment, exercise: Exercise) -> dict[str, Any]:
    tasks = [
        {
            "givens": visible(variant.givens),
            "words": exercise.task_text(variant),
            "probe": exercise.posted_probe(variant).to_plain(),
        }
        for variant in assignment.pool(exercise)
    ]
    return {"title": exercise.title, "pool_key": exercise.pool_key, "tasks": tasks}


@cache
def _student_package() -> dict[str, Any]:
    folder = Path(student.__file__).parent
    sources = {
        path.relative_to(folder).with_suffix("").parts: path.read_text(encoding="utf-8")
        for path in sorted(folder.rglob("*.py"))
    }
    loader = sources.pop(("loader",))
    package = f"posted_course_{hashlib.sha256(ascii(sources).encode()).hexdigest()[:8]}"
    modules = {".".join([package, *parts]): text for parts, text in sources.items()}
    return {"loader": loader, "package": package, "modules": modules}
