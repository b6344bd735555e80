"""Find where a metric changes its mind, and make two metrics disagree."""

from course_utils.bank.lesson_04.sales import (
    fees_included,
    garden_left_out,
    in_another_currency,
    two_models,
)
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Construct, Mistake, Number, Requirement, twists


def _from_residuals(last_line: str) -> str:
    return f"a, b = y - y_hat_a, y[:4] - y_hat_b\n{last_line}"


RMSE_TURNING_POINT = Number(
    "rmse_turning_point",
    title="Where RMSE turns",
    section="Where the verdict turns",
    explorer="fifth_house",
    level=3,
    pencil=True,
    prompt="""
        `y` holds five prices, in thousands of dollars. Model A has valued all five, in `y_hat_a`.
        Model B has valued only the first four, in `y_hat_b`, and is closer on each. What is the
        **lowest prediction** for the fifth house at which B's RMSE would be equal to A's?
    """,
    generate=two_models,
    solution="""
        room = np.sum((y - y_hat_a) ** 2) - np.sum((y[:4] - y_hat_b) ** 2)
        y[4] - np.sqrt(room)
    """,
    decimals=1,
    mistakes=[
        shared(
            "residual_for_prediction",
            _from_residuals("np.sqrt(a @ a - b @ b)"),
            "That is the largest miss that B can afford. Which prediction has that miss?",
            near=True,
        ),
        Mistake(
            "upper_turning_point",
            _from_residuals("y[4] + np.sqrt(a @ a - b @ b)"),
            "The models do tie there, but they also tie at a prediction below the price.",
        ),
        shared(
            "absolute_for_squared",
            _from_residuals("y[4] - (np.abs(a).sum() - np.abs(b).sum())"),
            "That is where their MAEs are equal.",
        ),
        Mistake(
            "lead_ignored",
            _from_residuals("y_hat_a[4]"),
            "That matches A on the fifth house, and B would then win, by its lead on the rest.",
            near=False,
        ),
        Mistake(
            "own_errors_ignored",
            _from_residuals("y[4] - np.sqrt(a @ a)"),
            "You gave the fifth house all of A's total. B has used some on the first four.",
        ),
        Mistake(
            "lead_subtracted",
            _from_residuals("y[4] - np.sqrt(a[4] ** 2 - a[:4] @ a[:4] + b @ b)"),
            "You took B's lead away from A's fifth square. Does a lead leave B less room?",
        ),
        shared(
            "missing_root",
            _from_residuals("y[4] - (a @ a - b @ b)"),
            "You took a squared error from the price. Which miss has that square?",
        ),
        shared(
            "missing_root",
            _from_residuals("a @ a - b @ b"),
            "That is the squared error that B can afford on the fifth house. Keep going.",
        ),
        shared(
            "misplaced_root",
            _from_residuals("y[4] - a[4] - np.sqrt(a[:4] @ a[:4] - b @ b)"),
            "You took the root of B's lead alone. Squares are added before the root is taken.",
        ),
    ],
    twists=[
        twists.slipped_point("y_hat_a"),
        fees_included("y"),
        garden_left_out("y_hat_a"),
        fees_included("y_hat_b", (12, 15, 20, 25)),
        in_another_currency("y_hat_a"),
    ],
    hints=[
        "On the same five rows, equal RMSEs mean equal totals of squared error.",
        "Take B's four squares from A's total. What is left is B's fifth square.",
        "Turn that square into a miss, and the miss into a prediction below the price.",
    ],
    explanation="Next to a large square, B's lead on four houses buys it very little extra room.",
)
CLOSER_BUT_BEATEN = Construct(
    "closer_but_beaten",
    title="Win on MAPE, lose on MAE",
    section="Where the verdict turns",
    explorer="fifth_house",
    level=3,
    pencil=True,
    prompt="""
        `y` holds five prices and `y_hat_a` the predictions of model A, in thousands of dollars. Make
        up a list of five predictions for a model B that is **closer than A on each of the first four**
        houses, has a **higher MAE** than A, and yet has a **lower MAPE**.
    """,
    generate=lambda draw: {key: v for key, v in two_models(draw).items() if key != "y_hat_b"},
    solution="""
        total_a = np.sum(np.abs(y - y_hat_a))
        [*y[:4], y[4] - total_a - 10]
    """,
    requirements=[
        Requirement(
            "not_closer",
            "(np.abs(y - answer) < np.abs(y - y_hat_a))[:4].all()",
            "B is no closer than A on house "
            "{1 + np.argmax(np.abs(y - answer) >= np.abs(y - y_hat_a))}.",
            counterexample="y_hat_a",
        ),
        Requirement(
            "mae_not_higher",
            "metrics.mae(y, answer) > metrics.mae(y, y_hat_a)",
            "B's MAE is {metrics.mae(y, answer):.1f}, which is not above A's "
            "{metrics.mae(y, y_hat_a):.1f}.",
            counterexample="y",
        ),
        Requirement(
            "mape_not_lower",
            "metrics.mape(y, answer) < metrics.mape(y, y_hat_a)",
            "B loses on MAE, as asked, but its MAPE of {metrics.mape(y, answer):.1f}% is not "
            "below A's {metrics.mape(y, y_hat_a):.1f}%.",
            counterexample="[*y[:4], 0]",
        ),
    ],
    twists=[
        twists.slipped_point("y"),
        twists.slipped_point("y_hat_a"),
        fees_included("y", (40, 50, 60, 75)),
        in_another_currency("y"),
        in_another_currency("y_hat_a"),
    ],
    hints=[
        "Make B perfect on the first four houses. Then there is only one number to choose.",
        "B's one miss must exceed A's five misses put together, but not by much.",
    ],
    explanation="MAPE divides by the price, so a dollar of error counts for least on the mansion.",
)
