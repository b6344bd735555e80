"""A scikit-learn estimator that learns nothing, and notes what `fit` and `predict` receive."""

import zlib
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .running import repeatably
from .tables import Table, frame

_GOLDEN_RATIO = 0.6180339887498949


@dataclass(frozen=True)
class Features:
    values: np.ndarray
    # Both are empty unless the features came as a DataFrame.
    names: list[Any]
    index: np.ndarray


@dataclass(frozen=True)
class Fit:
    features: Features
    target: np.ndarray
    # For each call of `predict` after this fit: what was asked, and what was answered.
    asked: list[Features] = field(default_factory=list)
    answered: list[np.ndarray] = field(default_factory=list)


@dataclass(frozen=True)
class Recording:
    returned: Any
    fits: list[Fit]


def record(estimate: Callable[..., Any], table: Table, spoiled: Container[int] = ()) -> Recording:
    """The fits whose places are in `spoiled` give very bad predictions."""
    from sklearn.base import BaseEstimator, RegressorMixin
    from sklearn.exceptions import NotFittedError

    fits: list[Fit] = []

    # The notes are outside the instance, so that they survive `clone` and `deepcopy`.
    class Model(RegressorMixin, BaseEstimator):
        def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "Model":
            fit = Fit(_features(X), np.array(y, dtype=float).ravel())
            if not len(fit.target):
                raise ValueError("The model was given no rows to fit.")
            if len(fit.target) != len(fit.features.values):
                raise ValueError("X and y have different numbers of rows.")
            self.place_ = len(fits)
            fits.append(fit)
            return self

        def predict(self, X: Any) -> np.ndarray:
            if not hasattr(self, "place_"):
                raise NotFittedError("Call fit before predict.")
            fit = fits[self.place_]
            fit.asked.append(_features(X))
            guesses = _guesses(fit.target, len(fit.asked[-1].values))
            fit.answered.append(guesses + 2 * np.ptp(fit.target) * (self.place_ in spoiled))
            return fit.answered[-1].copy()

    return Recording(repeatably(estimate, Model, frame(table)), fits)


def as_numbers(column: Any) -> np.ndarray:
    """A column as floats. Each different text gets a number of its own."""
    try:
        return np.array(column, dtype=float)
    except (TypeError, ValueError):
        return np.array([zlib.crc32(str(cell).encode()) % 100_003 for cell in column], dtype=float)


def _features(X: Any) -> Features:
    cells = np.asarray(X.toarray() if hasattr(X, "toarray") else X)
    if cells.ndim != 2 or not cells.size:
        raise ValueError(f"X must be a table with rows and columns, but has shape {cells.shape}.")
    values = np.column_stack([as_numbers(column) for column in cells.T])
    if hasattr(X, "iloc"):
        return Features(values, list(X.columns), np.asarray(X.index))
    return Features(values, [], np.array([]))


def _guesses(target: np.ndarray, count: int) -> np.ndarray:
    """Varied, and mostly too low, so that no two metrics agree on them."""
    shares = 0.05 + 0.6 * (np.arange(1, count + 1) * _GOLDEN_RATIO % 1)
    guesses = np.sort(target)[(shares * len(target)).astype(int)]
    # Whole numbers are left alone by a learner who rounds the predictions.
    return np.ceil(guesses) if target.std() > 3 else guesses
