"""Metrics written from what an error costs: a price for each direction, and a tolerance."""

from course_utils.bank.families import RESIDUALS, after, ways
from course_utils.bank.lesson_01 import bakery
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists

_ARRAYS = "`y_true` holds the loaves sold each day, and `y_pred` the forecasts, as NumPy arrays."
_PRICES = (
    "When a forecast is too low, each loaf of error costs {cost_if_low} cents. When it is too "
    "high, each loaf of error costs {cost_if_high} cents."
)
_TOTALS = f"""cost_if_low = 60
cost_if_high = 25
{RESIDUALS}
too_few = np.sum(np.maximum(e, 0))
too_many = np.sum(np.maximum(-e, 0))"""

_COST_MISTAKES = [
    Mistake(
        "costs_swapped",
        "cost_if_high * too_few + cost_if_low * too_many",
        "You used each cost for the opposite direction. Check which sign the residual has when a "
        "forecast is too low.",
        is_reading=True,
    ),
    Mistake(
        "mean_for_sum",
        "(cost_if_low * too_few + cost_if_high * too_many) / n",
        "You calculated the mean cost of a day. The question asks for the total of all the days.",
        is_reading=True,
    ),
    *ways(
        shared(
            "signed_residuals",
            "cost_if_low * too_few - cost_if_high * too_many",
            "Errors in one direction have a negative cost in your function, so they reduce the "
            "total. Check the sign of each day's cost.",
        ),
        "cost_if_high * too_many - cost_if_low * too_few",
    ),
    *ways(shared("one_side_only", "cost_if_low * too_few"), "cost_if_high * too_many"),
    *ways(
        Mistake(
            "days_for_loaves",
            "cost_if_low * np.sum(e > 0) + cost_if_high * np.sum(e < 0)",
            "You charged once for each day. The costs are for each loaf, so use the size of the "
            "error too.",
            near=False,
            is_reading=True,
        ),
        "np.sum(np.where(e > 0, cost_if_low, cost_if_high))",
    ),
    *ways(
        Mistake(
            "one_cost_for_both",
            "too_few + too_many",
            "You gave every loaf of error the same cost. Choose the cost for each day from the "
            "sign of its residual.",
            near=False,
        ),
        "cost_if_low * (too_few + too_many)",
        "cost_if_high * (too_few + too_many)",
    ),
]

COST_OF_FORECASTS = Function(
    "cost_of_forecasts",
    title="Write the bakery's own metric",
    section="What does an error cost?",
    explorer="cancelling_residuals",
    level=2,
    points=3,
    prompt=f"""
        The owner wants to know what the forecast errors cost, in cents. Write a function that
        returns the **total** cost of all the days. {_ARRAYS}
    """,
    sheet_task=_PRICES.format(cost_if_low=60, cost_if_high=25),
    example=([40, 50, 60], [35, 52, 59]),
    cases=bakery.periods,
    solution="""
        cost_if_low = 60
        cost_if_high = 25
        e = y_true - y_pred
        cost_per_loaf = np.where(e > 0, cost_if_low, cost_if_high)
        np.sum(cost_per_loaf * np.abs(e))
    """,
    mistakes=after(_TOTALS, _COST_MISTAKES),
    twists=[
        twists.varying(
            _PRICES,
            cost_if_low=[35, 90, 15, 55, 22, 70, 12, 80, 45, 18, 95, 28, 65, 32, 85, 42, 75, 50],
            cost_if_high=[10, 40, 48, 14, 72, 16, 58, 30, 24, 64, 36, 84, 20, 52, 26, 68, 44, 78],
        )
    ],
    hints=[
        "A positive residual means that the forecast was too low.",
        "`np.where(e > 0, a, b)` gives `a` for the days that were too low, and `b` for the others.",
        "Multiply each day's cost for one loaf by its absolute error. Then add up the days.",
    ],
    explanation="The sign of a residual chooses the cost, and its size is the number of loaves.",
)

_TOLERANCES = [2, 3, 4, *range(6, 21)]
_GOOD = "A day is good if its forecast is wrong by {tolerance} loaves or less, in either direction."


def _days_on_each_tolerance(draw: Draw) -> list[Case]:
    """Each task then has a short example with an error exactly on its limit."""
    on_limit = [[limit, -limit, limit + 1, -limit - 1, 1] for limit in _TOLERANCES]
    return [*bakery.periods(draw), *(bakery.days_with(draw.shuffled(e), draw) for e in on_limit)]


_GOOD_DAY_MISTAKES = [
    Mistake(
        "boundary_left_out",
        "np.mean(np.abs(e) < tolerance)",
        "You did not count a day whose error is exactly equal to the tolerance. Such a day is good, "
        "so check your comparison.",
        is_reading=True,
    ),
    Mistake(
        "count_for_share",
        "np.sum(np.abs(e) <= tolerance)",
        "You returned the number of good days. Turn it into a fraction of all the days.",
        is_reading=True,
    ),
    shared("percent_for_fraction", "100 * np.mean(np.abs(e) <= tolerance)"),
    *ways(
        Mistake(
            "tolerance_on_one_side",
            "np.mean(e <= tolerance)",
            "You tested only one direction, so a large error in the other direction counts as "
            "good. Compare the size of each error with the tolerance.",
            near=False,
            is_reading=True,
        ),
        "np.mean(-e <= tolerance)",
    ),
    Mistake(
        "bad_days_counted",
        "np.mean(np.abs(e) > tolerance)",
        "You returned the fraction of the days that are not good. Check the direction of your "
        "comparison.",
    ),
    Mistake(
        "tolerance_on_the_mean",
        "float(np.mean(np.abs(e)) <= tolerance)",
        "You compared the mean error with the tolerance. Compare each day's own error first, and "
        "combine the days afterwards.",
        near=False,
    ),
]

SHARE_OF_GOOD_DAYS = Function(
    "share_of_good_days",
    title="How often is the forecast good enough?",
    section="What does an error cost?",
    explorer="cancelling_residuals",
    level=2,
    points=3,
    prompt=f"""
        The bakery can handle a small error at no cost. Write a function that returns the fraction
        of the days that are good, as a number from 0 to 1. {_ARRAYS}
    """,
    sheet_task=_GOOD.format(tolerance=5),
    example=([40, 50, 60, 45, 55], [35, 52, 52, 54, 55]),
    cases=_days_on_each_tolerance,
    solution="""
        tolerance = 5
        e = y_true - y_pred
        good = np.abs(e) <= tolerance
        np.mean(good)
    """,
    mistakes=after(f"tolerance = 5\n{RESIDUALS}", _GOOD_DAY_MISTAKES),
    twists=[twists.varying(_GOOD, tolerance=_TOLERANCES)],
    hints=[
        "Compare the absolute errors with the tolerance. That gives `True` or `False` for each day.",
        "`True` counts as 1 and `False` as 0. What is the mean of such an array?",
    ],
    explanation="""
        The mean of a Boolean mask is the fraction of the rows where it is `True`. This metric says
        how often an error is too large, but not how large it is.
    """,
)
