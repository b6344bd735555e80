"""Exercises as an LMS's quiz tool can mark them: one number, or one option."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from xml.etree import ElementTree

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.exports import quiz_tasks
from course_utils.marking.choice import Choice
from course_utils.marking.exercise import Exercise, Variant
from course_utils.marking.number import Number
from course_utils.student.givens import listed_lines
from course_utils.typesetting import typeset

# Takes LaTeX, and whether it stands on a line of its own.
Formula = Callable[[str, bool], str]

_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Answer:
    # An option's HTML, or a number.
    text: str
    share: float
    feedback_html: str


@dataclass(frozen=True)
class Version:
    html: str
    answers: list[Answer]
    # How far from a number an answer may be. None where the answers are options.
    tolerance: float | None = None


@dataclass(frozen=True)
class Group:
    """Each student draws one version."""

    id: str
    title: str
    points: float
    versions: list[Version]


def groups(assignment: Assignment, choices: quiz_tasks.Choices, formula: Formula) -> list[Group]:
    exercises = quiz_tasks.exercises_of(assignment, choices)
    if not exercises:
        raise quiz_tasks.nothing_to_ask()
    found = []
    with assignment.in_folder():
        for exercise in exercises:
            tasks = quiz_tasks.tasks(assignment, exercise, choices.copies)
            versions = [_version(assignment, exercise, task, formula) for task in tasks]
            points = quiz_tasks.points(assignment, exercise)
            found.append(Group(exercise.id, exercise.title, points, versions))
    return found


def _version(
    assignment: Assignment, exercise: Exercise, task: Variant, formula: Formula
) -> Version:
    question = exercise.question_text(personal=task.twist is not None)
    html = typeset(f"{question}\n\n{exercise.task_text(task)}", formula)
    html += "".join(f"<p><code>{escape(line)}</code></p>" for line in listed_lines(task.givens))
    if isinstance(exercise, Choice):
        answers = []
        for option in exercise.options:
            result = exercise.check(option.key, task)
            share = float(result.status == "correct")
            answers.append(Answer(typeset(option.text, formula), share, _feedback(result.message)))
        return Version(html, answers)
    assert isinstance(exercise, Number)
    known = quiz_tasks.known_answers(assignment, exercise, task)
    margin = exercise.tolerance.absolute
    places = range(known[0].value.size)
    # The box takes one number, so ask for the one that shows the most mistakes.
    place = max(places, key=lambda place: len(_told_apart(known, place, margin)))
    if len(places) > 1:
        html += (
            f"<p><strong>This box takes only one of your {len(places)} numbers. Type the number in "
            f"position {place + 1} of your list. The first position is 1.</strong></p>"
        )
    answers = [
        Answer(number_text(each.value.flat[place]), each.share, _feedback(each.feedback))
        for each in _told_apart(known, place, margin)
    ]
    return Version(html, answers, margin)


def _told_apart(
    known: list[quiz_tasks.KnownAnswer], place: int, margin: float
) -> list[quiz_tasks.KnownAnswer]:
    kept: list[quiz_tasks.KnownAnswer] = []
    for each in known:
        if all(
            abs(each.value.flat[place] - other.value.flat[place]) > 2 * margin for other in kept
        ):
            kept.append(each)
    return kept


def _feedback(message: str) -> str:
    """A message has no formulas, so its dollar signs are money."""
    return typeset(re.sub(r"(?<!\\)\$", r"\\$", message))


def number_text(value: float) -> str:
    return f"{round(value, 12) + 0:.12f}".rstrip("0").rstrip(".")


def child(
    parent: ElementTree.Element, path: str, text: str = "", **attributes: str
) -> ElementTree.Element:
    """Make each element of a path such as "a/b", and return the last, which gets the rest."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def xml_bytes(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root)
    text = _NOT_IN_XML.sub(" ", ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
