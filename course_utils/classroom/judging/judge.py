"""Mark one notebook. This one function runs in local processes and on a cluster's workers alike."""

import hashlib
import re
import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import msgspec

from course_utils.classroom.assignment import loading
from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.judging import holds
from course_utils.classroom.sandbox import proof, runner
from course_utils.classroom.sandbox.messages import Job, Question
from course_utils.classroom.sandbox.readable import PACKAGE
from course_utils.classroom.sandbox.runner import Limits, SandboxRun
from course_utils.classroom.submissions import own_words
from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.notebook import Cell, Notebook
from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise, Variant
from course_utils.student import error_advice
from course_utils.student.givens import listing, visible
from course_utils.student.observe import MOST_CHARACTERS
from course_utils.student.result import AnswerCheck, wrong

_MOST_NOTES = 12
_TELLING_DIGITS = 6
# SymPy's caches are not safe between threads, and a cluster's worker may have several.
_ONE_AT_A_TIME = threading.Lock()


class TaskTexts(msgspec.Struct, frozen=True):
    """A student's task, as the feedback shows it."""

    words: str = ""
    numbers: str = ""
    right_answer: str = ""


class CheckedAnswer(msgspec.Struct):
    result: AnswerCheck
    # The answer in a few characters, or a whole essay; and which code cell gave it.
    text: str = ""
    cell: int | None = None
    # Why any marks lost here may not be the student's doing.
    hold: Hold | None = None
    # The other tasks in the question's pool that this wrong answer is right for.
    fits: tuple[int, ...] = ()
    task: TaskTexts = TaskTexts()

    @property
    def fit_is_telling(self) -> bool:
        """Code, a list or a long number does not fit another task by chance."""
        is_long = sum(map(str.isdecimal, self.text)) >= _TELLING_DIGITS
        return not self.text or self.text.startswith("[") or is_long


class CheckedNotebook(msgspec.Struct):
    answers: dict[str, CheckedAnswer]
    notes: list[str]
    finished: bool

    @property
    def is_final(self) -> bool:
        """Otherwise it might come out differently on another day, and must not be remembered."""
        holds = (answer.hold for answer in self.answers.values() if answer.hold)
        return self.finished and all(hold.cause != Cause.GRADERS_CONDITIONS for hold in holds)


@cache
def code_digest() -> str:
    """Changes whenever any of the course's code does."""
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    ).hexdigest()


def judge(
    source: Source, notebook: Notebook, student_id: str, sandbox: str, digest: str
) -> CheckedNotebook:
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
    return Notebook(tuple(Cell(True, source) for source in code), "key")


def require_full_marks(assignment: Assignment, key: CheckedNotebook) -> None:
    if not key.finished:
        raise CourseError(f"The key itself could not be run. {' '.join(key.notes)}")
    for exercise in assignment.marked:
        result = key.answers[exercise.id].result
        if result.status not in ("correct", "written") or result.borrowed:
            raise CourseError(
                f"The key itself fails {exercise.id}. {result.message} Like a student's answer, a "
                "solution must import what it uses, and can read only what `files` lists."
            )


def prove_key(assignment: Assignment, sandbox: str | None = None) -> None:
    """The key is the instructor's own code, so where there is no sandbox it runs without one."""
    notebook = key_notebook(assignment)
    sandbox = sandbox or proof.best_available()
    require_full_marks(
        assignment, judge(assignment.source, notebook, "key", sandbox, code_digest())
    )


def _judge(
    assignment: Assignment, notebook: Notebook, student_id: str, sandbox: str
) -> CheckedNotebook:
    code = notebook.code
    limits = Limits(assignment.settings.seconds_per_cell, assignment.settings.memory_mb)
    tasks = {exercise: assignment.variant(exercise, student_id) for exercise in assignment.posted}
    questions = {e.id: Question(visible(task.givens), e.probe(task)) for e, task in tasks.items()}

    def run_with(models: dict[str, str]) -> SandboxRun:
        job = Job(code, questions, models, assignment.files)
        return runner.run(proof.proven_launcher(sandbox), job, limits)

    run = run_with({})
    answers = {exercise: _checked(exercise, task, run, code) for exercise, task in tasks.items()}
    for cause, model in _functions_built_on(answers, tasks, code) if run.finished else ():
        repaired = run_with({cause.id: cause.answer_code(model)})
        run.finished &= repaired.finished
        for exercise, answer in answers.items():
            if exercise is not cause and answer.result.status == "wrong":
                result = _checked(exercise, tasks[exercise], repaired, code).result
                if result.status == "correct":
                    message = f"This is right, apart from what it takes from your `{cause.id}`."
                    answer.result = AnswerCheck("correct", f"{message} That costs no marks here.")
    doubts = holds.Doubts(assignment, notebook, run)
    for exercise, answer in answers.items():
        answer.task = _task_texts(exercise, tasks[exercise])
        if exercise.by_hand:
            _find_essay(exercise, answer, notebook, assignment)
        if answer.result.status != "correct":
            answer.hold = doubts.hold(exercise, tasks[exercise], answer.result)
        if answer.result.status == "wrong":
            answer.fits = doubts.other_tasks(exercise, tasks[exercise], answer.result)
    by_name = {exercise.id: answer for exercise, answer in answers.items()}
    return CheckedNotebook(by_name, _notes(run), run.finished)


def _checked(
    exercise: Exercise, task: Variant, run: SandboxRun, code: Sequence[str]
) -> CheckedAnswer:
    answered = run.answers.get(exercise.id)
    if answered is None:
        problems = run.problems()
        for place in reversed(holds.cells_of(exercise, code)):
            if place in problems:
                message = f"The cell with this answer {_quoted(problems[place])}."
                advice = error_advice.for_error("", problems[place])
                message += f"\n\n{advice.message}" if advice else ""
                return CheckedAnswer(wrong("cell_failed", message), cell=place)
        is_repair = getattr(exercise, "broken", "") and holds.cells_of(exercise, code)
        message = "The function still has its fault." if is_repair else "No answer was found."
        return CheckedAnswer(AnswerCheck("not_attempted", message))
    cell = answered.cell if 0 <= answered.cell < len(code) else None
    if answered.seen is None:
        reasons = (why for (_, step), why in run.stops.items() if step == exercise.id)
        message = f"Your answer was stopped while it was being tried: {next(reasons, 'it failed')}."
        return CheckedAnswer(wrong("stopped", message), cell=cell)
    try:
        result = exercise.judge(answered.seen, task)
        text = exercise.answer_text(answered.seen)
    except Exception:  # These values came from beside student code, and may be anything at all.
        message = "Your answer could not be read as what the question asks for."
        return CheckedAnswer(wrong("unreadable_answer", message), cell=cell)
    if result.is_cosmetic:
        result = AnswerCheck("correct", f"{result.message} That costs no marks.")
    if result.borrowed:
        message = "A library's metric does the work here. The task was to write the arithmetic."
        result = AnswerCheck("wrong", message, "library_function", borrowed=True)
    return CheckedAnswer(result, text, cell)


@lru_cache(maxsize=8192)
def _task_texts(exercise: Exercise, task: Variant) -> TaskTexts:
    return TaskTexts(exercise.task_text(task), listing(task.givens), exercise.right_text(task))


def _find_essay(
    exercise: Exercise, answer: CheckedAnswer, notebook: Notebook, assignment: Assignment
) -> None:
    """An answer in words reaches the marker wherever the student put it."""
    added = own_words.added_to(exercise, notebook.cells, assignment)
    if answer.result.status == "written":
        text = f"{answer.text}\n\n{added.in_text_cells}"
    else:
        text = added.anywhere or own_words.stray_text(notebook.cells, assignment)
    if text.strip():
        answer.result = AnswerCheck("written", "")
        answer.text = text.strip()[:MOST_CHARACTERS]


def _notes(run: SandboxRun) -> list[str]:
    notes = [f"Code cell {cell + 1} {_quoted(text)}." for cell, text in run.problems().items()]
    notes += [
        f"Code cell {n + 1}: `{line.replace('`', ' ')}` was skipped."
        for n, line in run.skipped.items()
    ]
    if run.mishap:
        notes.append(f"The grader could not run it: {run.mishap}.")
    return notes[:_MOST_NOTES]


def _quoted(text: str) -> str:
    # A scratch folder's name differs from run to run, and means nothing to the student.
    return re.sub(r"[^\s'\"]*submission-\w+", ".", " ".join(text.split()))


def _functions_built_on(
    answers: dict[Exercise, CheckedAnswer], tasks: dict[Exercise, Variant], code: Sequence[str]
) -> Iterator[tuple[Exercise, str]]:
    """Each function that may have spoiled another answer, with a model to try in its place.

    A wrong function may have, and so may a right one whose twist the other answer does not share.
    """
    lost = {exercise for exercise, answer in answers.items() if answer.result.status == "wrong"}
    for exercise, task in tasks.items():
        if not (exercise.reusable and lost - {exercise}):
            continue
        call = re.compile(rf"(?<!def )\b{exercise.id}\(")
        if any(f"{exercise.id}(" in cell and call.search(cell) for cell in code):
            if exercise in lost:
                yield exercise, exercise.posed(task).solution
            if task.twist and not task.twist.values:
                yield exercise, exercise.solution
