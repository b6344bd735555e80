"""`assign`: fix every student's numbers and task, and write the notebook to post."""

import hashlib
import itertools
import json
import secrets
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec.structs import replace

from course_utils import bank
from course_utils.classroom.assignment import loading, posted_notebook, settings, stored_numbers
from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.assignment.stored_numbers import Fingerprint, Stored, StoredQuestion
from course_utils.classroom.generated_files import GeneratedFiles
from course_utils.errors import CourseError
from course_utils.marking import validation
from course_utils.marking.exercise import Exercise, Purpose, Variant
from course_utils.marking.twist import Twist
from course_utils.student.files import write_whole
from course_utils.tables.files import decode
from course_utils.wording import listed

# Where a question has no numbers, its tasks differ only by their twist.
_TASKS_WITHOUT_NUMBERS = 96


def assign(
    folder: Path,
    lessons: Sequence[int],
    exercises: Sequence[str],
    prove: Callable[[Assignment], None],
    *,
    plain: bool = False,
) -> tuple[Assignment, list[str]]:
    """Write or update the folder. Nothing new is stored unless `prove` passes it."""
    _write_settings(folder, lessons, exercises, plain)
    source = loading.read_source(folder, posted=False)
    draft = Assignment(source)
    if problems := [problem for own in draft.own.values() for problem in _problems(draft, own)]:
        raise CourseError(f"In {draft.settings.own_exercises}: {' '.join(problems)}")
    if not (chosen := draft.chosen()):
        raise CourseError(f"{settings.FILENAME} sets no questions. List some lessons or points.")
    stored = draft.stored if source.numbers else _fresh()
    with draft.in_folder():
        notices = _fix_questions(draft, stored, chosen)
        notices += _add_edition(stored, chosen, source)
    stored.format = stored_numbers.FORMAT
    assignment = loading.load(replace(source, numbers=stored.to_text()))
    notebook = posted_notebook.notebook(assignment)
    prove(assignment)
    stored.lines = sorted(assignment.posted_lines | stored_numbers.line_digests(notebook["cells"]))
    write_whole(folder / stored_numbers.FILENAME, stored.to_text())
    generated = GeneratedFiles(folder)
    generated.write(f"{source.name}.ipynb", posted_notebook.to_text(notebook))
    generated.close()
    return assignment, notices + generated.notices


def _problems(draft: Assignment, exercise: Exercise) -> list[str]:
    with draft.in_folder():
        return validation.problems(exercise)


def _fresh() -> Stored:
    return Stored(
        format=stored_numbers.FORMAT,
        version=version("regression-metrics-course"),
        salt=secrets.token_hex(8),
        secret=secrets.token_hex(16),
        questions={},
        editions={},
        edition="",
        posted=[],
        bank=list(bank.exercises()),
        plain=False,
    )


def _write_settings(
    folder: Path, lessons: Sequence[int], exercises: Sequence[str], plain: bool
) -> None:
    path = folder / settings.FILENAME
    text = ""
    if lessons or exercises:
        text = settings.starter_text(folder.resolve().name, lessons, exercises)
    if path.exists():
        typed = decode(path.read_bytes())[0]
        present = settings.parse(typed)
        if text and not _includes(present, settings.parse(text)):
            raise CourseError(
                f"{path} exists and sets other work. Edit it and run "
                f"`metrics-course assign {folder}`, or choose another folder."
            )
        text = typed if plain and not present.plain else ""
    if text:
        write_whole(path, settings.made_plain(text) if plain else text)


def _includes(present: settings.Settings, wanted: settings.Settings) -> bool:
    return present.lessons == wanted.lessons and wanted.points.keys() <= present.points.keys()


def _fix_questions(draft: Assignment, stored: Stored, chosen: Sequence[Exercise]) -> list[str]:
    """Numbers that were fixed before stay as they are, unless plain and personal are swapped."""
    notices = []
    if draft.settings.plain not in (None, stored.plain):
        stored.plain = not stored.plain
        stored.questions = {}
    for exercise in chosen:
        before = stored.questions.get(exercise.id)
        is_own = exercise.id in draft.own
        if before and draft.is_unchanged(exercise):
            if is_own and before.witness == [exercise.kind]:  # An essay from format 1 or 2.
                before.witness = exercise.witness(draft.pool(exercise))
            if is_own and before.twists and _has_other_tasks(exercise, stored, before):
                notices.append(
                    f"{exercise.id} keeps the personal tasks that it was first set with. To use "
                    "your new twists, give the exercise a new name."
                )
            continue
        try:
            now = _fixed(exercise, stored, before, "any" if is_own else "homework")
        except CourseError:
            raise
        except Exception as error:
            raise CourseError(
                f"Exercise {exercise.id} fails: {type(error).__name__}: {error}"
            ) from None
        stored.questions[exercise.id] = now
        if before:
            numbers = "keeps its numbers" if now.pool == before.pool else "has new numbers"
            notices.append(f"The answer to {exercise.id} has changed. It {numbers}.")
    stored.posted = [exercise.id for exercise in chosen]
    return notices


def _has_other_tasks(exercise: Exercise, stored: Stored, before: StoredQuestion) -> bool:
    now = {task.twist.words for task in _new_pool(exercise, stored, "any") if task.twist}
    return now != {twist.words for twist in before.twists}


def _fixed(
    exercise: Exercise, stored: Stored, before: StoredQuestion | None, purpose: Purpose
) -> StoredQuestion:
    # Correcting an answer must not change the numbers that students have already worked on.
    if before and before.pool[0].keys() == exercise.givens(0).keys():
        question = replace(before)
    else:
        tasks = _new_pool(exercise, stored, purpose)
        twists = [task.twist for task in tasks if task.twist]
        question = StoredQuestion([task.givens for task in tasks], [], twists)
    question.witness = exercise.witness(loading.variants(question, stored.secret))
    return question


def _new_pool(exercise: Exercise, stored: Stored, purpose: Purpose) -> list[Variant]:
    is_personal = bool(exercise.twists) and not stored.plain
    without_numbers = _TASKS_WITHOUT_NUMBERS if is_personal else 1
    count = exercise.pool_size if exercise.generate else without_numbers
    seeds = [f"{stored.secret}:{index}" for index in range(count)]
    if is_personal:
        return [exercise.personal(seed, purpose) for seed in seeds]
    return [Variant(seed, exercise.givens(seed)) for seed in seeds]


def _add_edition(stored: Stored, chosen: Sequence[Exercise], source: Source) -> list[str]:
    """Each posted notebook names its edition, so that work on an earlier one can be recognised."""
    last = stored.edition
    outdated_before = _outdated(stored) if last in stored.editions else set()
    edition = {e.id: _fingerprint(e, stored.questions[e.id], source) for e in chosen}
    stored.edition = _digest(msgspec.to_builtins(edition))
    stored.editions[stored.edition] = edition
    if last not in stored.editions:
        return []
    newly_outdated = {name for name, _ in _outdated(stored) - outdated_before}
    changed = [name for name in edition if name in newly_outdated]
    kept = [name for name in edition if name not in changed]
    reworded = [
        name
        for name in kept
        if stored.editions[last][name].wording not in ("", edition[name].wording)
    ]
    notices = []
    if changed:
        notices.append(
            f"New or changed: {listed(changed)}. Post the new notebook. Work on the earlier "
            "notebook will be held for you."
        )
    if reworded:
        notices.append(
            f"Only the wording is new in {listed(reworded)}, so earlier work will not be held. "
            "If you now ask something else, change the solution or the rubric too."
        )
    return notices


def _outdated(stored: Stored) -> set[tuple[str, str]]:
    """Each question, with each earlier edition in which it asked something else."""
    pairs = itertools.product(stored.editions[stored.edition], stored.editions)
    return {(name, earlier) for name, earlier in pairs if stored.has_changed(name, earlier)}


def _fingerprint(exercise: Exercise, question: StoredQuestion, source: Source) -> Fingerprint:
    twists = [_as_fingerprinted(twist) for twist in question.twists]
    return Fingerprint(
        tasks=_digest([question.pool, twists] if twists else question.pool),
        wording=_digest([exercise.statement(personal=bool(twists)), source.files]),
        answers=_digest(question.witness),
    )


def _as_fingerprinted(twist: Twist) -> dict[str, object]:
    """The fields of format 2 and no others, so that a stored task keeps its digest."""
    fields = ("words", "disguise", "prepare", "finish", "model_answer", "rubric")
    return {name: getattr(twist, name) for name in fields}


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:8]
