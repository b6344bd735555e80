"""Residuals that cancel, and what their mean does and does not show."""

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
    twists,
)


def _leaning_week(draw: Draw) -> Givens | None:
    week = bakery.week(draw)
    misses = [actual - forecast for actual, forecast in zip(*week.values(), strict=True)]
    # Most days lean one way and the total leans the other, so counting days misleads.
    outvoted = sum(miss * sum(misses) < 0 for miss in misses) >= 3
    return week if outvoted and abs(sum(misses)) >= 5 else None


WHICH_WAY = Choice(
    "which_way",
    title="Which way does it lean?",
    section="Can the mean residual be fooled?",
    explorer="cancelling_residuals",
    pencil=True,
    prompt="`y` holds the loaves sold each day, and `y_hat` the forecasts. Is there a bias?",
    generate=_leaning_week,
    solution='"low" if np.mean(y - y_hat) > 0 else "high"',
    options=[
        Option(
            "low",
            "on average, the forecasts are too low",
            "lean_misread",
            "Did you count days, not loaves? Or read a negative residual as too low?",
        ),
        Option(
            "high",
            "on average, the forecasts are too high",
            "lean_misread",
            "Did you count days, not loaves? Or read a positive residual as too high?",
        ),
        Option(
            "none",
            "there is no bias, because the misses go both ways",
            "assumed_cancelling",
            "Misses in both directions need not cancel exactly. Add them up.",
        ),
    ],
    twists=[
        twists.entered_twice("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
        twists.missing_code("y", "y_hat"),
        bakery.returned_loaves((12, 15, 20, 24)),
        bakery.SAFETY_MARGIN,
    ],
    hints=[
        "Work out the mean residual.",
        "A positive residual means that more sold than forecast.",
    ],
    explanation="The sign of the mean residual decides. Here most days point the other way.",
)


def _four_forecasts(draw: Draw) -> Givens | None:
    sold, forecasts = bakery.week(draw).values()
    # The fifth forecast must be one that a baker could make.
    return {"y": sold, "y_hat": forecasts[:4]} if sum(sold) - sum(forecasts[:4]) >= 10 else None


MISSING_FORECAST = Number(
    "missing_forecast",
    title="Cancel the week",
    section="Can the mean residual be fooled?",
    explorer="cancelling_residuals",
    level=2,
    pencil=True,
    prompt="""
        `y` holds five days of sales, but `y_hat` has forecasts for only the first four. What
        forecast for the fifth day would make the mean residual of the week exactly zero?
    """,
    generate=_four_forecasts,
    solution="""
        so_far = np.sum(y[:4] - y_hat)
        y[4] + so_far
    """,
    decimals=0,
    mistakes=[
        shared(
            "wrong_sign",
            "y[4] - np.sum(y[:4] - y_hat)",
            "That forecast misses the same way as the first four, and doubles their total.",
        ),
        Mistake(
            "perfect_last_row",
            "y[4]",
            "That makes the fifth residual zero, but the first four still don't cancel.",
            near=False,
        ),
        # Finding the residual that cancels the rest is most of this exercise.
        shared("residual_for_prediction", "-np.sum(y[:4] - y_hat)", near=True),
        Mistake(
            "stopped_at_the_total",
            "np.sum(y[:4] - y_hat)",
            "That is the total of the first four residuals. Which forecast would cancel it?",
            near=False,
        ),
        shared(
            "mean_for_sum",
            "y[4] + np.mean(y[:4] - y_hat)",
            "That cancels one average day's residual. The fifth day has four days to cancel.",
        ),
        Mistake(
            "mean_for_prediction",
            "np.mean(y)",
            "That is the mean of the sales. It takes no account of the first four forecasts.",
            near=False,
        ),
    ],
    twists=[
        twists.slipped_point("y"),
        twists.slipped_point("y_hat"),
        bakery.returned_loaves((4, 6, 7, 9, 11)),
        bakery.SAFETY_MARGIN,
        bakery.STANDING_ORDER,
    ],
    hints=[
        "A mean is zero when the total is zero. What do the first four residuals add up to?",
        "The fifth residual must be the opposite of that total.",
        "Rearrange e = y − ŷ to get ŷ.",
    ],
    explanation="One well-placed miss can hide all the others from the mean residual.",
)

UNBIASED_BUT_BAD = Construct(
    "unbiased_but_bad",
    title="Unbiased and useless",
    section="Can the mean residual be fooled?",
    explorer="cancelling_residuals",
    level=2,
    pencil=True,
    prompt="""
        Make up a list of five forecasts for the sales `y`. **Every** forecast must miss by
        `gap` loaves or more, and yet the mean residual must be zero.
    """,
    generate=lambda draw: {"y": draw.integers(5, 50, 90), "gap": draw.integer(8, 16)},
    solution="""
        misses = gap * np.array([1, 1, 1, -1, -2])
        y - misses
    """,
    requirements=[
        Requirement(
            "residual_for_prediction",
            "abs(answer.mean()) >= 0.005",
            "These add up to zero, so they look like the residuals. Which forecasts give them?",
            counterexample="gap * np.array([1, 1, 1, -1, -2])",
        ),
        Requirement(
            "miss_too_small",
            "np.abs(y - answer).min() >= gap - 1e-9",
            "Your closest forecast misses by only {np.abs(y - answer).min():g}.",
            counterexample="y",
        ),
        Requirement(
            "does_not_cancel",
            "abs(np.mean(y - answer)) < 0.005",
            "Every miss is large enough, but the mean residual is {np.mean(y - answer):g}.",
            counterexample="y + gap * np.array([1, -1, 1, -1, 1])",
        ),
    ],
    twists=[
        twists.slipped_point("y"),
        bakery.returned_loaves((4, 6, 7, 9, 11)),
        bakery.STANDING_ORDER,
        twists.scaled(
            ["y"], "`y` counts slices, at {0} to a loaf. Forecast in loaves.", (10, 12, 16, 20)
        ),
    ],
    hints=[
        "Choose the five residuals first, and work back to the forecasts.",
        "Five is odd, so equal misses cannot cancel in pairs. One has to be larger.",
    ],
    explanation="No bias, and wrong every day: the mean residual says nothing about accuracy.",
)
