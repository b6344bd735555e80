"""Whether a project's mark can turn on chance, and what marking costs: `python -m benchmarks.projects`."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import click
import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression, QuantileRegressor

from course_utils import bank
from course_utils.marking.exercise import Variant
from course_utils.marking.projects.model import Model
from course_utils.marking.projects.project import Rules
from tools.answering import typed

PROJECTS = ("clinic", "bakery", "repair")
Predict = Callable[[Any, Any], np.ndarray]


def _fitted(estimator: Any, rules: Rules, *, every_column: bool = False) -> Predict:
    def predict(past: Any, new: Any) -> np.ndarray:
        names = [name for name in new if name not in ("patient", "hospital", "fleet")]
        features = names if every_column else list(rules.features)
        return estimator.fit(past[features], past[rules.target]).predict(new[features])

    return predict


def sensible_models(rules: Rules) -> dict[str, Predict]:
    if rules.cost.kind == "linear":
        quantile = rules.cost.quantile
        linear = QuantileRegressor(quantile=quantile, alpha=0)
        trees = HistGradientBoostingRegressor(loss="quantile", quantile=quantile, max_depth=3)
    else:
        linear = LinearRegression()
        trees = HistGradientBoostingRegressor(loss="poisson", max_depth=3, max_iter=40)
    return {
        "a linear model, on every known column": _fitted(linear, rules, every_column=True),
        "small boosted trees": _fitted(trees, rules, every_column=True),
    }


def poor_models(rules: Rules) -> dict[str, Predict]:
    """Those that have learned nothing, and the one that falls into the project's trap."""
    right = sensible_models(rules)["a linear model, on every known column"]

    def from_shuffled_targets(past: Any, new: Any) -> np.ndarray:
        shuffled = np.random.default_rng(0).permutation(past[rules.target])
        return right(past.assign(**{rules.target: shuffled}), new)

    def from_logarithms(past: Any, new: Any) -> np.ndarray:
        logged = past.assign(**{rules.target: np.log(past[rules.target])})
        return np.exp(_fitted(LinearRegression(), rules)(logged, new))

    poor = {
        "chance: trained on shuffled targets": from_shuffled_targets,
        "chance: the best constant": lambda past, new: np.full(
            len(new), rules.cost.best_constant(past[rules.target].to_numpy())
        ),
    }
    if rules.most_too_low:
        poor["trap: squared error"] = _fitted(LinearRegression(), rules)
        poor["trap: squared error, every known column"] = _fitted(
            LinearRegression(), rules, every_column=True
        )
    if rules.total_within:
        poor["trap: absolute error"] = _fitted(QuantileRegressor(alpha=0), rules)
        poor["trap: logarithms"] = from_logarithms
    return poor


def _passes(exercise: Model, predict: Predict, task: Variant) -> bool:
    # The refits for the picture have no part in the mark.
    seen = replace(exercise.probe(task), methods={}).observe(predict)
    return exercise.judge(seen, task).status == "correct"


def _outcomes(project: str, student: int) -> Iterator[tuple[str, bool]]:
    estimate = bank.exercise(f"{project}_estimate")
    task = estimate.personal(f"student {student}", "homework")
    yield "a right method", typed(estimate, estimate.posed(task).solution, task).status == "correct"
    model = bank.exercise(f"{project}_model")
    assert isinstance(model, Model)
    task = model.personal(f"student {student}", "homework")
    yield "the model answer", typed(model, model.posed(task).solution, task).status == "correct"
    rules = model.rules(task)
    for name, predict in (sensible_models(rules) | poor_models(rules)).items():
        yield name, _passes(model, predict, task)


def passes(project: str, students: int) -> dict[str, int]:
    """How many students pass with each kind of answer."""
    counts: dict[str, int] = {}
    for student in range(students):
        for name, has_passed in _outcomes(project, student):
            counts[name] = counts.get(name, 0) + has_passed
    return counts


def cpu_seconds(project: str, students: int = 10) -> float:
    """To run and mark one student's model answers, once the libraries are loaded."""
    began = time.process_time()
    for student in range(students):
        for exercise in (bank.exercise(f"{project}_{part}") for part in ("estimate", "model")):
            task = exercise.personal(f"timed {student}", "homework")
            typed(exercise, exercise.posed(task).solution, task)
    return (time.process_time() - began) / students


@click.command()
@click.option("--students", default=200)
@click.argument("projects", nargs=-1, type=click.Choice(PROJECTS))
def main(students: int, projects: tuple[str, ...]) -> None:
    for project in projects or PROJECTS:
        for name, count in passes(project, students).items():
            print(f"{project:7} {name:42} passes for {count} of {students}")
        print(f"{project:7} {cpu_seconds(project):.2f} CPU seconds to mark", flush=True)


if __name__ == "__main__":
    main()
