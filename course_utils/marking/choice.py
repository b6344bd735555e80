"""Choose one of a few options."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from course_utils.marking.compare import written
from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.givens import Givens
from course_utils.marking.observe import Observation, Probe
from course_utils.marking.result import Result, wrong
from course_utils.marking.twist import IGNORED


@dataclass(frozen=True)
class Option:
    # What the learner types: a letter or a short word.
    key: str
    text: str
    # The mistake's name and message, for the seeds where this option is wrong.
    mistake: str = ""
    message: str = ""


@dataclass(frozen=True)
class OptionsProbe(Probe):
    # Each option's text, by its key.
    options: dict[str, str]

    def chosen(self, value: Any) -> str | None:
        """The key that the learner meant, by the key itself or by words from its text."""
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        typed = _words(value if isinstance(value, str) else written(value))
        for naming in (_is_key, _is_text, _is_key_among_its_words):
            keys = [key for key, text in self.options.items() if naming(typed, key, text)]
            if len(keys) == 1:
                return keys[0]
        return None

    def objection(self, seen: Observation) -> str | None:
        if self.chosen(seen.value) is not None:
            return None
        listed = ", ".join(f'`"{key}"`' for key in self.options)
        return f"`{written(seen.value)}` is not one of the options: {listed}."


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Exercise):
    """The solution is a formula for the right key, so that it can depend on the numbers."""

    options: Sequence[Option]

    kind = "choice"

    def statement(self, *, personal: bool = False) -> str:
        options = "\n".join(f'- `"{option.key}"`: {option.text}' for option in self.options)
        return f"{super().statement()}\n\nAnswer with one of these, in quotes:\n\n{options}"

    def right_text(self, seed: Seed) -> str:
        key = self._right_key(seed)
        return f'`"{key}"`: {self.probe(seed).options[key]}'

    def is_fair(self, givens: Givens) -> bool:
        right = self.value_of(self.solution, givens)
        return all(self.value_of(mistake.formula, givens) != right for mistake in self.mistakes)

    def probe(self, seed: Seed) -> OptionsProbe:
        return OptionsProbe({option.key: option.text for option in self.options})

    def compare(self, seen: Observation, seed: Seed) -> Result:
        probe = self.probe(seed)
        if objection := probe.objection(seen):
            return wrong("not_an_option", objection)
        key = probe.chosen(seen.value)
        if key == self._right_key(seed):
            return self.correct()
        option = next(option for option in self.options if option.key == key)
        if key == self._ignoring_key(seed):
            message = "That is the choice if you leave out what “Your task” adds."
            return wrong(IGNORED, message, is_known=True)
        return wrong(
            option.mistake or None, option.message or "Another option is right.", is_known=True
        )

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        right, ignoring = self._right_key(seed), self.posed(seed)._ignoring_key(seed)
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
        elif len({tuple(_words(option.key)) for option in self.options}) < max(
            2, len(self.options)
        ):
            yield "it needs two options or more, each with a key of its own"
        elif self._right_key(0) not in self.probe(0).options:
            yield "the solution must give an option's key, in quotes inside the formula's own"

    def _right_key(self, seed: Seed) -> str:
        return str(self.value_of(self.posed(seed).solution, self.givens(seed)))

    def _ignoring_key(self, seed: Seed) -> str | None:
        return self.value_of(self.mistakes[0].formula, self.givens(seed)) if self.twist else None


def _words(text: str) -> list[str]:
    text = text.casefold().replace("²", "2").replace("^", "").replace("−", "-")
    return re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+|[-+<>=]", text)


def _is_key(typed: list[str], key: str, _: str) -> bool:
    return "".join(typed) == "".join(_words(key))


def _is_text(typed: list[str], _: str, text: str) -> bool:
    return bool(typed) and typed == _words(text)


def _is_key_among_its_words(typed: list[str], key: str, text: str) -> bool:
    own = set(_words(key))
    # A letter may follow any noun, as in "supplier A". The length keeps out "not A".
    is_labelled = len(key) == 1 and typed[1:] == _words(key) and len(typed[0]) > 3
    return is_labelled or own <= set(typed) <= {*own, *_words(text)}
