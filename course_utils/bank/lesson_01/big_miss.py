"""How much worse squared error finds a big error than a small one."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_COSTS = "cost_of_small = small**2\ncost_of_big = big**2"


def _two_errors(draw: Draw) -> Givens:
    small = draw.integer(2, 6)
    return {"small": small, "big": -small * draw.integer(3, 12)}


def _weighted(direction: str, day: str, factor: int) -> Twist:
    """`day` is the one whose forecast is too low or too high: `small` is always the positive one."""
    return Twist(
        f"The cost of a day is its **squared** error. If the day's forecast was too {direction}, "
        f"that cost is then multiplied by {factor}.",
        values={f"cost_of_{day}": f"{factor} * {day}**2"},
        explanation="The sign of a residual says whose cost is multiplied. Then divide the two costs.",
    )


_MISTAKES = [
    shared("absolute_for_squared", "abs(big) / small"),
    Mistake(
        "signed_ratio",
        "big / small",
        "You divided one residual by the other. Work out the cost of each day first.",
        near=False,
    ),
    Mistake(
        "difference_for_ratio",
        "cost_of_big - cost_of_small",
        "You subtracted the two costs. Divide one by the other instead.",
    ),
    shared("one_side_squared", "cost_of_big / small"),
    Mistake(
        "not_compared",
        "cost_of_big",
        "That is the cost of the big error. Now compare it with the cost of the small error.",
        near=False,
    ),
    shared("upside_down", "cost_of_small / cost_of_big"),
    shared("times_for_power", "2 * abs(big) / small", near=False),
    Mistake(
        "minus_outside_square",
        "-cost_of_big / cost_of_small",
        "Your answer is negative, but a square is never negative. Python reads `-6**2` as "
        "`-(6**2)`, so put a negative number in brackets before you square it.",
    ),
]

TIMES_WORSE = Number(
    "times_worse",
    title="How much worse?",
    section="How much worse is a large error?",
    explorer="cancelling_residuals",
    level=2,
    pencil=True,
    prompt="""
        Two days at the bakery have the residuals `small` and `big`. Find the cost of each day. Then
        divide the cost of the big error by the cost of the small error.
    """,
    sheet_task="The cost of a day is its **squared** error.",
    generate=_two_errors,
    solution=f"{_COSTS}\ncost_of_big / cost_of_small",
    decimals=0,
    mistakes=after(_COSTS, _MISTAKES),
    twists=[
        twists.one_of(
            *(_weighted("high", "big", factor) for factor in range(2, 10)),
            *(_weighted("low", "small", factor) for factor in range(2, 6)),
        )
    ],
    hints=[
        "Work out the cost of each day. A square is never negative.",
        "Divide the larger cost by the smaller cost. In Python, `**2` squares a number and `/` "
        "divides.",
    ],
    explanation="If an error is k times as large, its square is k² times as large, whatever its sign.",
)
