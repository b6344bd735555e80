"""`ask`, `explore`, `progress`, `review` and `exam`: what a learner calls to see something."""

import os
import sys
import time
from pathlib import Path

from numpy.typing import ArrayLike

from course_utils import bank, explorers
from course_utils.errors import CourseError
from course_utils.practice import exams, exploring, record, summary
from course_utils.practice.links import InNotebooks, Links, OnWebsite
from course_utils.practice.panels.base import Panel
from course_utils.practice.panels.exam import ExamPanel
from course_utils.practice.panels.question import QuestionPanel
from course_utils.practice.panels.review import ReviewPanel
from course_utils.student import cards

_IN_BROWSER = sys.platform == "emscripten"


def ask(name: str) -> None:
    """Show a question. The first click counts, and each option explains itself."""
    _show(QuestionPanel(bank.question(name)))


def review() -> None:
    """Ask again what you missed, and what you are about to forget."""
    _show(ReviewPanel(_links_from_a_panel(), with_code=True))


def exam(name: str) -> None:
    """Take the "placement" test or the "final" exam, or continue it, or see its result."""
    _show(ExamPanel(exams.checked_name(name), _links_from_a_panel()))


def explore(name: str, y_true: ArrayLike | None = None, y_pred: ArrayLike | None = None) -> None:
    """Show an explorer in the notebook. "playground" also takes your own numbers."""
    from course_utils.charts.canvas import show
    from course_utils.explorers import playground

    if y_true is None and y_pred is None:
        explorer = explorers.load(name)
    elif name != "playground":
        raise CourseError('Only explore("playground", y_true, y_pred) takes your own numbers.')
    elif y_true is None or y_pred is None:
        raise CourseError('Give both columns: explore("playground", y_true, y_pred).')
    else:
        explorer = playground.for_numbers(y_true, y_pred)
    show(exploring.remembering(name, explorer, record.here))


def progress() -> None:
    """Show the progress saved in the workspace that this notebook is in."""
    if not record.find_workspace(Path.cwd()):
        message = (
            "Progress is saved in your own copy of the course. `metrics-course start` makes it."
        )
        if _IN_BROWSER:
            message = (
                "This browser does not let a notebook save progress. This happens in a private "
                "window, and on an address that does not begin with https. The course's web pages "
                "can still save it."
            )
        return cards.show("No saved progress here", message, "plain")
    state = summary.Progress(record.here())
    links = _notebook_links()
    heading = f"Your progress, as of {time.strftime('%d %B, %H:%M').lstrip('0')}"
    body = summary.advice_html(state, links) + summary.lessons_html(state, links)
    html = cards.card_html(heading, body, "help")
    return cards.display(f"Your progress\n{summary.as_text(state)}", {"text/html": html})


def _show(panel: Panel) -> None:
    if cards.shell() is None:
        print(panel.description)
        return
    from course_utils.practice.panels import widget

    widget.show(panel)


def _notebook_links() -> InNotebooks:
    workspace = record.find_workspace(Path.cwd()) or Path.cwd().parent
    return InNotebooks(Path(os.path.relpath(workspace)).as_posix())


def _links_from_a_panel() -> Links:
    """The browser follows these itself, from the page's address, and JupyterLite's names no folder."""
    return OnWebsite("../../") if _IN_BROWSER else _notebook_links()
