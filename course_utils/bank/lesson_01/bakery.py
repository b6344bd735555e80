"""The bakery's sales and forecasts, in whole loaves."""

from course_utils.marking.kinds import Case, Draw, Givens


def week(draw: Draw) -> Givens:
    sold = draw.integers(5, 30, 70)
    return {"y": sold, "y_hat": draw.near(sold, 1, 12)}


def days_with(residuals: list[int], draw: Draw) -> Case:
    """Sales and forecasts that have these residuals."""
    sold = draw.integers(len(residuals), 30, 70)
    return sold, [actual - e for actual, e in zip(sold, residuals, strict=True)]


def periods(draw: Draw) -> list[Case]:
    """Mixed errors, errors in one direction only, and none at all."""
    residuals = [
        [draw.integer(5, 9), -draw.integer(1, 4), draw.integer(1, 4)],
        draw.integers(4, 1, 25),
        draw.integers(5, -25, -1),
        draw.shuffled([0, *draw.near([0] * 6, 1, 12)]),
        draw.integers(draw.integer(25, 35), -25, 25),
        [0, 0, 0, 0],
    ]
    return [days_with(each, draw) for each in residuals]
