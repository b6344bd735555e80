"""assignment.toml: what the instructor chose."""

import difflib
import json
import re
import tomllib
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from course_utils import bank
from course_utils.errors import CourseError

FORMAT = 1
FILENAME = "assignment.toml"
_Points = Annotated[float, Meta(ge=0, le=1e6)]


class Settings(msgspec.Struct, frozen=True):
    format: int = FORMAT
    title: str = ""
    instructions: str = ""
    lessons: list[int] = msgspec.field(default_factory=list)
    # None: as the assignment was first set, and with personal tasks if it is new.
    plain: bool | None = None
    own_exercises: str = ""
    files: list[Annotated[str, Meta(pattern=r"^[^./\\:][^/\\:]*$")]] = msgspec.field(
        default_factory=list
    )
    partial_credit: Annotated[float, Meta(ge=0, le=1)] = 0.5
    show_answers: bool = True
    site: Annotated[str, Meta(pattern=r"^(https?://\S+)?$")] = ""
    seconds_per_cell: Annotated[float, Meta(ge=0.5, le=600)] = 10
    memory_mb: Annotated[float, Meta(ge=256, le=65536)] = 2048
    points: dict[str, _Points] = msgspec.field(default_factory=dict)


_MUST_BE = {
    "lessons": "a list of numbers of lessons, such as [2, 6]",
    "plain": "true or false",
    "show_answers": "true or false",
    "files": 'a list of names of files in the same folder, such as ["rents.csv"]',
    "partial_credit": "a number from 0 to 1",
    "site": "an address in quotes that begins with https://",
    "seconds_per_cell": "from 0.5 to 600",
    "memory_mb": "from 256 to 65536",
    "points": "a table that begins with the line [points]",
    "format": str(FORMAT),
}


def parse(text: str) -> Settings:
    try:
        typed = {name.lower(): value for name, value in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"{FILENAME} cannot be read: {error}.") from None
    known = Settings.__struct_fields__
    for name in typed.keys() - known:
        close = difflib.get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Points go below the line [points]."
        raise CourseError(f"{FILENAME} has no setting called {name!r}. {advice}")
    for name, points in typed["points"].items() if isinstance(typed.get("points"), dict) else ():
        try:
            msgspec.convert(points, _Points)
        except msgspec.ValidationError:
            if name in known:
                raise CourseError(f"In {FILENAME}, move {name} above the line [points].") from None
            raise _must_be(name, "0 or more points") from None
    try:
        settings = msgspec.convert(typed, Settings)
    except msgspec.ValidationError as error:
        name = re.findall(r"\$\.(\w+)", str(error))[-1]
        raise _must_be(name, _MUST_BE.get(name, "text in quotes")) from None
    if settings.format != FORMAT:
        raise CourseError(f"{FILENAME} lacks format = {FORMAT}. Is it from a newer version?")
    if not set(settings.lessons) <= {lesson.number for lesson in bank.lessons()}:
        raise _must_be(
            "lessons", f"a list of numbers up to {bank.lessons()[-1].number}, such as [2, 6]"
        )
    return settings


def _must_be(name: str, what: str) -> CourseError:
    return CourseError(f"In {FILENAME}, {name} must be {what}.")


def made_plain(text: str) -> str:
    changed, count = re.subn(r"(?im)^plain\s*=.*$", "plain = true", text)
    return changed if count else f"plain = true\n{text}"


def starter_text(title: str, lessons: Sequence[int], exercises: Sequence[str]) -> str:
    lines = [f"{name} = {bank.exercise(name).points:g}" for name in exercises]
    for lesson in bank.lessons():
        if lesson.number in lessons:
            lines += ["", f"# Lesson {lesson.name}"]
            lines += [
                f"# {item.id} = {item.points:g}".ljust(38) + f" # {item.title}"
                for item in lesson.exercises
                if item.id not in exercises
            ]
    defaults = Settings()
    points = "\n".join(lines)
    return f"""\
# After changing what students get, run `metrics-course assign` on this folder again.
format = {FORMAT}
title = {json.dumps(title, ensure_ascii=False)}

# Your own words for the top of the notebook, in Markdown.
# instructions = "Due on Friday at noon."

# Every exercise of these lessons is set.
lessons = {list(lessons)}

# false gives each student a task of their own; true sets the exercises as the sheets have them.
plain = false

# A Python file in this folder with exercises of your own. Students never receive it.
# own_exercises = "my_exercises.py"

# Data in this folder, which running the notebook puts beside it.
# files = ["rents.csv"]

# The share of the points for the right method with one recognised slip.
partial_credit = {defaults.partial_credit}

# Whether feedback shows the right answers.
show_answers = true

seconds_per_cell = {defaults.seconds_per_cell}
memory_mb = {defaults.memory_mb}

# A line here adds a single exercise or changes its points. 0 drops it.
[points]
{points}
"""
