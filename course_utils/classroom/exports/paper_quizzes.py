"""Printable quizzes, each different, with their keys: what a chatbot can't sit."""

from dataclasses import dataclass, replace

from course_utils import bank
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.reports import pages
from course_utils.errors import CourseError
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, Variant
from course_utils.marking.lesson import Question
from course_utils.student.givens import listing

MOST_EXERCISES = 3
MOST_QUESTIONS = 4


@dataclass(frozen=True)
class Problem:
    title: str
    statement: str
    task: str
    numbers: str
    right: str


@dataclass(frozen=True)
class Quiz:
    number: int
    problems: list[Problem]
    questions: list[Question]


def export(assignment: Assignment, copies: int) -> dict[str, bytes]:
    """From the pencil exercises and the questions of the lessons that the assignment draws on."""
    lessons = [
        lesson for lesson in bank.lessons() if set(lesson.exercises) & set(assignment.marked)
    ]
    exercises = [e for e in assignment.marked if e.pencil] or [
        e for lesson in lessons for e in lesson.exercises if e.pencil
    ]
    questions = [q for lesson in lessons for q in lesson.questions if not q.guess]
    if not (exercises or questions):
        raise CourseError("Nothing here can be set on paper. Give your own exercises pencil=True.")
    with assignment.in_folder():
        quizzes = [
            _quiz(assignment, number, exercises, questions) for number in range(1, copies + 1)
        ]
    return {
        f"paper/{name}.html": pages.render(
            f"{name}.html", title=assignment.title, quizzes=quizzes
        ).encode()
        for name in ("quizzes", "keys")
    }


def _quiz(
    assignment: Assignment, number: int, exercises: list[Exercise], questions: list[Question]
) -> Quiz:
    seed = assignment.digest("paper", number)
    draw = Draw(seed)
    chosen = sorted(draw.shuffled(exercises)[:MOST_EXERCISES], key=exercises.index)
    problems = [
        Problem(
            e.title,
            e.statement_for(task),
            e.task_text(task),
            listing(task.givens),
            e.right_text(task),
        )
        for e in chosen
        for task in [
            Variant(seed, e.givens(seed)) if assignment.stored.plain else e.personal(seed, "any")
        ]
    ]
    asked = draw.shuffled(questions)[:MOST_QUESTIONS]
    return Quiz(number, problems, [replace(q, answers=draw.shuffled(q.answers)) for q in asked])
