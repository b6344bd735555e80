"""Lesson 05: R² compares two areas, and the target's spread sets one of them."""

import math
from functools import partial

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Action, Explorer, Reading, Scene, State, Task
from course_utils.explorers._digits import digits_apart

MEAN = 50.0
DEVIATIONS = np.array([-20.0, 20, -10, 10, 0])
PREDICTED = np.array([35.0, 65, 45, 65, 40])
TREES = np.arange(1, 6)
_KILOGRAMS = (0, 100)
# Both panels share a scale, on which the square of the largest error just fits between two trees.
_AXIS = (0, 106)
_HEIGHT = 300
_LARGEST_ERROR = 40
# A diamond stands beside its square, which it would otherwise hide.
_ASIDE = 0.12
_SPREAD_STEP = 0.25
_WIDEST_SPREAD = 2


def draw(predicted: np.ndarray, spread: float) -> Scene:
    actual = MEAN + spread * DEVIATIONS
    ss_res, ss_tot = _areas(predicted, spread)
    res = number(ss_res)
    tot = number(ss_tot)
    left = ss_res / ss_tot if ss_tot else 0
    # Enough decimals that a score near 1 or 0 is not taken for it.
    digits = max(digits_apart(left, 0), digits_apart(left, 1))
    return Scene(
        [_orchard(actual, predicted), _totals(ss_res, ss_tot)],
        [
            Reading(
                "R²",
                lambda: metrics.r2(actual, predicted),
                "r2",
                working=f"1 − {res} / {tot}",
                digits=digits,
            ),
            Reading(
                "RMSE of the model",
                metrics.rmse(actual, predicted),
                "rmse",
                working=f"√({res} / 5)",
                unit="kg",
            ),
            Reading(
                "Standard deviation", actual.std(), "muted", working=f"√({tot} / 5)", unit="kg"
            ),
        ],
        _verdict(ss_res, ss_tot, digits),
    )


def _areas(predicted: np.ndarray, spread: float) -> tuple[float, float]:
    deviations = spread * DEVIATIONS
    return float(np.sum((MEAN + deviations - predicted) ** 2)), float(np.sum(deviations**2))


def _orchard(actual: np.ndarray, predicted: np.ndarray) -> Panel:
    panel = Panel(
        (0.72, 5.95),
        _AXIS,
        "Tree",
        "Harvest (kg)",
        title="● actual     ◇ predicted: drag these     dashed: the mean",
        x_ticks={int(tree): str(tree) for tree in TREES},
        width=570,
        height=_HEIGHT,
    )
    for guess, colour, opacity in ((MEAN, "muted", 0.25), (predicted, "rmse", 0.4)):
        right = TREES + abs(actual - guess) * panel.aspect
        panel.boxes(TREES, actual, right, guess, colour, opacity=opacity)
    panel.hline(MEAN, "muted")
    panel.points(TREES, actual, "ink")
    lowest, highest = (np.clip(actual + side * _LARGEST_ERROR, *_KILOGRAMS) for side in (-1, 1))
    for row, tree in enumerate(TREES.tolist()):
        panel.handle(
            tree - _ASIDE,
            predicted[row],
            f"Prediction for tree {tree}",
            "model",
            moves_y=("predicted", row),
            step=1,
            within_y=(lowest[row], highest[row]),
            shape="diamond",
        )
    return panel


def _totals(ss_res: float, ss_tot: float) -> Panel:
    model_side = math.sqrt(ss_res)
    mean_side = math.sqrt(ss_tot)
    panel = Panel(
        (0, 1), _AXIS, title="Total area of each colour", x_ticks={}, width=250, height=_HEIGHT
    )
    panel.boxes(0, 0, mean_side * panel.aspect, mean_side, "muted")
    panel.boxes(0, 0, model_side * panel.aspect, model_side, "rmse", opacity=0.4)
    # Stacked in order of size above both squares, where no edge can cross them.
    top = max(model_side, mean_side)
    areas = sorted([(ss_res, "model", "rmse"), (ss_tot, "mean", "muted")])
    for row, (area, name, colour) in enumerate(areas):
        text = f"{name}: {number(area)} kg²"
        panel.label(0, top, text, colour, anchor="start", dx=4, dy=-11 - 15 * row)
    return panel


def _verdict(ss_res: float, ss_tot: float, digits: int) -> str:
    if ss_tot == 0:
        return "Every tree gives the same harvest. The mean has no error, so R² is undefined."
    if ss_res == 0:
        return "Every prediction is exact. There is no orange area, and R² is 1, its maximum."
    if ss_res == ss_tot:
        return "The two areas are equal: the model does exactly as well as predicting the mean."
    percent = number(100 * (1 - round(1 - ss_res / ss_tot, digits)), digits - 2)
    share = f"The model's squared error is {percent}% of the mean's."
    return (
        share
        if ss_res < ss_tot
        else f"{share} The model is worse than the mean, so R² is negative."
    )


def _respread(by: float, state: State) -> State:
    """Each prediction moves with its harvest, so the errors stay as they are."""
    spread = min(max(state["spread"] + by, 0), _WIDEST_SPREAD)
    predicted = state["predicted"] + (spread - state["spread"]) * DEVIATIONS
    return {"spread": spread, "predicted": predicted.clip(*_KILOGRAMS)}


def _near_the_mean(predicted: np.ndarray, spread: float) -> bool:
    return spread == 1 and bool((abs(predicted - MEAN) <= 2).all())


def _negative_from_one_error(predicted: np.ndarray, spread: float) -> bool:
    ss_res, ss_tot = _areas(predicted, spread)
    return spread == 1 and np.count_nonzero(predicted != PREDICTED) == 1 and ss_res > ss_tot


EXPLORER = Explorer(
    title="R² as a ratio of two areas",
    alt=(
        "Five harvests from 30 to 70 kg. Grey squares show the errors of the mean, and mostly "
        "smaller orange squares show the errors of the model.",
        "The model's 200 kg² of squared error covers a fifth of the mean's 1,000 kg².",
    ),
    state={"predicted": PREDICTED, "spread": 1.0},
    draw=draw,
    controls=[
        Action("Less spread", partial(_respread, -_SPREAD_STEP)),
        Action("More spread", partial(_respread, _SPREAD_STEP)),
    ],
    tasks=[
        Task(
            "Press “Less spread” until the standard deviation is below 8 kg. Watch RMSE and R².",
            "The button does not change the RMSE. R² falls, because the baseline's errors shrink.",
            lambda predicted, spread: spread * DEVIATIONS.std() < 8,
            {"spread": 0.5, "predicted": PREDICTED - 0.5 * DEVIATIONS},
        ),
        Task(
            "Press Reset, then drag every diamond to within 2 kg of the dashed line.",
            "Predicting exactly the mean makes the orange and grey areas equal, so R² is 0.",
            _near_the_mean,
            {"predicted": np.full(5, MEAN)},
        ),
        Task(
            "Press Reset, then make R² negative by moving only one diamond.",
            "One large error can make a model worse than the mean, despite four good predictions.",
            _negative_from_one_error,
            {"predicted": np.array([65.0, *PREDICTED[1:]])},
        ),
    ],
)
