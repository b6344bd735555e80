"""How much worse squared error finds a big miss than a small one."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, twists


def _two_misses(draw: Draw) -> Givens:
    small = draw.integer(2, 6)
    return {"small": small, "big": -small * draw.integer(3, 12)}


TIMES_WORSE = Number(
    "times_worse",
    title="How much worse?",
    section="How much worse is a big miss?",
    explorer="cancelling_residuals",
    level=2,
    pencil=True,
    prompt="""
        Two days at the bakery have the residuals `small` and `big`. Judged by **squared** error,
        how many times worse is the big miss than the small one?
    """,
    generate=_two_misses,
    solution="big**2 / small**2",
    decimals=0,
    mistakes=[
        shared("absolute_for_squared", "abs(big) / small"),
        Mistake("signed_ratio", "big / small", "That compares the residuals themselves.", False),
        Mistake(
            "difference_for_ratio",
            "big**2 - small**2",
            "That is how much larger the squared error is, not how many times larger.",
        ),
        shared("one_side_squared", "big**2 / small"),
        Mistake(
            "not_compared",
            "big**2",
            "That is the big miss's squared error. Now compare it with the small one's.",
            near=False,
        ),
        shared("upside_down", "small**2 / big**2"),
        shared("times_for_power", "2 * abs(big) / small", near=False),
        Mistake(
            "minus_outside_square",
            "-(big**2) / small**2",
            "A square is never negative. Python reads `-6**2` as `-(6**2)`.",
        ),
    ],
    twists=[
        twists.shifted(
            ["big"],
            "On the day of the big miss, {0} loaves were sold and not counted. Add them to `big` "
            "first.",
            (-5, -7, -9, -11, -13),
        ),
        twists.shifted(
            ["small"],
            "On the day of the small miss, {0} loaves were counted twice. Take them off `small` "
            "first.",
            (2, 3, 4, 5),
        ),
        twists.shifted(
            ["small", "big"],
            "The till counted {0} loaves too many on both days, so both residuals are that much "
            "too high. Correct them first.",
            (2, 3, 4, 6),
        ),
        twists.scaled(
            ["big"], "`big` counts slices, at {0} to a loaf. `small` counts loaves.", (12, 16, 20)
        ),
    ],
    hints=["Find each day's squared error.", "“How many times” asks for a division."],
    explanation="A miss k times as large is k² times as bad by squared error, whatever its sign.",
)
