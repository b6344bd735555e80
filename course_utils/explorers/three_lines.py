"""Lesson 06: one record moves, and the squared, absolute and Huber lines refit."""

import numpy as np

from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task
from course_utils.explorers._digits import digits_apart

KM = np.array([1.5, 2.4, 3.2, 4.5, 5.3, 6.1, 7.4, 8.2, 10.0])
MINUTES = np.array([14.0, 13, 19, 22, 20, 27, 28, 34, 36])
_X = (0, 40)
_Y = (0, 100)
# The axes run on past the trips and the lines, which leaves a margin for the lines' names.
_X_AXIS = (-1, 48)
_Y_AXIS = (-3, 115)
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
    design = np.column_stack([np.ones_like(x), x])
    line = start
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
    e = e[shift != 0]
    shift = shift[shift != 0]
    corners = np.sort(np.concatenate([(e - delta) / shift, (e + delta) / shift]))
    slopes = (corners[:, None] * shift - e).clip(-delta, delta) @ shift
    return float(np.interp(0, slopes, corners))


def fitted_lines(km: float, minutes: float, delta: float) -> tuple[np.ndarray, ...]:
    x = np.append(KM, km)
    y = np.append(MINUTES, minutes)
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
        title="Drag the trip with a ring. The dashed lines are δ above and below the Huber line",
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
        effect = "reversed" if huber < 0 else "changed"
        return (
            f"This trip has high leverage, and has {effect} even the Huber line's slope. "
            f"The other nine trips alone give {number(_TREND, 1)} minutes per km."
        )
    if within.all():
        return "Every trip is within δ of the Huber line, so it is the same as the squared line."
    if within[-1]:
        return "The trip with a ring is within δ of the Huber line, so it pulls with its full residual."
    error = number(abs(e[-1]), digits_apart(abs(e[-1]), delta, least=1))
    return (
        f"The trip with a ring is {error} minutes from the Huber line, but its pull is limited to "
        f"{number(delta)}."
    )


def _includes_lunch(km: float, minutes: float) -> bool:
    return 5 <= km <= 12 and minutes >= 90


def _all_reversed(km: float, minutes: float, delta: float) -> bool:
    return km >= 35 and all(slope < 0 for _, slope in fitted_lines(km, minutes, delta))


EXPLORER = Explorer(
    title="How far can one trip move each line?",
    alt=(
        "Time against distance for ten trips of up to 10 km. With no bad record, the squared, "
        "absolute and Huber lines are almost the same.",
    ),
    state={"km": 9.0, "minutes": 33.0, "delta": 3.0},
    draw=draw,
    controls=[Slider("delta", "δ (minutes)", 0.5, 50.0, 0.5)],
    tasks=[
        Task(
            "With δ at 3, drag the trip up to 90 minutes or more. Keep it between 5 and 12 km.",
            "Only the squared line continues to follow it. Under the other losses its pull is limited.",
            lambda km, minutes, delta: _includes_lunch(km, minutes) and delta == 3,
            {"minutes": 95.0},
        ),
        Task(
            "Keep the trip at 90 minutes or more, between 5 and 12 km, and slide δ up to 50.",
            "Such a large δ limits almost nothing, so the Huber line is close to the squared line.",
            lambda km, minutes, delta: _includes_lunch(km, minutes) and delta == 50,
            {"minutes": 95.0, "delta": 50.0},
        ),
        Task(
            "Drag the trip to 35 km or more, and then down until all three slopes are negative.",
            "One record has reversed all three lines. Changing δ does not fix this.",
            _all_reversed,
            {"km": 40.0, "minutes": 10.0},
        ),
    ],
)
