"""The rows to be scored, with each column in its role."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.evaluation.reading import baselines, times
from course_utils.evaluation.reading.segments import Grouping, by_label
from course_utils.evaluation.reading.values import Reading, numbers_in, table_of
from course_utils.wording import printable, quoted

_MOST_MODELS = 10


@dataclass(frozen=True)
class Predictions:
    source: Path | None
    target: str
    actual: Vector
    predicted: dict[str, Vector]  # the models, then the baselines
    baselines: list[str]
    # The lower and the upper ends, by name.
    band: dict[str, Vector]
    rows: NDArray
    groups: Grouping | None
    clusters: Grouping | None
    # Each row's time as it was given, and its place among the times.
    times: NDArray | None
    steps: NDArray[np.intp] | None
    # "row", "cluster" or "block": what is resampled.
    unit: str
    notes: list[str]

    @property
    def models(self) -> list[str]:
        return [name for name in self.predicted if name not in self.baselines]


def load(
    data: Any, roles: dict[str, Any], train: Any, reading: Reading, quantile: float | None
) -> Predictions:
    """`roles` gives actual, predicted, baseline, lower, upper, by, cluster and time."""
    sources, names = _named(roles)
    (target,), rivals = names["actual"], names["baseline"]
    scored, ends = [*dict.fromkeys(names["predicted"] + rivals)], names["lower"] + names["upper"]
    _check_roles(target, scored, rivals, ends)
    table = table_of(data, sources, reading.sheet)
    numbers, kept, decimal = numbers_in(table, [target, *scored, *ends], reading)
    actual, rows, notes = numbers[target], table.rows[kept], table.notes
    predicted, band = ({name: numbers[name] for name in role} for role in (scored, ends))
    if band and (crossed := numbers[ends[0]] > numbers[ends[1]]).any():
        raise CourseError(
            f"In row {printable(rows[crossed.argmax()])}, {quoted(ends[0])} is not below "
            f"{quoted(ends[1])}. Name the lower end first."
        )
    if band and not names["predicted"]:
        predicted = {"middle of the band": (band[ends[0]] + band[ends[1]]) / 2} | predicted

    def grouping(role: str) -> Grouping | None:
        if not (name := next(iter(names[role]), None)):
            return None
        return by_label(name, table.cells[name][kept], decimal, notes, ranges=role == "by")

    groups, clusters, moments, steps = grouping("by"), grouping("cluster"), None, None
    made = {} if train is None else baselines.from_training(train, target, reading, quantile, notes)
    for name in names["time"]:
        steps = times.steps(name, moments := table.cells[name][kept], rows, decimal)
        made |= (naive := baselines.last_value(actual, steps, [groups, clusters], notes))
        if not (naive or rivals):
            notes.append(
                "Times repeat, so there is no naive baseline. For one, name each series with the by option."
            )
        clusters = clusters or times.blocks(name, steps)
    if clash := made.keys() & predicted.keys():
        raise CourseError(f"Rename the column {quoted(min(clash))}: a baseline has that name.")
    return Predictions(
        source=Path(data).expanduser() if isinstance(data, str | os.PathLike) else None,
        target=target,
        actual=actual,
        predicted=predicted | {name: np.zeros_like(actual) + value for name, value in made.items()},
        baselines=[*rivals, *made],
        band=band,
        rows=rows,
        groups=groups,
        clusters=clusters,
        times=moments,
        steps=steps,
        unit="cluster" if names["cluster"] else "block" if names["time"] else "row",
        notes=notes,
    )


def _check_roles(target: str, scored: list[str], rivals: list[str], ends: list[str]) -> None:
    if target in scored + ends:
        raise CourseError(f"{quoted(target)} is given as both the actual and the predicted values.")
    if len(set(ends)) == 1:
        raise CourseError(f"{quoted(ends[0])} is given as both ends of the band.")
    if not (set(scored) - set(rivals) or ends):
        raise CourseError("Give at least one column of predictions besides the baseline.")
    if len(scored) > _MOST_MODELS:
        raise CourseError(f"A report compares up to {_MOST_MODELS} models, not {len(scored)}.")


def _named(roles: dict[str, Any]) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Every column under a name of its own, and the names that fill each role."""
    sources: dict[str, Any] = {}
    names: dict[str, list[str]] = {role: [] for role in roles}
    for role, given in roles.items():
        for name, source in _columns_given(role, given):
            is_column = isinstance(source, str)
            if name in sources and not (is_column and isinstance(sources[name], str)):
                name = f"{name} ({role})"
            sources[name] = source
            names[role].append(name)
    return sources, names


def _columns_given(role: str, given: Any) -> list[tuple[str, Any]]:
    if given is None:
        return []
    if isinstance(given, str):
        return [(given, given)]
    if role in ("predicted", "baseline"):
        if isinstance(given, Mapping) or (hasattr(given, "iloc") and given.ndim == 2):
            return [(str(name), values) for name, values in given.items()]
        if isinstance(given, list | tuple) and all(isinstance(name, str) for name in given):
            return [(name, name) for name in given]
    name = getattr(given, "name", None)
    return [(name if isinstance(name, str) else "group" if role == "by" else role, given)]
