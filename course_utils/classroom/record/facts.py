"""The facts of a class, as record.json holds them. Marks are a function of these alone."""

import msgspec

from course_utils.classroom.lms.class_list import ClassList
from course_utils.classroom.submissions.download import Arrival
from course_utils.classroom.submissions.holding import Hold

FORMAT = 3
EVERYBODY = "*"
# What a row of overrides.csv may name in place of a question.
TOTAL = "total"
ACCEPT = "accept"
PENALTY = "penalty"
BONUS = "bonus"
EXCUSED = "excused"
USE = "use"
KINDS = (TOTAL, ACCEPT, PENALTY, BONUS, EXCUSED, USE)


class Asked(msgspec.Struct, frozen=True, array_like=True):
    # See `Stored.version_of`.
    version: str
    points: float


class Shown(msgspec.Struct, frozen=True):
    """A result as the instructor saw it, for one student."""

    # The digest of the notebook, or nothing.
    work: str
    # The last batch that brought a file of this student's.
    batch: int
    questions: dict[str, Asked]
    # All of them, whether or not they had been answered.
    holds: list[Hold] = []
    # The rest is only for telling what has changed since.
    status: str = ""
    score: float | None = None
    scores: dict[str, float | None] = {}


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    """A row of overrides.csv."""

    # As it was typed.
    student: str
    question: str
    reason: str
    amount: float = 0
    is_percent: bool = False
    # For `USE`: a file's code.
    file: str = ""

    def points(self, most: float) -> float:
        return self.amount * most / 100 if self.is_percent else self.amount


class Decision(msgspec.Struct):
    row: Row
    # The student's ID in grades.csv, or `EVERYBODY`.
    student: str
    # Seconds since 1970 at which `grade` first read it.
    at: float
    # The results that it answers, by student. One student's row has one.
    seen: dict[str, Shown]


class MarkerScore(msgspec.Struct, frozen=True):
    """One marker's word on one written answer."""

    code: str
    marker: str
    # None takes back an earlier score.
    score: float | None
    out_of: float
    comment: str
    # The lines of the rubric that were not ticked.
    missed: tuple[str, ...]
    at: float
    # The version of the question that was shown for marking, if that is known.
    version: str

    @property
    def share(self) -> float:
        """A share of the points survives a change in the points."""
        return (self.score or 0) / (self.out_of or 1)


class SeenFile(msgspec.Struct, frozen=True):
    """A gradebook, a roster or a marker's sheet that has been read."""

    name: str
    digest: str
    saved: float


class Upload(msgspec.Struct, frozen=True):
    """One student's value in an upload.csv."""

    # Of full marks. None for a student who is excused.
    share: float | None
    # Its place in `Record.exports`, and what that export held for the student.
    export: int
    cell: str


class Record(msgspec.Struct):
    format: int
    # The assignment's salt, so that two assignments' marks are never mixed.
    paper: str
    class_list: ClassList = msgspec.field(default_factory=ClassList)
    work: list[Arrival] = []
    shown: dict[str, Shown] = {}
    # In the order of overrides.csv.
    decisions: list[Decision] = []
    # Which markers have each written answer, by its code.
    dealt: dict[str, list[str]] = {}
    marker_scores: list[MarkerScore] = []
    marker_sheets: list[SeenFile] = []
    # Oldest first, and the cell that the newest of them holds for each student.
    exports: list[SeenFile] = []
    cells: dict[str, str] = {}
    uploads: dict[str, list[Upload]] = {}
