"""Choose the metric that has the shape of the cost."""

from course_utils.marking.kinds import Choice, Draw, Givens, Option, Twist, twists

_SIDES = {
    ">": "a shortfall (a positive residual)",
    "<": "a surplus (a negative residual)",
}


def _cost_table(draw: Draw) -> Givens:
    step, price, times = draw.integer(2, 10), draw.integer(2, 9), draw.integer(2, 5)
    steps = [-3, -2, -1, 1, 2, 3]
    dear_side = draw.choice((-1, 1))
    shapes = [
        [abs(k) for k in steps],
        [k**2 for k in steps],
        [abs(k) * (times if k * dear_side > 0 else 1) for k in steps],
    ]
    return {"e": [k * step for k in steps], "cost": [c * step * price for c in draw.choice(shapes)]}


def _penalty_left_out(_: Draw, givens: Givens) -> Twist | None:
    """The table looks even-handed, and the card makes it lopsided."""
    surplus, shortfall = givens["cost"][0], givens["cost"][-1]
    if surplus == shortfall:
        return None
    side, times = (
        (">", shortfall // surplus) if shortfall > surplus else ("<", surplus // shortfall)
    )
    factor = f"np.where(e {side} 0, {times}, 1)"
    return Twist(
        f"`cost` leaves out a penalty: {_SIDES[side]} really costs {times} times what is shown.",
        f"cost = cost // {factor}",
        f"cost = cost * {factor}",
    )


_PAID_BACK = [
    Twist(
        f"For {words}, `cost` includes {dollars} dollars a pallet that an insurer pays back. "
        "Take that off.",
        f"cost = cost + {dollars} * np.abs(e) * (e {side} 0)",
        f"cost = cost - {dollars} * np.abs(e) * (e {side} 0)",
    )
    for side, words in _SIDES.items()
    for dollars in (2, 3, 5)
]
_BY_THE_PALLET = Twist(
    "`cost` gives the cost of each pallet in a miss. Multiply to get the cost of the whole miss.",
    "cost = cost // np.abs(e)",
    "cost = cost * np.abs(e)",
)


METRIC_FOR_THE_COST = Choice(
    "metric_for_the_cost",
    title="Match the metric to the bill",
    section="Choose the metric from the cost",
    explorer="cost_curve",
    pencil=True,
    prompt="""
        A warehouse has worked out what a wrong forecast costs. `e` holds six residuals, in
        pallets, and `cost` what each would cost, in dollars. Which metric always ranks models
        in the same order as their total cost?
    """,
    generate=_cost_table,
    solution="""
        lopsided = cost[0] != cost[-1]
        same_per_pallet = cost[-1] / e[-1] == cost[-2] / e[-2]
        "pinball" if lopsided else "mae" if same_per_pallet else "rmse"
    """,
    options=[
        Option(
            "mae",
            "mean absolute error",
            "cost_not_matched",
            "MAE charges the same for every pallet, in either direction. Does this warehouse?",
        ),
        Option(
            "rmse",
            "root mean squared error",
            "cost_not_matched",
            "RMSE fits when twice the miss costs four times as much. Is that so here?",
        ),
        Option(
            "pinball",
            "pinball loss, at a quantile other than 0.5",
            "cost_not_matched",
            "That is for lopsided costs. Compare a miss with its opposite.",
        ),
        Option(
            "mape",
            "mean absolute percentage error",
            "percentage_for_units",
            "These costs depend on the miss alone, not on its share of the actual value.",
        ),
    ],
    twists=[
        _penalty_left_out,
        twists.one_of(*_PAID_BACK),
        twists.one_of(_BY_THE_PALLET),
        twists.shifted(
            ["cost"],
            "Each cost includes {0} dollars of rent, which is paid even with no miss. Take it off.",
            (15, 25, 40, 60),
        ),
    ],
    hints=[
        "Do a residual and its opposite cost the same?",
        "Print `cost / np.abs(e)`, the cost of each pallet. Does it grow with the miss?",
    ],
    explanation="The right metric has the shape of the cost: a V, a bowl, or a lopsided V.",
)
