"""The five houses that this lesson's exercises draw."""

from course_utils.marking.kinds import Draw, Givens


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
