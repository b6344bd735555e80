"""Find the prediction at which the better model changes."""

from course_utils.bank.families import after
from course_utils.bank.lesson_04.sales import two_models
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import LeadUp, Mistake, Number, Twist, twists

_ABSOLUTE_TOTALS = "total_a = np.sum(np.abs(y - y_hat_a))\nused_b = np.sum(np.abs(y[:4] - y_hat_b))"

_LEAD_UP = LeadUp(
    problem="""
        A model predicts three delivery times. Its errors on the first two are 1 and 5 minutes. The
        third delivery takes 40 minutes. What is the highest prediction for it that gives an RMSE of
        5? We work backwards from the score.

        1. Turn the score into a total. An RMSE of 5 is an MSE of 25, so the three squared errors add
           up to 3 × 25 = 75.
        2. Subtract the squares of the first two errors. That leaves 75 − 1² − 5² = 49 for the third
           square.
        3. Turn the square into an error: √49 = 7.
        4. Turn the error into a prediction. Both 40 − 7 and 40 + 7 work, and the higher one is 47.
    """,
    code="""
        allowed = 3 * 5**2
        used = 1**2 + 5**2
        error = np.sqrt(allowed - used)
        print("The highest prediction is", 40 + error)
    """,
    partly_worked=Number(
        "mae_turning_point",
        title="Where the MAEs are equal",
        section="Where the better model changes",
        explorer="fifth_house",
        level=2,
        prompt="""
            `y` holds five prices. Model A has predicted all five, in `y_hat_a`. Model B has predicted
            only the first four, in `y_hat_b`. What is the **lowest prediction** for the fifth house
            that makes B's MAE equal to A's? The two totals are already written for you.
        """,
        generate=two_models,
        begun=_ABSOLUTE_TOTALS,
        solution=f"{_ABSOLUTE_TOTALS}\nerror = total_a - used_b\ny[4] - error",
        decimals=0,
        mistakes=after(
            _ABSOLUTE_TOTALS,
            [
                shared(
                    "residual_for_prediction",
                    "total_a - used_b",
                    "That is B's error on the fifth house. Which prediction has that error?",
                ),
                Mistake(
                    "upper_turning_point",
                    "y[4] + total_a - used_b",
                    "The MAEs are equal there. They are also equal at a prediction below the price.",
                ),
            ],
        ),
        hints=[
            "Equal MAEs mean equal totals. How much of A's total is left for B's fifth error?",
            "The fifth price is `y[4]`. The lowest prediction is below it by that error.",
        ],
        explanation="B's fifth error can be larger than A's by exactly B's lead on the other four.",
    ),
)

_SQUARED_TOTALS = """\
ratio = 1  # B's RMSE, divided by A's RMSE
allowed = ratio**2 * np.sum((y - y_hat_a) ** 2)
used = np.sum((y[:4] - y_hat_b) ** 2)"""
_TIE_MISTAKES = after(
    "a = y - y_hat_a\nb = y[:4] - y_hat_b",
    [
        shared(
            "absolute_for_squared",
            "y[4] - (np.abs(a).sum() - np.abs(b).sum())",
            "That prediction makes the MAEs equal. For RMSE, work with squared errors.",
        ),
        Mistake(
            "lead_ignored",
            "y_hat_a[4]",
            "That is A's prediction. With it, B's RMSE would be lower than A's, because B is closer "
            "on the other four houses.",
            near=False,
        ),
        Mistake(
            "lead_subtracted",
            "y[4] - np.sqrt(a[4] ** 2 - a[:4] @ a[:4] + b @ b)",
            "You subtracted B's lead from A's fifth squared error. Does a lead allow B a smaller "
            "error on the fifth house, or a larger error?",
        ),
        shared(
            "misplaced_root",
            "y[4] - a[4] - np.sqrt(a[:4] @ a[:4] - b @ b)",
            "You took the square root of B's lead alone. Add all the squares before you take the root.",
        ),
    ],
)
_GOALS = [
    Twist(
        f"B's RMSE must be exactly {percent}% {direction} than A's.",
        values={"ratio": str((100 + sign * percent) / 100)},
        not_mistakes=tuple(mistake.name for mistake in _TIE_MISTAKES),
        explanation="The condition fixes B's total squared error. What is left after the first four "
        "houses is the square of B's error on the fifth house.",
    )
    for percent in (5, 10, 15, 20, 25, 30, 40, 50)
    for direction, sign in (("lower", -1), ("higher", 1))
]

RMSE_TURNING_POINT = Number(
    "rmse_turning_point",
    title="The prediction that reaches an RMSE",
    section="Where the better model changes",
    explorer="fifth_house",
    level=3,
    lead_up=_LEAD_UP,
    pencil=True,
    prompt="""
        `y` holds five prices, in thousands of dollars. Model A has predicted all five, in `y_hat_a`.
        Model B has predicted only the first four, in `y_hat_b`, and is closer on each of them. Find
        the **lowest prediction** that B can make for the fifth house, under this condition:
    """,
    sheet_task="B's RMSE must be equal to A's.",
    generate=two_models,
    solution=f"{_SQUARED_TOTALS}\ny[4] - np.sqrt(allowed - used)",
    decimals=1,
    mistakes=[
        *after(
            _SQUARED_TOTALS,
            [
                shared(
                    "residual_for_prediction",
                    "np.sqrt(allowed - used)",
                    "That is B's error on the fifth house. Which prediction has that error?",
                    near=True,
                ),
                Mistake(
                    "upper_turning_point",
                    "y[4] + np.sqrt(allowed - used)",
                    "That prediction gives that RMSE, but so does a prediction below the price.",
                ),
                Mistake(
                    "own_errors_ignored",
                    "y[4] - np.sqrt(allowed)",
                    "You gave all of the allowed squared error to the fifth house. B has already "
                    "used some of it on the first four houses.",
                ),
                shared(
                    "missing_root",
                    "y[4] - (allowed - used)",
                    "You subtracted a squared error from the price. Which error has that square?",
                ),
                shared(
                    "missing_root",
                    "allowed - used",
                    "That is B's squared error on the fifth house. Turn it into an error, and then "
                    "into a prediction.",
                ),
            ],
        ),
        *_TIE_MISTAKES,
    ],
    twists=[twists.one_of(*_GOALS)],
    hints=[
        "Find the RMSE that B must have. Which total squared error gives that RMSE on five rows?",
        "Subtract B's four squared errors from that total. The rest is B's fifth squared error.",
        "Turn that square into an error, and the error into a prediction below the price.",
    ],
    explanation="""
        B's lead on four houses is small beside one large squared error. So B's error on the fifth
        house can be only a little larger than A's.
    """,
)
