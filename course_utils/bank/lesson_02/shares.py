"""Repair a function for each row's share of the squared error."""

from course_utils.bank.families import RESIDUALS, after, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, LeadUp, Twist, twists


def _imperfect_cases(draw: Draw) -> list[Case]:
    return [case for case in common.metric_cases(draw) if case[0] != case[1]]


def _weighted(direction: str, sign: str, factor: int) -> Twist:
    return Twist(
        f"A prediction that is too {direction} is more expensive. Multiply the squared error of each "
        f"such row by {factor}, both in the row's own share and in the total.",
        values={"squares": f"np.where(e {sign} 0, {factor}, 1) * e**2"},
    )


_MISTAKES = [
    shared(
        "square_of_mean",
        "100 * squares / np.mean(e) ** 2",
        "`total` is still the square of the mean residual. Work out by hand what it should be for "
        "the example.",
    ),
    shared(
        "square_of_mean",
        "100 * squares / np.sum(e) ** 2",
        "You have fixed one bug. But in `total`, the residuals still cancel before they are "
        "squared. Check the order of the steps.",
    ),
    shared(
        "mean_for_sum",
        "100 * squares / np.mean(squares)",
        "You have fixed one bug. Now the mean of the shares is 100, but their sum should be 100. "
        "Check how `total` combines the rows.",
        near=False,
    ),
    *ways(
        shared(
            "square_of_mean",
            "100 * squares / np.sum(np.abs(e)) ** 2",
            "Nothing cancels now, but you still combine the rows before you square. Check the order "
            "of the steps.",
        ),
        "100 * squares / np.mean(np.abs(e)) ** 2",
    ),
    shared(
        "absolute_for_squared",
        "100 * np.abs(e) / np.sum(np.abs(e))",
        "Your shares add up to 100, but they are shares of the absolute error. Use the squares.",
    ),
    shared("signed_residuals", "100 * e / np.sum(e)"),
    *ways(
        shared("one_side_squared", "100 * squares / np.sum(e)", near=False),
        "100 * squares / np.sum(np.abs(e))",
        "100 * np.abs(e) / np.sum(squares)",
    ),
    shared("fraction_for_percent", "squares / np.sum(squares)"),
]

_LEAD_UP = LeadUp(
    problem="""
        A function should return the total absolute error, but it calculates `np.abs(np.mean(e))`.
        How do we find its bugs?

        1. Choose a small example with errors in both directions, and work it out by hand. For the
           residuals −4, 1 and 6, the total absolute error is 4 + 1 + 6 = 11.
        2. Compare that with the code. It gives 1, because the residuals cancel before their signs
           are removed. So change the order of the two steps.
        3. Test again, because there may be a second bug. Now the code gives 3.67, which is 11 / 3.
           It takes a mean where we need a sum.
    """,
    code="""
        e = np.array([-4, 1, 6])
        print(f"with both bugs: {np.abs(np.mean(e)):.2f}")
        print(f"one bug fixed:  {np.mean(np.abs(e)):.2f}")
        print(f"both fixed:     {np.sum(np.abs(e)):.2f}")
    """,
    partly_worked=Function(
        "absolute_shares",
        title="Shares of the absolute error",
        section="Lengths and squares",
        explorer="lengths_and_squares",
        level=2,
        prompt="""
            Finish this function. It should return an array with each row's share of the total
            **absolute** error, in percent. The shares add up to 100. At least one prediction is
            always wrong.
        """,
        example=([3, 5, 10], [4, 5, 7]),
        cases=_imperfect_cases,
        begun="""
            e = y_true - y_pred
            sizes = np.abs(e)
        """,
        solution="""
            e = y_true - y_pred
            sizes = np.abs(e)
            total = np.sum(sizes)
            100 * sizes / total
        """,
        mistakes=after(
            f"{RESIDUALS}\nsizes = np.abs(e)",
            [
                shared("mean_for_sum", "100 * sizes / np.mean(sizes)"),
                shared("signed_residuals", "100 * sizes / np.sum(e)"),
                shared("fraction_for_percent", "sizes / np.sum(sizes)"),
            ],
        ),
        hints=[
            "A share is one part divided by the sum of all the parts.",
            "Divide the whole array `sizes` by one number, and convert to a percentage.",
        ],
        explanation="Each part is divided by the sum of all the parts, so the shares add up to 100.",
    ),
)

SQUARED_SHARES = Function(
    "squared_shares",
    title="Repair: shares that do not add up to 100",
    section="Lengths and squares",
    explorer="lengths_and_squares",
    level=3,
    prompt="""
        This function should return an array with each row's share of the total squared error, in
        percent. The shares should add up to 100, but they do not. Fix the function: it has more
        than one bug. At least one prediction is always wrong.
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
        squares = e**2
        total = np.sum(squares)
        100 * squares / total
    """,
    mistakes=after(f"{RESIDUALS}\nsquares = e**2", _MISTAKES),
    lead_up=_LEAD_UP,
    twists=[
        twists.one_of(
            *(_weighted("low", ">", factor) for factor in range(2, 11)),
            *(_weighted("high", "<", factor) for factor in range(2, 11)),
        )
    ],
    hints=[
        "For residuals of −1, 0 and 3, what should `total` be, and what is it?",
        "Which happens first: squaring, or combining the rows? And are the rows combined in "
        "the right way?",
    ],
    explanation="A share is one part divided by the sum of all the parts. So square first, and then "
    "add up.",
)
