"""What forecasts cost when a shortfall and a surplus have different prices."""

from functools import partial

import numpy as np

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Choice,
    Draw,
    Function,
    Givens,
    Mistake,
    Option,
    Twist,
    prediction_cases,
    twists,
)

_NOT_CHEAPER = (
    "These forecasts are not the cheaper ones. Small errors can still cost a lot, if they are in the "
    "expensive direction. Work out the cost of each day's error, and add up the five costs."
)


def _two_forecasters(draw: Draw) -> Givens | None:
    y = np.array(draw.integers(5, 40, 90))
    shortfall, surplus = draw.shuffled([1, draw.integer(3, 6)])
    # Positive errors go the expensive way. The closer forecaster mostly makes those.
    expensive = 1 if shortfall > surplus else -1
    close = np.array(draw.shuffled([-draw.integer(1, 3), *draw.integers(4, 3, 7)]))
    safe = np.array(draw.shuffled([draw.integer(1, 2), *draw.integers(4, -10, -5)]))
    costs = [np.where(m > 0, max(shortfall, surplus) * m, -m).sum() for m in (close, safe)]
    if abs(close).sum() + 3 > abs(safe).sum() or costs[0] < costs[1] + 5:
        return None
    a, b = draw.shuffled([y - expensive * close, y - expensive * safe])
    return {"y": y, "a": a, "b": b, "shortfall": shortfall, "surplus": surplus}


_RISING_COSTS = twists.one_of(
    *(
        Twist(
            f"The costs have changed. Each {unit} unit now costs {dollars} dollars more than "
            f"`{side}` says.",
            values={f"{side}_cost": f"{side} + {dollars}"},
        )
        for side, unit in (("shortfall", "missing"), ("surplus", "unsold"))
        for dollars in range(2, 8)
    )
)

CHEAPER_FORECASTER = Choice(
    "cheaper_forecaster",
    title="Which forecasts cost less?",
    section="Asymmetric costs",
    explorer="cost_ratio",
    level=2,
    pencil=True,
    prompt="""
        `y` holds a shop's demand on five days, and `a` and `b` are two sets of forecasts for those
        days. The shop orders as many units as the forecast says. If it orders too few, each missing
        unit costs `shortfall` dollars. If it orders too many, each unsold unit costs `surplus`
        dollars. Which forecasts have the lower total cost?
    """,
    generate=_two_forecasters,
    solution="""
        shortfall_cost = shortfall
        surplus_cost = surplus
        cost_a = np.sum(np.where(y > a, shortfall_cost, surplus_cost) * np.abs(y - a))
        cost_b = np.sum(np.where(y > b, shortfall_cost, surplus_cost) * np.abs(y - b))
        "a" if cost_a < cost_b else "b" if cost_b < cost_a else "same"
    """,
    options=[
        Option("a", "the forecasts `a`", "costs_ignored", _NOT_CHEAPER),
        Option("b", "the forecasts `b`", "costs_ignored", _NOT_CHEAPER),
        Option(
            "same",
            "they cost the same",
            "assumed_cancelling",
            "The two totals are different. A surplus on one day does not cancel a shortfall on "
            "another day, so work out the cost of each day separately.",
        ),
    ],
    twists=[_RISING_COSTS],
    hints=[
        "A day has a shortfall when the demand is above the forecast, and a surplus when it is below.",
        "For each set of forecasts, add up the missing units and the unsold units separately. Then "
        "multiply each total by its own cost.",
    ],
    explanation="The cost depends on the direction of each error as well as its size. So MAE alone "
    "cannot tell you which forecasts are cheaper.",
)


_DOCK_COSTS = (
    "Each missing bike costs {shortfall} dollars, and each unused bike costs {surplus} dollars."
)
_COSTS_AND_RESIDUALS = "shortfall = 5\nsurplus = 2\ne = y_true - y_pred"

DOCK_COST = Function(
    "dock_cost",
    title="Write the manager's cost",
    section="Pinball loss",
    explorer="cost_ratio",
    level=2,
    points=3,
    prompt="""
        A manager sends as many bikes to a dock as the forecast says. The arrays `y_true` and `y_pred`
        hold the demand and the forecast for each day. If the forecast is too low, bikes are missing.
        If it is too high, bikes are unused. Write a function that returns the **mean cost per day**
        of these errors, in dollars.
    """,
    sheet_task=_DOCK_COSTS.format(shortfall=5, surplus=2),
    example=([30, 50, 20, 40], [34, 50, 11, 40]),
    cases=partial(prediction_cases, positive=True),
    solution=f"""{_COSTS_AND_RESIDUALS}
cost_per_bike = np.where(e > 0, shortfall, surplus)
np.mean(cost_per_bike * np.abs(e))""",
    mistakes=after(
        _COSTS_AND_RESIDUALS,
        [
            Mistake(
                "sides_swapped",
                "np.mean(np.where(e > 0, surplus, shortfall) * abs(e))",
                "The two costs are swapped. When the demand is above the forecast, are bikes missing "
                "or unused? Check the order of your subtraction, and the two costs.",
                near=False,
                is_reading=True,
            ),
            Mistake(
                "sum_for_mean",
                "np.sum(np.where(e > 0, shortfall, surplus) * abs(e))",
                "This is the total cost of all the days. The question asks for the mean cost per day.",
                is_reading=True,
            ),
            Mistake(
                "exact_days_left_out",
                "np.sum(np.where(e > 0, shortfall, surplus) * abs(e)) / np.sum(e != 0)",
                "You average over only the days that have an error. A day with no error costs 0, and "
                "it belongs in the mean too.",
                is_reading=True,
            ),
            shared(
                "signed_residuals",
                "np.mean(np.where(e > 0, shortfall, surplus) * e)",
                "Days with unused bikes get a negative cost, so they cancel the other days. Multiply "
                "each cost by the size of the error.",
            ),
            shared(
                "one_side_only",
                "np.mean(shortfall * np.maximum(e, 0))",
                "Only missing bikes are charged. Add the cost of the unused bikes.",
            ),
            shared(
                "one_side_only",
                "np.mean(surplus * np.maximum(-e, 0))",
                "Only unused bikes are charged. Add the cost of the missing bikes.",
            ),
            *(
                Mistake(
                    "one_weight",
                    f"np.mean({cost} * abs(e))",
                    "Every error gets the same cost per bike. Choose the cost from the sign of the "
                    "residual, before you take its absolute value.",
                    near=False,
                )
                for cost in ("shortfall", "surplus")
            ),
            Mistake(
                "size_ignored",
                "np.mean(shortfall * (e > 0) + surplus * (e < 0))",
                "You charge once for each day with an error. The costs are for each bike, so the size "
                "of the error matters too.",
                near=False,
            ),
            Mistake(
                "loss_for_cost",
                "np.mean(np.where(e > 0, shortfall, surplus) * abs(e)) / (shortfall + surplus)",
                "This is the pinball loss, whose two weights add up to 1. The question asks for dollars.",
            ),
        ],
    ),
    twists=[
        twists.varying(
            _DOCK_COSTS,
            shortfall=[3, 4, 6, 7, 8, 9, 2, 2, 3, 4, 5, 7, 10, 11, 12, 3, 5, 6],
            surplus=[2, 3, 5, 2, 3, 2, 6, 8, 7, 9, 8, 4, 3, 2, 5, 5, 9, 11],
        )
    ],
    hints=[
        "Start with the residuals, `y_true - y_pred`. A positive residual means that bikes are missing.",
        "`np.where(condition, a, b)` gives `a` for the rows where the condition is true, and `b` for "
        "the other rows. Use it to give each day its cost per bike.",
    ],
    explanation="The sign of the residual chooses the cost per bike, and its size counts the bikes. "
    "Divide this cost by the sum of the two costs, and you have the pinball loss.",
)
