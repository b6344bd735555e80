"""Read which of a few options an answer names."""

import re
from dataclasses import dataclass
from typing import Any

from ..compare import written
from ..observe import Observation, Probe


@dataclass(frozen=True)
class OptionsProbe(Probe):
    # Each option's text, by its key.
    options: dict[str, str]

    def chosen(self, value: Any) -> str | None:
        """The key that the learner meant, by the key itself or by words from its text."""
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        typed = words_of(value if isinstance(value, str) else written(value))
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


def words_of(text: str) -> list[str]:
    text = text.casefold().replace("²", "2").replace("^", "").replace("−", "-")
    return re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+|[-+<>=]", text)


def _is_key(typed: list[str], key: str, _: str) -> bool:
    return "".join(typed) == "".join(words_of(key))


def _is_text(typed: list[str], _: str, text: str) -> bool:
    return bool(typed) and typed == words_of(text)


def _is_key_among_its_words(typed: list[str], key: str, text: str) -> bool:
    own = set(words_of(key))
    # A letter may follow any noun, as in "supplier A". The length keeps out "not A".
    is_labelled = len(key) == 1 and typed[1:] == words_of(key) and len(typed[0]) > 3
    return is_labelled or own <= set(typed) <= {*own, *words_of(text)}
