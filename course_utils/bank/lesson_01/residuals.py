"""Residuals, and their mean."""

from course_utils.bank.families import RESIDUALS, after, averaging_slips
from course_utils.bank.lesson_01 import bakery
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake, Number

FIVE_RESIDUALS = Number(
    "five_residuals",
    title="A residual for each day",
    section="The residual",
    explorer="cancelling_residuals",
    pencil=True,
    prompt="""
        `y` holds the loaves sold each day, and `y_hat` the forecasts. Give the residuals, in the
        order of `y`, as a list or an array.
    """,
    generate=bakery.week,
    solution="y - y_hat",
    decimals=0,
    mistakes=[
        shared("wrong_sign", "y_hat - y"),
        shared(
            "sign_dropped",
            "np.abs(y - y_hat)",
            "These are the absolute errors. A residual also has a sign, which says whether the "
            "forecast was too low or too high. Keep the signs.",
        ),
        shared("deviation_from_mean", "y - y.mean()"),
        Mistake(
            "squared",
            "(y - y_hat) ** 2",
            "These are the squares of the residuals. Give the residuals themselves, with their "
            "signs.",
            near=False,
        ),
    ],
    hints=[
        "Each day has one residual, made from that day's two numbers.",
        "A residual is what you would add to the forecast to make it right.",
    ],
    explanation="A residual is actual minus predicted, row by row. It is positive when the forecast "
    "was too low, and negative when it was too high.",
)

_BIAS_MISTAKES = [
    shared("wrong_sign", "np.mean(-e)"),
    shared(
        "mae_instead",
        "np.mean(np.abs(e))",
        "You removed the signs, so your function measures the size of the errors. To "
        "measure bias, keep the signs.",
    ),
    shared("sign_dropped", "abs(np.mean(e))"),
    shared(
        "misplaced_brackets",
        "np.sum(y_true - y_pred / n)",
        "You divided only the predictions by n, because Python divides before it subtracts. "
        "Check your brackets.",
    ),
    *averaging_slips("e"),
]

BIAS = Function(
    "bias",
    title="Write the mean residual",
    section="Adding up with Σ",
    explorer="cancelling_residuals",
    prompt=r"""
        Write a function that returns the mean residual,
        $\frac{1}{n}\sum_{i=1}^{n}(y_i - \hat y_i)$. `y_true` holds the actual values and `y_pred`
        the predictions, as NumPy arrays of the same length. You may use a loop or NumPy.

        In the example below, `float` tells NumPy to store the values as decimal numbers, such as 3.0.
    """,
    solution="np.mean(y_true - y_pred)",
    mistakes=after(RESIDUALS, _BIAS_MISTAKES),
    hints=[
        "Calculate all the residuals first.",
        "`np.mean` adds up the values of an array and divides by n.",
    ],
    explanation="The residuals keep their signs. A positive result means that the predictions are "
    "too low on average, and a negative result means too high.",
)
