"""Call a learner's function, and watch what it does."""

import builtins
import contextlib
import functools
import io
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from .givens import revived, to_plain
from .labels import labels_of
from .observe import BLANK, Call, Observation, plain

MOST_PRINTED = 1_000_000
_LIBRARIES = ("course_utils.metrics", "sklearn.metrics")
# Taking residuals from the course is no short cut, unless they are the task.
_NO_SHORT_CUT = "residuals"


class _Halt(BaseException):
    """Ends a trial at once. No `except Exception` in the learner's code can swallow it."""


def arguments(case: Iterable[Any]) -> list[Any]:
    """Fresh arguments for one call: each list becomes a float array."""
    return [np.array(a, dtype=float) if isinstance(a, list) else revived(a) for a in case]


def observe_calls(function: Callable[..., Any], cases: Sequence[Any], starter: str) -> Observation:
    entered: set[str] = set()
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            calls = [_call(function, case, entered) for case in cases]
            if _is_blank(calls) or _behaves_as_starter(calls, starter, cases):
                return BLANK
            suspect = entered or _may_call_scipys_huber(function)
            borrowed = bool(suspect) and _result_is_borrowed(function, cases, calls, bool(entered))
            variable = _notebook_variable_read_by(function, cases[0])
    except _Halt as halt:
        return Observation(calls=(Call(error="Stopped", detail=str(halt)),) * len(cases))
    calls[0] = replace(calls[0], notebook_variable=variable)
    return Observation(calls=tuple(calls), borrowed=borrowed)


def _is_blank(calls: list[Call]) -> bool:
    return all(call.value == {"other": "..."} for call in calls)


def _call(function: Callable[..., Any], case: Sequence[Any], entered: set[str]) -> Call:
    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and _in_library(frame) and not _in_library(frame.f_back):
            entered.update({frame.f_code.co_name} - {_NO_SHORT_CUT})

    given = arguments(case)
    printed = _Printed()
    profiler = sys.getprofile()
    try:
        with contextlib.redirect_stdout(printed), _replaced([(vars(builtins), "input", _no_input)]):
            sys.setprofile(watch)
            try:
                returned = function(*given)
            finally:
                sys.setprofile(profiler if callable(profiler) else None)
        call = Call(plain(returned), labels=labels_of(returned))
    except (Exception, SystemExit) as raised:
        call = Call(error=type(raised).__name__, detail=str(raised)[:200])
    changed = any(
        isinstance(before, list | dict) and _differs(before, to_plain(after))
        for before, after in zip(case, given, strict=True)
    )
    return replace(call, printed=printed.anything, changed_inputs=changed)


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, dict):  # A column added to a table spoils none of its data.
        return any(str(after.get(name)) != str(column) for name, column in before.items())
    return after != before and not np.array_equal(after, before, equal_nan=True)


class _Printed(io.TextIOBase):
    size = 0
    anything = False

    def write(self, text: str) -> int:
        self.size += len(text)
        self.anything = self.anything or bool(text.strip())
        if self.size > MOST_PRINTED:
            raise _Halt("it prints without end")
        return len(text)


def _no_input(*_: object) -> str:
    raise _Halt("it waits for input(), but its data arrives as its arguments")


def _in_library(frame: FrameType | None) -> bool:
    return frame is not None and str(frame.f_globals.get("__name__")).startswith(_LIBRARIES)


def _is_metric(value: object) -> bool:
    if not isinstance(value, FunctionType):
        return isinstance(value, np.ufunc) and value.__name__ == "huber"
    is_public = value.__name__ != _NO_SHORT_CUT and not value.__name__.startswith("_")
    return is_public and str(value.__module__).startswith(_LIBRARIES)


def _may_call_scipys_huber(function: Any) -> bool:
    """It is compiled, so that a call of it can't be watched."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return any(name == "huber" or _is_metric(function.__globals__.get(name)) for name in names)


def _result_is_borrowed(
    function: Any, cases: Sequence[Any], calls: list[Call], was_seen: bool
) -> bool:
    """Make the libraries a little wrong. Work that is only checked against them doesn't follow."""
    reached = []

    def skewed(metric: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(metric)
        def wrapper(*given: Any, **named: Any) -> Any:
            reached.append(metric)
            return metric(*given, **named) * 0.97 + 0.011

        return wrapper

    spaces = [
        vars(sys.modules[name]) for name in (*_LIBRARIES, "scipy.special") if name in sys.modules
    ]
    swaps = [
        (space, name, skewed(value))
        for space in (getattr(function, "__globals__", {}), *spaces)
        for name, value in space.items()
        if _is_metric(value)
    ]
    with _replaced(swaps):
        again = [_call(function, case, set()) for case in cases]
    followed = any(
        not now.error and str(now.value) != str(before.value)
        for now, before in zip(again, calls, strict=True)
    )
    return followed or (was_seen and not reached)


@contextlib.contextmanager
def _replaced(swaps: Sequence[tuple[dict[str, Any], str, Any]]) -> Iterator[None]:
    originals = [(space, name, space[name]) for space, name, _ in swaps]
    for space, name, value in swaps:
        space[name] = value
    try:
        yield
    finally:
        for space, name, value in originals:
            space[name] = value


def _behaves_as_starter(calls: list[Call], starter: str, cases: Sequence[Any]) -> bool:
    """Whether a function that was to be repaired still does just what the broken one does."""
    scope: dict[str, Any] = {"np": np}
    exec(_compiled(starter), scope)
    broken = list(scope.values())[-1]
    # Compared as text, because NaN is not equal to itself.
    return all(
        str(call) == str(_call(broken, case, set()))
        for call, case in zip(calls, cases, strict=True)
    )


@functools.cache
def _compiled(starter: str) -> Any:
    return compile(starter, "<starter>", "exec")


def _notebook_variable_read_by(function: Any, case: Sequence[Any]) -> str:
    """Call a copy of the function that cannot see the notebook's data, and see what it misses."""
    if not isinstance(function, FunctionType):
        return ""
    data = {name for name, value in function.__globals__.items() if _is_data(name, value)}
    if not data:
        return ""
    others = {name: value for name, value in function.__globals__.items() if name not in data}
    copy = FunctionType(
        function.__code__, others, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    call = _call(copy, case, set())
    missed = (name for name in data if call.detail.startswith(f"name {name!r}"))
    return next(missed, "") if call.error == "NameError" else ""


def _is_data(name: str, value: Any) -> bool:
    is_table = type(value).__name__ in ("Series", "DataFrame")
    return not name.startswith("_") and (is_table or isinstance(value, np.ndarray | list))
