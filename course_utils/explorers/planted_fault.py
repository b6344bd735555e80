"""Lesson 13: each fault has a shape in one residual plot, and may hide in the others."""

from functools import cache

import numpy as np

from course_utils import metrics
from course_utils.charts import residual_views
from course_utils.charts.panel import Panel
from course_utils.charts.scene import Explorer, Reading, Scene, Switch, Task
from course_utils.datasets.holdouts import Table, houses

ROWS = 150
HEIGHT = 250
VIEWS = {
    "Prediction": residual_views.by_prediction,
    "Row": residual_views.by_row,
    "Segment": residual_views.by_segment,
}
# For each fault: the views in which it has a shape, what that is, and how it looks in the others.
_SEEN = {
    "Bias": (
        tuple(VIEWS),
        "The whole strip moves away from zero, and stays horizontal and narrow.",
        "",
    ),
    "Segment": (
        ("Segment",),
        "The Gilbert neighbourhood has left the strip, and the other four have not moved.",
        "Some houses have left the strip, but this plot does not show what they have in common.",
    ),
    "Drift": (
        ("Row",),
        "The residuals start around zero, and rise as time passes.",
        "In this plot, drift looks like a constant bias with a wider strip.",
    ),
    "Stretch": (
        ("Prediction",),
        "The predictions are spread too wide: low ones are too low, and high ones are too high.",
        "In this plot, the errors only look larger.",
    ),
    "Leak": (
        tuple(VIEWS),
        "Houses that the model remembers have an error of exactly 0. The others have not moved.",
        "",
    ),
}


@cache
def _sound() -> Table:
    table = houses()
    ordinary = np.flatnonzero(np.abs(table.e) < 3 * table.e.std())
    return table.rows(ordinary[2::6][:ROWS])


def spoiled(fault: str, size: float) -> Table:
    """The sound table, with from 0 to 100% of a large fault."""
    y, y_hat, segment = _sound()
    share = size / 100
    rows = np.arange(ROWS)
    change = {
        "Bias": -35 * share,
        "Segment": -60 * share * (segment == "Gilbert"),
        "Drift": -60 * share * rows / ROWS,
        "Stretch": 0.8 * share * (y_hat - y_hat.mean()),
        "Leak": (y - y_hat) * (rows * 0.618 % 1 < 0.6 * share),
    }
    return Table(y, y_hat + change[fault], segment)


def _mae(fault: str, size: float) -> float:
    return metrics.mae(*spoiled(fault, size)[:2])


@cache
def _curve(fault: str) -> list[float]:
    return [_mae(fault, size) for size in range(0, 101, 2)]


def draw(fault: str, view: str, size: float) -> Scene:
    table = spoiled(fault, size)
    mae = _mae(fault, size)
    across = {"x": (35, 360)} if view == "Prediction" else {}
    residuals, _ = VIEWS[view](table, y=(-110, 110), width=370, height=HEIGHT, **across)
    dial = Panel(
        (0, 100),
        (0, 40),
        "Size of the fault, %",
        "MAE ($1,000s)",
        title="Drag along the curve",
        x_ticks={0: "0", 50: "50", 100: "100"},
        width=260,
        height=HEIGHT,
    )
    dial.hline(_curve(fault)[0], "muted")
    dial.label(
        100, _curve(fault)[0], "no fault", "muted", anchor="end", dy=-9 if fault == "Leak" else 11
    )
    dial.line(np.arange(0, 101, 2), _curve(fault), "mae")
    dial.handle(size, mae, "Size of the fault", "mae", moves_x="size", step=2)
    telling, shape, disguise = _SEEN[fault]
    sentence = shape if view in telling else disguise
    if size < 30:
        sentence = (
            "A fault this small is hard to tell from chance." if size else "There is no fault."
        )
    readings = [
        Reading("MAE", mae, "mae", digits=1),
        Reading("RMSE", metrics.rmse(table.y, table.y_hat), "rmse", digits=1),
        Reading("Mean residual", table.e.mean(), digits=1),
    ]
    return Scene([residuals, dial], readings, sentence)


EXPLORER = Explorer(
    title="Add a fault, then look for it",
    alt=(
        "The residuals of 150 house prices against their predictions: a horizontal strip, most of it "
        "above zero.",
        "MAE against the size of the bias. It rises slowly at first, and then steadily.",
    ),
    state={"fault": "Bias", "view": "Prediction", "size": 40.0},
    draw=draw,
    controls=[Switch("fault", "Fault", tuple(_SEEN)), Switch("view", "Plot by", tuple(VIEWS))],
    tasks=[
        Task(
            "Choose Drift, with a size of 50% or more. Find the plot in which it differs from a bias.",
            "Only the plot by row shows the rise. In the other two, drift looks like a constant bias.",
            lambda fault, view, size: (fault, view) == ("Drift", "Row") and size >= 50,
            {"fault": "Drift", "view": "Row", "size": 90.0},
        ),
        Task(
            "Raise MAE above 20, with a mean residual between −2 and 2.",
            "Predictions that are spread too wide have errors in both directions, which cancel in the mean.",
            lambda fault, view, size: (
                round(_mae(fault, size), 1) > 20
                and abs(round(spoiled(fault, size).e.mean(), 1)) <= 2
            ),
            {"fault": "Stretch", "view": "Prediction", "size": 90.0},
        ),
        Task(
            "Use a fault to bring MAE below 8.",
            "Data leakage improves the score, so you must check a good score too.",
            lambda fault, view, size: round(_mae(fault, size), 1) < 8,
            {"fault": "Leak", "view": "Prediction", "size": 90.0},
        ),
    ],
)
