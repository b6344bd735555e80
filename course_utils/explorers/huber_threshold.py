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
    loss = metrics.huber([e], [0], delta)
    slope = float(np.clip(e, -delta, delta))
    size = number(abs(e))
    d = number(delta)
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
    panel.handle(e, loss, "The residual", "huber", moves_x="e", step=0.1, within_x=_RESIDUALS)
    return panel


def _slopes(e: float, delta: float, slope: float) -> Panel:
    panel = _frame((-13, 14), "Pull", "The pull: the slope of the loss", delta)
    panel.line(_RESIDUALS, _RESIDUALS, "rmse", dashed=True)
    panel.segments([-10, 0], [-1, 1], [0, 10], [-1, 1], "mae", dashed=True)
    panel.line([-10, -delta, delta, 10], [-delta, -delta, delta, delta], "huber", width=3)
    panel.label(8.5, 8.5, "½e²", "rmse", anchor="end", dx=-10, dy=-4)
    panel.label(10, 1, "|e|", "mae", anchor="end", dx=-2, dy=13 * _side(delta))
    panel.label(-10, -delta, "Huber", "huber", anchor="start", dx=6, dy=13 * _side(delta))
    panel.handle(
        e,
        slope,
        "The residual, on the plot of the pull",
        "huber",
        moves_x="e",
        step=0.1,
        within_x=_RESIDUALS,
    )
    return panel


def _verdict(e: float, delta: float) -> str:
    if e == 0:
        return "With no error there is no loss and no pull."
    if abs(e) < delta:
        return "Within δ, Huber loss is half the squared error, and the pull equals the residual."
    if abs(e) == delta:
        return "The size of the error is exactly δ. Both pieces give the same loss and the same pull here."
    return (
        f"Beyond δ the loss grows in a straight line. The size of the pull is limited to {number(delta)}. "
        f"Under ½e² it would be {number(abs(e))}."
    )


EXPLORER = Explorer(
    title="Where does the curve become a line?",
    alt=(
        "With δ = 3, Huber loss follows ½e² between −3 and 3, and continues in straight lines.",
        "Huber's pull equals e between −3 and 3, and is constant outside that range.",
    ),
    state={"e": 2.0, "delta": 3.0},
    draw=draw,
    controls=[Slider("delta", "δ (minutes)", 0.1, 10.0, 0.1)],
    tasks=[
        Task(
            "With δ at 3, drag the residual above 7 or below −7. Watch the loss and the pull.",
            "Beyond δ the loss continues to grow, but the size of the pull stays at 3.",
            lambda e, delta: round(delta, 9) == 3 and abs(e) > 7,
            {"e": 9.0},
        ),
        Task(
            "Slide δ up to 10. Which other loss does Huber loss match?",
            "Every error shown is now within δ, so Huber loss matches squared loss, ½e².",
            lambda e, delta: round(delta, 9) == 10,
            {"e": 9.0, "delta": 10.0},
        ),
        Task(
            "Slide δ down to 1 or less. Which other loss has almost the same shape?",
            "Absolute loss, |e|. Both look like a V, and almost every error pulls equally hard.",
            lambda e, delta: round(delta, 9) <= 1,
            {"e": 9.0, "delta": 1.0},
        ),
    ],
)
