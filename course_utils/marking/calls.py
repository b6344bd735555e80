"""Call a learner's function, and watch what it does."""

import builtins
import contextlib
import dis
import functools
import io
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from course_utils.marking.givens import revived, to_plain
from course_utils.marking.observe import BLANK, Call, Observation, plain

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
    if _is_untouched(function, starter):
        return BLANK
    entered: set[str] = set()
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            calls = [_call(function, case, entered) for case in cases]
            suspect = entered or _may_call_scipys_huber(function)
            borrowed = bool(suspect) and _result_is_borrowed(function, cases, calls, bool(entered))
    except _Halt as halt:
        return Observation(calls=(Call(error="Stopped", detail=str(halt)),) * len(cases))
    if all(call.value == {"other": "..."} for call in calls):
        return BLANK
    return Observation(calls=tuple(calls), borrowed=borrowed)


def _call(function: Callable[..., Any], case: Sequence[Any], entered: set[str]) -> Call:
    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and _in_library(frame) and not _in_library(frame.f_back):
            entered.update({frame.f_code.co_name} - {_NO_SHORT_CUT})

    given, printed, profiler = arguments(case), _Printed(), sys.getprofile()
    value, error, detail = None, "", ""
    try:
        with contextlib.redirect_stdout(printed), _replaced([(vars(builtins), "input", _no_input)]):
            sys.setprofile(watch)
            try:
                returned = function(*given)
            finally:
                sys.setprofile(profiler if callable(profiler) else None)
        value = plain(returned)
    except (Exception, SystemExit) as raised:
        error, detail = type(raised).__name__, str(raised)[:200]
    changed = any(
        isinstance(before, list | dict) and _differs(before, to_plain(after))
        for before, after in zip(case, given, strict=True)
    )
    return Call(value, error, detail, printed.anything, changed)


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, dict):  # A column added to a table spoils none of its data.
        return any(str(after.get(name)) != str(column) for name, column in before.items())
    return after != before and not np.array_equal(after, before, equal_nan=True)


class _Printed(io.TextIOBase):
    size, anything = 0, False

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


def _is_untouched(function: Callable[..., Any], starter: str) -> bool:
    """Whether this is still the starter, or a function with nothing in it."""
    code = getattr(function, "__code__", None)
    return code is not None and any(
        code.co_names == untouched.co_names and _behaviour(code) == _behaviour(untouched)
        for untouched in (_code_of(starter), (lambda: None).__code__)
    )


@functools.cache
def _code_of(starter: str) -> CodeType:
    module = compile(starter, "<starter>", "exec")
    return next(item for item in module.co_consts if isinstance(item, CodeType))


def _behaviour(code: CodeType) -> tuple[Any, ...]:
    # Left out: line numbers and comments, and how a method call happens to be compiled.
    steps = [
        (step.opname, _behaviour(step.argval) if hasattr(step.argval, "co_code") else step.argval)
        for step in dis.get_instructions(code)
        if step.opname not in ("NOP", "PUSH_NULL", "CACHE", "RESUME")
    ]
    return tuple(
        (
            name.replace("LOAD_METHOD", "LOAD_ATTR"),
            None if "JUMP" in name or "ITER" in name else arg,
        )
        for name, arg in steps
    )
