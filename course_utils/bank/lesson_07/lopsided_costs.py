"""From the costs of a shortfall and a surplus to a decision."""

import numpy as np

from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists
from course_utils.marking.twist import TwistMaker

_DEARER = "A low MAE does not settle it. Which way do its misses go, and what does that way cost?"


def _sale(draw: Draw) -> Givens:
    cost = draw.integer(4, 12)
    return {"cost": cost, "price": cost + draw.integer(2, 15), "refund": draw.integer(1, cost - 2)}


def _extra_cost(words: str, prepare: str, disguise: str = "") -> TwistMaker:
    """A few dollars more in the story. Each text gives the amount as {0}."""
    return twists.one_of(
        *(
            Twist(words.format(dollars), disguise.format(dollars), prepare.format(dollars))
            for dollars in (2, 3, 4, 5, 6)
        )
    )


QUANTILE_TO_STOCK = Number(
    "quantile_to_stock",
    title="From prices to a quantile",
    section="When one side costs more",
    explorer="cost_ratio",
    pencil=True,
    prompt="""
        A florist pays `cost` for a bouquet and sells it for `price`, in dollars. For each one
        left unsold, the grower pays back `refund`. A customer who finds none left costs her the
        profit on one bouquet. Which quantile of demand should she stock? Give it as a fraction
        between 0 and 1.
    """,
    generate=_sale,
    solution="""
        shortfall, surplus = price - cost, cost - refund
        shortfall / (shortfall + surplus)
    """,
    mistakes=[
        Mistake(
            "sides_swapped",
            "(cost - refund) / (price - refund)",
            "That is the surplus's share. Should a dearer shortfall raise her stock or lower it?",
            near=False,
        ),
        Mistake(
            "ratio_for_share",
            "(price - cost) / (cost - refund)",
            "That is one cost over the other. A quantile is a share of the two together.",
        ),
        Mistake(
            "refund_ignored",
            "(price - cost) / price",
            "You charged the full cost for an unsold bouquet, but some of it comes back.",
        ),
        Mistake(
            "price_for_profit",
            "price / (price + cost - refund)",
            "You charged the whole price for a lost sale, but she never bought that bouquet.",
        ),
        Mistake(
            "price_for_profit",
            "price / (price + cost)",
            "Neither `price` nor `cost` is what she loses. Work out each loss first.",
        ),
        Mistake(
            "refund_for_loss",
            "(price - cost) / (price - cost + refund)",
            "`refund` is what she gets back on an unsold bouquet, not what she loses.",
        ),
        Mistake(
            "costs_ignored",
            "0.5",
            "The median is best only when a shortfall and a surplus cost the same.",
            near=False,
        ),
    ],
    twists=[
        _extra_cost(
            "She also spends {0} dollars on wrapping each bouquet that she sells.",
            "price = price - {0}",
            "price = price + {0}",
        ),
        _extra_cost(
            "She also gives {0} dollars to each customer who finds none left, by way of apology.",
            "price = price + {0}",
        ),
        _extra_cost(
            "She also pays {0} dollars to have each bouquet delivered to her, and never gets that back.",
            "cost = cost + {0}",
            "price = price + {0}",
        ),
        _extra_cost(
            "She also pays {0} dollars to send each unsold bouquet back to the grower.",
            "refund = refund - {0}",
            "price, cost, refund = price + {0}, cost + {0}, refund + {0}",
        ),
        twists.scaled(
            ["cost"],
            "`cost` was copied from the bill for a crate of {0} bouquets. Divide it by {0} first.",
            (6, 8, 10, 12),
        ),
    ],
    hints=[
        "What does she lose by being one bouquet short? And by having one spare?",
        "The quantile is the shortfall's share of those two losses together.",
    ],
    explanation="She adds stock until one more bouquet would lose, on average, what it gains.",
)


def _two_forecasters(draw: Draw) -> Givens | None:
    y = np.array(draw.integers(5, 40, 90))
    shortfall, surplus = draw.shuffled([1, draw.integer(3, 6)])
    # Positive misses go the dear way. The closer forecaster mostly makes those.
    dear = 1 if shortfall > surplus else -1
    close = np.array(draw.shuffled([-draw.integer(1, 3), *draw.integers(4, 3, 7)]))
    safe = np.array(draw.shuffled([draw.integer(1, 2), *draw.integers(4, -10, -5)]))
    costs = [np.where(m > 0, max(shortfall, surplus) * m, -m).sum() for m in (close, safe)]
    if abs(close).sum() + 3 > abs(safe).sum() or costs[0] < costs[1] + 5:
        return None
    a, b = draw.shuffled([y - dear * close, y - dear * safe])
    return {"y": y, "a": a, "b": b, "shortfall": shortfall, "surplus": surplus}


CHEAPER_FORECASTER = Choice(
    "cheaper_forecaster",
    title="Whom would you hire?",
    section="When one side costs more",
    explorer="cost_ratio",
    level=2,
    pencil=True,
    prompt="""
        `y` holds five days of demand, and `a` and `b` are two sets of forecasts. The shop
        stocks what is forecast. Each unit short costs `shortfall` dollars, and each unit spare
        costs `surplus` dollars. Which forecasts would have cost less?
    """,
    generate=_two_forecasters,
    solution="""
        cost_a = np.sum(np.where(y > a, shortfall, surplus) * np.abs(y - a))
        cost_b = np.sum(np.where(y > b, shortfall, surplus) * np.abs(y - b))
        "a" if cost_a < cost_b else "b" if cost_b < cost_a else "same"
    """,
    options=[
        Option("a", "the forecasts `a`", "costs_ignored", _DEARER),
        Option("b", "the forecasts `b`", "costs_ignored", _DEARER),
        Option(
            "same",
            "they cost the same",
            "assumed_cancelling",
            "A surplus on one day does not pay for a shortfall on another. Cost each day.",
        ),
    ],
    twists=[
        _extra_cost("Each unit spare also costs {0} dollars to store.", "surplus = surplus + {0}"),
        _extra_cost(
            "Each unit short also costs {0} dollars in lost goodwill.",
            "shortfall = shortfall + {0}",
        ),
        twists.shifted(
            ["y"],
            "Each day's demand in `y` includes {0} units that were cancelled. Take them off first.",
            (4, 5, 6, 8),
        ),
        twists.shifted(
            ["y"],
            "Each day's demand in `y` leaves out a standing order for {0} units. Add it first.",
            (-4, -5, -6, -8),
        ),
        twists.listed_backwards("a", "y"),
        twists.listed_backwards("b", "y"),
    ],
    hints=[
        "For each set, add up the units short and the units spare separately.",
        "A day is short when demand is above the forecast.",
    ],
    explanation="Forecasts with the worse MAE can still be cheaper, if they miss on the cheap side.",
)
