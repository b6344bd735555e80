"""`review`: a few minutes of what is due, mixed across lessons, on fresh numbers."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Question
from course_utils.practice import mastery, record, schedule
from course_utils.practice.checking import personal_task
from course_utils.practice.mastery import Grip, Idea
from course_utils.student import cards
from course_utils.student.givens import listing

MOST_QUESTIONS = 3
MOST_EXERCISES = 2
_IMPORTS = "import numpy as np\n\nfrom course_utils import check, given, hint"


def review() -> None:
    """Ask again what you missed, and what you are about to forget."""
    attempts = record.attempts_here()
    now = time.time()
    dated = schedule.upcoming(mastery.ideas(attempts))
    questions, exercises = choose([idea for at, idea in dated if at <= now])
    if not (questions or exercises):
        return cards.show("Nothing is due", _when_next([at for at, _ in dated], now), "good")
    # It grows with each answer, so every review has numbers that no earlier one had.
    number = 100 + len(attempts)
    counts = {"question": len(questions), "exercise": len(exercises)}
    listed = " and ".join(f"{n} {what}{'s' if n > 1 else ''}" for what, n in counts.items() if n)
    cards.show("Review", f"Here you have {listed}. Run `review()` again for more.", "help")
    for question in questions:
        _ask(question, number)
    for exercise in exercises:
        _set(exercise, number)
    if exercises:
        _offer_cell("\n\n\n".join([_IMPORTS, *(_cell(e, number) for e in exercises)]))
    return None


def choose(due: Sequence[Idea]) -> tuple[list[Question], list[Exercise]]:
    """One item an idea. Shaky ideas come first, and no lesson has two turns before each has one."""
    turns: Counter[tuple[bool, int]] = Counter()

    def turn(idea: Idea) -> tuple[bool, int]:
        key = idea.grip is not Grip.SHAKY, idea.section.lesson.number
        turns[key] += 1
        return key[0], turns[key]

    questions: list[Question] = []
    exercises: list[Exercise] = []
    for idea in sorted(due, key=turn):
        met = [s for s in (*idea.exercises, *idea.questions) if s.attempts]
        for standing in idea.weak or sorted(met, key=lambda s: s.attempts[-1].at):
            item = standing.item
            if isinstance(item, Question):
                if len(questions) < MOST_QUESTIONS:
                    questions.append(item)
                    break
            elif len(exercises) < MOST_EXERCISES and item not in exercises:
                exercises.append(item)
                break
    return questions, exercises


def _when_next(dates: list[float], now: float) -> str:
    if not dates:
        return "Answer some questions or exercises in your copy of the course, and come back."
    days = math.ceil((dates[0] - now) / 86400)
    return f"The next idea comes back {'within a day' if days <= 1 else f'in {days} days'}."


def _ask(question: Question, number: int) -> None:
    from course_utils.practice.questions import show_question

    answers = Draw(f"{question.id}:{number}").shuffled(question.answers)
    show_question(replace(question, answers=answers), f"review {number}")


def _set(exercise: Exercise, number: int) -> None:
    task = personal_task(exercise, number)
    text = f"#### {exercise.title}\n\n{exercise.statement(personal=True)}"
    cards.display(text, {"text/markdown": text})
    cards.show_task(exercise.task_text(task), listing(task.givens))


def _cell(exercise: Exercise, number: int) -> str:
    plain = f'given("{exercise.id}")'
    twisted = f'given("{exercise.id}", twist={number})'
    return f"# {exercise.title}\n{exercise.cell_code(None, personal=True).replace(plain, twisted)}"


def _offer_cell(code: str) -> None:
    if shell := cards.shell():
        # What `set_next_input` sends, which in JupyterLite does nothing.
        shell.payload_manager.write_payload(
            {"source": "set_next_input", "text": code, "replace": False}
        )
        cards.show("Over to you", "Put your answers in the new cell below, and run it.", "help")
    else:
        print(code)
