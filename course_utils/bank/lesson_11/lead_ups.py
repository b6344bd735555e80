"""The worked and partly worked problems that come before the two hard exercises."""

from course_utils.bank.lesson_11.bands import rows_in_a_band
from course_utils.marking.kinds import Draw, Givens, LeadUp, Mistake, Number


def _four_rows(draw: Draw) -> Givens:
    outside = [(edge, draw.integer(2, 9)) for edge in ("lower", "upper")]
    inside = [(edge, -draw.integer(2, 9)) for edge in ("lower", "upper")]
    return dict(zip(("y", "lower", "upper"), rows_in_a_band(draw, outside + inside), strict=True))


_DIFFERENCES = "below = lower - y\nabove = y - upper\n"

BEYOND_THE_EDGES = LeadUp(
    problem="""
        A shop promises only an upper limit for each delivery time. By what margin must the limits move
        up, to reach a level of 75%?

        First measure how far each calibration row is above its limit. Keep the sign, so that a row below
        its limit is negative. There are 7 rows, so k = 0.75 × 8 = 6. The margin is the 6th smallest distance.
    """,
    code="""
        times = np.array([31, 44, 28, 52, 39, 47, 60])
        limits = np.array([40, 40, 35, 45, 45, 50, 50])

        above = times - limits
        print("sorted distances:", np.sort(above))
        print("margin:", np.sort(above)[6 - 1])
    """,
    partly_worked=Number(
        "distances_beyond",
        title="Distances beyond the edges",
        section="Conformalised quantile regression",
        explorer="band_edges",
        prompt="""
            Now each row has two edges, `lower` and `upper`. For each actual value in `y`, give the
            distance beyond the nearer edge: positive outside the interval, and negative inside it. The
            two differences are already computed. Combine them into one list of four numbers.
        """,
        generate=_four_rows,
        decimals=0,
        begun=_DIFFERENCES,
        solution=f"{_DIFFERENCES}np.maximum(below, above)",
        mistakes=[
            Mistake(
                "farther_edge",
                f"{_DIFFERENCES}np.minimum(below, above)",
                "You kept the smaller of the two differences, which belongs to the farther edge.",
            ),
            Mistake(
                "never_narrows",
                f"{_DIFFERENCES}np.maximum(below, 0) + np.maximum(above, 0)",
                "The rows inside get 0, as in the interval score. Here they should be negative.",
            ),
        ],
        hints=[
            "Print `below` and `above`. For a row outside, which of the two is positive?",
            "`np.maximum(a, b)` keeps the larger value in each row.",
        ],
        explanation="The larger difference always belongs to the nearer edge.",
    ),
)


def _short_waits(draw: Draw) -> Givens:
    waits = [*draw.integers(4, 20, 30), draw.integer(45, 60)]
    return {"y": draw.shuffled(waits), "old_upper": draw.integer(36, 42), "new_upper": 31}


_SAVED = "width_saved = old_upper - new_upper\n"
_FARTHER = "farther = np.maximum(y - new_upper, 0) - np.maximum(y - old_upper, 0)\n"

MOVING_AN_EDGE = LeadUp(
    problem="""
        An 80% range runs from 10 to 30, and five waits are 4, 18, 21, 25 and 29. What happens to the
        interval score if the lower edge moves up from 10 to 15?

        The same four waits are still covered, and the width falls by 5. But the wait of 4 is now 5 farther
        outside. At 80%, each unit outside costs 2 / 0.2 = 10. So that row's penalty rises by 50.
        The mean over five rows rises by 10. In total, the score changes by 10 − 5 = +5, so it
        gets worse.
    """,
    code="""
        waits = np.array([4, 18, 21, 25, 29])
        for low in (10, 15):
            outside = np.maximum(low - waits, 0) + np.maximum(waits - 30, 0)
            print(f"from {low} to 30: score {30 - low + 10 * np.mean(outside):.0f}")
    """,
    partly_worked=Number(
        "change_in_score",
        title="Move the upper edge",
        section="The interval score",
        explorer="band_edges",
        prompt="""
            `y` holds five waits. The upper edge of a **90%** range moves down from `old_upper` to
            `new_upper`, and the lower edge stays where it is. By how much does the interval score rise?
            In the code, `width_saved` is the fall in width, and `farther` is each wait's extra distance
            outside the range.
        """,
        generate=_short_waits,
        decimals=1,
        begun=_SAVED + _FARTHER,
        solution=f"{_SAVED}{_FARTHER}2 / 0.1 * np.mean(farther) - width_saved",
        mistakes=[
            Mistake(
                "width_left_out",
                f"{_FARTHER}20 * np.mean(farther)",
                "This is the rise in the penalty alone. The width has changed too.",
            ),
            Mistake(
                "level_ignored",
                f"{_SAVED}{_FARTHER}10 * np.mean(farther) - width_saved",
                "This is the rise at a level of 80%. What is 2 / α at 90%?",
            ),
            Mistake(
                "penalty_not_averaged",
                f"{_SAVED}{_FARTHER}20 * np.sum(farther) - width_saved",
                "The extra penalties are added up, but the score is a mean over the rows.",
            ),
        ],
        hints=[
            "The mean penalty rises by 2 / α times the mean of `farther`.",
            "The width falls, so subtract `width_saved`.",
        ],
        explanation="The coverage is the same and the range is narrower, but the score is worse.",
    ),
)
