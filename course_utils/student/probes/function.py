"""Read a function, by calling it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import error_advice, labels
from ..calls import observe_calls
from ..compare import EXACT, Outputs, joined, numbers, written
from ..observe import Call, Observation, Probe, kind_of
from ..result import AnswerCheck, wrong

# A right result that is rounded to this many places or more has lost nothing that matters.
_COSMETIC_DIGITS = range(2, 8)
_USUAL_CASES = 16


@dataclass(frozen=True)
class CallsProbe(Probe):
    name: str
    cases: Sequence[Any]
    starter: str
    from_scratch: bool
    # The first case as the question shows it, and what it should return.
    example_call: str
    example_value: Any
    example_labels: Sequence[str] = ()

    def read(self, answer: Any) -> Observation:
        if not callable(answer):
            return Observation(found=kind_of(answer))
        return observe_calls(answer, self.cases, self.starter)

    def objection(self, seen: Observation) -> str | None:
        if seen.found:
            return not_a_function(self.name, seen.found).message
        if self.from_scratch and seen.borrowed:
            return "A library's metric does the work here, which earns no marks. Write it yourself."
        call = seen.calls[0]
        got = numbers(labels.in_order(call.value, call.labels, self.example_labels))
        expected = numbers(self.example_value)
        if EXACT.same(got, expected) or only_rounded([got], [expected]):
            return None
        description = describe_call(self.example_call, call, self.example_value)
        if call.notebook_variable:
            return f"{uses_notebook_variable(call.notebook_variable).message}\n\n{description}"
        advice = error_advice.for_error(call.error, call.detail)
        return f"{advice.message}\n\n{description}" if advice else description

    def could_be_answer(self, value: Any) -> bool:
        return callable(value)

    def trials_for_each(self) -> int:
        return _USUAL_CASES // len(self.cases)


def only_rounded(got: Outputs, expected: Outputs) -> bool:
    mine = joined(got, expected)
    right = joined(expected, expected)
    return (
        mine is not None
        and right is not None
        and bool(np.isfinite(mine).all())
        and any(
            (np.abs(mine - mine.round(digits)) < 1e-9).all()
            and (np.abs(mine - right) <= 0.5001 * 10**-digits).all()
            for digits in _COSMETIC_DIGITS
        )
    )


def not_a_function(name: str, found: str) -> AnswerCheck:
    return wrong(
        "not_a_function",
        f"This needs the function itself, and got {found}. Pass `{name}` with no brackets after "
        "it, and don't reuse that name for anything else.",
    )


def uses_notebook_variable(name: str) -> AnswerCheck:
    return wrong(
        "notebook_variable",
        f"Your function reads `{name}`, which is a variable of your notebook. The function is tried "
        "on other data, so it must take its data from its own parameters.",
    )


def describe_call(call_text: str, call: Call, expected: Any) -> str:
    if call.error:
        detail = " ".join(call.detail.replace("`", "'").split())
        outcome = f"raised `{call.error}: {detail}`"
    else:
        outcome = f"returned `{written(call.value)}`"
    return f"`{call_text}` {outcome}, and should return `{written(expected)}`."
