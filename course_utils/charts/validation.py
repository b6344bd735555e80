"""What is wrong with an explorer, in its author's words."""

import re
from collections.abc import Iterator

import numpy as np

from course_utils.charts.palette import COLOURS
from course_utils.charts.scene import Action, Explorer


def problems(explorer: Explorer) -> Iterator[str]:
    state = explorer.state
    scene = explorer.draw(**state)
    if len(explorer.alt) != len(scene.panels):
        yield "alt needs one description for each panel"
    markup = "".join(panel.frame_svg() + panel.marks_svg() for panel in scene.panels)
    handles = [handle for panel in scene.panels for handle in panel.handles]
    used = {*re.findall(r'class="mc-([^ "]*)', markup), *(h.colour for h in handles)}
    for colour in sorted((used | {reading.colour for reading in scene.readings}) - COLOURS.keys()):
        yield f"{colour!r} is not a colour of the palette, which has: {', '.join(COLOURS)}"
    for key, value in state.items():
        if isinstance(value, np.ndarray) and value.dtype.kind in "iu":
            yield f"state[{key!r}] holds whole numbers, which would cut a drag short. Use floats"
    moved = [m.target for handle in handles for m in (handle.along_x, handle.along_y) if m]
    keys = [target if isinstance(target, str) else target[0] for target in moved]
    keys += [control.key for control in explorer.controls if not isinstance(control, Action)]
    keys += [key for task in explorer.tasks for key in task.example]
    for key in sorted(set(keys) - state.keys()):
        yield f"{key!r} is not in its state"
    if not explorer.tasks:
        yield "it needs tasks: two or three things to try"
    for task in explorer.tasks:
        if task.reached(**state) or not task.reached(**state | task.example):
            yield f"the task “{task.ask}” must be undone at first, and done by its example"
