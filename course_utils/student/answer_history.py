"""Which task each answer was written for, so that a changed task can be pointed out.

A corrected ID is usually followed by a restart, so this is kept in a file. The file holds only
digests: the next person at this computer learns no ID and no answer from it.
"""

import contextlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Written:
    """Digests of an answer and of its task. An empty one is unknown."""

    code: str
    value: str
    words: str
    numbers: str

    def was_for_another_task(self, earlier: "Written") -> bool:
        same_code = bool(self.code) and self.code == earlier.code
        same_value = bool(self.value) and self.value == earlier.value
        # Code follows new numbers by itself, but a typed value does not. Neither follows new words.
        if self.words != earlier.words:
            return same_code or (same_value and not self.code)
        return self.numbers != earlier.numbers and same_value


class AnswerHistory:
    def __init__(self, salt: str) -> None:
        self._path = Path(f".answers-{salt}.json").absolute()
        self._answers: dict[str, Written] = {}
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            stored = json.loads(self._path.read_bytes())
            self._answers = {name: Written(**fields) for name, fields in stored.items()}

    def is_outdated(self, question: str, answer: Written) -> bool:
        """Whether this answer was first given to another task. If not, it is remembered."""
        earlier = self._answers.get(question)
        if earlier and answer.was_for_another_task(earlier):
            return True
        self._answers[question] = answer
        self._save()
        return False

    def forget(self, question: str) -> None:
        if self._answers.pop(question, None):
            self._save()

    def _save(self) -> None:
        stored = {name: asdict(answer) for name, answer in self._answers.items()}
        with contextlib.suppress(OSError):
            self._path.write_text(json.dumps(stored), encoding="utf-8")
