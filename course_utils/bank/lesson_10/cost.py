"""Choose the metric that has the shape of the cost, or compute the cost itself."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Choice, Draw, Function, Givens, Mistake, Option, twists


def _cost_table(draw: Draw) -> Givens:
    step = draw.integer(2, 10)
    price = draw.integer(2, 9)
    times = draw.integer(2, 5)
    steps = [-3, -2, -1, 1, 2, 3]
    expensive_side = draw.choice((-1, 1))
    shapes = [
        [abs(k) for k in steps],
        [k**2 for k in steps],
        [abs(k) * (times if k * expensive_side > 0 else 1) for k in steps],
    ]
    return {"e": [k * step for k in steps], "cost": [c * step * price for c in draw.choice(shapes)]}


METRIC_FOR_THE_COST = Choice(
    "metric_for_the_cost",
    title="Match the metric to the cost",
    section="Choose the metric from the cost",
    explorer="cost_curve",
    pencil=True,
    prompt="""
        A warehouse has worked out what a wrong forecast costs. `e` holds six residuals, in
        pallets (loads of goods). `cost` holds what each of those errors would cost, in dollars. Which
        metric always ranks models in the same order as their total cost?
    """,
    generate=_cost_table,
    solution="""
        per_pallet = cost / np.abs(e)
        if per_pallet[0] != per_pallet[-1]:  # opposite errors have different costs
            metric = "pinball"
        elif per_pallet[-1] == per_pallet[-2]:  # every pallet costs the same
            metric = "mae"
        else:
            metric = "rmse"
        metric
    """,
    options=[
        Option(
            "mae",
            "mean absolute error",
            "cost_not_matched",
            "MAE gives every pallet the same cost, in either direction. Work out the cost of one "
            "pallet for each error, and compare.",
        ),
        Option(
            "rmse",
            "root mean squared error",
            "cost_not_matched",
            "RMSE fits when an error twice as large costs four times as much. Check that in `cost`.",
        ),
        Option(
            "pinball",
            "pinball loss, at a quantile other than 0.5",
            "cost_not_matched",
            "That is for asymmetric costs. Compare the costs of two errors with opposite signs.",
        ),
        Option(
            "mape",
            "mean absolute percentage error",
            "percentage_for_units",
            "These costs depend only on the error, and not on the actual value. Look at how they "
            "change with the error's size and sign.",
        ),
    ],
    hints=[
        "Do two residuals with the same size and opposite signs cost the same?",
        "Divide each cost by the size of its error, to get the cost of one pallet. "
        "Does that grow with the error?",
    ],
    explanation="""
        The right metric has the shape of the cost. A symmetric V is MAE, a bowl-shaped curve is RMSE,
        and an asymmetric V is pinball loss.
    """,
)


def _hours_of_rentals(draw: Draw) -> list[Case]:
    def hours(count: int, least: int, most: int) -> Case:
        actual = draw.integers(count, 100, 400)
        return actual, [value - draw.integer(least, most) for value in actual]

    return [
        hours(3, 31, 90),
        hours(4, -90, -31),
        hours(6, -40, 40),
        hours(7, -70, 70),
        hours(40, -90, 90),
    ]


def _bill(last: str = "np.mean(price * charged)") -> str:
    return f"""
        free = 20
        too_low = 3
        too_high = 1
        e = y_true - y_pred
        charged = np.maximum(np.abs(e) - free, 0)
        price = np.where(e > 0, too_low, too_high)
        {last}
    """


_PRICES = (
    "In each hour, the first {free} bikes of error are free, in either direction. Each further bike "
    "costs {too_low} if the forecast was too low, and {too_high} if it was too high."
)

OPERATOR_COST = Function(
    "operator_cost",
    title="Score the real cost",
    section="Test the choice of cost",
    explorer="cost_curve",
    level=2,
    points=3,
    prompt="""
        A bike operator has measured what its errors cost, and no standard metric has that shape.
        `y_true` holds the rentals in each hour, and `y_pred` holds the forecasts. Write a function
        that returns the mean cost per hour, over all the hours.
    """,
    sheet_task=_PRICES.format(free=20, too_low=3, too_high=1),
    example=([100, 150, 80, 200], [97, 110, 140, 150]),
    cases=_hours_of_rentals,
    from_scratch=False,
    solution=_bill(),
    mistakes=[
        Mistake(
            "free_part_charged",
            _bill("np.mean(price * np.abs(e) * (charged > 0))"),
            "When an error is above the free amount, this counts all of its bikes. Count only "
            "the bikes beyond that amount.",
            is_reading=True,
        ),
        Mistake(
            "costs_swapped",
            _bill("np.mean(np.where(e > 0, too_high, too_low) * charged)"),
            "The two prices have changed places. A forecast is too low when the actual value is above it.",
            is_reading=True,
        ),
        Mistake(
            "free_hours_left_out",
            _bill("np.sum(price * charged) / np.sum(charged > 0)"),
            "This averages only the hours that have a cost. An hour with no cost counts too.",
            is_reading=True,
        ),
        Mistake(
            "tolerance_ignored",
            _bill("np.mean(price * np.abs(e))"),
            "This gives a cost to every bike of error. Subtract the free bikes first.",
            near=False,
        ),
        Mistake(
            "negative_cost",
            _bill("np.mean(price * (np.abs(e) - free))"),
            "An error below the free amount gets a negative cost here. Its cost should be zero.",
        ),
        shared(
            "signed_residuals",
            _bill("np.mean(price * charged * np.sign(e))"),
            "A forecast that is too high gets a negative cost here. Use the size of its error.",
        ),
        shared("sum_for_mean", _bill("np.sum(price * charged)")),
        shared("one_side_only", _bill("np.mean(price * charged * (e > 0))")),
    ],
    twists=[
        twists.varying(
            _PRICES,
            free=[5, 10, 15, 25, 30] * 3,
            too_low=[2, 4, 5, 1, 6, 7, 2, 8, 5, 4, 3, 9, 6, 2, 7],
            too_high=[1, 3, 2, 4, 1, 2, 5, 3, 4, 1, 4, 2, 5, 3, 1],
        )
    ],
    hints=[
        "Subtract the free bikes from each error's size. `np.maximum(values, 0)` turns negatives into 0.",
        "`np.where(e > 0, a, b)` gives the price `a` where the forecast was too low, and `b` elsewhere.",
    ],
    explanation="When you know the real cost, you can use it as the primary metric.",
)
