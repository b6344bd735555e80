"""Whatever is dragged wherever, an explorer draws valid SVG and finite numbers."""

import math
import re
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils import explorers
from course_utils.charts.motion import Session
from course_utils.charts.scene import Action, Slider
from course_utils.charts.still import panel_svg


def move_something(session, data):
    handles = [
        (p, h) for p, panel in enumerate(session.scene.panels) for h in range(len(panel.handles))
    ]
    target = data.draw(st.sampled_from([*handles, *session.explorer.controls]))
    if isinstance(target, tuple):
        pixel = st.sampled_from([-999, 999]) | st.integers(0, 400)
        session.drag(*target, data.draw(pixel), data.draw(pixel))
    elif isinstance(target, Action):
        session.update(target.change(session.state))
    elif isinstance(target, Slider):
        steps = data.draw(st.integers(0, round((target.high - target.low) / target.step)))
        session.update({target.key: target.low + steps * target.step})
    else:
        session.update({target.key: data.draw(st.sampled_from(target.options))})


def drawing(session):
    return [panel_svg(panel) for panel in session.scene.panels], session.scene.readings_html()


@pytest.mark.parametrize("name", explorers.names())
@settings(max_examples=25)
@given(data=st.data())
def test_no_move_breaks_it_and_reset_restores_it(name, data):
    session = Session(explorers.load(name))
    at_first = drawing(session)
    for _ in range(12):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            move_something(session, data)
        scene = session.scene
        assert len(scene.panels) == len(session.explorer.alt)
        assert all(r.value is None or math.isfinite(r.value) for r in scene.readings)
        svgs, readings = drawing(session)
        assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", f"{svgs}{readings}{scene.sentence}")
        assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in svgs)
    session.reset()
    assert drawing(session) == at_first


@pytest.mark.parametrize("name", explorers.names())
def test_every_point_starts_in_view_and_moves_with_the_keys(name):
    session = Session(explorers.load(name))
    assert any(panel.handles for panel in session.scene.panels)
    assert session.scene.readings
    for p, panel in enumerate(session.scene.panels):
        for h, handle in enumerate(panel.handles):
            assert panel.x[0] <= handle.x <= panel.x[1]
            assert panel.y[0] <= handle.y <= panel.y[1]
            places = set()
            for steps in (1, -2):
                session.nudge(p, h, 0, steps)
                moved = session.scene.panels[p].handles[h]
                places.add((moved.x, moved.y))
            assert len(places) == 2
            session.reset()


def drag_towards(session, goal):
    """One round of what a learner can do: set each control, and drag each handle to its place."""
    for control in session.explorer.controls:
        if not isinstance(control, Action) and control.key in goal:
            value = goal[control.key]
            if isinstance(control, Slider):
                steps = round(
                    (np.clip(value, control.low, control.high) - control.low) / control.step
                )
                value = round(control.low + steps * control.step, 9)
            session.update({control.key: value})
    for p, panel in enumerate(session.scene.panels):
        for h in range(len(panel.handles)):
            panel, place = session.scene.panels[p], []
            handle = panel.handles[h]
            for motion, now in ((handle.along_x, handle.x), (handle.along_y, handle.y)):
                key, *index = [""] if not motion else np.array(motion.target, object, ndmin=1)
                place.append(np.asarray(goal[key])[tuple(index)] if key in goal else now)
            session.drag(p, h, *panel.to_pixels(*place))


@pytest.mark.parametrize("name", explorers.names())
def test_each_task_is_undone_at_first_and_can_be_reached_by_dragging(name):
    explorer = explorers.load(name)
    buttons = [control for control in explorer.controls if isinstance(control, Action)]
    assert explorer.tasks
    for task in explorer.tasks:
        session = Session(explorer)
        assert not task.reached(**session.state), task.ask
        assert task.reached(**explorer.state | task.example), task.ask
        for _ in range(12):
            drag_towards(session, task.example)
            drag_towards(session, task.example)
            if task.reached(**session.state):
                break
            for button in buttons[:1]:
                session.update(button.change(session.state))
        assert task.reached(**session.state), task.ask


def test_explorers_and_the_bank_need_only_numpy():
    code = """
import sys
from course_utils import bank, explorers
for name in explorers.names():
    explorer = explorers.load(name)
    explorer.draw(**explorer.state)
for exercise in bank.exercises().values():
    exercise.givens(1)
sys.exit(", ".join({"pandas", "scipy", "sklearn", "matplotlib"} & sys.modules.keys()) or None)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
