"""The bakery's week, and the things that go wrong with its records."""

from course_utils.marking.kinds import Draw, Givens, Twist, twists
from course_utils.marking.twist import TwistMaker

_DAYS = ("first", "second", "third", "fourth", "fifth")

SAFETY_MARGIN = twists.shifted(
    ["y_hat"],
    "Every number in `y_hat` includes {0} spare loaves, which are no part of the forecast. Take "
    "them off first.",
    (3, 4, 5, 6, 8, 10),
)
STANDING_ORDER = twists.shifted(
    ["y"],
    "`y` leaves out a café's order of {0} loaves a day, which count as sold. Add them on first.",
    (-7, -9, -12, -15),
)


def week(draw: Draw) -> Givens:
    sold = draw.integers(5, 30, 70)
    return {"y": sold, "y_hat": draw.near(sold, 1, 12)}


def returned_loaves(counts: tuple[int, ...]) -> TwistMaker:
    def make(draw: Draw, _: Givens) -> Twist:
        day, count = draw.integer(0, len(_DAYS) - 1), draw.choice(counts)
        returned = f"{count} * (np.arange(len(y)) == {day})"
        return Twist(
            f"On the {_DAYS[day]} day {count} loaves were brought back, and `y` still counts them "
            "as sold. Take them off first.",
            f"y = y + {returned}",
            f"y = y - {returned}",
        )

    return make
