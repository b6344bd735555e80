"""How a mean loss changes when the constant prediction rises."""

from course_utils.bank.families import after, ways
from course_utils.bank.lesson_03 import waits
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number, twists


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
    section="The slope of the MAE",
    explorer="best_constant",
    level=2,
    prompt=r"""
        The MAE of a constant $c$ is $\frac{1}{n}\sum |y_i - c|$. Write a function that
        returns the slope of the MAE: how fast the MAE changes as $c$ rises. `y` is a NumPy array,
        and `c` is a number. You may assume that `c` is not at a corner of the curve.
    """,
    parameters="y, c",
    example=([8, 12, 15, 21, 44], 30),
    cases=_slope_cases,
    solution="np.mean(y < c) - np.mean(y > c)",
    mistakes=[
        shared(
            "wrong_sign",
            "np.mean(y > c) - np.mean(y < c)",
            "The sign is reversed. If c is above every row, does raising c make the MAE larger or smaller?",
        ),
        shared(
            "sum_for_mean",
            "np.sum(y < c) - np.sum(y > c)",
            "You use counts of rows, which give the slope of the total error. The MAE is a mean, so "
            "use shares of the rows.",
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
            "Your result is always 1, because you add the two shares. The two sides pull in opposite "
            "directions.",
            near=False,
        ),
        shared(
            "mae_instead",
            "np.mean(np.abs(y - c))",
            "This is the MAE itself, which is the height of the curve. Find how fast it changes.",
        ),
        Mistake(
            "mse_slope_instead",
            "2 * (c - np.mean(y))",
            "This is the slope of the MSE. The slope of the MAE does not depend on distances.",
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
                "This says whether the curve rises or falls. The slope must also say how steeply.",
                near=False,
            ),
            "np.sign(c - np.median(y))",
        ),
        Mistake(
            "distance_from_median",
            "c - np.median(y)",
            "This is how far c is from the median. The slope depends on how many rows are on "
            "each side of c.",
            near=False,
        ),
        shared(
            "misplaced_brackets",
            "np.sum(y < c) - np.sum(y > c) / len(y)",
            "Only the second count is divided by n. Python divides before it subtracts, so add "
            "brackets.",
        ),
        Mistake(
            "values_for_counts",
            "(np.sum(y[y < c]) - np.sum(y[y > c])) / len(y)",
            "You add up the values on each side of c. Count them instead.",
            near=False,
        ),
        Mistake(
            "step_too_wide",
            "np.mean(np.abs(y - (c + 1))) - np.mean(np.abs(y - c))",
            "This is the change over a step of 1, which can cross a corner of the curve. Find the "
            "slope at c itself.",
        ),
    ],
    hints=[
        "Raise c a little. What happens to the error of a row below c? And of a row above?",
        "`np.mean(y < c)` is the share of rows below c.",
    ],
    explanation="""
        When c rises, the absolute error of each row below c grows, and the absolute error of each
        row above c shrinks by the same amount.
    """,
)


def _waits_and_notice(draw: Draw) -> Givens | None:
    y = waits.skewed(draw, 9)
    c = draw.integer(7, 25)
    is_clear = c not in y and c + 1 not in y and min(y) < c
    return {"y": y, "c": c} if is_clear else None


_COSTS_TASK = (
    "If a wait is longer than the notice, each minute of difference costs {longer}. If a wait is "
    "shorter than the notice, each minute of difference costs {shorter}."
)
_SIDES = "longer = 3\nshorter = 1\nbelow = np.sum(y < c)\nabove = np.sum(y > c)"

COST_OF_ONE_MORE_MINUTE = Number(
    "cost_of_one_more_minute",
    title="One more minute on the notice",
    section="The slope of the MAE",
    explorer="best_constant",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `y` holds some waits, and the notice says `c` minutes. At this pharmacy, errors in the two
        directions have different costs. The manager raises the notice from `c` to `c + 1`. By how
        much does the **total** cost of all the waits change? Give a positive number if the total
        rises, and a negative number if it falls.
    """,
    sheet_task=_COSTS_TASK.format(longer=3, shorter=1),
    generate=_waits_and_notice,
    solution=f"{_SIDES}\nshorter * below - longer * above",
    decimals=0,
    mistakes=after(
        _SIDES,
        [
            shared(
                "wrong_sign",
                "longer * above - shorter * below",
                "The size is right, but the sign is reversed. Subtract the old total cost from the "
                "new total cost.",
            ),
            Mistake(
                "costs_swapped",
                "longer * below - shorter * above",
                "This is the result with the two costs exchanged. A wait below `c` is a customer "
                "who waits less than the notice says.",
                near=False,
            ),
            Mistake(
                "costs_ignored",
                "below - above",
                "This is the change if every minute costs 1. Give each side its own cost.",
                near=False,
            ),
            Mistake(
                "sides_added",
                "shorter * below + longer * above",
                "This is the change if every error grows. But when the notice rises, it moves "
                "closer to some of the waits.",
                near=False,
            ),
            Mistake(
                "total_for_change",
                "np.sum(np.where(y > c, longer * (y - c - 1), shorter * (c + 1 - y)))",
                "This is the total cost with the new notice. Compare it with the old total cost.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.varying(
            _COSTS_TASK,
            longer=[2, 4, 5, 6, 7, 8, 9, 10, 12, 1, 2, 3, 4, 5, 11],
            shorter=[1, 3, 2, 1, 4, 5, 2, 7, 5, 5, 7, 8, 9, 11, 3],
        )
    ],
    hints=[
        "Take one wait below `c`. Does its error grow or shrink, and what does that minute cost?",
        "Do the same for one wait above `c`. Then count the waits on each side.",
    ],
    explanation="""
        As with the MAE, only the number of waits on each side matters. But the two sides now pull
        with different strengths, so the best constant need not be the median. Lesson 07 uses this.
    """,
)
