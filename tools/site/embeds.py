"""Explorers and panels as Python first draws them, for page.js to bring to life."""

from course_utils import explorers
from course_utils.charts.live import Live
from course_utils.practice import on_page, record
from course_utils.practice.links import page_anchor

_PASTE_BOX = (
    '<details class="mc-paste"><summary>Use your own numbers</summary><label>Paste two columns: the '
    "actual values, and then the predictions. They stay in your browser."
    '<textarea rows="5" spellcheck="false"></textarea></label>'
    '<button type="button">Show these numbers</button><output></output></details>'
)
_CONTINUE = (
    '<p class="mc-continue">The lesson continues after your guess. '
    '<button type="button">Continue without guessing</button></p>'
)
_WITHOUT_PYTHON = (
    "<p><small>Python could not start, so nothing is checked or saved here. Reload the page to try "
    "again.</small></p>"
)


def explorer(name: str, root: str, *, alone: bool = False, can_paste: bool = True) -> str:
    link = f' <a href="{root}explore/{name}.html">Full window</a>'
    if alone:
        link = f' <a href="{root}index.html">To the course</a>'
    return (
        f'<div data-explorer="{name}"{" data-alone" if alone else ""}>{Live(explorers.load(name)).html()}'
        f'<p class="mc-status"><span role="status">A still picture, for now.</span>{link}</p>'
        f"{_PASTE_BOX if name == 'playground' and can_paste else ''}</div>"
    )


def panel(
    kind: str, root: str, name: str = "", lesson: int | None = None, *, is_guess: bool = False
) -> str:
    shown = on_page.panel_for(kind, name, lesson, root)
    # These depend wholly on the reader's progress, so nothing true can be shown before it is read.
    is_personal = kind in ("review", "exam", "progress")
    first = "<p>Starting Python…</p>" if is_personal else shown.html(record.throwaway())
    attributes = f'data-panel="{kind}" data-name="{name}" data-root="{root}"'
    attributes += "" if lesson is None else f' data-lesson="{lesson}"'
    return (
        f'<div class="mc-panel-box" {attributes}{" data-veil" if is_guess else ""}>'
        f'<div class="mc-body">{first}</div>{_CONTINUE if is_guess else ""}'
        '<div class="mc-spoken" role="status"></div>'
        f"<template>{'' if is_personal else shown.still_html()}{_WITHOUT_PYTHON}</template></div>"
    )


def anchor(name: str) -> str:
    return f'<span class="mc-anchor" id="{page_anchor(name)}"></span>'
