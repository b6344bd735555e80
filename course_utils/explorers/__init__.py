"""The explorers, one a file. Each file defines `EXPLORER`, and its name is the explorer's name."""

import pkgutil
from importlib import import_module

from course_utils.charts.scene import Explorer
from course_utils.errors import CourseError


def names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]


def load(name: str) -> Explorer:
    if name not in names():
        raise CourseError(f"There is no explorer {name!r}. There are: {', '.join(names())}.")
    return import_module(f"{__name__}.{name}").EXPLORER
