"""Work out a number, or a short list of them."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from course_utils.marking.compare import EXACT, Tolerance, numbers, written
from course_utils.marking.exercise import UNSUITABLE, Exercise, Seed, Variant
from course_utils.marking.givens import Givens
from course_utils.marking.observe import Observation, Probe, plain, solved
from course_utils.marking.result import Result, wrong
from course_utils.marking.slips import general_slips

# Keeps a value that rounds to nothing from matching every other small value.
_ROUGHLY = Tolerance(relative=0.1, absolute=1e-9)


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
        return None if np.isfinite(got).all() else _not_finite(got).message

    def could_be_answer(self, value: Any) -> bool:
        return not callable(value) or hasattr(value, "free_symbols")


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Exercise):
    # An answer rounded or cut off at this many decimals is right.
    decimals: int = 2

    kind = "number"

    def statement(self, *, personal: bool = False) -> str:
        places = (
            "A whole number is",
            "One decimal place is",
            f"{self.decimals} decimal places are",
        )
        value = self._value(self.solution, self.givens(0))
        if self.decimals == 0 and (value == value.round()).all() and not personal:
            return super().statement()
        return f"{super().statement()}\n\n*{places[min(self.decimals, 2)]} enough.*"

    def right_text(self, seed: Seed) -> str:
        return f"`{written(_expected(self.posed(seed), seed).round(max(self.decimals, 2)))}`"

    def is_fair(self, givens: Givens) -> bool:
        formulas = [self.solution, *(mistake.formula for mistake in self.mistakes)]
        values = [self._value(text, givens) for text in formulas]
        if not all(np.isfinite(value).all() for value in values):
            return False
        # An odd margin, so that no tidy difference sits on it and falls either way by platform.
        apart = 2.137 * 10**-self.decimals
        return not any(
            first.shape == second.shape and (abs(first - second) <= apart).all()
            for first, second in combinations(values, 2)
        )

    def probe(self, seed: Seed) -> Probe:
        return NumbersProbe(_expected(self.posed(seed), seed).size)

    def compare(self, seen: Observation, seed: Seed) -> Result:
        givens = self.givens(seed)
        expected, got = _expected(self, seed), read_numbers(seen.value)
        if got is None:
            return not_numbers(seen.value)
        if self._tolerance.same(got, expected):
            return self.correct()
        for mistake in self.mistakes:
            if self._tolerance.same(got, self._value(mistake.formula, givens)):
                return mistake.result()
        if got.shape != expected.shape:
            return _wrong_shape(got, expected)
        if not np.isfinite(got).all():
            return _not_finite(got)
        usual = self.twist.prepared(givens) if self.twist else givens
        return self._slip(got, expected, usual) or wrong(
            None, f"`{written(got)}` is not it. Work through it a step at a time, printing each."
        )

    def fits(self, seen: Observation, mine: Variant, theirs: Variant) -> bool:
        got, posed = read_numbers(seen.value), self.posed(theirs)
        if self._tolerance.same(got, _expected(posed, theirs)):
            return True
        # Their code, rather than their result, may have been taken.
        with contextlib.suppress(*UNSUITABLE):
            borrowed = replace(mine, twist=theirs.twist)
            return bool(theirs.twist) and EXACT.same(got, _expected(posed, borrowed))
        return False

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, [_expected(self.posed(variant), variant).tolist() for variant in pool]]

    def agrees_with(self, witness: list[Any], pool: Sequence[Variant]) -> bool:
        return witness[0] == self.kind and all(
            then == now or EXACT.same(numbers(then), numbers(now))
            for then, now in zip(witness[1], self.witness(pool)[1], strict=True)
        )

    def problems(self) -> Iterator[str]:
        if self.decimals not in range(10):
            yield "decimals must be a whole number from 0 to 9"

    @property
    def _tolerance(self) -> Tolerance:
        return Tolerance(0, 0.999 * 10**-self.decimals if self.decimals else 0.5)

    def _slip(self, got: np.ndarray, expected: np.ndarray, givens: Givens) -> Result | None:
        # Tight, because with a single number a loose match would often be a coincidence.
        tolerance = Tolerance(0, 0.51 * 10**-self.decimals)
        lengths = {len(value) for value in givens.values() if isinstance(value, list)}
        rows = np.array(lengths.pop()) if len(lengths) == 1 else None
        for slip, spoiled in general_slips(expected, rows):
            if tolerance.same(got, spoiled) and _ROUGHLY.same(got, spoiled):
                return slip.result()
        coarser = range(self.decimals)
        if any(got.any() and tolerance.same(got, expected.round(digits)) for digits in coarser):
            return wrong(
                "rounded",
                "That is close, but not close enough. Did you round too far, or too early?",
                near=True,
            )
        if got.ndim == 1 and tolerance.same(np.sort(got), np.sort(expected)):
            return wrong("wrong_order", "These are the right numbers in another order.", near=True)
        off = np.flatnonzero(np.abs(got - expected) > 10**-self.decimals / 2)
        if got.size > 2 and len(off) == 1:
            message = (
                f"Only number {off[0] + 1} of your {got.size} is wrong. Work that one out again."
            )
            return wrong("one_entry_wrong", message, near=True)
        return None

    def _value(self, answer: str, givens: Givens) -> np.ndarray:
        value = plain(self.value_of(answer, givens))
        if isinstance(value, dict):
            raise TypeError(f"its value should be numbers, and is {value['other']}")
        return np.array(value, dtype=float).squeeze()


@lru_cache(maxsize=16384)
def _expected(posed: Number, seed: Seed) -> np.ndarray:
    return posed._value(posed.solution, posed.givens(seed))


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


def not_numbers(value: Any) -> Result:
    return wrong(
        "not_a_number", f"The answer should be made of numbers, and is `{written(value)}`."
    )


def _not_finite(got: np.ndarray) -> Result:
    return wrong("not_finite", f"Your answer is `{written(got)}`. Was there a 0 below a line?")


def _wrong_shape(got: np.ndarray, expected: np.ndarray) -> Result:
    if expected.ndim:
        return wrong("wrong_length", f"Give {expected.size} numbers. You gave {got.size}.")
    if got.size == 2 and (got == got.round()).all():
        return wrong(
            "comma_in_number",
            f"Python read your answer as two numbers, `{written(got)}`. Give one, with a point for "
            "decimals and no comma between thousands.",
        )
    return wrong(
        "array_for_number",
        f"You gave {got.size} numbers where one is wanted. Which step turns them into one?",
    )
