"""A lost mark is final only if it is the student's doing. These are the reasons to doubt that."""

import contextlib
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging import dependencies
from course_utils.classroom.sandbox.messages import Condition, condition_behind
from course_utils.classroom.sandbox.runner import SandboxRun
from course_utils.classroom.submissions import own_words
from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.notebook import Card, Notebook
from course_utils.marking.exercise import UNSUITABLE, Exercise, Variant
from course_utils.student.cards import Status
from course_utils.student.givens import visible
from course_utils.student.observe import Observation
from course_utils.student.result import AnswerCheck
from course_utils.student.tasks import task_digest

_IMPORTS_PRACTICE = re.compile(r"from course_utils import .*(\*|\bgiven\b)|course_utils\.given")
# Lines that ask for help or set things up, and so cannot be an answer.
_NO_ANSWER = re.compile(
    r"^\s*((hint|solution|use_numbers|help)\(|import |from \S+ import |[!%]).*", re.M
)
_PRACTICE_SEED = 1
_UNREAD = (
    "not_a_number",
    "comma_in_number",
    "not_an_option",
    "not_an_expression",
    "not_a_function",
    "unreadable_answer",
)


@dataclass(frozen=True)
class _Hindrance:
    """A statement that this machine kept from running. Position 0 is its whole cell."""

    cell: int
    position: int
    condition: Condition


def cells_of(exercise: Exercise, code: Sequence[str]) -> list[int]:
    """The code cells that set or check this answer."""
    sign = re.compile(rf"^\s*(def\s+)?{exercise.id}\s*[=(]|check\(\s*[\"']{exercise.id}[\"']", re.M)
    return [
        place for place, source in enumerate(code) if exercise.id in source and sign.search(source)
    ]


class Doubts:
    """About the answers of one notebook."""

    def __init__(self, assignment: Assignment, notebook: Notebook, run: SandboxRun) -> None:
        self._assignment = assignment
        self._notebook = notebook
        self._run = run

    def hold(self, exercise: Exercise, task: Variant, result: AnswerCheck) -> Hold | None:
        """Why any marks that this answer loses are for the instructor to confirm."""
        checks = (
            (Cause.OTHER_TASK, self._other_task),
            (Cause.GRADERS_CONDITIONS, self._graders_conditions),
            (Cause.UNREAD_ANSWER, self._unread_answer),
        )
        for cause, check in checks[:1] if result.status == "written" else checks:
            if text := check(exercise, task, result):
                return Hold(cause, text, exercise.id)
        return None

    def other_tasks(
        self, exercise: Exercise, task: Variant, result: AnswerCheck
    ) -> tuple[int, ...]:
        """The places in the pool of the tasks that a wrong answer fits, if no mistake explains it."""
        seen = self._seen(exercise)
        if seen is None or result.borrowed or result.is_known:
            return ()
        pool = self._assignment.pool(exercise)
        fitting: dict[str, bool] = {}
        for other in pool:
            if other.label not in fitting:
                fitting[other.label] = False
                with contextlib.suppress(*UNSUITABLE):
                    fitting[other.label] = other != task and exercise.fits(seen, task, other)
        return tuple(place for place, other in enumerate(pool) if fitting[other.label])

    def _other_task(self, exercise: Exercise, task: Variant, result: AnswerCheck) -> str:
        if result.status == "not_attempted":
            return ""
        cards = self._cards(exercise)
        seen_tasks = {card.task for card in cards if card.task}
        own_task = task_digest(exercise.task_text(task), visible(task.givens))
        if self._has_card(exercise, Status.OTHER_TASK) or (
            seen_tasks and own_task not in seen_tasks
        ):
            return (
                "the answer was written for another task, before the ID or the assignment changed"
            )
        # A cell that stops before its `check` shows no card, so the other cards speak for it.
        every_card = (card for cell in self._notebook.cells for card in cell.cards)
        if result.mistake == "cell_failed" and any(
            c.status == Status.OTHER_TASK for c in every_card
        ):
            return "its cell may have been written for another task, as other answers were"
        if self._has_card(exercise, Status.PRACTICE) or self._is_right_in_practice(exercise):
            return "it was worked on the practice sheet's numbers"
        return ""

    def _graders_conditions(self, exercise: Exercise, _: Variant, result: AnswerCheck) -> str:
        seen = self._seen(exercise)
        for call in seen.calls if seen else ():
            if text := self._described(condition_behind(call.error, call.detail)):
                return text
        for (_cell, step), condition in self._run.stops.items():
            if step == exercise.id:
                return str(condition)
        for hindrance in self._hindrances_behind(exercise, result):
            return f"in code cell {hindrance.cell + 1}, {self._described(hindrance.condition)}"
        if result.mistake == "stopped":
            return "trying it failed"
        has_failed = seen is None or (seen.calls and seen.calls[0].error)
        if has_failed and result.status == "wrong" and self._has_card(exercise, Status.READY):
            return "it ran for the student, and fails here"
        return ""

    def _unread_answer(self, exercise: Exercise, _: Variant, result: AnswerCheck) -> str:
        if result.status == "not_attempted" and self._may_hold_an_answer(exercise):
            return "something was written there, and no answer was found"
        seen = self._seen(exercise)
        was_warned = self._has_card(exercise, Status.NOT_READY)
        if result.mistake in _UNREAD and not (was_warned or (seen and seen.calls)):
            return "it is in a form that cannot be marked, and may be right"
        return ""

    def _hindrances_behind(self, exercise: Exercise, result: AnswerCheck) -> list[_Hindrance]:
        if not self._hindrances:
            return []
        code = self._notebook.code
        own = cells_of(exercise, code)
        # A function may use a name that is set further down.
        last_cell = own[-1] if own and not exercise.reusable else len(code)
        behind = dependencies.behind(exercise.id, self._statements, last_cell)
        if result.borrowed or result.is_known:
            # A known mistake is the student's own, unless part of that very cell could not be run.
            behind = [statement for statement in behind if statement.cell in own]
        seen = self._seen(exercise)
        has_failed = any(s.is_at(f.cell, f.statement) for s in behind for f in self._run.failures)
        if has_failed or (seen and any(call.error == "NameError" for call in seen.calls)):
            # What is missing may have come from a command, or from an import of everything.
            behind += [s for s in self._statements if s.changes is None and s.cell <= last_cell]
            commands = [h for h in self._hindrances if h.condition == Condition.COMMAND]
        else:
            commands = []
        stopped = [h for h in self._hindrances if h.condition != Condition.COMMAND]
        return [h for h in stopped if any(s.is_at(h.cell, h.position) for s in behind)] + [
            command for command in commands if command.cell <= last_cell
        ]

    @cached_property
    def _statements(self) -> list[dependencies.Statement]:
        return dependencies.statements(self._notebook.code)

    @cached_property
    def _hindrances(self) -> list[_Hindrance]:
        run = self._run
        found = [_Hindrance(f.cell, f.statement, f.condition) for f in run.failures if f.condition]
        for (cell, step), condition in run.stops.items():
            if isinstance(step, int):
                found.append(_Hindrance(cell, step, condition))
        for cell, command in run.skipped.items():
            if "install" not in command:
                found.append(_Hindrance(cell, 0, Condition.COMMAND))
        return [hindrance for hindrance in found if self._described(hindrance.condition)]

    def _described(self, condition: Condition | None) -> str:
        """Nothing where the student's Python was no newer, and so failed in the same way."""
        if condition != Condition.PYTHON:
            return condition or ""
        theirs = self._notebook.python
        if theirs and theirs <= sys.version_info[:2]:
            return ""
        written_in = (
            "Python {}.{}".format(*theirs) if theirs else "Python 3.12 or later, as in Colab"
        )
        return (
            f"{condition}. It may have been written in {written_in}, and is graded in Python "
            f"{sys.version_info.major}.{sys.version_info.minor}. Install the course in that newer "
            "Python and grade again, or check the answer yourself"
        )

    def _may_hold_an_answer(self, exercise: Exercise) -> bool:
        """Words alone, such as "no idea, sorry", are not an answer to a question in numbers or code."""
        cells = self._notebook.cells
        if any(not cell.is_code and f'check("{exercise.id}"' in cell.source for cell in cells):
            return True
        if getattr(exercise, "broken", ""):
            return False  # It was run, and still has its fault.
        added = own_words.added_to(exercise, cells, self._assignment).anywhere
        added = _NO_ANSWER.sub("", added)
        keys = [re.escape(option.key) for option in getattr(exercise, "options", ())]
        return bool(re.search("|".join([r"\d|=|\w\(", *(rf"\b{key}\b" for key in keys)]), added))

    def _seen(self, exercise: Exercise) -> Observation | None:
        answered = self._run.answers.get(exercise.id)
        return answered.seen if answered else None

    def _cards(self, exercise: Exercise) -> list[Card]:
        cells = self._notebook.cells
        in_its_part = set(own_words.part(exercise, cells))
        return [
            card
            for place, cell in enumerate(cells)
            for card in cell.cards
            if card.question == exercise.id or (not card.question and place in in_its_part)
        ]

    def _has_card(self, exercise: Exercise, status: Status) -> bool:
        return any(card.status == status for card in self._cards(exercise))

    def _is_right_in_practice(self, exercise: Exercise) -> bool:
        seen = self._seen(exercise)
        if not (seen and seen.value is not None and exercise.generate):
            return False
        is_imported = any(map(_IMPORTS_PRACTICE.search, self._notebook.code))
        return is_imported and exercise.check(seen.value, _PRACTICE_SEED).status == "correct"
