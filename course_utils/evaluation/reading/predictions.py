"""The rows to be scored, checked so that none is misread or dropped without a word."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.evaluation.reading import arrays, columns, summaries, times
from course_utils.evaluation.reading.columns import Columns
from course_utils.evaluation.reading.segments import Grouping, by_label
from course_utils.tables import numbers as cells
from course_utils.wording import counted, datum, listed, printable, quoted

MAX_MODELS = 10
NAIVE, MIDDLE = "last value", "middle of the band"
_LARGEST = 1e60  # beyond this, sums of squares could overflow


@dataclass(frozen=True)
class Reading:
    """The choices that settle how a file is read."""

    sheet: str | None = None
    decimal: str | None = None
    drop_missing: bool = False
    summary_rows: str | None = None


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
    # Each row's place in time, if that was given.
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
    (target,), baselines = names["actual"], names["baseline"]
    scored, ends = [*dict.fromkeys(names["predicted"] + baselines)], names["lower"] + names["upper"]
    if target in scored + ends:
        raise CourseError(f"{quoted(target)} is given as both the actual and the predicted values.")
    if not (set(scored) - set(baselines) or ends):
        raise CourseError("Give at least one column of predictions besides the baseline.")
    if len(scored) > MAX_MODELS:
        raise CourseError(f"A report compares up to {MAX_MODELS} models, not {len(scored)}.")
    table = _table(data, sources, reading.sheet)
    numbers, kept, decimal = _numbers(table, [target, *scored, *ends], reading)
    actual, rows, notes = numbers[target], table.rows[kept], table.notes
    predicted, band = ({name: numbers[name] for name in role} for role in (scored, ends))
    if band:
        lower, upper = numbers[ends[0]], numbers[ends[1]]
        if len(band) < 2 or (lower > upper).any():
            row = printable(
                rows[(lower >= upper).argmax() if len(band) < 2 else (lower > upper).argmax()]
            )
            raise CourseError(
                f"In row {row}, {quoted(ends[0])} is not below {quoted(ends[1])}. Name the lower end first."
            )
        if not names["predicted"]:
            predicted = {MIDDLE: (lower + upper) / 2} | predicted

    def grouping(role: str) -> Grouping | None:
        if not (name := next(iter(names[role]), None)):
            return None
        return by_label(name, table.cells[name][kept], decimal, notes, ranges=role == "by")

    groups, clusters, steps, made = grouping("by"), grouping("cluster"), None, {}
    unit = "cluster" if clusters else "block" if names["time"] else "row"
    if train is not None:
        learned = _training_targets(train, target, reading, notes)
        made = {"training mean": learned.mean(), "training median": np.median(learned)}
        if quantile is not None:
            made["training quantile"] = np.quantile(learned, quantile)
    for name in names["time"]:
        steps = times.steps(name, table.cells[name][kept], decimal)
        naive = _naive(actual, steps, [groups, clusters], next(iter(predicted.items())), notes)
        if not (naive or baselines):
            notes.append(
                "Times repeat, so there is no naive baseline. For one, name each series with the by option."
            )
        made |= naive
        clusters = clusters or times.blocks(name, steps)
    if clash := made.keys() & predicted.keys():
        raise CourseError(f"Rename the column {quoted(min(clash))}: a baseline has that name.")
    predicted |= {name: np.zeros_like(actual) + value for name, value in made.items()}
    source = Path(data).expanduser() if isinstance(data, str | os.PathLike) else None
    return Predictions(
        source,
        target,
        actual,
        predicted,
        [*baselines, *made],
        band,
        rows,
        groups,
        clusters,
        steps,
        unit,
        notes,
    )


def _naive(
    actual: Vector,
    steps: NDArray[np.intp],
    groupings: list[Grouping | None],
    model: tuple[str, Vector],
    notes: list[str],
) -> dict[str, Vector]:
    for series in [np.zeros_like(steps), *(grouping.codes for grouping in groupings if grouping)]:
        if (forecast := times.previous_values(actual, steps, series, model[1])) is not None:
            notes.append(
                f"The baseline {quoted(NAIVE)} repeats the actual value one step before, so it is "
                f"a fair rival only one step ahead. With no earlier value it takes {quoted(model[0])}'s."
            )
            return {NAIVE: forecast}
    return {}


def _table(data: Any, sources: dict[str, Any], sheet: str | None) -> Columns:
    if not isinstance(data, str | os.PathLike):
        return arrays.gather(data, sources)
    if not all(isinstance(source, str) for source in sources.values()):
        raise CourseError("With a file, give column names. To mix in arrays, pass a DataFrame.")
    path = Path(data).expanduser()
    if path.suffix.lower() in (".parquet", ".pq"):
        return arrays.gather(arrays.parquet(path), sources)
    return columns.read(path, list(sources), sheet)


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


def _numbers(
    table: Columns, names: list[str], reading: Reading
) -> tuple[dict[str, Vector], NDArray[np.bool_], str]:
    """The named columns as numbers, which rows they come from, and the decimal mark."""
    decimal = reading.decimal or _decimal_mark(table, names)
    numbers = {name: cells.to_numbers(table.cells[name], decimal) for name in names}
    usable = np.logical_and.reduce([np.isfinite(values) for values in numbers.values()])
    is_total = np.zeros_like(usable)
    if table.labels is not None:
        values = np.array(list(numbers.values())).T
        is_total = summaries.left_out(
            values, table.rows, table.labels, reading.summary_rows, table.notes
        )
    bad = np.flatnonzero(~usable & ~is_total)
    usable &= ~is_total
    if len(bad):
        name = next(name for name in names if not np.isfinite(numbers[name][bad[0]]))
        first = f"Row {printable(table.rows[bad[0]])}, column {quoted(name)}, "
        first += cells.fault(table.cells[name][bad[0]], decimal) + "."
        rows = f"{counted(len(bad))} without a usable number: "
        rows += listed(map(printable, table.rows[bad])) + "."
        if not usable.any():
            raise CourseError(f"{first} No row has a number in every column to be scored.")
        if not reading.drop_missing:
            option = "--drop-missing (drop_missing=True in Python)"
            raise CourseError(
                f"{first} {f'There are {rows} ' if len(bad) > 1 else ''}"
                f"Correct the data, or leave such rows out for every model with {option}."
            )
        table.notes.append(f"Left out {rows} {first}")
    numbers = {name: values[usable] for name, values in numbers.items()}
    for name, values in numbers.items():
        size = np.abs(values)
        if len(extreme := np.flatnonzero((size > _LARGEST) | (size > 0) & (size < 1 / _LARGEST))):
            raise CourseError(
                f"Row {printable(table.rows[usable][extreme[0]])}, column {quoted(name)}, holds "
                f"{datum(values[extreme[0]])}. Sizes from 1e-60 to 1e60, and zero, can be scored."
            )
    return numbers, usable, decimal


def _decimal_mark(table: Columns, names: list[str]) -> str:
    proven, doubtful = cells.decimal_mark(table.cells[name] for name in names)
    if proven or not doubtful:
        return proven or "."
    point, comma = (datum(cells.to_number(doubtful, mark)).replace(",", "") for mark in ".,")
    # Three decimals in every cell is a common format; 950 above 2.152 looks more like thousands.
    usual = "." in doubtful and not any(cells.partly_pointed(table.cells[n]) for n in names)
    if table.separator == ";" or (table.separator != "," and not usual):
        raise CourseError(
            f"{quoted(doubtful)} could mean {point} or {comma}, and no other value settles it. "
            'Name the decimal mark: --decimal "." or --decimal "," (decimal= in Python).'
        )
    if table.separator != "," or "," in doubtful:
        table.notes.append(
            f"Read {quoted(doubtful)} as {point}. If it means {comma}, set the decimal option."
        )
    return "."


def _training_targets(train: Any, target: str, reading: Reading, notes: list[str]) -> Vector:
    try:
        is_table = isinstance(train, str | os.PathLike) or len(getattr(train, "columns", ())) > 1
        table = _table(train, {target: target if is_table else train}, None)
        targets = _numbers(table, [target], reading)[0][target]
    except CourseError as error:
        raise CourseError(f"In the training data: {error}") from None
    notes += [f"In the training data: {note}" for note in table.notes]
    return targets
