"""The explorers, one a file. Each file defines `EXPLORER`, and its name is the explorer's name."""

import pkgutil
from importlib import import_module

from numpy.typing import ArrayLike

from course_utils.charts.scene import Explorer
from course_utils.errors import CourseError


def names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]


def load(name: str) -> Explorer:
    if name not in names():
        raise CourseError(f"There is no explorer {name!r}. There are: {', '.join(names())}.")
    return import_module(f"{__name__}.{name}").EXPLORER


def explore(name: str, y_true: ArrayLike | None = None, y_pred: ArrayLike | None = None) -> None:
    """Show an explorer in the notebook. "playground" also takes your own numbers."""
    from course_utils.charts.canvas import show
    from course_utils.explorers import playground

    if y_true is None and y_pred is None:
        show(load(name))
    elif name != "playground":
        raise CourseError('Only explore("playground", y_true, y_pred) takes your own numbers.')
    elif y_true is None or y_pred is None:
        raise CourseError('Give both columns: explore("playground", y_true, y_pred).')
    else:
        show(playground.for_numbers(y_true, y_pred))
