"""Lesson 00: one point to drag, to learn the controls and confirm that widgets work."""

from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

ACTUAL = 32


def draw(predicted: float) -> Scene:
    error = abs(ACTUAL - predicted)
    panel = Panel(
        (0, 50),
        (-1, 1),
        "Minutes until the pizza arrives",
        title="● actual     ◇ predicted: drag this",
        y_ticks={},
        width=520,
        height=170,
    )
    panel.segments(ACTUAL, 0, predicted, 0, "mae", width=4)
    panel.points(ACTUAL, 0, "ink", radius=5.5)
    panel.label(ACTUAL, 0, f"actual: {ACTUAL}", dy=-26)
    panel.label(predicted, 0, f"predicted: {number(predicted)}", "model", dy=27)
    panel.handle(
        predicted, 0, "Predicted minutes", "model", moves_x="predicted", step=1, shape="diamond"
    )
    working = f"{number(max(ACTUAL, predicted))} − {number(min(ACTUAL, predicted))}"
    reading = Reading("Size of the error", error, "mae", working=working, unit="minutes", digits=0)
    return Scene([panel], [reading], _verdict(predicted))


def _verdict(predicted: float) -> str:
    if predicted == ACTUAL:
        return "Exactly right: the pizza arrived just when it was predicted to."
    if predicted < ACTUAL:
        return "The prediction is too low, so the pizza was late."
    return "The prediction is too high, so the pizza was early."


EXPLORER = Explorer(
    title="How wrong was the prediction?",
    alt=(
        "A line of minutes, with the prediction at 20 and the actual time at 32: an error of 12.",
    ),
    state={"predicted": 20.0},
    draw=draw,
    tasks=[
        Task(
            "Drag the diamond until the error is zero.",
            "The prediction now equals the actual time.",
            lambda predicted: predicted == ACTUAL,
            {"predicted": float(ACTUAL)},
        ),
        Task(
            "Move the prediction so that the pizza is at least 10 minutes early.",
            "A prediction that is too high is an error too.",
            lambda predicted: predicted >= ACTUAL + 10,
            {"predicted": ACTUAL + 10.0},
        ),
    ],
)
