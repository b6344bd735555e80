"""Lesson 02: on the same rows, MAE and RMSE can prefer different models."""

import math

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, Shape, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task
from course_utils.explorers._digits import digits_apart
from course_utils.explorers._parcels import (
    HEIGHT,
    PARCELS,
    STEP,
    WEIGHTS,
    mae_reading,
    mean_working,
    miss_sizes,
    parcel_panel,
)

HEAVIEST = 10
# Each model's colour, shape, and distance to the side of its parcel.
LOOKS: dict[str, tuple[str, Shape, float]] = {
    "A": ("model", "diamond", -0.19),
    "B": ("rival", "square", 0.19),
}
Scores = dict[str, float]


def draw(a: np.ndarray, b: np.ndarray) -> Scene:
    models = {"A": a, "B": b}
    mae, rmse = _scores(a, b)
    readings = [mae_reading(f"MAE of {name}", predicted) for name, predicted in models.items()]
    for name, predicted in models.items():
        working = f"√({mean_working(miss_sizes(predicted), '²')})"
        readings.append(
            Reading(
                f"RMSE of {name}",
                rmse[name],
                "rmse",
                working=working,
                unit="kg",
                digits=digits_apart(rmse["A"], rmse["B"]),
            )
        )
    return Scene([_predictions(models), _scoreboard(mae, rmse)], readings, _verdict(mae, rmse))


def _scores(a: np.ndarray, b: np.ndarray) -> list[Scores]:
    return [
        {"A": metric(WEIGHTS, a), "B": metric(WEIGHTS, b)} for metric in (metrics.mae, metrics.rmse)
    ]


def _predictions(models: dict[str, np.ndarray]) -> Panel:
    panel = parcel_panel("● actual    ◇ model A    □ model B", (-0.8, HEAVIEST + 0.4), width=440)
    for name, predicted in models.items():
        colour, shape, side = LOOKS[name]
        across = PARCELS + side
        panel.boxes(across - 0.11, WEIGHTS, across + 0.11, predicted, colour, opacity=0.22)
        for row, size in enumerate(miss_sizes(predicted)):
            if size >= 1.6:
                panel.label(across[row], (WEIGHTS[row] + predicted[row]) / 2, number(size), colour)
            panel.handle(
                across[row],
                predicted[row],
                f"Model {name}'s prediction for parcel {row + 1}",
                colour,
                moves_y=(name.lower(), row),
                step=STEP,
                within_y=(0, HEAVIEST),
                shape=shape,
            )
    panel.segments(PARCELS - 0.36, WEIGHTS, PARCELS + 0.36, WEIGHTS, "ink", width=1.5)
    panel.points(PARCELS, WEIGHTS, "ink")
    return panel


def _scoreboard(mae: Scores, rmse: Scores) -> Panel:
    longest = 5 if max(rmse.values()) <= 3.4 else 10
    panel = Panel(
        (0, longest),
        (0, 8),
        "Error (kg)",
        title="The shorter bar wins",
        x_ticks={kg: str(kg) for kg in range(0, longest + 1, longest // 5)},
        y_ticks={},
        width=260,
        height=HEIGHT,
    )
    for metric, scores, top in (("MAE", mae, 7.4), ("RMSE", rmse, 3.4)):
        winner = _winner(scores)
        panel.label(0, top, _preference(metric, winner), metric.lower(), anchor="start", dx=8)
        for place, (name, score) in enumerate(scores.items(), 1):
            colour, middle = LOOKS[name][0], top - 1.05 * place
            opacity = 0.9 if name == winner else 0.22
            panel.boxes(0, middle - 0.4, score, middle + 0.4, colour, opacity=opacity)
            text = f"{name}: {number(score, digits_apart(scores['A'], scores['B']))}"
            panel.label(score, middle, text, colour, anchor="start", dx=7)
    return panel


def _winner(scores: Scores) -> str | None:
    if math.isclose(scores["A"], scores["B"], abs_tol=1e-9):
        return None
    return min(scores, key=scores.__getitem__)


def _winners(a: np.ndarray, b: np.ndarray) -> list[str | None]:
    """By MAE, and by RMSE."""
    return [_winner(scores) for scores in _scores(a, b)]


def _preference(metric: str, winner: str | None) -> str:
    return f"{metric} prefers {winner}" if winner else f"{metric} gives a tie"


def _verdict(mae: Scores, rmse: Scores) -> str:
    by_mae = _winner(mae)
    by_rmse = _winner(rmse)
    if by_mae == by_rmse:
        return f"MAE and RMSE both {f'prefer {by_mae}' if by_mae else 'give a tie'}."
    if by_mae is None:
        reason = (
            f"The total absolute errors are equal, but {by_rmse}'s errors are more similar in size."
        )
    elif by_rmse is None:
        reason = (
            f"{by_mae} has the smaller total absolute error, but the squares have equal totals."
        )
    else:
        reason = f"{by_mae} has the smaller total absolute error, but the larger total of squares."
    return f"{_preference('MAE', by_mae)}, {_preference('RMSE', by_rmse)}. {reason}"


EXPLORER = Explorer(
    title="Which model is better?",
    alt=(
        "Two models' predictions for four parcels. Model A is exact on three and 6 kg too low on "
        "the fourth. Model B is 2 kg too low on all four.",
        "Bars of each model's error. A has the lower MAE, 1.5 kg against 2. "
        "B has the lower RMSE, 2 kg against 3.",
    ),
    state={"a": np.array([2.0, 4, 6, 2]), "b": np.array([0.0, 2, 4, 6])},
    draw=draw,
    tasks=[
        Task(
            "Make both metrics prefer A. (Try raising A's prediction for parcel 4.)",
            "A now has the smaller total of squares too.",
            lambda a, b: _winners(a, b) == ["A", "A"],
            {"a": np.array([2.0, 4, 6, 4.5])},
        ),
        Task(
            "Make MAE give a tie or prefer B. (Try lowering the same prediction.)",
            "A's absolute errors now add up to at least as much as B's.",
            lambda a, b: _winners(a, b)[0] != "A",
            {"a": np.array([2.0, 4, 6, 0])},
        ),
        Task(
            "Move any points so that MAE prefers B and RMSE prefers A.",
            "B's errors have the smaller total, but A's are more similar in size.",
            lambda a, b: _winners(a, b) == ["B", "A"],
            {"a": np.array([2.0, 4, 3, 4]), "b": np.array([2.0, 4, 6, 2])},
        ),
    ],
)
