"""Write R²."""

from course_utils.bank.families import RESIDUALS, after, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake

_SUMS = "ss_res = np.sum(e**2)\nss_tot = np.sum((y_true - y_true.mean()) ** 2)"

_MISTAKES = [
    Mistake(
        "one_minus",
        "ss_res / ss_tot",
        "This is the share of the baseline's error that is left. A perfect model gets 0.",
    ),
    shared("wrong_sign", "ss_res / ss_tot - 1"),
    shared(
        "swapped_arguments",
        "1 - ss_res / np.sum((y_pred - y_pred.mean()) ** 2)",
        "SS_tot is built from the predictions. Whose spread should it measure?",
    ),
    shared("squared_correlation", "np.corrcoef(y_true, y_pred)[0, 1] ** 2"),
    Mistake(
        "correlation_instead",
        "np.corrcoef(y_true, y_pred)[0, 1]",
        "This is the correlation. R² compares two sums of squares.",
        near=False,
    ),
    Mistake(
        "uncentred",
        "1 - ss_res / np.sum(y_true**2)",
        "Your baseline predicts 0 for every row. What should it predict?",
        near=False,
    ),
    shared("upside_down", "1 - ss_tot / ss_res"),
    shared("upside_down", "ss_tot / ss_res", near=False),
    shared(
        "misplaced_brackets",
        "(1 - ss_res) / ss_tot",
        "The “1 −” has ended up on top of the fraction.",
    ),
    shared(
        "misplaced_brackets",
        "1 - ss_res / np.sum(y_true - y_true.mean() ** 2)",
        "In SS_tot only the mean is squared. A power is worked out before a subtraction.",
    ),
    shared(
        "misplaced_brackets",
        "1 - np.sum(y_true - y_pred**2) / ss_tot",
        "In SS_res only the prediction is squared. A power comes before a subtraction.",
    ),
    Mistake(
        "wrong_baseline",
        "1 - ss_res / np.sum((y_true - y_pred.mean()) ** 2)",
        "Your baseline is the mean of the predictions. It should owe nothing to the model.",
    ),
    Mistake(
        "wrong_baseline",
        "1 - ss_res / np.sum((y_pred - y_true.mean()) ** 2)",
        "SS_tot compares the predictions with the mean. It should owe nothing to the model.",
    ),
    shared(
        "median_for_mean",
        "1 - ss_res / np.sum((y_true - np.median(y_true)) ** 2)",
        "Your baseline predicts the median of the actual values.",
    ),
    *ways(
        Mistake(
            "explained_sum_of_squares",
            "np.sum((y_pred - y_true.mean()) ** 2) / ss_tot",
            "Your top line measures the spread of the predictions, not their misses. That leads "
            "to R² only for special fits.",
            near=False,
        ),
        "1 - np.sum((y_pred - y_true.mean()) ** 2) / ss_tot",
        "np.var(y_pred) / np.var(y_true)",
    ),
    common.centred_residuals("1 - np.var(e) / np.var(y_true)"),
    *ways(shared("mean_over_sum", "1 - ss_res / n / ss_tot"), "1 - ss_res / (ss_tot / n)"),
    *ways(
        shared(
            "n_minus_one",
            "1 - (ss_res / n) / (ss_tot / (n - 1))",
            "One side of the fraction is divided by n, and the other by n − 1.",
        ),
        "1 - (ss_res / (n - 1)) / (ss_tot / n)",
    ),
    *ways(
        shared(
            "absolute_for_squared",
            "1 - np.sum(np.abs(e)) / np.sum(np.abs(y_true - y_true.mean()))",
            "You add up the sizes of misses. R² adds up their squares, above and below.",
        ),
        "1 - np.sum(np.abs(e)) / ss_tot",
        "1 - ss_res / np.sum(np.abs(y_true - y_true.mean()))",
    ),
    *ways(
        shared(
            "extra_root",
            "1 - np.sqrt(ss_res / ss_tot)",
            "There is a root in your fraction, perhaps from an RMSE or `np.std`.",
        ),
        "1 - np.mean(e**2) / np.std(y_true)",
        "1 - np.sqrt(np.mean(e**2)) / np.var(y_true)",
    ),
    *ways(
        shared(
            "square_of_mean",
            "1 - np.sum(e) ** 2 / ss_tot",
            "A sum is squared after the adding up, when its terms have already cancelled.",
        ),
        # The total is rounding error, and the two ways of adding round differently.
        "1 - ss_res / sum(y_true - y_true.mean()) ** 2",
        "1 - ss_res / np.sum(y_true - y_true.mean()) ** 2",
        "1 - np.sum(e) ** 2 / np.sum(y_true - y_true.mean()) ** 2",
    ),
    *ways(
        shared(
            "missing_square",
            "1 - ss_res / np.sum(y_true - y_true.mean())",
            "SS_tot has no square, and distances from the mean always add up to zero.",
        ),
        "1 - ss_res / sum(y_true - y_true.mean())",
    ),
    *ways(
        Mistake(
            "no_baseline", "1 - ss_res", "Nothing is divided by the baseline's error.", near=False
        ),
        "1 - ss_res / n",
        "ss_tot - ss_res",
    ),
    shared(
        "sum_for_mean",
        "1 - ss_res / np.sum((y_true - y_true.sum()) ** 2)",
        "Your baseline predicts the total of the actual values.",
    ),
    Mistake(
        "adjusted_instead",
        "1 - ss_res / ss_tot * (n - 1) / (n - 2)",
        "This is adjusted R². Plain R² has no correction for the number of predictors.",
        near=False,
    ),
    common.difference_of_squares("1 - np.sum(y_true**2 - y_pred**2) / ss_tot"),
    shared("signed_residuals", "1 - np.sum(e) / ss_tot"),
    *ways(
        Mistake(
            "squared_again",
            "(1 - ss_res / ss_tot) ** 2",
            "There is one square too many. The ² in the name is not a step.",
        ),
        "1 - (ss_res / ss_tot) ** 2",
    ),
    *ways(
        Mistake(
            "never_negative",
            "max(0, 1 - ss_res / ss_tot)",
            "Your result cannot go below 0, but a model can be worse than the baseline.",
        ),
        "abs(1 - ss_res / ss_tot)",
    ),
    *ways(
        Mistake(
            "divided_row_by_row",
            "1 - np.sum(e**2 / (y_true - y_true.mean()) ** 2)",
            "You divide row by row. R² divides one total by another.",
            near=False,
        ),
        "1 - np.mean(e**2 / (y_true - y_true.mean()) ** 2)",
    ),
]

R2 = Function(
    "r2",
    title="Write R²",
    section="R²: better than the mean?",
    explorer="two_models",
    level=2,
    prompt=f"""
        Write a function that returns R², on the scale where a perfect model scores 1. The actual
        values are never all equal. {common.ARRAYS}
    """,
    example=([1, 3, 5, 7], [2, 3, 5, 9]),
    cases=common.metric_cases,
    solution="""
        ss_res = np.sum((y_true - y_pred) ** 2)
        ss_tot = np.sum((y_true - np.mean(y_true)) ** 2)
        1 - ss_res / ss_tot
    """,
    mistakes=after(f"{RESIDUALS}\n{_SUMS}", _MISTAKES),
    twists=common.METRIC_TWISTS,
    hints=[
        "You need two totals: the model's squared misses, and the baseline's.",
        "The baseline predicts `np.mean(y_true)` for every row.",
        "Their ratio is the share of the baseline's error that is left. R² is the share removed.",
    ],
    explanation="R² is the share of the mean's squared error that the model removes, if any.",
)
