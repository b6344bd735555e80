"""An assignment as it was set: its questions, their points, and each student's task."""

import base64
import contextlib
import hashlib
import json
import tempfile
from functools import cached_property, lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec

from course_utils import bank
from course_utils.classroom.assignment import own_exercises, own_project, settings, stored_numbers
from course_utils.classroom.assignment.stored_numbers import Stored
from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise, Variant
from course_utils.marking.lesson import Lesson
from course_utils.student.result import AnswerCheck
from course_utils.student.tasks import pick
from course_utils.tables.files import decode

MOST_DATA_MB = 20


class Source(msgspec.Struct, frozen=True):
    """An assignment's files: all that another machine needs in order to grade it."""

    name: str
    settings: str
    numbers: str
    own_exercises: str
    # The name and the base64 content of each data file.
    files: tuple[tuple[str, str], ...] = ()
    # The digests of the lines of the notebook in the folder, which format 1 did not store.
    lines: tuple[int, ...] = ()
    folder: str = ""
    # The instructor's own table, with the rows that students must never see.
    project: str = ""

    def to_plain(self) -> dict[str, Any]:
        return msgspec.to_builtins(msgspec.structs.replace(self, folder=""))

    @staticmethod
    def from_plain(plain: dict[str, Any]) -> "Source":
        return msgspec.convert(plain, Source)


def read_source(folder: Path, *, posted: bool = True) -> Source:
    def text(name: str) -> str:
        return decode((folder / name).read_bytes())[0]

    if not (folder / settings.FILENAME).is_file():
        raise CourseError(
            f"{folder} has no {settings.FILENAME}. `metrics-course assign` makes one."
        )
    numbers = folder / stored_numbers.FILENAME
    if posted and not numbers.is_file():
        raise CourseError(
            f"{folder} has no {numbers.name}, which holds the students' numbers. Put it back, or, "
            "if nothing has been posted yet, run `metrics-course assign` on the folder."
        )
    name = folder.resolve().name
    typed = text(settings.FILENAME)
    lines = set()
    chosen = settings.parse(typed)
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        lines = stored_numbers.line_digests(json.loads(text(f"{name}.ipynb"))["cells"])
    return Source(
        name,
        typed,
        numbers.read_text(encoding="utf-8-sig", errors="replace") if numbers.is_file() else "",
        text(chosen.own_exercises) if chosen.own_exercises else "",
        _data_files(folder, chosen),
        tuple(sorted(lines)),
        str(folder.resolve()),
        own_project.read(folder, chosen.project, check_margin=not posted) if chosen.project else "",
    )


def _data_files(folder: Path, chosen: settings.Settings) -> tuple[tuple[str, str], ...]:
    private = {stored_numbers.FILENAME, settings.FILENAME, chosen.own_exercises, "autograder.zip"}
    private |= {chosen.project.data} if chosen.project else set()
    for name in chosen.files:
        if name.casefold() in map(str.casefold, private):
            raise CourseError(
                f"{name} is private, and students receive all of `files`. Take it out."
            )
    if sum((folder / name).stat().st_size for name in chosen.files) > MOST_DATA_MB * 10**6:
        raise CourseError(
            f"The notebook carries `files`, and their limit is {MOST_DATA_MB} MB in all."
        )
    return tuple((n, base64.b64encode((folder / n).read_bytes()).decode()) for n in chosen.files)


@lru_cache(maxsize=4)
def load(source: Source) -> "Assignment":
    """The assignment as it was posted, provided that the bank still agrees with it."""
    assignment = Assignment(source)
    for name, points in assignment.settings.points.items():
        if points and name not in assignment.stored.posted:
            assignment.exercise(name)
            raise CourseError(
                f"{name} is in {settings.FILENAME} but not in the posted notebook. Take it out, or "
                "run `metrics-course assign` again and post the new notebook."
            )
    for exercise in assignment.posted:
        if not assignment.is_unchanged(exercise):
            raise CourseError(
                f"The answer to {exercise.id} has changed since this assignment was set with "
                f"version {assignment.stored.version} of the course. The cause is an edit to the "
                "exercise or to its data file, or an upgrade. If the change was an accident, undo it. "
                "If it is a correction, run `metrics-course assign` on the folder. You can also drop "
                f"the question, with {exercise.id} = 0."
            )
    return assignment


class Assignment:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.settings = settings.parse(source.settings)
        self.title = self.settings.title or source.name
        self.files = {name: base64.b64decode(content) for name, content in source.files}
        self.own: dict[str, Exercise] = {}
        self._pools: dict[str, list[Variant]] = {}
        if self.settings.own_exercises:
            with self.in_folder():
                path = self.folder / self.settings.own_exercises
                self.own = own_exercises.load(source.own_exercises, path)
        if source.project:
            self.own |= own_project.load(source.project)

    @cached_property
    def stored(self) -> Stored:
        return stored_numbers.parse(self.source.numbers)

    @cached_property
    def folder(self) -> Path:
        """Where its data is. On another machine, that is a copy."""
        if self.source.folder and Path(self.source.folder).is_dir():
            return Path(self.source.folder)
        self._copy = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        for name, content in self.files.items():
            (Path(self._copy.name) / name).write_bytes(content)
        return Path(self._copy.name)

    def in_folder(self) -> contextlib.AbstractContextManager[None]:
        """An instructor's formulas open their data by its bare name, as students do."""
        return (
            contextlib.chdir(self.folder)
            if self.settings.own_exercises
            else contextlib.nullcontext()
        )

    def exercise(self, name: str) -> Exercise:
        return self.own.get(name) or bank.exercise(name)

    def points(self, exercise: Exercise) -> float:
        return float(self.settings.points.get(exercise.id, exercise.points))

    def earned(self, exercise: Exercise, result: AnswerCheck) -> float:
        return self.points(exercise) * self.share_earned(exercise, result)

    def share_earned(self, exercise: Exercise, result: AnswerCheck) -> float:
        if result.is_cosmetic or (result.status == "correct" and not result.borrowed):
            return 1.0
        is_slip = result.near or result.mistake in self.stored.slips.get(exercise.id, ())
        return self.settings.partial_credit if is_slip else 0.0

    def chosen(self) -> list[Exercise]:
        """What the settings ask for now, which is what the next notebook will hold."""
        lessons = [lesson for lesson in bank.lessons() if lesson.number in self.settings.lessons]
        whole = [self.exercise(name) for lesson in lessons for name in self._exercises_of(lesson)]
        single = [self.exercise(name) for name in self.settings.points]
        return [e for e in dict.fromkeys([*whole, *single, *self.own.values()]) if self.points(e)]

    def _exercises_of(self, lesson: Lesson) -> list[str]:
        """As the lesson was when the work was first set, so that an upgrade adds no question."""
        names = [exercise.id for exercise in lesson.exercises]
        then = self.stored.bank if self.source.numbers else names
        return [name for name in names if name in then] or names

    @cached_property
    def posted(self) -> list[Exercise]:
        """What is run. A dropped question stays here if it can, so that a rerun is not needed."""
        known = self.own.keys() | bank.exercises().keys()
        dropped = {name for name, points in self.settings.points.items() if not points}
        return [
            self.exercise(name)
            for name in self.stored.posted
            if name not in dropped or (name in known and self.is_unchanged(self.exercise(name)))
        ]

    @cached_property
    def marked(self) -> list[Exercise]:
        return [exercise for exercise in self.posted if self.points(exercise)]

    @property
    def max_score(self) -> float:
        return sum(map(self.points, self.marked))

    @cached_property
    def posted_lines(self) -> set[int]:
        """The digests of the lines that students did not write. Empty if they are not known."""
        return {*self.stored.lines, *self.source.lines}

    @cached_property
    def asked(self) -> dict[str, str]:
        """The version of each question that is marked."""
        return {exercise.id: self.stored.version_of(exercise.id) for exercise in self.marked}

    def is_personal(self, exercise: Exercise) -> bool:
        return bool(self.stored.questions[exercise.id].twists)

    def pool(self, exercise: Exercise) -> list[Variant]:
        if exercise.id not in self._pools:
            self._pools[exercise.id] = variants(
                self.stored.questions[exercise.id], self.stored.secret
            )
        return self._pools[exercise.id]

    def place_in_pool(self, exercise: Exercise, student_id: str) -> int:
        return pick(self.stored.salt, student_id, exercise.pool_key, len(self.pool(exercise)))

    def variant(self, exercise: Exercise, student_id: str) -> Variant:
        return self.pool(exercise)[self.place_in_pool(exercise, student_id)]

    def solution(self, exercise: Exercise, student_id: str) -> str:
        return exercise.posed(self.variant(exercise, student_id)).solution

    def digest(self, *parts: object) -> str:
        return _digest(self.stored.secret, *parts)

    def is_unchanged(self, exercise: Exercise) -> bool:
        witness = self.stored.questions[exercise.id].witness
        try:
            with self.in_folder():
                return exercise.agrees_with(witness, self.pool(exercise))
        except (NameError, LookupError, TypeError, ValueError, SyntaxError):
            return False


def variants(question: stored_numbers.StoredQuestion, secret: str) -> list[Variant]:
    # A label seeds the hidden inputs, so a student must not be able to work it out. Equal tasks
    # share one, and with it the work of finding the right answers.
    return [
        Variant(
            _digest(secret, "inputs", twist.words if twist and not givens else index), givens, twist
        )
        for index, (givens, twist) in enumerate(zip_longest(question.pool, question.twists))
    ]


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
