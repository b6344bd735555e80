"""Load the instructor's own file of exercises."""

import traceback
from collections import Counter
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise


def load(code: str, path: Path) -> dict[str, Exercise]:
    scope: dict[str, Any] = {"__name__": "own_exercises", "__file__": str(path)}
    try:
        exec(compile(code, path.name, "exec"), scope)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path.name]
        where = f"{path.name}, line {lines[-1]}" if lines else path.name
        raise CourseError(f"{where}: {type(error).__name__}: {error}") from None
    own = scope.get("EXERCISES")
    if not isinstance(own, list) or not all(isinstance(item, Exercise) for item in own):
        raise CourseError(f"{path.name} must define EXERCISES, a list of exercises.")
    for name, count in Counter(item.id for item in own).items():
        if count > 1:
            raise CourseError(f"{path.name} has {count} exercises called {name!r}.")
    return {item.id: item for item in own}
