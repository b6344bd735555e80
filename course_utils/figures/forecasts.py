"""Lesson 12: a series in time, the origins that it is scored from, and counts."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture

_QUARTERS = {0: "Jan", 90: "Apr", 181: "Jul", 273: "Oct"}


def year_of_days(y: np.ndarray, start: int) -> Picture:
    """Daily totals, cut into a training and a test period, with the training mean."""
    fig, ax = figure(size=(7.6, 2.9))
    days = np.arange(len(y))
    mean = y[:start].mean()
    top = 1.15 * y.max()
    ax.plot(days[: start + 1], y[: start + 1], color=COLOURS["muted"], linewidth=1)
    ax.plot(days[start:], y[start:], color=COLOURS["ink"], linewidth=1.3)
    ax.hlines(mean, start, len(y), COLOURS["model"], linewidth=2)
    ax.text(len(y) + 3, mean, "training\nmean", color=COLOURS["model"], va="center")
    ax.axvline(start, color=COLOURS["muted"], linestyle="--", linewidth=1)
    ax.text(start - 4, top, "training", color=COLOURS["muted"], ha="right", va="top")
    ax.text(start + 4, top, "test", color=COLOURS["ink"], va="top")
    ax.set_xticks(list(_QUARTERS), list(_QUARTERS.values()))
    ax.set(xlim=(0, len(y) + 38), ylim=(0, top), ylabel="Bikes a day")
    return picture(
        fig,
        "Daily rentals rise to a peak in summer and fall through the test period, October to "
        f"December, from above the training mean of {mean:,.0f} to far below it.",
    )


def rolling_origins(horizon: int) -> Picture:
    """Four origins, each with the days that are known and the day that is forecast."""
    fig, ax = figure(size=(6.4, 2.1))
    origins = range(5, 9)
    for row, origin in enumerate(origins):
        ax.plot(range(1, origin + 1), [row] * origin, "o", color=COLOURS["ink"])
        between = range(origin + 1, origin + horizon)
        ax.plot(between, [row] * len(between), "o", color=COLOURS["muted"], fillstyle="none")
        ax.plot(origin + horizon, row, "D", color=COLOURS["model"], markersize=7)
    for place, text, role in (
        (origins[0] / 2 + 0.5, "known", "ink"),
        (origins[0] + horizon / 2, "unknown", "muted"),
        (origins[0] + horizon + 0.2, "forecast", "model"),
    ):
        ax.text(place, -0.65, text, color=COLOURS[role], ha="center")
    ax.set_yticks(range(len(origins)), [f"origin: day {origin}" for origin in origins])
    ax.set(
        xticks=range(1, origins[-1] + horizon + 1), xlabel="Day", ylim=(len(origins) - 0.5, -1.3)
    )
    ax.grid(False)
    return picture(
        fig,
        f"Four rolling origins, days {origins[0]} to {origins[-1]}. Each knows the days up to "
        f"itself, and forecasts the day {horizon} later.",
    )


def count_shares(counts: ArrayLike) -> Picture:
    """The share of hours with each number of late flights."""
    tally = np.bincount(np.asarray(counts, int))
    shares = 100 * tally / tally.sum()
    fig, ax = figure(size=(6, 2.6))
    bars = ax.bar(range(len(shares)), shares, color=COLOURS["muted"], width=0.7)
    labels = [f"{share:.0f}%" if share >= 0.5 else "<1%" if share else "" for share in shares]
    ax.bar_label(bars, labels, color=COLOURS["ink"], padding=2)
    ax.set(xlabel="Late flights in the hour", ylabel="Share of hours, %", ylim=(0, 100))
    ax.grid(False, axis="x")
    return picture(
        fig,
        f"{labels[0]} of hours have no late flight, {labels[1]} have one, and a few have up to "
        f"{len(shares) - 1}.",
    )
