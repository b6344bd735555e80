"""Fix a skill score whose baseline uses the test rows."""

from course_utils.bank.families import after
from course_utils.bank.lesson_05.ratios import ACROSS_ZERO, NOT_SQUARED, RATIO_INVERTED, RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Function,
    Givens,
    LeadUp,
    Mistake,
    Number,
    prediction_cases,
)

_SECTION = "A negative R² on test rows"
_MODEL_MSE = "model_mse = np.mean((y - y_hat) ** 2)"
_BOTH_MSES = f"{_MODEL_MSE}\nbaseline_mse = np.mean((y - last_year) ** 2)"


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


def _two_years(draw: Draw) -> Givens:
    y = draw.integers(4, 30, 60)
    return {"y": y, "y_hat": draw.near(y, 1, 4), "last_year": draw.near(y, 3, 8)}


_LEAD_UP = LeadUp(
    problem="""
        A model predicts the harvests of three test trees. Is its MAE lower than the MAE of a simple
        baseline? A fair comparison has three steps.

        1. The baseline learns from the **training** rows only. For MAE, the best constant is the median.
        2. The model and the baseline are both scored on the same **test** rows.
        3. Divide the model's error by the baseline's error. The skill score is 1 minus that ratio.
    """,
    code="""
        training_harvests = np.array([18, 20, 31])
        test_harvests = np.array([24, 26, 28])
        predictions = np.array([23, 28, 25])

        baseline = np.median(training_harvests)
        model_mae = np.mean(np.abs(test_harvests - predictions))
        baseline_mae = np.mean(np.abs(test_harvests - baseline))
        print(f"skill score, using MAE: {1 - model_mae / baseline_mae:.2f}")
    """,
    partly_worked=Number(
        "skill_against_last_year",
        title="Better than last year's harvest?",
        section=_SECTION,
        explorer="r2_areas",
        level=2,
        prompt="""
            Four trees have the harvests `y`, and a model predicts `y_hat`. The baseline predicts
            that each tree will give the same harvest as last year, `last_year`. What is the
            model's skill score against this baseline, using MSE? The first step is done for you.
        """,
        generate=_two_years,
        begun=_MODEL_MSE,
        solution=f"{_BOTH_MSES}\n1 - model_mse / baseline_mse",
        mistakes=after(
            _BOTH_MSES,
            [
                Mistake("missing_one_minus", "model_mse / baseline_mse", RATIO_ONLY),
                Mistake("ratio_inverted", "1 - baseline_mse / model_mse", RATIO_INVERTED),
                Mistake(
                    "test_mean_as_baseline",
                    "1 - model_mse / y.var()",
                    "This is R², whose baseline is the mean of `y`. Use `last_year` as the baseline.",
                    near=False,
                ),
            ],
        ),
        hints=[
            "Calculate the baseline's MSE in the same way, with `last_year` as the predictions.",
            "The skill score is 1 − (model's MSE) / (baseline's MSE).",
        ],
        explanation="A baseline can be any prediction that was available before the harvest.",
    ),
)

SKILL_SCORE = Function(
    "skill_score",
    title="Fix a baseline that uses the test rows",
    section=_SECTION,
    explorer="r2_areas",
    level=3,
    lead_up=_LEAD_UP,
    prompt="""
        This function should return the skill score, 1 − (model's MSE) / (baseline's MSE). Both
        MSEs are measured on the test targets, `y_true`. The baseline should predict one constant:
        the constant that has the lowest squared error on the training targets, `y_train`.

        At the moment, the function returns the test R² instead. Fix it.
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
            "The baseline predicts the right constant, but you score it on the training rows. Score "
            "it on the same rows as the model.",
            is_reading=True,
        ),
        Mistake(
            "baseline_scored_on_training",
            _skill("y_train - np.mean(y_true)"),
            "You score the test mean on the training rows. Check which rows the baseline learns "
            "from, and which rows it is scored on.",
        ),
        shared(
            "median_for_mean",
            _skill("y_true - np.median(y_train)"),
            "Your baseline is the median, the best constant for absolute error. Which constant is "
            "best for squared error?",
        ),
        Mistake(
            "centred_on_predictions",
            _skill("y_true - np.mean(y_pred)"),
            "Your baseline comes from the model's predictions. It should come from the training "
            "targets.",
            near=False,
        ),
        shared(
            "wrong_denominator",
            _skill("y_pred - np.mean(y_train)"),
            "You compare the baseline with the model's predictions. Compare it with the actual values.",
            near=False,
        ),
        shared(
            "square_of_mean",
            _skill("np.mean(y_true) - np.mean(y_train)"),
            "You squared the difference between two means. Find the baseline's error on each row "
            "first.",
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
    hints=[
        "One of the three arguments is never used.",
        "The baseline learns its constant from the training rows, and is scored on the test rows.",
    ],
    explanation="Now the model and the baseline both learn from the training rows, and both are "
    "scored on the test rows.",
)
