from course_utils.marking.kinds import Function, Mistake, Number, Written, twists

EXERCISES = [
    Number(
        "worst_miss",
        title="The worst miss",
        prompt="What is the size of the largest miss of the forecasts `y_hat` for `y`?",
        generate=lambda draw: {"y": (y := draw.integers(6, 20, 90)), "y_hat": draw.near(y, 1, 15)},
        solution="np.abs(y - y_hat).max()",
        decimals=0,
        mistakes=[
            Mistake("signed_residuals", "(y - y_hat).max()", "A miss can be negative and large."),
        ],
        twists=[twists.missing_code("y", "y_hat"), twists.slipped_point("y_hat")],
        explanation="Drop the signs first, and then take the largest.",
        points=2,
    ),
    Function(
        "share_within",
        title="How often is it close enough?",
        prompt="Return the fraction of rows in which the miss is at most 5 either way.",
        example=([10, 20, 30, 40], [12, 26, 29, 40]),
        solution="np.mean(np.abs(y_true - y_pred) <= 5)",
        explanation="The mean of true and false values is the fraction that are true.",
    ),
    Written(
        "defend_a_metric",
        title="Defend a metric",
        prompt="Every wasted loaf and every lost sale costs a bakery the same. Which metric, and why?",
        rubric=["Chooses MAE.", "Ties the choice to the constant cost of each loaf."],
        solution="MAE, because it grows in proportion to the miss, just as the bakery's cost does.",
        explanation="The metric follows from the cost.",
        points=2,
    ),
]
