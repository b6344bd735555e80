"""The slope of the MAE, and where it changes sign."""

from course_utils.bank.families import ways
from course_utils.bank.lesson_03 import waits
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists


def _slope_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for count, below in [(3, 1), (4, 3), (5, 1), (6, 3), (7, 5), (9, 2), (4, 0), (5, 5), (20, 13)]:
        c = draw.integer(-5, 30) + 0.5
        sides = [-1] * below + [1] * (count - below)
        cases.append((draw.shuffled([c + side * (draw.integer(0, 25) + 0.5) for side in sides]), c))
    return [*cases, ([2, 2, 2, 4], 3.25), ([-9, -4, -4, 6, -1], -2.5)]


MAE_SLOPE = Function(
    "mae_slope",
    title="Write the slope of the MAE",
    section="Is the bottom always level?",
    explorer="best_constant",
    level=2,
    prompt=r"""
        The MAE of a constant $c$ is $h(c) = \frac{1}{n}\sum |y_i - c|$. Write a function that
        returns its slope $h'(c)$: the rate at which the MAE changes as $c$ rises. `y` is a
        NumPy array, and `c` is a number. It never falls on a corner of the curve.
    """,
    parameters="y, c",
    example=([8, 12, 15, 21, 44], 30),
    cases=_slope_cases,
    solution="np.mean(y < c) - np.mean(y > c)",
    mistakes=[
        shared(
            "wrong_sign",
            "np.mean(y > c) - np.mean(y < c)",
            "The sign is reversed. If c is above every row, does raising it help or hurt?",
        ),
        shared(
            "sum_for_mean",
            "np.sum(y < c) - np.sum(y > c)",
            "These are counts of rows, which give the slope of the total error, not of the mean.",
        ),
        Mistake(
            "rows_above_left_out",
            "np.mean(y < c)",
            "You count the rows below c. The rows above it also change the MAE as c rises.",
            near=False,
        ),
        Mistake(
            "rows_below_left_out",
            "-np.mean(y > c)",
            "You count the rows above c. The rows below it also change the MAE as c rises.",
            near=False,
        ),
        Mistake(
            "sides_added",
            "np.mean(y < c) + np.mean(y > c)",
            "This is always 1. The two sides pull in opposite directions.",
            near=False,
        ),
        shared(
            "mae_instead",
            "np.mean(np.abs(y - c))",
            "This is the MAE itself: the height of the curve, not its slope.",
        ),
        Mistake(
            "mse_slope_instead",
            "2 * (c - np.mean(y))",
            "This is the slope of the MSE. Under absolute loss, distances don't enter into it.",
            near=False,
        ),
        *ways(
            shared(
                "signed_residuals",
                "np.mean(y - c)",
                "You average signed distances. Under absolute loss every row pulls equally hard.",
            ),
            "np.mean(c - y)",
        ),
        *ways(
            Mistake(
                "direction_only",
                "np.sign(np.sum(y < c) - np.sum(y > c))",
                "This says which way the curve slopes, but not how steeply.",
                near=False,
            ),
            "np.sign(c - np.median(y))",
        ),
        Mistake(
            "distance_from_median",
            "c - np.median(y)",
            "This is how far c is from the median. The slope depends on a head count.",
            near=False,
        ),
        shared(
            "misplaced_brackets",
            "np.sum(y < c) - np.sum(y > c) / len(y)",
            "Only the second count is divided by n. Division happens before subtraction.",
        ),
        Mistake(
            "values_for_counts",
            "(np.sum(y[y < c]) - np.sum(y[y > c])) / len(y)",
            "You add up the values on each side of c, where only their number matters.",
            near=False,
        ),
        Mistake(
            "step_too_wide",
            "np.mean(np.abs(y - (c + 1))) - np.mean(np.abs(y - c))",
            "This is the change over a step of 1, which can cross a corner of the curve.",
        ),
    ],
    twists=[
        twists.trial_rows("y"),
        twists.entered_twice("y"),
        twists.missing_code("y"),
        twists.shifted(
            ["y"],
            "Every value in `y` was recorded {0} too high. Correct that first.",
            (7, 10, 15, 20),
        ),
        twists.shifted(
            ["c"],
            "`c` arrives with a safety margin of {0} added. Take it off first.",
            (16, 18, 24, 30),
        ),
    ],
    hints=[
        "Raise c a little. What happens to the error of a row below c? And of a row above?",
        "`np.mean(y < c)` is the share of rows below c.",
    ],
    explanation="Raising c adds to the error of each row below it, and takes from each row above.",
)


def _bottom_cases(draw: Draw) -> list[Case]:
    distinct = [waits.skewed(draw, count) for count in (3, 4, 5, 6, 9, 12)]
    tied = [[2, 1, 1], [7, 3, 3, 3], [9, 2, 5, 5], [4, 1, 4, 1], [8, 8, 1, 8, 2], [6], [-1, -7.5]]
    return [(y,) for y in (*distinct, *tied)]


def _wrong_test(name: str, test: str, message: str, *, near: bool = False) -> Mistake:
    ends = "[min(best, default=np.nan), max(best, default=np.nan)]"
    return Mistake(name, f"best = [c for c in y if {test}]\n{ends}", message, near)


FLAT_BOTTOM = Function(
    "flat_bottom",
    title="Repair: the slope that is never zero",
    section="Is the bottom always level?",
    explorer="best_constant",
    level=3,
    prompt="""
        This function should return a list of two numbers: the smallest and the largest constant
        that have the lowest possible MAE on the array `y`. (They are equal when only one
        constant is best.) It is enough to try the values in `y`, but the test that it applies
        to them often finds nothing. Mend it.
    """,
    parameters="y",
    example=([9, 1, 4, 2],),
    cases=_bottom_cases,
    broken="""
        best = [c for c in y if np.mean(y < c) == np.mean(y > c)]
        [min(best, default=np.nan), max(best, default=np.nan)]
    """,
    solution="""
        best = [c for c in y if np.mean(y < c) <= 0.5 and np.mean(y > c) <= 0.5]
        [min(best), max(best)]
    """,
    mistakes=[
        *(
            _wrong_test(
                "zero_slope_only",
                f"np.mean(y {below} c) == np.mean(y {above} c)",
                "You still ask for an exact balance. On 1, 1, 2 there is none.",
            )
            for below, above in (("<", ">"), ("<=", ">"), ("<", ">="))
        ),
        *(
            _wrong_test(
                "sides_compared",
                f"np.mean(y < c) {sign} np.mean(y > c)",
                "An extreme value always passes this test. How large may each side be?",
            )
            for sign in ("<=", ">=")
        ),
        _wrong_test(
            "exactly_half_refused",
            "np.mean(y < c) < 0.5 and np.mean(y > c) < 0.5",
            "You refuse a constant with exactly half the rows on one side of it.",
            near=True,
        ),
        _wrong_test(
            "rows_above_left_out",
            "np.mean(y < c) <= 0.5",
            "You limit the rows below c, but not the rows above it.",
        ),
        _wrong_test(
            "rows_below_left_out",
            "np.mean(y > c) <= 0.5",
            "You limit the rows above c, but not the rows below it.",
        ),
        _wrong_test(
            "or_for_and",
            "np.mean(y < c) <= 0.5 or np.mean(y > c) <= 0.5",
            "Every value passes your test. Must one side lack a majority, or both?",
            near=True,
        ),
        _wrong_test(
            "ties_counted_on_both_sides",
            "np.mean(y <= c) <= 0.5 and np.mean(y >= c) <= 0.5",
            "Nothing passes. A row equal to c is neither below it nor above it.",
            near=True,
        ),
        _wrong_test(
            "near_balance",
            "abs(np.sum(y < c) - np.sum(y > c)) <= 1",
            "With repeated values, the two sides of the best c can differ by many rows.",
            near=True,
        ),
        Mistake(
            "midpoint_only",
            "[np.median(y), np.median(y)]",
            "With an even number of rows, `np.median` is only one of the best constants.",
            near=False,
        ),
        Mistake(
            "even_rows_only",
            "np.sort(y)[[len(y) // 2 - 1, len(y) // 2]]",
            "This works for an even number of rows. An odd number has just one middle.",
        ),
        waits.unsorted_median("y[[(len(y) - 1) // 2, len(y) // 2]]"),
        shared("mean_for_median", "[np.mean(y), np.mean(y)]"),
    ],
    twists=[
        twists.trial_rows("y"),
        twists.missing_code("y"),
        twists.entered_twice("y"),
        twists.shifted(
            ["y"],
            "Every value in `y` was recorded {0} too high. Correct that first.",
            (2, 3, 4, 5, 6),
        ),
    ],
    hints=[
        "Try it on 1, 1, 2. What are the two shares at c = 1, which is the best constant?",
        "The two sides need not be equal. It is enough that neither holds a majority.",
    ],
    explanation="The slope changes sign wherever at most half the rows lie on each side of c.",
)
