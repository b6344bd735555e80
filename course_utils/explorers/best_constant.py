"""Lesson 03: the MSE of a constant is lowest at the mean, and its MAE at the median."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Anchor, Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Switch, Task

CUSTOMERS = {"five": 5, "six": 6}
MINUTES = (0, 60)
STEP = 0.5
WAITS = np.array([8.0, 12, 15, 21, 44, 32])
GRID = np.linspace(*MINUTES, 61)
# The waits stand in rows below the curve, each this share of the curve's height apart.
ROW_GAP = 0.11


def draw(c: float, waits: np.ndarray, customers: str) -> Scene:
    y = waits[: CUSTOMERS[customers]]
    n, y_hat = len(y), np.full(len(y), c)
    sizes = [number(size) for size in np.abs(y - c)]
    mse, mae = metrics.mse(y, y_hat), metrics.mae(y, y_hat)
    middle = _middle_two(waits, customers)
    return Scene(
        [_squared(y, c, mse), _absolute(y, c, mae, *middle)],
        [
            Reading(
                "MSE", mse, "rmse", working=f"({'² + '.join(sizes)}²) / {n}", unit="minutes squared"
            ),
            Reading("MAE", mae, "mae", working=f"({' + '.join(sizes)}) / {n}", unit="minutes"),
        ],
        f"{_about_mse(c, y.mean())} {_about_mae(y, c, *middle)}",
    )


def _middle_two(waits: np.ndarray, customers: str) -> np.ndarray:
    """The ends of the range in which MAE is lowest. They are one wait if the count is odd."""
    n = CUSTOMERS[customers]
    return np.sort(waits[:n])[[(n - 1) // 2, n // 2]]


def _squared(y: np.ndarray, c: float, mse: float) -> Panel:
    panel = _panel("MSE of every possible constant", "MSE (minutes squared)", top=1000, tick=250)
    panel.line(GRID, ((y - GRID[:, None]) ** 2).mean(axis=1), "rmse")
    _mark_lowest(panel, y.mean(), y.mean(), y.var(), "mean", "rmse")
    _add_handles(panel, y, c, mse, "rmse", "MSE")
    return panel


def _absolute(y: np.ndarray, c: float, mae: float, low: float, high: float) -> Panel:
    panel = _panel("MAE of every possible constant", "MAE (minutes)", top=40, tick=10)
    corners = np.sort([*MINUTES, *y])
    panel.line(corners, np.abs(y - corners[:, None]).mean(axis=1), "mae")
    _mark_lowest(panel, low, high, np.abs(y - low).mean(), "median", "mae")
    _add_handles(panel, y, c, mae, "mae", "MAE")
    return panel


def _panel(title: str, y_label: str, top: int, tick: int) -> Panel:
    return Panel(
        MINUTES,
        (-7 * ROW_GAP * top, top),
        "Minutes (○ a wait, ◇ the constant c)",
        y_label,
        title=title,
        y_ticks={value: number(value) for value in range(0, top + 1, tick)},
        width=350,
        height=330,
    )


def _mark_lowest(
    panel: Panel, low: float, high: float, score: float, name: str, colour: str
) -> None:
    panel.segments([low, high], 0, [low, high], score, colour, width=1.5, dashed=True)
    panel.line([low, high], score, colour, width=5)
    panel.points([low, high], score, colour, radius=3.5)
    where = number(low) if low == high else f"{number(low)} to {number(high)}"
    middle = (low + high) / 2
    panel.label(middle, score, f"{name} {where}", colour, anchor=_anchor(middle, "middle"), dy=-32)


def _add_handles(
    panel: Panel, y: np.ndarray, c: float, score: float, colour: str, metric: str
) -> None:
    rows = -ROW_GAP * panel.y[1] * (1.3 + np.arange(len(y)))
    panel.segments(c, rows, y, rows, colour, width=1.5)
    panel.line(c, [rows[-1], score], "model", width=1.5)
    if score <= panel.y[1]:
        panel.points(c, score, "model", shape="diamond", radius=3.5)
    else:
        panel.label(
            c, panel.y[1], f"↑ {number(score, 0)}", "model", anchor=_anchor(c, "start"), dy=8
        )
    anchor = _anchor(c, "start")
    panel.label(c, 0, f"c = {number(c)}", "model", anchor=anchor, dx=-15 if anchor == "end" else 15)
    panel.handle(
        c,
        0,
        f"The constant c, under the {metric} curve",
        "model",
        moves_x="c",
        step=STEP,
        shape="diamond",
    )
    for row, wait in enumerate(y):
        name = f"Wait of customer {row + 1}, under the {metric} curve"
        panel.handle(wait, rows[row], name, "ink", moves_x=("waits", row), step=STEP)


def _anchor(minutes: float, usual: Anchor) -> Anchor:
    """Near the right edge, text runs to the left."""
    return "end" if minutes > 48 else usual


def _about_mse(c: float, mean: float) -> str:
    if c == mean:
        return "MSE is at its lowest: c is the mean."
    if abs(c - mean) <= STEP / 2:
        return "MSE is almost at its lowest: c is next to the mean."
    return f"MSE falls if c moves {'left' if c > mean else 'right'}, towards the mean."


def _about_mae(y: np.ndarray, c: float, low: float, high: float) -> str:
    count = f"{np.sum(y < c)} below c, {np.sum(y > c)} above"
    if not low <= c <= high:
        return f"MAE falls if c moves {'left' if c > high else 'right'} (waits: {count})."
    if low < high:
        return f"MAE is at its lowest anywhere from {number(low)} to {number(high)}."
    return f"MAE is at its lowest (waits: {count})."


def _at_the_median(c: float, waits: np.ndarray, customers: str) -> bool:
    low, high = _middle_two(waits, customers)
    return low <= c <= high


def _only_the_longest_moved(c: float, waits: np.ndarray, customers: str) -> bool:
    longest = WAITS.argmax()
    return waits[longest] > 55 and np.array_equal(
        np.delete(waits, longest), np.delete(WAITS, longest)
    )


def _on_the_flat(c: float, waits: np.ndarray, customers: str) -> bool:
    low, high = _middle_two(waits, customers)
    return low < c < high


EXPLORER = Explorer(
    title="Which number should go on the notice?",
    alt=(
        "MSE against the constant c, for five waits: a smooth bowl, lowest at their mean of 20.",
        "MAE against c: straight pieces with a corner at each wait, lowest at the median of 15.",
    ),
    state={"c": 36.0, "waits": WAITS, "customers": "five"},
    draw=draw,
    controls=[Switch("customers", "Customers", tuple(CUSTOMERS))],
    tasks=[
        Task(
            "Move c to where MAE is lowest. Is MSE lowest there too?",
            "MAE is lowest at the median, but MSE is lowest at the mean.",
            _at_the_median,
            {"c": 15.0},
        ),
        Task(
            "Press Reset, then drag the longest wait above 55. Which lowest point moves?",
            "The mean rises with that wait. The median does not change.",
            _only_the_longest_moved,
            {"c": 15.0, "waits": np.array([8.0, 12, 15, 21, 59, 32])},
        ),
        Task(
            "Choose six customers. Put c between the two middle waits, not on either.",
            "The MAE curve is flat there, so all those values are equally good.",
            _on_the_flat,
            {"c": 18.0, "customers": "six"},
        ),
    ],
)
