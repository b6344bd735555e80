"""The loss as a formula, the mistakes made in it, and inputs that use both of its pieces."""

from dataclasses import replace

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Mistake,
    prediction_cases,
)

CURVED = "e**2 / 2"
STRAIGHT = "delta * (np.abs(e) - delta / 2)"
WITHIN = "np.abs(e) <= delta"


def pieces(curved: str = CURVED, straight: str = STRAIGHT, within: str = WITHIN) -> str:
    """Each row's loss, as a formula over e and delta."""
    return f"np.where({within}, {curved}, {straight})"


def from_arrays(last_line: str) -> str:
    return f"e = y_true - y_pred\n{last_line}"


def averaged(mistake: Mistake) -> Mistake:
    """A mistake in one row's loss, as the body of a function that returns the mean loss."""
    return replace(mistake, formula=from_arrays(f"np.mean({mistake.formula})"))


# The mistakes that people make with a pencil as well as in code.
ROW_MISTAKES = [
    Mistake(
        "missing_half",
        pieces(curved="e**2"),
        "Within δ, your loss is twice what it should be. Check the formula of the curved piece.",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - delta / 2"),
        "Beyond δ, your loss rises with slope 1. Check what multiplies the bracket in the straight piece.",
    ),
    Mistake(
        "tail_without_offset",
        pieces(straight="delta * np.abs(e)"),
        "Beyond δ your loss is ½δ² too high, so the pieces do not meet. Check what is subtracted from |e|.",
    ),
    Mistake(
        "tail_without_half",
        pieces(straight="delta * (np.abs(e) - delta)"),
        "Your straight piece starts from 0 at δ, but the curved piece is ½δ² there. Check what "
        "is subtracted from |e|.",
    ),
    Mistake(
        "tail_is_absolute_error",
        pieces(straight="np.abs(e)"),
        "Beyond δ you use plain |e|, which does not join the curved piece smoothly. Check the "
        "formula of the straight piece.",
        near=False,
    ),
    shared(
        "signed_residuals",
        pieces(straight="delta * (e - delta / 2)", within="e <= delta"),
        "A large negative residual still gets the curved piece. Compare the size of each error with δ.",
    ),
    Mistake(
        "signed_tail",
        pieces(straight="delta * (e - delta / 2)"),
        "A large negative residual gets a negative loss. The straight piece needs the error's size.",
        near=False,
    ),
    Mistake(
        "pieces_swapped",
        pieces(within="np.abs(e) > delta"),
        "The pieces are swapped: large errors are squared, and small ones are not.",
        near=False,
    ),
    shared(
        "misplaced_brackets",
        pieces(straight="delta * np.abs(e) - delta / 2"),
        "Your straight piece is δ|e| − ½δ. Which terms should the δ in front multiply?",
    ),
    Mistake(
        "curved_piece_only",
        CURVED,
        "You use ½e² for every error. Errors beyond δ need the other piece.",
        near=False,
    ),
    Mistake(
        "straight_piece_only",
        STRAIGHT,
        "You use the straight piece for every error. Errors within δ need the other piece.",
        near=False,
    ),
]


def huber_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for y_true, y_pred in prediction_cases(draw):
        sizes = sorted(abs(a - b) for a, b in zip(y_true, y_pred, strict=True))
        # Between the smallest and largest error, so that both pieces are used.
        delta = round(sizes[0] + draw.uniform(0.3, 0.7, 2) * (sizes[-1] - sizes[0]), 3)
        cases.append((y_true, y_pred, delta or 1.5))
    y_true, y_pred, _ = cases[3]
    on_the_joins = ([10, 20, 30, 40], [7, 23, 29, 50], 3.0)
    across_zero = ([-3, 2, 5, -1], [1, -2.5, 4, 0.5], 2.5)
    return [*cases, across_zero, on_the_joins, (y_true, y_pred, 100.0), (y_true, y_pred, 0.01)]
