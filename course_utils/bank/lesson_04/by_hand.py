"""Five houses with a pencil: the scores, the gap between two, and one house's share."""

from course_utils.bank.lesson_04.sales import (
    fees_included,
    garden_left_out,
    in_another_currency,
    valued_houses,
)
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _two_rmses(draw: Draw) -> Givens:
    lower = draw.integer(60, 130)
    return {"rmse_a": lower, "rmse_b": lower + draw.integer(25, 70)}


def _both(mae: str = "np.mean(np.abs(e))", rmse: str = "np.sqrt(np.mean(e**2))") -> str:
    return _from_residuals(f"[{mae}, {rmse}]")


def _from_residuals(last_line: str) -> str:
    return f"e = y - y_hat\n{last_line}"


_TOTALS = [
    Twist(
        f"By mistake, `{name}` holds that model's total squared error on {n} houses. Turn it into "
        "an RMSE first.",
        disguise=f"{name} = {n} * {name}**2",
        prepare=f"{name} = np.sqrt({name} / {n})",
    )
    for name in ("rmse_a", "rmse_b")
    for n in (5, 8, 20)
]

FIVE_HOUSE_SCORES = Number(
    "five_house_scores",
    title="Five more houses",
    section="With a pencil",
    explorer="fifth_house",
    pencil=True,
    prompt="""
        `y` holds house prices and `y_hat` a model's predictions, in thousands of dollars. Give a
        list of two numbers, in the same units: the MAE, then the RMSE.
    """,
    generate=valued_houses,
    solution="""
        e = y - y_hat
        [np.mean(np.abs(e)), np.sqrt(np.mean(e**2))]
    """,
    decimals=1,
    mistakes=[
        shared(
            "signed_residuals",
            _both(mae="np.mean(e)"),
            "The RMSE is right. In the first number, the residuals still have their signs.",
        ),
        shared(
            "missing_root",
            _both(rmse="np.mean(e**2)"),
            "The MAE is right. The second number is still in squared units.",
        ),
        shared("misplaced_root", _both(rmse="np.sqrt(np.sum(e**2)) / 5")),
        Mistake(
            "root_of_total",
            _both(rmse="np.sqrt(np.sum(e**2))"),
            "The MAE is right. The second number is the root of a total, not of a mean.",
        ),
        shared(
            "square_of_mean",
            _both(rmse="np.mean(np.abs(e))"),
            "The MAE is right. Your root undoes your square, as no averaging lies between.",
        ),
        shared("sum_for_mean", _both("np.sum(np.abs(e))", "np.sqrt(np.sum(e**2))")),
        shared("n_minus_one", _both(rmse="np.sqrt(np.sum(e**2) / 4)")),
        Mistake(
            "outlier_dropped",
            _both("np.mean(np.abs(e[:4]))", "np.sqrt(np.mean(e[:4] ** 2))"),
            "These are the scores on the four ordinary houses. The dearest counts too.",
            near=False,
        ),
    ],
    twists=[
        twists.entered_twice("y", "y_hat"),
        twists.missing_code("y", "y_hat"),
        twists.slipped_point("y_hat"),
        fees_included("y"),
        garden_left_out("y_hat"),
        twists.capped("y_hat", (400, 450, 500, 550)),
    ],
    hints=[
        "Make three columns: the residuals, their sizes and their squares.",
        "Average the last two columns. One of the averages then needs a square root.",
    ],
    explanation="RMSE is far above MAE, which is a clue that one miss dwarfs the others.",
)
PERCENT_LOWER_RMSE = Number(
    "percent_lower_rmse",
    title="Better by how much?",
    section="With a pencil",
    explorer="fifth_house",
    pencil=True,
    prompt="""
        Two models have the RMSEs `rmse_a` and `rmse_b`, in dollars. Complete the sentence "A's
        RMSE is ___% lower than B's". Give a positive number in percent, such as 12.5.
    """,
    generate=_two_rmses,
    solution="100 * (rmse_b - rmse_a) / rmse_b",
    decimals=1,
    mistakes=[
        Mistake(
            "wrong_reference",
            "100 * (rmse_b - rmse_a) / rmse_a",
            "That is how much higher B's is than A's. Which score is the starting point?",
        ),
        Mistake(
            "ratio_for_reduction",
            "100 * rmse_a / rmse_b",
            "That is how much of B's RMSE remains, not how much has gone.",
        ),
        shared(
            "upside_down",
            "100 * rmse_b / rmse_a",
            "That is B's RMSE as a percentage of A's.",
            near=False,
        ),
        Mistake(
            "difference_for_percent",
            "rmse_b - rmse_a",
            "That is the gap in the target's units. What is it a percentage of?",
            near=False,
        ),
        shared("fraction_for_percent", "(rmse_b - rmse_a) / rmse_b"),
        shared(
            "mse_instead", "100 * (1 - rmse_a**2 / rmse_b**2)", "That is how much lower A's MSE is."
        ),
    ],
    twists=[
        twists.one_of(*_TOTALS),
        in_another_currency("rmse_b"),
        twists.shifted(
            ["rmse_a"],
            "A has since been refitted, which lowered its RMSE by {0}. Use the new score.",
            (6, 9, 12, 15, 18),
        ),
        twists.shifted(
            ["rmse_b"],
            "B has since been refitted, which lowered its RMSE by {0}. Use the new score.",
            (10, 14, 20, 24),
        ),
    ],
    hints=["Find the gap between the two scores.", "“Lower than B's” makes B's the 100%."],
    explanation="Divide the gap by the score after the word “than”. The other way gives more.",
)
FIFTH_HOUSE_SHARE = Number(
    "fifth_house_share",
    title="One house's share",
    section="What the totals hide",
    explorer="fifth_house",
    pencil=True,
    prompt="""
        `y` holds house prices and `y_hat` the predictions, in thousands of dollars. What percentage
        of the total **squared** error comes from the dearest house? Give a number from 0 to 100.
    """,
    generate=lambda draw: valued_houses(draw, 60, 120),
    solution="""
        squares = (y - y_hat) ** 2
        100 * squares[4] / squares.sum()
    """,
    decimals=1,
    mistakes=[
        shared("absolute_for_squared", _from_residuals("100 * abs(e[4]) / np.sum(np.abs(e))")),
        shared("fraction_for_percent", _from_residuals("e[4] ** 2 / np.sum(e**2)")),
        Mistake(
            "share_of_the_rest",
            _from_residuals("100 * np.sum(e[:4] ** 2) / np.sum(e**2)"),
            "That is the share of the other four houses.",
        ),
        Mistake(
            "wrong_row",
            _from_residuals("100 * e[3] ** 2 / np.sum(e**2)"),
            "That is the fourth house's share. Python counts from 0.",
        ),
        Mistake(
            "row_left_out_of_total",
            _from_residuals("100 * e[4] ** 2 / np.sum(e[:4] ** 2)"),
            "The total must include the dearest house, or a share could pass 100%.",
        ),
        Mistake(
            "mean_for_total",
            _from_residuals("100 * e[4] ** 2 / np.mean(e**2)"),
            "You compared that house's square with the mean square, not with the total.",
        ),
        Mistake(
            "square_of_total",
            _from_residuals("100 * e[4] ** 2 / np.sum(np.abs(e)) ** 2"),
            "You squared a total. Each residual is squared before the adding.",
            near=False,
        ),
        Mistake(
            "percentage_error_for_share",
            _from_residuals("100 * abs(e[4]) / y[4]"),
            "That is the miss as a percentage of the house's price.",
            near=False,
        ),
    ],
    twists=[
        twists.entered_twice("y", "y_hat"),
        twists.slipped_point("y_hat"),
        fees_included("y"),
        garden_left_out("y_hat"),
        twists.free_within("y", "y_hat", (10, 15, 20)),
    ],
    hints=["Square every residual.", "Divide the dearest house's square by the total."],
    explanation="One house in five supplies most of the squared error, and so most of the verdict.",
)
