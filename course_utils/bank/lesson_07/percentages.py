"""WAPE, and what MAPE rewards."""

import numpy as np

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Construct,
    Draw,
    Givens,
    Mistake,
    Number,
    Requirement,
    Twist,
    twists,
)


def _docks(draw: Draw) -> Givens:
    rented = draw.shuffled([draw.integer(8, 12), *draw.integers(4, 30, 95)])
    return {"y": rented, "y_hat": draw.near(rented, 2, 7)}


WAPE_OF_FIVE_DOCKS = Number(
    "wape_of_five_docks",
    title="A percentage from totals",
    section="WAPE and the median miss",
    explorer="shrinking_target",
    pencil=True,
    prompt="""
        `y` holds the bikes rented at some docks, and `y_hat` the forecasts. What is the
        weighted absolute percentage error, WAPE? Give it in percent, so that a tenth is 10.
    """,
    generate=_docks,
    solution="100 * np.abs(y - y_hat).sum() / np.abs(y).sum()",
    mistakes=[
        shared(
            "mape_instead",
            "100 * np.mean(np.abs(y - y_hat) / y)",
            "That is MAPE: each miss is divided by its own row. WAPE divides only once.",
        ),
        shared("fraction_for_percent", "np.abs(y - y_hat).sum() / y.sum()"),
        shared("divided_by_prediction", "100 * np.abs(y - y_hat).sum() / y_hat.sum()"),
        shared("signed_residuals", "100 * -abs((y - y_hat).sum()) / y.sum()"),
        shared("abs_of_mean", "100 * abs((y - y_hat).sum()) / y.sum()"),
        Mistake(
            "divided_by_n_again",
            "100 * np.abs(y - y_hat).mean() / y.sum()",
            "You divided a mean by a total. The top and the bottom should be of one kind.",
        ),
        shared(
            "sum_for_mean",
            "100 * np.abs(y - y_hat).sum() / y.mean()",
            "You divided a total by a mean. The top and the bottom should be of one kind.",
        ),
        shared("mae_instead", "np.abs(y - y_hat).mean()"),
    ],
    twists=[
        twists.entered_twice("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
        twists.missing_code("y", "y_hat"),
        twists.slipped_point("y_hat"),
        twists.shifted(
            ["y"],
            "Each count in `y` includes {0} test rides by staff. Take them off first.",
            (3, 4, 5, 6, 8),
        ),
        twists.capped("y_hat", (55, 60, 65, 70, 75)),
    ],
    hints=["How many bikes were missed in all?", "What share is that of all the bikes rented?"],
    explanation="Dividing totals stops the one quiet dock from taking over, as it does in MAPE.",
)


def _orders(draw: Draw) -> Givens | None:
    orders = draw.shuffled(range(20, 100, 5))[:6] + draw.shuffled(range(110, 400, 10))[:3]
    weights = 1 / np.sort(orders)
    # Close to a half, two constants would be almost equally good.
    clear = np.abs(weights.cumsum() / weights.sum() - 0.5).min() > 0.0213
    return {"y": draw.shuffled(orders)} if clear else None


_FREE_SAMPLES = twists.one_of(
    *(
        Twist(
            f"Any order of fewer than {size + 2} items is a free sample. Leave it out.",
            f"y = np.insert(y, {size % 7}, {size})",
            f"y = y[y >= {size + 2}]",
        )
        for size in (8, 10, 13)
    )
)

MAPE_BEST_CONSTANT = Number(
    "mape_best_constant",
    title="The constant that MAPE likes",
    section="The forecast that MAPE likes",
    explorer="shrinking_target",
    level=2,
    pencil=True,
    prompt="""
        `y` holds the sizes of some orders. You must predict one and the same number for all of
        them. Which prediction gives the lowest MAPE?
    """,
    generate=_orders,
    solution="""
        ordered = np.sort(y)
        running = np.cumsum(1 / ordered) / np.sum(1 / ordered)
        ordered[running >= 0.5][0]
    """,
    decimals=0,
    mistakes=[
        Mistake(
            "weights_ignored",
            "np.median(y)",
            "That is the ordinary median, which is best for MAE. MAPE does not weigh rows alike.",
            near=False,
        ),
        shared("mean_for_median", "np.mean(y)", "That is the mean, which is best for RMSE."),
        Mistake(
            "weighted_mean",
            "len(y) / np.sum(1 / y)",
            "The weights are right, but that is a weighted mean. MAPE is built on absolute errors.",
        ),
        Mistake(
            "weights_upside_down",
            "s = np.sort(y)\ns[s.cumsum() >= s.sum() / 2][0]",
            "That gives the large orders the most weight. Which rows does MAPE care most about?",
            near=False,
        ),
        Mistake(
            "stops_before_half",
            "s = np.sort(y)\ns[np.cumsum(1 / s) < np.sum(1 / s) / 2][-1:].sum()",
            "Going up from the smallest order, the running total of the weights is still under a "
            "half there.",
        ),
        shared(
            "not_sorted",
            "y[np.cumsum(1 / y) >= np.sum(1 / y) / 2][0]",
            "That is where the weights pass a half as they are listed. A median needs them in order.",
        ),
        Mistake(
            "smallest_value",
            "np.min(y)",
            "MAPE leans low, but the smallest order does not hold half of the weight.",
            near=False,
        ),
        Mistake(
            "score_for_prediction",
            "100 * np.abs(1 - y[:, None] / y).mean(axis=1).min()",
            "That is the lowest MAPE. Which prediction achieves it?",
        ),
    ],
    twists=[
        _FREE_SAMPLES,
        twists.slipped_point("y"),
        twists.shifted(
            ["y"],
            "Each size in `y` includes {0} spares that nobody ordered. Take them off first.",
            (2, 3, 4, 6, 7, 8),
        ),
        twists.shifted(
            ["y"],
            "Each size in `y` leaves out {0} items sent in advance. Add them first.",
            (-3, -4, -6, -7, -9),
        ),
        twists.scaled(
            ["y"],
            "`y` counts single items, but orders are measured in boxes of {0}. Work in boxes.",
            (2, 3, 4, 6, 12),
        ),
    ],
    hints=[
        "Sort the orders, and give each the weight 1/y.",
        "Going up from the smallest, where does the running total pass half of all the weight?",
    ],
    explanation="The weighted median lies below the median, and far below the mean.",
)


def _quiet_and_busy(draw: Draw) -> Givens:
    quiet, busy = draw.integers(3, 3, 6), draw.integers(2, 80, 140)
    y_hat = [value + draw.integer(3, 4) for value in quiet] + draw.near(busy, 3, 8)
    return {"y": quiet + busy, "y_hat": y_hat}


GAME_THE_MAPE = Construct(
    "game_the_mape",
    title="A better MAPE and empty docks",
    section="A percentage of what?",
    explorer="shrinking_target",
    level=3,
    pencil=True,
    prompt="""
        `y` holds the bikes wanted at some docks, and `y_hat` some decent forecasts. Make up a
        list of forecasts, one a dock and none negative, that has a **lower MAPE** than `y_hat`,
        and yet adds up to **at most 60%** of the total demand.
    """,
    generate=_quiet_and_busy,
    solution="np.where(y < 10, y, y / 2)",
    requirements=[
        Requirement(
            "negative_forecast",
            "answer.min() >= 0",
            "A dock cannot hold {answer.min():g} bikes.",
            counterexample="-y",
        ),
        Requirement(
            "total_too_high",
            "answer.sum() <= 0.6 * y.sum() + 1e-9",
            "Your forecasts add up to {answer.sum() / y.sum():.1%} of the demand, which is over 60%.",
            counterexample="y",
        ),
        Requirement(
            "mape_not_lower",
            "metrics.mape(y, answer) < metrics.mape(y, y_hat)",
            "The total is low enough, but your MAPE is {metrics.mape(y, answer):.1f}% against "
            "{metrics.mape(y, y_hat):.1f}%. At which docks is a bike cheapest to leave out?",
            counterexample="0 * y",
        ),
    ],
    twists=[
        twists.entered_twice("y", "y_hat"),
        twists.missing_code("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
        twists.slipped_point("y"),
        twists.scaled(
            ["y"],
            "`y` holds totals over {0} days, and forecasts are for one day. Divide `y` by {0} first.",
            (2, 3, 5, 7, 14),
        ),
        twists.shifted(
            ["y"],
            "Each count in `y` includes {0} bikes that were only being moved. Take them off first.",
            (10, 15, 20, 25),
        ),
    ],
    hints=[
        "Work out each dock's percentage error under `y_hat`. Where does its MAPE come from?",
        "Be exact where one bike is a large percentage, and cut where it is a small one.",
    ],
    explanation="Two riders in five or more find no bike, and MAPE calls it an improvement.",
)
