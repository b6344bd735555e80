"""Find which rows of the table a model was fitted on, and which rows it predicted.

The table's targets are all different, so they identify the training rows. The training rows then
show how each feature was made from the table's columns, and that identifies the predicted rows.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .recorder import Features, Fit, as_numbers
from .tables import Table

Change = Callable[[np.ndarray], np.ndarray]

# Each way to transform a target, and its inverse.
_SCALES: tuple[tuple[Change, Change], ...] = (
    (np.positive, np.positive),
    (np.log, np.exp),
    (np.log1p, np.expm1),
    (np.log10, lambda values: 10**values),
    (np.sqrt, np.square),
)
# Loose enough for float32.
_PRECISION = 3e-7
# Some targets may have been capped, and so be unknown.
_ENOUGH_KNOWN = 0.6
_MOST_CATEGORIES = 31
_ENDS_TRIED = 40


@dataclass(frozen=True)
class Split:
    """One fitted model. Each list after the first has an entry for each of its predictions."""

    trained: list[int]
    predicted: list[int]
    # In the target's units, if the learner's transformation is known.
    predictions: list[float]
    raw_predictions: list[float]
    # The table's targets for the predicted rows, transformed as the training targets were.
    raw_targets: list[float]
    # How many of the predictions came from the last call of `predict`.
    in_last_call: int
    # Where the largest training targets were replaced by a limit, that limit.
    cap: float | None
    is_transformed: bool
    is_invertible: bool
    # Rows with equal features could not be told apart.
    is_ambiguous: bool


class Tracer:
    def __init__(self, table: Table, target: str, time: str) -> None:
        self._columns = {name: as_numbers(column) for name, column in table.items()}
        self._target = self._columns[target]
        self._is_in_time_order = bool(time)
        self._all = np.arange(len(self._target))
        self._sources = np.column_stack(list(self._columns.values()))
        flags = [
            column == value
            for column in self._columns.values()
            if len(values := np.unique(column)) <= _MOST_CATEGORIES
            for value in values
        ]
        self._sources_and_flags = np.column_stack([self._sources, *flags])

    def split(self, fit: Fit) -> Split | None:
        """None if the model was fitted on rows that are not the table's."""
        rows, scale = self._training_rows(fit)
        if rows is None:
            return None
        known = rows >= 0
        trained = rows[known]
        predicted: list[int] = []
        is_ambiguous = False
        found: np.ndarray | None
        for asked in fit.asked:
            if np.array_equal(asked.values, fit.features.values, equal_nan=True) and known.all():
                found = trained
            elif (found := self._by_index(asked)) is None:
                distances = self._distances(fit.features.values[known], trained, asked.values)
                found, had_choice = self._nearest(distances, trained, predicted)
                is_ambiguous |= had_choice
            predicted += found.tolist()
        forward, inverse = scale or _SCALES[0]
        raw = np.concatenate([[], *fit.answered])
        return Split(
            trained.tolist(),
            predicted,
            inverse(raw).tolist(),
            raw.tolist(),
            forward(self._target[predicted]).tolist(),
            in_last_call=len(fit.answered[-1]),
            cap=None if known.all() else float(inverse(fit.target).max()),
            is_transformed=scale is not _SCALES[0],
            is_invertible=scale is not None,
            is_ambiguous=is_ambiguous,
        )

    def _training_rows(self, fit: Fit) -> tuple[np.ndarray | None, tuple[Change, Change] | None]:
        """Each training row's place in the table, or −1, and how the target was transformed."""
        for scale in self._possible_scales(fit.target):
            with np.errstate(all="ignore"):
                rows = _places(fit.target, scale[0](self._target))
            if np.mean(rows >= 0) >= _ENOUGH_KNOWN:
                return rows, scale
        return self._by_index(fit.features, may_start_at_zero=True), None

    def _possible_scales(self, given: np.ndarray) -> Iterator[tuple[Change, Change]]:
        yield from _SCALES
        # A standardised target: its two ends are among the table's lowest and highest values.
        ordered = np.sort(self._target)
        if not np.ptp(given) > 0:
            return
        shares = (given[:6] - given.min()) / np.ptp(given)
        for low in ordered[:_ENDS_TRIED]:
            for high in ordered[-_ENDS_TRIED:]:
                if high > low and (_places(low + shares * (high - low), ordered) >= 0).all():
                    yield _straight_line(low, given.min(), np.ptp(given) / (high - low))

    def _by_index(self, features: Features, may_start_at_zero: bool = False) -> np.ndarray | None:
        """The rows that a DataFrame's index names, if its values confirm them."""
        rows = features.index
        if rows.dtype.kind != "i" or not np.isin(rows, self._all).all():
            return None
        # That is what `reset_index` leaves, whichever rows these are.
        if not may_start_at_zero and np.array_equal(rows, np.arange(len(rows))):
            return None
        agree = [
            np.array_equal(features.values[:, place], self._columns[name][rows], equal_nan=True)
            for place, name in enumerate(features.names)
            if name in self._columns
        ]
        return rows if agree and np.mean(agree) > 0.5 else None

    def _distances(self, fitted: np.ndarray, trained: np.ndarray, asked: np.ndarray) -> np.ndarray:
        """How unlike each row of the table each asked row is."""
        distances = np.zeros((len(asked), len(self._all)))
        for feature, values in zip(fitted.T, asked.T, strict=False):
            expected = self._for_every_row(feature, trained)
            if expected is not None:
                gaps = np.abs(values[:, None] - expected) / np.nanstd(feature)
                gaps = np.nan_to_num(np.minimum(gaps, 1), nan=0.01)
                distances += np.sqrt(gaps.round(5))
        return distances

    def _for_every_row(self, feature: np.ndarray, trained: np.ndarray) -> np.ndarray | None:
        """A feature's value in all the table's rows, going by its values in the training rows."""
        rows = trained[np.isfinite(feature)]
        feature = feature[np.isfinite(feature)]
        if len(feature) < 4 or not np.ptp(feature):
            return None
        for source in self._sources_and_flags.T:
            if (line := _exactly_linear(source[:, None], feature, rows)) is not None:
                return line
        if (mixture := _exactly_linear(self._sources, feature, rows)) is not None:
            return mixture
        for source in self._sources.T:
            order = np.argsort(source[rows])
            steps = np.diff(feature[order])
            if (steps >= 0).all() or (steps <= 0).all():
                return np.interp(source, source[rows][order], feature[order])
        return None

    def _nearest(
        self, distances: np.ndarray, trained: np.ndarray, earlier: list[int]
    ) -> tuple[np.ndarray, bool]:
        """Among equally near rows, the next one that an honest method would have predicted."""
        is_nearest = distances <= distances.min(axis=1, keepdims=True) + 1e-9
        if len(distances) == len(self._all) and is_nearest.diagonal().all():
            return self._all, False
        is_free = ~np.isin(self._all, [*trained, *earlier])
        last = max([*trained, *earlier]) if self._is_in_time_order else -1
        found = []
        had_choice = False
        for nearest in is_nearest:
            free = nearest & is_free
            had_choice |= bool(free.sum() > 1)
            choices = next(
                rows for rows in (free & (self._all > last), free, nearest) if rows.any()
            )
            last = int(choices.argmax())
            is_free[last] = False
            found.append(last)
        return np.array(found), had_choice


def _places(values: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Where each value is, or −1."""
    order = np.argsort(among)
    ordered = among[order]
    nearest = np.searchsorted((ordered[1:] + ordered[:-1]) / 2, values)
    is_there = np.abs(ordered[nearest] - values) <= _PRECISION * np.abs(values) + 1e-12
    return np.where(is_there, order[nearest], -1)


def _straight_line(x: float, y: float, slope: float) -> tuple[Change, Change]:
    return (lambda values: y + (values - x) * slope), (lambda values: x + (values - y) / slope)


def _exactly_linear(
    sources: np.ndarray, feature: np.ndarray, rows: np.ndarray
) -> np.ndarray | None:
    design = np.column_stack([np.ones(len(sources)), sources])
    usable = np.isfinite(design[rows]).all(axis=1)
    known = design[rows][usable]
    wanted = feature[usable]
    if len(known) < design.shape[1] + 2 or not np.ptp(wanted):
        return None
    weights = np.linalg.lstsq(known, wanted, rcond=None)[0]
    is_exact = np.abs(known @ weights - wanted).max() <= 1e-5 * wanted.std()
    return design @ weights if is_exact else None
