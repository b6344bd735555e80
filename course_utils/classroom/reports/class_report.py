"""One page on the whole class: the spread, each question, and what to reteach."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from course_utils import bank
from course_utils.bank.shared_mistakes import is_typing_slip
from course_utils.charts.panel import Panel, number
from course_utils.charts.still import panel_address
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.record.marks import QuestionMark, Status, StudentGrade
from course_utils.classroom.reports import pages
from course_utils.classroom.submissions.students import Student
from course_utils.marking.exercise import Exercise
from course_utils.student.result import in_words

_MOST_TOPICS = 6
_FEWEST_TRIES = 3
# A question that this share of the class left blank is a topic too.
_MOSTLY_SKIPPED = 0.3


@dataclass(frozen=True)
class QuestionRow:
    exercise: Exercise
    # The share of its marks that the class lost. None until all are marked.
    lost: float | None
    discrimination: str
    skipped: int


@dataclass(frozen=True)
class Topic:
    name: str
    students: list[Student]
    exercise: Exercise
    questions: str
    reading: str
    message: str


@dataclass(frozen=True)
class MissedLine:
    exercise: Exercise
    line: str
    missed: int
    # How many marked answers had this line in their rubric.
    marked: int


def status_counts(grades: Sequence[StudentGrade]) -> str:
    counts = Counter(grade.status for grade in grades).most_common()
    return f"Students: {len(grades)} ({', '.join(f'{n} {status}' for status, n in counts)})"


def solved_by_nobody(grades: Sequence[StudentGrade]) -> list[str]:
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    for mark in (mark for grade in grades for mark in grade.marks):
        statuses[mark.exercise.id][mark.answer.result.status] += 1
    return [
        name for name, n in statuses.items() if n["wrong"] >= _FEWEST_TRIES and not n["correct"]
    ]


def page(
    assignment: Assignment, grades: Sequence[StudentGrade], feedback: Mapping[str, str]
) -> str:
    """`feedback` has the address of each student's page."""
    scripts = [grade.marks for grade in grades if grade.marks]
    return pages.render(
        "class_report.html",
        title=assignment.title,
        site=assignment.settings.site.rstrip("/"),
        statuses=status_counts(grades),
        spread=_spread(grades, assignment.max_score) if scripts else None,
        questions=[
            question_statistics(scripts, i) for i in range(len(assignment.marked)) if scripts
        ],
        missed=_missed_lines(scripts),
        unsolved=solved_by_nobody(grades),
        topics=_topics([grade for grade in grades if grade.marks]),
        grades=sorted(grades, key=lambda grade: not _needs_a_look(grade)),
        attention=sum(map(_needs_a_look, grades)),
        pages=feedback,
    )


def _needs_a_look(grade: StudentGrade) -> bool:
    return grade.status not in (Status.GRADED, Status.PENDING, Status.EXCUSED) or bool(
        grade.resemblances
    )


def question_statistics(scripts: Sequence[Sequence[QuestionMark]], index: int) -> QuestionRow:
    marked = [marks for marks in scripts if marks[index].score is not None]
    own = [marks[index].score or 0.0 for marks in marked]
    rest = [round(_so_far(marks) - score, 9) for marks, score in zip(marked, own, strict=True)]
    discrimination = "undefined"
    if len(set(own)) > 1 and len(set(rest)) > 1:
        discrimination = number(statistics.correlation(own, rest), 2)
    waiting = len(marked) < len(scripts)
    return QuestionRow(
        scripts[0][index].exercise,
        None if waiting else 1 - statistics.fmean(own) / scripts[0][index].out_of,
        "pending" if waiting else discrimination,
        sum(marks[index].answer.result.status == "not_attempted" for marks in scripts),
    )


def _missed_lines(scripts: Sequence[Sequence[QuestionMark]]) -> list[MissedLine]:
    missed: Counter[tuple[Exercise, str]] = Counter()
    marked: Counter[tuple[Exercise, str]] = Counter()
    for mark in (mark for marks in scripts for mark in marks):
        if mark.essay and mark.marking and (agreed := mark.marking.agreed):
            rubric = mark.exercise.rubric_for(mark.essay.task)
            marked.update((mark.exercise, line) for line in rubric)
            missed.update((mark.exercise, line) for line in rubric if line in agreed.missed)
    return [MissedLine(*key, count, marked[key]) for key, count in missed.most_common(_MOST_TOPICS)]


def _so_far(marks: Sequence[QuestionMark]) -> float:
    return sum(mark.score or 0.0 for mark in marks)


def _spread(grades: Sequence[StudentGrade], most: float) -> dict[str, str]:
    totals = [
        _so_far(grade.marks) if grade.score is None else grade.score
        for grade in grades
        if grade.marks or grade.score is not None
    ]
    # Bars of whole points, since marks bunch on them and uneven bars would show false peaks.
    width = math.ceil(most / 12) if most >= 5 else most / 5
    counts, edges = np.histogram(
        np.minimum(totals, most - 1e-9), np.arange(0, most + width * 0.999, width)
    )
    top = max(5, counts.max() * 1.15)
    panel = Panel(
        (0, edges[-1]), (0, top), f"Points out of {most:g}", "Students", width=640, height=240
    )
    panel.boxes(edges[:-1][counts > 0], 0, edges[1:][counts > 0], counts[counts > 0], "model")
    low, middle, high = map(number, np.percentile(totals, [25, 50, 75]))
    summary = f"The median is {middle} out of {most:g}, and the middle half scored {low} to {high}."
    if any(mark.score is None for grade in grades for mark in grade.marks):
        summary += " Written answers that are still to be marked count for nothing here."
    return {"summary": summary, "image": panel_address(panel)}


def _topics(grades: Sequence[StudentGrade]) -> list[Topic]:
    made: dict[str, list[tuple[Student, QuestionMark]]] = defaultdict(list)
    skipped: dict[Exercise, list[tuple[Student, QuestionMark]]] = defaultdict(list)
    for grade in grades:
        for mark in grade.marks:
            result = mark.answer.result
            if result.status == "not_attempted":
                skipped[mark.exercise].append((grade.student, mark))
            elif result.mistake and not is_typing_slip(result.mistake):
                made[result.mistake].append((grade.student, mark))
    blank = [cases for cases in skipped.values() if len(cases) >= _MOSTLY_SKIPPED * len(grades)]
    mistakes = [_topic(in_words(name), cases) for name, cases in sorted(made.items())]
    topics = sorted(mistakes, key=lambda topic: -len(topic.students))[:_MOST_TOPICS]
    topics += [_topic("not attempted", cases) for cases in blank]
    return sorted(topics, key=lambda topic: -len(topic.students))


def _topic(name: str, cases: list[tuple[Student, QuestionMark]]) -> Topic:
    places = Counter(mark.exercise for _, mark in cases).most_common()
    exercise = places[0][0]
    result = next(mark.answer.result for _, mark in cases if mark.exercise is exercise)
    return Topic(
        name,
        list(dict.fromkeys(student for student, _ in cases)),
        exercise,
        ", ".join(f"“{each.title}” ({count})" for each, count in places),
        bank.where_taught(exercise, result.mistake),
        result.message.partition("\n\n")[0] if result.mistake else "",
    )
