"""The code beside the student's: run the cells, and report what each answer turned out to be.

It writes lines of JSON to a file, and knows no right answers. Each step is announced before it is
taken, so that if this process dies or hangs, the next run can leave that step out.
"""

import io
import json
import os
import pickle
import random
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from msgspec import to_builtins

import course_utils
from course_utils.classroom import paper
from course_utils.classroom.sandbox import messages
from course_utils.classroom.sandbox.messages import Condition, Job
from course_utils.classroom.sandbox.shell import QuietShell
from course_utils.marking import formula
from course_utils.student.givens import handed_out
from course_utils.student.observe import Observation

MOST_OUTPUT = 5_000_000
_PRACTICE_ONLY = ("ask", "explore", "hint", "progress", "review", "solution", "use_numbers")
# The name under which a notebook of format 2 imports the code that it carries.
_CARRIED = "posted_course"
# Kept here, since student code may replace them in their modules.
_encode = json.JSONEncoder().encode
_write = os.write
_exit = os._exit


@dataclass(frozen=True)
class _Answer:
    value: Any
    seen: Observation | None
    cell: int


class _Run:
    def __init__(self, shell: QuietShell, job: Job, events: int) -> None:
        self.shell = shell
        self.job = job
        self.events = events
        self.cell = 0
        self.statement = 0
        self.printed = 0
        self.handed: dict[str, Any] = {}
        self.bound: dict[str, Any] = {}
        self.answers: dict[str, _Answer] = {}
        self.lacking_a_name: set[int] = set()
        # Once the sandbox has refused something, later errors may only follow from that.
        self.hindered = bool(job.left_out)

    def emit(self, event: messages.Event) -> None:
        _write(self.events, _encode(to_builtins(event)).encode() + b"\n")

    def step(self, what: str | int) -> bool:
        """Announce a statement of this cell, or the trial of an answer. False: leave it out."""
        if (self.cell, what) in self.job.left_out:
            return False
        self.emit(messages.Starting((self.cell, what)))
        return True

    def next_statement(self) -> bool:
        self.statement += 1
        return self.step(self.statement)

    def abandon(self, condition: Condition) -> None:
        self.emit(messages.Abandoned(condition))
        _exit(1)

    def failed(self, error: BaseException) -> bool:
        """Report an error. True if the rest of its cell is still to be run."""
        if isinstance(error, MemoryError):
            self.abandon(Condition.MEMORY)  # What it took may still be held, and fail later cells.
        built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
        condition = messages.condition_behind(built_in.__name__, str(error))
        text = f"{type(error).__name__}: {str(error)[:200]}"
        self.emit(messages.Failed(self.cell, self.statement, text, condition))
        if isinstance(error, NameError):
            self.lacking_a_name.add(self.cell)
        self.hindered = self.hindered or condition is not None
        return self.hindered

    def skipped(self, command: str) -> None:
        self.emit(messages.Skipped(self.cell, command[:80]))

    def given(self, name: str, *_: Any, **__: Any) -> Any:
        return handed_out(self.job.questions[name].givens)

    def check(self, name: str, answer: Any = ...) -> None:
        answered = name in self.answers or name in self.handed
        if name in self.job.questions and not (answered and self.is_stray(name, answer)):
            self.handed[name] = answer

    def is_stray(self, name: str, answer: Any) -> bool:
        """Whether this is scratch work, or another question's answer under a copied `check`."""
        owners = [other for other in self.job.questions if self.shell.user_ns.get(other) is answer]
        return bool(owners and name not in owners) or not self.could_be(name, answer)

    def could_be(self, name: str, value: Any) -> bool:
        return self.job.questions[name].probe.could_be_answer(value)

    def run_cell(self, place: int, only: list[str] | None = None) -> None:
        self.cell = place
        self.statement = 0
        self.printed = 0
        self.handed = {}
        sys.stdin = io.StringIO()
        sys.stdout = _Output(self)
        sys.stderr = _Output(self)
        if self.step(0):
            result = self.shell.run_cell(self.job.cells[place], store_history=True)
            if result.error_before_exec:
                self.failed(result.error_before_exec)
            self.collect_answers(only or list(self.job.questions))

    def collect_answers(self, wanted: list[str]) -> None:
        """Try each answer straight after its cell, before later cells can spoil it."""
        names = self.shell.user_ns
        for name in wanted:
            value = names.get(name)
            rebound = value is not None and value is not self.bound.get(name)
            if name in self.handed:
                self.try_answer(name, self.handed[name], self.cell)
            elif rebound and self.is_a_new_answer(name, value):
                self.try_answer(name, value, self.cell)
            if name in self.job.models and callable(value):
                names[name] = formula.run(self.job.models[name], {})[name]
            self.bound[name] = names.get(name)

    def is_a_new_answer(self, name: str, value: Any) -> bool:
        """Whether a name set with no `check` is an answer, or is only being reused."""
        if name not in self.answers:
            return True
        imported = callable(value) and getattr(value, "__module__", "") != "__main__"
        return not self.handed and self.could_be(name, value) and not imported

    def try_answer(self, name: str, answer: Any, cell: int) -> None:
        seen = None
        if self.step(name):
            try:
                seen = self.job.questions[name].probe.observe(answer)
            except BaseException as error:
                self.failed(error)
        # An untouched copy of a cell does not wipe out an answer.
        if not (seen and seen.blank):
            self.answers[name] = _Answer(answer, seen, cell)
            self.emit(messages.Answered(name, cell, seen))

    def retry_early_answers(self) -> None:
        """An answer may use a helper, or need an import, that comes further down."""
        for name, answer in list(self.answers.items()):
            if answer.seen and any(call.error == "NameError" for call in answer.seen.calls):
                self.try_answer(name, answer.value, answer.cell)
        for place in sorted(self.lacking_a_name):
            source = self.job.cells[place]
            if missing := [
                n for n in self.job.questions if n not in self.answers and f'"{n}"' in source
            ]:
                self.run_cell(place, missing)


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, run: _Run) -> None:
        self._run = run
        self.buffer = self

    def write(self, text: str) -> int:
        self._run.printed += len(text)
        if self._run.printed > MOST_OUTPUT:
            self._run.abandon(Condition.OUTPUT)
        return len(text)


def _stand_in_for_the_course(run: _Run) -> None:
    """Whatever the notebook imports, it gets this run's `given` and `check`."""

    def nothing(*_: Any, **__: Any) -> None:
        return None

    tools = {"given": run.given, "check": run.check}
    run.shell.user_ns.update(tools, np=np, checklist=nothing)
    vars(course_utils).update(dict.fromkeys(_PRACTICE_ONLY, nothing) | tools)
    vars(paper).update(begin=lambda *_: (run.given, run.check), checklist=nothing)
    sys.modules.update({name: ModuleType(name) for name in (_CARRIED, f"{_CARRIED}.classroom")})
    sys.modules[f"{_CARRIED}.classroom.paper"] = paper


def main(shell: QuietShell, scratch: Path) -> None:
    """Run the job in `scratch`. This never returns."""
    job: Job = pickle.loads((scratch / messages.JOB_FILE).read_bytes())
    (scratch / messages.JOB_FILE).unlink()
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
    run = _Run(shell, job, os.open(scratch / messages.EVENTS_FILE, flags))
    sys.path.insert(0, "")  # As in a kernel, a notebook can import a file that lies beside it.
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 - the global generator is the one that students use
    shell.before_statement = run.next_statement
    shell.on_error = run.failed
    shell.on_skip = run.skipped
    _stand_in_for_the_course(run)
    try:
        for place in range(len(job.cells)):
            run.run_cell(place)
        run.retry_early_answers()
        run.emit(messages.Done())
    finally:
        _exit(0)
