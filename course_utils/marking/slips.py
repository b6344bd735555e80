"""Slips that can spoil any answer, recognised from its values alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from course_utils.student.compare import Tolerance
from course_utils.student.result import AnswerCheck, wrong


@dataclass(frozen=True)
class Slip:
    name: str
    message: str
    apply: Callable[[np.ndarray], np.ndarray]

    def result(self) -> AnswerCheck:
        return wrong(self.name, self.message, near=True)


def _scaled(name: str, factor: float, how: str, advice: str) -> Slip:
    return Slip(name, f"Your result is {how} what it should be. {advice}", lambda x: x * factor)


_PERCENT = "Check whether the question asks for a percentage or a fraction."
_HALF = "Look for a ½ or a 2 that is missing, or is there twice."
_UNITS = "Check which units the question asks for."
_FIXED = (
    Slip(
        "wrong_sign",
        "The size is right, but the sign is not. Check the order of your subtraction, and that you "
        "have not dropped a minus sign.",
        np.negative,
    ),
    Slip(
        "sign_dropped",
        "The size is right, but this quantity can be negative. Keep its sign.",
        np.abs,
    ),
    _scaled("percent_for_fraction", 100, "100 times", _PERCENT),
    _scaled("fraction_for_percent", 0.01, "a hundredth of", _PERCENT),
    _scaled("doubled", 2, "twice", _HALF),
    _scaled("halved", 0.5, "half of", _HALF),
    _scaled("wrong_units", 1000, "1,000 times", _UNITS),
    _scaled("wrong_units", 0.001, "a thousandth of", _UNITS),
    Slip(
        "missing_root",
        "Your result is the square of the answer. Look for a missing square root.",
        np.square,
    ),
    Slip(
        "extra_root",
        "Your result is the square root of the answer. Look for an extra root.",
        np.sqrt,
    ),
    Slip(
        "upside_down",
        "Your result is 1 divided by the answer. Check the order of your division.",
        np.reciprocal,
    ),
    Slip(
        "one_minus", "Your result and the right one add up to 1: look for a “1 −”.", lambda x: 1 - x
    ),
)


def general_slips(
    expected: np.ndarray, rows: np.ndarray | None
) -> Iterator[tuple[Slip, np.ndarray]]:
    """Each slip with what it makes of `expected`. `rows` is the n behind each value, if known."""
    slips = list(_FIXED)
    if rows is not None:
        n = rows
        slips += [
            Slip(
                "sum_for_mean",
                "Your result is n times too large. You have a total, but a mean is wanted.",
                lambda x: x * n,
            ),
            Slip(
                "divided_by_n_again",
                "Your result is n times too small: it is divided by n once too often.",
                lambda x: x / n,
            ),
            Slip(
                "n_minus_one",
                "You divided by n − 1, as for a sample variance. A mean divides by the number of rows.",
                lambda x: x * n / (n - 1),
            ),
            Slip(
                "n_plus_one",
                "You divided by n + 1. Count the rows again.",
                lambda x: x * n / (n + 1),
            ),
        ]
    for slip in slips:
        with np.errstate(all="ignore"):
            spoiled = slip.apply(expected)
        if np.isfinite(spoiled).any():
            yield slip, spoiled


def slip_across(
    got: np.ndarray, expected: np.ndarray, rows: np.ndarray | None, tolerance: Tolerance
) -> AnswerCheck | None:
    """The slip that explains the results for many different inputs at once."""
    for slip, spoiled in general_slips(expected, rows):
        if tolerance.same(got, spoiled):
            return slip.result()
    if len(np.unique(expected)) < 3 or not np.isfinite([got, expected]).all():
        return None
    if np.ptp(got) == 0:
        return wrong(
            "constant_answer",
            "Your result is the same for every input. Work it out from the parameters.",
        )
    largest = np.abs(expected).argmax()
    factor = got[largest] / expected[largest]
    offset = (got - expected)[largest]
    relations = {
        ("rounded", "You rounded the result too much. Return it without rounding."): [
            expected.round(digits) for digits in range(6)
        ],
        ("truncated", "The decimals are cut off. Look for `//` or `int`."): [
            np.floor(expected),
            np.trunc(expected),
        ],
        ("constant_factor", f"Your result is always {factor:.4g} times what it should be."): [
            expected * factor
        ],
        ("constant_offset", f"Your result is always off by {offset:+.4g}."): [expected + offset],
    }
    for (name, message), candidates in relations.items():
        if any(tolerance.same(got, candidate) for candidate in candidates):
            return wrong(name, message, near=True)
    return None
