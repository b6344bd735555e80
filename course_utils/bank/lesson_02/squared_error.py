"""Write MSE and RMSE, and work out an RMSE by hand."""

from course_utils.bank.families import RESIDUALS, after, averaging_slips, pairing_slips, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake, Number, Twist, twists

_IS_MAE = (
    "Your result is the MAE. You get that from absolute errors, or from taking the root "
    "of each square separately. Check the order: error, squared, mean, root."
)
_POWER_FIRST = (
    "You squared only the predictions, because Python squares before it subtracts. "
    "Check your brackets."
)

_MSE_MISTAKES = [
    *ways(shared("square_of_mean", "np.mean(e) ** 2"), "np.sum(e) ** 2 / n"),
    shared(
        "square_of_mean",
        "np.mean(np.abs(e)) ** 2",
        "Your result is the square of the MAE. Square each error first, and take the mean "
        "afterwards.",
    ),
    *averaging_slips("e**2"),
    shared("signed_residuals", "np.mean(e)"),
    shared("mae_instead", "np.mean(np.abs(e))"),
    shared("rmse_instead", "np.sqrt(np.mean(e**2))"),
    *ways(shared("times_for_power", "np.mean(e * 2)", near=False), "np.mean(np.abs(e) * 2)"),
    shared("misplaced_brackets", "np.mean(y_true - y_pred**2)", _POWER_FIRST),
    shared(
        "misplaced_brackets",
        "np.sum(np.abs(e) ** (2 / n))",
        "You divided the power by n, and not the total. Check your brackets.",
    ),
    *ways(
        common.difference_of_squares("np.mean(y_true**2 - y_pred**2)"),
        "np.mean(np.abs(y_true**2 - y_pred**2))",
    ),
    Mistake(
        "signed_squares",
        "np.mean(e * np.abs(e))",
        "Your squares keep the signs of the residuals, so they can still cancel. A square "
        "is never negative, so check that step.",
        near=False,
    ),
    common.centred_residuals("np.var(e)"),
    common.relative_for_absolute("np.mean((e / y_true) ** 2)"),
    Mistake(
        "wrong_power",
        "np.mean(e**3)",
        "You raised the residuals to the power 3, so they keep their signs. Check the power.",
        near=False,
    ),
    shared(
        "extra_root",
        "np.sqrt(np.sum(e**2)) / n",
        "You took the square root of the total, perhaps with `np.linalg.norm`. MSE has no "
        "root, so remove it.",
    ),
    Mistake(
        "root_for_square",
        "np.mean(np.abs(e) ** 0.5)",
        "You took the square root of each error, where its square is needed. Check the power.",
        near=False,
    ),
    *pairing_slips("np.mean(e**2)"),
]

MSE = Function(
    "mse",
    title="Write MSE",
    section="Squared error and its root",
    explorer="lengths_and_squares",
    prompt=f"Write a function that returns the mean squared error. {common.ARRAYS}",
    example=([3, 5, 10], [4, 4, 5]),
    cases=common.metric_cases,
    solution="""
        e = y_true - y_pred
        np.mean(e**2)
    """,
    mistakes=after(RESIDUALS, _MSE_MISTAKES),
    hints=[
        "Read the name backwards: error, squared, mean.",
        "`e**2` squares every value in an array. If you subtract on the same line, use brackets.",
    ],
    explanation="Each residual is squared first. That removes its sign, and makes large errors "
    "count for more.",
)

_BY_HAND_MISTAKES = [
    shared("missing_root", "np.mean(e**2)", near=False),
    shared("mae_instead", "np.mean(np.abs(e))", _IS_MAE),
    shared("misplaced_root", "np.sqrt(np.sum(e**2)) / n"),
    shared("sum_for_mean", "np.sqrt(np.sum(e**2))"),
    shared("n_minus_one", "np.sqrt(np.sum(e**2) / (n - 1))"),
    shared("square_of_mean", "abs(np.mean(e))"),
    common.centred_residuals("np.std(e)"),
    shared("missing_square", "np.sqrt(np.mean(np.abs(e)))"),
    Mistake(
        "stopped_halfway",
        "np.sum(e**2)",
        "That is the total of the squares. Two steps remain: read the name of the metric "
        "backwards.",
        near=False,
    ),
]


def _segment(limit: int, side: str, sign: str) -> Twist:
    return Twist(
        f"Use only one segment: the parcels whose **predicted** weight is {limit} kg or {side}.",
        prepare=f"chosen = y_hat {sign} {limit}\ny = y[chosen]\ny_hat = y_hat[chosen]",
    )


RMSE_BY_HAND = Number(
    "rmse_by_hand",
    title="RMSE of a few parcels",
    section="Squared error and its root",
    explorer="lengths_and_squares",
    pencil=True,
    prompt="""
        `y` holds the weights of some parcels in kilograms, and `y_hat` a model's predictions.
        What is the RMSE?
    """,
    generate=common.parcels,
    solution="""
        squares = (y - y_hat) ** 2
        np.sqrt(squares.mean())
    """,
    mistakes=after("e = y - y_hat\nn = len(e)", _BY_HAND_MISTAKES),
    twists=[
        twists.one_of(
            *(_segment(limit, "more", ">=") for limit in range(14, 27, 2)),
            *(_segment(limit, "less", "<=") for limit in range(14, 27, 2)),
        )
    ],
    hints=[
        "Write down the residuals, and then their squares.",
        "Take the mean of the squares. The root comes last.",
    ],
    explanation="The steps are error, squared, mean, root. The root brings the answer back to "
    "kilograms.",
)

_RMSE_MISTAKES = [
    shared("missing_root", "np.mean(e**2)", near=False),
    shared("misplaced_root", "np.sqrt(np.sum(e**2)) / n"),
    shared(
        "misplaced_root",
        "np.sum(e**2) / np.sqrt(n)",
        "You took the root of n only, because Python works out a power before a division. "
        "Check your brackets.",
    ),
    shared("mae_instead", "np.mean(np.abs(e))", _IS_MAE),
    shared("misplaced_root", "np.sum(np.abs(e)) / np.sqrt(n)"),
    Mistake(
        "half_for_root",
        "np.mean(e**2) / 2",
        "Your result is half of the MSE. Python reads `x**1/2` as `(x**1) / 2`, so check "
        "how you take the root.",
    ),
    *ways(shared("square_of_mean", "abs(np.mean(e))"), "np.sqrt(np.sum(e) ** 2 / n)"),
    *averaging_slips("e**2", "np.sqrt({})"),
    shared(
        "missing_root",
        "np.sum(e**2)",
        "That is the total of the squares. Two steps remain: read the name of the metric "
        "backwards.",
        near=False,
    ),
    Mistake(
        "square_for_root",
        "np.mean(e**2) ** 2",
        "You squared the MSE, where its square root is needed. Check your last step.",
        near=False,
    ),
    shared("extra_root", "np.mean(e**2) ** 0.25"),
    *ways(
        shared("missing_square", "np.sqrt(np.mean(np.abs(e)))"),
        "np.sqrt(np.mean(e))",
        "np.mean(np.sqrt(np.abs(e)))",
    ),
    shared("signed_residuals", "np.mean(e)"),
    shared("times_for_power", "np.sqrt(np.mean(e * 2))", near=False),
    *ways(common.centred_residuals("np.std(e)"), "np.std(e, ddof=1)"),
    shared("misplaced_brackets", "np.sqrt(np.mean(y_true - y_pred**2))", _POWER_FIRST),
    *ways(
        common.difference_of_squares("np.sqrt(np.mean(y_true**2 - y_pred**2))"),
        "np.sqrt(abs(np.mean(y_true**2 - y_pred**2)))",
        "np.sqrt(np.mean(np.abs(y_true**2 - y_pred**2)))",
    ),
    *ways(
        common.relative_for_absolute("np.sqrt(np.mean((e / y_true) ** 2))"),
        "np.sqrt(np.mean(e**2)) / np.mean(y_true)",
    ),
    *pairing_slips("np.sqrt(np.mean(e**2))"),
]

RMSE = Function(
    "rmse",
    title="Write RMSE",
    section="Squared error and its root",
    explorer="lengths_and_squares",
    prompt=f"Write a function that returns the root mean squared error. {common.ARRAYS}",
    example=([3, 5, 10], [4, 4, 5]),
    cases=common.metric_cases,
    solution="""
        e = y_true - y_pred
        np.sqrt(np.mean(e**2))
    """,
    mistakes=after(RESIDUALS, _RMSE_MISTAKES),
    hints=[
        "Read the name backwards: error, squared, mean, root.",
        "Work out the MSE as one number, and give that to `np.sqrt`.",
    ],
    explanation="The root comes last, after the mean. If you took the root in each row, you would "
    "get the MAE.",
)
