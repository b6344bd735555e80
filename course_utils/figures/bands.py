"""Lesson 11: bands over a day, their coverage by the hour, and calibration in bins."""

import numpy as np

from course_utils import metrics
from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture

# The lower edges, and the upper ones.
Band = tuple[np.ndarray, np.ndarray]


def one_day(hours: np.ndarray, y: np.ndarray, fixed: Band, quantiles: Band) -> Picture:
    """One day's rentals inside a band of one width, and inside a band of two quantiles."""
    fig, axes = figure(2, size=(8.4, 3.2), sharey=True)
    shown = (("Prediction ± 1.645 RMSE", fixed, "rival"), ("Two quantiles", quantiles, "model"))
    widths = []
    for ax, (name, (lower, upper), role) in zip(axes, shown, strict=True):
        inside = (lower <= y) & (y <= upper)
        ax.fill_between(hours, lower, upper, color=COLOURS[role], alpha=0.28, linewidth=0)
        ax.axhline(0, color=COLOURS["muted"], linewidth=1)
        ax.plot(hours[inside], y[inside], "o", markersize=3.5, color=COLOURS["ink"])
        ax.plot(hours[~inside], y[~inside], "x", markeredgewidth=2, color=COLOURS["pinball"])
        for line, (text, colour) in enumerate((("● inside", "ink"), ("✕ outside", "pinball"))):
            ax.text(0.02, 0.92 - 0.08 * line, text, color=COLOURS[colour], transform=ax.transAxes)
        ax.set_title(name, color=COLOURS[role], loc="left", fontsize=11)
        ax.set(xlabel="Hour of the day", xticks=range(0, 25, 6))
        width = upper - lower
        widths.append(
            f"{name}: {width[0]:.0f} bikes wide at midnight, and at most {width.max():.0f}"
        )
    axes[0].set_ylabel("Bikes rented")
    return picture(fig, f"One day's rentals and two bands. {'. '.join(widths)}.")


def by_hour(hours: np.ndarray, y: np.ndarray, fixed: Band, conformal: Band) -> Picture:
    """Each band's coverage at each hour of the day, against the 90% that was promised."""
    fig, axes = figure(2, size=(8.4, 3), sharey=True)
    shown = (
        ("Prediction ± 1.645 RMSE", fixed, "rival"),
        ("Conformalised quantiles (CQR)", conformal, "model"),
    )
    spans = []
    for ax, (name, (lower, upper), role) in zip(axes, shown, strict=True):
        masks = [hours == hour for hour in range(24)]
        covered = [100 * metrics.coverage(y[rows], lower[rows], upper[rows]) for rows in masks]
        ax.axhline(90, color=COLOURS["muted"], linestyle="--", linewidth=1)
        ax.text(1, 89, "promised", color=COLOURS["muted"], va="top")
        ax.vlines(range(24), 90, covered, COLOURS[role], linewidth=1)
        ax.plot(covered, "o", markersize=5, color=COLOURS[role])
        ax.set_title(name, color=COLOURS[role], loc="left", fontsize=11)
        ax.set(xlabel="Hour of the day", xticks=range(0, 25, 6))
        spans.append(f"{name}: from {min(covered):.0f}% to {max(covered):.0f}%")
    axes[0].set_ylabel("Coverage, %")
    return picture(fig, f"Coverage by hour is highest at night. {'. '.join(spans)}.")


def calibration(y: np.ndarray, models: dict[str, np.ndarray]) -> Picture:
    """Mean actual against mean prediction, in fifths of the prediction, for two models."""
    fig, ax = figure(size=(5.2, 3.8))
    ends = []
    top = 0.0
    styles = (("model", "D", (8, -8), "left"), ("rival", "s", (-8, 0), "right"))
    for (name, y_hat), (role, marker, offset, side) in zip(models.items(), styles, strict=True):
        bins = np.array_split(np.argsort(y_hat, kind="stable"), 5)
        said, came = ([values[rows].mean() for rows in bins] for values in (y_hat, y))
        ax.plot(said, came, marker=marker, color=COLOURS[role])
        ax.annotate(
            name,
            (said[-1], came[-1]),
            offset,
            textcoords="offset points",
            color=COLOURS[role],
            ha=side,
        )
        ends.append(
            f"where the model with {name} predicts {said[-1]:.0f}, the mean actual is {came[-1]:.0f}"
        )
        top = max(top, 1.2 * said[-1], 1.2 * came[-1])
    ax.plot([0, top], [0, top], "--", color=COLOURS["muted"], linewidth=1)
    ax.text(0.93 * top, 0.95 * top, "calibrated", color=COLOURS["muted"], ha="right")
    ax.set(xlim=(0, top), ylim=(0, top))
    ax.set(xlabel="Mean prediction in the bin, bikes", ylabel="Mean actual in the bin, bikes")
    return picture(fig, f"Two models against the diagonal. In the top bin, {'; '.join(ends)}.")
