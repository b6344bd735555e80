"""One pair of axes and the marks on it, drawn as SVG text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

Range = tuple[float, float]
Shape = Literal["circle", "diamond", "square"]
Anchor = Literal["start", "middle", "end"]
Ticks = tuple[tuple[float, str], ...]
# A place in an explorer's state: "c" for a number, ("predicted", 2) for one entry of an array.
Target = str | tuple[str, int]

_TOP, _RIGHT, _BOTTOM = 28, 16, 42
_LETTER_WIDTH, _BOLD_LETTER_WIDTH, _LINE_HEIGHT = 7.0, 7.5, 15
# On a phone, canvas.css enlarges the letters of a panel that is wider than this.
_WIDEST_WITH_USUAL_LETTERS = 520
_OUTLINES: dict[Shape, str] = {
    "circle": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0",
    "diamond": "m-{r} 0l{r}-{r}l{r} {r}l-{r} {r}z",
    "square": "m-{r}-{r}h{d}v{d}h-{d}z",
}


def number(value: float, digits: int | None = None, signed: bool = False) -> str:
    """A number as the course prints it: 1,234.5, with a true minus sign and never −0."""
    text = f"{value:{'+' if signed else ''}z,.{2 if digits is None else digits}f}"
    if digits is None:
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−") if text.strip("+0.") else text.lstrip("+")


@dataclass(frozen=True)
class Motion:
    """How a handle moves along one axis, and which part of the state that changes."""

    target: Target
    step: float
    within: Range


@dataclass(frozen=True)
class Handle:
    label: str
    x: float
    y: float
    colour: str
    outline: str
    along_x: Motion | None
    along_y: Motion | None


class Panel:
    """Positions are in data units, and colours are roles from `palette`.

    Keep the ranges still while a point is dragged, or the point will run from the pointer.
    """

    def __init__(
        self,
        x: Range,
        y: Range,
        x_label: str = "",
        y_label: str = "",
        *,
        title: str = "",
        x_ticks: dict[float, str] | None = None,
        y_ticks: dict[float, str] | None = None,
        width: int = 400,
        height: int = 300,
    ) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height
        self.title, self._x_label, self._y_label = title, x_label, y_label
        self._x_ticks = _round_ticks(*x) if x_ticks is None else tuple(x_ticks.items())
        self._y_ticks = _round_ticks(*y) if y_ticks is None else tuple(y_ticks.items())
        widest = max((len(text) for _, text in self._y_ticks), default=0)
        enlarged = widest * max(1, width / _WIDEST_WITH_USUAL_LETTERS)
        self._left = 12 + round(_LETTER_WIDTH * max(enlarged, 3)) + (18 if y_label else 0)
        self._right, self._bottom = width - _RIGHT, height - _BOTTOM
        self._x_scale = (self._right - self._left) / (x[1] - x[0])
        self._y_scale = (self._bottom - _TOP) / (y[1] - y[0])
        self.handles: list[Handle] = []
        self._backdrop = ""
        self._marks: list[str] = []
        self._labels: list[str] = []
        self._taken: list[tuple[float, float, float]] = []

    def to_pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (
            self._left + (x - self.x[0]) * self._x_scale,
            self._bottom - (y - self.y[0]) * self._y_scale,
        )

    def to_data(self, across: float, down: float) -> tuple[float, float]:
        return (
            self.x[0] + (across - self._left) / self._x_scale,
            self.y[0] + (self._bottom - down) / self._y_scale,
        )

    @property
    def aspect(self) -> float:
        """How many x units look as long as one y unit: the width that makes a box square."""
        return self._y_scale / self._x_scale

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, *, width: float = 2, dashed: bool = False
    ) -> None:
        """A line through the points, in order."""
        path = "M" + "L".join(f"{a} {b}" for a, b in self._pixels(x, y))
        self._stroke(path, colour, width, dashed)

    def segments(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        colour: str,
        *,
        width: float = 2,
        dashed: bool = False,
    ) -> None:
        """Separate straight lines, each from (x0, y0) to (x1, y1)."""
        path = "".join(f"M{a} {b}L{c} {d}" for a, b, c, d in self._pixels(x0, y0, x1, y1))
        self._stroke(path, colour, width, dashed)

    def hline(self, y: float, colour: str, label: str = "", *, dashed: bool = True) -> None:
        self.line(self.x, y, colour, width=1.5, dashed=dashed)
        if label:
            self.label(self.x[1], y, label, colour, anchor="end", dx=-2, dy=-9)

    def vline(self, x: float, colour: str, label: str = "", *, dashed: bool = True) -> None:
        self.line(x, self.y, colour, width=1.5, dashed=dashed)
        if label:
            self.label(x, self.y[1], label, colour, anchor="start", dx=5, dy=9)

    def boxes(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        colour: str,
        *,
        opacity: float = 0.25,
    ) -> None:
        """Filled rectangles between opposite corners: bars, squares and bands."""
        self._marks += [
            f'<path class="mc-{colour} mc-box" fill-opacity="{opacity}" d="M{a} {b}H{c}V{d}H{a}z"/>'
            for a, b, c, d in self._pixels(x0, y0, x1, y1)
        ]

    def area(self, x: ArrayLike, y: ArrayLike, colour: str, *, opacity: float = 0.2) -> None:
        """Shade between a curve and y = 0."""
        edge = self._pixels(x, y)
        floor = round(self.to_pixels(0, 0)[1], 1)
        path = "".join(f"L{a} {b}" for a, b in edge)
        self._marks.append(_filled(f"M{edge[0][0]} {floor}{path}V{floor}z", colour, opacity))

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        *,
        shape: Shape = "circle",
        radius: float = 4.5,
        opacity: float = 1,
    ) -> None:
        """Points that cannot be dragged."""
        if shape == "circle":
            # A round-ended line of no length is a disc that is quicker to send and to paint.
            path = "".join(f"M{a} {b}h0" for a, b in self._pixels(x, y))
            style = f'stroke-width="{2 * radius}" stroke-linecap="round" stroke-opacity="{opacity}"'
            self._marks.append(f'<path class="mc-{colour} mc-line" {style} d="{path}"/>')
            return
        outline = _outline(shape, radius)
        path = "".join(f"M{a} {b}{outline}" for a, b in self._pixels(x, y))
        self._marks.append(_filled(path, colour, opacity))

    def backdrop(self, x: Sequence[float], y: Sequence[float], colour: str = "muted") -> None:
        """Thousands of faint points that never move. They are drawn and sent only once."""
        origin = self.to_pixels(0, 0)
        dots = _dots(tuple(x), tuple(y), *origin, self._x_scale, self._y_scale)
        self._backdrop = self._clipped(f'<path class="mc-{colour} mc-dots" d="{dots}"/>')

    def label(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = "ink",
        *,
        anchor: Anchor = "middle",
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        """Text at a point, shifted by (dx, dy) pixels. It stays in view and dodges other labels."""
        across, down = self.to_pixels(x, y)
        length = _BOLD_LETTER_WIDTH * len(text)
        start = across + dx - length * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        shift = min(max(start, self._left + 2), self.width - length) - start
        down = self._free_row(start + shift, length, down + dy)
        self._labels.append(_text(across + dx + shift, down, text, f"mc-{colour} mc-label", anchor))

    def handle(
        self,
        x: float,
        y: float,
        label: str,
        colour: str,
        *,
        moves_x: Target | None = None,
        moves_y: Target | None = None,
        step: float | tuple[float, float],
        within_x: Range | None = None,
        within_y: Range | None = None,
        shape: Shape = "circle",
    ) -> None:
        """A point to drag, which writes its position into the state. `label` is its spoken name."""
        x_step, y_step = step if isinstance(step, tuple) else (step, step)
        along_x = Motion(moves_x, x_step, within_x or self.x) if moves_x else None
        along_y = Motion(moves_y, y_step, within_y or self.y) if moves_y else None
        outline = "M0 0" + _outline(shape, 7)
        self.handles.append(Handle(label, float(x), float(y), colour, outline, along_x, along_y))

    def frame_svg(self) -> str:
        """The parts that seldom change: title, grid, ticks, axis names and backdrop."""
        parts = [_text(self._left, 11, self.title, "mc-ink mc-title", "start")]
        grid = ""
        for value, text in self._y_ticks:
            down = self.to_pixels(0, value)[1]
            grid += f"M{self._left} {down:.1f}H{self._right}"
            parts.append(_text(self._left - 7, down, text, "mc-muted", "end"))
        parts += [
            _text(self.to_pixels(value, 0)[0], self._bottom + 13, text, "mc-muted")
            for value, text in self._x_ticks
        ]
        middle = (self._left + self._right) / 2
        parts.append(_text(middle, self.height - 10, self._x_label, "mc-muted"))
        sideways = _text(-(_TOP + self._bottom) / 2, 10, self._y_label, "mc-muted")
        axes = f"M{self._left} {_TOP}V{self._bottom}H{self._right}"
        return (
            f'<path class="mc-grid mc-line" d="{grid}"/><path class="mc-muted mc-line" d="{axes}"/>'
            f'{"".join(parts)}<g transform="rotate(-90)">{sideways}</g>{self._backdrop}'
        )

    def marks_svg(self) -> str:
        return self._clipped("".join(self._marks)) + "".join(self._labels)

    def _pixels(self, *coordinates: ArrayLike) -> list[list[float]]:
        table = np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, coordinates))).astype(float)
        table[:, ::2], table[:, 1::2] = self.to_pixels(table[:, ::2], table[:, 1::2])
        return table.round(1).tolist()

    def _stroke(self, path: str, colour: str, width: float, dashed: bool) -> None:
        dash = ' stroke-dasharray="5 4"' if dashed else ""
        self._marks.append(
            f'<path class="mc-{colour} mc-line" stroke-width="{width}"{dash} d="{path}"/>'
        )

    def _clipped(self, content: str) -> str:
        # An inner <svg> hides what overflows it, and needs no id that could clash on the page.
        x, y = self._left - 4, _TOP - 4
        width, height = self._right + 4 - x, self._bottom + 4 - y
        return (
            f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
            f'viewBox="{x} {y} {width} {height}">{content}</svg>'
        )

    def _free_row(self, start: float, length: float, wanted: float) -> float:
        lowest = self._bottom - 8
        wanted = min(max(wanted, _TOP), lowest)
        rows = [row for left, right, row in self._taken if left < start + length and start < right]
        nearby = [wanted, *(row + gap for row in rows for gap in (-_LINE_HEIGHT, _LINE_HEIGHT))]
        free = [
            option
            for option in nearby
            if _TOP <= option <= lowest and all(abs(option - r) > _LINE_HEIGHT - 0.5 for r in rows)
        ]
        chosen = min(free, key=lambda option: abs(option - wanted), default=wanted)
        self._taken.append((start, start + length, chosen))
        return chosen


def _text(x: float, y: float, text: str, classes: str, anchor: Anchor = "middle") -> str:
    place = f'x="{x:.1f}" y="{y + 4.5:.1f}" text-anchor="{anchor}"'
    return f'<text class="{classes}" {place}>{escape(text)}</text>' if text else ""


def _filled(path: str, colour: str, opacity: float) -> str:
    return f'<path class="mc-{colour}" fill="currentColor" fill-opacity="{opacity}" d="{path}"/>'


def _outline(shape: Shape, radius: float) -> str:
    # Scaled so that the three shapes look equally heavy.
    r = round(radius * {"circle": 1, "diamond": 1.3, "square": 0.9}[shape], 1)
    return _OUTLINES[shape].format(r=r, d=2 * r)


@lru_cache(maxsize=8)
def _dots(x: tuple, y: tuple, x0: float, y0: float, x_scale: float, y_scale: float) -> str:
    pixels = {(round(x0 + a * x_scale), round(y0 - b * y_scale)) for a, b in zip(x, y, strict=True)}
    return "".join(f"M{a} {b}h0" for a, b in sorted(pixels))


@lru_cache(maxsize=256)
def _round_ticks(low: float, high: float) -> Ticks:
    rough = (high - low) / 6.5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    digits = max(0, -math.floor(math.log10(step) + 1e-9))
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return tuple((count * step, number(count * step, digits)) for count in counts)
