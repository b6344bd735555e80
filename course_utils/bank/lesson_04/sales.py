"""The five houses that this lesson's exercises draw, and the personal tasks that they share."""

from collections.abc import Sequence

from course_utils.marking.kinds import (
    Draw,
    Givens,
    twists,
)
from course_utils.marking.twist import TwistMaker


def prices(draw: Draw) -> list[int]:
    return [*sorted(draw.shuffled(range(180, 400, 10))[:4]), draw.integer(800, 1000, 20)]


def valued_houses(draw: Draw, least: int = 150, most: int = 300) -> Givens:
    y = prices(draw)
    return {"y": y, "y_hat": [*draw.near(y[:4], 8, 30), y[4] - draw.integer(least, most, 5)]}


def two_models(draw: Draw) -> Givens:
    """A has valued all five houses. B has valued the four ordinary ones, and is closer on each."""
    y = prices(draw)
    return {
        "y": y,
        "y_hat_a": [*draw.near(y[:4], 20, 40), y[4] - draw.integer(100, 200, 10)],
        "y_hat_b": draw.near(y[:4], 2, 8),
    }


def fees_included(column: str, amounts: Sequence[float] = (6, 8, 12, 15, 20)) -> TwistMaker:
    words = f"Every value in `{column}` includes {{0}} thousand in fees. Take that off first."
    return twists.shifted([column], words, amounts)


def garden_left_out(column: str, amounts: Sequence[float] = (10, 14, 18, 25)) -> TwistMaker:
    words = f"`{column}` leaves out the garden. Add {{0}} thousand to each of its values first."
    return twists.shifted([column], words, [-amount for amount in amounts])


def in_another_currency(column: str) -> TwistMaker:
    words = (
        f"`{column}` is in another currency, at {{0}} to the dollar. Convert it to dollars first."
    )
    return twists.scaled([column], words, (2, 4, 5, 8))
