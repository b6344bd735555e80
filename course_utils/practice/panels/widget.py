"""The one widget behind every panel in a notebook."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from course_utils.charts.still import FIGURE_CSS, show_with_still
from course_utils.practice import record
from course_utils.practice.panels.base import Action, Panel


def asset(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


class PanelWidget(anywidget.AnyWidget):
    _esm = asset("panel.js")
    _css = asset("panel.css") + FIGURE_CSS
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        super().__init__(**panel.answer(record.here(), Action("open")))
        self.on_msg(self._on_action)

    def _on_action(self, _widget: object, action: dict[str, str], _buffers: object) -> None:
        reply: dict[str, Any] = {}
        try:
            reply = self._panel.answer(record.here(), Action(**action))
            # A view that is drawn later, as the notebook scrolls, starts from this.
            self.html = reply.get("html", self.html)
        finally:
            self.send(reply)


def show(panel: Panel) -> None:
    show_with_still(PanelWidget(panel), panel.still_html(), panel.description)
