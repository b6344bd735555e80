"""What goes to the sandbox, and what comes back. Nothing that comes back is taken on trust."""

import builtins
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import msgspec

from course_utils.student.givens import Givens
from course_utils.student.observe import Observation, Probe

JOB_FILE = ".job.pickle"
EVENTS_FILE = ".events.jsonl"

# A cell, and a statement's position in it or the name of an answer that is tried after it.
Step = tuple[int, int | str]


class Condition(StrEnum):
    """Something about the grader's machine that a student's own may not have had."""

    LIBRARY = "it needs a library that is missing here, or another version of that library"
    PYTHON = "it may need a newer Python"
    FILE = "it needs a file, a connection or a right that the sandbox lacks"
    KEYBOARD = "it waits for somebody to type"
    COMMAND = "it has a command that is not run here"
    TIME = "it ran past the time limit"
    MEMORY = "it used too much memory"
    OUTPUT = "it printed or wrote too much"
    CRASH = "it ended or crashed Python"


def condition_behind(error: str, detail: str) -> Condition | None:
    """Going by the name of a built-in exception."""
    kind = getattr(builtins, error, None)
    if not isinstance(kind, type):
        return None
    if kind is AttributeError and ("was removed" in detail or "deprecated" in detail):
        return Condition.LIBRARY
    if kind is AttributeError and (module := re.match(r"module '(\w+)' has no", detail)):
        return Condition.PYTHON if module[1] in sys.stdlib_module_names else None
    # Python 3.12 allows quotes and backslashes inside an f-string's braces.
    if kind is SyntaxError and detail.startswith("f-string") and sys.version_info < (3, 12):
        return Condition.PYTHON
    causes = {
        ImportError: Condition.LIBRARY,
        OSError: Condition.FILE,
        EOFError: Condition.KEYBOARD,
        MemoryError: Condition.MEMORY,
    }
    return next((condition for base, condition in causes.items() if issubclass(kind, base)), None)


@dataclass(frozen=True)
class Question:
    givens: Givens
    probe: Probe


@dataclass(frozen=True)
class Job:
    cells: Sequence[str]
    questions: dict[str, Question] = field(default_factory=dict)
    # Code for functions that are to replace the student's own, once those have been tried.
    models: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: frozenset[Step] = frozenset()


class Starting(msgspec.Struct, tag=True):
    step: Step


class Answered(msgspec.Struct, tag=True):
    name: str
    cell: int
    # None if trying it was stopped, or failed.
    seen: Observation | None


class Failed(msgspec.Struct, tag=True):
    cell: int
    # Counted from 1. 0 where the cell could not even be compiled.
    statement: int
    text: str
    condition: Condition | None


class Skipped(msgspec.Struct, tag=True):
    cell: int
    command: str


class Abandoned(msgspec.Struct, tag=True):
    condition: Condition


class Done(msgspec.Struct, tag=True):
    pass


Event = Starting | Answered | Failed | Skipped | Abandoned | Done
