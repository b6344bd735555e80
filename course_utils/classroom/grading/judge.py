"""Mark one notebook. This one function runs in local processes and on a cluster's workers alike."""

import hashlib
import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache

import msgspec

from course_utils.classroom.assignment import loading
from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.grading import holds
from course_utils.classroom.sandbox import proof, runner
from course_utils.classroom.sandbox.messages import Job, Question
from course_utils.classroom.sandbox.readable import PACKAGE
from course_utils.classroom.sandbox.runner import Limits, Outcome
from course_utils.classroom.submissions import own_words
from course_utils.classroom.submissions.notebook import Cell, Notebook
from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise, Variant
from course_utils.student.givens import listing, visible
from course_utils.student.observe import MOST_CHARACTERS
from course_utils.student.result import AnswerCheck, wrong

_MOST_NOTES = 12
# SymPy's caches are not safe between threads, and a cluster's worker may have several.
_ONE_AT_A_TIME = threading.Lock()


class Verdict(msgspec.Struct):
    result: AnswerCheck
    # The answer in a few characters, or a whole essay; and which code cell gave it.
    answer: str = ""
    cell: int | None = None
    # Why the marks lost here may not be the student's doing.
    hold: str = ""
    # The other tasks in the question's pool that this wrong answer is right for.
    fits: tuple[int, ...] = ()
    # For the feedback: the task's words and numbers, and its right answer.
    task_texts: tuple[str, str, str] = ("", "", "")


class Judgement(msgspec.Struct):
    verdicts: dict[str, Verdict]
    notes: list[str]
    finished: bool

    @property
    def is_final(self) -> bool:
        """Otherwise it might come out differently on another day, and must not be remembered."""
        return self.finished and not any(verdict.hold for verdict in self.verdicts.values())


@cache
def code_digest() -> str:
    """Changes whenever any of the course's code does."""
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    ).hexdigest()


def judge(
    source: Source, notebook: Notebook, student_id: str, sandbox: str, digest: str
) -> Judgement:
    """`sandbox` is an isolation's name, or "default" for the one that suits this machine."""
    if digest != code_digest():
        raise CourseError(
            "A worker has another version of the course. Install the same everywhere."
        )
    with _ONE_AT_A_TIME:
        assignment = loading.load(source)
        with assignment.in_folder():
            return _judge(assignment, notebook, student_id, sandbox)


def key_notebook(assignment: Assignment) -> Notebook:
    """The model answers for the ID "key", which are graded before any student's."""
    with assignment.in_folder():
        code = [e.cell_code(assignment.solution(e, "key")) for e in assignment.marked]
    return Notebook(tuple(Cell(True, source) for source in code), "key", "")


def require_full_marks(assignment: Assignment, key: Judgement) -> None:
    if not key.finished:
        raise CourseError(f"The key itself could not be run. {' '.join(key.notes)}")
    for exercise in assignment.marked:
        result = key.verdicts[exercise.id].result
        if result.status not in ("correct", "written") or result.borrowed:
            raise CourseError(
                f"The key itself fails {exercise.id}. {result.message} Like a student's answer, a "
                "solution must import what it uses, and can read only what `files` lists."
            )


def prove_key(assignment: Assignment, sandbox: str | None = None) -> None:
    """The key is the instructor's own code, so where there is no sandbox it runs without one."""
    notebook, sandbox = key_notebook(assignment), sandbox or proof.best_available()
    require_full_marks(
        assignment, judge(assignment.source, notebook, "key", sandbox, code_digest())
    )


def _judge(assignment: Assignment, notebook: Notebook, student_id: str, sandbox: str) -> Judgement:
    code, settings = notebook.code, assignment.settings
    tasks = {exercise: assignment.variant(exercise, student_id) for exercise in assignment.posted}
    questions = {e.id: Question(visible(task.givens), e.probe(task)) for e, task in tasks.items()}

    def run(models: dict[str, str]) -> Outcome:
        job, limits = (
            Job(code, questions, models, assignment.files),
            Limits(settings.seconds_per_cell, settings.memory_mb),
        )
        return runner.run(proof.proven_launcher(sandbox), job, limits)

    outcome = run({})
    verdicts = {e: _verdict(e, task, outcome, code) for e, task in tasks.items()}
    for cause in _slips_built_on(verdicts, code) if outcome.finished else ():
        mended = run({cause.id: cause.answer_code(cause.posed(tasks[cause]).solution)})
        outcome.finished &= mended.finished
        for exercise, verdict in verdicts.items():
            if exercise is not cause and verdict.result.status == "wrong":
                result = _verdict(exercise, tasks[exercise], mended, code).result
                if result.status == "correct":
                    message = f"Right, apart from what it takes from `{cause.id}`: that costs once."
                    verdict.result = AnswerCheck("correct", message)
    for exercise, verdict in verdicts.items():
        verdict.task_texts = _task_texts(exercise, tasks[exercise])
        if exercise.by_hand:
            _find_essay(exercise, verdict, notebook, assignment)
        if verdict.result.status in ("wrong", "not_attempted"):
            verdict.hold = holds.reason(exercise, verdict.result, outcome, notebook, assignment)
            verdict.fits = holds.other_tasks(
                exercise, verdict.result, outcome, tasks[exercise], assignment
            )
    return Judgement({e.id: v for e, v in verdicts.items()}, _notes(outcome), outcome.finished)


def _verdict(exercise: Exercise, task: Variant, outcome: Outcome, code: Sequence[str]) -> Verdict:
    answered, problems = outcome.answers.get(exercise.id), outcome.problems()
    if answered is None:
        for place in reversed(holds.cells_of(exercise, code)):
            if place in problems:
                message = f"The cell with this answer {_quoted(problems[place])}."
                return Verdict(wrong("cell_failed", message), cell=place)
        return Verdict(AnswerCheck("not_attempted", "No answer was found."))
    seen, cell = answered.seen, answered.cell if 0 <= answered.cell < len(code) else None
    if seen is None:
        why = next(
            (why for (_, what), why in outcome.stops.items() if what == exercise.id), "it failed"
        )
        return Verdict(
            wrong("stopped", f"Your answer was stopped while it was being tried: {why}."), cell=cell
        )
    try:
        result, text = exercise.judge(seen, task), exercise.answer_text(seen)
    except Exception:  # These values came from beside student code, and may be anything at all.
        return Verdict(
            wrong("unreadable_answer", "Your answer could not be read as what was asked for."),
            cell=cell,
        )
    if result.is_cosmetic:
        result = AnswerCheck("correct", f"{result.message} That costs no marks.")
    if result.borrowed:
        message = "A library's metric does the work here. The task was to write it, so no marks."
        result = AnswerCheck("wrong", message, "library_function", borrowed=True)
    return Verdict(result, text, cell)


@lru_cache(maxsize=8192)
def _task_texts(exercise: Exercise, task: Variant) -> tuple[str, str, str]:
    return exercise.task_text(task), listing(task.givens), exercise.right_text(task)


def _find_essay(
    exercise: Exercise, verdict: Verdict, notebook: Notebook, assignment: Assignment
) -> None:
    """An answer in words reaches the marker wherever the student put it."""
    added = own_words.added_to(exercise, notebook.cells, assignment)
    if verdict.result.status == "written":
        text = f"{verdict.answer}\n\n{added.in_text_cells}"
    else:
        text = added.anywhere or own_words.stray_text(notebook.cells, assignment)
    if text.strip():
        verdict.result, verdict.answer = AnswerCheck("written", ""), text.strip()[:MOST_CHARACTERS]


def _notes(outcome: Outcome) -> list[str]:
    notes = [f"Code cell {cell + 1} {_quoted(text)}." for cell, text in outcome.problems().items()]
    notes += [
        f"Code cell {n + 1}: `{line.replace('`', ' ')}` was skipped."
        for n, line in outcome.skipped.items()
    ]
    if outcome.mishap:
        notes.append(f"The grader could not run it: {outcome.mishap}.")
    return notes[:_MOST_NOTES]


def _quoted(text: str) -> str:
    # A scratch folder's name differs from run to run, and means nothing to the student.
    return re.sub(r"[^\s'\"]*submission-\w+", ".", " ".join(text.split()))


def _slips_built_on(verdicts: dict[Exercise, Verdict], code: Sequence[str]) -> list[Exercise]:
    """Wrong functions that another cell calls, where another answer is wrong too."""
    lost = [exercise for exercise, verdict in verdicts.items() if verdict.result.status == "wrong"]
    return [
        exercise
        for exercise in lost
        if len(lost) > 1
        and exercise.reusable
        and any(
            f"{exercise.id}(" in cell and re.search(rf"(?<!def )\b{exercise.id}\(", cell)
            for cell in code
        )
    ]
