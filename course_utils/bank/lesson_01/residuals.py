"""Residuals, and their mean."""

from course_utils.bank.families import RESIDUALS, after, averaging_slips
from course_utils.bank.lesson_01 import bakery
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake, Number, twists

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
            "These are the sizes of the misses. A residual also says which way it missed.",
        ),
        shared("deviation_from_mean", "y - y.mean()"),
        Mistake(
            "squared", "(y - y_hat) ** 2", "These are the squares of the residuals.", near=False
        ),
    ],
    twists=[
        twists.entered_twice("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
        twists.missing_code("y", "y_hat"),
        twists.slipped_point("y"),
        bakery.SAFETY_MARGIN,
        bakery.STANDING_ORDER,
    ],
    hints=[
        "Each day has one residual, made from that day's two numbers.",
        "It is what you would add to the forecast to make it right.",
    ],
    explanation="Actual minus predicted, row by row. The positive ones were forecast too low.",
)

_BIAS_MISTAKES = [
    shared("wrong_sign", "np.mean(-e)"),
    shared(
        "mae_instead",
        "np.mean(np.abs(e))",
        "You dropped the signs, so this measures the size of the misses, not their lean.",
    ),
    shared("sign_dropped", "abs(np.mean(e))"),
    shared(
        "misplaced_brackets",
        "np.sum(y_true - y_pred / n)",
        "Only the predictions are divided by n. Division happens before subtraction.",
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
        $\frac{1}{n}\sum_{i=1}^{n}(y_i - \hat y_i)$. Both arguments are NumPy arrays of the same
        length. Use a loop or NumPy, as you like.
    """,
    solution="np.mean(y_true - y_pred)",
    mistakes=after(RESIDUALS, _BIAS_MISTAKES),
    twists=[
        twists.trial_rows("y_true", "y_pred"),
        twists.entered_twice("y_true", "y_pred"),
        twists.missing_code("y_true", "y_pred"),
        twists.slipped_point("y_pred"),
        twists.capped("y_pred", (8, 12, 15, 20, 25, 30)),
    ],
    hints=[
        "Get all the residuals first.",
        "Adding up and dividing by n is what `np.mean` does.",
    ],
    explanation="The signs stay in, so a positive result means that predictions run too low.",
)
