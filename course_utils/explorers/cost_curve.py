"""Lesson 10: the cost of an error decides which of the bike forecasts is best."""

from functools import cache

import numpy as np

from course_utils import datasets
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

MODELS = ("linear", "forest", "boosting", "usual")
RESIDUALS = np.array([-200.0, -100, 100, 200])  # the residuals whose costs are dragged
EDGE = 240


def cost_of(e: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Straight lines through the points and the origin; past the outer ones, in proportion."""
    between = np.interp(e, np.insert(RESIDUALS, 2, 0), np.insert(costs, 2, 0))
    return between * np.maximum(1, np.abs(e) / RESIDUALS[-1])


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
    sentence = "No error costs anything, so all the forecasts are equally good."
    if winner:
        close = number(means[best], 1) == number(means[second], 1)
        lead = f"very slightly ahead of {second}" if close else f"followed by {second}"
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
        "Cost of the error (dollars)",
        title="What an error costs: drag the points",
    )
    e = np.array([-EDGE, *np.insert(RESIDUALS, 2, 0), EDGE])
    panel.line(e, np.abs(e), "muted", width=1.5, dashed=True)
    panel.line(e, cost_of(e, costs), "ink")
    panel.label(-110, 610, "forecast too high", "muted")
    panel.label(110, 610, "forecast too low", "muted")
    for index, (residual, cost) in enumerate(zip(RESIDUALS, costs, strict=True)):
        panel.label(residual, cost, f"${number(cost)}", dx=-12 * np.sign(residual), dy=-18)
        name = f"Cost of a forecast {abs(residual):g} too {'low' if residual > 0 else 'high'}"
        panel.handle(
            residual, cost, name, "ink", moves_y=("costs", index), step=5, within_y=(0, 500)
        )
    return panel


def _bars(means: dict[str, float], winner: str | None) -> Panel:
    panel = Panel(
        (-0.6, len(MODELS) - 0.4),
        (0, max(60, 60 * np.ceil(max(means.values()) / 54))),
        y_label="Mean cost (dollars per hour)",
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
    per_bike = costs / np.abs(RESIDUALS)
    too_high, too_low = costs[:2], costs[:1:-1]
    if np.ptp(per_bike) == 0:
        return "Every bike of error costs the same, so this ranks the models as MAE does."
    if (too_high == too_low).all():
        more = "more" if per_bike[0] > per_bike[1] else "less"
        return f"Both directions cost the same, and a large error costs {more} for each bike."
    if (too_low >= too_high).all() or (too_low <= too_high).all():
        side = "low" if too_low.sum() > too_high.sum() else "high"
        return f"The cost is asymmetric: forecasting too {side} is more expensive."
    return "Which direction is more expensive depends on the size of the error."


def _ranking(costs: np.ndarray) -> list[str]:
    """The cheapest first."""
    means = mean_costs(costs)
    return sorted(means, key=means.__getitem__)


def _only_outer_points_raised(costs: np.ndarray) -> bool:
    outer = costs[[0, 3]]
    return bool((costs[1:3] == 100).all() and (outer >= 380).all() and (outer <= 420).all())


def _only_left_points_lowered(costs: np.ndarray) -> bool:
    at_first = np.abs(RESIDUALS)
    return bool((costs[:2] <= at_first[:2]).all() and (costs[2:] == at_first[2:]).all())


EXPLORER = Explorer(
    title="Would another cost change the winner?",
    alt=(
        "The cost of an error against its residual: a V, at one dollar a bike in both directions.",
        "Mean cost of four forecasts. Boosting is cheapest at 30.7 and linear most expensive at 40.2.",
    ),
    state={"costs": np.abs(RESIDUALS)},
    draw=draw,
    tasks=(
        Task(
            "Press Reset, then raise only the two outer points, each to between $380 and $420.",
            "This cost is close to squared error, and boosting is still the cheapest.",
            _only_outer_points_raised,
            {"costs": np.array([400.0, 100, 100, 400])},
        ),
        Task(
            "Press Reset, then lower only the points on the left, until forest is the cheapest.",
            "Forest tends to forecast too high, and errors in that direction now cost less.",
            lambda costs: _only_left_points_lowered(costs) and _ranking(costs)[0] == "forest",
            {"costs": np.array([50.0, 25, 100, 200])},
        ),
        Task(
            "Press Reset, then lower only the points on the left, until boosting is the most expensive.",
            "On average, the other three predict higher than boosting does, and too high is now the "
            "cheap error. The ranking depends on the cost.",
            lambda costs: _only_left_points_lowered(costs) and _ranking(costs)[-1] == "boosting",
            {"costs": np.array([0.0, 0, 100, 200])},
        ),
    ),
)
