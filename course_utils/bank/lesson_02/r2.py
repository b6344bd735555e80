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
        "That is the fraction of the baseline's squared error that remains, so a perfect "
        "model gets 0. Turn it into the fraction that is removed.",
    ),
    shared("wrong_sign", "ss_res / ss_tot - 1"),
    shared(
        "swapped_arguments",
        "1 - ss_res / np.sum((y_pred - y_pred.mean()) ** 2)",
        "You calculated SS_tot from the predictions. Check which values the baseline tries "
        "to predict.",
    ),
    shared("squared_correlation", "np.corrcoef(y_true, y_pred)[0, 1] ** 2"),
    Mistake(
        "correlation_instead",
        "np.corrcoef(y_true, y_pred)[0, 1]",
        "You calculated the correlation, which is another measure. Calculate the two sums "
        "of squares, SS_res and SS_tot.",
        near=False,
    ),
    Mistake(
        "uncentred",
        "1 - ss_res / np.sum(y_true**2)",
        "Your baseline predicts 0 for every row. Check what the baseline of R² predicts.",
        near=False,
    ),
    shared("upside_down", "1 - ss_tot / ss_res"),
    shared("upside_down", "ss_tot / ss_res", near=False),
    shared(
        "misplaced_brackets",
        "(1 - ss_res) / ss_tot",
        "You subtracted from 1 before dividing. Check your brackets: the division comes first.",
    ),
    shared(
        "misplaced_brackets",
        "1 - ss_res / np.sum(y_true - y_true.mean() ** 2)",
        "In SS_tot you squared only the mean, because Python squares before it subtracts. "
        "Check your brackets.",
    ),
    shared(
        "misplaced_brackets",
        "1 - np.sum(y_true - y_pred**2) / ss_tot",
        "In SS_res you squared only the prediction, because Python squares before it "
        "subtracts. Check your brackets.",
    ),
    Mistake(
        "wrong_baseline",
        "1 - ss_res / np.sum((y_true - y_pred.mean()) ** 2)",
        "Your baseline is the mean of the predictions. SS_tot must not depend on the model, "
        "so check which mean you use.",
    ),
    Mistake(
        "wrong_baseline",
        "1 - ss_res / np.sum((y_pred - y_true.mean()) ** 2)",
        "Your SS_tot compares the predictions with the mean. SS_tot must not depend on the "
        "model, so check which array you use.",
    ),
    shared(
        "median_for_mean",
        "1 - ss_res / np.sum((y_true - np.median(y_true)) ** 2)",
        "Your baseline predicts the median of the actual values. Check what the baseline of "
        "R² predicts.",
    ),
    *ways(
        Mistake(
            "explained_sum_of_squares",
            "np.sum((y_pred - y_true.mean()) ** 2) / ss_tot",
            "The top of your fraction measures how much the predictions vary, and not how wrong "
            "they are. That gives R² only for special models. Use the residuals.",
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
            "You divided one part of the fraction by n, and the other part by n − 1. Treat both "
            "parts in the same way.",
        ),
        "1 - (ss_res / (n - 1)) / (ss_tot / n)",
    ),
    *ways(
        shared(
            "absolute_for_squared",
            "1 - np.sum(np.abs(e)) / np.sum(np.abs(y_true - y_true.mean()))",
            "You added up absolute errors in at least one part of the fraction. R² uses squared "
            "errors in both parts.",
        ),
        "1 - np.sum(np.abs(e)) / ss_tot",
        "1 - ss_res / np.sum(np.abs(y_true - y_true.mean()))",
    ),
    *ways(
        shared(
            "extra_root",
            "1 - np.sqrt(ss_res / ss_tot)",
            "Your fraction contains a square root, perhaps from an RMSE or from `np.std`. R² "
            "compares the sums of squares themselves.",
        ),
        "1 - np.mean(e**2) / np.std(y_true)",
        "1 - np.sqrt(np.mean(e**2)) / np.var(y_true)",
    ),
    *ways(
        shared(
            "square_of_mean",
            "1 - np.sum(e) ** 2 / ss_tot",
            "You added up first and squared afterwards, when positive and negative values had "
            "already cancelled. Check the order of your steps.",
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
            "Your SS_tot has no square, and differences from the mean always add up to zero. "
            "Compare it with the formula.",
        ),
        "1 - ss_res / sum(y_true - y_true.mean())",
    ),
    *ways(
        Mistake(
            "no_baseline",
            "1 - ss_res",
            "You did not divide by the baseline's squared error. R² needs the ratio of the two "
            "sums of squares.",
            near=False,
        ),
        "1 - ss_res / n",
        "ss_tot - ss_res",
    ),
    shared(
        "sum_for_mean",
        "1 - ss_res / np.sum((y_true - y_true.sum()) ** 2)",
        "Your baseline predicts the total of the actual values. Check what the baseline of "
        "R² predicts.",
    ),
    Mistake(
        "adjusted_instead",
        "1 - ss_res / ss_tot * (n - 1) / (n - 2)",
        "You calculated adjusted R², which lesson 05 explains. Ordinary R² has no "
        "correction for the number of features, so remove it.",
        near=False,
    ),
    common.difference_of_squares("1 - np.sum(y_true**2 - y_pred**2) / ss_tot"),
    shared("signed_residuals", "1 - np.sum(e) / ss_tot"),
    *ways(
        Mistake(
            "squared_again",
            "(1 - ss_res / ss_tot) ** 2",
            "Your result has one square too many. The ² is only a part of the name, so square "
            "nothing but the errors.",
        ),
        "1 - (ss_res / ss_tot) ** 2",
    ),
    *ways(
        Mistake(
            "never_negative",
            "max(0, 1 - ss_res / ss_tot)",
            "Your result is never negative. But R² is negative when a model is worse than the "
            "baseline, so remove the step that prevents it.",
        ),
        "abs(1 - ss_res / ss_tot)",
    ),
    *ways(
        Mistake(
            "divided_row_by_row",
            "1 - np.sum(e**2 / (y_true - y_true.mean()) ** 2)",
            "You divided in each row. R² adds up the rows first, and then divides one total by "
            "the other.",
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
    hints=[
        "You need two totals: the model's squared errors, and the baseline's squared errors.",
        "The baseline predicts `np.mean(y_true)` for every row.",
        "Their ratio is the fraction of the baseline's squared error that remains. R² is "
        "the fraction that is removed.",
    ],
    explanation="R² is the fraction of the baseline's squared error that the model removes. It is "
    "negative if the model has more squared error than the baseline.",
)
