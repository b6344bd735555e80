"""Who is in the class, and what a handed-in file's name says about whose it is."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from course_utils.student.tasks import plain_id


@dataclass(frozen=True)
class Owner:
    """What a file's name says. With neither a student nor a group, it is nobody's."""

    student: str = ""
    name: str = ""
    group: str = ""
    system: str = ""
    late: bool = False
    # Larger for a later upload, where the name tells.
    order: int | None = None
    # Whether files with different orders are different attempts, even in one download.
    order_is_attempt: bool = False
    # What feedback on it must be called.
    reply_to: str = ""
    # Other readings of who the student is, the most likely first, for a roster to try.
    readings: tuple[str, ...] = ()


class Enrolled(msgspec.Struct, frozen=True, omit_defaults=True):
    student: str
    name: str
    # Every way in which the list identifies this student.
    ids: tuple[str, ...]
    late: bool = False
    is_draft: bool = False
    group: str = ""
    # Moodle's "Participant 7", which names the student under blind marking.
    alias: str = ""
    # From a roster: a part of the name of this student's file.
    file: str = ""
    # False once a newer list has left the student out.
    is_listed: bool = True


class ClassList(msgspec.Struct):
    # "Canvas", "Moodle" or "roster". Empty where no list has ever been given.
    system: str = ""
    students: dict[str, Enrolled] = {}
    # Whether a file from one member is the work of all their group.
    all_work_in_groups: bool = False


def spellings(ids: Iterable[str]) -> tuple[str, ...]:
    """Each ID as a student might type it, with an address also cut short at its @."""
    found = {plain_id(part) for text in ids for part in (text, text.partition("@")[0])}
    return tuple(sorted(found - {""}))


def name_words(name: str) -> list[str]:
    """The words of a name, without accents or letter case."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare.casefold())
