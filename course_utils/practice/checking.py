"""`given`, `check`, `hint` and `solution`: what a learner calls from a sheet."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from course_utils import bank
from course_utils.charts.still import FIGURE_CSS
from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.formula import tidy
from course_utils.practice import attempting, homework, record
from course_utils.student import cards, error_advice
from course_utils.student.givens import handed_out, listing
from course_utils.student.result import AnswerCheck

_FEWEST_WORDS = 8


@dataclass(frozen=True)
class _Given:
    seed: Seed
    cell: int | None


@dataclass
class _Sheet:
    seed: Seed = 1
    save_progress: bool = True
    hints_shown: Counter[str] = field(default_factory=Counter)
    last_given: dict[str, _Given] = field(default_factory=dict)

    def seed_of(self, exercise: Exercise) -> Seed:
        """The task that this cell asked for, or else that of the numbers that the learner holds."""
        last = self.last_given.get(exercise.id)
        if last and (last.cell == cards.current_cell() or exercise.generate):
            return last.seed
        return self.seed

    def log(self) -> record.Log:
        return record.here() if self.save_progress else record.throwaway()


_sheet = _Sheet()


@dataclass(frozen=True)
class ShownCheck:
    """What `check` returns. It appears once in its cell, whether or not it is the last line."""

    status: str
    mistake: str | None
    message: str
    _advice: str = field(default="", repr=False)
    _picture: str = field(default="", repr=False)
    _shown_in: int | None = field(default_factory=cards.current_cell, repr=False, compare=False)

    def show(self) -> None:
        heading, tone = attempting.LOOKS[self.status]
        picture = self._picture and f"<style>{FIGURE_CSS}</style>{self._picture}"
        text = f"{self.message}\n\n{self._advice}".strip()
        facts = {"status": cards.Status.PRACTICE} if self.status in ("correct", "wrong") else {}
        cards.show(heading, text, tone, extra_html=picture, facts=facts)

    def _repr_html_(self) -> str:
        heading, tone = attempting.LOOKS[self.status]
        return cards.card_html(heading, cards.markdown_html(self.message), tone)

    def _ipython_display_(self) -> None:
        if self._shown_in != cards.current_cell():
            self.show()


def use_numbers(seed: int | str, *, save_progress: bool = True) -> None:
    """Choose the set of numbers that the exercises use. Each seed gives a different set."""
    _sheet.seed = seed
    _sheet.save_progress = save_progress
    plain = {n: last for n, last in _sheet.last_given.items() if not isinstance(last.seed, Variant)}
    _sheet.last_given = plain
    error_advice.watch()


def given(name: str, twist: int | None = None) -> Any:
    """Show the numbers of an exercise and return them. Each `twist` number is another task."""
    if paper := homework.paper_in(sys._getframe(1).f_globals):
        return paper.given(name)
    exercise = bank.exercise(name)
    seed = _sheet.seed if twist is None else exercise.personal(f"twist {int(twist)}", "practice")
    _sheet.last_given[name] = _Given(seed, cards.current_cell())
    givens = exercise.givens(seed)
    task = exercise.task_text(seed)
    cards.show_task(task if task or givens else "This exercise has only one task.", listing(givens))
    error_advice.watch()
    return handed_out(givens)


def check(name: str, answer: Any = ...) -> ShownCheck:
    """Judge an answer, say which mistake it makes if it is wrong, and save the attempt."""
    if paper := homework.paper_in(sys._getframe(1).f_globals):
        paper.check(name, answer)
        return ShownCheck("handed_in", None, "It is marked after you hand it in.")
    exercise = bank.exercise(name)
    seed = _sheet.seed_of(exercise)
    result = attempting.attempt(_sheet.log(), exercise, seed, answer)
    if result.status == "written":
        return _check_essay(exercise, seed, result, answer.strip())
    advice = _advice(exercise, result)
    return _shown(ShownCheck(result.status, result.mistake, result.message, advice, result.picture))


def _check_essay(exercise: Exercise, seed: Seed, result: AnswerCheck, text: str) -> ShownCheck:
    if len(text.split()) < _FEWEST_WORDS:
        message = "Write a sentence or two of your own. Then you will see a model answer."
        return _shown(ShownCheck("written", None, message))
    essay = record.Attempt(
        "exercise", exercise.id, "written", None, str(seed), attempting.digest(text)
    )
    _sheet.log().add_once(essay)
    rubric = exercise.rubric_for(seed)
    if cards.shell() is None or not _sheet.save_progress:
        lines = "\n".join(f"- {line}" for line in rubric)
        return _shown(ShownCheck("written", None, f"A full answer:\n\n{lines}\n\n{result.message}"))
    from course_utils.practice.panels import widget
    from course_utils.practice.panels.rubric import RubricPanel

    shown = _shown(ShownCheck("written", None, result.message))
    widget.show(RubricPanel(essay, rubric))
    return shown


def hint(name: str) -> None:
    """Show the hints so far, and one more."""
    hints = bank.exercise(name).hints
    count = min(_sheet.hints_shown[name] + 1, len(hints))
    _sheet.hints_shown[name] = count
    steps = "\n".join(f"{step}. {text}" for step, text in enumerate(hints[:count], 1))
    last = f'That is the last hint. `solution("{name}")` shows a full answer.'
    more = "Run this cell again for another hint." if count < len(hints) else last
    cards.show(f"Hint {count} of {len(hints)}", f"{steps}\n\n{more}", "help")


def solution(name: str) -> None:
    """Show the model answer and why it works."""
    exercise = bank.exercise(name)
    seed = _sheet.seed_of(exercise)
    attempting.note_solution(_sheet.log(), exercise, seed)
    posed = exercise.posed(seed)
    code = posed.answer_code(posed.solution)
    cards.show("Solution", f"```\n{code}\n```\n\n{tidy(posed.explanation)}", "help")


def _shown(check: ShownCheck) -> ShownCheck:
    if cards.shell() is not None:
        check.show()
    return check


def _advice(exercise: Exercise, result: AnswerCheck) -> str:
    if result.borrowed:
        return attempting.BORROWED
    if result.status != "wrong":
        return ""
    reading = bank.where_taught(exercise, result.mistake)
    return f'For help, run `hint("{exercise.id}")`, or read {reading} again.'
