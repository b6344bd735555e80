"""Work out which formula, on which predictions, gave the number that a learner's function returned."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from course_utils.marking.projects.costs import Cost

Metric = Callable[[np.ndarray, np.ndarray], float]

_MOST_FOLDS = 20
_METRICS: dict[str, Metric] = {
    "the MAE": Cost().of,
    "the RMSE": Cost("rmse").of,
    "the MSE": Cost("mse").of,
    "the mean Poisson deviance": Cost("poisson").of,
    "R², which scikit-learn gives when no `scoring` is named": lambda y, p: (
        1 - np.mean((y - p) ** 2) / y.var()
    ),
    "the median absolute error": lambda y, p: np.median(np.abs(y - p)),
    "the MAPE": lambda y, p: np.mean(np.abs((y - p) / y)),
    "the MAPE, in percent": lambda y, p: 100 * np.mean(np.abs((y - p) / y)),
    "the mean residual, in which errors of opposite sign cancel": lambda y, p: np.mean(y - p),
    "the absolute value of the mean residual, in which errors of opposite sign cancel": (
        lambda y, p: np.abs(np.mean(y - p))
    ),
    "the error of the total": lambda y, p: np.sum(y - p),
    "the relative error of the total": lambda y, p: 1 - p.sum() / y.sum(),
    "the RMSLE": lambda y, p: Cost("rmse").of(np.log1p(y), np.log1p(p)),
}


@dataclass(frozen=True, eq=False)
class Fold:
    """One fitted model, and some of the rows that it predicted."""

    trained: np.ndarray
    scored: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    # The same two, on the scale on which the model was trained.
    raw_actual: np.ndarray
    raw_predicted: np.ndarray
    cap: float | None

    def only(self, mask: np.ndarray) -> "Fold":
        return replace(
            self,
            scored=self.scored[mask],
            actual=self.actual[mask],
            predicted=self.predicted[mask],
            raw_actual=self.raw_actual[mask],
            raw_predicted=self.raw_predicted[mask],
        )


@dataclass(frozen=True)
class Formula:
    """One way to turn folds into a number. The right ones have no mistake."""

    value: float
    mistake: str = ""
    words: str = ""

    def gives(self, number: float) -> bool:
        """Whether `number` is this value, perhaps rounded."""
        if abs(number - self.value) <= 1e-6 * abs(self.value):
            return True
        is_close = abs(number - self.value) <= 0.03 * abs(self.value)
        return is_close and any(number == round(self.value, digits) for digits in range(6))


def right_formulas(
    folds: Sequence[Fold], cost: Cost, groups: np.ndarray | None
) -> Iterator[Formula]:
    """The first is the score of all the folds' rows together."""
    yield from map(Formula, _averages(folds, cost.of, groups))


def wrong_formulas(
    folds: Sequence[Fold], cost: Cost, groups: np.ndarray | None
) -> Iterator[Formula]:
    averages = partial(_averages, groups=groups)
    if any((fold.raw_actual != fold.actual).any() for fold in folds):
        raw = [replace(fold, predicted=fold.raw_predicted) for fold in folds]
        both_raw = [replace(fold, actual=fold.raw_actual) for fold in raw]
        usual: tuple[Metric, ...] = (cost.of, Cost().of, Cost("rmse").of)
        for metric in usual:
            values = [*averages(raw, metric), *averages(both_raw, metric)]
            yield from (Formula(value, "not_converted_back") for value in values)
    for words, metric in _rivals(cost).items():
        yield from (Formula(value, "wrong_metric", words) for value in averages(folds, metric))
    capped = [replace(f, actual=f.actual.clip(max=f.cap)) for f in folds if f.cap is not None]
    if len(capped) == len(folds):
        yield from (Formula(value, "extreme_rows_dropped") for value in averages(capped, cost.of))
    scores = _each(folds, cost.of)
    totals = scores * [len(fold.scored) for fold in folds]
    yield Formula(scores.min(), "best_fold")
    yield Formula(_each(folds, lambda y, p: cost.of(y[:, None], p)).mean(), "broadcast")
    yield Formula(scores[-1], "last_fold_only")
    yield from (Formula(v, "total_for_mean") for v in (scores.sum(), totals.sum(), totals.mean()))


def miscounted_formulas(folds: Sequence[Fold], cost: Cost, rows: int) -> Iterator[Formula]:
    """So many that one may match by chance. They only explain a number that is already wrong."""
    scores = _each(folds, cost.of)
    total = np.sum(scores * [len(fold.scored) for fold in folds])
    yield Formula(scores[0], "first_fold_only")
    yield Formula(scores.max(), "worst_fold")
    yield Formula(scores.std(), "wrong_metric", "the standard deviation of the folds' scores")
    for count in (rows, sum(len(fold.trained) for fold in folds)):
        yield Formula(total / count, "wrong_divisor")
        if cost.kind == "rmse":
            squares = np.sum(scores**2 * [len(fold.scored) for fold in folds])
            yield Formula(np.sqrt(squares / count), "wrong_divisor")
    for count in range(2, _MOST_FOLDS + 1):
        yield Formula(scores.sum() / count, "wrong_divisor")
        yield Formula(scores[-1] / count, "last_fold_only")


def _rivals(cost: Cost) -> dict[str, Metric]:
    rivals = dict(_METRICS)
    if cost.is_asymmetric:
        total = cost.too_low + cost.too_high
        swapped = Cost("linear", cost.too_high, cost.too_low)
        pinball = Cost("linear", cost.too_low / total, cost.too_high / total)
        rivals |= {
            "the cost with the prices of too low and too high exchanged": swapped.of,
            "the pinball loss, whose two prices add up to 1 and so are not the client's": pinball.of,
            "the cost of only the predictions that are too low": replace(cost, too_high=0).of,
        }
    return rivals


def _each(folds: Sequence[Fold], metric: Metric) -> np.ndarray:
    return np.array([metric(fold.actual, fold.predicted) for fold in folds])


def _averages(folds: Sequence[Fold], metric: Metric, groups: np.ndarray | None) -> list[float]:
    """The fair ways to combine folds into one score."""
    scores = _each(folds, metric)
    actual = np.concatenate([fold.actual for fold in folds])
    predicted = np.concatenate([fold.predicted for fold in folds])
    farthest = np.cumsum([len(fold.scored) for fold in folds]) - 1
    values = [
        metric(actual, predicted),
        scores.mean(),
        np.average(scores, weights=[len(fold.scored) for fold in folds]),
        np.median(scores),
        np.sqrt(np.mean(scores**2)),  # The root of the mean MSE.
        metric(actual[farthest], predicted[farthest]),
    ]
    if groups is not None:
        scored = groups[np.concatenate([fold.scored for fold in folds])]
        masks = (scored == group for group in np.unique(scored))
        values.append(np.mean([metric(actual[mask], predicted[mask]) for mask in masks]))
    return [float(value) for value in values if np.isfinite(value)]
