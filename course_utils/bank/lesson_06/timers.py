"""Personal tasks that several of this lesson's exercises share."""

from collections.abc import Sequence

from course_utils.marking.kinds import twists
from course_utils.marking.twist import TwistMaker


def late_stop(column: str, minutes: Sequence[float] = (2, 3, 4, 5, 6)) -> TwistMaker:
    words = (
        f"The timer ran on after each trip, so every value in `{column}` is {{0}} minutes too "
        "high. Take that off first."
    )
    return twists.shifted([column], words, minutes)


def loading_left_out(column: str) -> TwistMaker:
    words = f"`{column}` leaves out {{0}} minutes of loading. Add that to every prediction first."
    return twists.shifted([column], words, (-7, -8, -10, -12))


def in_ticks(column: str) -> TwistMaker:
    words = (
        f"`{column}` comes from a timer that counts {{0}} ticks a minute. Convert to minutes first."
    )
    return twists.scaled([column], words, (4, 6, 12, 20))


# For a function of the trips' `y_true` and `y_pred`.
TRIP_TWISTS = [
    late_stop("y_true"),
    twists.entered_twice("y_true", "y_pred"),
    twists.trial_rows("y_true", "y_pred"),
    twists.missing_code("y_true", "y_pred"),
    loading_left_out("y_pred"),
]
