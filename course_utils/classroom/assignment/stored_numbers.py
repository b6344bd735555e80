"""numbers.json: every student's numbers and task, as they were fixed when the work was set."""

import json
import zlib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import msgspec

from course_utils.errors import CourseError
from course_utils.marking.twist import Twist

FORMAT = 3
FILENAME = "numbers.json"


class StoredQuestion(msgspec.Struct):
    pool: list[dict[str, Any]]
    # What was right when it was set: see `Exercise.witness`.
    witness: list[Any]
    # One for each entry of the pool, or none at all.
    twists: list[Twist] = msgspec.field(default_factory=list)


class Fingerprint(msgspec.Struct, frozen=True):
    """Digests of one question as one edition posted it. Format 1 has the first alone."""

    tasks: str
    # The question's words, and the assignment's data files.
    wording: str = ""
    answers: str = ""

    def asks_something_else(self, earlier: "Fingerprint") -> bool:
        """A rewording alone is not that, and nor is a corrected answer alone."""
        is_reworded = earlier.wording not in ("", self.wording)
        return self.tasks != earlier.tasks or (is_reworded and self.answers != earlier.answers)


class Stored(msgspec.Struct):
    """The defaults are what format 1 meant."""

    format: int
    version: str
    salt: str
    secret: str
    questions: dict[str, StoredQuestion]
    # Each notebook that was ever posted, oldest first.
    editions: dict[str, dict[str, Fingerprint]]
    edition: str
    posted: list[str]
    # The course's exercises when the work was first set.
    bank: list[str]
    plain: bool = True
    # The digest of each line ever posted, by which a student's own words are told from ours.
    lines: list[int] = msgspec.field(default_factory=list)
    # By question, more mistakes that earn partial credit, because they did when the work was set.
    slips: dict[str, list[str]] = msgspec.field(default_factory=dict)

    def has_changed(self, name: str, since: str) -> bool:
        """Whether that edition lacked the question, or asked something else."""
        then = self.editions[since].get(name)
        return then is None or self.editions[self.edition][name].asks_something_else(then)

    def version_of(self, name: str) -> str:
        """The first edition that asked the question as it is asked now."""
        return next(edition for edition in self.editions if not self.has_changed(name, edition))

    def to_text(self) -> str:
        return json.dumps(msgspec.to_builtins(self))


def parse(text: str) -> Stored:
    try:
        plain = json.loads(text)
        if plain["format"] <= FORMAT:
            return msgspec.convert(_in_this_format(plain), Stored)
    except (ValueError, KeyError, TypeError, AttributeError, msgspec.ValidationError):
        raise CourseError(f"{FILENAME} is damaged. Restore it from a backup.") from None
    raise CourseError(f"{FILENAME} is from a newer version of the course. Upgrade the course.")


def _in_this_format(plain: dict[str, Any]) -> dict[str, Any]:
    def packaged(name: str) -> Any:
        return json.loads((files(__package__) / name).read_bytes())

    if plain["format"] == 1:
        plain["slips"] = packaged("format_1_slips.json")
    if plain["format"] <= 2:
        plain["bank"] = packaged("format_2_bank.json")
        for edition in plain["editions"].values():
            for name, joined in edition.items():
                edition[name] = dict(
                    zip(Fingerprint.__struct_fields__, joined.split(), strict=False)
                )
    return plain


def line_digest(line: str) -> int:
    return zlib.crc32(line.strip().encode(errors="replace"))


def line_digests(cells: Iterable[dict[str, Any]]) -> set[int]:
    return {line_digest(line) for cell in cells for line in "".join(cell["source"]).splitlines()}
