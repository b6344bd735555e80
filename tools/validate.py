"""What is wrong with a lesson, its exercises or its explorers, in its author's words."""

import re
from collections.abc import Iterator
from pathlib import Path

from course_utils import bank, explorers
from course_utils.charts import validation as explorer_validation
from course_utils.marking import validation
from course_utils.marking.lesson import Lesson

LESSONS = Path(__file__).parent.parent / "lessons"


def lesson_text(lesson: Lesson) -> str:
    return (LESSONS / f"{lesson.stem}.md").read_text(encoding="utf-8")


def lesson_problems(lesson: Lesson) -> list[str]:
    found = [problem for exercise in lesson.exercises for problem in validation.problems(exercise)]
    found += [*_exercise_problems(lesson), *_question_problems(lesson)]
    for name in re.findall(r'^explore\("(\w+)"\)', lesson_text(lesson), re.MULTILINE):
        if name in explorers.names():
            problems = explorer_validation.problems(explorers.load(name))
            found += [f"Explorer {name!r}: {problem}." for problem in problems]
        else:
            found.append(f"There is no file course_utils/explorers/{name}.py.")
    return [f"Lesson {lesson.number:02}. {problem}" for problem in found]


def _has_heading(lesson: Lesson, heading: str) -> bool:
    return f"## {heading}\n" in lesson_text(lesson)


def _exercise_problems(lesson: Lesson) -> Iterator[str]:
    """What the course's own exercises need, beyond what an instructor's do."""
    for exercise in lesson.exercises:
        name = f"Exercise {exercise.id!r}"
        if not _has_heading(lesson, exercise.section):
            yield f"{name}: section must be one of the lesson's ## headings."
        if exercise.explorer not in explorers.names():
            yield f"{name}: explorer must name a file in course_utils/explorers/."
        if len(exercise.hints) < 2:
            yield f"{name}: it needs two hints or more."
        if not exercise.twists and exercise.needs_twists:
            yield f"{name}: it needs twists, from which personal tasks are drawn."
        if exercise.generate and len({str(exercise.givens(seed)) for seed in range(25)}) < 12:
            yield f"{name}: generate gives too few different sets of numbers."
    levels = [exercise.level for exercise in lesson.exercises]
    if levels != sorted(levels):
        yield "List the exercises by level, the easiest first."


def _question_problems(lesson: Lesson) -> Iterator[str]:
    asked = re.findall(r'^ask\("(\w+)"\)', lesson_text(lesson), re.MULTILINE)
    if sorted(asked) != sorted(question.id for question in lesson.questions):
        yield "The lesson must `ask` each of its questions once, and no others."
    for question in lesson.questions:
        name, answers = f"Question {question.id!r}", question.answers
        if sum(answer.right for answer in answers) != 1 or not all(a.why for a in answers):
            yield f"{name}: it needs one right answer, and a reason for each answer."
        home = lesson if question.taught_in is None else bank.lesson(question.taught_in)
        if not (question.guess or _has_heading(home, question.section)):
            yield f"{name}: section must be the ## heading that teaches it."
