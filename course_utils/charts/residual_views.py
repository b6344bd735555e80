"""Four views of a table of predictions. Each gives a panel, and what it shows in words."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from course_utils.charts.panel import Panel, Range, number
from course_utils.charts.still import FIGURE_CSS, panel_address
from course_utils.datasets.holdouts import Table

_LETTERS_ACROSS = 40


@dataclass(frozen=True, repr=False)
class Plots:
    """Panels side by side, each with what it shows in words. It shows itself in a notebook."""

    drawn: list[tuple[Panel, str]]

    @property
    def html(self) -> str:
        images = "".join(
            f'<img class="mc-figure" src="{panel_address(panel)}" alt="{escape(alt)}" '
            f'width="{panel.width}" style="max-width:100%;height:auto;margin:0">'
            for panel, alt in self.drawn
        )
        two_across = f"max-width:{2 * self.drawn[0][0].width + 20}px"
        columns = "grid-template-columns:repeat(auto-fit,minmax(min(240px,100%),1fr))"
        style = f"display:grid;{columns};gap:6px;{two_across}"
        return f'<div style="{style}">{images}</div>'

    def _repr_html_(self) -> str:
        return f"<style>{FIGURE_CSS}</style>{self.html}"

    def __repr__(self) -> str:
        return "\n".join(f"Figure: {alt}" for _, alt in self.drawn)


def against_actual(table: Table, **look: Any) -> tuple[Panel, str]:
    both = _span(np.append(table.y, table.y_hat))
    panel = _panel(both, both, "Prediction", "Actual", "Actual against predicted", look)
    panel.line(both, both, "muted", width=1, dashed=True)
    _dots(panel, table.y_hat, table.y)
    return panel, (
        f"{panel.title}. Predictions run {_from_to(table.y_hat)}, and actual values "
        f"{_from_to(table.y)}. From the lowest third of the predictions to the highest, the mean "
        f"actual value is {_thirds(table.y, table.y_hat)}."
    )


def by_prediction(table: Table, **look: Any) -> tuple[Panel, str]:
    panel = _residuals(table, table.y_hat, _span(table.y_hat), "Prediction", look)
    return panel, (
        f"{panel.title}. Predictions run {_from_to(table.y_hat)}. {_band(table.e)} From the lowest "
        f"third of the predictions to the highest, their mean is {_thirds(table.e, table.y_hat)}."
    )


def by_row(table: Table, **look: Any) -> tuple[Panel, str]:
    rows = np.arange(len(table.y))
    panel = _residuals(table, rows, _span(rows), "Row", look)
    return panel, (
        f"{panel.title}. {_band(table.e)} From the first third of the rows to the last, their mean "
        f"is {_thirds(table.e, rows)}."
    )


def by_segment(table: Table, **look: Any) -> tuple[Panel, str]:
    names, places = np.unique(table.segment, return_inverse=True)
    # Steps of the golden ratio scatter the dots sideways, evenly and with no random numbers.
    across = places + 0.5 * (np.arange(len(places)) * 0.618 % 1 - 0.5)
    ticks = {place: name[: _LETTERS_ACROSS // len(names)] for place, name in enumerate(names)}
    panel = _residuals(
        table, across, (-0.5, len(names) - 0.5), "Segment", look | {"x_ticks": ticks}
    )
    ranges = "; ".join(f"{name} {_from_to(table.e[table.segment == name])}" for name in names)
    return panel, f"{panel.title}: {ranges}."


View = Callable[..., tuple[Panel, str]]


def _residuals(table: Table, x: np.ndarray, span: Range, label: str, look: dict[str, Any]) -> Panel:
    title = f"Residuals by {label.lower()}"
    panel = _panel(span, _span(np.append(table.e, 0)), label, "Residual", title, look)
    panel.line(panel.x, 0, "muted", width=1, dashed=True)
    _dots(panel, x, table.e)
    return panel


def _panel(x: Range, y: Range, across: str, up: str, title: str, look: dict[str, Any]) -> Panel:
    usual: dict[str, Any] = {"x": x, "y": y, "title": title, "width": 320, "height": 220}
    return Panel(x_label=across, y_label=up, **usual | look)


def _dots(panel: Panel, x: np.ndarray, y: np.ndarray) -> None:
    panel.points(x, y, "model", radius=2.3, opacity=0.75)


def _span(values: np.ndarray) -> Range:
    low, high = float(values.min()), float(values.max())
    margin = 0.05 * (high - low) or 0.05 * abs(high) or 1
    return low - margin, high + margin


def _short(value: float) -> str:
    return number(value, 0 if abs(value) >= 10 else 1)


def _from_to(values: np.ndarray) -> str:
    return f"from {_short(values.min())} to {_short(values.max())}"


def _band(e: np.ndarray) -> str:
    zeros = np.count_nonzero(e == 0)
    on_line = f", and {zeros} are exactly 0" if zeros > 2 else ""
    most = _from_to(np.quantile(e, [0.05, 0.95]))
    return f"The residuals run {_from_to(e)}, nine in ten of them {most}{on_line}."


def _thirds(values: np.ndarray, order: np.ndarray) -> str:
    parts = np.array_split(values[np.argsort(order, kind="stable")], min(3, len(values)))
    return ", then ".join(_short(part.mean()) for part in parts)
