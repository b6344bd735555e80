"""`given`, `check`, `hint` and `solution`: what a learner calls from a sheet."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from course_utils import bank
from course_utils.marking.exercise import Exercise, Seed
from course_utils.marking.formula import tidy
from course_utils.marking.givens import Givens, handed_out, listing
from course_utils.marking.result import Result
from course_utils.practice import cards, record

_LOOKS = {
    "correct": ("✓ Correct", "good"),
    "wrong": ("✗ Not yet", "bad"),
    "not_attempted": ("Not attempted", "plain"),
    "written": ("✎ Compare your answer", "help"),
}


@dataclass
class _Sheet:
    seed: Seed = 1
    save_progress: bool = True
    hints_shown: Counter[str] = field(default_factory=Counter)
    # The seed behind the numbers last handed out, in case the sheet's seed has changed since.
    seed_given: dict[str, Seed] = field(default_factory=dict)


_sheet = _Sheet()


@dataclass(frozen=True)
class Checked:
    """What `check` returns. It appears once in its cell, whether or not it is the last line."""

    status: str
    mistake: str | None
    message: str
    _advice: str = field(default="", repr=False)
    _shown_in: int | None = field(default=None, repr=False, compare=False)

    def show(self) -> None:
        heading, tone = _LOOKS[self.status]
        cards.show(heading, f"{self.message}\n\n{self._advice}".strip(), tone)

    def _repr_html_(self) -> str:
        heading, tone = _LOOKS[self.status]
        return cards.card_html(heading, cards.markdown_html(self.message), tone)

    def _ipython_display_(self) -> None:
        if self._shown_in != cards.current_cell():
            self.show()


def use_numbers(seed: Seed, *, save_progress: bool = True) -> None:
    """Choose the set of numbers that the exercises use. Each seed gives a different set."""
    _sheet.seed, _sheet.save_progress = seed, save_progress


def given(name: str) -> Any:
    """Show the numbers of an exercise and return them."""
    _sheet.seed_given[name] = _sheet.seed
    return show_givens(bank.exercise(name).givens(_sheet.seed))


def show_givens(givens: Givens) -> Any:
    cards.show("Your numbers", f"```\n{listing(givens)}\n```", "plain")
    return handed_out(givens)


def check(name: str, answer: Any = ...) -> Checked:
    """Judge an answer, say which mistake it makes if it is wrong, and save the attempt."""
    exercise, seed = bank.exercise(name), _sheet.seed_given.get(name, _sheet.seed)
    result = exercise.check(answer, seed)
    if _sheet.save_progress and result.status != "not_attempted":
        record.save(record.Attempt("exercise", name, result.status, result.mistake))
    cell = cards.current_cell()
    checked = Checked(
        result.status, result.mistake, result.message, _advice(exercise, result), cell
    )
    if cell is not None:
        checked.show()
    return checked


def hint(name: str) -> None:
    """Show the hints so far, and one more."""
    hints = bank.exercise(name).hints
    count = _sheet.hints_shown[name] = min(_sheet.hints_shown[name] + 1, len(hints))
    steps = "\n".join(f"{step}. {text}" for step, text in enumerate(hints[:count], 1))
    more = "Run this again for another." if count < len(hints) else _offer_solution(name)
    cards.show(f"Hint {count} of {len(hints)}", f"{steps}\n\n{more}", "help")


def solution(name: str) -> None:
    """Show the model answer and why it works."""
    exercise = bank.exercise(name)
    code = exercise.answer_code(exercise.posed(_sheet.seed_given.get(name, _sheet.seed)).solution)
    cards.show("Solution", f"```\n{code}\n```\n\n{tidy(exercise.explanation)}", "help")


def _offer_solution(name: str) -> str:
    return f'That is the last hint. `solution("{name}")` shows a full answer.'


def _advice(exercise: Exercise, result: Result) -> str:
    if result.borrowed:
        return (
            "A library function does the work here. The task is to write the arithmetic yourself, "
            "so this would earn no marks in an assignment."
        )
    if result.status == "wrong":
        return f'Stuck? Run `hint("{exercise.id}")`, or reread {bank.where_taught(exercise, result.mistake)}.'
    return ""
