"""Lesson 05: what R² and the correlation do not show."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from course_utils import metrics
from course_utils.charts.palette import COLOURS
from course_utils.charts.panel import number
from course_utils.charts.plots import Picture, figure, picture

if TYPE_CHECKING:
    import pandas as pd


def against_the_diagonal(y: np.ndarray, models: Mapping[str, np.ndarray]) -> Picture:
    """Each model's predicted harvests against the actual ones, titled with its R²."""
    fig, axes = figure(len(models), size=(7, 3.2), sharex=True, sharey=True)
    for ax, (name, y_hat) in zip(axes, models.items(), strict=True):
        ax.axline((0, 0), slope=1, color=COLOURS["muted"], linestyle="--", linewidth=1)
        ax.text(99, 82, "no error", color=COLOURS["muted"], ha="right", va="top", fontsize=9)
        ax.vlines(y, y, y_hat, color=COLOURS["muted"], linewidth=1)
        ax.plot(y, y_hat, "D", color=COLOURS["model"])
        ax.set(xlim=(0, 100), ylim=(0, 100), xlabel="Actual harvest (kg)")
        ax.set_title(f"{name}: R² = {number(metrics.r2(y, y_hat), 2)}", fontsize=10)
    axes[0].set_ylabel("Predicted harvest (kg)")
    return picture(
        fig,
        "Predicted against actual harvests. Each model's predictions lie on a straight line, but "
        "neither line is the diagonal on which prediction equals actual.",
    )


def anscombe_quartet(anscombe: "pd.DataFrame") -> Picture:
    fig, axes = figure(2, 2, size=(7, 5), sharex=True, sharey=True)
    ends = np.array([2, 20])
    for ax, (name, rows) in zip(axes.flat, anscombe.groupby("set"), strict=True):
        line = np.polyfit(rows["x"], rows["y"], 1)
        ax.plot(ends, np.polyval(line, ends), color=COLOURS["model"])
        ax.plot(rows["x"], rows["y"], "o", color=COLOURS["ink"], markersize=5)
        ax.set(xlabel="x", ylabel="y", xticks=range(5, 21, 5))
        ax.set_title(f"Set {name}", fontsize=10)
        ax.label_outer()
    axes[0, 0].text(20, 9.3, "fitted line", color=COLOURS["model"], ha="right", fontsize=9)
    return picture(
        fig,
        "Four plots of points with the same fitted line. Set 1 is scattered around the line, set "
        "2 a curve, set 3 "
        "a straight line with one outlier, and set 4 a vertical stack with one point far to the right.",
    )
