"""What several of the lesson's exercises use: inputs and a few mistakes."""

from course_utils.marking.kinds import Case, Draw, Givens, Mistake, prediction_cases

ARRAYS = (
    "`y_true` holds the actual values and `y_pred` the predictions, as NumPy arrays of "
    "the same length."
)


def metric_cases(draw: Draw) -> list[Case]:
    """The usual cases, and one whose predictions have the wrong sign and the wrong order."""
    actual = [-draw.integer(2, 4), draw.integer(1, 3), draw.integer(5, 7), draw.integer(9, 12)]
    predicted = [draw.integer(5, 6), -draw.integer(4, 6), draw.integer(13, 15), 2.5]
    return [*prediction_cases(draw), (actual, predicted)]


def parcels(draw: Draw, most: int = 7) -> Givens:
    weights = draw.integers(5, 10, 30)
    return {"y": weights, "y_hat": draw.near(weights, 1, most)}


def centred_residuals(formula: str) -> Mistake:
    message = (
        "You measured how far the residuals are from their own mean, as `np.std` and "
        "`np.var` do. That ignores any bias. Use the residuals themselves."
    )
    return Mistake("centred_residuals", formula, message, near=False)


def relative_for_absolute(formula: str) -> Mistake:
    message = (
        "You divided by the actual or the predicted values, so your result has no units. "
        "This metric has units, so check what you divide by."
    )
    return Mistake("relative_for_absolute", formula, message, near=False)


def difference_of_squares(formula: str) -> Mistake:
    message = (
        "You squared each value before subtracting, but a² − b² is not (a − b)². Calculate "
        "the residuals first."
    )
    return Mistake("difference_of_squares", formula, message, near=False)
