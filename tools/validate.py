"""What is wrong with a lesson, its exercises or its explorers, in its author's words."""

import re
from collections.abc import Iterator
from pathlib import Path

from course_utils import explorers
from course_utils.charts import validation as explorer_validation
from course_utils.marking import validation
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson, Question
from course_utils.student.givens import visible

LESSONS = Path(__file__).parent.parent / "lessons"
FEWEST_EXAM_QUESTIONS = 4


def lesson_text(lesson: Lesson) -> str:
    return (LESSONS / f"{lesson.stem}.md").read_text(encoding="utf-8")


def lesson_problems(lesson: Lesson) -> list[str]:
    exercises = [*lesson.exercises, *lesson.lead_ups]
    found = [problem for exercise in exercises for problem in validation.problems(exercise)]
    found += [*_exercise_problems(lesson), *_question_problems(lesson), *_outcome_problems(lesson)]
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
    for exercise in (*lesson.exercises, *lesson.lead_ups):
        name = f"Exercise {exercise.id!r}"
        if not _has_heading(lesson, exercise.section):
            yield f"{name}: section must be one of the lesson's ## headings."
        if exercise.explorer not in explorers.names():
            yield f"{name}: explorer must name a file in course_utils/explorers/."
        if len(exercise.hints) < 2:
            yield f"{name}: it needs two hints or more."
        if exercise in lesson.lead_ups and not exercise.begun:
            yield f"{name}: a partly worked exercise needs `begun`."
        if exercise.level == 3 and not (exercise.lead_up or exercise.by_hand):
            yield f"{name}: a hard exercise needs a lead_up."
        has_numbers = exercise.generate and visible(exercise.givens(0))
        if has_numbers and len({str(exercise.givens(seed)) for seed in range(25)}) < 12:
            yield f"{name}: generate gives too few different sets of numbers."
    levels = [exercise.level for exercise in lesson.exercises]
    if levels != sorted(levels):
        yield "List the exercises by level, the easiest first."


def _question_problems(lesson: Lesson) -> Iterator[str]:
    asked = re.findall(r'^ask\("(\w+)"\)', lesson_text(lesson), re.MULTILINE)
    if sorted(asked) != sorted(question.id for question in lesson.questions):
        yield "The lesson must `ask` each of its questions once, and no others."
    for question in (*lesson.questions, *lesson.exam_questions):
        name = f"Question {question.id!r}"
        answers = question.answers
        if sum(answer.right for answer in answers) != 1 or not all(a.why for a in answers):
            yield f"{name}: it needs one right answer, and a reason for each answer."
        if not (question.guess or _has_heading(lesson, question.section)):
            yield f"{name}: section must be the ## heading that teaches it."


def _outcome_problems(lesson: Lesson) -> Iterator[str]:
    if not (lesson.outcomes and lesson.minutes and (lesson.sheet_minutes or not lesson.number)):
        yield "It needs outcomes, minutes and sheet_minutes."
    sections = [section for outcome in lesson.outcomes for section in outcome.sections]
    for section in sections:
        if not _has_heading(lesson, section) or sections.count(section) > 1:
            yield f"{section!r} must be a ## heading, and belong to one outcome only."
    asked = [question for question in lesson.questions if not question.guess]
    items: list[Exercise | Question] = [*lesson.exercises, *lesson.lead_ups, *asked]
    for item in items:
        if item.section not in sections:
            yield f"The section of {item.id!r} belongs to no outcome."
    for outcome in lesson.outcomes:
        if lesson.number and len(outcome.exam) < FEWEST_EXAM_QUESTIONS:
            yield f"Outcome {outcome.id!r} needs {FEWEST_EXAM_QUESTIONS} exam questions or more."
        for question in outcome.exam:
            if question.section not in outcome.sections or len(question.answers) != 4:
                yield f"Question {question.id!r} needs four answers, and a section of its outcome."
