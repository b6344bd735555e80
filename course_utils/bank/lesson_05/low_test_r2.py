"""Tell three causes of a low test R² apart."""

from course_utils.marking.kinds import Choice, Draw, Givens, Option


def _training_and_test(draw: Draw) -> Givens:
    cause = draw.choice(("overfit", "spread", "weak"))
    spread = draw.integer(40, 80)
    training_rmse = spread * (
        draw.uniform(0.9, 0.98, 2) if cause == "weak" else draw.uniform(0.2, 0.3, 2)
    )
    test_rmse = (spread if cause == "overfit" else training_rmse) * draw.uniform(1, 1.06, 2)
    test_spread = (test_rmse if cause == "spread" else spread) * draw.uniform(0.95, 1.05, 2)
    return {
        "training_r2": round(1 - (training_rmse / spread) ** 2, 2),
        "test_r2": round(1 - (test_rmse / test_spread) ** 2, 2) + 0.0,
        "training_rmse": round(training_rmse, 1),
        "test_rmse": round(test_rmse, 1),
    }


WHY_R2_IS_LOW = Choice(
    "why_r2_is_low",
    title="Why is test R² low?",
    section="When test R² is low",
    explorer="noise_predictors",
    level=2,
    pencil=True,
    prompt="""
        A model has a low test R². You know its `training_r2` and `test_r2`, and its
        `training_rmse` and `test_rmse`. Which explanation agrees with all four numbers?
    """,
    generate=_training_and_test,
    solution="""
        if test_rmse > 2 * training_rmse:
            cause = "overfit"
        elif training_r2 > 0.5:
            cause = "spread"
        else:
            cause = "weak"
        cause
    """,
    options=[
        Option(
            "overfit",
            "overfitting: the model fits the training rows well, but its test errors are much larger",
            "overfitting_assumed",
            "Overfitting makes the errors much larger on the test rows. Compare the two RMSEs.",
        ),
        Option(
            "spread",
            "the model's errors are similar in both sets, but the test targets vary much less",
            "spread_assumed",
            "In that case the two RMSEs would be similar, and the two R² values would be very "
            "different. Check both conditions.",
        ),
        Option(
            "weak",
            "underfitting: the model is not much better than the mean, even on the training rows",
            "training_score_ignored",
            "An underfitting model also has a low R² on the training rows. Look at `training_r2`.",
        ),
    ],
    hints=[
        "Does the model fit the training rows well? Look at the training R².",
        "R² falls when the errors grow, or when the targets vary less. The two RMSEs show which "
        "of these happened.",
    ],
    explanation="Test R² can be low because the errors grew, because the targets vary less, or "
    "because the model never fitted well. The training R² and the two RMSEs show which.",
)
