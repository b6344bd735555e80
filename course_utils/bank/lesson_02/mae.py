"""Write the mean absolute error."""

from course_utils.bank.families import RESIDUALS, after, averaging_slips, pairing_slips, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake

_MISTAKES = [
    *ways(shared("signed_residuals", "np.mean(e)"), "np.mean(-e)", "np.sum(e)"),
    shared("abs_of_mean", "abs(np.mean(e))"),
    *averaging_slips("np.abs(e)"),
    shared("mse_instead", "np.mean(e**2)"),
    shared("rmse_instead", "np.sqrt(np.mean(e**2))"),
    shared("mape_instead", "np.mean(np.abs(e / y_true))"),
    *ways(
        common.relative_for_absolute("np.mean(np.abs(e) / y_true)"),
        "np.mean(np.abs(e / y_pred))",
        "np.mean(np.abs(e) / y_pred)",
    ),
    shared("wrong_denominator", "np.sum(np.abs(e)) / np.sum(y_true)", near=False),
    Mistake(
        "abs_too_early",
        "np.mean(np.abs(y_true) - np.abs(y_pred))",
        "You removed the signs of the values, and not of their differences, so errors still "
        "cancel. Calculate the residuals first.",
        near=False,
    ),
    *ways(
        shared(
            "misplaced_brackets",
            "np.mean(np.abs(y_true) - y_pred)",
            "Your absolute value covers only one side of the subtraction, so errors still "
            "cancel. Check your brackets.",
            near=False,
        ),
        "np.mean(y_true - np.abs(y_pred))",
    ),
    shared(
        "misplaced_brackets",
        "np.sum(np.abs(y_true - y_pred / n))",
        "You divided only the predictions by n, because Python divides before it subtracts. "
        "Check your brackets.",
    ),
    *ways(shared("one_side_only", "np.mean(np.maximum(e, 0))"), "np.mean(np.maximum(-e, 0))"),
    Mistake(
        "exact_rows_dropped",
        "np.sum(np.abs(e)) / np.count_nonzero(e)",
        "You did not count the rows that were predicted exactly. They are part of n too, so "
        "check what you divide by.",
    ),
    common.centred_residuals("np.mean(np.abs(e - e.mean()))"),
    shared(
        "misplaced_root",
        "np.sqrt(np.sum(e**2)) / n",
        "You took the root of the total of the squares. That is not the total of the "
        "absolute errors. Remove the sign of each residual separately.",
        near=False,
    ),
    *pairing_slips("np.mean(np.abs(e))"),
]

MAE = Function(
    "mae",
    title="Write MAE",
    section="Mean absolute error",
    explorer="lengths_and_squares",
    prompt=f"Write a function that returns the mean absolute error. {common.ARRAYS}",
    example=([3, 5, 10], [4, 5, 5]),
    cases=common.metric_cases,
    solution="""
        e = y_true - y_pred
        np.mean(np.abs(e))
    """,
    mistakes=after(RESIDUALS, _MISTAKES),
    hints=[
        "Read the name backwards: error, absolute, mean.",
        "`np.abs` removes the sign of every value in an array, and `np.mean` takes their mean.",
    ],
    explanation="The signs are removed before the mean is taken, so no error can cancel another.",
)
