"""From facts to marks. Nothing here reads a file or a clock, or changes the record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from msgspec.structs import replace

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging.judge import CheckedAnswer, CheckedNotebook
from course_utils.classroom.record import decisions, essays
from course_utils.classroom.record.essays import Essay, Marking
from course_utils.classroom.record.facts import (
    ACCEPT,
    BONUS,
    EVERYBODY,
    EXCUSED,
    KINDS,
    PENALTY,
    TOTAL,
    Asked,
    Decision,
    Record,
    Shown,
)
from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.classroom.submissions.students import Student
from course_utils.marking.exercise import Exercise
from course_utils.tables.writing import shown


class Status(StrEnum):
    GRADED = "graded"
    EXCUSED = "excused"
    # None of the rest is ever uploaded.
    PENDING = "pending"
    REVIEW = "review"
    UNMATCHED = "unmatched"
    UNREADABLE = "unreadable"
    MISSING = "missing"


@dataclass(slots=True)
class QuestionMark:
    exercise: Exercise
    answer: CheckedAnswer
    out_of: float
    # None while a written answer waits to be marked.
    score: float | None
    remark: str = ""
    is_overridden: bool = False
    essay: Essay | None = None
    marking: Marking | None = None

    @property
    def has_lost_marks(self) -> bool:
        return self.score is not None and self.score < self.out_of


@dataclass
class StudentGrade:
    student: Student
    result: Shown
    status: Status = Status.MISSING
    score: float | None = None
    marks: list[QuestionMark] = field(default_factory=list)
    # For the student too.
    notes: list[str] = field(default_factory=list)
    # The rest is for the instructor alone. These are the holds that nobody has answered.
    holds: list[Hold] = field(default_factory=list)
    score_if_accepted: float | None = None
    decisions: list[Decision] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    resemblances: list[str] = field(default_factory=list)


class Marks:
    def __init__(
        self, assignment: Assignment, record: Record, checked: Mapping[Student, CheckedNotebook]
    ) -> None:
        self._assignment = assignment
        self._record = record
        self._checked = checked
        self._scores = essays.latest_scores(record)
        self._questions = {
            exercise.id: Asked(assignment.asked[exercise.id], assignment.points(exercise))
            for exercise in assignment.marked
        }

    def grade(self, student: Student) -> StudentGrade:
        return self.grade_with(student, self._decisions_on(student))

    def shared_grade(self, student: Student) -> StudentGrade:
        """What the whole team may be told: only decisions that were made for every member count."""

        def said(decision: Decision) -> object:
            return replace(decision.row, student="")

        common = [
            decision
            for decision in self._decisions_on(student)
            if all(said(decision) in map(said, self._decisions_on(m)) for m in student.team)
        ]
        return self.grade_with(student, common)

    def grade_with(self, student: Student, decided: Sequence[Decision]) -> StudentGrade:
        batch = max((file.arrival.batch for file in student.files), default=0)
        grade = StudentGrade(student, Shown(student.work, batch, self._questions))
        grade.notes = list(student.notes)
        checked = self._checked.get(student)
        grade.decisions = _in_force(decided, self._questions, has_notebook=checked is not None)
        last = {decision.row.question: decision for decision in grade.decisions}
        holds = list(student.holds)
        if checked:
            grade.marks = self._marks(student, checked, last)
            grade.notes += _notes(checked, grade.marks)
            holds += _holds_on_answers(checked, grade.marks, student)
        holds += _holds_on_decisions(grade)
        grade.holds = [hold for hold in holds if not _is_answered(hold, grade, decided)]
        self._add_up(grade, checked, last)
        grade.status = _status(grade, last)
        grade.remarks = _remarks(grade)
        if not checked and any(
            d.row.question not in KINDS and d.student == student.id for d in decided
        ):
            grade.remarks.append(
                "With no notebook to grade, only an override of the total applies."
            )
        scores = {mark.exercise.id: mark.score for mark in grade.marks}
        grade.result = replace(
            grade.result, holds=holds, status=grade.status.value, score=grade.score, scores=scores
        )
        return grade

    def _decisions_on(self, student: Student) -> list[Decision]:
        return [d for d in self._record.decisions if d.student in (student.id, EVERYBODY)]

    def _marks(
        self, student: Student, checked: CheckedNotebook, last: Mapping[str, Decision]
    ) -> list[QuestionMark]:
        written = {e.exercise: e for e in essays.of_student(self._assignment, student, checked)}
        marks = []
        for exercise in self._assignment.marked:
            answer = checked.answers[exercise.id]
            earned = self._assignment.earned(exercise, answer.result)
            mark = QuestionMark(exercise, answer, self._questions[exercise.id].points, earned)
            if essay := written.get(exercise):
                dealt = self._record.dealt.get(essay.code, ())
                mark.essay = essay
                mark.marking = essays.marking_of(essay, self._scores, dealt)
                agreed = mark.marking.agreed
                mark.score = agreed.share * mark.out_of if agreed else None
                mark.remark = mark.marking.comment if agreed else ""
            if override := last.get(exercise.id):
                mark.score = override.row.points(mark.out_of)
                mark.remark = override.row.reason
                mark.is_overridden = True
            marks.append(mark)
        return marks

    def _add_up(
        self, grade: StudentGrade, checked: CheckedNotebook | None, last: Mapping[str, Decision]
    ) -> None:
        most = self._assignment.max_score
        scores = [mark.score for mark in grade.marks if mark.score is not None]
        total = float(sum(scores)) if checked and len(scores) == len(grade.marks) else None
        if TOTAL in last:
            total = last[TOTAL].row.points(most)
            grade.notes.append(f"The instructor set the total: {last[TOTAL].row.reason}")
        adjustment = 0.0
        for row in (d.row for d in grade.decisions if d.row.question in (PENALTY, BONUS)):
            adjustment += row.points(most) * (-1 if row.question == PENALTY else 1)
            grade.notes.append(f"{row.question.title()} of {shown(row.points(most))}: {row.reason}")
        if EXCUSED in last:
            grade.notes.append(f"Excused: {last[EXCUSED].row.reason}")
        elif total is not None:
            grade.score_if_accepted = max(0.0, total + adjustment)
        if not any(hold.cause == Cause.UNFINISHED for hold in grade.holds):
            grade.score = grade.score_if_accepted


def _in_force(
    decided: Sequence[Decision], questions: Mapping[str, Asked], *, has_notebook: bool
) -> list[Decision]:
    """Penalties and bonuses add up. Of any other kind, a later row replaces an earlier one."""

    def applies(decision: Decision) -> bool:
        kind = decision.row.question
        if kind not in KINDS:
            return has_notebook and kind in questions
        # A row for the whole class gives no mark to a student who handed nothing in.
        return has_notebook or decision.student != EVERYBODY or kind == EXCUSED

    applying = list(filter(applies, decided))
    last = {decision.row.question: decision for decision in applying}
    return [d for d in applying if d.row.question in (PENALTY, BONUS) or last[d.row.question] is d]


def _notes(checked: CheckedNotebook, marks: Sequence[QuestionMark]) -> list[str]:
    if not checked.finished:
        return checked.notes
    if _is_all_blank(marks):
        return [*checked.notes, "No question was attempted."]
    if all(mark.score == 0 for mark in marks):
        return [*checked.notes, "No answer earned marks. The feedback gives each reason."]
    return checked.notes


def _is_all_blank(marks: Sequence[QuestionMark]) -> bool:
    return all(mark.answer.result.status == "not_attempted" for mark in marks)


def _holds_on_answers(
    checked: CheckedNotebook, marks: Sequence[QuestionMark], student: Student
) -> list[Hold]:
    if not checked.finished:
        return [Hold(Cause.UNFINISHED, "The notebook could not be run to its end.")]
    standing = [mark for mark in marks if not mark.is_overridden]
    holds = [m.answer.hold for m in standing if m.answer.hold and m.has_lost_marks]
    if _is_all_blank(marks) and (checked.notes or any(file.problem for file in student.files)):
        holds.append(Hold(Cause.NO_ANSWER_FOUND, "No answer was found, which may be an accident."))
    fitting = [mark for mark in standing if mark.answer.fits]
    # One short number is often right for some other task by chance. Two seldom are.
    if len(fitting) > 1 or any(mark.answer.fit_is_telling for mark in fitting):
        text = (
            "the work is right for another task or other numbers, so the ID may have been changed"
        )
        unheld = [mark for mark in fitting if not mark.answer.hold]
        holds += [Hold(Cause.OTHER_TASK, text, mark.exercise.id) for mark in unheld]
    for mark in standing:
        if mark.marking and mark.marking.is_disputed:
            each = (f"{shown(s.share * mark.out_of)} from {s.marker}" for s in mark.marking.scores)
            text = f"Markers disagree on {mark.exercise.id}: {', '.join(each)}."
            holds.append(Hold(Cause.MARKERS_DISAGREE, text, mark.exercise.id))
    return holds


def _holds_on_decisions(grade: StudentGrade) -> list[Hold]:
    has_total = any(decision.row.question == TOTAL for decision in grade.decisions)
    holds = []
    for decision in grade.decisions:
        kind = decision.row.question
        if kind == ACCEPT or (has_total and kind not in KINDS):
            continue
        if change := decisions.outdated(decision, grade.result):
            text = (
                f"The override of {kind} was made {change}. To withdraw it, delete its row. To keep "
                "it for the present work and points, add a new accept row."
            )
            holds.append(Hold(Cause.OLD_DECISION, text, kind))
    return holds


def _is_answered(hold: Hold, grade: StudentGrade, decided: Sequence[Decision]) -> bool:
    # Accepting cannot choose between two markers. A total makes the choice needless.
    kinds = (TOTAL,) if hold.cause == Cause.MARKERS_DISAGREE else (TOTAL, ACCEPT)
    return any(
        decisions.answers(decision, grade.student.id, hold, grade.result)
        for decision in decided
        if decision.row.question in kinds
    )


def _status(grade: StudentGrade, last: Mapping[str, Decision]) -> Status:
    if not grade.student.enrolled:
        return Status.UNMATCHED
    if EXCUSED in last:
        is_outdated = any(hold.about == EXCUSED for hold in grade.holds)
        return Status.REVIEW if is_outdated else Status.EXCUSED
    if not grade.marks and TOTAL not in last:
        return Status.UNREADABLE if grade.student.files else Status.MISSING
    if grade.holds:
        return Status.REVIEW
    return Status.PENDING if grade.score is None else Status.GRADED


def _remarks(grade: StudentGrade) -> list[str]:
    """The open holds in sentences, and anything else that keeps the mark back."""
    remarks = []
    questions = defaultdict(list)
    for hold in grade.holds if grade.status != Status.EXCUSED else ():
        if hold.is_about_lost_marks:
            questions[hold.text].append(hold.about)
        else:
            remarks.append(hold.text)
    remarks += [f"{', '.join(names)} lost marks, but {why}." for why, names in questions.items()]
    for mark in grade.marks if grade.score is None else ():
        if mark.score is None and mark.marking and mark.marking.scores and mark.marking.awaited:
            remarks.append(f"{mark.exercise.id} waits for {' or '.join(mark.marking.awaited)}.")
    if grade.status == Status.UNMATCHED:
        remarks.append(
            "This student is not on the class list. If they are there under another ID, name the "
            "file ID.ipynb."
        )
    return remarks
