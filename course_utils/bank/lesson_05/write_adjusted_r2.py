"""Write adjusted R² as a function."""

from course_utils.bank.families import after
from course_utils.bank.lesson_05.adjusting import ADJUSTED, ADJUSTMENT_MISTAKES
from course_utils.bank.lesson_05.ratios import ACROSS_ZERO
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, prediction_cases

_COUNTS = "n = len(y_true)\np = n_predictors"
_SS_RES = "np.sum((y_true - y_pred) ** 2)"
_SS_TOT = "np.sum((y_true - np.mean(y_true)) ** 2)"
_R2 = f"1 - {_SS_RES} / {_SS_TOT}"


def _with_arrays(last_line: str = ADJUSTED, r2: str = _R2) -> str:
    """A formula over r2, n and p, as the body of `adjusted_r2`."""
    return f"{_COUNTS}\nr2 = {r2}\n{last_line}"


def _adjusted_cases(draw: Draw) -> list[Case]:
    pairs = [*prediction_cases(draw), ACROSS_ZERO]
    cases: list[Case] = [(*pair, draw.integer(1, max(1, len(pair[0]) - 3))) for pair in pairs]
    longest = max(pairs, key=lambda pair: len(pair[0]))
    return [*cases, *((*longest, p) for p in (0, 2, len(longest[0]) - 2))]


ADJUSTED_R2 = Function(
    "adjusted_r2",
    title="Write adjusted R²",
    section="Adjusted R²",
    explorer="noise_predictors",
    level=2,
    prompt="""
        Write a function that returns adjusted R². Calculate R² yourself as the first step. `y_true`
        and `y_pred` are NumPy arrays. `n_predictors` is $p$, the number of features (also called
        predictors), which does not count the intercept. You may assume that $n > p + 1$ and that
        `y_true` is not constant.
    """,
    parameters="y_true, y_pred, n_predictors",
    example=([2, 4, 6, 8, 10, 12], [3, 4, 4, 9, 11, 12], 2),
    cases=_adjusted_cases,
    solution=f"""
        n = len(y_true)
        p = n_predictors
        ss_res = {_SS_RES}
        ss_tot = {_SS_TOT}
        r2 = 1 - ss_res / ss_tot
        {ADJUSTED}
    """,
    mistakes=[
        *after(f"{_COUNTS}\nr2 = {_R2}", ADJUSTMENT_MISTAKES),
        Mistake(
            "p_off_by_one",
            _with_arrays("1 - (1 - r2) * (n - 1) / (n - p + 1)"),
            "The denominator is 2 too large. Note that n − (p − 1) is n − p + 1.",
        ),
        Mistake(
            "p_off_by_one",
            _with_arrays("1 - (1 - r2) * n / (n - p)"),
            "The numerator and the denominator are both 1 too large. That formula is for a fit "
            "with no intercept.",
        ),
        Mistake(
            "p_added",
            _with_arrays("1 - (1 - r2) * (n - 1) / (n + p - 1)"),
            "You add p in the denominator, so extra features raise the score. Check the signs.",
        ),
        Mistake(
            "p_added",
            _with_arrays("1 - (1 - r2) * (n - 1) / (n + p + 1)"),
            "You add p in the denominator, so extra features raise the score. Check the signs.",
        ),
        Mistake(
            "n_plus_one",
            _with_arrays("1 - (1 - r2) * (n + 1) / (n - p - 1)"),
            "The numerator is 2 too large. Look at its sign.",
        ),
        Mistake(
            "ratio_inverted",
            _with_arrays("1 - (1 - r2) * (n - p) / (n - 1)"),
            "You subtract p in the numerator, so extra features raise the score. They should lower it.",
        ),
        shared(
            "wrong_denominator",
            _with_arrays("1 - (1 - r2) * (n - 1) / p"),
            "You divide by the number of features. The denominator should be the residual "
            "degrees of freedom.",
            near=False,
        ),
        Mistake(
            "counts_swapped",
            _with_arrays("1 - (1 - r2) * (n - 1) / (p - n - 1)"),
            "In the denominator, n and p are swapped, which makes it negative.",
        ),
        Mistake(
            "multiplied_for_divided",
            _with_arrays("1 - (1 - r2) * (n - 1) * (n - p - 1)"),
            "You multiply n − 1 by n − p − 1. These two numbers should form a fraction.",
            near=False,
        ),
        shared(
            "misplaced_brackets",
            _with_arrays("1 - (1 - r2) * (n - 1) / (n - p) - 1"),
            "The last 1 is outside the brackets, so it is subtracted from the whole result.",
        ),
        shared(
            "misplaced_brackets",
            _with_arrays("1 - (1 - r2 * (n - 1)) / (n - p - 1)"),
            "Only R² is multiplied by n − 1. Look at where the first bracket closes.",
        ),
        Mistake(
            "count_missing",
            _with_arrays("1 - (1 - r2) / (n - p - 1)"),
            "You divide by n − p − 1, but the numerator of the fraction is missing.",
            near=False,
        ),
        shared(
            "misplaced_brackets",
            _with_arrays("1 - (1 - r2) * n - 1 / (n - p - 1)"),
            "The numerator has no brackets, so only the 1 is divided.",
        ),
        shared(
            "misplaced_brackets",
            _with_arrays("(1 - (1 - r2) * (n - 1)) / (n - p - 1)"),
            "The leading 1 is being divided too. It belongs outside the fraction.",
        ),
        shared(
            "misplaced_brackets",
            _with_arrays("-r2 * (n - 1) / (n - p - 1)"),
            "The two 1s cancel before the ratio is applied. Look at the brackets around 1 − R².",
        ),
        Mistake(
            "adjusts_r2_itself",
            _with_arrays("r2 * (n - p - 1) / (n - 1)"),
            "Your fraction multiplies R². The penalty should increase the share of error that remains.",
            near=False,
        ),
        Mistake(
            "truncated",
            _with_arrays("1 - (1 - r2) * ((n - 1) // (n - p - 1))"),
            "The fraction is rounded down to a whole number. Look for `//`.",
        ),
        Mistake(
            "predictors_ignored",
            _with_arrays("1 - (1 - r2) * (n - 1) / (n - 2)"),
            "This is right only for one feature. Is `n_predictors` used?",
            near=False,
        ),
        Mistake(
            "predictors_ignored",
            _with_arrays("1 - (1 - r2) * (n - 1) / (n - 3)"),
            "This is right only for two features. Is `n_predictors` used?",
            near=False,
        ),
        Mistake(
            "clipped_at_zero",
            _with_arrays(f"max(0, {ADJUSTED})"),
            "Your function returns 0 for a negative score. Adjusted R² can be negative, so keep the sign.",
        ),
        shared(
            "swapped_arguments",
            _with_arrays(r2=f"1 - {_SS_RES} / np.sum((y_pred - np.mean(y_pred)) ** 2)"),
            "SS_tot is taken from the predictions. It should describe the actual values.",
        ),
        Mistake(
            "centred_on_predictions",
            _with_arrays(r2=f"1 - {_SS_RES} / np.sum((y_true - np.mean(y_pred)) ** 2)"),
            "Inside R², the baseline is the mean of the predictions, not of the actual values.",
        ),
        shared(
            "wrong_denominator",
            _with_arrays(r2=f"1 - {_SS_RES} / np.sum((y_pred - np.mean(y_true)) ** 2)"),
            "SS_tot measures how far the predictions are from ȳ, not the actual values.",
            near=False,
        ),
        Mistake(
            "uncentred",
            _with_arrays(r2=f"1 - {_SS_RES} / np.sum(y_true**2)"),
            "SS_tot measures distances from zero. What does the baseline predict?",
            near=False,
        ),
        shared("squared_correlation", _with_arrays(r2="np.corrcoef(y_true, y_pred)[0, 1] ** 2")),
        Mistake(
            "explained_variance",
            _with_arrays(r2="1 - np.var(y_true - y_pred) / np.var(y_true)"),
            "You use the variance of the residuals, which ignores bias. R² uses their squares.",
            near=False,
        ),
        Mistake(
            "explained_over_total",
            _with_arrays(r2=f"np.sum((y_pred - np.mean(y_true)) ** 2) / {_SS_TOT}"),
            "Your R² measures how much the predictions vary, and never uses the errors. Start "
            "from the residuals.",
            near=False,
        ),
        Mistake(
            "sums_inverted",
            _with_arrays(r2=f"1 - {_SS_TOT} / {_SS_RES}"),
            "Inside R², the two sums of squares are swapped.",
        ),
        shared(
            "mean_over_sum", _with_arrays(r2=f"1 - np.mean((y_true - y_pred) ** 2) / {_SS_TOT}")
        ),
        Mistake(
            "sum_over_mean",
            _with_arrays(r2=f"1 - {_SS_RES} / np.var(y_true)"),
            "Your R² divides a sum of squares by a mean of squares. Use two sums or two means.",
        ),
        shared(
            "n_minus_one",
            _with_arrays(r2="1 - np.mean((y_true - y_pred) ** 2) / np.var(y_true, ddof=1)"),
            "Inside R², one sum is divided by n and the other by n − 1.",
        ),
        shared(
            "absolute_for_squared",
            _with_arrays(
                r2="1 - np.abs(y_true - y_pred).sum() / np.abs(y_true - np.mean(y_true)).sum()"
            ),
        ),
        Mistake(
            "rmse_ratio",
            _with_arrays(r2=f"1 - np.sqrt({_SS_RES} / {_SS_TOT})"),
            "Your R² compares RMSEs, not squared errors.",
            near=False,
        ),
        Mistake(
            "square_of_sum",
            _with_arrays(r2=f"1 - np.sum(y_true - y_pred) ** 2 / {_SS_TOT}"),
            "The residuals are added before they are squared, so they cancel.",
            near=False,
        ),
    ],
    hints=[
        "Calculate plain R² first, from the two sums of squares. n is the length of `y_true`.",
        "Multiply 1 − R² by (n − 1) / (n − p − 1), with brackets around the top and the bottom.",
        "The result is the adjusted share of error that remains. Turn it back into a score.",
    ],
    explanation="With p = 0 this is plain R², and each extra feature makes the penalty larger.",
)
