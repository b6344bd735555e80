"""Lesson 06: where a robust fit gains on least squares."""

import numpy as np

from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture


def misses_by_day(y: np.ndarray, squared: np.ndarray, absolute: np.ndarray) -> Picture:
    """The leave-one-out residuals of two fits to the stackloss data, side by side."""
    fig, axes = figure(2, size=(7.6, 3.2), sharey=True)
    days = np.arange(1, len(y) + 1)
    fits = (("Squared loss", squared, "rmse"), ("Absolute loss", absolute, "mae"))
    for ax, (name, y_hat, colour) in zip(axes, fits, strict=True):
        ax.bar(days, y - y_hat, color=COLOURS[colour])
        ax.axhline(0, color=COLOURS["muted"], linewidth=1)
        ax.set(xlabel="Day left out", xticks=days[::4])
        ax.set_title(name, color=COLOURS[colour], fontsize=10, fontweight="bold")
    axes[0].set_ylabel("Residual (tenths of a percent)")
    return picture(
        fig,
        "Leave-one-out residuals for 21 days. Both fits have errors above 4 on days 1, 3, 4 and 21. "
        "On most other days, the absolute-loss fit has a smaller error than the squared-loss fit.",
    )
