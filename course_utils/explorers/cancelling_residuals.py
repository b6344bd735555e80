"""Lesson 01: residuals of opposite signs cancel, however large they are."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri")
SOLD = np.array([40.0, 55, 45, 60, 50])
POSITIONS = np.arange(len(DAYS))


def draw(predicted: np.ndarray) -> Scene:
    e = metrics.residuals(SOLD, predicted)
    bias, size = float(e.mean()), metrics.mae(SOLD, predicted)
    return Scene(
        [_forecasts(predicted, e), _totals(e)],
        [
            Reading(
                "Mean residual",
                bias,
                working=f"({' + '.join(map(number, e)).replace('+ −', '− ')}) / 5",
                unit="loaves",
                digits=1,
            ),
            Reading(
                "Mean size of miss",
                size,
                "mae",
                working=f"({' + '.join(number(abs(value)) for value in e)}) / 5",
                unit="loaves",
                digits=1,
            ),
        ],
        _verdict(bias, size),
    )


def _forecasts(predicted: np.ndarray, e: np.ndarray) -> Panel:
    panel = Panel(
        (-0.5, 4.8),
        (-5, 105),
        y_label="Loaves",
        title="● sold     ◇ forecast: drag these",
        x_ticks=dict(enumerate(DAYS)),
        width=370,
    )
    panel.segments(POSITIONS, SOLD, POSITIONS, predicted, "muted")
    panel.points(POSITIONS, SOLD, "ink")
    for day, name in enumerate(DAYS):
        middle = (SOLD[day] + predicted[day]) / 2
        panel.label(day, middle, number(e[day], signed=True), anchor="start", dx=15)
        panel.handle(
            day,
            predicted[day],
            f"Forecast for {name}",
            "model",
            moves_y=("predicted", day),
            step=1,
            within_y=(0, 100),
            shape="diamond",
        )
    return panel


def _totals(e: np.ndarray) -> Panel:
    panel = Panel(
        (-0.6, 1.6),
        (0, max(100, 50 * np.ceil(max(e[e > 0].sum(), -e[e < 0].sum()) / 45))),
        y_label="Loaves missed, stacked up",
        title="Level piles cancel out",
        x_ticks={0: "Too low (e > 0)", 1: "Too high (e < 0)"},
        width=320,
    )
    for side, misses in enumerate((e[e > 0], -e[e < 0])):
        tops = np.cumsum(misses)
        panel.boxes(side - 0.3, tops - misses, side + 0.3, tops, "mae")
        panel.label(side, misses.sum(), number(misses.sum()), "mae", dy=-10)
    return panel


def _verdict(bias: float, size: float) -> str:
    if size == 0:
        return "Every forecast is exactly right, so there is nothing to cancel."
    if bias == 0:
        return (
            f"The mean residual is zero, yet the forecasts miss by {number(size)} loaves a day "
            "on average. The misses cancel."
        )
    lean = f"The forecasts run too {'low' if bias > 0 else 'high'}, by {number(abs(bias))} a day."
    if abs(bias) == size:
        return f"{lean} No miss goes the other way, so nothing cancels."
    return f"{lean} They miss by {number(size)} on average, but the misses partly cancel."


def _cancels(predicted: np.ndarray, within: float, missing_by: float) -> bool:
    e = SOLD - predicted
    return abs(e.mean()) <= within and np.abs(e).mean() > missing_by


EXPLORER = Explorer(
    title="Can bad forecasts average out to zero?",
    alt=(
        "Loaves sold and forecast on five days. Three forecasts are too low and two too high.",
        "The misses stacked in two piles: 30 loaves too low against 15 too high.",
    ),
    state={"predicted": np.array([30.0, 60, 37, 48, 60])},
    draw=draw,
    tasks=[
        Task(
            "Move one forecast until the mean residual is 0.",
            "Level piles cancel, yet the forecasts are still wrong.",
            lambda predicted: _cancels(predicted, within=0.2, missing_by=1),
            {"predicted": np.array([30.0, 60, 37, 48, 75])},
        ),
        Task(
            "Keep the mean residual near 0, with a mean size over 25.",
            "Huge misses cancel just as well as small ones.",
            lambda predicted: _cancels(predicted, within=1, missing_by=25),
            {"predicted": np.array([10.0, 95, 15, 40, 90])},
        ),
        Task(
            "Put every forecast below its dot.",
            "With every forecast too low, the two means are equal.",
            lambda predicted: (predicted < SOLD).all(),
            {"predicted": np.array([30.0, 50, 37, 48, 40])},
        ),
    ],
)
