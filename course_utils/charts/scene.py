"""What an explorer is: some state, and a pure function from that state to a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from course_utils.charts.panel import Panel, number
from course_utils.metrics import UndefinedMetricError

State = dict[str, Any]


class Reading:
    """A formula with its live numbers: `name = working = value unit`.

    Give `value` as a function where the metric may be undefined, and the reason is shown instead.
    """

    def __init__(
        self,
        name: str,
        value: float | Callable[[], float],
        colour: str = "ink",
        *,
        working: str = "",
        unit: str = "",
        digits: int = 2,
    ) -> None:
        self.name, self.colour, self.working = name, colour, working
        self.value: float | None
        try:
            self.value = float(value() if callable(value) else value)
        except UndefinedMetricError as error:
            self.value = None
            self.shown = f"undefined ({str(error).partition(': ')[2].rstrip('.') or error})"
        else:
            self.shown = number(self.value, digits) + (unit if unit in ("", "%") else f" {unit}")

    def html(self) -> str:
        working = f"{escape(self.working)} = " if self.working and self.value is not None else ""
        return (
            f'<div class="mc-reading" data-name="{escape(self.name)}">'
            f'<b class="mc-{self.colour}">{escape(self.name)}</b> = {working}'
            f'<b class="mc-value mc-{self.colour}">{escape(self.shown)}</b></div>'
        )


@dataclass(frozen=True)
class Scene:
    """One or two panels, the live formulas, and a sentence that says what is happening."""

    panels: Sequence[Panel]
    readings: Sequence[Reading]
    sentence: str

    def readings_html(self) -> str:
        return "".join(reading.html() for reading in self.readings)


@dataclass(frozen=True)
class Slider:
    key: str
    label: str
    low: float
    high: float
    step: float


@dataclass(frozen=True)
class Switch:
    """Sets `state[key]` to one of a few named options."""

    key: str
    label: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Action:
    """A button. `change` takes the state and returns the entries to replace."""

    label: str
    change: Callable[[State], State]


@dataclass(frozen=True)
class Task:
    """Something to try. It is ticked off when the learner gets there."""

    ask: str
    # What is said once it is done: the thing that there was to see.
    found: str
    # Takes the state as keyword arguments, as `draw` does.
    reached: Callable[..., object]
    # For "Show me": the entries of the starting state to replace.
    example: State


@dataclass(frozen=True, kw_only=True)
class Explorer:
    title: str
    # One for each panel: what it shows before anything is moved.
    alt: tuple[str, ...]
    # Numbers, options and float arrays. `draw` receives them as keyword arguments.
    state: State
    draw: Callable[..., Scene]
    controls: Sequence[Slider | Switch | Action] = ()
    tasks: Sequence[Task] = ()
