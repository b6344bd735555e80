"""An explorer in use: its current state, and how a drag or a key press changes it."""

from copy import deepcopy
from typing import Any

import numpy as np

from course_utils.charts.panel import Handle, Motion, Panel
from course_utils.charts.scene import Action, Explorer, Slider, State, Switch


class Session:
    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.state: State = {}
        self.reset()

    def reset(self, changes: State | None = None) -> None:
        self.update(deepcopy(self.explorer.state | (changes or {})))

    def restore(self, saved: State) -> None:
        """Take up a state that came from outside, kept to what the learner could have set."""
        self.reset()
        controls = {c.key: c for c in self.explorer.controls if not isinstance(c, Action)}
        for key in saved.keys() & controls.keys():
            self.operate(controls[key], saved[key])
        for key in saved.keys() - controls.keys():
            usual, value = self.explorer.state[key], np.array(saved[key], dtype=float)
            if value.shape != np.shape(usual) or not (abs(value) < 1e9).all():
                raise ValueError(f"{key} is not such a value as the explorer holds")
            self.state[key] = value if value.ndim else type(usual)(value)
        # One handle's limits may depend on another's place.
        self.update({})
        for panel in self.scene.panels:
            for motion in (m for h in panel.handles for m in (h.along_x, h.along_y) if m):
                holder, place = self._place(motion)
                self._write(motion, holder[place])
        self.update({})

    def operate(self, control: Slider | Switch | Action, value: Any) -> None:
        if isinstance(control, Action):
            self.update(control.change(self.state))
        elif isinstance(control, Switch):
            self.update({control.key: control.options[control.options.index(value)]})
        else:
            whole = isinstance(control.low, int) and isinstance(control.step, int)
            value = min(max(float(value), control.low), control.high)
            self.update({control.key: int(value) if whole else value})

    def update(self, changes: State) -> None:
        self.state |= changes
        self.scene = self.explorer.draw(**self.state)

    def drag(self, panel: int, handle: int, across: float, down: float) -> None:
        """Move a handle to a position given in the panel's pixels."""
        owner, point = self._find(panel, handle)
        motions = (point.along_x, point.along_y)
        for motion, value in zip(motions, owner.to_data(across, down), strict=True):
            if motion:
                self._write(motion, round(value / motion.step) * motion.step)
        self.update({})

    def nudge(self, panel: int, handle: int, right: int, up: int) -> None:
        """Move a handle by whole steps. One that has a single axis takes all four arrows."""
        _, point = self._find(panel, handle)
        if not (point.along_x and point.along_y):
            right = up = right + up
        for motion, value, steps in ((point.along_x, point.x, right), (point.along_y, point.y, up)):
            if motion:
                self._write(motion, value + steps * motion.step)
        self.update({})

    def _find(self, panel: int, handle: int) -> tuple[Panel, Handle]:
        owner = self.scene.panels[panel]
        return owner, owner.handles[handle]

    def _write(self, motion: Motion, value: float) -> None:
        # Rounding keeps 0.1 + 0.2 − 0.3 at exactly zero, where a metric may be undefined.
        value = float(min(max(round(value, 9), motion.within[0]), motion.within[1]))
        holder, key = self._place(motion)
        holder[key] = value

    def _place(self, motion: Motion) -> tuple[Any, str | int]:
        if isinstance(motion.target, str):
            return self.state, motion.target
        return self.state[motion.target[0]], motion.target[1]
