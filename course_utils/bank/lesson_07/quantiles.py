"""From the costs of a shortfall and a surplus to a quantile, and from the quantile to a forecast."""

import math

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _sale(draw: Draw) -> Givens:
    cost = draw.integer(4, 12)
    return {"cost": cost, "price": cost + draw.integer(2, 15), "refund": draw.integer(1, cost - 2)}


_LOSSES = """\
extra_shortfall = 0  # any other cost of one bouquet too few
extra_surplus = 0  # any other cost of one bouquet too many
shortfall = price - cost + extra_shortfall
surplus = cost - refund + extra_surplus"""

_EXTRA_COSTS = twists.one_of(
    *(
        Twist(words.format(dollars), values={name: str(dollars)})
        for name, words in (
            (
                "extra_shortfall",
                "She also gives {} dollars, as an apology, to each customer who finds no bouquet left.",
            ),
            ("extra_surplus", "She also pays {} dollars to send each unsold bouquet back."),
        )
        for dollars in range(2, 8)
    )
)

QUANTILE_TO_STOCK = Number(
    "quantile_to_stock",
    title="From prices to a quantile",
    section="Asymmetric costs",
    explorer="cost_ratio",
    pencil=True,
    prompt="""
        A florist buys bouquets of flowers from a grower. She pays `cost` dollars for each bouquet,
        and sells it for `price` dollars. For each bouquet that she does not sell, the grower pays
        her back `refund` dollars. If a customer finds no bouquet left, she loses the profit on one
        bouquet. Which quantile of demand should she order? Give it as a fraction between 0 and 1.
    """,
    generate=_sale,
    solution=f"{_LOSSES}\nshortfall / (shortfall + surplus)",
    mistakes=after(
        _LOSSES,
        [
            Mistake(
                "sides_swapped",
                "surplus / (shortfall + surplus)",
                "That is the surplus cost as a share of the two costs. If a shortfall becomes more "
                "expensive, should she order more or fewer? Which cost should you divide by the sum?",
                near=False,
            ),
            Mistake(
                "ratio_for_share",
                "shortfall / surplus",
                "That is one cost divided by the other. A quantile is a share of both costs together.",
            ),
            Mistake(
                "refund_ignored",
                "shortfall / (shortfall + surplus + refund)",
                "You get that number if the refund is left out. She gets part of her money back for "
                "an unsold bouquet, so work out the surplus cost again.",
            ),
            Mistake(
                "price_for_profit",
                "(shortfall + cost) / (shortfall + cost + surplus)",
                "You count the whole price as the cost of a lost sale. But she never paid for that "
                "bouquet, so work out the shortfall cost again.",
            ),
            Mistake(
                "price_for_profit",
                "price / (price + cost)",
                "You use `price` and `cost` as the two costs. First work out what she loses with one "
                "bouquet too few, and what she loses with one too many.",
            ),
            Mistake(
                "refund_for_loss",
                "shortfall / (shortfall + refund + extra_surplus)",
                "You count `refund` as a cost, but it is money that she gets back. Work out what she "
                "loses on an unsold bouquet.",
            ),
            Mistake(
                "costs_ignored",
                "0.5",
                "The median is best only when a shortfall and a surplus cost the same. Work out each "
                "of the two costs.",
                near=False,
            ),
        ],
    ),
    twists=[_EXTRA_COSTS],
    hints=[
        "What does she lose if she has one bouquet too few? What does she lose if she has one too many?",
        "The quantile is the shortfall cost, divided by the sum of the two costs.",
    ],
    explanation="At this quantile, one more bouquet would lose as much money as it gains, on average.",
)


def _twelve_days(draw: Draw) -> Givens:
    return {"demand": draw.shuffled(range(100, 500, 10))[:12]}


_MEAL_COSTS = "In dollars per meal, a shortfall costs {shortfall} and a surplus costs {surplus}."
_QUANTILE = """\
shortfall = 9
surplus = 1
q = shortfall / (shortfall + surplus)
days_to_cover = int(np.ceil(q * len(demand)))"""

# No pair makes q × 12 whole, where a range of orders would be equally cheap.
_OTHER_COSTS = (
    (2, 7), (1, 4), (2, 5), (3, 7), (3, 5), (4, 5), (5, 3), (3, 2),
    (7, 3), (5, 2), (4, 1), (2, 3), (7, 2), (5, 8), (3, 4),
)  # fmt: skip


def _meal_costs(shortfall: int, surplus: int) -> Twist:
    days_to_cover = math.ceil(12 * shortfall / (shortfall + surplus))
    # After 6 days comes the answer for swapped costs, and after 10 days the sheet's own answer.
    is_ambiguous = days_to_cover in (6, 10)
    return Twist(
        _MEAL_COSTS.format(shortfall=shortfall, surplus=surplus),
        values={"shortfall": str(shortfall), "surplus": str(surplus)},
        not_mistakes=("too_many_days_covered",) if is_ambiguous else (),
    )


CHEAPEST_ORDER = Number(
    "cheapest_order",
    title="From a quantile to a forecast",
    section="Asymmetric costs",
    explorer="cost_ratio",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `demand` holds the number of meals that people wanted in a canteen on each of twelve days.
        The canteen cooks the same number of meals every day. Cooking too few is a shortfall, and
        cooking too many is a surplus. Which number of meals gives the lowest total cost over these
        days?
    """,
    sheet_task=_MEAL_COSTS.format(shortfall=9, surplus=1),
    generate=_twelve_days,
    solution=f"{_QUANTILE}\nnp.sort(demand)[days_to_cover - 1]",
    decimals=0,
    mistakes=after(
        _QUANTILE,
        [
            Mistake(
                "sides_swapped",
                "np.sort(demand)[-days_to_cover]",
                "That would be the cheapest number if the two costs were swapped. Check which cost "
                "is divided by the sum in q, and count from the smallest demand.",
                near=False,
            ),
            Mistake(
                "too_few_days_covered",
                "np.sort(demand)[days_to_cover - 2]",
                "That number is enough on a little less than the fraction q of the days, so cooking "
                "more would still save money. Count how many days it covers.",
                near=False,
            ),
            Mistake(
                "too_many_days_covered",
                "np.sort(demand)[days_to_cover]",
                "That number covers one day more than it needs to, so cooking less would save money. "
                "Count how many days it covers, and compare that share with q.",
                near=False,
            ),
            Mistake(
                "quantile_interpolated",
                "np.quantile(demand, q)",
                "That is what `np.quantile` gives: a value between the demands of two days. The "
                "lowest cost is at the demand of one of the days, so sort the days and count.",
            ),
            Mistake(
                "costs_ignored",
                "np.median(demand)",
                "That is the median, which is best when the two costs are equal. Use the costs to "
                "find the quantile.",
                near=False,
            ),
            shared(
                "mean_for_median",
                "np.mean(demand)",
                "That is the mean, which is best for squared error. Use the costs to find a quantile.",
            ),
            Mistake(
                "quantile_for_forecast",
                "q",
                "That looks like the fraction q. Now find the number of meals that is enough on that "
                "fraction of the days.",
                near=False,
            ),
        ],
    ),
    twists=[twists.one_of(*(_meal_costs(*costs) for costs in _OTHER_COSTS))],
    hints=[
        "First turn the two costs into a quantile q. On how many of the twelve days must there be "
        "enough meals?",
        "Put the days in order, from the smallest demand to the largest, as `np.sort(demand)` "
        "does. Count up from the smallest, until you have covered at least the fraction q of the "
        "days.",
    ],
    explanation="The cheapest constant forecast is the q quantile of demand: the smallest value that "
    "is enough on at least the fraction q of the days.",
)
