"""Lesson 11: coverage and width can each mislead, and the interval score weighs them together."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

LEVEL = 0.9
DAYS = 100
COLDEST = 5.0
HOTTEST = 30.0
MOST_BIKES = 260.0
# From 0 on the coldest day to 1 on the hottest.
WARMTH = np.linspace(0, 1, DAYS)
TEMPERATURE = COLDEST + (HOTTEST - COLDEST) * WARMTH
MEAN = 50 + 110 * WARMTH
SPREAD = 4 + 40 * WARMTH
RENTALS = np.round(MEAN + SPREAD * np.random.default_rng(4).normal(size=DAYS))
# The narrowest band, in bikes. It keeps the two handles at one end from overlapping.
SMALLEST_WIDTH = 26
QUARTERS = ("cold", "cool", "warm", "hot")


def _edge(corners: np.ndarray) -> np.ndarray:
    return corners[0] + (corners[1] - corners[0]) * WARMTH


def _inside(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    return (_edge(lower) <= RENTALS) & (_edge(upper) >= RENTALS)


def _width(lower: np.ndarray, upper: np.ndarray) -> float:
    return float(np.mean(upper - lower))


def _score(lower: np.ndarray, upper: np.ndarray) -> float:
    return metrics.interval_score(RENTALS, _edge(lower), _edge(upper), LEVEL)


def draw(lower: np.ndarray, upper: np.ndarray) -> Scene:
    inside = _inside(lower, upper)
    width = _width(lower, upper)
    score = _score(lower, upper)
    working = f"{number(width, 0)} width + {number(score - width, 1)} penalty"
    return Scene(
        [_band(lower, upper, inside), _quarters(inside)],
        [
            Reading("Coverage", 100 * inside.mean(), "model", unit="%", digits=0),
            Reading("Mean width", width, "model", unit="bikes", digits=0),
            Reading("Interval score", score, "pinball", working=working, digits=1),
        ],
        _verdict(lower, upper),
    )


def _band(lower: np.ndarray, upper: np.ndarray, inside: np.ndarray) -> Panel:
    panel = Panel(
        (COLDEST - 1, HOTTEST + 1),
        (-12, MOST_BIKES + 8),
        "Temperature, °C",
        "Bikes rented",
        title="◇ the band's corners     ● a day",
        width=430,
        height=270,
    )
    ends = (COLDEST, HOTTEST)
    panel.segments(TEMPERATURE, _edge(lower), TEMPERATURE, _edge(upper), "grid", width=4)
    for corners in (lower, upper):
        panel.line(ends, corners, "model")
    nearest = np.clip(RENTALS, _edge(lower), _edge(upper))
    x, y = TEMPERATURE[~inside], RENTALS[~inside]
    panel.segments(x, nearest[~inside], x, y, "pinball", width=1.5)
    panel.points(TEMPERATURE[inside], RENTALS[inside], "ink", radius=2.2)
    panel.points(x, y, "pinball", radius=3.2)
    for end, side in enumerate(("cold", "hot")):
        reach = {
            "lower": (0.0, upper[end] - SMALLEST_WIDTH),
            "upper": (lower[end] + SMALLEST_WIDTH, MOST_BIKES),
        }
        for key, corners in (("lower", lower), ("upper", upper)):
            panel.handle(
                ends[end],
                corners[end],
                f"The {key} edge at the {side} end",
                "model",
                moves_y=(key, end),
                step=2,
                within_y=reach[key],
                shape="diamond",
            )
    return panel


def _quarters(inside: np.ndarray) -> Panel:
    panel = Panel(
        (-0.6, 3.6),
        (0, 112),
        "25 days each",
        title="Coverage, %",
        x_ticks=dict(enumerate(QUARTERS)),
        y_ticks={0: "0", 50: "50", 90: "90"},
        width=210,
        height=270,
    )
    covered = 100 * inside.reshape(4, -1).mean(axis=1)
    places = np.arange(4)
    panel.boxes(places - 0.36, 0, places + 0.36, covered, "model")
    panel.hline(100 * LEVEL, "muted")
    for place, share in enumerate(covered):
        panel.label(place, 107, number(share, 0), "model")
    return panel


def _verdict(lower: np.ndarray, upper: np.ndarray) -> str:
    above = np.sum(_edge(upper) < RENTALS)
    below = np.sum(_edge(lower) > RENTALS)
    if not above + below:
        return "No day is outside, so there is no penalty, and the score equals the mean width."
    return (
        f"Days above the band: {above}. Days below it: {below}. "
        "The farther outside a day is, the more it adds to the penalty."
    )


EXPLORER = Explorer(
    title="Shape a 90% band",
    alt=(
        "Rentals on 100 days rise and spread out as the temperature rises. A band that is 96 bikes wide "
        "everywhere covers 90 of them, and scores 123.",
        "That band covers all of the cold days, and 68% of the hot ones.",
    ),
    state={"lower": np.array([2.0, 112]), "upper": np.array([98.0, 208])},
    draw=draw,
    tasks=(
        Task(
            "Cover every day, with a mean width of 160 or more.",
            "The coverage is perfect, but the band is too wide to be useful. Its score is worse "
            "than at first.",
            lambda lower, upper: _inside(lower, upper).all() and _width(lower, upper) >= 160,
            {"lower": np.array([0.0, 20]), "upper": np.array([160.0, 250])},
        ),
        Task(
            "Reduce the mean width to 30 or less.",
            "Many days are now outside. The penalty adds far more to the score than the smaller width saves.",
            lambda lower, upper: _width(lower, upper) <= 30,
            {"lower": np.array([36.0, 146]), "upper": np.array([62.0, 174])},
        ),
        Task(
            "Bring the interval score below 100.",
            "The band is wider where the days vary more, and it still leaves a few days outside.",
            lambda lower, upper: _score(lower, upper) < 99.95,
            {"lower": np.array([36.0, 90]), "upper": np.array([62.0, 230])},
        ),
    ),
)
