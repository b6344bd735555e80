"""WAPE, and what MAPE rewards."""

import numpy as np

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Construct,
    Draw,
    Givens,
    LeadUp,
    Mistake,
    Number,
    Requirement,
)


def _docks(draw: Draw) -> Givens:
    rented = draw.shuffled([draw.integer(8, 12), *draw.integers(4, 30, 95)])
    return {"y": rented, "y_hat": draw.near(rented, 2, 7)}


WAPE_OF_FIVE_DOCKS = Number(
    "wape_of_five_docks",
    title="A percentage from totals",
    section="WAPE and the median absolute error",
    explorer="shrinking_target",
    pencil=True,
    prompt="""
        `y` holds the number of bikes rented at each of some docks, and `y_hat` holds the forecasts.
        What is the weighted absolute percentage error, WAPE? Give it in percent: for 10%, answer 10.
    """,
    generate=_docks,
    solution="100 * np.abs(y - y_hat).sum() / np.abs(y).sum()",
    mistakes=[
        shared(
            "mape_instead",
            "100 * np.mean(np.abs(y - y_hat) / y)",
            "That is MAPE, which divides each error by its own actual value. For WAPE, add up first "
            "and divide only once.",
        ),
        shared("fraction_for_percent", "np.abs(y - y_hat).sum() / y.sum()"),
        shared(
            "divided_by_prediction",
            "100 * np.abs(y - y_hat).sum() / y_hat.sum()",
            "You divided by the total of the forecasts. WAPE is a percentage of what really happened.",
        ),
        shared("signed_residuals", "100 * -abs((y - y_hat).sum()) / y.sum()"),
        shared("abs_of_mean", "100 * abs((y - y_hat).sum()) / y.sum()"),
        Mistake(
            "divided_by_n_again",
            "100 * np.abs(y - y_hat).mean() / y.sum()",
            "You divided a mean by a total. Use two totals, or use two means.",
        ),
        shared(
            "sum_for_mean",
            "100 * np.abs(y - y_hat).sum() / y.mean()",
            "You divided a total by a mean. Use two totals, or use two means.",
        ),
        shared("mae_instead", "np.abs(y - y_hat).mean()"),
    ],
    hints=[
        "Add up the absolute errors of all the docks.",
        "What percentage is that of all the bikes that were rented?",
    ],
    explanation="WAPE divides one total by another, so the one quiet dock cannot dominate it. That "
    "dock has much more effect on MAPE.",
)


def _orders(draw: Draw) -> Givens | None:
    orders = draw.shuffled(range(20, 100, 5))[:6] + draw.shuffled(range(110, 400, 10))[:3]
    weights = 1 / np.sort(orders)
    # Close to a half, two constants would be almost equally good.
    clear = np.abs(weights.cumsum() / weights.sum() - 0.5).min() > 0.0213
    return {"y": draw.shuffled(orders)} if clear else None


MAPE_BEST_CONSTANT = Number(
    "mape_best_constant",
    title="The constant with the lowest MAPE",
    section="The best constant for MAPE",
    explorer="shrinking_target",
    level=2,
    pencil=True,
    prompt="""
        `y` holds the number of items in each of some orders. You must predict the same number for
        every order. Which prediction gives the lowest MAPE?
    """,
    generate=_orders,
    solution="""
        ordered = np.sort(y)
        weights = 1 / ordered
        running_total = np.cumsum(weights / weights.sum())
        past_half = ordered[running_total >= 0.5]
        past_half[0]
    """,
    decimals=0,
    mistakes=[
        Mistake(
            "weights_ignored",
            "np.median(y)",
            "That is the ordinary median, which is best for MAE. MAPE gives the rows different "
            "weights, so work out those weights first.",
            near=False,
        ),
        shared(
            "mean_for_median",
            "np.mean(y)",
            "That is the mean, which is best for RMSE. MAPE needs a weighted median.",
        ),
        Mistake(
            "weighted_mean",
            "len(y) / np.sum(1 / y)",
            "The weights are right, but that is a weighted mean. MAPE uses absolute errors, so you "
            "need a weighted median.",
        ),
        Mistake(
            "weights_upside_down",
            "s = np.sort(y)\ns[s.cumsum() >= s.sum() / 2][0]",
            "You get that order if the large orders have the most weight. In MAPE, does an error of "
            "one item count more in a small order or in a large order?",
            near=False,
        ),
        Mistake(
            "stops_before_half",
            "s = np.sort(y)\ns[np.cumsum(1 / s) < np.sum(1 / s) / 2][-1:].sum()",
            "At that order, the running total is still less than half of the weight. Sort the "
            "orders, and find where the running total passes a half.",
        ),
        shared(
            "not_sorted",
            "y[np.cumsum(1 / y) >= np.sum(1 / y) / 2][0]",
            "That is where the weights pass a half if the orders are not sorted. Sort them first.",
        ),
        Mistake(
            "smallest_value",
            "np.min(y)",
            "That is the smallest order. MAPE rewards low predictions, but this order has less than "
            "half of the weight. Work out the running total of the weights.",
            near=False,
        ),
        Mistake(
            "score_for_prediction",
            "100 * np.abs(1 - y[:, None] / y).mean(axis=1).min()",
            "That is the lowest MAPE itself. Give the prediction that has this MAPE.",
        ),
    ],
    hints=[
        "Sort the orders, and give each order the weight 1/y. In NumPy, `np.sort(y)` sorts them.",
        "Add up the weights one by one, starting from the smallest order. At which order does "
        "this running total pass half of all the weight? In NumPy, `np.cumsum` gives a running "
        "total.",
    ],
    explanation="MAPE is lowest at the median weighted by 1/y. Here that is below the ordinary "
    "median, and far below the mean.",
)


def _quiet_and_busy(draw: Draw) -> Givens:
    quiet, busy = draw.integers(3, 3, 6), draw.integers(2, 80, 140)
    y_hat = [value + draw.integer(3, 4) for value in quiet] + draw.near(busy, 3, 8)
    return {"y": quiet + busy, "y_hat": y_hat}


def _exact_forecasts(draw: Draw) -> Givens:
    demand = [*draw.integers(2, 12, 30), draw.integer(40, 60), draw.integer(80, 140)]
    return {"y": draw.shuffled(demand), "cut": draw.integer(6, 11)}


_CUT_AT_BUSIEST = """\
busiest = y.argmax()  # the position of the largest demand
y_hat = y.copy()  # a separate array, so that y does not change
y_hat[busiest] = y[busiest] - cut"""

_ONE_DOCK_CUT = LeadUp(
    problem="""
        Two docks have a demand of 5 and 100 bikes. You have 4 bikes too few in total. Which gives
        the lower MAPE: a shortfall at the quiet dock, or at the busy dock?

        At the quiet dock, 4 missing bikes are 80% of the demand. At the busy dock they are 4%. The
        other dock has no error, so MAPE is half of that: 40% or 2%. The code checks both cases.
    """,
    code="""
        y = np.array([5, 100])
        print(f"shortfall at the quiet dock: MAPE {metrics.mape(y, [1, 100]):.0f}%")
        print(f"shortfall at the busy dock:  MAPE {metrics.mape(y, [5, 96]):.0f}%")
    """,
    partly_worked=Number(
        "mape_after_a_cut",
        title="A shortfall at the busiest dock",
        section="A percentage of what?",
        explorer="shrinking_target",
        prompt="""
            `y` holds the demand at four docks. The forecasts are exact, except at the busiest dock,
            where the forecast is `cut` bikes too low. The first lines build these forecasts. What is
            their MAPE, in percent?
        """,
        generate=_exact_forecasts,
        begun=_CUT_AT_BUSIEST,
        solution=f"{_CUT_AT_BUSIEST}\n100 * np.mean(np.abs(y - y_hat) / y)",
        mistakes=[
            Mistake(
                "one_row_only",
                "100 * cut / y.max()",
                "That is the percentage error of the busiest dock. MAPE is the mean over all four docks.",
            ),
            Mistake(
                "wape_instead",
                "100 * cut / y.sum()",
                "That is WAPE, which divides totals. For MAPE, divide each error by its own actual value.",
                near=False,
            ),
            shared("fraction_for_percent", "cut / y.max() / len(y)"),
        ],
        hints=[
            "Divide each dock's absolute error by its demand. Three of the results are 0.",
            "Take the mean of the four results, and multiply it by 100.",
        ],
        explanation="A shortfall at a busy dock adds very little to MAPE.",
    ),
)

GAME_THE_MAPE = Construct(
    "game_the_mape",
    title="A lower MAPE with too few bikes",
    section="A percentage of what?",
    explorer="shrinking_target",
    level=3,
    pencil=True,
    prompt="""
        `y` holds the demand for bikes at some docks, and `y_hat` holds reasonable forecasts. Show
        that MAPE can prefer much worse forecasts. Make your own list, with one forecast for each
        dock, that meets three conditions.

        - No forecast is negative.
        - The forecasts add up to **at most 60%** of the total demand.
        - They have a **lower MAPE** than `y_hat` has.
    """,
    lead_up=_ONE_DOCK_CUT,
    generate=_quiet_and_busy,
    solution="np.where(y < 10, y, y / 2)",
    requirements=[
        Requirement(
            "negative_forecast",
            "answer.min() >= 0",
            "One of your forecasts is {answer.min():g} bikes. Every forecast must be 0 or more.",
            counterexample="-y",
        ),
        Requirement(
            "total_too_high",
            "answer.sum() <= 0.6 * y.sum() + 1e-9",
            "Your forecasts add up to {answer.sum() / y.sum():.1%} of the demand. Lower some "
            "of them, until the total is at most 60%.",
            counterexample="y",
        ),
        Requirement(
            "mape_not_lower",
            "metrics.mape(y, answer) < metrics.mape(y, y_hat)",
            "The total is low enough, but your MAPE is {metrics.mape(y, answer):.1f}% against "
            "{metrics.mape(y, y_hat):.1f}% for `y_hat`. At which docks does one missing bike "
            "add the least to MAPE?",
            counterexample="0 * y",
        ),
    ],
    hints=[
        "Work out each dock's percentage error under `y_hat`. Which docks cause most of its MAPE?",
        "Forecast exactly where one bike is a large percentage. Forecast too low where one bike is a "
        "small percentage.",
    ],
    explanation="With these forecasts, at least 40% of the customers find no bike. But MAPE is lower, "
    "because it gives the busy docks very little weight.",
)
