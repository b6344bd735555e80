"""Write MSE and RMSE, and work out an RMSE by hand."""

from course_utils.bank.families import RESIDUALS, after, averaging_slips, pairing_slips, ways
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake, Number, twists

_IS_MAE = "This is the MAE. A root taken row by row only undoes the square, so check the order."
_POWER_FIRST = "Only the predictions are squared. A power is worked out before a subtraction."

_MSE_MISTAKES = [
    *ways(shared("square_of_mean", "np.mean(e) ** 2"), "np.sum(e) ** 2 / n"),
    shared(
        "square_of_mean",
        "np.mean(np.abs(e)) ** 2",
        "This is the MAE, squared. The mean of squares is not the square of a mean.",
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
        "The division by n has ended up in the power.",
    ),
    *ways(
        common.difference_of_squares("np.mean(y_true**2 - y_pred**2)"),
        "np.mean(np.abs(y_true**2 - y_pred**2))",
    ),
    Mistake(
        "signed_squares",
        "np.mean(e * np.abs(e))",
        "The squares keep their residuals' signs, so they can still cancel.",
        near=False,
    ),
    common.centred_residuals("np.var(e)"),
    common.relative_for_absolute("np.mean((e / y_true) ** 2)"),
    Mistake(
        "wrong_power",
        "np.mean(e**3)",
        "The residuals are cubed, so they keep their signs.",
        near=False,
    ),
    shared(
        "extra_root",
        "np.sqrt(np.sum(e**2)) / n",
        "The total has been square-rooted, perhaps by `np.linalg.norm`.",
    ),
    Mistake(
        "root_for_square", "np.mean(np.abs(e) ** 0.5)", "These are roots, not squares.", near=False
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
    twists=common.METRIC_TWISTS,
    hints=[
        "Read the name backwards: error, squared, mean.",
        "`e**2` squares every entry of an array. If you subtract on the same line, use brackets.",
    ],
    explanation="Each residual is squared first, which removes its sign and magnifies big misses.",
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
        "That is the total of the squares. Two steps are left.",
        near=False,
    ),
]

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
        twists.entered_twice("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
        twists.slipped_point("y_hat"),
        twists.free_within("y", "y_hat", (1, 2, 3, 4)),
        twists.capped("y_hat", (20, 22, 24, 25, 28)),
        twists.shifted(
            ["y"],
            "Each parcel was weighed in a {0} kg crate, which `y` includes. Take it off first.",
            (1, 2, 3, 4, 5),
        ),
    ],
    hints=[
        "Write down the residuals, and then their squares.",
        "Average the squares. The root comes last.",
    ],
    explanation="Error, squared, mean, root. The root brings the answer back to kilograms.",
)

_RMSE_MISTAKES = [
    shared("missing_root", "np.mean(e**2)", near=False),
    shared("misplaced_root", "np.sqrt(np.sum(e**2)) / n"),
    shared(
        "misplaced_root",
        "np.sum(e**2) / np.sqrt(n)",
        "The root covers only n. A power is worked out before a division.",
    ),
    shared("mae_instead", "np.mean(np.abs(e))", _IS_MAE),
    shared("misplaced_root", "np.sum(np.abs(e)) / np.sqrt(n)"),
    Mistake(
        "half_for_root",
        "np.mean(e**2) / 2",
        "This is half the MSE. Python reads `x**1/2` as `(x**1) / 2`.",
    ),
    *ways(shared("square_of_mean", "abs(np.mean(e))"), "np.sqrt(np.sum(e) ** 2 / n)"),
    *averaging_slips("e**2", "np.sqrt({})"),
    shared("missing_root", "np.sum(e**2)", "This is only the total of the squares.", near=False),
    Mistake("square_for_root", "np.mean(e**2) ** 2", "The MSE is squared, not rooted.", near=False),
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
    twists=common.METRIC_TWISTS,
    hints=[
        "Read the name backwards: error, squared, mean, root.",
        "Work out the MSE as one number, and give that to `np.sqrt`.",
    ],
    explanation="The root comes last, after the mean. Taken row by row, it would give the MAE.",
)
