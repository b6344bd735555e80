"""Which mean is the baseline? Test R², and the skill score."""

from course_utils.bank.lesson_05.records import crate_included, windfalls_left_out
from course_utils.bank.lesson_05.slips import ACROSS_ZERO, NOT_SQUARED, RATIO_INVERTED, RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Function,
    Givens,
    Mistake,
    Number,
    prediction_cases,
    twists,
)


def _grown_trees(draw: Draw) -> Givens | None:
    y_test = draw.integers(4, 20, 28)
    y_hat = [value - draw.integer(2, 6) for value in y_test]
    mean = sum(y_test) / 4
    ss_tot = sum((value - mean) ** 2 for value in y_test)
    ss_res = sum((actual - predicted) ** 2 for actual, predicted in zip(y_test, y_hat, strict=True))
    if ss_tot < 8 or ss_res < 1.2 * ss_tot:
        return None
    return {"training_mean": draw.integer(8, 13), "y_test": y_test, "y_hat": y_hat}


def _skill_cases(draw: Draw) -> list[Case]:
    worse_than_baseline = ([10, 12, 15, 11], [16, 7, 9, 18], [9, 13, 17])
    return [
        worse_than_baseline,
        *(
            (y_true, y_pred, draw.integers(len(y_true) + draw.integer(1, 4), -20, 60))
            for y_true, y_pred in [*prediction_cases(draw), ACROSS_ZERO]
        ),
    ]


def _skill(baseline: str, last_line: str = "1 - model_mse / baseline_mse") -> str:
    return (
        "model_mse = np.mean((y_true - y_pred) ** 2)\n"
        f"baseline_mse = np.mean(({baseline}) ** 2)\n{last_line}"
    )


R2_ON_TEST_ROWS = Number(
    "r2_on_test_rows",
    title="Score the test rows",
    section="Which mean is the baseline?",
    explorer="r2_areas",
    level=2,
    pencil=True,
    prompt="""
        A model was trained on harvests whose mean is `training_mean`, in kg. On a few test trees
        with harvests `y_test`, it predicts `y_hat`. What is its test R²?
    """,
    generate=_grown_trees,
    solution="""
        ss_res = np.sum((y_test - y_hat) ** 2)
        ss_tot = np.sum((y_test - y_test.mean()) ** 2)
        1 - ss_res / ss_tot
    """,
    mistakes=[
        Mistake(
            "training_mean_in_r2",
            "1 - np.sum((y_test - y_hat) ** 2) / np.sum((y_test - training_mean) ** 2)",
            "That is the skill score against the training mean. Which mean does R² use?",
            near=False,
        ),
        Mistake("missing_one_minus", "np.mean((y_test - y_hat) ** 2) / y_test.var()", RATIO_ONLY),
        Mistake(
            "ratio_inverted", "1 - y_test.var() / np.mean((y_test - y_hat) ** 2)", RATIO_INVERTED
        ),
        shared(
            "swapped_arguments",
            "1 - np.mean((y_test - y_hat) ** 2) / y_hat.var()",
            "SS_tot is taken from the predictions. The actual values go first.",
        ),
        shared(
            "squared_correlation",
            "np.corrcoef(y_test, y_hat)[0, 1] ** 2",
            "That is the squared correlation, which does not notice that every prediction is low.",
        ),
        shared(
            "n_minus_one",
            "1 - np.mean((y_test - y_hat) ** 2) / y_test.var(ddof=1)",
            "One sum of squares is divided by n and the other by n − 1.",
        ),
        Mistake(
            "rmse_ratio",
            "1 - np.sqrt(np.mean((y_test - y_hat) ** 2)) / y_test.std()",
            NOT_SQUARED,
            near=False,
        ),
        shared(
            "mean_over_sum",
            "1 - np.mean((y_test - y_hat) ** 2) / np.sum((y_test - y_test.mean()) ** 2)",
        ),
        Mistake(
            "sum_over_mean",
            "1 - np.sum((y_test - y_hat) ** 2) / y_test.var()",
            "You divided a sum of squares by a mean of squares.",
        ),
        Mistake("clipped_at_zero", "0", "R² does not stop at 0. It can be negative.", near=False),
    ],
    twists=[
        twists.entered_twice("y_test", "y_hat"),
        twists.trial_rows("y_test", "y_hat"),
        twists.missing_code("y_test", "y_hat"),
        twists.slipped_point("y_hat"),
        crate_included("y_test"),
        windfalls_left_out("y_hat"),
    ],
    hints=[
        "R² is worked out from the rows being scored, and from nothing else.",
        "SS_tot is the squared error of the mean of those rows.",
    ],
    explanation=(
        "The training mean plays no part. R² is negative because the model loses to the test "
        "mean, although it beats the training mean easily."
    ),
)
SKILL_SCORE = Function(
    "skill_score",
    title="Repair: a baseline that sees the future",
    section="Which mean is the baseline?",
    explorer="r2_areas",
    level=3,
    prompt="""
        This function should return the skill score, 1 − (model's MSE) / (baseline's MSE), with
        both MSEs measured on the test targets `y_true`. The baseline should be the constant
        that has the least squared error on the training targets `y_train`. Instead it always
        returns the test R². Mend it.
    """,
    parameters="y_true, y_pred, y_train",
    example=([10, 11, 12, 13], [8, 9, 10, 11], [2, 3, 10]),
    cases=_skill_cases,
    broken=_skill("y_true - np.mean(y_true)"),
    solution=_skill("y_true - np.mean(y_train)"),
    mistakes=[
        Mistake(
            "test_mean_as_baseline",
            _skill("y_true - np.mean(y_true)"),
            "The baseline still predicts the test mean, which nobody knows in advance.",
            near=False,
        ),
        Mistake(
            "baseline_scored_on_training",
            _skill("y_train - np.mean(y_train)"),
            "The baseline is right, but it is scored on other rows than the model is.",
        ),
        Mistake(
            "baseline_scored_on_training",
            _skill("y_train - np.mean(y_true)"),
            "The test mean is scored on the training rows. Which rows teach, and which test?",
        ),
        shared(
            "median_for_mean",
            _skill("y_true - np.median(y_train)"),
            "The median is the best constant for absolute error, not for squared error.",
        ),
        Mistake(
            "centred_on_predictions",
            _skill("y_true - np.mean(y_pred)"),
            "This baseline comes from the model's predictions, not from the training targets.",
            near=False,
        ),
        shared(
            "wrong_denominator",
            _skill("y_pred - np.mean(y_train)"),
            "The baseline is compared with the model's predictions, not with what happened.",
            near=False,
        ),
        shared(
            "square_of_mean",
            _skill("np.mean(y_true) - np.mean(y_train)"),
            "That is the squared gap between two means. The baseline has a miss on every row.",
        ),
        Mistake(
            "missing_one_minus",
            _skill("y_true - np.mean(y_train)", "model_mse / baseline_mse"),
            RATIO_ONLY,
        ),
        Mistake(
            "ratio_inverted",
            _skill("y_true - np.mean(y_train)", "1 - baseline_mse / model_mse"),
            RATIO_INVERTED,
        ),
        Mistake(
            "rmse_ratio",
            _skill("y_true - np.mean(y_train)", "1 - np.sqrt(model_mse / baseline_mse)"),
            NOT_SQUARED,
            near=False,
        ),
        shared(
            "absolute_for_squared",
            "1 - np.abs(y_true - y_pred).sum() / np.abs(y_true - np.mean(y_train)).sum()",
        ),
    ],
    twists=[
        twists.entered_twice("y_true", "y_pred"),
        twists.trial_rows("y_train"),
        twists.missing_code("y_train"),
        crate_included("y_train"),
        windfalls_left_out("y_pred"),
    ],
    hints=[
        "One of the three arguments is never used.",
        "The baseline learns its one number from the training rows, and is scored on the test rows.",
    ],
    explanation="Now model and baseline both learn from the training rows and face the same test.",
)
