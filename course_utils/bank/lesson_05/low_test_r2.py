"""Tell three causes of a poor test R² apart."""

from course_utils.bank.lesson_05.records import in_other_units, share_left, squared_instead
from course_utils.marking.kinds import Choice, Draw, Givens, Option, Twist, twists
from course_utils.marking.twist import TwistMaker


def _training_and_test(draw: Draw) -> Givens:
    cause, spread = draw.choice(("overfit", "spread", "weak")), draw.integer(40, 80)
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


def _totals(name: str) -> TwistMaker:
    return twists.one_of(
        *(
            Twist(
                f"By mistake, `{name}` holds the total squared error on {n} rows. Turn it into an "
                "RMSE first.",
                disguise=f"{name} = round({n} * {name}**2)",
                prepare=f"{name} = np.sqrt({name} / {n})",
            )
            for n in (20, 50, 80)
        )
    )


_IN_PERCENT = Twist(
    "`training_r2` is given in percent. Convert it first.",
    disguise="training_r2 = round(100 * training_r2)",
    prepare="training_r2 = training_r2 / 100",
)

WHY_R2_IS_LOW = Choice(
    "why_r2_is_low",
    title="Diagnose a poor test R²",
    section="When test R² is low",
    explorer="noise_predictors",
    level=2,
    pencil=True,
    prompt="""
        A model's test R² is disappointing. You have its `training_r2` and `test_r2`, and its
        `training_rmse` and `test_rmse`. Which account fits all four numbers?
    """,
    generate=_training_and_test,
    solution="""
        misses_grew = test_rmse > 2 * training_rmse
        "overfit" if misses_grew else "spread" if training_r2 > 0.5 else "weak"
    """,
    options=[
        Option(
            "overfit",
            "it fits the training rows well and misses new rows by far more: suspect overfitting",
            "overfitting_assumed",
            "Overfitting makes the misses much larger on new rows. Compare the two RMSEs.",
        ),
        Option(
            "spread",
            "it predicts both sets about equally well, but the test targets vary far less",
            "spread_assumed",
            "Then the RMSEs would be alike, and the two R² values far apart. Check both.",
        ),
        Option(
            "weak",
            "it is little better than the mean, even on the rows that it was fitted to",
            "training_score_ignored",
            "Look at the training R². How much of the mean's squared error is left there?",
        ),
    ],
    twists=[
        in_other_units("test_rmse"),
        in_other_units("training_rmse"),
        twists.one_of(share_left("training_r2"), _IN_PERCENT),
        twists.one_of(squared_instead("training_rmse", "MSE"), squared_instead("test_rmse", "MSE")),
        _totals("test_rmse"),
    ],
    hints=[
        "Did the model ever do well? Look at the training R².",
        "R² falls when the misses grow, or when the spread shrinks. The RMSEs tell you which.",
    ],
    explanation=(
        "A poor test R² can come from misses that grew, a spread that shrank, or a model that "
        "never fitted. The training score and the two RMSEs tell them apart."
    ),
)
