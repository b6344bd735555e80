"""Still matplotlib figures in the course's style, shown with alt text."""

import base64
import io
from dataclasses import dataclass
from html import escape
from typing import Any

from matplotlib.figure import Figure

from course_utils.charts.palette import COLOURS
from course_utils.charts.still import FIGURE_CSS

_PIXELS_PER_INCH = 96


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawn figure. It shows itself in a notebook, and `html` stands alone in any page."""

    html: str
    alt: str

    def _repr_html_(self) -> str:
        return f"<style>{FIGURE_CSS}</style>{self.html}"

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"


def figure(
    columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **shared: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, as from `plt.subplots`, without touching matplotlib's settings."""
    fig = Figure(figsize=size or (min(2.4 + 3.2 * columns, 9), 3.3 * rows), layout="constrained")
    axes = fig.subplots(rows, columns, **shared)
    for ax in fig.axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set_color(COLOURS["muted"])
        ax.tick_params(colors=COLOURS["muted"], labelsize=9)
        ax.grid(color=COLOURS["grid"], linewidth=0.8)
        ax.set_axisbelow(True)
        ax.set_prop_cycle(color=[COLOURS["model"], COLOURS["rival"], COLOURS["muted"]])
    return fig, axes


def picture(fig: Figure, alt: str) -> Picture:
    """Draw `fig`. `alt` says what it shows, for a reader who cannot see it."""
    png = io.BytesIO()
    fig.savefig(png, format="png", dpi=1.5 * _PIXELS_PER_INCH, metadata={"Software": None})
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    width = round(fig.get_figwidth() * _PIXELS_PER_INCH)
    style = "max-width:100%;height:auto;border-radius:6px;margin-top:0.5em"
    looks = f'class="mc-figure" width="{width}" style="{style}"'
    return Picture(f'<img src="{source}" alt="{escape(alt)}" {looks}>', alt)
