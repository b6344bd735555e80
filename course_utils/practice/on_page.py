"""The Python behind one page of the website. Its worker passes messages in and out as JSON."""

import json
from functools import partial
from typing import Any

from course_utils import bank, explorers
from course_utils.charts.live import Live
from course_utils.errors import CourseError
from course_utils.practice import exploring
from course_utils.practice.links import OnWebsite
from course_utils.practice.panels.base import Action, Panel
from course_utils.practice.panels.exam import ExamPanel
from course_utils.practice.panels.exercise import SheetPanel
from course_utils.practice.panels.progress import ProgressPanel
from course_utils.practice.panels.question import QuestionPanel
from course_utils.practice.panels.review import ReviewPanel
from course_utils.practice.record import Log
from course_utils.student import cards


def panel_for(kind: str, name: str, lesson: int | None, root: str) -> Panel:
    """With `lesson`, only that lesson's part of the bank is loaded, which is quicker."""
    links = OnWebsite(root)
    if lesson is not None:
        own = bank.lesson(lesson)
        if kind == "question":
            return QuestionPanel(next(q for q in own.questions if q.id == name))
        return SheetPanel(next(e for e in (*own.exercises, *own.lead_ups) if e.id == name))
    if kind == "exam":
        return ExamPanel(name, links)
    return ReviewPanel(links, with_code=False) if kind == "review" else ProgressPanel(links)


class Page:
    def __init__(self) -> None:
        self._explorers: dict[int, Live] = {}
        self._panels: dict[int, Panel] = {}
        self._files: list[bytes] = []
        self._new_lines: list[str] = []

    def answer(self, message: str) -> str:
        """The reply, and any lines to append to the progress. A message may bring the progress."""
        request = json.loads(message)
        if "files" in request:
            self._files = [text.encode(errors="replace") for text in request["files"]]
        self._new_lines = []
        reply = self._explore(request) if "move" in request else self._act(request)
        return json.dumps({"reply": reply, "lines": "".join(self._new_lines)})

    def _log(self) -> Log:
        return Log(self._files, self._append)

    def _append(self, line: str) -> None:
        self._new_lines.append(line)
        self._files = [*self._files, line.encode()]

    def _explore(self, request: dict[str, Any]) -> dict[str, Any]:
        place = request["place"]
        remembering = partial(exploring.remembering, request["name"], log=self._log)
        if request["move"]["kind"] == "paste":
            from course_utils.explorers import playground

            try:
                self._explorers[place] = remembering(
                    playground.from_pasted(request["move"]["text"])
                )
            except CourseError as error:
                return {"problem": _problem(error)}
            return {"html": self._explorers[place].html()}
        if place not in self._explorers:
            self._explorers[place] = remembering(explorers.load(request["name"]))
        return self._explorers[place].answer(request["move"])

    def _act(self, request: dict[str, Any]) -> dict[str, Any]:
        place = request["place"]
        if place not in self._panels:
            names = (request["kind"], request["name"], request["lesson"], request["root"])
            self._panels[place] = panel_for(*names)
        try:
            return self._panels[place].answer(self._log(), Action(**request["action"]))
        except CourseError as error:
            return {"html": _problem(error)}


def _problem(error: CourseError) -> str:
    return cards.card_html("That did not work", cards.markdown_html(str(error)), "bad")
