"""The one widget behind every explorer in a notebook."""

from typing import Any

import anywidget
import traitlets

from course_utils.charts.live import Live
from course_utils.charts.still import asset, explorer_html, show_with_still, themed_css


class Canvas(anywidget.AnyWidget):
    _esm = asset("canvas.js")
    _css = themed_css()
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, live: Live) -> None:
        self.live = live
        super().__init__(html=self.live.html())
        self.on_msg(self._on_move)

    def _on_move(self, _widget: object, move: dict[str, Any], _buffers: object) -> None:
        reply = {"id": move["id"], "parts": {}}
        try:
            reply = self.live.answer(move)
        finally:
            self.send(reply)  # The browser waits for it before it sends more.


def show(live: Live) -> None:
    explorer = live.explorer
    canvas = Canvas(live)
    show_with_still(
        canvas.add_class("mc-wide"),
        explorer_html(explorer, canvas.live.session.scene),
        f"Explorer: {explorer.title}\n{' '.join(explorer.alt)}",
    )
