"""Find data leakage by experiment: change what a model may not know, and see if its input changes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .recorder import Fit, Recording, record
from .running import LearnersError
from .tables import Table, size
from .tracing import Split

_MOST_CATEGORIES = 31


class Experiments:
    """All on one fit: the one at `place` in the recording, which `split` describes."""

    def __init__(
        self,
        estimate: Callable[..., Any],
        table: Table,
        recording: Recording,
        place: int,
        split: Split,
    ) -> None:
        self._estimate = estimate
        self._table = table
        self._place = place
        self._fit = recording.fits[place]
        self._split = split
        self.held_out = np.setdiff1d(np.arange(size(table)), split.trained)

    def uses(self, column: str) -> bool:
        """Whether the column reaches the features from which the model predicts."""
        again = self._again({column: rotated(self._table[column])})
        return again is not None and bool(_changed(_asked(self._fit), _asked(again)).any())

    def training_depends_on(self, columns: Sequence[str], rows: np.ndarray) -> bool:
        """Whether these rows, which are not training rows, shape most of the training features."""
        again = self._again({name: _disturbed(self._table[name], rows) for name in columns})
        if again is None or again.features.values.shape != self._fit.features.values.shape:
            return False
        return bool(_changed(self._fit.features.values, again.features.values).mean() > 0.5)

    def prediction_depends_on(self, target: str, rows: np.ndarray, predicted_row: int) -> bool:
        """Whether the targets of these rows shape the features of one predicted row."""
        again = self._again({target: _disturbed(self._table[target], rows)})
        if again is None or _asked(again).shape != _asked(self._fit).shape:
            return False
        changed = _changed(_asked(self._fit), _asked(again))
        return bool(changed[self._split.predicted.index(predicted_row)])

    def _again(self, changes: Table) -> Fit | None:
        """The same fit on a changed table. None if the change also altered the split."""
        try:
            fits = record(self._estimate, self._table | changes).fits
        except LearnersError:
            return None
        if len(fits) <= self._place or not fits[self._place].asked:
            return None
        fit = fits[self._place]
        return fit if np.array_equal(fit.target, self._fit.target) else None


def ignores_table(
    estimate: Callable[..., Any], table: Table, recording: Recording, group: str, time: str
) -> bool:
    """Whether the model gets the same features, or the same targets, from another table."""
    other = {name: column if name == group else rotated(column) for name, column in table.items()}
    if time:
        other[time] = [step + 1 for step in table[time]]
    try:
        pairs = list(zip(recording.fits, record(estimate, other).fits, strict=True))
    except (LearnersError, ValueError):
        return False
    same_targets = all(np.array_equal(one.target, two.target) for one, two in pairs)
    changed = (_changed(one.features.values, two.features.values).any() for one, two in pairs)
    return same_targets or not any(changed)


def returns_best_candidate(
    estimate: Callable[..., Any], table: Table, recording: Recording
) -> bool:
    """Whether several sets of features are tried on the same rows, and the best score is returned.

    The recording model scores the same with any features. So the best score survives when the
    first candidate is spoiled, and also when all the others are. No other choice survives both.
    """
    fits = recording.fits
    first: dict[bytes, Fit] = {}
    others = set()
    for place, fit in enumerate(fits):
        earliest = first.setdefault(fit.target.tobytes(), fit)
        if _changed(earliest.features.values, fit.features.values).any():
            others.add(place)
    # With a second call of `predict`, a candidate may be chosen on some rows and scored on others.
    if not others or any(len(fit.asked) > 1 for fit in fits):
        return False
    try:
        return all(
            np.allclose(record(estimate, table, spoiled).returned, recording.returned)
            for spoiled in (others, set(range(len(fits))) - others)
        )
    except (LearnersError, TypeError):
        return False


def rotated(column: list[Any]) -> list[Any]:
    return [*column[len(column) // 3 :], *column[: len(column) // 3]]


def _asked(fit: Fit) -> np.ndarray:
    return np.vstack([features.values for features in fit.asked])


def _changed(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """For each row."""
    if before.shape != after.shape:
        return np.ones(len(before), dtype=bool)
    return ~np.isclose(before, after, rtol=1e-7, atol=1e-9, equal_nan=True).all(axis=1)


def _disturbed(column: list[Any], rows: np.ndarray) -> list[Any]:
    """Other values in these rows: far larger ones, unless they might be new categories."""
    present = [value for value in column if value is not None]
    is_category = isinstance(present[0], str) or len(set(present)) <= _MOST_CATEGORIES
    changed = list(column)
    largest = max(present)
    for row in rows:
        changed[row] = (
            largest if is_category else largest + (1 + row % 5) * (largest - min(present))
        )
    return changed
