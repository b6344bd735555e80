"""Lesson 03: why squared loss finds the mean, and absolute loss the median."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from course_utils.charts.palette import COLOURS
from course_utils.charts.panel import number
from course_utils.charts.plots import Picture, figure, picture

_MEAN, _MEDIAN = COLOURS["rmse"], COLOURS["mae"]


def pulls() -> Picture:
    fig, (loss, pull) = figure(2, size=(6.6, 2.9))
    e = np.linspace(-2, 2, 201)
    loss.plot(e, e**2, color=_MEAN)
    loss.plot(e, np.abs(e), color=_MEDIAN)
    loss.text(1.7, 3.5, "squared, e²", color=_MEAN, ha="right")
    loss.text(2.15, 0.3, "absolute,\n|e|", color=_MEDIAN, ha="right")
    loss.set(title="The loss of one row", xlabel="Residual, e", ylabel="Loss")
    pull.plot(e, 2 * e, color=_MEAN)
    pull.hlines([-1, 1], [-2, 0], [0, 2], color=_MEDIAN)
    pull.plot([0, 0], [-1, 1], "o", color=_MEDIAN, markerfacecolor=COLOURS["paper"])
    pull.text(1.3, 3.2, "squared: 2e", color=_MEAN, ha="right")
    pull.text(2, 0.2, "absolute: ±1", color=_MEDIAN, ha="right")
    pull.set(title="The slope is the row's pull", xlabel="Residual, e", ylabel="Pull")
    return picture(
        fig,
        "Squared loss is a smooth bowl, and its pull grows in proportion to the residual. Absolute "
        "loss is a V with a corner at zero, where its pull jumps from −1 to +1.",
    )


def exponential(mean: float) -> Picture:
    fig, ax = figure(size=(6.4, 2.8))
    median = mean * np.log(2)
    for start, stop, opacity in ((0, median, 0.3), (median, 4 * mean, 0.12)):
        y = np.linspace(start, stop, 100)
        density = np.exp(-y / mean) / mean
        ax.fill_between(y, density, color=COLOURS["muted"], alpha=opacity, linewidth=0)
        ax.plot(y, density, color=COLOURS["ink"])
    ax.text(median / 2, 0.04 / mean, "half the\nwaits", ha="center")
    ax.text(1.05 * mean, 0.08 / mean, "the other half")
    ax.annotate(
        "", (2.5 * mean, 0.04 / mean), (median, 0.04 / mean), arrowprops={"arrowstyle": "->"}
    )
    _mark_centres(ax, mean, median)
    ax.set(xlabel="Wait (minutes)", ylabel="Density (per minute)", xlim=(0, 4 * mean))
    ax.set_ylim(0, 1.1 / mean)
    return picture(
        fig,
        f"An exponential density, with a long tail to the right. The median, {median:.1f} minutes, "
        f"cuts its area in half. The mean, {mean:g}, is further to the right.",
    )


def corners() -> Picture:
    fig, axes = figure(2, size=(6.6, 2.9), sharey=True)
    for ax, y in zip(axes, (np.array([1, 1, 2]), np.array([1, 1, 2, 3])), strict=True):
        knots = np.array([0, *np.unique(y), y.max() + 1])
        mae = np.abs(y - knots[:, None]).mean(axis=1)
        ax.plot(knots, mae, color=_MEDIAN)
        lowest = mae == mae.min()
        ax.plot(knots[lowest], mae[lowest], "o-", color=_MEDIAN, linewidth=4)
        for (left, before), (right, after) in pairwise(zip(knots, mae, strict=True)):
            slope = Fraction((after - before) / (right - left)).limit_denominator(len(y))
            text = f"slope\n{'+' * (slope > 0)}{slope}".replace("-", "−")
            ax.text((left + right) / 2, min(before, after) - 0.07, text, ha="center", va="top")
        ax.set(title=f"Waits of {', '.join(map(str, y))}", xlabel="c (minutes)", xticks=knots)
    axes[0].set(ylabel="MAE (minutes)", ylim=(-0.15, 2.3))
    return picture(
        fig,
        "MAE against c. For waits of 1, 1 and 2, the lowest point is a corner at 1, where the slope "
        "jumps from −1 to +1/3. For 1, 1, 2 and 3, the bottom is flat from 1 to 2.",
    )


def flight_delays(delay: np.ndarray) -> Picture:
    fig, ax = figure(size=(6.4, 3))
    limit, mean, median = 180, float(delay.mean()), float(np.median(delay))
    # Delays are whole minutes, so edges on the half keep every bar five values wide.
    ax.hist(delay, bins=np.arange(-64.5, limit + 1, 5), color=COLOURS["muted"], alpha=0.45)
    ax.margins(x=0, y=0.2)
    _mark_centres(ax, mean, median)
    beyond = f"{np.sum(delay > limit)} more flights, up to\n{delay.max():,.0f} minutes late →"
    ax.text(1, 0.1, beyond, transform=ax.transAxes, ha="right", color=COLOURS["muted"])
    ax.set(xlabel="Arrival delay (minutes)", ylabel="Flights")
    return picture(
        fig,
        "A histogram of arrival delays. Most flights are a little early, and a long tail is very "
        f"late. The median is {number(median)} minutes and the mean is {mean:+.1f}.",
    )


def _mark_centres(ax: Axes, mean: float, median: float) -> None:
    marks = (("mean", mean, _MEAN, "left"), ("median", median, _MEDIAN, "right"))
    for name, value, colour, anchor in marks:
        ax.axvline(value, color=colour, linestyle="--" if name == "median" else "-")
        text = f" {name} {number(round(value, 1))} "
        ax.text(value, 0.92, text, color=colour, ha=anchor, transform=ax.get_xaxis_transform())
