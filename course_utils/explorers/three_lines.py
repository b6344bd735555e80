"""Lesson 06: one record moves, and the squared, absolute and Huber lines refit."""

import numpy as np

from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task
from course_utils.explorers._digits import digits_apart

KM = np.array([1.5, 2.4, 3.2, 4.5, 5.3, 6.1, 7.4, 8.2, 10.0])
MINUTES = np.array([14.0, 13, 19, 22, 20, 27, 28, 34, 36])
_X, _Y = (0, 40), (0, 100)
# The axes run on past the trips and the lines, which leaves a margin for the lines' names.
_X_AXIS, _Y_AXIS = (-1, 48), (-3, 115)
# The ordinary trips' own slope, which the sentence measures each line against.
_TREND = np.polyfit(KM, MINUTES, 1)[0]
_MOST_STEPS = 50
_LINES = (("squared", "rmse"), ("absolute", "mae"), ("Huber", "huber"))


def squared_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The intercept and the slope, as for the two fits below."""
    return np.polynomial.polynomial.polyfit(x, y, 1)


def absolute_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Exact, because some best line passes through two of the points, and this tries every pair."""
    left, right = np.nonzero(x[:, None] < x)
    slopes = (y[right] - y[left]) / (x[right] - x[left])
    intercepts = y[left] - slopes * x[left]
    best = np.abs(y - intercepts[:, None] - slopes[:, None] * x).sum(axis=1).argmin()
    return np.array([intercepts[best], slopes[best]])


def huber_line(x: np.ndarray, y: np.ndarray, delta: float, start: np.ndarray) -> np.ndarray:
    """Newton's method. The loss is made of quadratic pieces, so a few steps reach its minimum."""
    design, line = np.column_stack([np.ones_like(x), x]), start
    for _ in range(_MOST_STEPS):
        e = y - design @ line
        pull = e.clip(-delta, delta) @ design
        if np.abs(pull).max() < 1e-8:
            break
        # Only rows within δ bend the loss. A trace of the others keeps the matrix invertible.
        bend = np.where(np.abs(e) <= delta, 1, 1e-6)
        step = np.linalg.solve(design.T * bend @ design, pull)
        line = line + _best_length(e, design @ step, delta) * step
    return line


def _best_length(e: np.ndarray, shift: np.ndarray, delta: float) -> float:
    """The t at which the pulls of e − t × shift balance. They change course only at ±δ."""
    e, shift = e[shift != 0], shift[shift != 0]
    corners = np.sort(np.concatenate([(e - delta) / shift, (e + delta) / shift]))
    slopes = (corners[:, None] * shift - e).clip(-delta, delta) @ shift
    return float(np.interp(0, slopes, corners))


def fitted_lines(km: float, minutes: float, delta: float) -> tuple[np.ndarray, ...]:
    x, y = np.append(KM, km), np.append(MINUTES, minutes)
    absolute = absolute_line(x, y)
    return squared_line(x, y), absolute, huber_line(x, y, delta, start=absolute)


def draw(km: float, minutes: float, delta: float) -> Scene:
    lines = fitted_lines(km, minutes, delta)
    intercept, slope = lines[-1]
    e = np.append(MINUTES, minutes) - intercept - slope * np.append(KM, km)
    return Scene(
        [_trips(km, minutes, lines, delta)],
        [
            Reading(f"{name.capitalize()} slope", line[1], colour, unit="min/km")
            for (name, colour), line in zip(_LINES, lines, strict=True)
        ],
        _verdict(km, e, slope, delta),
    )


def _trips(km: float, minutes: float, lines: tuple[np.ndarray, ...], delta: float) -> Panel:
    panel = Panel(
        _X_AXIS,
        _Y_AXIS,
        "Distance (km)",
        "Time (minutes)",
        title="Drag the ringed trip. Dashes mark ±δ around the Huber line",
        width=740,
        height=310,
    )
    for edge in (-delta, delta):
        panel.line(*_ends(lines[-1][0] + edge, lines[-1][1]), "huber", width=1, dashed=True)
    tips = []
    for (name, colour), line in zip(_LINES, lines, strict=True):
        x, y = _ends(*line)
        panel.line(x, y, colour, width=2.5)
        tips.append((x[1], y[1], name, colour))
    for across, height, name, colour in sorted(tips):
        dx, dy = (18, 0) if across > _X[1] - 2 else (6, -9)
        panel.label(across, height, name, colour, anchor="start", dx=dx, dy=dy)
    panel.points(KM, MINUTES, "ink", radius=4)
    panel.handle(
        km,
        minutes,
        "The tenth trip",
        "ink",
        moves_x="km",
        moves_y="minutes",
        step=(0.25, 1),
        within_x=_X,
        within_y=_Y,
    )
    return panel


def _ends(intercept: float, slope: float) -> tuple[np.ndarray, np.ndarray]:
    """A line from 0 km to where it leaves the trips' range."""
    across = np.linspace(*_X, 161)
    height = intercept + slope * across
    x = np.array([_X[0], across[(height >= _Y[0]) & (height <= _Y[1])].max(initial=_X[0])])
    return x, intercept + slope * x


def _verdict(km: float, e: np.ndarray, huber: float, delta: float) -> str:
    within = abs(e) <= delta + 1e-9
    if km > 1.5 * KM.max() and abs(huber - _TREND) > _TREND / 3:
        effect = "reversed" if huber < 0 else "tilted"
        return (
            f"From this far out, one trip has {effect} even the Huber line. "
            f"The other nine alone suggest {number(_TREND, 1)} minutes per km."
        )
    if within.all():
        return "Every trip is within δ of the Huber line, so it is the same as the squared line."
    if within[-1]:
        return "The ringed trip is within δ of the Huber line, so its pull is not capped."
    miss = number(abs(e[-1]), digits_apart(abs(e[-1]), delta, least=1))
    return (
        f"The ringed trip misses the Huber line by {miss} minutes, but its pull is capped at "
        f"{number(delta)}."
    )


def _all_reversed(km: float, minutes: float, delta: float) -> bool:
    return km >= 35 and all(slope < 0 for _, slope in fitted_lines(km, minutes, delta))


EXPLORER = Explorer(
    title="How far can one trip move each line?",
    alt=(
        "Time against distance for ten trips of up to 10 km. With no bad record, the squared, "
        "absolute and Huber lines almost coincide.",
    ),
    state={"km": 9.0, "minutes": 33.0, "delta": 3.0},
    draw=draw,
    controls=[Slider("delta", "δ (minutes)", 0.5, 50.0, 0.5)],
    tasks=[
        Task(
            "Drag the ringed trip straight up, to about 95 minutes.",
            "Only the squared line kept following. On the others, the pull stopped growing.",
            lambda km, minutes, delta: 5 <= km <= 12 and minutes >= 85 and delta <= 10,
            {"minutes": 95.0},
        ),
        Task(
            "Leave it there, and slide δ up to 50.",
            "So large a δ caps little or nothing, and Huber's line follows the squared one.",
            lambda km, minutes, delta: km <= 15 and minutes >= 70 and delta >= 47,
            {"minutes": 95.0, "delta": 50.0},
        ),
        Task(
            "Reset, then drag the trip to about 40 km and 10 minutes.",
            "One record has reversed all three lines. Try δ: it cannot mend this.",
            _all_reversed,
            {"km": 40.0, "minutes": 10.0},
        ),
    ],
)
