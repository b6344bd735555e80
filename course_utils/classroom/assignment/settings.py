"""assignment.toml: what the instructor chose."""

import difflib
import json
import re
import tomllib
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from course_utils import bank
from course_utils.errors import CourseError

FORMAT = 1
FILENAME = "assignment.toml"
_Points = Annotated[float, Meta(ge=0, le=1e6)]
_Price = Annotated[float, Meta(ge=0.001, le=1e6)]
_FileName = Annotated[str, Meta(pattern=r"^[^./\\:][^/\\:]*$")]


class Prices(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    too_low: _Price
    too_high: _Price


class ProjectSettings(msgspec.Struct, frozen=True):
    data: _FileName
    target: Annotated[str, Meta(min_length=1)]
    cost: Literal["absolute", "squared"] | Prices
    group: str = ""
    time: str = ""
    horizon: Annotated[int, Meta(ge=1)] = 1
    late: list[str] = msgspec.field(default_factory=list)
    leave_out: list[str] = msgspec.field(default_factory=list)
    margin: Annotated[float, Meta(ge=0.01, le=0.95)] = 0.1
    name: Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,30}$")] = "project"
    brief: str = ""
    columns: dict[str, str] = msgspec.field(default_factory=dict)
    decimal: Literal["", ".", ","] = ""


class Settings(msgspec.Struct, frozen=True):
    format: int = FORMAT
    title: str = ""
    instructions: str = ""
    lessons: list[int] = msgspec.field(default_factory=list)
    # None: as the assignment was first set, and with personal tasks if it is new.
    plain: bool | None = None
    own_exercises: str = ""
    files: list[_FileName] = msgspec.field(default_factory=list)
    partial_credit: Annotated[float, Meta(ge=0, le=1)] = 0.5
    show_answers: bool = True
    site: Annotated[str, Meta(pattern=r"^(https?://\S+)?$")] = ""
    seconds_per_cell: Annotated[float, Meta(ge=0.5, le=600)] = 10
    memory_mb: Annotated[float, Meta(ge=256, le=65536)] = 2048
    points: dict[str, _Points] = msgspec.field(default_factory=dict)
    project: ProjectSettings | None = None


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
    "project": "a table that begins with the line [project]",
}
_PROJECT_MUST_BE = {
    "data": 'the name of a file in the same folder, such as "rents.csv"',
    "cost": '"absolute", "squared", or two positive prices such as { too_low = 3, too_high = 1 }',
    "horizon": "a whole number of time steps, 1 or more",
    "late": 'a list of names of columns, such as ["days_to_let"]',
    "leave_out": 'a list of names of columns, such as ["address"]',
    "margin": "a share from 0.01 to 0.95, such as 0.1",
    "name": 'a short Python name, such as "rents"',
    "columns": 'a table of descriptions, such as { area = "the floor area in m²" }',
    "decimal": '"." or ","',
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
    if isinstance(typed.get("project"), dict):
        _check_project(typed["project"])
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


def _check_project(typed: dict[str, object]) -> None:
    known = ProjectSettings.__struct_fields__
    for name in typed.keys() - known:
        if name in Settings.__struct_fields__:
            raise CourseError(f"In {FILENAME}, move {name} above the line [project].")
        close = difflib.get_close_matches(name.lower(), known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(known)}."
        raise CourseError(f"In {FILENAME}, [project] has no setting called {name!r}. {advice}")
    for name in (name for name in ("data", "target", "cost") if name not in typed):
        what = _PROJECT_MUST_BE.get(name, "the name of a column")
        raise CourseError(f"In {FILENAME}, [project] needs {name}, which is {what}.")
    try:
        project = msgspec.convert(typed, ProjectSettings)
    except msgspec.ValidationError as error:
        name = re.findall(r"\$\.(\w+)", str(error))[-1]
        raise _must_be(
            f"the project's {name}", _PROJECT_MUST_BE.get(name, "text in quotes")
        ) from None
    if project.group and project.time:
        raise CourseError(
            f"In {FILENAME}, [project] has both group and time. Keep group if the client will meet "
            "new groups, or time if the client will predict later rows."
        )
    if project.horizon > 1 and not project.time:
        raise CourseError(f"In {FILENAME}, [project] has a horizon, so it needs a time column.")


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
