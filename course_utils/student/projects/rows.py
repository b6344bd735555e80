"""Find by experiment whether each prediction belongs to its own row of `new`, and to no other."""

from collections.abc import Callable

import numpy as np

from .tables import Table, rows_of, size

# The predictions for a table of new rows, or None if the learner's function fails on that table.
Predict = Callable[[Table], np.ndarray | None]

# As a share of the target's standard deviation. Predictions from a simulation vary by less.
_NOTICEABLE = 0.05
# How far the added rows are moved, in multiples of each column's range.
_NEAR = 1
_FAR = 10


class RowExperiments:
    def __init__(
        self,
        predict: Predict,
        new: Table,
        predictions: np.ndarray,
        *,
        spread: float,
        group: str,
        time: str,
    ) -> None:
        self._predict = predict
        self._new = new
        self._predictions = predictions
        self._tolerance = _NOTICEABLE * spread
        self._group = group
        self._time = time
        self._in_place = np.arange(size(new))
        self._shuffled = np.random.default_rng(1).permutation(size(new))
        # Where the rows are a series in time, a forecast may count steps from the first row.
        self._is_series = bool(time) and new[time] == sorted(new[time])

    def finding(self) -> str:
        """One of "reordered", "other_rows" and "". A sound model usually needs one more fit."""
        order = self._in_place if self._is_series else self._shuffled
        far = self._among_others(order, _FAR)
        if far is not None and not self._differ(far, self._predictions):
            return "reordered" if self._is_series and self.is_reordered() else ""
        # A model with randomness of its own differs whatever is changed.
        again = self._predict(self._new)
        if again is None or not np.allclose(again, self._predictions):
            return ""
        if self.is_reordered():
            return "reordered"
        if self._differ(self._among_others(order, 0), self._predictions):
            return "other_rows"
        # Moved values may be new categories, which can change a fit. But they do so at any distance.
        return "other_rows" if self._differ(self._among_others(order, _NEAR), far) else ""

    def is_reordered(self) -> bool:
        """Whether shuffled rows get the same predictions, but in places that are not their own."""
        again = self._predict(rows_of(self._new, self._shuffled))
        if again is None or not self._differ(again, self._predictions[self._shuffled]):
            return False
        return bool(np.allclose(np.sort(again), np.sort(self._predictions)))

    def _among_others(self, order: np.ndarray, distance: int) -> np.ndarray | None:
        """Each row's prediction, when the rows come in this order and other rows follow them."""
        table = rows_of(self._new, order)
        others = self._others(distance)
        again = self._predict({name: table[name] + others[name] for name in table})
        return None if again is None else again[np.argsort(order)]

    def _others(self, distance: int) -> Table:
        """Copies of the half of the rows with the highest predictions, with larger numbers."""
        highest = np.argsort(self._predictions, kind="stable")[size(self._new) // 2 :]
        others = rows_of(self._new, np.sort(highest))
        for name, column in self._new.items():
            present = [value for value in column if value is not None]
            if name == self._group or not present or isinstance(present[0], str | bool):
                continue
            span = max(present) - min(present) + 1
            step = span if name == self._time else distance * span
            others[name] = [None if value is None else value + step for value in others[name]]
        return others

    def _differ(self, one: np.ndarray | None, other: np.ndarray | None) -> bool:
        if one is None or other is None:
            return False
        return bool(np.mean(np.abs(one - other)) > self._tolerance)
