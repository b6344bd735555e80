"""Write the mean absolute percentage error."""

from course_utils.bank.families import RESIDUALS, after, averaging_slips, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake

_MISTAKES = [
    shared("fraction_for_percent", "np.mean(np.abs(e / y_true))"),
    *ways(
        shared("divided_by_prediction", "100 * np.mean(np.abs(e / y_pred))"),
        "100 * np.mean(np.abs(e) / y_pred)",
    ),
    Mistake(
        "positive_values_only",
        "100 * np.mean(np.abs(e) / y_true)",
        "In your function, a negative actual value gives a negative percentage. Check which "
        "part of the fraction is inside the absolute value.",
    ),
    *ways(
        shared("signed_residuals", "100 * np.mean(e / y_true)"),
        "100 * np.mean(-e / y_true)",
        "100 * np.mean(e / np.abs(y_true))",
        "100 * np.mean(e / y_pred)",
    ),
    shared("abs_of_mean", "100 * abs(np.mean(e / y_true))"),
    *averaging_slips("np.abs(e / y_true)", "100 * ({})"),
    *averaging_slips("np.abs(e) / y_true", "100 * ({})"),
    *ways(
        Mistake(
            "wape_instead",
            "100 * np.sum(np.abs(e)) / np.sum(np.abs(y_true))",
            "You divided one total by another total. MAPE divides in each row first, and takes "
            "the mean afterwards.",
            near=False,
        ),
        "100 * np.sum(np.abs(e)) / np.sum(y_true)",
        "100 * np.sum(np.abs(e)) / abs(np.sum(y_true))",
        "100 * np.sum(np.abs(e)) / np.sum(np.abs(y_pred))",
        "100 * np.sum(np.abs(e)) / np.sum(y_pred)",
    ),
    *ways(
        shared(
            "mae_instead",
            "np.mean(np.abs(e))",
            "You did not divide the errors by anything, so they are still in the target's "
            "units. Turn each error into a percentage first.",
        ),
        "100 * np.mean(np.abs(e))",
    ),
    shared(
        "misplaced_brackets",
        "100 * np.mean(np.abs(y_true - y_pred / y_true))",
        "You divided only the prediction, because Python divides before it subtracts. Check "
        "your brackets.",
    ),
    Mistake(
        "ratio_for_error",
        "100 * np.mean(np.abs(y_pred / y_true))",
        "You calculated each prediction as a percentage of the actual value. MAPE needs "
        "each error as a percentage, so start from the residuals.",
        near=False,
    ),
    shared("upside_down", "100 * np.mean(np.abs(y_true / e))", near=False),
    *ways(
        Mistake(
            "smape_instead",
            "200 * np.mean(np.abs(e) / (np.abs(y_true) + np.abs(y_pred)))",
            "You divided by the mean of the actual value and the prediction, which gives "
            "another metric. Check what MAPE divides by.",
            near=False,
        ),
        "200 * np.mean(np.abs(e) / np.abs(y_true + y_pred))",
        "200 * np.mean(np.abs(e) / (y_true + y_pred))",
    ),
    *ways(
        shared("squared_for_absolute", "100 * np.mean((e / y_true) ** 2)"),
        "100 * np.sqrt(np.mean((e / y_true) ** 2))",
        "100 * np.mean(e**2 / np.abs(y_true))",
    ),
    *ways(
        shared(
            "wrong_denominator",
            "100 * np.mean(np.abs(e) / np.max(np.abs(y_true)))",
            "You divided the errors by the wrong quantity. Divide each error by the actual "
            "value in its own row, and by nothing else.",
            near=False,
        ),
        "100 * np.mean(np.abs(e) / np.ptp(y_true))",
        "100 * np.mean(np.abs(e) / np.maximum(np.abs(y_true), np.abs(y_pred)))",
        "100 * np.mean(np.abs(e) / (np.abs(y_true) + 1))",
    ),
    Mistake(
        "positive_values_only",
        "100 * np.mean(np.abs(e) / np.maximum(y_true, 1e-8))",
        "Your protection against zero also replaces every negative actual value. No actual "
        "value is zero here, so you can remove it.",
    ),
    Mistake(
        "accuracy_for_error",
        "100 - 100 * np.mean(np.abs(e / y_true))",
        "Your result is 100 minus the MAPE. A perfect model should score 0, so remove that "
        "subtraction.",
    ),
    Mistake(
        "percent_twice",
        "10_000 * np.mean(np.abs(e / y_true))",
        "Your result is 100 times too large. Check that you convert to a percentage only once.",
    ),
]

MAPE = Function(
    "mape",
    title="Write MAPE",
    section="Errors in percent",
    explorer="two_models",
    level=2,
    prompt=f"""
        Write a function that returns the mean absolute percentage error **in percent**, so
        that 25 means 25%. Actual values may be negative, but none is zero. {common.ARRAYS}
    """,
    example=([2, 5, 10], [3, 5, 9]),
    cases=common.metric_cases,
    solution="""
        e = y_true - y_pred
        100 * np.mean(np.abs(e / y_true))
    """,
    mistakes=after(RESIDUALS, _MISTAKES),
    hints=[
        "Turn each row's residual into a fraction of that row's actual value.",
        "Remove the sign of the whole fraction. Then take the mean, and convert it to a "
        "percentage.",
    ],
    explanation="Each error is divided by its own actual value, so the rows with small actual "
    "values count most.",
)
