"""Three pictures of one model's errors, readable at ten rows or ten million."""

from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from course_utils._inputs import Vector
from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.evaluation.statistics.units import chosen
from course_utils.wording import counted, datum, quoted, significant

MAX_DOTS = 5_000  # beyond this, dots hide each other and the plot shades by count instead
_CELLS = 70
_SHADES = LinearSegmentedColormap.from_list("count", ["#cfc4ee", COLOURS["model"], "#1c1040"])

Limits = tuple[float, float]


def pictures(a: Analysis, name: str) -> list[tuple[Picture, str]]:
    """Each picture with its caption."""
    rows = a.data.rows_of(name)
    actual = chosen(a.data.actual, rows)
    predicted = chosen(a.data.predicted[name], rows)
    e = actual - predicted
    across = _limits(predicted)
    up = _limits(actual)
    misses = _limits(e, include_zero=True)
    both = min(across[0], up[0]), max(across[1], up[1])
    # The default font has no glyphs for most scripts past these.
    units = (
        f" ({a.choices.units})"
        if a.choices.units and all(c < "\u0500" or c == "€" for c in a.choices.units)
        else ""
    )
    shading = " Darker cells hold more rows, on a log scale." if a.n > MAX_DOTS else ""
    ends = np.quantile(e, [0.05, 0.95], method="inverted_cdf")
    low, high = (significant(end, signed=True) for end in ends)

    fig, ax = _axes(f"Predicted{units}", f"Actual{units}")
    beyond = _cloud(ax, predicted, actual, both, both)
    ax.plot(both, both, color=COLOURS["ink"], linewidth=1)
    alt = f"Actual against predicted for {quoted(name)}: MAE {significant(a.value(name, 'mae'))}."
    fit = (
        picture(fig, alt),
        f"Actual against predicted. A row above the line was predicted too low.{shading}{beyond}",
    )

    fig, ax = _axes(f"Predicted{units}", f"Residual{units}")
    beyond = _cloud(ax, predicted, e, across, misses)
    ax.axhline(0, color=COLOURS["ink"], linewidth=1)
    first, last = (significant(a.models[name].ranges[i].scores["mae"] or 0) for i in (0, -1))
    alt = f"Residuals of {quoted(name)}: MAE {first} in the lowest range, {last} in the highest."
    pattern = picture(fig, alt), f"Residuals against predicted. Look for a curve or a fan.{beyond}"

    fig, ax = _axes(f"Residual{units}", "Rows")
    counts, edges = np.histogram(e, _bin_edges(e, misses))
    ax.stairs(counts, edges, fill=True, color=COLOURS["model"], alpha=0.8)
    ax.axvline(0, color=COLOURS["ink"], linewidth=1)
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    middle = f"At least 90% lie between {low} and {high}."
    caption = f"The residuals. {middle}{_beyond(len(e) - counts.sum())}"
    spread = picture(fig, f"Histogram of the residuals of {quoted(name)}. {middle}"), caption
    return [fit, pattern, spread]


def _axes(x_label: str, y_label: str) -> tuple[Figure, Any]:
    fig, ax = figure(size=(3.5, 3.1))
    # Fixed margins line the pictures up, and halve the time that drawing takes.
    fig.set_layout_engine(None)
    ax.set_position((0.2, 0.16, 0.75, 0.8))
    for axis, label in ((ax.xaxis, x_label), (ax.yaxis, y_label)):
        axis.set_label_text(label, fontsize=9, color=COLOURS["ink"], parse_math=False)
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        axis.set_major_formatter(_tick)
    return fig, ax


def _tick(value: float, _position: int) -> str:
    for size, suffix in ((1e9, "bn"), (1e6, "M"), (1e3, "k")):
        if size <= abs(value) < 1e12 and abs(value) >= 1e4:
            return datum(value / size) + suffix
    return datum(value) if abs(value) >= 1e-3 and abs(value) < 1e12 else f"{value:.3g}"


def _limits(values: Vector, include_zero: bool = False) -> Limits:
    """The values' range, unless a few far-out ones would squash the rest into a line."""
    low, inner_low, inner_high, high = np.quantile(values, [0, 0.005, 0.995, 1])
    if len(values) >= 200 and (reach := inner_high - inner_low):
        low = low if low >= inner_low - 1.5 * reach else inner_low - reach / 2
        high = high if high <= inner_high + 1.5 * reach else inner_high + reach / 2
    if include_zero:
        low = min(low, 0)
        high = max(high, 0)
    margin = max(0.04 * (high - low), 1e-9 * abs(high)) if high > low else abs(high) / 10 or 1
    return float(low - margin), float(high + margin)


def _bin_edges(values: Vector, limits: Limits, most: int = 50) -> Vector:
    """Whole numbers get whole-number bins, or some bins would hold more of them than others."""
    count = int(np.clip(np.sqrt(len(values)) * 1.5, 8, most))
    low, high = limits
    if (values % 1).any() or max(-low, high) > 1e12:
        return np.linspace(low, high, count + 1)
    width = np.ceil((high - low) / count)
    return np.arange(np.floor(low) - 0.5, high + width, width)


def _cloud(ax: Any, x: Vector, y: Vector, across: Limits, up: Limits) -> str:
    """Draw the rows, and say how many fall outside the frame."""
    inside = (across[0] <= x) & (x <= across[1]) & (up[0] <= y) & (y <= up[1])
    if len(x) <= MAX_DOTS:
        size, alpha = (26, 0.8) if len(x) <= 100 else (9, 0.45) if len(x) <= 1000 else (6, 0.3)
        ax.scatter(x, y, s=size, alpha=alpha, color=COLOURS["model"], linewidths=0)
    else:
        edges = _bin_edges(x, across, _CELLS), _bin_edges(y, up, _CELLS)
        counts = np.ma.masked_equal(np.histogram2d(x, y, edges)[0].T, 0)
        ax.pcolormesh(*edges, counts, cmap=_SHADES, norm=LogNorm(1, max(2, counts.max())))
    # A row beyond the frame is marked on the edge that it lies past.
    outside = np.flatnonzero(~inside)[:MAX_DOTS]
    edge = np.clip(x[outside], *across), np.clip(y[outside], *up)
    ax.plot(*edge, "x", markersize=4, color=COLOURS["rmse"], clip_on=False)
    ax.set(xlim=across, ylim=up)
    return f" Crosses mark {counted(count)} beyond the axes." if (count := (~inside).sum()) else ""


def _beyond(count: int) -> str:
    return f" Not shown: {counted(count)} beyond the axis." if count else ""
