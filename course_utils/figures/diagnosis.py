"""The still figures of lesson 09."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils.charts.palette import COLOURS
from course_utils.charts.panel import number
from course_utils.charts.plots import Picture, figure, picture

_RESIDUAL = "Residual (minutes)"


def residual_plot(predicted: ArrayLike, residuals: ArrayLike) -> Picture:
    fig, ax = figure(size=(7.5, 3.6))
    _cloud(ax, predicted, residuals, opacity=0.55)
    ax.set(xlabel="Predicted time (minutes)", ylabel=_RESIDUAL)
    _title(ax, "Above zero, a delivery took longer than predicted")
    e = np.asarray(residuals)
    return picture(
        fig,
        f"Residuals against predictions for {len(e)} deliveries. {np.mean(np.abs(e) <= 10):.0%} lie "
        f"within 10 minutes of zero, a few are scattered above, and {np.sum(e > 120)} exceed 120.",
    )


def residuals_two_ways(actual: np.ndarray, predicted: np.ndarray) -> Picture:
    """The same residuals against the actual value and against the prediction."""
    e, trends = actual - predicted, []
    fig, axes = figure(2, sharey=True)
    views = (("Actual time", "actual value", actual), ("Predicted time", "prediction", predicted))
    for ax, (label, name, across) in zip(axes, views, strict=True):
        _cloud(ax, across, e, opacity=0.16)
        tenths = np.array_split(np.argsort(across), 10)
        centres, means = ([values[rows].mean() for rows in tenths] for values in (across, e))
        ax.plot(centres, means, "o-", color=COLOURS["ink"], markersize=4)
        ax.annotate(
            "mean of each tenth",
            (centres[-2], means[-2]),
            xytext=(0.98, 0.04),
            textcoords="axes fraction",
            ha="right",
            color=COLOURS["ink"],
            arrowprops={"arrowstyle": "-", "color": COLOURS["ink"], "linewidth": 0.7},
        )
        ax.set_xlabel(f"{label} (minutes)")
        ax.locator_params(axis="x", nbins=6, steps=[1, 5, 10])
        _title(ax, f"Against the {name}")
        first, last = (number(mean, 1, signed=True) for mean in (means[0], means[-1]))
        trends.append(f"Against the {name}, their mean goes from {first} to {last} minutes.")
    axes[0].set_ylabel(_RESIDUAL)
    return picture(fig, f"An ideal model's residuals, plotted twice. {' '.join(trends)}")


def paired_bootstrap(old_maes: np.ndarray, new_maes: np.ndarray) -> Picture:
    """Two models' resampled MAEs, and their difference on the same scale."""
    gains, width = old_maes - new_maes, 0.08
    fig, (apart, paired) = figure(2, size=(8.8, 3))
    for maes, name, role, side in (
        (old_maes, "model", "model", 1),
        (new_maes, "challenger", "rival", -1),
    ):
        tallest = _histogram(apart, maes, width, role)
        apart.text(
            np.median(maes) + 0.7 * side,
            0.8 * tallest,
            name,
            color=COLOURS[role],
            fontweight="bold",
            ha="left" if side > 0 else "right",
        )
    tallest = _histogram(paired, gains, width, "mae")
    low, high = np.percentile(gains, [2.5, 97.5])
    interval = f"between {number(low, 1)} and {number(high, 1)}"
    label = f"95% of them are\n{interval}"
    paired.text(high + 0.15, 0.5 * tallest, label, color=COLOURS["mae"])
    paired.axvline(0, color=COLOURS["muted"], linestyle="--", linewidth=1)
    paired.text(-0.1, 0.5 * tallest, "no difference", color=COLOURS["muted"], ha="right")
    apart.set(xlim=(0, 6.5), xlabel="MAE (minutes)", ylabel="Resamples")
    paired.set(xlim=(-2.25, 4.25), xlabel="Model's MAE − challenger's MAE (minutes)")
    _title(apart, "Each model alone")
    _title(paired, "Their difference, resample by resample")
    return picture(
        fig,
        "The two models' resampled MAEs form wide, overlapping histograms. Their differences form a "
        f"narrow one, with 95% {interval} minutes.",
    )


def _cloud(ax: Axes, across: ArrayLike, residuals: ArrayLike, opacity: float) -> None:
    ax.scatter(across, residuals, s=11, color=COLOURS["model"], alpha=opacity, linewidths=0)
    ax.axhline(0, color=COLOURS["muted"], linewidth=1)


def _histogram(ax: Axes, values: np.ndarray, width: float, role: str) -> float:
    """Draw it, and return the height of its tallest bar."""
    counts, edges = np.histogram(values, np.arange(values.min(), values.max() + width, width))
    ax.stairs(counts, edges, fill=True, color=COLOURS[role], alpha=0.3)
    ax.stairs(counts, edges, color=COLOURS[role])
    return float(counts.max())


def _title(ax: Axes, text: str) -> None:
    ax.set_title(text, loc="left", fontsize=11, fontweight="bold", color=COLOURS["ink"])
