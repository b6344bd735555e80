"""The still figures of lesson 02."""

import re

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from course_utils import metrics
from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture

_SPACING = 3.4  # between parcels, in kilograms, so that squares come out square
_LOOKS = (("muted", "_"), ("model", "D"), ("rival", "s"))


def histogram_of_errors(errors: np.ndarray) -> Picture:
    """How often each error occurs, with MAE and RMSE marked on the same axis."""
    mae = metrics.mae(errors, np.zeros_like(errors))
    rmse = metrics.rmse(errors, np.zeros_like(errors))
    counts, edges = np.histogram(errors, bins=40, range=(-4, 4))
    shares = 100 * counts / len(errors)
    top = shares.max()
    fig, ax = figure(size=(6, 2.7))
    grey = COLOURS["muted"]
    ax.bar(edges[:-1], shares, np.diff(edges), align="edge", color=f"{grey}55", edgecolor="none")
    for name, score, height in (("MAE", mae, 1.12 * top), ("RMSE", rmse, 0.9 * top)):
        colour = COLOURS[name.lower()]
        ax.plot([score, score], [0, height], color=colour)
        ax.text(score + 0.08, height, f"{name} = {score:.2f}", color=colour, va="center")
    ax.set_title("A normal distribution of errors", fontsize=11, fontweight="bold", loc="left")
    ax.set(xlabel="Error (kg)", ylabel="Share of the errors (%)", ylim=(0, 1.22 * top))
    ax.grid(False, axis="x")
    return picture(
        fig,
        "Bars that show how often each error occurs. They are highest at zero, and fall equally on "
        f"both sides. Lines mark the MAE at {mae:.2f} kg and the RMSE at {rmse:.2f} kg.",
    )


def squares_beside_the_baseline(y: np.ndarray, models: dict[str, np.ndarray]) -> Picture:
    """The squares behind R²: those of always predicting the mean, then those of two models."""
    predictions = {"The mean: SS_tot": np.full(len(y), y.mean())}
    predictions |= {f"Model {name}: SS_res": y_hat for name, y_hat in models.items()}
    sizes = [np.abs(y - y_hat) for y_hat in predictions.values()]
    titles = [f"{title} = {s @ s:g}" for title, s in zip(predictions, sizes, strict=True)]
    # Two by two, so that it keeps its size in a narrow window.
    fig, grid = figure(2, 2, size=(6, 4.5))
    *panels, totals = grid.flat
    for ax, title, y_hat, look in zip(panels, titles, predictions.values(), _LOOKS, strict=True):
        _draw_squares(ax, y, y_hat, title, *look)
    panels[0].axhline(y.mean(), color=COLOURS["muted"], linestyle="--", linewidth=1)
    panels[0].text(-1.6, y.mean() + 0.4, f"mean {y.mean():g} kg", color=COLOURS["muted"])
    _draw_totals(totals, ["Mean", *models], [float(s @ s) for s in sizes])
    return picture(fig, f"Each error drawn as a square, and the totals. {'. '.join(titles)}.")


def _draw_squares(
    ax: Axes, y: np.ndarray, y_hat: np.ndarray, title: str, role: str, marker: str
) -> None:
    colour, across = COLOURS[role], _SPACING * np.arange(len(y))
    for x, bottom, size in zip(across, np.minimum(y, y_hat), np.abs(y - y_hat), strict=True):
        square = (x - size / 2, bottom), size, size
        ax.add_patch(Rectangle(*square, facecolor=f"{colour}38", edgecolor=colour))
        if size > 1:
            ax.text(x, bottom + size / 2, f"{size**2:g}", color=colour, ha="center", va="center")
        elif size:
            ax.text(x + 0.8, bottom + size / 2, f"{size**2:g}", color=colour, va="center")
    ax.plot(across, y_hat, marker, color=colour, markersize=6, markerfacecolor=COLOURS["paper"])
    ax.plot(across, y, "o", color=COLOURS["ink"], markersize=3.5)
    heading = re.sub(r"SS_(\w+)", r"$\\mathbf{SS_{\1}}$", title)
    ax.set_title(heading, color=colour, fontsize=11, fontweight="bold", loc="left")
    ax.set(aspect="equal", xlim=(-2, across[-1] + 3.5), ylim=(-0.7, 9))
    ax.set(xlabel="Parcel", ylabel="Weight (kg)")
    ax.set_xticks(across, [str(parcel + 1) for parcel in range(len(y))])
    ax.grid(False, axis="x")


def _draw_totals(ax: Axes, names: list[str], totals: list[float]) -> None:
    for place, (name, total, (role, _)) in enumerate(zip(names, totals, _LOOKS, strict=True)):
        colour = COLOURS[role]
        ax.bar(name, total, width=0.6, facecolor=f"{colour}38", edgecolor=colour)
        ax.text(place, min(totals) / 2, f"{total:g}", color=colour, ha="center", va="center")
    ax.axhline(totals[0], color=COLOURS["muted"], linestyle="--", linewidth=1)
    ax.text(2.4, totals[0] * 1.04, "R² = 0", color=COLOURS["muted"], ha="right", va="bottom")
    ax.set_title("The squares, added up", fontsize=11, fontweight="bold", loc="left")
    ax.set(ylabel="Area (kg²)")
    ax.set_box_aspect(0.62)
    ax.grid(False)
