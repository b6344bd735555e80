from course_utils.marking.kinds import Function, Mistake, Number, Written, twists

EXERCISES = [
    Number(
        "worst_miss",
        title="The largest error",
        prompt="`y_hat` holds forecasts of `y`. What does the largest error cost?",
        sheet_task="Each unit of error costs 2 euros.",
        generate=lambda draw: {"y": (y := draw.integers(6, 20, 90)), "y_hat": draw.near(y, 1, 15)},
        solution="price = 2\nprice * np.abs(y - y_hat).max()",
        decimals=0,
        mistakes=[
            Mistake(
                "signed_residuals",
                "price = 2\nprice * (y - y_hat).max()",
                "An error can be negative and large. Remove the signs first.",
            ),
        ],
        # Each student gets one of these prices, in place of the line `price = 2`.
        twists=[twists.varying("Each unit of error costs {price} euros.", price=[3, 4, 5, 6, 7])],
        explanation="Remove the signs, take the largest, and multiply by the price.",
        points=2,
        pencil=True,  # It needs no Python, so a supervised test can ask it.
    ),
    Function(
        "share_within",
        title="How often is it close enough?",
        prompt="Return the fraction of rows in which the absolute error is at most 5.",
        example=([10, 20, 30, 40], [12, 26, 29, 40]),
        solution="np.mean(np.abs(y_true - y_pred) <= 5)",
        explanation="The mean of true and false values is the fraction that are true.",
    ),
    Written(
        "defend_a_metric",
        title="Defend a metric",
        prompt="Every wasted loaf and every lost sale costs a bakery the same. Which metric, and why?",
        rubric=["Chooses MAE.", "Ties the choice to the constant cost of each loaf."],
        solution="MAE, because it grows in proportion to the error, just as the bakery's cost does.",
        explanation="The metric follows from the cost.",
        points=2,
    ),
]
