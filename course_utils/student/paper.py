"""The student's side of an assignment: their task, and checks that give nothing away.

The posted notebook carries a *paper*, which is each question's pool of tasks, and this module with
all that it imports. So they may need nothing but NumPy and the standard library.
"""

import base64
import contextlib
import hashlib
import json
import sys
import time
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import browser, cards, error_advice
from .errors import CourseError
from .files import write_new
from .givens import handed_out, listing
from .observe import Observation, Probe

FORMAT = 2
PAPER = "_assignment_paper"
READY, NOT_READY, BLANK = "Ready to hand in", "Not ready to hand in", "Not attempted"
OTHER_ID = "Worked out for another ID"
_TONES = {READY: "help", BLANK: "plain"}
# The grader's machine may be slower than the student's.
_SAFE_SHARE_OF_TIME = 0.5
_MODULES_IN_A_LIBRARY = 100


def plain_id(student_id: object) -> str:
    """An ID without the differences that typing makes: case, spaces and full-width digits."""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


def pick(salt: str, student_id: object, question: str, pool_size: int) -> int:
    """Which of a question's tasks is this student's."""
    text = json.dumps([salt, plain_id(student_id), question])
    return int.from_bytes(hashlib.sha256(text.encode()).digest()) % pool_size


def pack(content: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(content).encode())).decode()


def unpack(packed: str) -> Any:
    try:
        return json.loads(zlib.decompress(base64.b64decode(packed)))
    except (ValueError, zlib.error):
        raise CourseError("This cell was altered. Copy it from the posted notebook.") from None


def begin(student_id: Callable[[], object], packed: str) -> tuple[Callable, Callable]:
    """The assignment's `given` and `check`. The ID is read at each use, in case it is retyped."""
    variables = sys._getframe(1).f_globals
    if PAPER in variables:
        variables[PAPER].stop_timing()
    paper = variables[PAPER] = Paper(student_id, _in_this_format(unpack(packed)))
    paper.open()
    return paper.given, paper.check


def checklist() -> None:
    """Show which answers are ready to hand in, which are not, and which are blank."""
    variables = sys._getframe(1).f_globals
    variables[PAPER].list_answers(variables)


class Paper:
    def __init__(self, student_id: Callable[[], object], content: dict[str, Any]) -> None:
        self._student_id, self._content = student_id, content
        self._checked: dict[str, tuple[str, str]] = {}
        self._start_timing()
        # For each typed answer: the ID that it was first given under, and its digest. It is kept
        # in a file too, since a corrected ID is usually followed by a restart.
        self._first_given: dict[str, list[str]] = {}
        self._memory = Path(f".answers-{content['salt']}.json").absolute()

    def open(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._first_given = dict(json.loads(self._memory.read_bytes()))
        notes = ["If that is not your ID, mend it now: your numbers depend on it."]
        for name, content in self._content["files"].items():
            notes += write_new(Path(name), base64.b64decode(content))
            notes.append(f"`{name}` is beside this notebook.")
        if shell := cards.shell():
            shell.events.register("pre_run_cell", self._start_timing)
            error_advice.watch()
            browser.adapt()
        if self._has_id():
            cards.show(f"Numbers for ID {self._student_id()}", " ".join(notes), "help")

    def stop_timing(self) -> None:
        with contextlib.suppress(AttributeError, ValueError):
            cards.shell().events.unregister("pre_run_cell", self._start_timing)

    def given(self, name: str) -> Any:
        task = self._task(name, self._student_id())
        if not self._has_id():
            return (...,) * len(task["givens"]) if len(task["givens"]) > 1 else ...
        cards.show_task(task["words"], listing(task["givens"]))
        return handed_out(task["givens"])

    def check(self, name: str, answer: Any = ...) -> None:
        status, message = self._status(name, answer)
        self._checked[name] = plain_id(self._student_id()), status
        cards.show(status, message, _TONES.get(status, "bad"))

    def list_answers(self, variables: dict[str, Any]) -> None:
        titles: dict[str, list[str]] = {READY: [], NOT_READY: [], OTHER_ID: [], BLANK: []}
        for position, (name, question) in enumerate(self._content["questions"].items(), 1):
            checked_as, status = self._checked.get(name, (None, ""))
            if checked_as != plain_id(self._student_id()):
                self._start_timing()
                status = self._status(name, variables.get(name, ...))[0]
            titles[status].append(f"{position}. {question['title']}")
        lines = [f"**{status}:** {'; '.join(some)}" for status, some in titles.items() if some]
        ready, count = len(titles[READY]), len(self._content["questions"])
        closing = f"Ready means that the form is right, not the answer. Your ID is `{self._student_id()}`."
        if self._has_id():
            tone = "help" if ready == count else "bad"
            cards.show(
                f"{ready} of {count} answers are ready", "\n\n".join([*lines, closing]), tone
            )

    def _start_timing(self, *_: object) -> None:
        self._cell_began, self._modules = time.monotonic(), len(sys.modules)

    def _status(self, name: str, answer: Any) -> tuple[str, str]:
        probe = Probe.from_plain(self._task(name, self._student_id())["probe"])
        in_cell = time.monotonic() - self._cell_began if cards.shell() else 0
        trial_began = time.monotonic()
        seen = probe.observe(answer)
        seconds = max(in_cell, (time.monotonic() - trial_began) * probe.trials_for_each())
        if len(sys.modules) > self._modules + _MODULES_IN_A_LIBRARY:
            seconds = 0  # That was a large library loading, which the grader does off the clock.
        if seen.blank:
            return BLANK, "Type your answer in this cell and run it again."
        if not plain_id(self._student_id()):
            return NOT_READY, "Type your ID in the first cell, and run all the cells again."
        if objection := probe.objection(seen):
            return NOT_READY, objection
        if seconds > _SAFE_SHARE_OF_TIME * (limit := self._content["seconds"]):
            return NOT_READY, (
                f"Marking this would take about {seconds:.0f} seconds here, and the time limit is "
                f"{limit:g} on a computer that may be slower. Make it quicker."
            )
        if earlier := self._earlier_id(name, seen):
            return OTHER_ID, (
                f"You gave this answer when your ID was `{earlier}`, and your numbers or task have "
                "changed with your ID. Work it out again. If it comes out the same, leave it."
            )
        tried = "It gets the example right" if seen.calls else "It has the right form"
        return READY, f"This one answer only. {tried}, and is marked after you hand it in."

    def _earlier_id(self, name: str, seen: Observation) -> str | None:
        digest, now = f"{zlib.crc32(ascii(seen.value).encode()):x}", str(self._student_id())
        earlier, its_digest = self._first_given.get(name, (now, ""))
        if seen.value is not None and its_digest == digest:
            return earlier if self._task(name, earlier) != self._task(name, now) else None
        self._first_given[name] = [now, digest]
        with contextlib.suppress(OSError):
            self._memory.write_text(json.dumps(self._first_given), encoding="utf-8")
        return None

    def _task(self, name: str, student_id: object) -> dict[str, Any]:
        if name not in self._content["questions"]:
            raise CourseError(f"This assignment has no question called {name!r}.")
        tasks = self._content["questions"][name]["tasks"]
        return tasks[pick(self._content["salt"], student_id, name, len(tasks))]

    def _has_id(self) -> bool:
        if not plain_id(self._student_id()):
            cards.show("No ID yet", "Type your ID in the first cell and run it.", "bad")
        return bool(plain_id(self._student_id()))


def _in_this_format(paper: dict[str, Any]) -> dict[str, Any]:
    if paper["format"] > FORMAT:
        raise CourseError("This assignment was set with a newer version of the course. Upgrade it.")
    if paper["format"] == FORMAT:
        return paper
    questions = {
        name: {
            "title": name,
            "tasks": [{"givens": givens, "words": "", "probe": probe} for givens in form["pool"]],
        }
        for name, form in paper["questions"].items()
        for probe in [_format_1_probe(name, form)]
    }
    return paper | {"questions": questions, "files": {}, "seconds": 10}


def _format_1_probe(name: str, form: dict[str, Any]) -> dict[str, Any]:
    match form:
        case {"example": [call, value], "probe": {"cases": cases, "starter": starter}}:
            shown = {"example_call": call, "example_value": value, "cases": cases}
            task = {"name": name, "starter": starter, "from_scratch": form["from_scratch"]}
            return {"probe": "function.CallsProbe", **shown, **task}
        case {"probe": {"points": points}}:
            return {"probe": "expression.SubstitutionProbe", "points": points}
        case {"keys": keys}:
            return {"probe": "choice.OptionsProbe", "options": dict.fromkeys(keys, "")}
        case {"single": single}:
            return {"probe": "number.NumbersProbe", "count": int(single)}
    return {"probe": "written.TextProbe"}
