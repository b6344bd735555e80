"""Work out a number, or a short list of them."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from course_utils.marking.exercise import UNSUITABLE, Exercise, Mistake, Seed, Variant
from course_utils.marking.slips import general_slips
from course_utils.marking.symptoms import one_entry_wrong, wrong_labels
from course_utils.student import labels
from course_utils.student.compare import EXACT, Tolerance, numbers, written
from course_utils.student.givens import Givens
from course_utils.student.observe import Observation, Probe, plain
from course_utils.student.probes.numbers import NumbersProbe, not_finite, not_numbers, read_numbers
from course_utils.student.result import AnswerCheck, wrong

# Keeps a value that rounds to nothing from matching every other small value.
_ROUGHLY = Tolerance(relative=0.03, absolute=1e-9)
# Small whole numbers are often related by chance: 5 is nearly the square root of 26.
_CLOSELY = Tolerance(relative=0.005, absolute=1e-9)
_MOST_TYPED_DECIMALS = 6
_CARET = "In Python, `^` does not raise to a power. Write `**`, as in `e**2`."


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
            return super().statement(personal=personal)
        return (
            f"{super().statement(personal=personal)}\n\n*{places[min(self.decimals, 2)]} enough.*"
        )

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

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        givens = self.givens(seed)
        expected = _expected(self, seed)
        wanted = labels.labels_of(self.value_of(self.solution, givens)) if seen.labels else ()
        if labels.contradict(seen.labels, wanted):
            return wrong_labels(seen.labels, wanted)
        got = read_numbers(labels.in_order(seen.value, seen.labels, wanted))
        if got is None:
            return not_numbers(seen.value)
        if self.tolerance.same(got, expected):
            return self.correct()
        as_typed = self._precision_of(got)
        for mistake in (*self.mistakes, *self._caret_for_power):
            with contextlib.suppress(*UNSUITABLE):
                if as_typed.same(got, self._value(mistake.formula, givens)):
                    return mistake.result()
        if got.shape != expected.shape:
            return _wrong_shape(got, expected)
        if not np.isfinite(got).all():
            return not_finite(got)
        usual = self.twist.prepared(givens) if self.twist else givens
        return self._slip(got, expected, usual) or wrong(
            None,
            f"`{written(got)}` is not the answer. Do the calculation one step at a time, and check "
            "the result of each step.",
        )

    def fits(self, seen: Observation, mine: Variant, theirs: Variant) -> bool:
        got = read_numbers(seen.value)
        posed = self.posed(theirs)
        if self.tolerance.same(got, _expected(posed, theirs)):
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
    def tolerance(self) -> Tolerance:
        return Tolerance(0, 0.999 * 10**-self.decimals if self.decimals else 0.5)

    @property
    def _caret_for_power(self) -> list[Mistake]:
        """On whole numbers `^` raises no error, and gives a wrong result."""
        typed = self.solution.replace("**", "^")
        return [Mistake("caret_for_power", typed, _CARET, near=False)] * (typed != self.solution)

    def _precision_of(self, got: np.ndarray) -> Tolerance:
        """A mistake is named only if it gives the learner's number to every digit that they gave."""
        for digits in range(self.decimals, _MOST_TYPED_DECIMALS):
            if np.allclose(got, got.round(digits), rtol=0, atol=1e-9):
                return Tolerance(0, 0.999 * 10**-digits if digits else 0.5)
        return Tolerance(EXACT.relative, 10**-_MOST_TYPED_DECIMALS)

    def _slip(self, got: np.ndarray, expected: np.ndarray, givens: Givens) -> AnswerCheck | None:
        # Tight, because with a single number a loose match would often be a coincidence.
        tolerance = Tolerance(0, 0.51 * 10**-self.decimals)
        as_typed = self._precision_of(got)
        in_proportion = _ROUGHLY if self.decimals else _CLOSELY
        lengths = {len(value) for value in givens.values() if isinstance(value, list)}
        rows = np.array(lengths.pop()) if len(lengths) == 1 else None
        for slip, spoiled in general_slips(expected, rows):
            if all(each.same(got, spoiled) for each in (tolerance, as_typed, in_proportion)):
                return slip.result()
        coarser = range(self.decimals)
        if any(got.any() and EXACT.same(got, expected.round(digits)) for digits in coarser):
            return wrong(
                "rounded",
                "Your answer is rounded too much. Give more decimal places.",
                near=True,
            )
        if got.ndim == 1 and tolerance.same(np.sort(got), np.sort(expected)):
            return wrong("wrong_order", "These are the right numbers in another order.", near=True)
        return one_entry_wrong(
            [self.tolerance.same(*pair) for pair in zip(got.flat, expected.flat, strict=True)]
        )

    def _value(self, answer: str, givens: Givens) -> np.ndarray:
        value = plain(self.value_of(answer, givens))
        if isinstance(value, dict):
            raise TypeError(f"its value should be numbers, and is {value['other']}")
        return np.array(value, dtype=float).squeeze()


@lru_cache(maxsize=16384)
def _expected(posed: Number, seed: Seed) -> np.ndarray:
    return posed._value(posed.solution, posed.givens(seed))


def _wrong_shape(got: np.ndarray, expected: np.ndarray) -> AnswerCheck:
    if expected.ndim:
        return wrong("wrong_length", f"Give {expected.size} numbers. You gave {got.size}.")
    if got.size == 2 and (got == got.round()).all():
        return wrong(
            "comma_in_number",
            f"Your answer is two numbers, `{written(got)}`, but one is wanted. If you typed a comma, "
            "use a point for decimals and nothing between thousands. Otherwise, add the step that "
            "combines the two.",
        )
    return wrong(
        "array_for_number",
        f"You gave {got.size} numbers, but one is wanted. Read the question again to see whether it "
        "asks for their sum, their mean or one of them.",
    )
