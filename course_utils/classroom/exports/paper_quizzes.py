"""Printable quizzes with their keys. Every copy tests the same skills, for the same points."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from course_utils import bank
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.exports import quiz_tasks
from course_utils.classroom.reports import pages
from course_utils.marking.choice import Choice
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, Variant
from course_utils.marking.lesson import Outcome
from course_utils.marking.number import Number
from course_utils.student.compare import written
from course_utils.student.givens import listed_lines

T = TypeVar("T")

USUAL_MINUTES = 20
_MINUTES_BY_LEVEL = {1: 3, 2: 4, 3: 6}
_MINUTES_A_QUESTION = 1.5
_SHARE_FOR_EXERCISES = 0.7
_POINTS_A_QUESTION = 0.5
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Browsers cannot start a copy on a new sheet, so the pages are filled here, with room to spare.
_LINES_A_PAGE = 50
_CHARACTERS_A_LINE = 90
_LINES_FOR_WORKING = 6


@dataclass(frozen=True)
class Problem:
    points: float
    # Markdown.
    text: str
    numbers: list[str]
    options: list[str]
    key: str
    # Wrong answers that earn part of the points, with those points.
    slips: list[tuple[str, float]]

    @property
    def lines(self) -> float:
        """How much of a page it takes, at most."""
        paragraphs = [" ".join(p.split()) for p in self.text.replace("\n-", "\n\n-").split("\n\n")]
        texts = [*paragraphs, *self.numbers, *self.options]
        wrapped = sum(math.ceil(len(text) / _CHARACTERS_A_LINE) for text in texts)
        tall = self.text.count("\n|") + self.text.count("$$")
        return (
            2 + wrapped + tall + len(paragraphs) / 3 + (0 if self.options else _LINES_FOR_WORKING)
        )


@dataclass(frozen=True)
class Quiz:
    number: int
    problems: list[Problem]

    @property
    def points(self) -> float:
        return sum(problem.points for problem in self.problems)

    @property
    def pages(self) -> list[list[tuple[int, Problem]]]:
        """An even number of them, so that no sheet holds parts of two copies."""
        filled: list[list[tuple[int, Problem]]] = [[]]
        for number, problem in enumerate(self.problems, 1):
            if filled[-1] and sum(p.lines for _, p in filled[-1]) + problem.lines > _LINES_A_PAGE:
                filled.append([])
            filled[-1].append((number, problem))
        return filled + [[]] * (len(filled) % 2)


def export(assignment: Assignment, choices: quiz_tasks.Choices) -> dict[str, bytes]:
    exercises, outcomes = _chosen(assignment, choices)
    if not (exercises or outcomes):
        raise quiz_tasks.nothing_to_ask()
    with assignment.in_folder():
        tasks = {e: quiz_tasks.tasks(assignment, e, choices.copies) for e in exercises}
        quizzes = []
        for copy in range(choices.copies):
            problems = [_exercise(assignment, e, tasks[e][copy], copy) for e in exercises]
            problems += [_question(assignment, outcome, copy) for outcome in outcomes]
            quizzes.append(Quiz(copy + 1, problems))
    taken = minutes_needed(assignment, choices)
    values = {"title": assignment.title, "quizzes": quizzes, "minutes": taken}
    names = ("quizzes", "keys")
    return {f"paper/{name}.html": pages.render(f"{name}.html", **values).encode() for name in names}


def minutes_needed(assignment: Assignment, choices: quiz_tasks.Choices) -> int:
    exercises, outcomes = _chosen(assignment, choices)
    return math.ceil(_minutes(exercises) + _MINUTES_A_QUESTION * len(outcomes))


def _chosen(
    assignment: Assignment, choices: quiz_tasks.Choices
) -> tuple[list[Exercise], list[Outcome]]:
    """As many as fit the time, from each lesson in turn."""
    minutes = choices.minutes or USUAL_MINUTES
    candidates = quiz_tasks.exercises_of(assignment, choices)
    homes = dict.fromkeys(map(bank.lesson_of, candidates))
    by_lesson = [[e for e in candidates if bank.lesson_of(e) is home] for home in homes]
    lessons = quiz_tasks.lessons_of(assignment, choices)
    outcomes = list(_in_turn([[o for o in lesson.outcomes if o.exam] for lesson in lessons]))
    room = max(_SHARE_FOR_EXERCISES * minutes, minutes - _MINUTES_A_QUESTION * len(outcomes))
    exercises: list[Exercise] = []
    for exercise in _in_turn(by_lesson):
        if _minutes([*exercises, exercise]) <= room:
            exercises.append(exercise)
    count = int((minutes - _minutes(exercises)) / _MINUTES_A_QUESTION)
    return sorted(exercises, key=candidates.index), outcomes[:count]


def _in_turn(lists: Sequence[Sequence[T]]) -> Iterator[T]:
    return (item for turn in zip_longest(*lists) for item in turn if item is not None)


def _minutes(exercises: Sequence[Exercise]) -> int:
    return sum(_MINUTES_BY_LEVEL[exercise.level] for exercise in exercises)


def _exercise(assignment: Assignment, exercise: Exercise, task: Variant, copy: int) -> Problem:
    points = quiz_tasks.points(assignment, exercise)
    question = exercise.question_text(personal=task.twist is not None)
    text = f"{question}\n\n{exercise.task_text(task)}".strip()
    numbers = listed_lines(task.givens)
    if isinstance(exercise, Choice):
        options = Draw(assignment.digest("paper", exercise.id, copy)).shuffled(exercise.options)
        right = [exercise.check(option.key, task).status for option in options].index("correct")
        return Problem(points, text, numbers, [o.text for o in options], _LETTERS[right], [])
    assert isinstance(exercise, Number)
    answer, *mistakes = quiz_tasks.known_answers(assignment, exercise, task)

    def shown(known: quiz_tasks.KnownAnswer) -> str:
        return written(known.value.round(exercise.decimals + 1).squeeze())

    key = f"{shown(answer)} (± {exercise.tolerance.absolute:.1g})"
    slips = [(shown(each), points * each.share) for each in mistakes if each.share]
    return Problem(points, text, numbers, [], key, slips)


def _question(assignment: Assignment, outcome: Outcome, copy: int) -> Problem:
    """Neighbouring copies get different questions on the skill."""
    questions = Draw(assignment.digest("paper", outcome.id)).shuffled(outcome.exam)
    question = questions[copy % len(questions)]
    answers = Draw(assignment.digest("paper", question.id, copy)).shuffled(question.answers)
    right = [answer.right for answer in answers].index(True)
    text = question.text.replace("$", "\\$").replace("\\\\$", "\\$")
    return Problem(_POINTS_A_QUESTION, text, [], [a.text for a in answers], _LETTERS[right], [])
