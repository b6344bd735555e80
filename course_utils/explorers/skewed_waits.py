"""Lesson 03: skew separates the conditional mean from the conditional median."""

from statistics import NormalDist

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task

QUEUES = np.arange(5)
CENTRES = 10.0 + 3 * QUEUES
PER_QUEUE = 11
# Evenly spaced quantiles instead of random draws, so that no skew means exact symmetry.
BELL = np.array([NormalDist().inv_cdf((k + 0.5) / PER_QUEUE) for k in range(PER_QUEUE)])
DRAGGED = (2, 9)
SPREAD = 5 / BELL[DRAGGED[1]]
ACROSS = QUEUES[:, None] + 0.07 * (np.arange(PER_QUEUE) % 3 - 1)
LINE_COLOURS = {"mean": "rmse", "median": "mae"}


def waits_at(skew: float, wait: float) -> np.ndarray:
    """One row for each length of queue. Skew stretches the long waits and bunches the short."""
    shape = np.expm1(skew * BELL) / skew if skew else BELL
    # In tenths of a minute, so that the total in the reading is exact.
    waits = (CENTRES[:, None] + SPREAD * shape).round(1)
    waits[DRAGGED] = wait
    return waits


def draw(skew: float, wait: float) -> Scene:
    waits = waits_at(skew, wait)
    lines = {"mean": waits.mean(axis=1).round(9), "median": np.median(waits, axis=1)}
    # Rounded as they are shown, so that no tick stands between two equal numbers.
    scores = {
        title: [round(metric(waits.ravel(), line.repeat(PER_QUEUE)), 2) for line in lines.values()]
        for title, metric in (("MAE", metrics.mae), ("RMSE", metrics.rmse))
    }
    queue = DRAGGED[0]
    return Scene(
        [_columns(waits, lines), _bars(scores)],
        [
            Reading(
                f"Mean wait with {queue} ahead",
                lines["mean"][queue],
                "rmse",
                working=f"{number(waits[queue].sum(), 1)} / {PER_QUEUE}",
                unit="minutes",
            ),
            Reading(
                f"Median wait with {queue} ahead",
                lines["median"][queue],
                "mae",
                working=f"the 6th of {PER_QUEUE} in order",
                unit="minutes",
            ),
        ],
        _verdict(waits, lines, scores),
    )


def _columns(waits: np.ndarray, lines: dict[str, np.ndarray]) -> Panel:
    panel = Panel(
        (-0.4, 5.5),
        (-2, 62),
        "People ahead in the queue",
        "Wait (minutes)",
        title="55 waits, and two models",
        x_ticks={queue: str(queue) for queue in QUEUES.tolist()},
        width=350,
        height=310,
    )
    panel.points(ACROSS.ravel(), waits.ravel(), "ink", radius=2.5, opacity=0.6)
    for (name, line), dy in zip(lines.items(), (-7, 8), strict=True):
        panel.line(QUEUES, line, LINE_COLOURS[name], width=2.5, dashed=name == "median")
        panel.label(QUEUES[-1], line[-1], name, LINE_COLOURS[name], anchor="start", dx=12, dy=dy)
    panel.handle(
        ACROSS[DRAGGED],
        waits[DRAGGED],
        "One wait",
        "ink",
        moves_y="wait",
        step=0.5,
        within_y=(0, 60),
    )
    return panel


def _bars(scores: dict[str, list[float]]) -> Panel:
    panel = Panel(
        (-0.7, 4.2),
        (0, 16.5),
        "Line used as the prediction",
        "Error (minutes)",
        title="Each line scored on all 55 waits",
        x_ticks={0: "mean", 1: "median", 2.5: "mean", 3.5: "median"},
        width=350,
        height=310,
    )
    for start, (title, pair) in zip((0, 2.5), scores.items(), strict=True):
        panel.label(start + 0.5, 16, title, title.lower())
        for offset, score in enumerate(pair):
            x, wins = start + offset, score < max(pair)
            panel.boxes(x - 0.4, 0, x + 0.4, score, title.lower(), opacity=0.6 if wins else 0.2)
            panel.label(x, score, number(score, 2) + " ✓" * wins, dy=-10)
    return panel


def _verdict(
    waits: np.ndarray, lines: dict[str, np.ndarray], scores: dict[str, list[float]]
) -> str:
    if np.allclose(lines["mean"], lines["median"], rtol=0, atol=1e-8):
        return "The mean and the median are equal, so both losses lead to the same line."
    if any(first == second for first, second in scores.values()):
        return "The lines are slightly different, but too close to show in both scores."
    below = np.sum(waits < lines["mean"][:, None] - 1e-8)
    return (
        f"The lines are different, and {below} of the {waits.size} waits are below the mean line. "
        "MAE prefers the median line, and RMSE prefers the mean line."
    )


def _mean_less_median(skew: float, wait: float) -> float:
    column = waits_at(skew, wait)[DRAGGED[0]]
    return column.mean() - np.median(column)


EXPLORER = Explorer(
    title="When do the two losses disagree?",
    alt=(
        "Waits for queues of 0 to 4 people. With no skew, the mean and median lines are the same.",
        "Bars of MAE and RMSE for the two lines. With no skew, their scores are equal.",
    ),
    state={"skew": 0.0, "wait": 21.0},
    draw=draw,
    controls=[Slider("skew", "Skew", 0, 1.5, 0.01)],
    tasks=[
        Task(
            "One wait has a ring. Drag it above 50. Which line follows?",
            "One long wait raises the mean, but not the median.",
            lambda skew, wait: wait > 50,
            {"wait": 55.0},
        ),
        Task(
            "Press Reset, then lower the wait with a ring until the mean is below the median.",
            "The mean moves with every wait, down as well as up.",
            lambda skew, wait: skew == 0 and _mean_less_median(skew, wait) < -1e-9,
            {"wait": 1.0},
        ),
        Task(
            "Move the Skew slider past 1. Is either line better on both scores?",
            "No. The median has the lower MAE, and the mean has the lower RMSE.",
            lambda skew, wait: skew > 1,
            {"skew": 1.2},
        ),
    ],
)
