"""numbers.json: every student's numbers and task, as they were fixed when the work was set."""

import json
import zlib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import msgspec

from course_utils.errors import CourseError
from course_utils.marking.twist import Twist

FORMAT = 2
FILENAME = "numbers.json"


class StoredQuestion(msgspec.Struct):
    pool: list[dict[str, Any]]
    # What was right when it was set: see `Exercise.witness`.
    witness: list[Any]
    # One for each entry of the pool, or none at all.
    twists: list[Twist] = msgspec.field(default_factory=list)


class Stored(msgspec.Struct):
    """The defaults are what format 1 meant."""

    format: int
    version: str
    salt: str
    secret: str
    questions: dict[str, StoredQuestion]
    # For each notebook that was ever posted, digests of each question's pool, of its words and
    # data, and of its answers. Format 1 has the first alone.
    editions: dict[str, dict[str, str]]
    edition: str
    posted: list[str]
    plain: bool = True
    # The digest of each line ever posted, by which a student's own words are told from ours.
    lines: list[int] = msgspec.field(default_factory=list)
    # By question, more mistakes that earn partial credit, because they did when the work was set.
    slips: dict[str, list[str]] = msgspec.field(default_factory=dict)

    def has_changed(self, name: str, since: str) -> bool:
        """Whether an edition asked something else. A rewording or a corrected key alone is not that."""
        then, now = (self.editions[e].get(name, "none").split() for e in (since, self.edition))
        other_pool, *others = (old != new for old, new in zip(then, now, strict=False))
        return other_pool or others == [True, True]

    def to_text(self) -> str:
        return json.dumps(msgspec.to_builtins(self))


def parse(text: str) -> Stored:
    try:
        plain = json.loads(text)
        if plain["format"] == 1:
            plain["slips"] = json.loads((files(__package__) / "format_1_slips.json").read_bytes())
        if plain["format"] <= FORMAT:
            return msgspec.convert(plain, Stored)
    except (ValueError, KeyError, TypeError, msgspec.ValidationError):
        raise CourseError(f"{FILENAME} is damaged. Restore it from a backup.") from None
    raise CourseError(f"{FILENAME} is from a newer version of the course. Upgrade it.")


def line_digest(line: str) -> int:
    return zlib.crc32(line.strip().encode(errors="replace"))


def line_digests(cells: Iterable[dict[str, Any]]) -> set[int]:
    return {line_digest(line) for cell in cells for line in "".join(cell["source"]).splitlines()}
