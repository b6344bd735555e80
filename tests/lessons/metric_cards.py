"""Read a personal task as a student would: from its text alone, with plain Python."""

import re
from statistics import fmean, median


def homework_tasks(exercise, count):
    """One task for each of the exercise's `count` homework twists."""
    tasks = {}
    for seed in range(300):
        task = exercise.personal(seed, "homework")
        tasks.setdefault(task.twist.words, task)
        if len(tasks) == count and seed > 60:
            break
    assert len(tasks) == count
    return [(exercise.task_text(task), task) for task in tasks.values()]


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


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


def is_right(exercise, answer, task):
    return exercise.check(answer, task).status == "correct"
