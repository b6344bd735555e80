"""What an answer turned out to be, as plain JSON values. This half knows no right answers."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any

import numpy as np

from .labels import labels_of

MOST_ITEMS = 100_000
MOST_CHARACTERS = 30_000  # A spreadsheet's cell holds 32,767.


@dataclass(frozen=True)
class Call:
    """One call of a learner's function."""

    value: Any = None
    # The name of the exception, if there was one, and its text.
    error: str = ""
    detail: str = ""
    printed: bool = False
    changed_inputs: bool = False
    labels: tuple[str, ...] = ()
    # An array of the notebook's own that the function reads. Only the first call is asked.
    notebook_variable: str = ""


@dataclass(frozen=True)
class Observation:
    blank: bool = False
    value: Any = None
    # Where the value is a pandas Series.
    labels: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
    # A library's metric decides what the function returns.
    borrowed: bool = False
    # What the answer is, such as "a list", where that is not what was asked for.
    found: str = ""
    unknown_symbols: tuple[str, ...] = ()


BLANK = Observation(blank=True)


@dataclass(frozen=True)
class Probe:
    """How to observe one question's answer. Each kind of exercise has a subclass.

    It travels to the sandbox and inside the posted notebook, so it holds only plain values, and
    nothing that a student may not know.
    """

    def observe(self, answer: Any) -> Observation:
        return BLANK if answer is ... or answer is None else self.read(answer)

    def read(self, answer: Any) -> Observation:
        value = plain(answer)
        return (
            BLANK if _is_placeholder(value) else Observation(value=value, labels=labels_of(answer))
        )

    def objection(self, seen: Observation) -> str | None:
        """Why the answer is not ready to hand in, going by its form alone."""
        return None

    def could_be_answer(self, value: Any) -> bool:
        """False where the question's name is plainly being reused for something else."""
        return True

    def trials_for_each(self) -> int:
        """Roughly how much more work marking does than this probe does."""
        return 1

    def to_plain(self) -> dict[str, Any]:
        kind = {
            "module": type(self).__module__.removeprefix(__package__),
            "class": type(self).__name__,
        }
        return {"kind": kind} | {field.name: getattr(self, field.name) for field in fields(self)}

    @staticmethod
    def from_plain(stored: Mapping[str, Any]) -> "Probe":
        own = dict(stored)
        kind = own.pop("kind")
        return getattr(import_module(kind["module"], __package__), kind["class"])(**own)


def plain(value: Any, depth: int = 3) -> Any:
    """A float, text, None or a list of those. Anything else is {"other": what it is}."""
    if isinstance(value, float):
        return float(value)
    if isinstance(value, str):
        return value[:MOST_CHARACTERS]
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return str(bool(value))
    if hasattr(value, "__array__") and not getattr(value, "free_symbols", None):
        value = np.asarray(value)
        if value.dtype.kind in "fiu" and value.size <= MOST_ITEMS:
            return value.astype(float).tolist()
        value = value[()] if value.ndim == 0 else value
    if isinstance(value, Iterable):
        if depth and not isinstance(value, Mapping | set | bytes):
            items = list(itertools.islice(value, MOST_ITEMS + 1))
            if max(len(items), getattr(value, "size", 0)) > MOST_ITEMS:
                return {"other": f"more than {MOST_ITEMS:,} values"}
            return [plain(item, depth - 1) for item in items]
    elif not isinstance(value, complex):
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            return float(value)
    return {"other": kind_of(value)}


def solved(answer: Any) -> Any:
    """The one root inside what SymPy's `solve` or `solveset` returns; anything else as it is."""
    while isinstance(answer, list | tuple | set | dict) or getattr(answer, "is_FiniteSet", False):
        if len(answer) != 1:
            break
        answer = next(iter(answer.values() if isinstance(answer, dict) else answer))
    return answer


def kind_of(value: Any) -> str:
    if value is ...:
        return "..."
    if getattr(value, "free_symbols", None):
        return "an expression with symbols in it"
    if isinstance(value, int | float | np.number):
        return "a number"
    return "a function" if callable(value) else f"a {type(value).__name__}"


def _is_placeholder(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(map(_is_placeholder, value))
    return value == {"other": "..."} or (isinstance(value, str) and not value.strip(". \n"))
