"""An exercise without its cell: its numbers, and a box or some options for the answer."""

from html import escape
from typing import Any

from course_utils.marking.choice import Choice
from course_utils.marking.exercise import Exercise, Seed
from course_utils.practice import calculator
from course_utils.practice.panels.base import answer_box, option
from course_utils.student.cards import markdown_html
from course_utils.student.givens import listed_lines


def task_html(exercise: Exercise, seed: Seed) -> str:
    numbers = "".join(f"<div>{escape(line)}</div>" for line in listed_lines(exercise.givens(seed)))
    task = markdown_html(exercise.task_text(seed))
    return task + (f'<div class="mc-numbers">{numbers}</div>' if numbers else "")


def input_html(exercise: Exercise, seed: Seed, typed: str, *, saves_drafts: bool = False) -> str:
    if isinstance(exercise, Choice):
        return "".join(option(o.text, o.key, is_chosen=o.key == typed) for o in exercise.options)
    how = "Type a number, or arithmetic such as <code>sqrt(17/4)</code>."
    if not _wants_one(exercise, seed):
        how = "Put a comma and a space between the numbers."
        if exercise.right_text(seed).startswith("`[["):
            how = "Put each list in square brackets, as in <code>[1, 2], [3, 4]</code>."
    box = answer_box(f"{exercise.id} {seed}", typed, saves_drafts=saves_drafts)
    return f'{box}<p class="mc-note">{how}</p>'


def value_of(exercise: Exercise, seed: Seed, typed: str) -> Any:
    if isinstance(exercise, Choice):
        return typed
    return calculator.value_of(typed, wants_one=_wants_one(exercise, seed))


def _wants_one(exercise: Exercise, seed: Seed) -> bool:
    return getattr(exercise.probe(seed), "count", 1) == 1
