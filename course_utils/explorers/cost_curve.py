"""Lesson 10: the cost of an error decides which of the bike forecasts is best."""

from functools import cache

import numpy as np

from course_utils import datasets
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

MODELS = ("linear", "forest", "boosting", "usual")
MISSES = np.array([-200.0, -100, 100, 200])  # the residuals whose costs are dragged
EDGE = 240


def cost_of(e: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Straight lines through the points and the origin; past the outer ones, in proportion."""
    between = np.interp(e, np.insert(MISSES, 2, 0), np.insert(costs, 2, 0))
    return between * np.maximum(1, np.abs(e) / MISSES[-1])


def mean_costs(costs: np.ndarray) -> dict[str, float]:
    return {name: float(cost_of(e, costs).mean()) for name, e in _residuals().items()}


def draw(costs: np.ndarray) -> Scene:
    means = mean_costs(costs)
    best, second = sorted(means, key=means.__getitem__)[:2]
    winner = best if means[best] < means[second] else None
    readings = [
        Reading(name, means[name], "model" if name == winner else "ink", unit="dollars", digits=1)
        for name in MODELS
    ]
    sentence = "No miss costs anything, so any forecast will do."
    if winner:
        close = number(means[best], 1) == number(means[second], 1)
        lead = f"by a hair over {second}" if close else f"then {second}"
        sentence = f"{_shape(costs)} The cheapest is {best}, {lead}."
    return Scene([_curve(costs), _bars(means, winner)], readings, sentence)


@cache
def _residuals() -> dict[str, np.ndarray]:
    table = datasets.columns("bike_predictions.csv")
    return {name: table["rentals"] - table[name] for name in MODELS}


def _curve(costs: np.ndarray) -> Panel:
    panel = Panel(
        (-EDGE, EDGE),
        (-20, 620),
        "Residual (bikes)",
        "Cost of the miss (dollars)",
        title="What a miss costs: drag the points",
    )
    e = np.array([-EDGE, *np.insert(MISSES, 2, 0), EDGE])
    panel.line(e, np.abs(e), "muted", width=1.5, dashed=True)
    panel.line(e, cost_of(e, costs), "ink")
    panel.label(-110, 610, "forecast too high", "muted")
    panel.label(110, 610, "forecast too low", "muted")
    for index, (miss, cost) in enumerate(zip(MISSES, costs, strict=True)):
        panel.label(miss, cost, f"${number(cost)}", dx=-12 * np.sign(miss), dy=-18)
        name = f"Cost of a forecast {abs(miss):g} too {'low' if miss > 0 else 'high'}"
        panel.handle(miss, cost, name, "ink", moves_y=("costs", index), step=5, within_y=(0, 500))
    return panel


def _bars(means: dict[str, float], winner: str | None) -> Panel:
    panel = Panel(
        (-0.6, len(MODELS) - 0.4),
        (0, max(60, 60 * np.ceil(max(means.values()) / 54))),
        y_label="Mean cost (dollars an hour)",
        title="What each forecast would have cost",
        x_ticks=dict(enumerate(MODELS)),
    )
    for place, (name, mean) in enumerate(means.items()):
        colour = "model" if name == winner else "muted"
        panel.boxes(
            place - 0.3, 0, place + 0.3, mean, colour, opacity=0.6 if name == winner else 0.2
        )
        panel.label(place, mean, number(mean, 1), colour, dy=-10)
    return panel


def _shape(costs: np.ndarray) -> str:
    per_bike = costs / np.abs(MISSES)
    too_high, too_low = costs[:2], costs[:1:-1]
    if np.ptp(per_bike) == 0:
        return "Every bike of error costs the same, so this ranks the models as MAE does."
    if (too_high == too_low).all():
        more = "more" if per_bike[0] > per_bike[1] else "less"
        return f"Both directions cost the same, and a large miss costs {more} for each bike."
    if (too_low >= too_high).all() or (too_low <= too_high).all():
        side = "low" if too_low.sum() > too_high.sum() else "high"
        return f"The cost is lopsided: forecasting too {side} is the dearer mistake."
    return "Which direction is dearer depends on the size of the miss."


def _ranking(costs: np.ndarray) -> list[str]:
    """The cheapest first."""
    means = mean_costs(costs)
    return sorted(means, key=means.__getitem__)


EXPLORER = Explorer(
    title="Would another cost change the winner?",
    alt=(
        "The cost of a miss against its residual: a V, at one dollar a bike in both directions.",
        "Mean cost of four forecasts. Boosting is cheapest at 30.7 and linear dearest at 40.2.",
    ),
    state={"costs": np.abs(MISSES)},
    draw=draw,
    tasks=(
        Task(
            "Make large misses dearer: raise both outer points to about $400.",
            "That is close to squared error, and boosting stays the cheapest.",
            lambda costs: (
                min(costs[0], costs[3]) >= 3 * max(costs[1], costs[2], 100)
                and _ranking(costs)[0] == "boosting"
            ),
            {"costs": np.array([400.0, 100, 100, 400])},
        ),
        Task(
            "Make one direction cheaper than the other, until forest wins.",
            "The forest tends to forecast too high, which helps when running short is what hurts.",
            lambda costs: _ranking(costs)[0] == "forest" and costs[:2].sum() < costs[2:].sum(),
            {"costs": np.array([50.0, 25, 100, 200])},
        ),
        Task(
            "Can you make boosting the dearest of the four?",
            "The others lean further towards too high, which now pays. A ranking belongs to its cost.",
            lambda costs: _ranking(costs)[-1] == "boosting" and costs[:2].sum() < costs[2:].sum(),
            {"costs": np.array([0.0, 0, 100, 200])},
        ),
    ),
)
