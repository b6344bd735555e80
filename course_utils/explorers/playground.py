"""The learner's own actual values and predictions, to drag, with every point metric beside them."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from course_utils import metrics
from course_utils._inputs import Rows
from course_utils.charts.panel import Panel, Range
from course_utils.charts.scene import Explorer, Reading, Scene, Task
from course_utils.errors import CourseError
from course_utils.explorers import _pasted
from course_utils.wording import counted, significant

MOST_DRAGGED = 30
MOST_ROWS = 100_000
# Outside these sizes, a tick's label or a drag's step no longer fits.
_LARGEST = 1e9
_SMALLEST_SPAN = 1e-5
_SHARE_OF_SPAN_AROUND = 0.3
_MOST_LABELS = 12


def for_numbers(y_true: ArrayLike, y_pred: ArrayLike) -> Explorer:
    try:
        actual, predicted = (
            column.copy() for column in Rows(y_true=y_true, y_pred=y_pred).checked()
        )
    except ValueError as error:
        raise CourseError(str(error)) from None
    if len(actual) > MOST_ROWS:
        raise CourseError(
            f"There are {len(actual):,} rows, and the playground takes at most {MOST_ROWS:,}. "
            "Use `report` for a table of this size."
        )
    shown = min(len(actual), MOST_DRAGGED)
    limits = _limits(np.concatenate([actual[:shown], predicted[:shown]]))
    return Explorer(
        title="Your own numbers",
        alt=(f"{counted(shown)}, each with a line from its actual value to its prediction.",),
        state={"actual": actual[:shown], "predicted": predicted[:shown]},
        draw=partial(_draw, limits, actual[shown:], predicted[shown:]),
    )


def from_pasted(text: str) -> Explorer:
    """From two columns: the actual values, and then the predictions."""
    return for_numbers(*_pasted.two_columns(text))


def _limits(values: np.ndarray) -> Range:
    largest = np.abs(values).max()
    span = float(np.ptp(values) or largest or 1)
    if largest >= _LARGEST or span < _SMALLEST_SPAN * max(1, largest * _SMALLEST_SPAN):
        raise CourseError(
            "The values are too large, or too close together, to be drawn. Change their unit, or "
            "use `report`."
        )
    room = _SHARE_OF_SPAN_AROUND * span
    return float(values.min()) - room, float(values.max()) + room


def _draw(
    limits: Range,
    other_actual: np.ndarray,
    other_predicted: np.ndarray,
    actual: np.ndarray,
    predicted: np.ndarray,
) -> Scene:
    y = np.concatenate([actual, other_actual])
    y_hat = np.concatenate([predicted, other_predicted])
    sentence = _largest_error(y - y_hat)
    if len(other_actual):
        sentence += (
            f" Only the first {len(actual)} of the {len(y):,} rows are drawn and can be dragged, but "
            "the metrics use every row. To study them all, use report, which lesson 10 introduces."
        )
    return Scene([_panel(limits, actual, predicted)], _readings(y, y_hat), sentence)


def _panel(limits: Range, actual: np.ndarray, predicted: np.ndarray) -> Panel:
    rows = np.arange(1, len(actual) + 1)
    labelled = rows if len(rows) <= _MOST_LABELS else rows[rows % 5 == 0]
    panel = Panel(
        (0.4, len(rows) + 0.6),
        limits,
        "Row",
        "Value",
        title="○ actual   ◇ predicted",
        x_ticks={float(row): str(row) for row in labelled},
        width=760,
        height=280,
    )
    step = 10.0 ** math.floor(math.log10((limits[1] - limits[0]) / 40))
    # The two points of a row stand side by side, so that neither can hide the other.
    apart = 6 * len(rows) / panel.width
    panel.segments(rows, actual, rows, predicted, "mae", width=3)
    for place, row in enumerate(rows):
        label = f"Actual value of row {row}"
        panel.handle(row - apart, actual[place], label, "ink", moves_y=("actual", place), step=step)
        panel.handle(
            row + apart,
            predicted[place],
            f"Prediction for row {row}",
            "model",
            moves_y=("predicted", place),
            step=step,
            shape="diamond",
        )
    return panel


def _readings(y: np.ndarray, y_hat: np.ndarray) -> list[Reading]:
    def in_units(name: str, value: float, colour: str) -> Reading:
        digits = max(2, 2 - math.floor(math.log10(abs(value)))) if abs(value) > 1e-12 else 2
        return Reading(name, value, colour, digits=digits)

    def if_defined(metric: Callable[..., float]) -> Callable[[], float]:
        return lambda: metric(y, y_hat)

    return [
        in_units("MAE", metrics.mae(y, y_hat), "mae"),
        in_units("Median |e|", metrics.median_ae(y, y_hat), "mae"),
        in_units("MSE", metrics.mse(y, y_hat), "rmse"),
        in_units("RMSE", metrics.rmse(y, y_hat), "rmse"),
        in_units("Bias (mean e)", float(np.mean(y - y_hat)), "ink"),
        Reading("R²", if_defined(metrics.r2), "r2"),
        Reading("MAPE", if_defined(metrics.mape), "mape", unit="%", digits=1),
        Reading("WAPE", if_defined(metrics.wape), "mape", unit="%", digits=1),
        Reading("RMSLE", if_defined(metrics.rmsle), "ink", digits=3),
        Reading("Poisson deviance", if_defined(metrics.poisson_deviance), "ink"),
    ]


def _largest_error(e: np.ndarray) -> str:
    if not (e @ e):
        return "Every prediction is exactly right."
    worst = int(np.abs(e).argmax())
    return (
        f"No error is larger than that of row {worst + 1}, whose prediction is "
        f"{significant(abs(e[worst]))} too {'low' if e[worst] > 0 else 'high'}. That row has "
        f"{abs(e[worst]) / np.abs(e).sum():.0%} of the absolute error, and "
        f"{e[worst] ** 2 / (e @ e):.0%} of the squared error."
    )


def _has_twice_the_rmse(actual: np.ndarray, predicted: np.ndarray) -> bool:
    return metrics.rmse(actual, predicted) > 2 * metrics.mae(actual, predicted)


EXPLORER = replace(
    for_numbers([12, 18, 25, 31, 36, 44], [14, 17, 28, 29, 39, 41]),
    title="Every metric, on numbers that you choose",
    tasks=[
        Task(
            "Make RMSE more than twice as large as MAE.",
            "One row must hold most of the error, and squaring gives that row the most weight.",
            _has_twice_the_rmse,
            {"predicted": np.array([12.0, 18, 25, 31, 36, 24])},
        ),
        Task(
            "Make R² negative.",
            "These predictions have more squared error than the mean of the actual values has.",
            lambda actual, predicted: metrics.r2(actual, predicted) < 0,
            {"predicted": np.array([40.0, 35, 28, 29, 20, 15])},
        ),
    ],
)
