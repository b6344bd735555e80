"""Repair a metric that broadcasts a column against a flat array."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, prediction_cases, twists


def _column_cases(draw: Draw) -> list[Case]:
    flat = prediction_cases(draw)
    # Columns come first, so that the example on a personal task's card shows the bug.
    return [*((actual, [[value] for value in column]) for actual, column in flat), *flat[:3]]


MEAN_MISS = Function(
    "mean_miss",
    title="Repair: the perfect model that scores badly",
    section="Before any metric",
    explorer="cancelling_residuals",
    level=3,
    prompt="""
        This function should return the mean size of the misses. It works for one model, but
        another returns its predictions as a column, and gets a poor score even when it is
        exactly right. Mend the function so that it handles both.
    """,
    example=([3, 5, 10], [[4], [5], [5]]),
    cases=_column_cases,
    broken="""
        e = y_true - y_pred
        np.mean(np.abs(e))
    """,
    solution="""
        e = y_true - y_pred.ravel()
        np.mean(np.abs(e))
    """,
    mistakes=[
        shared("broadcast", "np.mean(np.abs(y_true - y_pred))"),
        Mistake(
            "columns_only",
            "np.mean(np.abs(y_true.reshape(-1, 1) - y_pred))",
            "Columns work now, but flat predictions are broadcast instead.",
            near=False,
        ),
        Mistake(
            "assumes_a_column",
            "np.mean(np.abs(y_true - y_pred[:, 0]))",
            "Columns work now, but flat predictions have no second axis to index.",
            near=False,
        ),
        # The shapes are the point here, and these two have mended them.
        shared("signed_residuals", "np.mean(y_true - y_pred.ravel())", near=True),
        shared("abs_of_mean", "abs(np.mean(y_true - y_pred.ravel()))", near=True),
    ],
    twists=[
        twists.trial_rows("y_true", "y_pred"),
        twists.missing_code("y_true", "y_pred"),
        twists.slipped_point("y_true"),
        twists.entered_twice("y_true", "y_pred"),
        twists.shifted(
            ["y_pred"],
            "Every value in `y_pred` includes a safety margin of {0}. Take it off first.",
            (2, 3, 4, 5),
        ),
    ],
    hints=[
        "Call it on the example, and print the shape of `e`. How many residuals should there be?",
        "One array method turns a column into a flat array, and leaves a flat one as it is.",
    ],
    explanation="Flattened, each prediction meets only its own actual value: n residuals, not n².",
)
