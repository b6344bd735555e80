"""Find a loop over folds of which only one fold counts, such as a loop with `return` in its body."""

import contextlib
import dis
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from .recorder import Recording, record
from .running import LearnersError
from .tables import Table

# A `return` inside a `for` loop first discards the loop's iterator. A `break` compiles differently.
_RETURN_IN_A_LOOP = "SWAP POP_TOP RETURN_VALUE"
_FEWEST_FOLDS = 3


def never_repeats(function: Callable[..., Any]) -> bool:
    """From the compiled code, because the source of a notebook's function is not always there."""
    steps = _steps(function)
    loops = sum(step.opname == "FOR_ITER" for step in steps)
    repeated = {step.argval for step in steps if "BACKWARD" in step.opname}
    return loops > len(repeated)


def returns_before_second_fold(estimate: Callable[..., Any], table: Table) -> bool:
    """Whether `return` ends a loop in its first pass. A loop over one split has no second fold."""
    names = " ".join(step.opname for step in _steps(estimate))
    if _RETURN_IN_A_LOOP not in names or not never_repeats(estimate):
        return False
    return 1 not in _sizes_of_splitters(estimate, table)


def deciding_fold(estimate: Callable[..., Any], table: Table, recording: Recording) -> str:
    """The "first" or the "last" fold, if the returned number depends on no other fold."""
    places = [place for place, fit in enumerate(recording.fits) if fit.asked]
    if len(places) < _FEWEST_FOLDS:
        return ""

    def returned(spoiled: set[int]) -> Any:
        return record(estimate, table, spoiled).returned

    with contextlib.suppress(LearnersError, TypeError):
        for name, place in (("first", places[0]), ("last", places[-1])):
            ignores_others = np.allclose(returned(set(places) - {place}), recording.returned)
            # The best of the folds passes that test too, but changes to another fold in this one.
            if ignores_others and np.allclose(returned({place}), returned(set(places))):
                return name
    return ""


def scores_only_last_fit(recording: Recording) -> bool:
    """Whether several folds are fitted, and `predict` is called only after the loop."""
    *earlier, last = recording.fits
    training_sets = {fit.target.tobytes() for fit in recording.fits}
    is_loop = len(training_sets) >= _FEWEST_FOLDS
    return is_loop and bool(last.asked) and not any(fit.asked for fit in earlier)


def _steps(function: Callable[..., Any]) -> list[dis.Instruction]:
    return list(dis.get_instructions(function)) if hasattr(function, "__code__") else []


def _sizes_of_splitters(estimate: Callable[..., Any], table: Table) -> set[int]:
    """The number of folds in each scikit-learn splitter that the function uses."""
    splitters = []

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name == "split":
            splitters.append(frame.f_locals.get("self"))

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        with contextlib.suppress(LearnersError):
            record(estimate, table)
    finally:
        sys.setprofile(earlier)
    sizes = set()
    for splitter in splitters:
        # Some splitters can count their folds only from the data.
        with contextlib.suppress(AttributeError, TypeError, ValueError):
            sizes.add(splitter.get_n_splits())  # type: ignore[union-attr]
    return sizes
