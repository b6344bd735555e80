"""Lesson 09: RMSE / MAE is high when large errors are both very large and rare."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

ROWS, MOST_IN_TAIL = 100, 60
ORDINARY = NormalDist(0, 2.5)
NORMAL_RATIO = math.sqrt(math.pi / 2)
PERFECT = np.zeros(ROWS)


@cache
def _ordinary(count: int) -> np.ndarray:
    """The sizes of `count` normal errors, at evenly spaced quantiles so that none is random."""
    sizes = [ORDINARY.inv_cdf(0.5 + (row + 0.5) / (2 * count)) for row in range(count)]
    # In tenths of a minute, so that the totals in the readings are exact.
    return np.round(sizes, 1)


@cache
def _ordinary_totals() -> np.ndarray:
    """Σ|e| and Σe² of the ordinary rows, for each length of the tail."""
    sizes = [_ordinary(ROWS - count) for count in range(MOST_IN_TAIL + 1)]
    return np.array([(values.sum(), values @ values) for values in sizes]).T


def _errors(size: float, count: float) -> np.ndarray:
    return np.append(_ordinary(ROWS - round(count)), np.full(round(count), size))


def draw(size: float, count: float) -> Scene:
    in_tail = round(count)
    errors = _errors(size, count)
    mae = metrics.mae(errors, PERFECT)
    rmse = metrics.rmse(errors, PERFECT)
    median = metrics.median_ae(errors, PERFECT)
    absolute, squared = _ordinary_totals()[:, in_tail]
    tail = f"{in_tail} × {number(size)}"
    bars = _bars(errors, size, in_tail)
    for name, value, colour in (
        ("median", median, "ink"),
        ("MAE", mae, "mae"),
        ("RMSE", rmse, "rmse"),
    ):
        bars.hline(value, colour)
        # Side by side, because the lines themselves can be only a pixel apart.
        start = {"median": 2, "MAE": 24, "RMSE": 42}[name]
        bars.label(start, value, name, colour, anchor="start", dy=-9)
    return Scene(
        [bars, _curve(size, in_tail, rmse / mae)],
        [
            Reading("Median |e|", median, unit="minutes"),
            Reading(
                "MAE", mae, "mae", working=f"({number(absolute)} + {tail}) / {ROWS}", unit="minutes"
            ),
            Reading(
                "RMSE",
                rmse,
                "rmse",
                working=f"√(({number(squared)} + {tail}²) / {ROWS})",
                unit="minutes",
            ),
            Reading("RMSE / MAE", rmse / mae),
        ],
        _verdict(errors, size, in_tail),
    )


def _bars(errors: np.ndarray, size: float, in_tail: int) -> Panel:
    panel = Panel(
        (0, ROWS + 3),
        (0, 92),
        "Deliveries, from smallest error to largest",
        "Size of the error (minutes)",
        title="How large? Drag the tail up or down",
    )
    start = ROWS - in_tail
    panel.area(np.linspace(0, start, start), errors[:start], "muted", opacity=0.45)
    panel.boxes(start, 0, ROWS, size, "model")
    middle = ROWS - in_tail / 2
    # To the right where there is room, away from the names of the three lines.
    across = 40 if in_tail >= ROWS / 3 else -40
    panel.label(middle, size, f"{number(size)} min", "model", dx=across, dy=-11)
    panel.handle(
        middle,
        size,
        "Size of the tail's errors",
        "model",
        moves_y="size",
        step=1,
        within_y=(10, 80),
    )
    return panel


def _curve(size: float, in_tail: int, ratio: float) -> Panel:
    panel = Panel(
        (-2, MOST_IN_TAIL + 2),
        (1, 3.6),
        f"Deliveries in the tail, of {ROWS}",
        "RMSE / MAE",
        title="How many? Drag along the curve",
    )
    counts, (absolute, squared) = np.arange(MOST_IN_TAIL + 1), _ordinary_totals()
    ratios = np.sqrt(ROWS * (squared + counts * size**2)) / (absolute + counts * size)
    panel.hline(NORMAL_RATIO, "muted")
    panel.label(4, NORMAL_RATIO, "normal errors: 1.25", "muted", anchor="start", dy=11)
    panel.line(counts, ratios, "ink")
    panel.label(MOST_IN_TAIL, 3.25, f"{in_tail} in the tail", "model", anchor="end")
    panel.handle(
        in_tail,
        ratio,
        "Deliveries in the tail",
        "model",
        moves_x="count",
        step=1,
        within_x=(0, MOST_IN_TAIL),
    )
    return panel


def _verdict(errors: np.ndarray, size: float, in_tail: int) -> str:
    if not in_tail:
        return "With no tail, the errors are normal, and RMSE is about 1.25 times MAE."
    squared = in_tail * size**2 / (errors @ errors)
    return (
        f"The tail is {in_tail}% of the deliveries, {in_tail * size / errors.sum():.1%} of the "
        f"absolute error and {squared:.1%} of the squared error."
    )


def _matches_the_firm(size: float, count: float) -> bool:
    errors = _errors(size, count)
    # Rounded as the readings are.
    mae = round(metrics.mae(errors, PERFECT), 2)
    rmse = round(metrics.rmse(errors, PERFECT), 2)
    return 3.5 <= mae <= 4.5 and 11 <= rmse <= 13


EXPLORER = Explorer(
    title="What makes RMSE three times MAE?",
    alt=(
        "The sizes of 100 errors in order: 85 of a few minutes, and a tail of 15 at 40 minutes. "
        "The median is about 2, MAE is 7.7 and RMSE is 15.7.",
        "RMSE / MAE against the number of deliveries in the tail. It starts at 1.25, climbs "
        "steeply to about 2.4, and then falls.",
    ),
    state={"size": 40.0, "count": 15.0},
    draw=draw,
    tasks=(
        Task(
            "Drag both rings until MAE is between 3.5 and 4.5, and RMSE is between 11 and 13.",
            "The firm's scores come from a few large errors: up to five, each of 45 minutes or more.",
            _matches_the_firm,
            {"size": 68.0, "count": 3.0},
        ),
        Task(
            "Put 50 or more deliveries in the tail. Does the ratio keep rising?",
            "No, it falls below 1.5. When large errors are common, they raise MAE as well as RMSE.",
            lambda size, count: count >= 50,
            {"count": 55.0},
        ),
        Task(
            "Leave just one delivery in the tail, and make its error 70 minutes or more.",
            "Compared with no tail, RMSE is about three times as large and MAE about a third larger. "
            "The median hardly changes.",
            lambda size, count: count == 1 and size >= 70,
            {"size": 72.0, "count": 1.0},
        ),
    ),
)
