"""`given`, `check`, `hint` and `solution`: what a learner calls from a sheet."""

import sys
import zlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from course_utils import bank
from course_utils.charts.still import FIGURE_CSS
from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.formula import tidy
from course_utils.practice import homework, record
from course_utils.student import cards, error_advice
from course_utils.student.givens import handed_out, listing
from course_utils.student.result import AnswerCheck

_LOOKS = {
    "correct": ("✓ Correct", "good"),
    "wrong": ("✗ Not yet", "bad"),
    "not_attempted": ("Not attempted", "plain"),
    "written": ("✎ Compare your answer", "help"),
    "handed_in": ("Part of an assignment", "plain"),
}
_FEWEST_WORDS = 8


@dataclass
class _Sheet:
    seed: Seed = 1
    save_progress: bool = True
    hints_shown: Counter[str] = field(default_factory=Counter)
    # The seed behind the numbers last handed out, in case the sheet's seed has changed since.
    seed_given: dict[str, Seed] = field(default_factory=dict)

    def seed_of(self, name: str) -> Seed:
        return self.seed_given.get(name, self.seed)

    def save(self, name: str, status: str, mistake: str | None = None, answer: str = "") -> None:
        if self.save_progress:
            sitting = str(self.seed_of(name))
            record.save(record.Attempt("exercise", name, status, mistake, sitting, answer))


_sheet = _Sheet()


@dataclass(frozen=True)
class Checked:
    """What `check` returns. It appears once in its cell, whether or not it is the last line."""

    status: str
    mistake: str | None
    message: str
    _advice: str = field(default="", repr=False)
    _picture: str = field(default="", repr=False)
    _shown_in: int | None = field(default_factory=cards.current_cell, repr=False, compare=False)

    def show(self) -> None:
        heading, tone = _LOOKS[self.status]
        picture = self._picture and f"<style>{FIGURE_CSS}</style>{self._picture}"
        text = f"{self.message}\n\n{self._advice}".strip()
        facts = {"status": cards.Status.PRACTICE} if self.status in ("correct", "wrong") else {}
        cards.show(heading, text, tone, extra_html=picture, facts=facts)

    def _repr_html_(self) -> str:
        heading, tone = _LOOKS[self.status]
        return cards.card_html(heading, cards.markdown_html(self.message), tone)

    def _ipython_display_(self) -> None:
        if self._shown_in != cards.current_cell():
            self.show()


def use_numbers(seed: int | str, *, save_progress: bool = True) -> None:
    """Choose the set of numbers that the exercises use. Each seed gives a different set."""
    _sheet.seed = seed
    _sheet.save_progress = save_progress
    _sheet.seed_given = {n: s for n, s in _sheet.seed_given.items() if not isinstance(s, Variant)}
    error_advice.watch()


def personal_task(exercise: Exercise, number: int) -> Variant:
    return exercise.personal(f"twist {int(number)}", "practice")


def given(name: str, twist: int | None = None) -> Any:
    """Show the numbers of an exercise and return them. Each `twist` number is another task."""
    if paper := homework.paper_in(sys._getframe(1).f_globals):
        return paper.given(name)
    exercise = bank.exercise(name)
    seed = _sheet.seed if twist is None else personal_task(exercise, twist)
    _sheet.seed_given[name] = seed
    givens = exercise.givens(seed)
    cards.show_task(exercise.task_text(seed), listing(givens))
    error_advice.watch()
    return handed_out(givens)


def check(name: str, answer: Any = ...) -> Checked:
    """Judge an answer, say which mistake it makes if it is wrong, and save the attempt."""
    if paper := homework.paper_in(sys._getframe(1).f_globals):
        paper.check(name, answer)
        return Checked("handed_in", None, "It is marked after you hand it in.")
    exercise = bank.exercise(name)
    seed = _sheet.seed_of(name)
    seen = exercise.probe(seed).observe(answer)
    result = exercise.judge(seen, seed)
    if result.status == "written":
        return _check_essay(exercise, seed, result, exercise.answer_text(seen))
    if result.status != "not_attempted":
        status = "borrowed" if result.borrowed and result.status == "correct" else result.status
        _sheet.save(name, status, result.mistake, _digest(seen))
    advice = _advice(exercise, seed, result)
    return _shown(Checked(result.status, result.mistake, result.message, advice, result.picture))


def _check_essay(exercise: Exercise, seed: Seed, result: AnswerCheck, text: str) -> Checked:
    if len(text.split()) < _FEWEST_WORDS:
        message = "Write a sentence or two of your own. Then you will see a model answer."
        return _shown(Checked("written", None, message))
    rubric = exercise.rubric_for(seed)
    digest = _digest(text)
    earlier = [a for a in record.attempts_here() if a.id == exercise.id and a.answer[:8] == digest]
    if not earlier:
        _sheet.save(exercise.id, "written", answer=digest)

    def on_tick(ticks: str) -> None:
        _sheet.save(exercise.id, "wrong" if "0" in ticks else "correct", answer=digest + ticks)

    if cards.shell() is None or not _sheet.save_progress:
        lines = "\n".join(f"- {line}" for line in rubric)
        return _shown(Checked("written", None, f"A full answer:\n\n{lines}\n\n{result.message}"))
    from course_utils.practice.questions import show_rubric

    checked = _shown(Checked("written", None, result.message))
    show_rubric(rubric, earlier[-1].answer[8:] if earlier else "", on_tick)
    return checked


def hint(name: str) -> None:
    """Show the hints so far, and one more."""
    hints = bank.exercise(name).hints
    count = _sheet.hints_shown[name] = min(_sheet.hints_shown[name] + 1, len(hints))
    steps = "\n".join(f"{step}. {text}" for step, text in enumerate(hints[:count], 1))
    last = f'That is the last hint. `solution("{name}")` shows a full answer.'
    more = "Run this again for another." if count < len(hints) else last
    cards.show(f"Hint {count} of {len(hints)}", f"{steps}\n\n{more}", "help")


def solution(name: str) -> None:
    """Show the model answer and why it works."""
    exercise = bank.exercise(name).posed(_sheet.seed_of(name))
    code = exercise.answer_code(exercise.solution)
    _sheet.save(name, "solution")
    cards.show("Solution", f"```\n{code}\n```\n\n{tidy(exercise.explanation)}", "help")


def _shown(checked: Checked) -> Checked:
    if cards.shell() is not None:
        checked.show()
    return checked


def _digest(answer: object) -> str:
    return f"{zlib.crc32(ascii(answer).encode()):08x}"


def _advice(exercise: Exercise, seed: Seed, result: AnswerCheck) -> str:
    if result.borrowed:
        return (
            "A library function does the work here. The task is to write the arithmetic yourself, "
            "so this would earn no marks in an assignment."
        )
    if result.status != "wrong":
        return ""
    reading = bank.where_taught(exercise, result.mistake)
    advice = f'Stuck? Run `hint("{exercise.id}")`, or reread {reading}.'
    if exercise.task_text(seed):
        advice += f' This was judged with its twist: `given("{exercise.id}")` goes back to none.'
    return advice
