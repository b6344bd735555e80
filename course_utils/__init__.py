"""A course on regression metrics. Each name is loaded on first use, so importing this is quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_utils.evaluation import report
    from course_utils.practice.checking import check, given, hint, solution, use_numbers
    from course_utils.practice.in_notebook import ask, exam, explore, progress, review

__all__ = [
    "ask", "check", "exam", "explore", "given", "hint", "progress", "report", "review", "solution",
    "use_numbers",
]  # fmt: skip

_HOMES = {
    "report": "evaluation",
    **dict.fromkeys(("ask", "exam", "explore", "progress", "review"), "practice.in_notebook"),
    **dict.fromkeys(("check", "given", "hint", "solution", "use_numbers"), "practice.checking"),
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in ("metrics", "datasets"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*_HOMES, "datasets", "metrics"]
