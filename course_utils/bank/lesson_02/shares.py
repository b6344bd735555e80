"""Repair a function for each row's share of the squared error."""

from course_utils.bank.families import RESIDUALS, after, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function


def _imperfect_cases(draw: Draw) -> list[Case]:
    return [case for case in common.metric_cases(draw) if case[0] != case[1]]


_MISTAKES = [
    shared(
        "square_of_mean",
        "100 * e**2 / np.mean(e) ** 2",
        "`total` is still not the total of the squares. Work it out by hand for the example.",
    ),
    shared(
        "square_of_mean",
        "100 * e**2 / np.sum(e) ** 2",
        "One bug is mended. But the residuals still cancel before they are squared.",
    ),
    shared(
        "mean_for_sum",
        "100 * e**2 / np.mean(e**2)",
        "One bug is mended. Now the shares average 100, where they should add up to 100.",
        near=False,
    ),
    *ways(
        shared(
            "square_of_mean",
            "100 * e**2 / np.sum(np.abs(e)) ** 2",
            "Nothing cancels now, but the square of a total is not the total of squares.",
        ),
        "100 * e**2 / np.mean(np.abs(e)) ** 2",
    ),
    shared(
        "absolute_for_squared",
        "100 * np.abs(e) / np.sum(np.abs(e))",
        "These add up to 100, but they are shares of the absolute error.",
    ),
    shared("signed_residuals", "100 * e / np.sum(e)"),
    *ways(
        shared("one_side_squared", "100 * e**2 / np.sum(e)", near=False),
        "100 * e**2 / np.sum(np.abs(e))",
        "100 * np.abs(e) / np.sum(e**2)",
    ),
    shared("fraction_for_percent", "e**2 / np.sum(e**2)"),
]

SQUARED_SHARES = Function(
    "squared_shares",
    title="Repair: shares that don't add up",
    section="Lengths and squares",
    explorer="lengths_and_squares",
    level=3,
    prompt="""
        This function should return an array with each row's share of the total squared error,
        in percent. The shares ought to add up to 100, and they don't. Mend it: there is more
        than one bug. At least one prediction always misses.
    """,
    example=([3, 5, 10], [4, 5, 7]),
    cases=_imperfect_cases,
    broken="""
        e = y_true - y_pred
        total = np.mean(e) ** 2
        100 * e**2 / total
    """,
    solution="""
        e = y_true - y_pred
        total = np.sum(e**2)
        100 * e**2 / total
    """,
    mistakes=after(RESIDUALS, _MISTAKES),
    twists=common.METRIC_TWISTS,
    hints=[
        "For residuals of −1, 0 and 3, what should `total` be, and what is it?",
        "Look at which happens first, the squaring or the combining. Then look at how they combine.",
    ],
    explanation="A share is a part over the sum of all the parts: square first, and then add up.",
)
