"""Choose one of a few options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.twist import IGNORED, IGNORED_MESSAGE
from course_utils.student.givens import Givens
from course_utils.student.observe import Observation
from course_utils.student.probes.options import OptionsProbe, words_of
from course_utils.student.result import AnswerCheck, wrong


@dataclass(frozen=True)
class Option:
    # What the learner types: a letter or a short word.
    key: str
    text: str
    # The mistake's name and message, for the seeds where this option is wrong.
    mistake: str = ""
    message: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Exercise):
    """The solution is a formula for the right key, so that it can depend on the numbers."""

    options: Sequence[Option]

    kind = "choice"

    def statement(self, *, personal: bool = False) -> str:
        options = "\n".join(f'- `"{option.key}"`: {option.text}' for option in self.options)
        return f"{super().statement(personal=personal)}\n\nAnswer with one of these, in quotes:\n\n{options}"

    def question_text(self, *, personal: bool = False) -> str:
        return super().statement(personal=personal)

    def right_text(self, seed: Seed) -> str:
        key = self._right_key(seed)
        return f'`"{key}"`: {self.probe(seed).options[key]}'

    def is_fair(self, givens: Givens) -> bool:
        right = self.value_of(self.solution, givens)
        return all(self.value_of(mistake.formula, givens) != right for mistake in self.mistakes)

    def probe(self, seed: Seed) -> OptionsProbe:
        return OptionsProbe({option.key: option.text for option in self.options})

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        probe = self.probe(seed)
        if objection := probe.objection(seen):
            return wrong("not_an_option", objection)
        key = probe.chosen(seen.value)
        if key == self._right_key(seed):
            return self.correct()
        option = next(option for option in self.options if option.key == key)
        if key == self._ignoring_key(seed):
            return wrong(IGNORED, IGNORED_MESSAGE, is_known=True)
        return wrong(
            option.mistake or None, option.message or "Another option is right.", is_known=True
        )

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        right = self._right_key(seed)
        ignoring = self.posed(seed)._ignoring_key(seed)
        return [
            (IGNORED if option.key == ignoring else option.mistake, repr(option.key))
            for option in self.options
            if option.key != right
        ]

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        keys = [option.key for option in self.options]
        return [self.kind, *keys, [self._right_key(variant) for variant in pool]]

    def problems(self) -> Iterator[str]:
        if not all(isinstance(option, Option) for option in self.options):
            yield 'options must be a list, such as [Option("a", "model A"), Option("b", "model B")]'
        elif len({tuple(words_of(option.key)) for option in self.options}) < max(
            2, len(self.options)
        ):
            yield "it needs two options or more, each with a key of its own"
        elif self._right_key(0) not in self.probe(0).options:
            yield "the solution must give an option's key, in quotes inside the formula's own"

    def _right_key(self, seed: Seed) -> str:
        return str(self.value_of(self.posed(seed).solution, self.givens(seed)))

    def _ignoring_key(self, seed: Seed) -> str | None:
        return self.value_of(self.mistakes[0].formula, self.givens(seed)) if self.twist else None
