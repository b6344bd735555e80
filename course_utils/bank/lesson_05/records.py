"""Personal tasks that this lesson's exercises share: faults in the grower's records."""

from course_utils.marking.kinds import Twist, twists
from course_utils.marking.twist import TwistMaker


def crate_included(column: str) -> TwistMaker:
    words = f"Every harvest in `{column}` was weighed in a crate of {{0}} kg. Take that off first."
    return twists.shifted([column], words, (2, 3, 4, 5, 6))


def windfalls_left_out(column: str) -> TwistMaker:
    words = f"`{column}` leaves out fallen apples. Add {{0}} kg to every prediction first."
    return twists.shifted([column], words, (-1.5, -2.5, -7, -8))


def in_other_units(*names: str) -> TwistMaker:
    """One of the numbers is not in kilograms."""
    units = {"pounds": 2.2, "ounces": 35, "grams": 1000}
    makers = [twists.other_units([name], "kilograms", units) for name in names]
    return lambda draw, givens: draw.choice(makers)(draw, givens)


def squared_instead(name: str, square: str) -> Twist:
    """`square` is what the square of `name` is called."""
    return Twist(
        f"By mistake, `{name}` holds the {square}. Convert it first.",
        disguise=f"{name} = round({name}**2, 2)",
        prepare=f"{name} = np.sqrt({name})",
    )


def share_left(name: str) -> Twist:
    return Twist(
        f"By mistake, `{name}` holds SS_res / SS_tot. Turn it into R² first.",
        disguise=f"{name} = round(1 - {name}, 2)",
        prepare=f"{name} = 1 - {name}",
    )
