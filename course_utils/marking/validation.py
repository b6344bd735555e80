"""What is wrong with an exercise, in its author's words. The build and `assign` both ask."""

import keyword
from collections.abc import Iterator
from dataclasses import replace

from course_utils.marking.exercise import Exercise, Mistake, Seed

# Names that a notebook, or a sheet of marks, already uses.
_RESERVED = """
    np sp pd given check hint solution progress review checklist use_numbers answer student_id
    student score max_score status name typed_id late notes total accept penalty bonus
    excused use
""".split()  # noqa: SIM905 - a list of this many strings would fill the screen


def problems(exercise: Exercise) -> list[str]:
    """Each as a sentence. Later checks wait for earlier ones, since they would only repeat them."""
    try:
        found = list(_fields(exercise)) or list(exercise.problems()) or list(_behaviour(exercise))
    except SyntaxError as error:
        found = [f"a formula is not Python: {error.msg}, in `{(error.text or '').strip()}`"]
    except Exception as error:
        found = [f"it fails with {type(error).__name__}: {str(error).rstrip('.')}"]
    return [f"Exercise {exercise.id!r}: {problem}." for problem in found]


def _fields(exercise: Exercise) -> Iterator[str]:
    name = str(exercise.id)
    if not (name.isidentifier() and name.isascii() and len(name) <= 50) or keyword.iskeyword(name):
        yield "its id must be a short Python name"
    if name.casefold() in _RESERVED:
        yield "its id is a word that the notebook or the sheets of marks use. Choose another"
    for field in ("title", "prompt", "solution", "explanation", "section", "explorer"):
        if not isinstance(getattr(exercise, field), str):
            yield f"{field} must be text in quotes"
    if isinstance(exercise.hints, str):
        yield "hints must be a list, even of one"
    if not isinstance(exercise.mistakes, list | tuple) or not all(
        isinstance(mistake, Mistake) for mistake in exercise.mistakes
    ):
        yield "mistakes must be a list of Mistake(name, formula, message)"
    if not isinstance(exercise.twists, list | tuple) or not all(map(callable, exercise.twists)):
        yield 'twists must be a list, such as [twists.varying("δ is {delta}.", delta=[2, 3])]'
    if exercise.level not in (1, 2, 3):
        yield "level must be 1, 2 or 3"
    if not isinstance(exercise.points, int | float) or not 0 <= exercise.points <= 1e6:
        yield "points must be a number, 0 or more"
    if exercise.generate is not None and not callable(exercise.generate):
        yield "generate must be a function that takes a Draw and returns a dict"


def _behaviour(exercise: Exercise) -> Iterator[str]:
    if exercise.id in exercise.givens(0):
        yield "its id is also the name of one of its numbers"
    seeds: list[Seed] = [0, *(replace(exercise, twists=[t]).personal(0) for t in exercise.twists)]
    for seed in seeds:
        result = exercise.check_code(exercise.cell_code(exercise.posed(seed).solution), seed)
        if result.status not in ("correct", "written"):
            yield f"its solution does not pass. {result.message.rstrip('.')}"
        elif result.borrowed:
            yield "its solution calls a library's metric, so set from_scratch=False"
    if not exercise.is_fair(exercise.givens(0)):
        yield "its example must give another result for each mistake with is_reading=True"
    for name, answer in exercise.wrong_answers(0):
        if exercise.check_code(exercise.cell_code(answer), 0).status == "correct":
            yield f"its mistake {name!r} passes as right"
