"""Lesson 07: what MAPE and pinball loss reward."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils import metrics
from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture


def best_constants(prices: np.ndarray) -> Picture:
    """MAPE, MAE and RMSE of every constant prediction, with the lowest point of each."""
    constants = np.arange(150, 551)
    fig, axes = figure(3, size=(8.4, 2.9))
    scorers = (
        (metrics.mape, "mape", "%"),
        (metrics.mae, "mae", "thousands"),
        (metrics.rmse, "rmse", "thousands"),
    )
    found = []
    for ax, (metric, role, unit) in zip(axes, scorers, strict=True):
        scores = [metric(prices, np.full(len(prices), c)) for c in constants]
        best = constants[np.argmin(scores)]
        name = role.upper()
        ax.plot(constants, scores, color=COLOURS[role], linewidth=2)
        ax.plot(best, min(scores), "D", color=COLOURS["model"])
        ax.set_title(f"{name} is lowest at {best}", color=COLOURS[role], loc="left", fontsize=11)
        ax.set(xlabel="Prediction, thousands", ylabel=f"{name}, {unit}")
        found.append(f"{name} at {best}")
    return picture(fig, f"Three metrics against a constant prediction. Lowest: {', '.join(found)}.")


def pinball_shape(quantile: float) -> Picture:
    """The loss against the residual, beside the symmetric loss at q = 0.5."""
    e = np.array([-10, 0, 10])
    fig, ax = figure(size=(6, 3))
    for q, role, style in ((0.5, "mae", "--"), (quantile, "pinball", "-")):
        loss = [metrics.pinball([residual], [0], q) for residual in e]
        ax.plot(e, loss, style, color=COLOURS[role], linewidth=2)
        ax.text(10.3, loss[-1], f"q = {q:g}", color=COLOURS[role], va="center")
    for place, text in (
        (-5, "forecast too high:\na surplus"),
        (4, "forecast too low:\na shortfall"),
    ):
        ax.text(place, 6.4, text, color=COLOURS["muted"], ha="center")
    ax.set(xlim=(-10, 13), xticks=range(-10, 11, 5))
    ax.set(xlabel="Residual e = y − ŷ, bikes", ylabel="Pinball loss")
    return picture(
        fig,
        f"Pinball loss is a tilted V. At q = {quantile:g}, a shortfall of 10 bikes has a loss of "
        f"{10 * quantile:g}, and a surplus of 10 has a loss of {10 * (1 - quantile):g}. At q = 0.5, "
        "both have a loss of 5.",
    )


def one_day(hours: ArrayLike, y: np.ndarray, plain: np.ndarray, upper: np.ndarray) -> Picture:
    """One day's rentals under the forecast of the mean and the forecast of the 0.8 quantile."""
    fig, axes = figure(2, size=(8.4, 3.2), sharey=True)
    models = (("Plain model", plain, "model", "D"), ("Pinball model", upper, "rival", "s"))
    counts = []
    for ax, (name, y_hat, role, marker) in zip(axes, models, strict=True):
        short = y > y_hat
        ax.vlines(np.asarray(hours)[short], y_hat[short], y[short], COLOURS["pinball"], linewidth=3)
        ax.plot(hours, y_hat, marker=marker, markersize=3.5, linewidth=1, color=COLOURS[role])
        ax.plot(hours, y, "o", markersize=3.5, color=COLOURS["ink"])
        keys = (("● rented", "ink"), ("— forecast", role), ("▌ shortfall", "pinball"))
        for line, (text, colour) in enumerate(keys):
            ax.text(0.02, 0.92 - 0.08 * line, text, color=COLOURS[colour], transform=ax.transAxes)
        counts.append(f"{name}: too low in {short.sum()} of {len(y)} hours")
        ax.set_title(counts[-1], color=COLOURS[role], loc="left", fontsize=10.5)
        ax.set(xlabel="Hour of the day", xticks=range(0, 25, 6))
    axes[0].set_ylabel("Bikes")
    return picture(fig, f"One day's rentals and two forecasts. {'. '.join(counts)}.")
