"""The rows to be scored, with each column in its role."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.evaluation.reading import baselines, times
from course_utils.evaluation.reading.columns import Columns
from course_utils.evaluation.reading.roles import Roles, named
from course_utils.evaluation.reading.segments import Grouping, by_label
from course_utils.evaluation.reading.values import Numbers, Reading, leave_out, numbers_in, table_of
from course_utils.wording import counted, listed, printable, quoted


@dataclass
class Predictions:
    source: Path | None
    target: str
    actual: Vector
    # The models, then the baselines. Only the naive forecast has NaN, where a row has no past.
    predicted: dict[str, Vector]
    baselines: list[str]
    # The lower and the upper ends, by name.
    band: dict[str, Vector]
    rows: NDArray
    notes: list[str]
    groups: Grouping | None = None
    # What is resampled, if not single rows, and its name: "cluster" or "block".
    resampled: Grouping | None = None
    unit: str = "row"
    # Clusters that run across the blocks of time.
    across: Grouping | None = None
    # Each row's time as it was given, and its place among the times.
    times: NDArray | None = None
    steps: NDArray[np.intp] | None = None
    given: set[str] = field(default_factory=set)

    @property
    def models(self) -> list[str]:
        return [name for name in self.predicted if name not in self.baselines]

    def rows_of(self, name: str) -> NDArray[np.bool_] | None:
        """The rows that a column predicts, or None if it predicts them all."""
        if name != baselines.NAIVE:
            return None
        is_predicted = np.isfinite(self.predicted[name])
        return None if is_predicted.all() else is_predicted


def load(
    data: Any, given: dict[str, Any], train: Any, reading: Reading, quantile: float | None
) -> Predictions:
    """`given` has what the user gave for each role: see `Roles`."""
    roles = named(given)
    table = table_of(data, roles.sources, reading.sheet)
    numbers = numbers_in(table, [roles.actual, *roles.scored, *roles.ends], reading)
    moments = _moments(table, roles, numbers, reading)
    columns = numbers.columns
    loaded = Predictions(
        source=Path(data).expanduser() if isinstance(data, str | os.PathLike) else None,
        target=roles.actual,
        actual=columns[roles.actual],
        predicted={name: columns[name] for name in roles.scored},
        baselines=list(roles.baselines),
        band={name: columns[name] for name in roles.ends},
        rows=table.rows[numbers.kept],
        notes=table.notes,
        given={role for role, value in given.items() if value is not None},
    )
    if loaded.band:
        _refuse_crossed_band(loaded)
        if not loaded.models:
            middle = np.mean(list(loaded.band.values()), axis=0)
            loaded.predicted = {"middle of the band": middle} | loaded.predicted

    def grouping(name: str | None, *, ranges: bool = False) -> Grouping | None:
        if name is None:
            return None
        return by_label(name, table.cells[name][numbers.kept], numbers.decimal, table.notes, ranges)

    loaded.groups = grouping(roles.by, ranges=True)
    made = {}
    if train is not None:
        made = baselines.from_training(train, roles.actual, reading, quantile, table.notes)
    if roles.time:
        loaded.times = table.cells[roles.time][numbers.kept]
        made |= _in_time(loaded, roles, moments, grouping(roles.series))
    _choose_units(loaded, roles, grouping(roles.cluster))
    if clash := made.keys() & loaded.predicted.keys():
        raise CourseError(f"Rename the column {quoted(min(clash))}: a baseline has that name.")
    loaded.predicted |= {name: np.zeros_like(loaded.actual) + value for name, value in made.items()}
    loaded.baselines += made
    return loaded


def _moments(table: Columns, roles: Roles, numbers: Numbers, reading: Reading) -> dict[str, Vector]:
    """The times, and those at which the forecasts were made, on one scale and for the kept rows."""
    names = [name for name in (roles.time, roles.made_at) if name]
    if not names:
        return {}
    cells = [table.cells[name][numbers.kept] for name in names]
    together = cells[0] if len(cells) == 1 else np.concatenate([_as_objects(c) for c in cells])
    values = np.full((len(names), len(table.rows)), np.nan)
    values[:, numbers.kept] = times.moments(names[0], together, numbers.decimal).reshape(
        len(names), -1
    )

    def fault(cell: object) -> str:
        return f"holds {quoted(cell)}, which is not a number or a date such as 2024-03-01"

    leave_out(table, names, ~np.isfinite(values), numbers.kept, reading, fault, "a usable time")
    return dict(zip(names, values[:, numbers.kept], strict=True))


def _as_objects(cells: NDArray) -> NDArray:
    return (cells.astype(str) if cells.dtype.kind == "M" else cells).astype(object)


def _in_time(
    loaded: Predictions, roles: Roles, moments: dict[str, Vector], series: Grouping | None
) -> dict[str, Vector]:
    """Set each row's step, and make the naive forecast if the horizon is known."""
    assert roles.time
    distinct, steps = np.unique(moments[roles.time], return_inverse=True)
    loaded.steps = steps
    if roles.made_at:
        made_at = np.searchsorted(distinct, moments[roles.made_at], "right") - 1
        if (is_late := made_at >= steps).any():
            raise CourseError(
                f"In row {printable(loaded.rows[is_late.argmax()])}, {quoted(roles.made_at)} is not "
                f"before {quoted(roles.time)}. That column must hold the time of the last value that "
                "was known when the forecast was made."
            )
    elif roles.steps_ahead:
        made_at = steps - min(roles.steps_ahead, len(distinct))
    else:
        loaded.notes.append(
            "No naive forecast was compared. A naive forecast repeats the last known value. To add "
            "one, say how far ahead you forecast, with --horizon (horizon= in Python)."
        )
        return {}
    codes = series.codes if series else np.zeros_like(steps)
    return baselines.last_value(loaded.actual, codes, steps, made_at, loaded.notes)


def _choose_units(loaded: Predictions, roles: Roles, clusters: Grouping | None) -> None:
    steps = loaded.steps
    # Clusters such as weeks are periods of time themselves. Shops or patients run across time.
    if clusters and (steps is None or _are_periods(clusters, steps)):
        loaded.resampled = clusters
        loaded.unit = "cluster"
    elif steps is not None and roles.time:
        loaded.resampled = times.blocks(roles.time, steps)
        loaded.unit = "block"
        loaded.across = clusters


def _are_periods(clusters: Grouping, steps: NDArray[np.intp]) -> bool:
    """Whether, in time order, each cluster ends before the next one begins."""
    order = np.lexsort((clusters.codes, steps))
    changes = np.diff(clusters.codes[order]) != 0
    return changes.sum() == len(clusters.labels) - 1 and bool(np.diff(steps[order])[changes].all())


def _refuse_crossed_band(loaded: Predictions) -> None:
    (lower_name, lower), (upper_name, upper) = loaded.band.items()
    crossed = loaded.rows[lower > upper]
    above = f"{quoted(lower_name)} is above {quoted(upper_name)}"
    if 2 * len(crossed) > len(lower):
        raise CourseError(f"In most rows, {above}. Name the lower end first.")
    if len(crossed):
        raise CourseError(
            f"{above} in {counted(len(crossed))}: {listed(map(printable, crossed))}. Two quantile "
            "models can cross like this. In those rows, swap the two ends or correct them."
        )
