"""Invent predictions on which two metrics disagree."""

from course_utils.bank.lesson_04.sales import prices, two_models
from course_utils.marking.kinds import Construct, Draw, Givens, LeadUp, Requirement


def _similar_errors(draw: Draw) -> Givens:
    y = prices(draw)
    return {"y": y, "y_hat_a": draw.near(y, 15, 25)}


_PERFECT_START = """\
total_a = np.sum(np.abs(y - y_hat_a))
y_hat_b = y.copy()  # a separate array, so that y does not change"""

_LEAD_UP = LeadUp(
    problem="""
        Two houses sold for 100 and 800. Model A predicts 105 and 760. Invent a model B that has a
        **lower MAE** than A, but a **higher MAPE**.

        1. Find A's totals. Its absolute errors add up to 5 + 40 = 45, and its percentage errors add
           up to 5% + 5% = 10%.
        2. Make B perfect on all houses but one. Then there is only one number to choose.
        3. An error counts most in MAPE on the cheapest house, so put B's error there. It must be
           below 45, and above 10% of 100. We choose 30.
    """,
    code="""
        y = np.array([100, 800])
        y_hat_a = np.array([105, 760])
        y_hat_b = np.array([130, 800])
        print(f"A: MAE {metrics.mae(y, y_hat_a):.1f}, MAPE {metrics.mape(y, y_hat_a):.1f}%")
        print(f"B: MAE {metrics.mae(y, y_hat_b):.1f}, MAPE {metrics.mape(y, y_hat_b):.1f}%")
    """,
    partly_worked=Construct(
        "one_large_error",
        title="Better on MAE, worse on RMSE",
        section="Where the better model changes",
        explorer="fifth_house",
        level=2,
        prompt="""
            `y` holds five prices, and `y_hat_a` holds the predictions of model A. Invent five
            predictions for a model B that has a **lower MAE** than A, but a **higher RMSE**. The
            code starts with a perfect model. Change one of its predictions, as in `y_hat_b[0] = 150`,
            and give `y_hat_b` as your answer.
        """,
        generate=_similar_errors,
        begun=_PERFECT_START,
        solution=f"{_PERFECT_START}\ny_hat_b[4] = y[4] - (total_a - 5)\ny_hat_b",
        requirements=[
            Requirement(
                "mae_not_lower",
                "metrics.mae(y, answer) < metrics.mae(y, y_hat_a)",
                "B's MAE is {metrics.mae(y, answer):.1f}, which is not below A's "
                "{metrics.mae(y, y_hat_a):.1f}. Make B's total absolute error smaller.",
                counterexample="y_hat_a",
            ),
            Requirement(
                "rmse_not_higher",
                "metrics.rmse(y, answer) > metrics.rmse(y, y_hat_a)",
                "B's RMSE is {metrics.rmse(y, answer):.1f}, which is not above A's "
                "{metrics.rmse(y, y_hat_a):.1f}. Give B one larger error.",
                counterexample="y",
            ),
        ],
        hints=[
            "For a lower MAE, B's one error must be smaller than `total_a`.",
            "For a higher RMSE, make that error almost as large as `total_a`.",
        ],
        explanation="RMSE gives one large error a higher penalty than several small errors.",
    ),
)

CLOSER_BUT_BEATEN = Construct(
    "closer_but_beaten",
    title="Better on MAPE, worse on MAE",
    section="Where the better model changes",
    explorer="fifth_house",
    level=3,
    lead_up=_LEAD_UP,
    pencil=True,
    prompt="""
        `y` holds five prices and `y_hat_a` holds the predictions of model A, in thousands of dollars.
        Invent a list of five predictions for a model B. B must be **closer than A on each of the
        first four** houses. B must also have a **higher MAE** than A, but a **lower MAPE**.
    """,
    generate=lambda draw: {key: v for key, v in two_models(draw).items() if key != "y_hat_b"},
    solution="""
        total_a = np.sum(np.abs(y - y_hat_a))
        y_hat_b = y.copy()
        y_hat_b[4] = y[4] - total_a - 10
        y_hat_b
    """,
    requirements=[
        Requirement(
            "not_closer",
            "(np.abs(y - answer) < np.abs(y - y_hat_a))[:4].all()",
            "B is no closer than A on house "
            "{1 + np.argmax(np.abs(y - answer) >= np.abs(y - y_hat_a))}. Move that prediction "
            "closer to the price.",
            counterexample="y_hat_a",
        ),
        Requirement(
            "mae_not_higher",
            "metrics.mae(y, answer) > metrics.mae(y, y_hat_a)",
            "B's MAE is {metrics.mae(y, answer):.1f}, which is not above A's "
            "{metrics.mae(y, y_hat_a):.1f}. On which house can B have a larger error?",
            counterexample="y",
        ),
        Requirement(
            "mape_not_lower",
            "metrics.mape(y, answer) < metrics.mape(y, y_hat_a)",
            "B's MAE is higher, as asked, but its MAPE of {metrics.mape(y, answer):.1f}% is not "
            "below A's {metrics.mape(y, y_hat_a):.1f}%. Make some of B's errors smaller.",
            counterexample="[*y[:4], 0]",
        ),
    ],
    hints=[
        "Make B perfect on the first four houses. Then there is only one number to choose.",
        "B's one error must be a little larger than the total of A's five absolute errors.",
    ],
    explanation="MAPE divides by the price, so an error counts least on the most expensive house.",
)
