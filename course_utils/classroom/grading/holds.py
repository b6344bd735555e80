"""A lost mark is final only if it is the student's doing. These are the reasons to doubt that."""

import contextlib
import re
from collections.abc import Sequence

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.sandbox.messages import condition_behind
from course_utils.classroom.sandbox.runner import Outcome
from course_utils.classroom.submissions import own_words
from course_utils.classroom.submissions.notebook import Notebook
from course_utils.marking.exercise import UNSUITABLE, Exercise, Variant
from course_utils.student import paper
from course_utils.student.result import AnswerCheck

_PRACTICE_CARDS = {"✓ Correct", "✗ Not yet"}
_IMPORTS_PRACTICE = re.compile(r"from course_utils import .*(\*|\bgiven\b)|course_utils\.given")
_PRACTICE_SEED = 1
_UNREAD = (
    "not_a_number",
    "comma_in_number",
    "not_an_option",
    "not_an_expression",
    "not_a_function",
    "unreadable_answer",
)


def cells_of(exercise: Exercise, code: Sequence[str]) -> list[int]:
    """The code cells that set or check this answer."""
    sign = re.compile(rf"^\s*(def\s+)?{exercise.id}\s*[=(]|check\(\s*[\"']{exercise.id}[\"']", re.M)
    return [
        place for place, source in enumerate(code) if exercise.id in source and sign.search(source)
    ]


def reason(
    exercise: Exercise,
    result: AnswerCheck,
    outcome: Outcome,
    notebook: Notebook,
    assignment: Assignment,
) -> str:
    """Why the marks that this answer lost are for the instructor to confirm, if they are."""
    cells = notebook.cells
    cards = {card for place in own_words.part(exercise, cells) for card in cells[place].cards}
    seen = getattr(outcome.answers.get(exercise.id), "seen", None)
    calls = seen.calls if seen else ()
    if result.status == "not_attempted":
        if not own_words.added_to(exercise, cells, assignment).anywhere and not _is_text(
            exercise, notebook
        ):
            return ""
        return "something was written there, but no answer was found"
    if paper.OTHER_ID in cards:
        return "the answer was given under another ID"
    if cards & _PRACTICE_CARDS or _is_right_in_practice(exercise, seen, notebook):
        return "it was worked on the practice sheet's numbers"
    for call in calls:
        if condition := condition_behind(call.error, call.detail):
            return condition
    conditions, own = outcome.conditions(), cells_of(exercise, notebook.code)
    # A known mistake is the student's own, unless part of that very cell could not be run.
    is_explained = result.borrowed or result.is_known
    # What comes after an answer that ran can't have changed it.
    ran = bool(own and seen) and not any(call.error for call in calls)
    for cell, condition in conditions.items():
        if cell in own or not (is_explained or (ran and cell > own[-1])):
            return f"in code cell {cell + 1}, {condition}"
    if result.mistake in _UNREAD and not calls:
        return "it is in a form that cannot be marked, and may be right"
    if result.mistake == "stopped":
        return "trying it failed"
    if paper.READY in cards and (seen is None or (calls and calls[0].error)):
        return "it fails here after running for the student"
    return ""


def other_tasks(
    exercise: Exercise, result: AnswerCheck, outcome: Outcome, mine: Variant, assignment: Assignment
) -> tuple[int, ...]:
    """The places in the pool of the tasks that a wrong answer, which no mistake explains, fits."""
    seen = getattr(outcome.answers.get(exercise.id), "seen", None)
    if seen is None or result.borrowed or result.is_known:
        return ()
    fitting: dict[str, bool] = {}
    for task in assignment.pool(exercise):
        if task.label not in fitting:
            fitting[task.label] = False
            with contextlib.suppress(*UNSUITABLE):
                fitting[task.label] = task != mine and exercise.fits(seen, mine, task)
    return tuple(
        place for place, task in enumerate(assignment.pool(exercise)) if fitting[task.label]
    )


def _is_text(exercise: Exercise, notebook: Notebook) -> bool:
    return any(
        not cell.is_code and f'check("{exercise.id}"' in cell.source for cell in notebook.cells
    )


def _is_right_in_practice(exercise: Exercise, seen: object, notebook: Notebook) -> bool:
    value = getattr(seen, "value", None)
    if (
        value is None
        or not exercise.generate
        or not any(map(_IMPORTS_PRACTICE.search, notebook.code))
    ):
        return False
    return exercise.check(value, _PRACTICE_SEED).status == "correct"
