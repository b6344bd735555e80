"""Read an answer in words."""

from dataclasses import dataclass
from typing import Any

from ..observe import Observation, Probe

NOT_TEXT = "Write your answer as text, between the triple quotes."


@dataclass(frozen=True)
class TextProbe(Probe):
    def objection(self, seen: Observation) -> str | None:
        return None if isinstance(seen.value, str) else NOT_TEXT

    def could_be_answer(self, value: Any) -> bool:
        return isinstance(value, str)
