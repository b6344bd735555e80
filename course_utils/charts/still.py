"""What a reader sees of a widget when there is no kernel behind it."""

import base64
import zlib
from html import escape
from importlib.resources import files
from typing import Any

from course_utils.charts.palette import COLOURS, DARK_COLOURS
from course_utils.charts.panel import Panel
from course_utils.charts.scene import Explorer, Scene

_DARK_PAGE = ':is([data-jp-theme-light="false"], .vscode-dark, html[theme="dark"])'
# A picture is drawn once, for a light page. This turns it dark and keeps its hues.
_DARK_FIGURE = ".mc-figure{filter:invert(0.93) hue-rotate(180deg)}"
FIGURE_CSS = f"{_DARK_PAGE} {_DARK_FIGURE}"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_OUTPUT, _LIVE = ".jp-OutputArea-child", ".mc-live:not(.jupyter-widgets-disconnected)"
# JupyterLab prefers a widget to any picture in the same output, even a dead widget. So the still
# is an output of its own, just above, and these rules show whichever of the two is of use.
_SWAP = (
    f"{_OUTPUT}:has(.mc-still):has(+ {_OUTPUT} {_LIVE}),"
    f"{_OUTPUT}:has(.mc-still) + {_OUTPUT}:not(:has({_LIVE})){{display:none}}"
)
_WAKE = (
    '<p class="mc-wake"><small>This is a saved copy. To use it, choose <i>Run → Run All Cells</i>. '
    '</small><button data-commandlinker-command="notebook:run-all-cells">Run all now</button></p>'
)


def asset(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def colour_rules(scope: str, colours: dict[str, str]) -> str:
    rules = "".join(f"{scope} .mc-{role}{{color:{colour}}}" for role, colour in colours.items())
    uses = {"paper": "paper", "accent": "model", "done": "r2"}
    variables = ";".join(f"--mc-{use}:{colours[role]}" for use, role in uses.items())
    return f"{scope}{{{variables}}}{rules}"


def dark_css(page: str) -> str:
    """The rules for explorers and pictures inside the selector `page`."""
    return f"{colour_rules(f'{page} .mc-explorer', DARK_COLOURS)}{page} {_DARK_FIGURE}"


def themed_css() -> str:
    light = colour_rules(".mc-explorer", COLOURS)
    return asset("marks.css") + asset("canvas.css") + light + dark_css(_DARK_PAGE)


def panel_svg(panel: Panel) -> str:
    """The panel as a file of its own, on white."""
    handles = "".join(
        f'<path class="mc-{h.colour} mc-knob" transform="translate({x:.1f} {y:.1f})" d="{h.outline}"/>'
        for h in panel.handles
        for x, y in [panel.to_pixels(h.x, h.y)]
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {panel.width} {panel.height}" '
        f'class="mc-panel"><style>{asset("marks.css")}{colour_rules("svg", COLOURS)}</style>'
        f'<rect width="100%" height="100%" rx="6" fill="white"/>'
        f"{panel.frame_svg()}{panel.marks_svg()}{handles}</svg>"
    )


def panel_address(panel: Panel) -> str:
    """The whole picture as the `src` of an image."""
    return "data:image/svg+xml;base64," + base64.b64encode(panel_svg(panel).encode()).decode()


def explorer_html(explorer: Explorer, scene: Scene) -> str:
    images = "".join(
        f'<img class="mc-figure" src="{panel_address(p)}" '
        f'alt="{escape(alt)}" width="{p.width}" style="max-width:100%;height:auto"> '
        for p, alt in zip(scene.panels, explorer.alt, strict=True)
    )
    tasks = "".join(f"<li>{escape(task.ask)}</li>" for task in explorer.tasks)
    return (
        f"<p><b>{escape(explorer.title)}</b></p><div>{images}</div>{scene.readings_html()}"
        f"<p>{escape(scene.sentence)}</p><ul>{tasks}</ul>"
    )


def show_with_still(widget: Any, still_html: str, description: str) -> None:
    """Display `widget`, with `still_html` standing in whenever the widget cannot run."""
    import ipywidgets
    from IPython.display import display

    name = f"mc-still-{zlib.crc32(description.encode()):08x}"
    still = (
        f"<style>{_SWAP}{FIGURE_CSS}</style>"
        f'<div class="mc-still {name} mathjax_ignore tex2jax_ignore">{still_html}{_WAKE}</div>'
    )
    display({"text/html": still, "text/plain": description}, raw=True)
    # Outside JupyterLab, it is the widget's being there at all that hides the still.
    rule = f"<style>.{name}:not({_OUTPUT} *){{display:none}}</style>"
    hider = ipywidgets.HTML(rule, layout={"display": "none"})
    live = ipywidgets.VBox([hider, widget]).add_class("mc-live")
    view = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
    display({_WIDGET: view, "text/plain": "(Run this cell to use it.)"}, raw=True)
