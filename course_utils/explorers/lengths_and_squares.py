"""Lesson 02: MAE averages the errors as lengths, and MSE averages them as areas."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task
from course_utils.explorers._parcels import (
    PARCELS,
    STEP,
    WEIGHTS,
    mae_reading,
    mean_working,
    miss_sizes,
    parcel_panel,
)
from course_utils.metrics import UndefinedMetricError

# Any larger, and a square would cover its neighbour.
LARGEST_MISS = 4
KILOGRAMS = (-0.6, 13.8)


def draw(predicted: np.ndarray) -> Scene:
    sizes = miss_sizes(predicted)
    mse = metrics.mse(WEIGHTS, predicted)
    rmse = metrics.rmse(WEIGHTS, predicted)
    return Scene(
        [_lengths(predicted, sizes), _squares(predicted, sizes)],
        [
            mae_reading("MAE", predicted),
            Reading("MSE", mse, "rmse", working=mean_working(sizes, "²"), unit="kg²"),
            Reading("RMSE", rmse, "rmse", working=f"√{mse:g}", unit="kg"),
            Reading("RMSE / MAE", lambda: _ratio(predicted)),
        ],
        _verdict(sizes),
    )


def _ratio(predicted: np.ndarray) -> float:
    if not miss_sizes(predicted).any():
        raise UndefinedMetricError("RMSE / MAE is undefined: there is no error at all.")
    return metrics.rmse(WEIGHTS, predicted) / metrics.mae(WEIGHTS, predicted)


def _lengths(predicted: np.ndarray, sizes: np.ndarray) -> Panel:
    panel = parcel_panel("Lengths    ● actual   ◇ predicted", KILOGRAMS)
    _label_shares(panel, sizes, "mae")
    panel.segments(PARCELS, WEIGHTS, PARCELS, predicted, "mae", width=4)
    panel.points(PARCELS, WEIGHTS, "ink")
    for row, (parcel, weight) in enumerate(zip(PARCELS, WEIGHTS, strict=True)):
        middle = (weight + predicted[row]) / 2
        panel.label(parcel, middle, number(sizes[row]), "mae", anchor="start", dx=16)
        panel.handle(
            parcel,
            predicted[row],
            f"Predicted weight of parcel {row + 1}",
            "model",
            moves_y=("predicted", row),
            step=STEP,
            within_y=(max(0, weight - LARGEST_MISS), weight + LARGEST_MISS),
            shape="diamond",
        )
    return panel


def _squares(predicted: np.ndarray, sizes: np.ndarray) -> Panel:
    panel = parcel_panel("Areas    the errors, squared", KILOGRAMS)
    _label_shares(panel, sizes**2, "rmse")
    half = sizes * panel.aspect / 2
    panel.boxes(PARCELS - half, WEIGHTS, PARCELS + half, predicted, "rmse")
    panel.points(PARCELS, predicted, "model", shape="diamond", radius=3.5)
    panel.points(PARCELS, WEIGHTS, "ink", radius=3.5)
    for parcel, weight, prediction, size in zip(PARCELS, WEIGHTS, predicted, sizes, strict=True):
        if size >= 1.8:
            panel.label(parcel, (weight + prediction) / 2, number(size**2), "rmse")
        else:
            panel.label(parcel, max(weight, prediction), number(size**2), "rmse", dy=-14)
    return panel


def _label_shares(panel: Panel, parts: np.ndarray, colour: str) -> None:
    if parts.any():
        for parcel, share in zip(PARCELS, parts / parts.sum(), strict=True):
            panel.label(parcel, KILOGRAMS[1], f"{share:.0%}", colour, dy=10)


def _verdict(sizes: np.ndarray) -> str:
    if not sizes.any():
        return "Every prediction is exactly right, so there is nothing to measure."
    if np.ptp(sizes) == 0:
        return "All the errors have the same size, so RMSE equals MAE. That is the lower limit."
    worst = len(sizes) - 1 - int(sizes[::-1].argmax())
    if np.count_nonzero(sizes) == 1:
        return (
            f"Only parcel {worst + 1} has an error, so RMSE is √4 = 2 times MAE. "
            "With four rows, that is the upper limit."
        )
    return (
        f"Parcel {worst + 1} has an error of {number(sizes[worst])} kg. That is "
        f"{sizes[worst] / sizes.sum():.0%} of the total length, and "
        f"{sizes[worst] ** 2 / (sizes @ sizes):.0%} of the total area."
    )


EXPLORER = Explorer(
    title="How much does each error count?",
    alt=(
        "Four parcels' errors drawn as lines 1, 1, 2 and 2 kg long. "
        "Each longer line is 33% of the total length.",
        "The same errors drawn as squares of area 1, 1, 4 and 4. "
        "Each larger square is 40% of the total area.",
    ),
    state={"predicted": np.array([3.0, 3, 8, 6])},
    draw=draw,
    tasks=[
        Task(
            "Double parcel 4's error: drag its prediction from 6 kg down to 4 kg.",
            "The length went from 2 to 4, and the area from 4 to 16.",
            lambda predicted: predicted[3] == 4,
            {"predicted": np.array([3.0, 3, 8, 4])},
        ),
        Task(
            "Bring the ratio RMSE / MAE down to 1.00.",
            "It cannot go lower. Errors of equal size give exactly 1.",
            lambda predicted: miss_sizes(predicted).any() and _ratio(predicted) < 1.005,
            {"predicted": np.array([4.0, 2, 8, 6])},
        ),
        Task(
            "Make the ratio RMSE / MAE as high as possible.",
            "The highest value is √4 = 2, when only one parcel has an error.",
            lambda predicted: np.count_nonzero(miss_sizes(predicted)) == 1,
            {"predicted": np.array([2.0, 4, 6, 4])},
        ),
    ],
)
