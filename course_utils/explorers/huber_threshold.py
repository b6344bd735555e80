"""Lesson 06: Huber loss and its slope, as δ and one residual move."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task

_RESIDUALS = (-10, 10)
_GRID = np.linspace(*_RESIDUALS, 101)
_E_LABEL = "Residual e (minutes)"


def draw(e: float, delta: float) -> Scene:
    # A slider reports 0.30000000000000004 where a drag reports 0.3.
    delta = round(delta, 9)
    loss, slope = metrics.huber([e], [0], delta), float(np.clip(e, -delta, delta))
    size, d = number(abs(e)), number(delta)
    return Scene(
        [_losses(e, delta, loss), _slopes(e, delta, slope)],
        [
            Reading(
                "Huber loss",
                loss,
                "huber",
                working=f"½ × {size}²" if abs(e) <= delta else f"{d} × ({size} − ½ × {d})",
                digits=_exact_digits(loss),
            ),
            Reading(
                "½e²", e**2 / 2, "rmse", working=f"½ × {size}²", digits=_exact_digits(e**2 / 2)
            ),
            Reading(
                "Huber's pull",
                slope,
                "huber",
                working="e" if abs(e) <= delta else "δ" if e > 0 else "−δ",
                digits=1,
            ),
        ],
        _verdict(e, delta),
    )


def _exact_digits(loss: float) -> int:
    """With e and δ in tenths, a loss needs three decimals at most."""
    return 3 if round(1000 * loss) % 10 else 2


def _frame(y: tuple[float, float], y_label: str, title: str, delta: float) -> Panel:
    panel = Panel((-11, 11), y, _E_LABEL, y_label, title=title)
    panel.boxes(-delta, y[0] - 5, delta, y[1] + 5, "huber", opacity=0.08)
    panel.label(-delta, y[1], "−δ", "huber", anchor="end", dx=-3, dy=6)
    panel.label(delta, y[1], "δ", "huber", anchor="start", dx=3, dy=6)
    return panel


def _side(delta: float) -> int:
    """Huber crosses |e| at δ = 1, so their labels change sides there to stay off each other."""
    return 1 if delta >= 1 else -1


def _losses(e: float, delta: float, loss: float) -> Panel:
    panel = _frame((0, 60), "Loss", "The loss: drag the point sideways", delta)
    capped = np.minimum(abs(_GRID), delta)
    huber = capped * (abs(_GRID) - capped / 2)
    panel.line(_GRID, _GRID**2 / 2, "rmse", dashed=True)
    panel.line(_GRID, abs(_GRID), "mae", dashed=True)
    panel.line(_GRID, huber, "huber", width=3)
    panel.label(8.8, 8.8**2 / 2, "½e²", "rmse", anchor="end", dx=-8)
    panel.label(10, 10, "|e|", "mae", anchor="end", dx=-2, dy=15 * _side(delta))
    panel.label(_GRID[15], huber[15], "Huber", "huber", anchor="end", dx=-4, dy=9 * _side(delta))
    panel.handle(e, loss, "The residual", "huber", moves_x="e", step=0.1)
    return panel


def _slopes(e: float, delta: float, slope: float) -> Panel:
    panel = _frame((-13, 14), "Slope of the loss", "Its slope: how hard the row pulls", delta)
    panel.line(_RESIDUALS, _RESIDUALS, "rmse", dashed=True)
    panel.segments([-10, 0], [-1, 1], [0, 10], [-1, 1], "mae", dashed=True)
    panel.line([-10, -delta, delta, 10], [-delta, -delta, delta, delta], "huber", width=3)
    panel.label(8.5, 8.5, "½e²", "rmse", anchor="end", dx=-10, dy=-4)
    panel.label(10, 1, "|e|", "mae", anchor="end", dx=-2, dy=13 * _side(delta))
    panel.label(-10, -delta, "Huber", "huber", anchor="start", dx=6, dy=13 * _side(delta))
    panel.handle(e, slope, "The residual, on the slope", "huber", moves_x="e", step=0.1)
    return panel


def _verdict(e: float, delta: float) -> str:
    if e == 0:
        return "With no miss there is no loss and no pull."
    if abs(e) < delta:
        return "Within δ, Huber loss is half the squared error, and the pull grows with the miss."
    if abs(e) == delta:
        return "The miss is exactly δ. Both pieces give the same loss and the same slope here."
    return (
        f"Beyond δ the loss grows in a straight line. The pull is capped at {number(delta)}, "
        f"where ½e² would pull with {number(abs(e))}."
    )


EXPLORER = Explorer(
    title="Where does the curve become a line?",
    alt=(
        "With δ = 3, Huber loss follows ½e² between −3 and 3, and continues in straight lines.",
        "Its slope rises with e between −3 and 3, and is flat outside.",
    ),
    state={"e": 2.0, "delta": 3.0},
    draw=draw,
    controls=[Slider("delta", "δ (minutes)", 0.1, 10.0, 0.1)],
    tasks=[
        Task(
            "Drag the residual far out, to either side, and watch its pull.",
            "Beyond δ the loss keeps growing, but the pull does not.",
            lambda e, delta: abs(e) >= max(delta + 2, 7),
            {"e": 9.0},
        ),
        Task(
            "Slide δ to its largest. Which loss does Huber's become?",
            "With every miss inside δ, it is half the squared error.",
            lambda e, delta: delta >= max(abs(e), 9.5) - 1e-9,
            {"e": 9.0, "delta": 10.0},
        ),
        Task(
            "Slide δ down to 1 or less. Which loss has the same shape now?",
            "It is nearly a V, like |e|: almost every miss pulls equally hard.",
            lambda e, delta: delta < 1.05,
            {"e": 9.0, "delta": 1.0},
        ),
    ],
)
