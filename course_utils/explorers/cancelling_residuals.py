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
    bias = float(e.mean())
    size = metrics.mae(SOLD, predicted)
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
                "Mean absolute error",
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
        y_label="Total error (loaves)",
        title="Equal piles cancel",
        x_ticks={0: "Too low (e > 0)", 1: "Too high (e < 0)"},
        width=320,
    )
    for side, sizes in enumerate((e[e > 0], -e[e < 0])):
        tops = np.cumsum(sizes)
        panel.boxes(side - 0.3, tops - sizes, side + 0.3, tops, "mae")
        panel.label(side, sizes.sum(), number(sizes.sum()), "mae", dy=-10)
    return panel


def _verdict(bias: float, size: float) -> str:
    if size == 0:
        return "Every forecast is exactly right, so there is nothing to cancel."
    if bias == 0:
        return (
            f"The mean residual is zero, but the forecasts are wrong by {number(size)} loaves a day "
            "on average. The errors cancel."
        )
    direction = "low" if bias > 0 else "high"
    average = f"On average, the forecasts are too {direction} by {number(abs(bias))}."
    if abs(bias) == size:
        return f"{average} No error has the opposite sign, so nothing cancels."
    return f"{average} The mean absolute error is {number(size)}, so the errors partly cancel."


def _cancels_exactly(predicted: np.ndarray) -> bool:
    e = SOLD - predicted
    return bool(e.sum() == 0 and e.any())


def _hides_large_errors(predicted: np.ndarray) -> bool:
    e = SOLD - predicted
    return bool(abs(e.mean()) <= 1 and np.abs(e).mean() > 25)


EXPLORER = Explorer(
    title="Can bad forecasts have a mean residual of zero?",
    alt=(
        "Loaves sold and forecast on five days. Three forecasts are too low and two too high.",
        "The errors added up in two piles: 30 loaves too low, and 15 loaves too high.",
    ),
    state={"predicted": np.array([30.0, 60, 37, 48, 60])},
    draw=draw,
    tasks=[
        Task(
            "Make the mean residual exactly 0, with at least one forecast still wrong.",
            "The two piles are equal, so they cancel.",
            _cancels_exactly,
            {"predicted": np.array([30.0, 60, 37, 48, 75])},
        ),
        Task(
            "Get a mean absolute error above 25, with a mean residual from −1 to +1.",
            "Large errors cancel just as well as small errors.",
            _hides_large_errors,
            {"predicted": np.array([10.0, 95, 15, 40, 90])},
        ),
        Task(
            "Put every forecast below its dot.",
            "Nothing cancels now, so the two means are equal.",
            lambda predicted: (predicted < SOLD).all(),
            {"predicted": np.array([30.0, 50, 37, 48, 40])},
        ),
    ],
)
