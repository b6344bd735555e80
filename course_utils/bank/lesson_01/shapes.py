"""Repair a metric that broadcasts a column against a flat array."""

from course_utils.bank.lesson_01 import bakery
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Function,
    Givens,
    LeadUp,
    Mistake,
    Number,
    prediction_cases,
)


def _column_cases(draw: Draw) -> list[Case]:
    flat = prediction_cases(draw)
    # Columns come first, so that the first failure to be shown is the bug.
    return [*((actual, [[value] for value in column]) for actual, column in flat), *flat[:3]]


def _sales_in_a_column(draw: Draw) -> Givens:
    sold, forecasts = bakery.week(draw).values()
    return {"column": [[value] for value in sold], "y_hat": forecasts}


_LEAD_UP = LeadUp(
    problem="""
        A program reports that the largest error of three forecasts is 21 loaves. But we know that
        no forecast is wrong by more than 2. How do we find the bug?

        1. Print the shape of the residuals. Three days should give the shape `(3,)`.
        2. The shape is `(3, 3)`, so NumPy has used broadcasting. Print the shapes of the two inputs,
           to see which one is a column.
        3. Make that input flat **before** the subtraction.
    """,
    code="""
        sales = np.array([[40], [50], [60]])
        forecasts = np.array([39, 52, 60])

        e = sales - forecasts
        print("before:", e.shape, "largest error", np.abs(e).max())
        print("inputs:", sales.shape, forecasts.shape)

        e = sales.ravel() - forecasts
        print("after: ", e.shape, "largest error", np.abs(e).max())
    """,
    partly_worked=Number(
        "squares_from_a_column",
        title="Sales in a column",
        section="Before any metric",
        explorer="cancelling_residuals",
        level=2,
        prompt="""
            `column` holds five days of sales, with shape `(5, 1)`. `y_hat` holds the forecasts, as
            a flat array. What is the sum of the five squared errors? The first step is done for you.
        """,
        generate=_sales_in_a_column,
        begun="y = column.ravel()",
        solution="""
            y = column.ravel()
            e = y - y_hat
            np.sum(e**2)
        """,
        decimals=0,
        mistakes=[
            shared("broadcast", "np.sum((column - y_hat) ** 2)"),
            shared("square_of_mean", "np.sum(column.ravel() - y_hat) ** 2"),
            shared("mean_for_sum", "np.mean((column.ravel() - y_hat) ** 2)"),
        ],
        hints=[
            "Subtract `y_hat` from the flat array `y`, and not from `column`.",
            "Square each of the five residuals, and then add up the squares.",
        ],
        explanation="Both arrays are flat, so the subtraction gives one residual for each day.",
    ),
)

MEAN_MISS = Function(
    "mean_miss",
    title="Repair: the perfect model that scores badly",
    section="Before any metric",
    explorer="cancelling_residuals",
    level=3,
    prompt="""
        This function should return the mean of the absolute errors. It works when `y_pred` is a
        flat array. But one model returns its predictions as a column, and that model gets a bad
        score even when it is exactly right. Fix the function so that it works for both shapes of
        `y_pred`.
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
            "Your function now works for a column, but flat predictions cause broadcasting "
            "instead. Find a step that works for both shapes.",
            near=False,
        ),
        Mistake(
            "assumes_a_column",
            "np.mean(np.abs(y_true - y_pred[:, 0]))",
            "Your function now works for a column, but it fails on a flat array, which has no "
            "columns to choose from. Find a step that works for both shapes.",
            near=False,
        ),
        # The shapes are the point here, and these two have fixed them.
        shared("signed_residuals", "np.mean(y_true - y_pred.ravel())", near=True),
        shared("abs_of_mean", "abs(np.mean(y_true - y_pred.ravel()))", near=True),
    ],
    lead_up=_LEAD_UP,
    hints=[
        "Call the function on the example, and print `e.shape`. How many residuals should "
        "there be?",
        "One array method makes a column flat, and leaves a flat array unchanged. Use it "
        "before the subtraction.",
    ],
    explanation="When both arrays are flat, each prediction is paired only with its own actual "
    "value. That gives n residuals, and not n².",
)
