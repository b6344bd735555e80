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
        "A negative actual value gives a negative term. What does the absolute value cover?",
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
            "You divide one total by another. MAPE divides row by row, and then averages.",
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
            "The misses are never divided by anything, so they are still in units.",
        ),
        "100 * np.mean(np.abs(e))",
    ),
    shared(
        "misplaced_brackets",
        "100 * np.mean(np.abs(y_true - y_pred / y_true))",
        "Only the prediction is divided. Division happens before subtraction.",
    ),
    Mistake(
        "ratio_for_error",
        "100 * np.mean(np.abs(y_pred / y_true))",
        "This is the prediction as a percentage of the actual value, not the miss.",
        near=False,
    ),
    shared("upside_down", "100 * np.mean(np.abs(y_true / e))", near=False),
    *ways(
        Mistake(
            "smape_instead",
            "200 * np.mean(np.abs(e) / (np.abs(y_true) + np.abs(y_pred)))",
            "You divide by the average of actual and predicted, which is another metric.",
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
            "Each miss should be measured against its own row's actual value alone.",
            near=False,
        ),
        "100 * np.mean(np.abs(e) / np.ptp(y_true))",
        "100 * np.mean(np.abs(e) / np.maximum(np.abs(y_true), np.abs(y_pred)))",
        "100 * np.mean(np.abs(e) / (np.abs(y_true) + 1))",
    ),
    Mistake(
        "positive_values_only",
        "100 * np.mean(np.abs(e) / np.maximum(y_true, 1e-8))",
        "Your guard against zero also replaces every negative actual value.",
    ),
    Mistake(
        "accuracy_for_error",
        "100 - 100 * np.mean(np.abs(e / y_true))",
        "This is 100 minus the error. A perfect model should score 0.",
    ),
    Mistake(
        "percent_twice",
        "10_000 * np.mean(np.abs(e / y_true))",
        "The result is multiplied by 100 twice.",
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
    twists=common.METRIC_TWISTS,
    hints=[
        "Turn each row's residual into a fraction of that row's actual value.",
        "Drop the sign of the whole fraction, average, and convert to percent.",
    ],
    explanation="Each miss is measured against its own actual value, so small values weigh most.",
)
