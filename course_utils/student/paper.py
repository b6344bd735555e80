"""The student's side of an assignment: their task, and checks that give nothing away.

A *paper* is what a posted notebook knows of its assignment: each question's pool of tasks.
"""

import base64
import contextlib
import os
import re
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import browser, cards, error_advice
from .answer_history import AnswerHistory, Written
from .cards import Status
from .errors import CourseError
from .files import write_new
from .givens import handed_out, listing
from .observe import Observation, Probe
from .tasks import digest, pick, plain_id, task_digest

FORMAT = 3
# The name under which an open paper waits in the notebook's variables, and the mark of its cell.
PAPER = "_assignment_paper"
SETUP_MARK = "numbers of paper "

_HEADINGS = {
    Status.READY: "Ready to hand in",
    Status.NOT_READY: "Not ready to hand in",
    Status.OTHER_TASK: "Written for another task",
    Status.FAILED: "Its cell stops with an error",
    Status.BLANK: "Not attempted",
    Status.NOT_RUN: "Not run yet",
}
_TONES = {Status.READY: "help", Status.BLANK: "plain"}
# The grader's machine may be slower than the student's.
_SAFE_SHARE_OF_TIME = 0.5
_MODULES_IN_A_LIBRARY = 100


@dataclass(frozen=True)
class _Checked:
    student_id: str
    status: Status
    # What `check` was given, and the text of its cell.
    answer: Any = ...
    code: str = ""


class _RunningCell:
    def __init__(self, code: str = "") -> None:
        self.code = code
        self.checked: set[str] = set()
        self._began = time.monotonic()
        self._modules = len(sys.modules)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began if cards.shell() else 0

    @property
    def has_loaded_a_library(self) -> bool:
        return len(sys.modules) > self._modules + _MODULES_IN_A_LIBRARY


def open_in(variables: dict[str, Any], content: dict[str, Any]) -> "Paper":
    """Give the notebook that has these variables the assignment's own `given` and `check`."""
    if isinstance(variables.get(PAPER), Paper):
        variables[PAPER].close()
    paper = Paper(variables, content)
    variables[PAPER] = paper
    variables.update(given=paper.given, check=paper.check, checklist=paper.checklist)
    paper.open()
    return paper


class Paper:
    def __init__(self, variables: dict[str, Any], content: dict[str, Any]) -> None:
        self._variables = variables
        self._content = content
        self._checked: dict[str, _Checked] = {}
        self._cell = _RunningCell()
        self._history = AnswerHistory(content["salt"])

    def open(self) -> None:
        notes = ["If that is not your ID, correct it now: your numbers depend on it."]
        notes += _put_files({n: base64.b64decode(c) for n, c in self._content["files"].items()})
        if shell := cards.shell():
            shell.events.register("pre_run_cell", self._before_cell)
            shell.events.register("post_run_cell", self._after_cell)
            error_advice.watch()
            browser.adapt()
        if self._has_id():
            cards.show(f"Numbers for ID {self._typed_id}", " ".join(notes), "help")

    def close(self) -> None:
        with contextlib.suppress(AttributeError, ValueError):
            cards.shell().events.unregister("pre_run_cell", self._before_cell)
            cards.shell().events.unregister("post_run_cell", self._after_cell)

    def given(self, name: str) -> Any:
        task = self._task(name)
        if not self._has_id():
            return (...,) * len(task["givens"]) if len(task["givens"]) > 1 else ...
        facts = {"question": name, "task": task_digest(task["words"], task["givens"])}
        cards.show_task(task["words"], listing(task["givens"]), facts)
        return handed_out(task["givens"])

    def check(self, name: str, answer: Any = ...) -> None:
        status, message = self._status(name, answer, self._cell.code)
        self._cell.checked.add(name)
        self._checked[name] = _Checked(plain_id(self._typed_id), status, answer, self._cell.code)
        facts = {"question": name, "status": status}
        cards.show(_HEADINGS[status], message, _TONES.get(status, "bad"), facts=facts)

    def checklist(self) -> None:
        """Show where each answer stands."""
        if not self._has_id():
            return
        titles: dict[Status, list[str]] = {status: [] for status in _HEADINGS}
        for position, (name, question) in enumerate(self._content["questions"].items(), 1):
            titles[self._standing(name)].append(f"{position}. {question['title']}")
        lines = [f"**{_HEADINGS[s]}:** {'; '.join(some)}" for s, some in titles.items() if some]
        lines.append(
            "“Ready” means that the answer has the right form. It may still be wrong. "
            f"Your ID is `{self._typed_id}`."
        )
        ready = len(titles[Status.READY])
        count = len(self._content["questions"])
        tone = "help" if ready == count else "bad"
        cards.show(f"{ready} of {count} answers are ready", "\n\n".join(lines), tone)

    @property
    def _typed_id(self) -> str:
        """Read at each use, in case it has been typed again."""
        return str(self._variables.get("STUDENT_ID", ""))

    def _before_cell(self, cell: Any) -> None:
        self._cell = _RunningCell(cell.raw_cell)

    def _after_cell(self, cell_run: Any) -> None:
        if cell_run is None or cell_run.success:
            return
        for name in re.findall(r"""(?m)^check\(\s*["'](\w+)""", self._cell.code):
            if name not in self._cell.checked:
                self._checked[name] = _Checked(plain_id(self._typed_id), Status.FAILED)

    def _standing(self, name: str) -> Status:
        checked = self._checked.get(name)
        if checked and checked.student_id == plain_id(self._typed_id):
            return checked.status
        if checked or name not in self._variables:
            return Status.NOT_RUN
        self._cell = _RunningCell()
        return self._status(name, self._variables[name], code="")[0]

    def _status(self, name: str, answer: Any, code: str) -> tuple[Status, str]:
        task = self._task(name)
        probe = Probe.from_plain(task["probe"])
        in_cell = self._cell.seconds
        trial_began = time.monotonic()
        seen = probe.observe(answer)
        seconds = max(in_cell, (time.monotonic() - trial_began) * probe.trials_for_each())
        limit = self._content["seconds"]
        if seen.blank:
            self._history.forget(name)  # Whoever answers it next starts afresh.
            return Status.BLANK, "Type your answer in this cell, and run the cell again."
        if not plain_id(self._typed_id):
            return Status.NOT_READY, "Type your ID in the first cell, and run all the cells again."
        if self._history.is_outdated(name, _written(seen, code, task)):
            return Status.OTHER_TASK, (
                "Your task has changed since you wrote this answer, because your ID or the "
                "assignment has changed. Read your task again, and update the answer. If the "
                "answer is still right, you can leave it."
            )
        if objection := probe.objection(seen):
            return Status.NOT_READY, objection
        # The grader loads large libraries before it starts its clock.
        if seconds > _SAFE_SHARE_OF_TIME * limit and not self._cell.has_loaded_a_library:
            return Status.NOT_READY, (
                f"Marking this would take about {seconds:.0f} seconds here, and the time limit is "
                f"{limit:g} seconds on a computer that may be slower. Make it faster."
            )
        tried = "gets the example right" if seen.calls else "has the right form"
        return Status.READY, f"This answer {tried}. It is marked after you hand it in."

    def _task(self, name: str) -> dict[str, Any]:
        if name not in self._content["questions"]:
            raise CourseError(f"This assignment has no question called {name!r}.")
        question = self._content["questions"][name]
        tasks = question["tasks"]
        return tasks[pick(self._content["salt"], self._typed_id, question["pool_key"], len(tasks))]

    def _has_id(self) -> bool:
        if not plain_id(self._typed_id):
            cards.show("No ID yet", "Type your ID in the first cell, and run that cell.", "bad")
        return bool(plain_id(self._typed_id))


def _written(seen: Observation, code: str, task: dict[str, Any]) -> Written:
    return Written(
        code=code and digest(code.split()),
        value="" if seen.value is None else digest(seen.value),
        words=digest(task["words"]),
        numbers=digest(task["givens"]),
    )


def _put_files(files: dict[str, bytes]) -> list[str]:
    """Put the assignment's data where the notebook opens it by its bare name."""
    try:
        notes = [note for name, content in files.items() for note in write_new(Path(name), content)]
    except OSError:
        os.chdir(tempfile.mkdtemp())
        for name, content in files.items():
            write_new(Path(name), content)
        notes = ["This folder is read-only, so the notebook now works in a temporary folder."]
    return notes + [f"The data file `{name}` is ready to open." for name in files]
