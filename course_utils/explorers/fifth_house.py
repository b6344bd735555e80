"""Lesson 04: one house decides which model wins, and each metric switches at a different point."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, Shape, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task
from course_utils.explorers._digits import digits_apart

ORDINARY = np.array([200.0, 250, 300, 350])
PREDICTED = {"A": np.array([210.0, 240, 310, 340]), "B": np.array([202.0, 248, 298, 352])}
# Each model's colour, shape and side of the actual price.
STYLES: dict[str, tuple[str, Shape, int]] = {
    "A": ("model", "diamond", -1),
    "B": ("rival", "square", 1),
}
METRICS = {"MAPE": metrics.mape, "MAE": metrics.mae, "RMSE": metrics.rmse}
FIFTH, STEP, WITHIN = 5.7, 4, (420, 1000)


def draw(price: float, a: float, b: float) -> Scene:
    y, models = _sales(price, a, b)
    scores = score_models(price, a, b)
    return Scene([_houses(y, models), _bars(scores)], _leads(y, models), _verdict(scores))


def _sales(price: float, a: float, b: float) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    models = {"A": np.append(PREDICTED["A"], a), "B": np.append(PREDICTED["B"], b)}
    return np.append(ORDINARY, price), models


def score_models(price: float, a: float, b: float) -> dict[str, dict[str, float]]:
    y, models = _sales(price, a, b)
    return {
        metric: {name: score(y, y_hat) for name, y_hat in models.items()}
        for metric, score in METRICS.items()
    }


def _leads(y: np.ndarray, models: dict[str, np.ndarray]) -> list[Reading]:
    """A's total less B's: the four ordinary houses are one term, and the fifth is the other."""
    a, b = np.abs(y - models["A"]), np.abs(y - models["B"])
    gap, squares = f"{number(a[4])} − {number(b[4])}", f"{number(a[4])}² − {number(b[4])}²"
    percent = 100 * (a - b) / y
    return [
        Reading(
            "B's lead in % errors",
            percent.sum(),
            "mape",
            working=f"{number(percent[:4].sum(), 4)} + 100 × ({gap}) / {number(y[4])}",
            digits=digits_apart(percent.sum(), 0),
        ),
        *(
            Reading(
                f"B's lead in {name}",
                lead.sum(),
                colour,
                working=f"{number(lead[:4].sum())} + ({fifth})",
                digits=0,
            )
            for name, lead, colour, fifth in (
                ("|e|", a - b, "mae", gap),
                ("e²", a**2 - b**2, "rmse", squares),
            )
        ),
    ]


def _houses(y: np.ndarray, models: dict[str, np.ndarray]) -> Panel:
    places = np.array([1, 2, 3, 4])
    panel = Panel(
        (0.4, 7.8),
        (150, 1030),
        "House",
        "Price (thousands of dollars)",
        title="● sold for     ◇ A     □ B",
        x_ticks={1: "1", 2: "2", 3: "3", 4: "4", FIFTH: "5"},
        width=430,
        height=320,
    )
    panel.points(places, y[:4], "ink", radius=4)
    panel.line([FIFTH - 0.6, FIFTH + 0.6], y[4], "muted", width=1)
    panel.label(FIFTH - 0.6, y[4], f"sold {number(y[4])}", anchor="end", dx=-12)
    for name in ("B", "A"):
        (colour, shape, side), y_hat = STYLES[name], models[name]
        x = FIFTH + 0.6 * side
        panel.points(places + 0.22 * side, y_hat[:4], colour, shape=shape, radius=4)
        panel.line(x, [y[4], y_hat[4]], colour, width=1.5)
        text = f"{name} {number(y_hat[4])}"
        panel.label(x, y_hat[4], text, colour, anchor="end" if side < 0 else "start", dx=14 * side)
        panel.handle(
            x,
            y_hat[4],
            f"{name}'s prediction for house 5",
            colour,
            moves_y=name.lower(),
            step=STEP,
            within_y=WITHIN,
            shape=shape,
        )
    panel.handle(
        FIFTH, y[4], "Price of house 5", "ink", moves_y="price", step=STEP, within_y=WITHIN
    )
    return panel


def _bars(scores: dict[str, dict[str, float]]) -> Panel:
    rows = {metric: 2.0 - row for row, metric in enumerate(scores)}
    panel = Panel(
        (0, 145),
        (-0.55, 2.55),
        "Score, as a percentage of the worse one",
        "Metric",
        title="The shorter bar is better",
        x_ticks={0: "0", 50: "50", 100: "100"},
        y_ticks={row: metric for metric, row in rows.items()},
        width=390,
        height=320,
    )
    for metric, pair in scores.items():
        digits = digits_apart(pair["A"], pair["B"])
        for name, score in pair.items():
            colour, _, side = STYLES[name]
            row, length = rows[metric] - 0.17 * side, 100 * score / max(pair.values())
            wins = _winner(pair) == name
            panel.boxes(0, row - 0.14, length, row + 0.14, colour, opacity=0.65 if wins else 0.2)
            text = f"{name} {number(score, digits)}{'%' * (metric == 'MAPE')}{' ✓' * wins}"
            panel.label(length, row, text, colour, anchor="start", dx=6)
    return panel


def _winner(pair: dict[str, float]) -> str | None:
    if abs(pair["A"] - pair["B"]) < 1e-9:
        return None
    return "A" if pair["A"] < pair["B"] else "B"


def _winners(price: float, a: float, b: float) -> list[str | None]:
    return [_winner(pair) for pair in score_models(price, a, b).values()]


def _verdict(scores: dict[str, dict[str, float]]) -> str:
    winners = {metric: _winner(pair) for metric, pair in scores.items()}
    if set(winners.values()) == {"A"}:
        return "All three metrics prefer A, although B is closer on the four ordinary houses."
    if set(winners.values()) == {"B"}:
        return "All three metrics prefer B: its total error is now lower by every measure."
    verdicts = (
        f"{metric} prefers {name}" if name else f"{metric} is a tie"
        for metric, name in winners.items()
    )
    return f"The metrics disagree: {', '.join(verdicts)}."


EXPLORER = Explorer(
    title="Where does each metric switch from A to B?",
    alt=(
        "Five house prices and two models' predictions. Both are close on four houses. "
        "House 5 sold for 900, where A predicts 620 and B predicts 500.",
        "Bars of MAPE, MAE and RMSE for the two models. A's bar is the shorter on all three.",
    ),
    state={"price": 900.0, "a": 620.0, "b": 500.0},
    draw=draw,
    tasks=[
        Task(
            "Press Reset, then raise B's prediction until MAE prefers B but RMSE prefers A.",
            "Four small errors count for very little when they are squared.",
            lambda price, a, b: (
                (price, a) == (900, 620) and _winners(price, a, b)[1:] == ["B", "A"]
            ),
            {"b": 600.0},
        ),
        Task(
            "Press Reset, then raise B's prediction until all three metrics prefer B.",
            "RMSE switches last, when B is about as close as A on house 5.",
            lambda price, a, b: (price, a) == (900, 620) and _winners(price, a, b) == ["B"] * 3,
            {"b": 640.0},
        ),
        Task(
            "Press Reset, then lower the price of house 5 until all three metrics prefer B.",
            "The models are unchanged. One price decided which of them is better.",
            lambda price, a, b: (a, b) == (620, 500) and _winners(price, a, b) == ["B"] * 3,
            {"price": 540.0},
        ),
    ],
)
