"""An explorer as HTML, and how each move changes it. JupyterLab and the website both show this."""

import contextlib
import json
from collections.abc import Callable, Collection
from html import escape
from typing import Any

import numpy as np

from course_utils.charts.motion import Session
from course_utils.charts.panel import Handle, Motion, Panel, number
from course_utils.charts.scene import Action, Explorer, Slider, Switch

# Markup by the name of the element that holds it.
Parts = dict[str, str]
# On a touch screen, these buttons stand in for the arrow keys.
_STEPPER = (
    '<div class="mc-stepper"><span class="mc-stepped">Touch a point, for exact steps.{}</span>'
    + "".join(
        f'<button type="button" data-arrow="Arrow{way}" aria-label="One step {way.lower()}" hidden>'
        f"{sign}</button>"
        for way, sign in (("Left", "←"), ("Right", "→"), ("Down", "↓"), ("Up", "↑"))
    )
    + "</div>"
)


class Live:
    def __init__(
        self,
        explorer: Explorer,
        done: Collection[int] = (),
        on_done: Callable[[int], None] = lambda task: None,
    ) -> None:
        """`done` has the tasks that were ticked earlier, and `on_done` hears of each new tick."""
        self.explorer = explorer
        self.session = Session(explorer)
        # For each task: "open", "shown" or "done".
        self.marks = ["done" if task in done else "open" for task in range(len(explorer.tasks))]
        self._done_earlier = frozenset(done)
        self._noted = set(done)
        self._on_done = on_done
        self._sent: Parts = {}
        # The drag or slide under way, and what was reached and marked when it began.
        self._stream: str | None = None
        self._at_start: tuple[list[bool], list[str]] = [], []

    def html(self) -> str:
        parts = self._parts()
        explorer = self.explorer

        def part(tag: str, name: str, attributes: str = "") -> str:
            return f'<{tag} data-part="{name}" {attributes}>{parts[name]}</{tag}>'

        panels = "".join(
            f'<svg class="mc-panel" role="group" aria-label="{escape(alt)}" data-panel="{index}" '
            f'viewBox="0 0 {panel.width} {panel.height}" style="--width:{panel.width}">'
            + part("g", f"frame{index}", 'aria-hidden="true"')
            + part("g", f"marks{index}", 'aria-hidden="true"')
            + part("g", f"handles{index}")
            + "</svg>"
            for index, (panel, alt) in enumerate(
                zip(self.session.scene.panels, explorer.alt, strict=True)
            )
        )
        swipe = '<span class="mc-swipe"> Swipe for the second picture →</span>'
        stepper = _STEPPER.format(swipe if len(explorer.alt) > 1 else "")
        return (
            '<div class="mc-explorer mathjax_ignore tex2jax_ignore"><div class="mc-toolbar">'
            f'<b class="mc-heading">{escape(explorer.title)}</b>'
            + part("span", "controls", 'class="mc-controls"')
            + f'</div><div class="mc-panels">{panels}</div>{stepper}'
            + part("div", "readings", 'class="mc-readings"')
            + part("div", "sentence", 'class="mc-sentence" aria-live="polite"')
            + part("div", "tasks", 'class="mc-tasks" aria-live="polite"')
            + "</div>"
        )

    def answer(self, move: dict[str, Any]) -> dict[str, Any]:
        """Make a move that canvas.js reports, and return the parts that it changed."""
        # A drag counts by where it ends, so a task that it only passes through is not done.
        if not move.get("stream") or move["stream"] != self._stream:
            self._stream = move.get("stream")
            self._at_start = self._reached(), self.marks
        before, marks = self._at_start
        self._make(move)
        if move["kind"] == "show":
            self.marks[move["task"]] = "shown"
        elif move["kind"] in ("drag", "nudge", "control"):
            states = zip(self._reached(), before, marks, strict=True)
            self.marks = ["done" if now and not then else mark for now, then, mark in states]
        for task, mark in enumerate(self.marks):
            if mark == "done" and task not in self._noted and not self._stream:
                self._noted.add(task)
                self._on_done(task)
        parts = self._parts()
        sent = {} if move["kind"] == "open" else self._sent
        self._sent = parts
        changed = {name: markup for name, markup in parts.items() if sent.get(name) != markup}
        return {"id": move["id"], "parts": changed, "state": self._changed_state()}

    def _make(self, move: dict[str, Any]) -> None:
        session = self.session
        match move["kind"]:
            case "drag":
                session.drag(move["panel"], move["handle"], *move["by"])
            case "nudge":
                session.nudge(move["panel"], move["handle"], *move["by"])
            case "control":
                session.operate(self.explorer.controls[move["control"]], move["value"])
            case "reset":
                session.reset()
            case "show":
                session.reset(self.explorer.tasks[move["task"]].example)
            case "open" if move.get("state"):
                # An address may be cut short or edited, and the explorer then starts as usual.
                try:
                    session.restore(json.loads(move["state"]))
                except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                    session.reset()

    def _reached(self) -> list[bool]:
        return [self._has_reached(task.reached) for task in self.explorer.tasks]

    def _has_reached(self, reached: Any) -> bool:
        with contextlib.suppress(ValueError):  # A metric can be undefined along the way.
            return bool(reached(**self.session.state))
        return False

    def _changed_state(self) -> str:
        changed = {
            key: np.asarray(value).tolist()
            for key, value in self.session.state.items()
            if not np.array_equal(value, self.explorer.state[key])
        }
        return json.dumps(changed, separators=(",", ":")) if changed else ""

    def _parts(self) -> Parts:
        scene, state = self.session.scene, self.session.state
        controls = (_control(i, c, state) for i, c in enumerate(self.explorer.controls))
        parts = {
            "controls": "".join(controls) + _button("Reset", 'data-move="reset"'),
            "readings": scene.readings_html(),
            "sentence": escape(scene.sentence),
            "tasks": "".join(map(self._task, range(len(self.marks)))),
        }
        for index, panel in enumerate(scene.panels):
            parts[f"frame{index}"], parts[f"marks{index}"] = panel.frame_svg(), panel.marks_svg()
            parts[f"handles{index}"] = "".join(_handle(panel, handle) for handle in panel.handles)
        return parts

    def _task(self, index: int) -> str:
        task = self.explorer.tasks[index]
        mark = self.marks[index]
        # The picture that an earlier finding describes has gone.
        words = f"Earlier, you found: {task.found}" if index in self._done_earlier else task.found
        found = "" if mark == "open" else f' <i class="mc-found">{escape(words)}</i>'
        place = f'<b class="mc-place">Task {index + 1} of {len(self.marks)}. </b>'
        label, sign = ("Done", "✓") if mark == "done" else ("To do", "")
        box = f'<span class="mc-tick" role="img" aria-label="{label}">{sign}</span>'
        show = "" if mark == "done" else _button("Show me", f'data-move="show" data-task="{index}"')
        text = f"<span>{place}{escape(task.ask)}{found}</span>"
        return f'<div class="mc-task mc-{mark}">{box}{text}{show}</div>'


def _button(label: str, attributes: str) -> str:
    return f'<button type="button" {attributes}>{escape(label)}</button>'


def _control(index: int, control: Slider | Switch | Action, state: dict[str, Any]) -> str:
    named = f'data-move="control" data-control="{index}"'
    if isinstance(control, Action):
        return _button(control.label, named)
    label, value = escape(control.label), state[control.key]
    if isinstance(control, Switch):
        buttons = "".join(
            _button(option, f'{named} value="{escape(option)}" aria-pressed="{pressed}"')
            for option in control.options
            for pressed in [str(option == value).lower()]
        )
        return f'<span class="mc-switch" role="group" aria-label="{label}">{label} {buttons}</span>'
    return (
        f'<label>{label} <input type="range" {named} min="{control.low}" max="{control.high}" '
        f'step="{control.step}" value="{value}"><span class="mc-setting">{number(value)}</span></label>'
    )


def _handle(panel: Panel, handle: Handle) -> str:
    motion = handle.along_y or handle.along_x
    assert motion, "a handle moves along at least one axis"
    value, both = handle.y if handle.along_y else handle.x, handle.along_x and handle.along_y
    orientation = "vertical" if handle.along_y else "horizontal"
    spoken = f"x {number(handle.x)}, y {number(value)}" if both else number(value)
    across, down = panel.to_pixels(handle.x, handle.y)
    tracks = [_track(panel, axis, m) for axis, m in enumerate((handle.along_x, handle.along_y))]
    return (
        f'<g role="slider" tabindex="0" transform="translate({across:.1f},{down:.1f})" '
        f'class="mc-handle mc-{handle.colour} mc-{"both" if both else orientation}" '
        f'data-tracks="{json.dumps(tracks)}" aria-label="{escape(handle.label)}" '
        f'aria-orientation="{orientation}" aria-valuemin="{motion.within[0]}" '
        f'aria-valuemax="{motion.within[1]}" aria-valuenow="{value:.12g}" aria-valuetext="{spoken}">'
        f'<circle r="14" class="mc-halo"/><path class="mc-knob" d="{handle.outline}"/></g>'
    )


def _track(panel: Panel, axis: int, motion: Motion | None) -> list[float] | None:
    """Zero, one step and both ends in pixels, so that the browser can move a handle at once."""
    if motion is None:
        return None
    zero, step, *ends = (panel.to_pixels(v, v)[axis] for v in (0, motion.step, *motion.within))
    return [round(float(pixels), 4) for pixels in (zero, step - zero, *sorted(ends))]
