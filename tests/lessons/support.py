"""What the tests of several lessons share."""

import re

import numpy as np

from course_utils import bank, explorers
from course_utils.charts.motion import Session
from course_utils.marking.draw import Draw


def assert_tasks_match(name, states, by_the_words):
    """`by_the_words` takes a session, and says for each task whether its words are satisfied."""
    session = Session(explorers.load(name))
    seen = []
    for state in states:
        session.reset(state)
        ticks = [bool(task.reached(**session.state)) for task in session.explorer.tasks]
        assert ticks == by_the_words(session), state
        seen.append(ticks)
    assert np.any(seen, axis=0).all()
    assert not np.all(seen, axis=0).any()


def homework(name):
    """The exercise, and one task for each of its homework twists."""
    exercise = bank.exercise(name)
    offered = {exercise.twists[0](Draw(seed), {}) for seed in range(300)}
    wanted = {twist for twist in offered if not twist.for_practice}
    tasks = {}
    for seed in range(400):
        task = exercise.personal(seed, "homework")
        tasks.setdefault(task.twist, task)
        if tasks.keys() == wanted:
            break
    assert tasks.keys() == wanted
    return exercise, tasks.values()


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def homework_tasks(name):
    """One task for each homework twist, with its card's text."""
    exercise = bank.exercise(name)
    twists = {maker(Draw(seed), {}) for maker in exercise.twists for seed in range(400)}
    wanted = {twist.words for twist in twists if not twist.for_practice}
    tasks = {}
    for seed in range(400):
        task = exercise.personal(seed, "homework")
        tasks.setdefault(task.twist.words, task)
        if tasks.keys() == wanted:
            break
    assert tasks.keys() == wanted
    return [(task, exercise.task_text(task)) for task in tasks.values()]


def number_in(card, pattern):
    return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), card)[1])
