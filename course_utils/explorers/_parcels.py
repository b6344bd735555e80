"""The four parcels of lesson 02, and the axes and formulas that its explorers share."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, Range, number
from course_utils.charts.scene import Reading

WEIGHTS = np.array([2.0, 4, 6, 8])
PARCELS = np.array([1.0, 2, 3, 4])
STEP = 0.1
HEIGHT = 300


def parcel_panel(title: str, kilograms: Range, width: int = 350) -> Panel:
    return Panel(
        (0.5, 4.5),
        kilograms,
        y_label="Weight (kg)",
        title=title,
        x_ticks={parcel: f"Parcel {parcel:g}" for parcel in PARCELS},
        y_ticks={kg: str(kg) for kg in range(0, int(kilograms[1]) + 1, 2)},
        width=width,
        height=HEIGHT,
    )


def miss_sizes(predicted: np.ndarray) -> np.ndarray:
    """Rounded, so that misses which look equal are equal."""
    return np.abs(metrics.residuals(WEIGHTS, predicted)).round(9)


def mean_working(sizes: np.ndarray, power: str = "") -> str:
    return f"({' + '.join(number(size) + power for size in sizes)}) / {len(sizes)}"


def mae_reading(name: str, predicted: np.ndarray) -> Reading:
    working = mean_working(miss_sizes(predicted))
    return Reading(name, metrics.mae(WEIGHTS, predicted), "mae", working=working, unit="kg")
