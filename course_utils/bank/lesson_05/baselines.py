"""Score test rows against their own mean, or against a baseline that was known in advance."""

from course_utils.bank.families import after
from course_utils.bank.lesson_05.ratios import NOT_SQUARED, RATIO_INVERTED, RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_SUMS = """\
baseline = y_test.mean()
model_error = np.sum((y_test - y_hat) ** 2)
baseline_error = np.sum((y_test - baseline) ** 2)"""


def _grown_trees(draw: Draw) -> Givens | None:
    y_test = draw.integers(4, 20, 28)
    y_hat = [value - draw.integer(2, 6) for value in y_test]
    mean = sum(y_test) / 4
    ss_tot = sum((value - mean) ** 2 for value in y_test)
    ss_res = sum((actual - predicted) ** 2 for actual, predicted in zip(y_test, y_hat, strict=True))
    if ss_tot < 8 or ss_res < 1.2 * ss_tot:
        return None
    return {"training_mean": draw.integer(8, 13), "y_test": y_test, "y_hat": y_hat}


def _expected_growth(kg: int) -> Twist:
    return Twist(
        f"The grower expects the trees to grow, so her baseline predicts the training mean plus {kg} "
        "kg for every tree. What is the model's skill score against that baseline, using MSE?",
        values={"baseline": f"training_mean + {kg}"},
        not_mistakes=("swapped_arguments", "squared_correlation"),
        explanation="A skill score depends on the baseline as much as on the model. So always say "
        "which baseline you used.",
    )


R2_ON_TEST_ROWS = Number(
    "r2_on_test_rows",
    title="Score the test rows",
    section="A negative R² on test rows",
    explorer="r2_areas",
    level=2,
    pencil=True,
    prompt="""
        A model was trained on harvests whose mean is `training_mean`, in kg. A few test trees have
        the harvests `y_test`, and the model predicts `y_hat` for them.
    """,
    sheet_task="What is the model's test R²?",
    generate=_grown_trees,
    solution=f"{_SUMS}\n1 - model_error / baseline_error",
    mistakes=after(
        _SUMS,
        [
            Mistake(
                "training_mean_in_r2",
                "1 - model_error / np.sum((y_test - training_mean) ** 2)",
                "This is the skill score against the training mean. Check which baseline the "
                "question needs.",
                near=False,
            ),
            Mistake("missing_one_minus", "model_error / baseline_error", RATIO_ONLY),
            Mistake("ratio_inverted", "1 - baseline_error / model_error", RATIO_INVERTED),
            shared(
                "swapped_arguments",
                "1 - np.mean((y_test - y_hat) ** 2) / y_hat.var()",
                "You calculated SS_tot from the predictions. It must come from the actual values, "
                "which go first in a library's function.",
            ),
            shared(
                "squared_correlation",
                "np.corrcoef(y_test, y_hat)[0, 1] ** 2",
                "This is the squared correlation, which does not notice that every prediction is "
                "too low. Use the two sums of squares.",
            ),
            shared(
                "n_minus_one",
                "1 - (model_error / len(y_test)) / (baseline_error / (len(y_test) - 1))",
                "You divided one sum of squares by n and the other by n − 1. Treat both alike.",
            ),
            Mistake(
                "rmse_ratio", "1 - np.sqrt(model_error / baseline_error)", NOT_SQUARED, near=False
            ),
            shared("mean_over_sum", "1 - model_error / len(y_test) / baseline_error"),
            Mistake(
                "sum_over_mean",
                "1 - model_error / (baseline_error / len(y_test))",
                "You divided a sum of squares by a mean of squares. Use two sums or two means.",
            ),
            Mistake(
                "clipped_at_zero",
                "0",
                "A score of 0 would mean that the model and the baseline have the same squared "
                "error. Calculate both errors. The score is allowed to be negative.",
                near=False,
            ),
        ],
    ),
    twists=[twists.one_of(*map(_expected_growth, range(2, 17)))],
    hints=[
        "First decide what the baseline predicts. For R², it predicts the mean of the rows that "
        "are being scored.",
        "Find the squared error of the model and of the baseline, both on the test trees. If the "
        "model's squared error is larger, the score is negative.",
    ],
    explanation="Test R² does not use the training mean. It is negative because the model is worse "
    "than the test mean, although the model is much better than the training mean.",
)
