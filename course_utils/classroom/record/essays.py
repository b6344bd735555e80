"""Written answers: their anonymous codes, who marks each, and what the markers say together."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging.judge import CheckedNotebook
from course_utils.classroom.record.facts import MarkerScore, Record
from course_utils.classroom.submissions.students import Student
from course_utils.marking.exercise import Exercise, Variant
from course_utils.student.tasks import plain_id

SOLE_MARKER = "all"
# One answer in this many goes to a second marker too, to show whether they mark alike.
SECOND_MARKED = 10
_SAME_SHARE = 1e-3


@dataclass(frozen=True)
class Essay:
    exercise: Exercise
    task: Variant
    code: str
    text: str
    version: str

    def is_version(self, version: str) -> bool:
        return version in ("", self.version)


@dataclass(frozen=True)
class Marking:
    """Where the marking of one essay stands."""

    scores: Sequence[MarkerScore]
    awaited: Sequence[str]

    @property
    def is_disputed(self) -> bool:
        return any(abs(score.share - self.scores[0].share) > _SAME_SHARE for score in self.scores)

    @property
    def agreed(self) -> MarkerScore | None:
        """One marker's ticks speak for all, since different ticks can give the same score."""
        is_complete = bool(self.scores) and not self.awaited
        return self.scores[0] if is_complete and not self.is_disputed else None

    @property
    def comment(self) -> str:
        lines = (line for score in self.scores for line in score.comment.splitlines())
        return "\n".join(dict.fromkeys(lines))


def of_student(assignment: Assignment, student: Student, checked: CheckedNotebook) -> list[Essay]:
    essays = []
    for exercise in assignment.marked:
        answer = checked.answers[exercise.id]
        if answer.result.status == "written":
            author = plain_id(student.team[0].id)
            # The letter stops a spreadsheet from reading the code as a number.
            code = "w" + assignment.digest("written", author, exercise.id, answer.text)[:10]
            task = assignment.variant(exercise, student.numbers_id)
            version = assignment.asked[exercise.id]
            essays.append(Essay(exercise, task, code, answer.text, version))
    return essays


def deal(record: Record, essays: Iterable[Essay], markers: Sequence[str]) -> None:
    """Share out new answers evenly. Those already dealt stay with their markers."""
    known = {marker for some in record.dealt.values() for marker in some} - {SOLE_MARKER}
    markers = markers or sorted(known) or [SOLE_MARKER]
    codes = [code for _, code in sorted({(essay.exercise.id, essay.code) for essay in essays})]
    # Replaced answers too, or the next run would find a former marker there and bring them back.
    record.dealt = {code: [m for m in some if m in markers] for code, some in record.dealt.items()}
    kept = {code: record.dealt.get(code, []) for code in codes}
    load = Counter(marker for some in kept.values() for marker in some)
    scored = {score.code for score in record.marker_scores}
    for place, code in enumerate(codes):
        if not kept[code]:
            count = 1 if place % SECOND_MARKED or code in scored else 2
            kept[code] = sorted(markers, key=load.__getitem__)[:count]
            load.update(kept[code])
    record.dealt.update(kept)


def latest_scores(record: Record) -> dict[str, dict[str, MarkerScore]]:
    """By code and then by marker. Of two at the same time, the one that was read later counts."""
    latest: dict[str, dict[str, MarkerScore]] = {}
    for score in sorted(record.marker_scores, key=lambda score: score.at):
        latest.setdefault(score.code, {})[score.marker] = score
    return latest


def marking_of(
    essay: Essay, latest: Mapping[str, Mapping[str, MarkerScore]], dealt: Sequence[str]
) -> Marking:
    given = latest.get(essay.code, {})
    scores = [
        score
        for _, score in sorted(given.items())
        if score.score is not None and essay.is_version(score.version)
    ]
    # A sheet under any name stands in for one marker.
    silent = [marker for marker in dealt if marker not in {score.marker for score in scores}]
    return Marking(scores, silent if len(scores) < len(dealt) else [])
