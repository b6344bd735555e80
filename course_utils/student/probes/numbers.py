"""Read an answer that is one number, or a list of numbers."""

import contextlib
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..compare import numbers, written
from ..observe import Observation, Probe, solved
from ..result import AnswerCheck, wrong


@dataclass(frozen=True)
class NumbersProbe(Probe):
    # How many numbers are wanted. 0 stands for any number but one.
    count: int = 1

    def read(self, answer: Any) -> Observation:
        return super().read(solved(answer))

    def objection(self, seen: Observation) -> str | None:
        got = read_numbers(seen.value)
        if got is None:
            return not_numbers(seen.value).message
        if got.size != self.count and (self.count or got.size == 1):
            wanted = {0: "a list of numbers", 1: "one number"}.get(self.count)
            return f"Give {wanted or f'{self.count} numbers'}. You gave {got.size}."
        return None if np.isfinite(got).all() else not_finite(got).message

    def could_be_answer(self, value: Any) -> bool:
        return not callable(value) or hasattr(value, "free_symbols")


def read_numbers(value: Any) -> np.ndarray | None:
    """The numbers in an answer. Those typed in quotes, as "12%" or "[3, 5]", still count."""
    with contextlib.suppress(ValueError):
        if isinstance(value, str):
            value = re.split(r", |;", value.strip("[]() \n"))
        if isinstance(value, list):
            value = [
                float(v.replace("−", "-").rstrip("% ")) if isinstance(v, str) else v for v in value
            ]
    return numbers(value)


def is_true_or_false(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(item in ("True", "False") for item in items)


def true_or_false(subject: str) -> AnswerCheck:
    return wrong(
        "mask_for_number",
        f"{subject} the result of a comparison: `True` or `False`. To count the rows of such a "
        "mask, use `np.sum(mask)`. For their share, use `np.mean(mask)`. To select rows, use "
        "`values[mask]`.",
    )


def not_numbers(value: Any) -> AnswerCheck:
    if is_true_or_false(value):
        return true_or_false("Your answer is")
    if value == {"other": "a function"}:
        return wrong(
            "not_a_number",
            "Your answer is a function that was never called. Add its brackets, as in `e.mean()`.",
        )
    return wrong(
        "not_a_number", f"The answer should be made of numbers, and is `{written(value)}`."
    )


def not_finite(got: np.ndarray) -> AnswerCheck:
    return wrong(
        "not_finite",
        f"Your answer is `{written(got)}`, which is not an ordinary number. Check whether a "
        "condition selected no rows: print how many it selects. Other causes are a division by 0, "
        "and the root or logarithm of a negative number.",
    )
