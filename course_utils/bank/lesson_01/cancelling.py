"""Residuals that cancel, and what their mean does and does not show."""

from course_utils.bank.families import after
from course_utils.bank.lesson_01 import bakery
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Choice,
    Construct,
    Draw,
    Givens,
    Mistake,
    Number,
    Option,
    Requirement,
    Twist,
    twists,
)


def _biased_week(draw: Draw) -> Givens | None:
    week = bakery.week(draw)
    residuals = [actual - forecast for actual, forecast in zip(*week.values(), strict=True)]
    total = sum(residuals)
    # Most days have one sign and the total has the other, so counting days misleads.
    outvoted = sum(e * total < 0 for e in residuals) >= 3
    return week if outvoted and abs(total) >= 5 else None


WHICH_WAY = Choice(
    "which_way",
    title="Too low or too high?",
    section="Can the mean residual be fooled?",
    explorer="cancelling_residuals",
    pencil=True,
    prompt="`y` holds the loaves sold each day, and `y_hat` the forecasts. Is there a bias?",
    generate=_biased_week,
    solution='"low" if np.mean(y - y_hat) > 0 else "high"',
    options=[
        Option(
            "low",
            "on average, the forecasts are too low",
            "lean_misread",
            "These forecasts are not too low on average. Add up the residuals, and do not just "
            "count the days. Then check what the sign of the total means.",
        ),
        Option(
            "high",
            "on average, the forecasts are too high",
            "lean_misread",
            "These forecasts are not too high on average. Add up the residuals, and do not just "
            "count the days. Then check what the sign of the total means.",
        ),
        Option(
            "none",
            "there is no bias, because there are errors in both directions",
            "assumed_cancelling",
            "There are errors in both directions, but they may not cancel exactly. Add up the "
            "residuals to find out.",
        ),
    ],
    hints=[
        "Work out the mean residual.",
        "A positive residual means that the bakery sold more than the forecast.",
    ],
    explanation="The sign of the mean residual gives the direction of the bias. Here most days have "
    "the opposite sign, but their errors add up to less.",
)


def _four_forecasts(draw: Draw, least: int = 10) -> Givens | None:
    sold, forecasts = bakery.week(draw).values()
    # In every task, the fifth forecast must be one that a baker could make.
    return {"y": sold, "y_hat": forecasts[:4]} if sum(sold) - sum(forecasts[:4]) >= least else None


def _with_bias(mean: int) -> Twist:
    direction = "low" if mean > 0 else "high"
    return Twist(
        f"On average, the five forecasts must be too {direction} by exactly {abs(mean)}.",
        values={"wanted_mean": str(mean)},
    )


_LAST_RESIDUAL = """wanted_mean = 0
so_far = np.sum(y[:4] - y_hat)
last_residual = 5 * wanted_mean - so_far"""

_FIFTH_DAY_MISTAKES = [
    shared(
        "wrong_sign",
        "y[4] + last_residual",
        "Your forecast gives the fifth day a residual of the right size, but with the opposite "
        "sign. Check it with actual minus predicted.",
    ),
    Mistake(
        "perfect_last_row",
        "y[4]",
        "Your forecast makes the fifth residual zero. The mean also includes the first four "
        "residuals, so start by adding those up.",
        near=False,
    ),
    # Finding the fifth residual is most of this exercise.
    shared("residual_for_prediction", "last_residual", near=True),
    Mistake(
        "stopped_at_the_total",
        "so_far",
        "That is the total of the first four residuals. Next, find the residual that the fifth day "
        "needs, and then its forecast.",
        near=False,
    ),
    shared(
        "mean_for_sum",
        "y[4] - 5 * wanted_mean + so_far / 4",
        "You used the mean of the first four residuals. The fifth day must balance all four days, "
        "so use their total.",
    ),
    Mistake(
        "mean_for_prediction",
        "np.mean(y)",
        "That is the mean of the sales, which does not use the first four forecasts. Start from "
        "their residuals.",
        near=False,
    ),
]

MISSING_FORECAST = Number(
    "missing_forecast",
    title="One forecast decides the bias",
    section="Can the mean residual be fooled?",
    explorer="cancelling_residuals",
    level=2,
    pencil=True,
    prompt="""
        `y` holds five days of sales, but `y_hat` has forecasts for only the first four days. Choose
        a forecast for the fifth day.
    """,
    sheet_task="The mean residual of the five days must be exactly zero.",
    generate=_four_forecasts,
    generate_for_twists=lambda draw: _four_forecasts(draw, least=45),
    solution=f"{_LAST_RESIDUAL}\ny[4] - last_residual",
    decimals=0,
    mistakes=after(_LAST_RESIDUAL, _FIFTH_DAY_MISTAKES),
    twists=[twists.one_of(*(_with_bias(mean) for mean in range(-8, 8) if mean))],
    hints=[
        "What mean residual do you need? The five residuals must add up to five times that mean.",
        "Add up the first four residuals. (In Python, the first four sales are `y[:4]`.) What "
        "must the fifth residual be?",
        "The residual is e = y − ŷ, so the forecast is ŷ = y − e.",
    ],
    explanation="""
        One forecast can give the mean residual any value, however wrong the other forecasts are.
        So the mean residual cannot measure accuracy.
    """,
)

UNBIASED_BUT_BAD = Construct(
    "unbiased_but_bad",
    title="No bias, but always wrong",
    section="Can the mean residual be fooled?",
    explorer="cancelling_residuals",
    level=2,
    pencil=True,
    prompt="""
        Invent a list of five forecasts for the sales `y`. The number in `gap` is the smallest error
        that is allowed: **every** forecast must be wrong by that many loaves or more. The mean
        residual must still be zero.
    """,
    generate=lambda draw: {"y": draw.integers(5, 50, 90), "gap": draw.integer(8, 16)},
    solution="""
        residuals = gap * np.array([1, 1, 1, -1, -2])
        y - residuals
    """,
    requirements=[
        Requirement(
            "residual_for_prediction",
            "abs(answer.mean()) >= 0.005",
            "Your numbers add up to zero, so they look like residuals. Give the forecasts that "
            "have these residuals.",
            counterexample="gap * np.array([1, 1, 1, -1, -2])",
        ),
        Requirement(
            "miss_too_small",
            "np.abs(y - answer).min() >= gap - 1e-9",
            "Your closest forecast is wrong by only {np.abs(y - answer).min():g}. Make every "
            "forecast wrong by {gap} or more.",
            counterexample="y",
        ),
        Requirement(
            "does_not_cancel",
            "abs(np.mean(y - answer)) < 0.005",
            "Every error is large enough, but the mean residual is {np.mean(y - answer):g}. "
            "Change a forecast so that the residuals add up to zero.",
            counterexample="y + gap * np.array([1, -1, 1, -1, 1])",
        ),
    ],
    hints=[
        "Choose the five residuals first. Then calculate the forecasts from them.",
        "Five errors of the same size cannot cancel, because five is odd. Make at least one "
        "of them larger.",
    ],
    explanation="These forecasts have no bias, but they are wrong every day. A mean residual of "
    "zero does not show that forecasts are accurate.",
)
