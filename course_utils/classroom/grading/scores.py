"""The rules that turn verdicts, and what people typed, into marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.grading import written
from course_utils.classroom.grading.judge import Judgement, Verdict
from course_utils.classroom.grading.overrides import ACCEPT, TOTAL, Overrides
from course_utils.classroom.grading.written import Essay, Marked
from course_utils.classroom.submissions.roster import Student
from course_utils.marking.exercise import Exercise
from course_utils.tables.writing import shown


class Status(StrEnum):
    GRADED = "graded"  # the only one that is uploaded
    PENDING = "pending"
    REVIEW = "review"
    UNMATCHED = "unmatched"
    UNREADABLE = "unreadable"
    MISSING = "missing"


@dataclass(slots=True)
class Mark:
    exercise: Exercise
    verdict: Verdict
    out_of: float
    # None while a written answer waits to be marked.
    score: float | None
    remark: str = ""
    essay: Essay | None = None
    is_overridden: bool = False
    # Where markers gave an essay different scores.
    disputed: Sequence[Marked] = ()


@dataclass
class Grade:
    student: Student
    status: Status
    score: float | None = None
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # For the instructor alone, and of no effect on the mark.
    resemblances: list[str] = field(default_factory=list)


def grade(
    assignment: Assignment,
    student: Student,
    judgement: Judgement | None,
    essay_marks: Mapping[str, Sequence[Marked]],
    overrides: Overrides,
    *,
    stale: str = "",
) -> Grade:
    made = Grade(student, Status.UNREADABLE if student.files else Status.MISSING)
    made.notes, made.doubts = list(student.notes), list(student.doubts)
    if judgement:
        made.marks = [
            _mark(assignment, student, e, judgement.verdicts[e.id], essay_marks, overrides)
            for e in assignment.marked
        ]
        _total(made, judgement, accepted=ACCEPT in overrides.marks)
    elif overrides.marks.keys() - {TOTAL}:
        made.doubts.append("With no notebook to grade, only an override of the total applies.")
    if total := overrides.marks.get(TOTAL):
        made.status, made.score = Status.GRADED, total.points
        made.notes.append(f"The instructor set the total: {total.reason}")
    for change in overrides.adjustments:
        kind = "Penalty" if change.points < 0 else "Bonus"
        made.notes.append(f"{kind} of {shown(abs(change.points))}: {change.reason}")
    if made.score is not None:
        made.score = max(0.0, made.score + sum(change.points for change in overrides.adjustments))
    if stale:
        made.status = Status.REVIEW
        made.doubts.append(f"The overrides were made {stale}. Edit or add one to confirm them.")
    if not student.enrolled:
        made.status = Status.UNMATCHED
        made.doubts.append(
            "This student is not in the gradebook. If they are, under another ID, call the file ID.ipynb."
        )
    return made


def _total(made: Grade, judgement: Judgement, *, accepted: bool) -> None:
    made.notes += judgement.notes
    standing = [mark for mark in made.marks if not mark.is_overridden]
    if not judgement.finished:
        made.doubts.append("The notebook could not be run to its end.")
    elif all(mark.verdict.result.status == "not_attempted" for mark in made.marks):
        made.notes.append("No question was attempted.")
        if judgement.notes or made.student.notes:
            made.doubts.append("No answer was found, which may be an accident.")
    elif not any(mark.score is None or mark.score > 0 for mark in made.marks):
        made.notes.append("No answer earned marks. The feedback gives each reason.")
    if judgement.finished:
        held = defaultdict(list)
        for mark in standing:
            held[mark.verdict.hold].append(mark.exercise.id)
        made.doubts += [
            f"{', '.join(names)} lost marks, but {why}." for why, names in held.items() if why
        ]
    made.doubts += _other_numbers(standing)
    for mark in standing:
        if mark.disputed:
            each = ", ".join(f"{shown(m.share * mark.out_of)} in {m.sheet}" for m in mark.disputed)
            made.doubts.append(f"Markers disagree on {mark.exercise.id}: {each}.")
    scores = [mark.score for mark in made.marks if mark.score is not None]
    waiting = len(scores) < len(made.marks)
    if made.doubts and not accepted:
        made.status = Status.REVIEW
    else:
        made.status = Status.PENDING if waiting else Status.GRADED
    if not waiting and (judgement.finished or accepted):
        made.score = float(sum(scores))


def _other_numbers(marks: Sequence[Mark]) -> list[str]:
    """One number is often right for some other task by luck. A list, or two answers, seldom are."""
    fitting = [mark for mark in marks if mark.verdict.fits]
    if len(fitting) < 2 and not any(mark.verdict.answer.startswith("[") for mark in fitting):
        return []
    names = ", ".join(mark.exercise.id for mark in fitting)
    return [
        f"Wrong for this ID, but right for other numbers or tasks: {names}. Was the ID changed?"
    ]


def _mark(
    assignment: Assignment,
    student: Student,
    exercise: Exercise,
    verdict: Verdict,
    essay_marks: Mapping[str, Sequence[Marked]],
    overrides: Overrides,
) -> Mark:
    mark = Mark(
        exercise, verdict, assignment.points(exercise), assignment.earned(exercise, verdict.result)
    )
    if verdict.result.status == "written":
        mark.essay = written.essay(assignment, student, exercise, verdict.answer)
        given = essay_marks.get(mark.essay.code, ())
        if agreed := written.agreed(given):
            mark.score, mark.remark = agreed.share * mark.out_of, agreed.comment
        else:
            mark.score, mark.disputed = None, given
    if change := overrides.marks.get(exercise.id):
        mark.score, mark.remark, mark.is_overridden = change.points, change.reason, True
    return mark
