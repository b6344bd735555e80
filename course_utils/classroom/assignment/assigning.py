"""`assign`: fix every student's numbers and task, and write the notebook to post."""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec.structs import replace

from course_utils.classroom.assignment import loading, posted_notebook, settings, stored_numbers
from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.assignment.stored_numbers import Stored, StoredQuestion
from course_utils.classroom.generated_files import GeneratedFiles
from course_utils.errors import CourseError
from course_utils.marking import validation
from course_utils.marking.exercise import Exercise, Variant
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
        # Each posted notebook names its edition, so that work on an earlier one can be recognised.
        pools = {e.id: _fingerprint(e, stored.questions[e.id], source) for e in chosen}
    last = stored.editions.get(stored.edition, pools)
    stored.edition, stored.format = _digest(pools), stored_numbers.FORMAT
    stored.editions[stored.edition] = pools
    touched = (name for name in pools if pools[name] != last.get(name))
    if changed := [n for n in touched if any(stored.has_changed(n, e) for e in stored.editions)]:
        notices.append(
            f"New or changed: {listed(changed)}. Post the new notebook, since work on the earlier "
            "one will be held for you."
        )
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
    made_by, salt, secret = (
        version("regression-metrics-course"),
        secrets.token_hex(8),
        secrets.token_hex(16),
    )
    return Stored(stored_numbers.FORMAT, made_by, salt, secret, {}, {}, "", [], plain=False)


def _write_settings(
    folder: Path, lessons: Sequence[int], exercises: Sequence[str], plain: bool
) -> None:
    path, text = folder / settings.FILENAME, ""
    if lessons or exercises:
        wanted = settings.parse(
            text := settings.starter_text(folder.resolve().name, lessons, exercises)
        )
    if path.exists():
        present = settings.parse(typed := decode(path.read_bytes())[0])
        if text and (
            present.lessons != wanted.lessons or wanted.points.keys() - present.points.keys()
        ):
            raise CourseError(
                f"{path} exists and sets other work. Edit it and run "
                f"`metrics-course assign {folder}`, or choose another folder."
            )
        text = typed if plain and not present.plain else ""
    if text:
        write_whole(path, settings.made_plain(text) if plain else text)


def _fix_questions(draft: Assignment, stored: Stored, chosen: Sequence[Exercise]) -> list[str]:
    """Numbers that were fixed before stay as they are, unless plain and personal are swapped."""
    notices = []
    if draft.settings.plain not in (None, stored.plain):
        stored.plain, stored.questions = not stored.plain, {}
    for exercise in chosen:
        before = stored.questions.get(exercise.id)
        if before and draft.is_unchanged(exercise):
            continue
        try:
            now = stored.questions[exercise.id] = _fixed(exercise, stored, before)
        except CourseError:
            raise
        except Exception as error:
            raise CourseError(
                f"Exercise {exercise.id} fails: {type(error).__name__}: {error}"
            ) from None
        if before:
            numbers = "keeps its numbers" if now.pool == before.pool else "has new numbers"
            notices.append(f"The answer to {exercise.id} has changed. It {numbers}.")
    stored.posted = [exercise.id for exercise in chosen]
    return notices


def _fixed(exercise: Exercise, stored: Stored, before: StoredQuestion | None) -> StoredQuestion:
    # Correcting an answer must not change the numbers that students have already worked on.
    if before and before.pool[0].keys() == exercise.givens(0).keys():
        question = replace(before)
    else:
        personal = exercise.twists and not stored.plain
        count = (
            exercise.pool_size if exercise.generate else _TASKS_WITHOUT_NUMBERS if personal else 1
        )
        seeds = [f"{stored.secret}:{index}" for index in range(count)]
        tasks = [
            exercise.personal(s) if personal else Variant(s, exercise.givens(s)) for s in seeds
        ]
        question = StoredQuestion(
            [t.givens for t in tasks], [], [t.twist for t in tasks if t.twist]
        )
    question.witness = exercise.witness(loading.variants(question, stored.secret))
    return question


def _fingerprint(exercise: Exercise, question: StoredQuestion, source: Source) -> str:
    twists = msgspec.to_builtins(question.twists)
    tasks = [question.pool, twists] if twists else question.pool
    asked = [exercise.statement(personal=bool(twists)), source.files]
    return " ".join(map(_digest, (tasks, asked, question.witness)))


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:8]
