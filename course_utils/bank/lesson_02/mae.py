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
        "The signs come off the values, not off their difference, so misses still cancel.",
        near=False,
    ),
    *ways(
        shared(
            "misplaced_brackets",
            "np.mean(np.abs(y_true) - y_pred)",
            "The absolute value covers only one side of the subtraction, so misses cancel.",
            near=False,
        ),
        "np.mean(y_true - np.abs(y_pred))",
    ),
    shared(
        "misplaced_brackets",
        "np.sum(np.abs(y_true - y_pred / n))",
        "Only the predictions are divided by n. Division happens before subtraction.",
    ),
    *ways(shared("one_side_only", "np.mean(np.maximum(e, 0))"), "np.mean(np.maximum(-e, 0))"),
    Mistake(
        "exact_rows_dropped",
        "np.sum(np.abs(e)) / np.count_nonzero(e)",
        "Rows that were predicted exactly are left out of n. They count too.",
    ),
    common.centred_residuals("np.mean(np.abs(e - e.mean()))"),
    shared(
        "misplaced_root",
        "np.sqrt(np.sum(e**2)) / n",
        "A root of the total of the squares is not the total of the sizes.",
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
    twists=common.METRIC_TWISTS,
    hints=[
        "Read the name backwards: error, absolute, mean.",
        "`np.abs` drops the sign of every entry of an array, and `np.mean` averages them.",
    ],
    explanation="The signs come off before the averaging, so no miss can cancel another.",
)
