"""Five houses with a pencil: the scores, the gap between two, and one house's share."""

from itertools import product

from course_utils.bank.families import after
from course_utils.bank.lesson_04.sales import valued_houses
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _two_rmses(draw: Draw) -> Givens:
    lower = draw.integer(60, 130)
    return {"rmse_a": lower, "rmse_b": lower + draw.integer(25, 70)}


def _both(mae: str = "np.mean(np.abs(e))", rmse: str = "np.sqrt(np.mean(e**2))") -> str:
    return f"e = y - y_hat\n[{mae}, {rmse}]"


FIVE_HOUSE_SCORES = Number(
    "five_house_scores",
    title="Five more houses",
    section="With a pencil",
    explorer="fifth_house",
    pencil=True,
    prompt="""
        `y` holds house prices and `y_hat` holds a model's predictions, in thousands of dollars.
        Give a list of two numbers, in the same units: the MAE, then the RMSE.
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
            "The RMSE is right. In the first number, the residuals still have their signs. Use "
            "absolute errors.",
        ),
        shared(
            "missing_root",
            _both(rmse="np.mean(e**2)"),
            "The MAE is right. The second number is still in squared units, so one step is left.",
        ),
        shared(
            "misplaced_root",
            _both(rmse="np.sqrt(np.sum(e**2)) / 5"),
            "The MAE is right. In the second number, you took the square root before dividing by "
            "n. The root is the last step.",
        ),
        Mistake(
            "root_of_total",
            _both(rmse="np.sqrt(np.sum(e**2))"),
            "The MAE is right. The second number is the square root of the total squared error. "
            "Take the mean before the root.",
        ),
        shared(
            "square_of_mean",
            _both(rmse="np.mean(np.abs(e))"),
            "The MAE is right. Your second number is the MAE again. For the RMSE, take the mean of "
            "the squares before you take the square root.",
        ),
        shared("sum_for_mean", _both("np.sum(np.abs(e))", "np.sqrt(np.sum(e**2))")),
        shared("n_minus_one", _both(rmse="np.sqrt(np.sum(e**2) / 4)")),
        Mistake(
            "outlier_dropped",
            _both("np.mean(np.abs(e[:4]))", "np.sqrt(np.mean(e[:4] ** 2))"),
            "These are the scores on the four ordinary houses. Include the most expensive house.",
            near=False,
        ),
    ],
    hints=[
        "Make three columns: the residuals, the absolute errors and the squared errors.",
        "Take the mean of each of the last two columns. One of the means then needs a square root.",
    ],
    explanation="RMSE is far above MAE, which is a sign that one error is much larger than the rest.",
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
            "That is how much higher B's RMSE is than A's. Check which score you divide by.",
        ),
        Mistake(
            "ratio_for_reduction",
            "100 * rmse_a / rmse_b",
            "That is A's RMSE as a percentage of B's. The question asks about their difference.",
        ),
        shared(
            "upside_down",
            "100 * rmse_b / rmse_a",
            "That is B's RMSE as a percentage of A's. Start from the difference between them.",
            near=False,
        ),
        Mistake(
            "difference_for_percent",
            "rmse_b - rmse_a",
            "That is the difference in dollars. Which score must you divide it by?",
            near=False,
        ),
        shared("fraction_for_percent", "(rmse_b - rmse_a) / rmse_b"),
        shared(
            "mse_instead",
            "100 * (1 - rmse_a**2 / rmse_b**2)",
            "That is how much lower A's MSE is. Compare the RMSEs without squaring them.",
        ),
    ],
    hints=[
        "Find the difference between the two scores.",
        "“Lower than B's” means that B's score counts as 100%.",
    ],
    explanation="Divide the difference by the score that comes after the word “than”.",
)

_KINDS = {
    "squared error": "e**2",
    "absolute error": "np.abs(e)",
    "absolute percentage error": "np.abs(e) / y",
}
_GROUPS = {
    "the most expensive house": [4],
    "the two most expensive houses": [3, 4],
    "the cheapest house": [0],
    "the two cheapest houses": [0, 1],
}
_SHARE_SETUP = "e = y - y_hat\nerrors = e**2\nhouses = [4]"


def _share_task(kind: str, group: str) -> str:
    return f"What percentage of the total {kind} comes from {group}?"


def _share_twist(kind: str, group: str) -> Twist:
    houses = _GROUPS[group]
    is_squared = kind == "squared error"
    applies = {
        "absolute_for_squared": is_squared,
        "square_of_total": is_squared,
        "wrong_row": 0 not in houses,
        "percentage_error_for_share": len(houses) == 1,
    }
    return Twist(
        _share_task(kind, group),
        values={"errors": _KINDS[kind], "houses": str(houses)},
        not_mistakes=tuple(name for name in applies if not applies[name]),
        explanation="A share is the error of those rows, divided by the error of all the rows. "
        "Squaring gives the largest error a larger share. Dividing by the price gives an expensive "
        "house a smaller share.",
    )


_SHEET_SHARE = ("squared error", "the most expensive house")

FIFTH_HOUSE_SHARE = Number(
    "fifth_house_share",
    title="A share of the total error",
    section="What the totals hide",
    explorer="fifth_house",
    pencil=True,
    prompt="""
        `y` holds house prices and `y_hat` holds the predictions, in thousands of dollars. Find how
        much of the total error comes from one part of the data. Give a number from 0 to 100.
    """,
    sheet_task=_share_task(*_SHEET_SHARE),
    generate=lambda draw: valued_houses(draw, 60, 120),
    solution=f"{_SHARE_SETUP}\n100 * errors[houses].sum() / errors.sum()",
    decimals=1,
    mistakes=after(
        f"{_SHARE_SETUP}\npart = errors[houses].sum()",
        [
            shared(
                "absolute_for_squared",
                "100 * np.abs(e)[houses].sum() / np.abs(e).sum()",
                "That is the share of the absolute error. Square each residual first.",
            ),
            shared(
                "fraction_for_percent",
                "part / errors.sum()",
                "That is a fraction from 0 to 1. Give it as a percentage.",
            ),
            Mistake(
                "share_of_the_rest",
                "100 - 100 * part / errors.sum()",
                "That is the share of all the other houses. Check which rows you selected.",
            ),
            Mistake(
                "wrong_row",
                "100 * errors[np.array(houses) - 1].sum() / errors.sum()",
                "Your selection is one row too early. Check the prices of the rows that you used.",
                near=False,
            ),
            Mistake(
                "row_left_out_of_total",
                "100 * part / (errors.sum() - part)",
                "You divided by the error of the other houses only. The total includes every house.",
            ),
            Mistake(
                "mean_for_total",
                "100 * part / errors.mean()",
                "You divided by the mean error. A share is a part of the total.",
            ),
            Mistake(
                "square_of_total",
                "100 * part / np.abs(e).sum() ** 2",
                "You added the absolute errors and then squared the total. Square each one first.",
                near=False,
            ),
            Mistake(
                "percentage_error_for_share",
                "100 * np.abs(e)[houses].sum() / y[houses].sum()",
                "That is the house's error as a percentage of its price. Compare its error with "
                "the errors of all the houses.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.one_of(
            *(_share_twist(*task) for task in product(_KINDS, _GROUPS) if task != _SHEET_SHARE)
        )
    ],
    hints=[
        "For every house, calculate the kind of error that the question names.",
        "Add up the errors of the houses in the question, and divide by the total for all houses.",
    ],
    explanation="One house in five causes most of the squared error, so it mostly decides the RMSE.",
)
