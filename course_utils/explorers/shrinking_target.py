"""Lesson 07: the same error is a huge percentage of a small actual value."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Task

DOCKS = "ABCDE"
ERROR = 5
POSITIONS = np.arange(len(DOCKS))
_TICKS: dict[float, str] = dict(enumerate(DOCKS))


def draw(actual: np.ndarray) -> Scene:
    predicted = actual + ERROR
    percents = {dock: 100 * ERROR / value for dock, value in enumerate(actual) if value}
    mae = Reading(
        "MAE",
        metrics.mae(actual, predicted),
        "mae",
        working=f"({' + '.join([str(ERROR)] * len(DOCKS))}) / 5",
        unit="bikes",
        digits=1,
    )
    mape = Reading(
        "MAPE",
        lambda: _mape(actual, predicted),
        "mape",
        working=f"100 × ({' + '.join(f'{ERROR}/{number(value)}' for value in actual)}) / 5",
        unit="%",
        digits=1,
    )
    wape = Reading(
        "WAPE",
        lambda: _wape(actual, predicted),
        "mape",
        working=f"100 × {ERROR * len(DOCKS)} total error / {number(actual.sum())} rented",
        unit="%",
        digits=1,
    )
    return Scene(
        [_rentals(actual, predicted), _percentages(percents, mape.value)],
        [mae, mape, wape],
        _verdict(actual, percents),
    )


def _mape(actual: np.ndarray, predicted: np.ndarray) -> float:
    # The metric's own message counts rows from 0, and the picture names docks.
    if not actual.all():
        dock = DOCKS[actual.argmin()]
        raise metrics.UndefinedMetricError(f"MAPE is undefined: dock {dock} rented 0 bikes.")
    return metrics.mape(actual, predicted)


def _wape(actual: np.ndarray, predicted: np.ndarray) -> float:
    if not actual.any():
        raise metrics.UndefinedMetricError("WAPE is undefined: every dock rented 0 bikes.")
    return metrics.wape(actual, predicted)


def _rentals(actual: np.ndarray, predicted: np.ndarray) -> Panel:
    panel = Panel(
        (-0.6, 4.6),
        (-5, 110),
        "Dock",
        "Bikes",
        title="○ rented: drag these     ◆ forecast",
        x_ticks=_TICKS,
    )
    # Set to one side, or the handles would hide them.
    panel.segments(POSITIONS, actual, POSITIONS - 0.3, predicted, "muted", width=1)
    panel.points(POSITIONS - 0.3, predicted, "model", shape="diamond")
    for dock, name in enumerate(DOCKS):
        panel.label(dock, actual[dock], number(actual[dock]), anchor="start", dx=13)
        panel.handle(
            dock,
            actual[dock],
            f"Bikes rented at dock {name}",
            "ink",
            moves_y=("actual", dock),
            step=1,
            within_y=(0, 100),
        )
    return panel


def _percentages(percents: dict[int, float], mape: float | None) -> Panel:
    tallest = max(percents.values(), default=0)
    panel = Panel(
        (-0.5, 5.5),
        (0, next(top for top in (30, 120, 600) if tallest <= 0.9 * top)),
        "Dock",
        "Error, % of the actual value",
        title="The same error, as a percentage",
        x_ticks=_TICKS,
    )
    for dock in range(len(DOCKS)):
        if dock in percents:
            panel.boxes(dock - 0.3, 0, dock + 0.3, percents[dock], "mape")
        text = f"{number(round(percents[dock], 1))}%" if dock in percents else f"{ERROR} ÷ 0"
        panel.label(dock, percents.get(dock, 0), text, "mape", dy=-10)
    if mape is not None:
        panel.hline(mape, "mape", "MAPE")
    return panel


def _verdict(actual: np.ndarray, percents: dict[int, float]) -> str:
    if not percents:
        return "Nothing was rented anywhere, so neither MAPE nor WAPE has anything to divide by."
    quietest = int(actual.argmin())
    if actual[quietest] == 0:
        return (
            f"Dock {DOCKS[quietest]} rented nothing, and one zero makes MAPE undefined. "
            "WAPE divides by the total, so it still has a value."
        )
    if np.ptp(actual) == 0:
        return "All five docks are equally busy, so they count equally and MAPE equals WAPE."
    share = percents[quietest] / sum(percents.values())
    return (
        f"Every forecast is {ERROR} bikes too high. Dock {DOCKS[quietest]} has "
        f"{actual[quietest] / actual.sum():.1%} of the rentals and makes {share:.0%} of MAPE."
    )


EXPLORER = Explorer(
    title="One error, five percentages",
    alt=(
        "Five docks that rented 40, 80, 50, 100 and 60 bikes. Each forecast is 5 too high.",
        "The five errors as percentages, from 5% at the busiest dock to 12.5% at the quietest.",
    ),
    state={"actual": np.array([40.0, 80, 50, 100, 60])},
    draw=draw,
    tasks=(
        Task(
            "Drag one dock down to 1, 2 or 3 rentals. Keep the other four at 20 or more.",
            "The quiet dock now makes more than half of MAPE, although its error is still 5 bikes.",
            lambda actual: 1 <= actual.min() <= 3 and np.sum(actual >= 20) == 4,
            {"actual": np.array([1.0, 80, 50, 100, 60])},
        ),
        Task(
            "Drag a dock down to 0, and keep at least one dock above 0. Which metrics still work?",
            "One zero makes MAPE undefined. MAE and WAPE still have values.",
            lambda actual: actual.min() == 0 < actual.max(),
            {"actual": np.array([0.0, 80, 50, 100, 60])},
        ),
        Task(
            "Put one dock at 1 to 5 rentals, and the other four at 80 or more.",
            "MAPE stays above 20%. Four small percentages cannot cancel one very large percentage.",
            lambda actual: 1 <= actual.min() <= 5 and np.sum(actual >= 80) == 4,
            {"actual": np.array([5.0, 100, 100, 100, 100])},
        ),
    ),
)
