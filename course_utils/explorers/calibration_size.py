"""Lesson 11: conformal coverage is right on average, and varies widely with a small calibration set."""

import math
from functools import cache

import numpy as np

from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

LEVEL = 0.9
SIZES = (5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000)
# Every coverage that a band might have, in percent.
COVERAGES = np.linspace(0, 100, 10_001)
LOWEST = 60


def rank(size: int) -> int:
    return math.ceil(LEVEL * (size + 1))


@cache
def _chance_below(size: int) -> np.ndarray:
    """For each of COVERAGES, the share of calibration sets whose band covers less.

    The k-th smallest of n independent values has a Beta(k, n + 1 − k) share of new values below it.
    """
    k = rank(size)
    middles = (COVERAGES[1:] + COVERAGES[:-1]) / 200
    logs = (k - 1) * np.log(middles) + (size - k) * np.log1p(-middles)
    running = np.append(0, np.cumsum(np.exp(logs - logs.max())))
    return running / running[-1]


@cache
def usual_range(size: int) -> tuple[float, float]:
    """The coverages between which nine calibration sets in ten fall."""
    if rank(size) > size:
        return 100, 100
    low, high = np.interp([0.05, 0.95], _chance_below(size), COVERAGES)
    return low, high


def draw(place: float) -> Scene:
    size = SIZES[round(place)]
    k = rank(size)
    low, high = usual_range(size)
    working = f"{k:,} / {size + 1:,}"
    return Scene(
        [_funnel(round(place)), _histogram(size)],
        [
            Reading("Rows, n", size, digits=0),
            Reading("k", k, working=f"{LEVEL} × {size + 1:,}, rounded up", digits=0),
            Reading(
                "Mean coverage", 100 * k / (size + 1), "model", working=working, unit="%", digits=1
            ),
        ],
        f"There is no {k}th smallest of {size} numbers. Only an infinitely wide band has the guarantee."
        if k > size
        else f"With {size:,} rows, nine calibration sets in ten give a band that covers between "
        f"{low:.1f}% and {high:.1f}% of new rows.",
    )


def _funnel(place: int) -> Panel:
    panel = Panel(
        (-0.6, len(SIZES) - 0.4),
        (LOWEST + 10, 102),
        "Rows in the calibration set",
        "Coverage of new rows, %",
        title="Range for nine sets in ten",
        x_ticks={index: number(SIZES[index]) for index in range(0, len(SIZES), 2)},
        y_ticks={share: str(share) for share in range(LOWEST + 10, 101, 10)},
        width=350,
        height=270,
    )
    places = np.arange(len(SIZES))
    lows, highs = np.transpose([*map(usual_range, SIZES)])
    panel.boxes(places - 0.3, lows, places + 0.3, highs, "muted", opacity=0.15)
    panel.boxes(place - 0.3, lows[place], place + 0.3, highs[place], "model", opacity=0.45)
    panel.hline(100 * LEVEL, "muted")
    rail = LOWEST + 12
    panel.line((0, len(SIZES) - 1), rail, "muted", width=1)
    panel.handle(
        place,
        rail,
        "Size of the calibration set",
        "model",
        moves_x="place",
        step=1,
        within_x=(0, len(SIZES) - 1),
    )
    return panel


def _histogram(size: int) -> Panel:
    edges = np.arange(LOWEST, 101)
    if rank(size) > size:
        shares = 100.0 * (edges[1:] == 100)
    else:
        shares = 100 * np.diff(np.interp(edges, COVERAGES, _chance_below(size)))
    panel = Panel(
        (LOWEST, 100),
        (0, max(20, 1.15 * shares.max())),
        "Coverage of new rows, %",
        "Share of the sets, %",
        title=f"Many sets of {size:,} rows",
        width=290,
        height=270,
    )
    seen = shares > 0.02
    panel.boxes(edges[:-1][seen], 0, edges[1:][seen], shares[seen], "model", opacity=0.45)
    panel.vline(100 * LEVEL, "muted")
    panel.label(100 * LEVEL, panel.y[1], "promised", "muted", anchor="end", dx=-5, dy=9)
    return panel


EXPLORER = Explorer(
    title="How many calibration rows?",
    alt=(
        "The range of coverage narrows around 90% as the calibration set grows from 10 rows to 2,000.",
        "With 50 rows, coverage is 90% on average, and usually between 83% and 96%.",
    ),
    state={"place": float(SIZES.index(50))},
    draw=draw,
    tasks=(
        Task(
            "Add rows until nine sets in ten give a coverage between 88% and 92%.",
            "You need many hundreds of rows. Four times as many rows only halves the spread.",
            lambda place: min(ends := usual_range(SIZES[round(place)])) >= 88 and max(ends) <= 92,
            {"place": float(SIZES.index(1000))},
        ),
        Task(
            "Set the size to 10 rows. Is the coverage still at least 90%?",
            "On average it is. But about one set in twenty gives a band that covers less than 75%.",
            lambda place: SIZES[round(place)] == 10,
            {"place": float(SIZES.index(10))},
        ),
        Task(
            "Find a size at which k is larger than the number of rows.",
            "The method gives no finite margin here. A 90% band needs at least 9 calibration rows.",
            lambda place: rank(SIZES[round(place)]) > SIZES[round(place)],
            {"place": 0.0},
        ),
    ),
)
