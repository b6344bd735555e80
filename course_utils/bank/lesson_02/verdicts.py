"""Which model wins, and by which metric."""

from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking import formula
from course_utils.marking.kinds import (
    Choice,
    Construct,
    Draw,
    Givens,
    LeadUp,
    Mistake,
    Number,
    Option,
    Requirement,
    Twist,
    twists,
)
from course_utils.student.givens import as_arrays

_MODELS = ("e_a", "e_b", "e_c")
_WRONG_METRIC = (
    "Another model costs less. Did you compare the total absolute errors? That works only if "
    "every kilogram of error costs the same. For example, if errors are squared, one error of 10 "
    "kg costs more than five errors of 4 kg. Use this exercise's rule to find each model's total "
    "cost."
)


def _three_suppliers(draw: Draw) -> Givens | None:
    """One model wins on squared error, one on absolute error, and one on bias."""
    steady = draw.near([0] * 5, 2, 4)
    erratic = draw.shuffled([0, 0, 0, *draw.near([0], 0, 1), *draw.near([0], 8, 11)])
    wide = draw.integers(2, 4, 6)
    balanced = draw.shuffled([0, *wide, -wide[0], -wide[1]])
    squares = [sum(e**2 for e in errors) for errors in (steady, erratic, balanced)]
    if squares[0] >= min(squares[1:]) or sum(map(abs, erratic)) >= sum(map(abs, steady)):
        return None
    return dict(zip(_MODELS, draw.shuffled([steady, erratic, balanced]), strict=True))


def _cost_rule(words: str, cost: str) -> Twist:
    """`cost` is the formula for a model's total cost, with {e} for its residuals."""
    return Twist(
        words,
        values={f"cost_{name[-1]}": cost.format(e=name) for name in _MODELS},
        explanation="The cheapest model depends on the cost rule. Under this rule, it is not the "
        "model with the lowest RMSE.",
    )


_BY_SIZE = [
    _cost_rule(
        f"Each kilogram of error costs {price} dollars, in either direction.",
        f"{price} * np.sum(np.abs({{e}}))",
    )
    for price in (2, 3, 4)
]
_BY_DIRECTION = [
    _cost_rule(
        f"Each kilogram of error costs {low} dollars when the prediction is too low, and {high} "
        "dollars when it is too high.",
        f"np.sum(np.where({{e}} > 0, {low}, {high}) * np.abs({{e}}))",
    )
    for low, high in ((6, 2), (2, 6), (9, 2), (2, 9))
]
_BY_TOLERANCE = [
    _cost_rule(
        f"An error of {tolerance} kg or less, in either direction, costs nothing. Any larger error "
        "costs 5 dollars, whatever its size.",
        f"5 * np.sum(np.abs({{e}}) > {tolerance})",
    )
    for tolerance in (1, 2)
]
_BY_BIAS = [
    _cost_rule(
        "The five parcels travel together, so only their total weight matters. Each kilogram of "
        f"error in that total costs {price} dollars, in either direction.",
        f"{price} * abs(np.sum({{e}}))",
    )
    for price in range(2, 8)
]
_ANY_COST_RULE = twists.one_of(*_BY_SIZE, *_BY_DIRECTION, *_BY_TOLERANCE, *_BY_BIAS)


def _rule_with_one_winner(draw: Draw, givens: Givens) -> Twist | None:
    twist = _ANY_COST_RULE(draw, givens)
    assert twist
    costs = sorted(formula.evaluate(cost, as_arrays(givens)) for cost in twist.values.values())
    return twist if costs[0] < costs[1] else None


CHEAPEST_SUPPLIER = Choice(
    "cheapest_supplier",
    title="Choose a supplier",
    section="Which model wins?",
    explorer="two_models",
    level=2,
    pencil=True,
    prompt="""
        `e_a`, `e_b` and `e_c` are the residuals (actual minus predicted) of models A, B and C on
        the same five parcels, in kilograms. Which model has the lowest total cost?
    """,
    sheet_task="""
        An error of 1 kg costs 1 dollar, 2 kg costs 4, 3 kg costs 9, 4 kg costs 16, and so on, in
        either direction.
    """,
    generate=_three_suppliers,
    solution="""
        cost_a = np.sum(e_a**2)
        cost_b = np.sum(e_b**2)
        cost_c = np.sum(e_c**2)
        "ABC"[np.argmin([cost_a, cost_b, cost_c])]  # argmin gives the position of the lowest
    """,
    options=[Option(key, f"model {key}", "metric_ignores_cost", _WRONG_METRIC) for key in "ABC"],
    twists=[_rule_with_one_winner],
    hints=[
        "What does the rule charge for? Decide whether the signs of the residuals matter.",
        "Work out the total cost of each model, and compare the three totals.",
    ],
    explanation="""
        The cost is the square of the error, so MSE or RMSE chooses the cheapest model. One large
        error counts for less in MAE, and here MAE chooses another model.
    """,
)

_LEAD_UP = LeadUp(
    problem="""
        Four parcels weigh 10, 20, 30 and 40 kg, and a model's residuals are 0, 0, 2 and 6. Invent
        predictions that have the **same MAE** as this model, but a **lower RMSE**.

        1. Think about residuals first. The same MAE means the same total absolute error, which is 8.
        2. For a fixed total, RMSE is lowest when all the errors have the same size. So choose the
           residuals 2, 2, 2 and 2.
        3. Turn the residuals into predictions, with $\\hat y = y - e$. Then check both metrics.
    """,
    code="""
        weights = np.array([10, 20, 30, 40])
        theirs = weights - np.array([0, 0, 2, 6])
        mine = weights - np.array([2, 2, 2, 2])

        print("my predictions:", mine)
        print(f"MAE:  theirs {metrics.mae(weights, theirs):.2f}, mine {metrics.mae(weights, mine):.2f}")
        print(f"RMSE: theirs {metrics.rmse(weights, theirs):.2f}, mine {metrics.rmse(weights, mine):.2f}")
    """,
    partly_worked=Number(
        "rmse_of_two_errors",
        title="The same total on fewer parcels",
        section="Which model wins?",
        explorer="two_models",
        level=2,
        prompt="""
            `y` holds five weights, and `y_hat` a model's predictions. A second model has the same
            MAE. It is exactly right on three parcels, and its other two errors have equal size.
            What is the RMSE of the second model? The first steps are done for you.
        """,
        generate=common.parcels,
        begun="""
            total = np.sum(np.abs(y - y_hat))
            errors = np.array([0, 0, 0, total / 2, total / 2])
        """,
        solution="""
            total = np.sum(np.abs(y - y_hat))
            errors = np.array([0, 0, 0, total / 2, total / 2])
            np.sqrt(np.mean(errors**2))
        """,
        mistakes=[
            Mistake(
                "first_model_scored",
                "np.sqrt(np.mean((y - y_hat) ** 2))",
                "That is the RMSE of the first model. Use `errors`, which belongs to the second.",
                near=False,
            ),
            shared("mae_instead", "np.mean(np.abs(y - y_hat))"),
            shared("missing_root", "np.sum(np.abs(y - y_hat)) ** 2 / 10"),
            Mistake(
                "exact_rows_dropped",
                "np.sum(np.abs(y - y_hat)) / 2",
                "That is the size of one of the two errors. Take the mean of the squares over all "
                "five parcels, including those with no error.",
            ),
        ],
        hints=[
            "`errors` holds the five errors of the second model.",
            "Square them, take the mean, and then take the root.",
        ],
        explanation="""
            The MAE is unchanged, but the RMSE is higher. For a fixed total, RMSE rises when the
            error is concentrated in fewer rows.
        """,
    ),
)

SPLIT_THE_VERDICT = Construct(
    "split_the_verdict",
    title="Make MAE and RMSE disagree",
    section="Which model wins?",
    explorer="two_models",
    level=3,
    pencil=True,
    prompt="""
        `y` holds five weights, and `y_hat` the predictions of a rival model. Invent a list of
        five predictions that have a **lower MAE** than the rival's, but a **higher RMSE**. Equal
        scores are not enough.
    """,
    generate=lambda draw: common.parcels(draw, most=4),
    solution="""
        rival_total = np.sum(np.abs(y - y_hat))
        y + np.array([0, 0, 0, 0, rival_total - 1])
    """,
    requirements=[
        Requirement(
            "residual_for_prediction",
            "np.abs(answer).mean() > metrics.mae(y, y_hat)",
            "Your numbers are so small that they look like errors. Give the predicted weights.",
            counterexample="[0, 0, 0, 0, 5]",
        ),
        Requirement(
            "mae_not_lower",
            "metrics.mae(y, answer) < metrics.mae(y, y_hat) - 1e-9",
            "Your MAE is {metrics.mae(y, answer):.2f}, which is not below the rival's "
            "{metrics.mae(y, y_hat):.2f}. Make your absolute errors add up to less.",
            counterexample="y + 10",
        ),
        Requirement(
            "rmse_not_higher",
            "metrics.rmse(y, answer) > metrics.rmse(y, y_hat) + 1e-9",
            "Your MAE is lower, but your RMSE of {metrics.rmse(y, answer):.2f} is not above the "
            "rival's {metrics.rmse(y, y_hat):.2f}. Think about which kind of errors raises "
            "RMSE most.",
            counterexample="y",
        ),
    ],
    lead_up=_LEAD_UP,
    hints=[
        "Add up the rival's absolute errors. Your own must add up to a little less.",
        "For a fixed total, are the squares larger when the errors are equal, or when one "
        "error is much larger than the others?",
        "Predict four of the parcels exactly.",
    ],
    explanation="MAE depends only on the total of the absolute errors. RMSE also depends on how "
    "that total is divided among the rows.",
)
