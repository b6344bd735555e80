"""Read a personal task as a student would: from its text alone, with plain Python."""

import re
from statistics import fmean, median

from course_utils import bank

_NUMBER = r"\d+(?:\.\d+)?"
_TASKS_WITHOUT_NEWS = 80


def homework_tasks(exercise):
    """Cards and their tasks, drawn until a long run of them has brought no new twist."""
    tasks = []
    first_seen = {}
    while len(tasks) < max(first_seen.values(), default=0) + _TASKS_WITHOUT_NEWS:
        task = exercise.personal(len(tasks), "homework")
        first_seen.setdefault(task.twist.words, len(tasks))
        tasks.append((exercise.task_text(task), task))
    assert len(first_seen) >= 4
    return tasks


def homework_cards(name):
    """Each task of an exercise, with the first line of its card and the numbers in that line."""
    exercise = bank.exercise(name)
    for card, task in homework_tasks(exercise):
        line = card.partition("\n")[0]
        yield exercise, task, line, numbers_in(line.replace(",", ""))


def is_right(exercise, answer, task):
    return exercise.check(answer, task).status == "correct"


def assert_solved_from_every_card(name, solve):
    """`solve` takes the text of a card, and the numbers that come with it."""
    exercise = bank.exercise(name)
    for card, task in homework_tasks(exercise):
        assert is_right(exercise, solve(card, **task.givens), task), card


def varied_exercises(lesson):
    return {e.id for e in bank.lesson(lesson).exercises if e.twists and not e.by_hand}


def numbers_in(card):
    """The constants in a card's own words, without its example."""
    found = re.findall(_NUMBER, card.partition("For example")[0])
    return [float(number) if "." in number else int(number) for number in found]


def number_in(card, pattern):
    """The number that stands where `pattern` has a #."""
    return float(re.search(pattern.replace("#", f"({_NUMBER})"), card)[1])


def metric_in(text):
    """The metric that the card names, as a function of a list of residuals."""
    if found := re.search(r"positive residual costs (\S+) times .* negative one (\S+) times", text):
        above, below = map(float, found.groups())
        return lambda e: fmean(above * r if r > 0 else below * abs(r) for r in e)
    if found := re.search(r"Huber loss with δ = (\d+)", text):
        delta = int(found[1])
        return lambda e: fmean(r * r - max(abs(r) - delta, 0) ** 2 for r in e) / 2
    named = {
        "MAE": lambda e: fmean(map(abs, e)),
        "MSE": lambda e: fmean(r * r for r in e),
        "RMSE": lambda e: fmean(r * r for r in e) ** 0.5,
        "median absolute error": lambda e: median(map(abs, e)),
        "mean residual": fmean,
    }
    (name,) = (name for name in named if re.search(rf"\b{name}\b", text))
    return named[name]
