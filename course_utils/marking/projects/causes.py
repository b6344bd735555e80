"""Say why a model that has learned too little misses the pass mark, from its predictions."""

from collections.abc import Sequence

import numpy as np

from course_utils.marking.projects.project import Rules
from course_utils.student.projects.recorder import as_numbers
from course_utils.student.projects.tables import Table
from course_utils.wording import listed, significant

# Correlations below the first may be chance, and those above the second are not.
_UNRELATED = 0.08
_RELATED = 0.2
# As ratios of two scores.
_OVERFITTED = 0.5
_FAR_WORSE = 1.5
# As a ratio of two standard deviations.
_HARDLY_VARIES = 0.2


def scale_of(predicted: np.ndarray, actual: np.ndarray) -> str:
    """The transformation of the target whose size the predictions have, if there is one."""
    middle = np.median(actual)
    typical = np.median(predicted)
    if middle <= 10:
        return ""
    if abs(typical - np.log(middle)) < 0.7:
        return "the logarithm"
    if _correlation(predicted, actual) < _RELATED:
        return ""
    if abs(typical - np.log10(middle)) < 0.3:
        return "the logarithm"
    if abs(typical / np.sqrt(middle) - 1) < 0.2:
        return "the square root"
    return "a scaled copy" if abs(typical) < 1.5 else ""


def advice(
    predicted: np.ndarray,
    unseen: Table,
    past: Table,
    rules: Rules,
    on_training_rows: Sequence[float] | None,
) -> str:
    actual = np.array(unseen[rules.target], dtype=float)
    score = rules.cost.of(actual, predicted)
    if not np.ptp(predicted):
        return (
            "Every row gets the same prediction, so the model makes no use of the features. Return "
            "a fitted model's predictions, and check that its regularisation is not too strong."
        )
    if on_training_rows is not None:
        targets = np.array(past[rules.target], dtype=float)
        training = rules.cost.of(targets, np.array(on_training_rows, dtype=float))
        if training < _OVERFITTED * score:
            return (
                f"On its own training rows, its {rules.cost.name} is only {significant(training)}. "
                "So the model is overfitting: it memorises those rows. Try a simpler model, and "
                "compare models on rows that you hold out."
            )
    if score > _FAR_WORSE * rules.cost.of(actual, rules.baseline_for(past)):
        return (
            "It is much worse than the baseline, which usually means a mistake in the code. Prepare "
            "`new` exactly as you prepare `past`: the same columns, in the same order, with the same "
            "fitted scaler. If you transform the target, convert the predictions back once."
        )
    hardly_varies = predicted.std() < _HARDLY_VARIES * actual.std()
    if hardly_varies or abs(_correlation(predicted, actual)) < _RELATED:
        return (
            "It has learned almost nothing about the target. Use every feature that is "
            "known in time. If you sort or shuffle `past`, keep each row's features and target together."
        )
    if ignored := [
        f"`{name}`" for name in rules.features if _ignores(predicted, unseen[name], actual)
    ]:
        return (
            f"The target depends on {listed(ignored)}, but your predictions do not. Use every column "
            "that is known in time. If your model uses distances or regularisation, scale the columns."
        )
    return (
        "Use every column that is known in time, start with a simple model, and compare models on "
        "rows that you hold out."
    )


def _ignores(predicted: np.ndarray, column: Sequence[object], actual: np.ndarray) -> bool:
    values = as_numbers(column)
    is_useful = abs(_correlation(values, actual)) > _RELATED
    return is_useful and abs(_correlation(values, predicted)) < _UNRELATED


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(np.corrcoef(one, other)[0, 1]))
