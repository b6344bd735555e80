"""Repair a search for all the constants that have the lowest MAE."""

from course_utils.bank.lesson_03 import waits
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, LeadUp, Mistake, Number


def _repeated_waits(draw: Draw) -> Givens:
    y = draw.integers(8, 3, 8)
    return {"y": y, "c": sorted(y)[draw.integer(2, 5)]}


_SHARES = "below = np.mean(y < c)\nabove = np.mean(y > c)"

_LEAD_UP = LeadUp(
    problem="""
        A pharmacy has a rule: at most a quarter of its customers may wait longer than its notice says.
        It wants the smallest number that meets this rule. The waits are 4, 4, 6, 9 and 15 minutes. A first
        attempt looks for a wait with *exactly* a quarter
        of the waits above it, and finds nothing. Why?

        1. Print the share above each candidate. The shares are 0.6, 0.6, 0.4, 0.2 and 0.
        2. The share jumps from 0.4 to 0.2, so it is never equal to 0.25.
        3. So the test must use "at most" in place of "equal to". Keep each candidate that passes.
    """,
    code="""
        y = np.array([4, 4, 6, 9, 15])
        passed = []
        for c in y:
            above = np.mean(y > c)
            print(f"c = {c}: the share above is {above}")
            if above <= 0.25:
                passed.append(c)
        print("The smallest notice is", min(passed))
    """,
    partly_worked=Number(
        "larger_side",
        title="The side with more waits",
        section="The slope of the MAE",
        explorer="best_constant",
        level=2,
        prompt="""
            `y` holds some waits, and `c` is one of them. Some waits are below `c`, and some are
            above `c`. Find the side that has **more waits**. What share of all the waits is on that
            side? Give a number from 0 to 1.
        """,
        generate=_repeated_waits,
        begun="below = np.mean(y < c)",
        solution=f"{_SHARES}\nmax(below, above)",
        mistakes=[
            Mistake(
                "smaller_side",
                f"{_SHARES}\nmin(below, above)",
                "That is the share on the side with fewer waits. Compare the two shares again.",
            ),
            Mistake(
                "ties_counted",
                f"{_SHARES}\nmax(below, 1 - below)",
                "This share includes the waits that are equal to `c`. They are on neither side.",
            ),
        ],
        hints=["Find the share above `c` too.", "`max(a, b)` gives the larger of two numbers."],
        explanation="A wait that equals c is on neither side, so the shares add up to less than 1.",
    ),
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
    section="The slope of the MAE",
    explorer="best_constant",
    level=3,
    lead_up=_LEAD_UP,
    prompt="""
        This function should return a list of two numbers: the smallest and the largest constant
        that have the lowest possible MAE on the array `y`. The two numbers are equal when only one
        constant is best.

        The function tries each value in `y`, and that part is right. But often no value passes its
        test, and it then returns `np.nan`, which means "not a number". Fix the test.
    """,
    parameters="y",
    example=([9, 1, 4, 2],),
    cases=_bottom_cases,
    broken="""
        best = []
        for c in y:
            below = np.mean(y < c)
            above = np.mean(y > c)
            if below == above:
                best.append(c)
        if len(best) == 0:
            best = [np.nan]
        [min(best), max(best)]
    """,
    solution="""
        best = []
        for c in y:
            below = np.mean(y < c)
            above = np.mean(y > c)
            if below <= 0.5 and above <= 0.5:
                best.append(c)
        [min(best), max(best)]
    """,
    mistakes=[
        *(
            _wrong_test(
                "zero_slope_only",
                f"np.mean(y {below} c) == np.mean(y {above} c)",
                "Your test still needs two equal shares. For the waits 1, 1 and 2, no value has "
                "equal shares. Print the shares for each value.",
            )
            for below, above in (("<", ">"), ("<=", ">"), ("<", ">="))
        ),
        *(
            _wrong_test(
                "sides_compared",
                f"np.mean(y < c) {sign} np.mean(y > c)",
                "The smallest or the largest value always passes your test. How large may the "
                "share on each side be?",
            )
            for sign in ("<=", ">=")
        ),
        _wrong_test(
            "exactly_half_refused",
            "np.mean(y < c) < 0.5 and np.mean(y > c) < 0.5",
            "Your test rejects a constant with exactly half of the rows on one side. Can such a "
            "constant have the lowest MAE?",
            near=True,
        ),
        _wrong_test(
            "rows_above_left_out",
            "np.mean(y < c) <= 0.5",
            "Your test limits the share below c. It must limit the share above c too.",
        ),
        _wrong_test(
            "rows_below_left_out",
            "np.mean(y > c) <= 0.5",
            "Your test limits the share above c. It must limit the share below c too.",
        ),
        _wrong_test(
            "or_for_and",
            "np.mean(y < c) <= 0.5 or np.mean(y > c) <= 0.5",
            "Every value passes your test. Must the limit hold on one side, or on both sides?",
            near=True,
        ),
        _wrong_test(
            "ties_counted_on_both_sides",
            "np.mean(y <= c) <= 0.5 and np.mean(y >= c) <= 0.5",
            "No value passes your test. Check how you count a row that equals c: it is on "
            "neither side.",
            near=True,
        ),
        _wrong_test(
            "near_balance",
            "abs(np.sum(y < c) - np.sum(y > c)) <= 1",
            "Your test needs nearly equal counts on the two sides. With repeated values, the counts "
            "at the best c can differ by many rows.",
            near=True,
        ),
        Mistake(
            "midpoint_only",
            "[np.median(y), np.median(y)]",
            "You return the median twice. With an even number of rows, other constants can have "
            "the same MAE.",
            near=False,
        ),
        Mistake(
            "even_rows_only",
            "np.sort(y)[[len(y) // 2 - 1, len(y) // 2]]",
            "This works for an even number of rows. An odd number of rows has only one middle "
            "value.",
        ),
        waits.unsorted_median("y[[(len(y) - 1) // 2, len(y) // 2]]"),
        shared(
            "mean_for_median",
            "[np.mean(y), np.mean(y)]",
            "You return the mean, which minimises the MSE. This function is about the MAE.",
        ),
    ],
    hints=[
        "Try it on 1, 1, 2. What are the two shares at c = 1, which is the best constant?",
        "The two shares do not have to be equal. It is enough that neither is more than a half.",
    ],
    explanation="The slope changes sign where at most half of the rows are on each side of c.",
)
