"""Writing pinball loss."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, prediction_cases


def _pinball_cases(draw: Draw) -> list[Case]:
    quantiles = [0.9, 0.25, 0.7, 0.1, 0.95, 0.35, 0.6, 0.05, 0.5, 0.75, 0.3, 0.15, 0.85]
    cases = [(*case, q) for case, q in zip(prediction_cases(draw), quantiles, strict=True)]
    # Errors smaller than q show whether the sides change at zero.
    return [*cases, ([4, 7, 9], [3.75, 7.5, 8.5], 0.9)]


_LOSS = "np.maximum(q * e, (q - 1) * e)"


# In terms of the residuals `e` and the quantile `q`.
_MISTAKES = [
    Mistake(
        "sides_swapped",
        "np.mean(np.where(e >= 0, 1 - q, q) * abs(e))",
        "The two weights are swapped. Which sign does y − ŷ have when the forecast is too low, and "
        "which weight belongs to that sign?",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.where(e >= 0, q, 1 - q) * e)",
        "Rows whose forecast is too high get a negative loss, so they cancel the other rows. Multiply "
        "each weight by the size of the error.",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.where(e >= 0, 1 - q, q) * -e)",
        "Some rows get a negative loss, but a loss is never negative. Also check the order of your "
        "subtraction.",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.where(e >= 0, 1 - q, q) * e)",
        "Some rows get a negative loss, but a loss is never negative. Also, the two weights are swapped.",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.maximum(q * e, (1 - q) * e))",
        "When e is negative, both terms in your maximum are negative. A loss is never negative, so "
        "check the sign of the term for a surplus.",
    ),
    shared(
        "signed_residuals",
        "np.mean(q * e)",
        "This is q times the mean residual. Use the size of each error, and give the two directions "
        "different weights.",
    ),
    shared("abs_of_mean", "abs(np.mean(np.where(e >= 0, q, 1 - q) * e))"),
    Mistake(
        "loss_of_mean",
        "max(q * e.mean(), (q - 1) * e.mean())",
        "You average the residuals first, and compute the loss of that one number. Compute the loss "
        "of each row, and then average.",
        near=False,
    ),
    Mistake(
        "min_for_max",
        "np.mean(np.minimum(q * e, (q - 1) * e))",
        "Every row's loss is negative. You keep the smaller of the two terms, so check which one "
        "you need.",
    ),
    Mistake(
        "sign_lost_too_early",
        "np.mean(max(q, 1 - q) * abs(e))",
        "Every row gets the larger weight. Use the sign of the residual to choose the weight, before "
        "you take the absolute value.",
        near=False,
    ),
    Mistake(
        "one_weight",
        "np.mean(q * abs(e))",
        "Every row gets the weight q. Did you take the absolute value before you tested the sign?",
        near=False,
    ),
    Mistake(
        "one_weight",
        "np.mean((1 - q) * abs(e))",
        "Every row gets the weight 1 − q. Use the sign of each residual to choose its weight.",
        near=False,
    ),
    shared(
        "one_side_only",
        "np.mean(q * np.maximum(e, 0))",
        "Only shortfalls are charged. Add the loss for the forecasts that are too high.",
    ),
    shared(
        "one_side_only",
        "np.mean((1 - q) * np.maximum(-e, 0))",
        "Only surpluses are charged. Add the loss for the forecasts that are too low.",
    ),
    Mistake(
        "one_side_unweighted",
        "np.mean(np.where(e >= 0, q, 1) * abs(e))",
        "The loss for a shortfall is right. The loss for a surplus needs a weight too.",
    ),
    Mistake(
        "one_side_unweighted",
        "np.mean(np.where(e >= 0, 1, 1 - q) * abs(e))",
        "The loss for a surplus is right. The loss for a shortfall needs a weight too.",
    ),
    shared(
        "mae_instead",
        "np.mean(abs(e))",
        "This is MAE. Either you use no weights, or every row gets both weights, which add up to 1. "
        "Give each row exactly one of the two weights.",
    ),
    Mistake(
        "parameter_ignored",
        "np.mean(abs(e)) / 2",
        "This is half of MAE, whatever `quantile` is. Each row should get just one of the weights.",
        near=False,
    ),
    Mistake(
        "parameter_ignored",
        "np.mean(np.where(e >= 0, 0.8, 0.2) * abs(e))",
        "This is right only for q = 0.8. Compute the weights from the argument `quantile`.",
    ),
    Mistake(
        "cost_for_loss",
        "np.mean(np.where(e >= 0, q / (1 - q), 1) * abs(e))",
        "The weights are in the right ratio, but they should add up to 1.",
    ),
    Mistake(
        "cost_for_loss",
        "np.mean(np.where(e >= 0, 4, 1) * abs(e))",
        "This uses the costs 4 and 1, whatever `quantile` is. Compute the weights from `quantile`.",
    ),
    Mistake(
        "quantile_as_percent",
        "np.mean(np.where(e >= 0, q / 100, 1 - q / 100) * abs(e))",
        "You divide `quantile` by 100, but it is already a fraction.",
    ),
    shared(
        "misplaced_brackets",
        "np.mean(np.where(e >= 0, q * abs(e), 1 - q * abs(e)))",
        "For a surplus, Python multiplies before it subtracts from 1. Add brackets.",
    ),
    shared(
        "misplaced_brackets",
        "np.mean(np.maximum(q * e, q - 1 * e))",
        "For a surplus, Python multiplies before it subtracts from q. Add brackets.",
    ),
    Mistake(
        "wrong_threshold",
        "np.mean(np.where(e >= q, q, 1 - q) * abs(e))",
        "You compare the residual with q, but q is only a weight. At which residual does a surplus "
        "become a shortfall?",
    ),
    shared("squared_for_absolute", "np.mean(np.where(e >= 0, q, 1 - q) * e**2)"),
    shared("sum_for_mean", f"np.sum({_LOSS})"),
    shared("median_for_mean", f"np.median({_LOSS})"),
    shared(
        "max_for_mean",
        f"np.max({_LOSS})",
        "This is the worst row's loss. `np.max` gives one number, and `np.maximum` one for each row.",
    ),
    Mistake(
        "sides_averaged_apart",
        "q * e[e >= 0].sum() / (e >= 0).sum() - (1 - q) * e[e < 0].sum() / (e < 0).sum()",
        "You average the shortfalls and the surpluses separately. Take one mean over all the rows.",
    ),
    Mistake(
        "sides_averaged_apart",
        "q * e[e > 0].sum() / (e > 0).sum() - (1 - q) * e[e <= 0].sum() / (e <= 0).sum()",
        "You average the shortfalls and the surpluses separately. Take one mean over all the rows.",
    ),
    shared("returns_inside_loop", f"{_LOSS}[0] / len(e)"),
    shared("last_row_only", f"{_LOSS}[-1] / len(e)"),
    *(
        Mistake(
            "quantile_of_errors",
            f"np.quantile({errors}, q)",
            "This is a quantile of the errors. In pinball loss, q is a weight, and nothing is sorted.",
            near=False,
        )
        for errors in ("e", "abs(e)")
    ),
]

PINBALL = Function(
    "pinball",
    title="Write pinball loss",
    section="Pinball loss",
    explorer="cost_ratio",
    level=2,
    prompt="""
        Write a function that returns the mean pinball loss. If a row's prediction is too low,
        its loss is $q$ times the absolute error. If the prediction is too high, its loss is $1 - q$
        times the absolute error. `quantile` is $q$, a fraction between 0 and 1. The other two
        arguments are NumPy arrays.
    """,
    parameters="y_true, y_pred, quantile",
    example=([3, 5, 10], [4, 5, 6], 0.8),
    cases=_pinball_cases,
    solution="""
        e = y_true - y_pred
        weight = np.where(e >= 0, quantile, 1 - quantile)
        np.mean(weight * np.abs(e))
    """,
    mistakes=after("e = y_true - y_pred\nq = quantile", _MISTAKES),
    hints=[
        "Start with the residuals. Their signs say which weight each row gets.",
        "`np.where(condition, a, b)` chooses between two values, row by row.",
        "Multiply each row's weight by its absolute error, and then average.",
    ],
    explanation="The sign of the residual chooses the weight, which then multiplies the absolute error. "
    "At q = 0.5, pinball loss is half of MAE.",
)
