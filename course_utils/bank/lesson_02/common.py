"""What several of the lesson's exercises use: inputs, personal tasks and a few mistakes."""

from course_utils.marking.kinds import Case, Draw, Givens, Mistake, prediction_cases, twists

ARRAYS = "Both arguments are NumPy arrays of the same length. Write the arithmetic yourself."

METRIC_TWISTS = [
    twists.trial_rows("y_true", "y_pred"),
    twists.missing_code("y_true", "y_pred"),
    twists.slipped_point("y_pred"),
    twists.free_within("y_true", "y_pred", (1, 1.5, 2, 2.5)),
    twists.capped("y_pred", (8, 12, 15, 20, 25, 30)),
    twists.shifted(
        ["y_true"],
        "The meter was not set to zero, so every value in `y_true` is {0} too high. "
        "Take that off first.",
        (0.5, 1.5, 2, 3, 4),
    ),
]


def metric_cases(draw: Draw) -> list[Case]:
    """The usual cases, and one whose predictions have the wrong sign and the wrong order."""
    actual = [-draw.integer(2, 4), draw.integer(1, 3), draw.integer(5, 7), draw.integer(9, 12)]
    predicted = [draw.integer(5, 6), -draw.integer(4, 6), draw.integer(13, 15), 2.5]
    return [*prediction_cases(draw), (actual, predicted)]


def parcels(draw: Draw, most: int = 7) -> Givens:
    weights = draw.integers(5, 10, 30)
    return {"y": weights, "y_hat": draw.near(weights, 1, most)}


def centred_residuals(formula: str) -> Mistake:
    message = "This uses the spread of the residuals around their own mean, and overlooks any bias."
    return Mistake("centred_residuals", formula, message, near=False)


def relative_for_absolute(formula: str) -> Mistake:
    message = "You divide by the values themselves, but this metric keeps the target's units."
    return Mistake("relative_for_absolute", formula, message, near=False)


def difference_of_squares(formula: str) -> Mistake:
    message = "Each value is squared before subtracting, but a² − b² is not (a − b)²."
    return Mistake("difference_of_squares", formula, message, near=False)
