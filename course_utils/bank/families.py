"""Lists of mistakes that spoil many metrics in the same way."""

from collections.abc import Iterable
from dataclasses import replace

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.exercise import Mistake

RESIDUALS = "e = y_true - y_pred\nn = len(e)"


def after(setup: str, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """The mistakes, with statements such as `RESIDUALS` run before each one's formula."""
    return [replace(mistake, formula=f"{setup}\n{mistake.formula}") for mistake in mistakes]


def ways(mistake: Mistake, *formulas: str) -> list[Mistake]:
    """A mistake, and other formulas that make the same one."""
    return [mistake, *(replace(mistake, formula=formula) for formula in formulas)]


def averaging_slips(terms: str, finish: str = "{}") -> list[Mistake]:
    """The ways to spoil the mean of the array `terms`, which then goes into `finish`."""
    slips = [
        shared("sum_for_mean", "np.sum(terms)"),
        shared("n_minus_one", "np.sum(terms) / (n - 1)"),
        shared("median_for_mean", "np.median(terms)"),
        shared("max_for_mean", "np.max(terms)"),
        Mistake(
            "n_minus_two",
            "np.sum(terms) / (n - 2)",
            "You divided by n − 2, as some formulas for a fitted line do. This is an ordinary "
            "mean, so check what you divide by.",
        ),
        Mistake(
            "halved",
            "np.sum(terms) / (2 * n)",
            "Your mean is half of what it should be, as if you had divided by 2n. Some books "
            "add a factor of ½, but this metric has none. Check what you divide by.",
        ),
        *ways(shared("returns_inside_loop", "terms[0] / n"), "terms[0]"),
        shared("last_row_only", "terms[-1] / n"),
        shared("skips_first_row", "np.sum(terms[1:]) / n"),
        shared("skips_last_row", "np.sum(terms[:-1]) / n"),
        shared("divides_inside_loop", "np.sum(terms / float(n) ** np.arange(n, 0, -1))"),
    ]
    finished = (replace(slip, formula=finish.format(slip.formula)) for slip in slips)
    return after(f"terms = {terms}\nn = len(terms)", finished)


def pairing_slips(metric: str) -> list[Mistake]:
    """The ways to get `e` wrong from `y_true` and `y_pred`, before `metric` is applied to it."""
    slips = [
        *ways(
            shared("deviation_from_mean", "y_true - y_true.mean()"),
            "y_pred - y_true.mean()",
            "y_true - y_pred.mean()",
        ),
        shared("added_for_subtracted", "y_true + y_pred"),
        Mistake(
            "rows_reordered",
            "np.sort(y_true) - np.sort(y_pred)",
            "You sorted the two arrays, so a prediction is no longer paired with its own actual "
            "value. Keep the rows in their original order.",
            near=False,
        ),
        shared("broadcast", "y_true[:, None] - y_pred"),
        Mistake(
            "abs_too_early",
            "np.abs(y_true) - np.abs(y_pred)",
            "You removed the signs before subtracting. That goes wrong when a value is "
            "negative. Subtract first.",
        ),
    ]
    return [replace(slip, formula=f"e = {slip.formula}\n{metric}") for slip in slips]
