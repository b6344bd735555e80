"""Adjusted R² with a pencil, and the mistakes in the adjustment itself."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, twists

ADJUSTED = "1 - (1 - r2) * (n - 1) / (n - p - 1)"

# As formulas over r2, n and p.
ADJUSTMENT_MISTAKES = [
    Mistake(
        "not_adjusted",
        "r2",
        "This is plain R². Use n and p to add the penalty for the features.",
        near=False,
    ),
    Mistake(
        "ratio_inverted",
        "1 - (1 - r2) * (n - p - 1) / (n - 1)",
        "Your fraction is upside down, so extra features raise the score. They should lower it.",
    ),
    Mistake(
        "p_off_by_one",
        "1 - (1 - r2) * (n - 1) / (n - p)",
        "The denominator (the bottom of the fraction) is 1 too large. Remember that the fit also "
        "chooses an intercept.",
    ),
    Mistake(
        "intercept_counted_twice",
        "1 - (1 - r2) * (n - 1) / (n - p - 2)",
        "The denominator (the bottom of the fraction) is 1 too small. The formula already counts "
        "the intercept, so do not add it to p.",
    ),
    Mistake(
        "n_for_n_minus_one",
        "1 - (1 - r2) * n / (n - p - 1)",
        "The numerator (the top of the fraction) is 1 too large. With no features, the fraction "
        "should equal 1.",
    ),
    Mistake(
        "missing_one_minus",
        "(1 - r2) * (n - 1) / (n - p - 1)",
        "This is the adjusted share of error that remains. One more step turns it into a score, "
        "where higher is better.",
    ),
    Mistake(
        "adjusts_r2_itself",
        "r2 * (n - 1) / (n - p - 1)",
        "Your fraction multiplies R². It should multiply the share of error that remains. Check "
        "your brackets too.",
        near=False,
    ),
    Mistake(
        "inner_one_minus_missing",
        "1 - r2 * (n - 1) / (n - p - 1)",
        "Your fraction multiplies R². It should multiply the share of error that remains.",
        near=False,
    ),
    shared(
        "misplaced_brackets",
        "1 - (1 - r2) * n - 1 / n - p - 1",
        "The top and the bottom of the fraction both need brackets. Without brackets, "
        "multiplication and division are done before subtraction.",
    ),
    Mistake(
        "r2_squared_again",
        "1 - (1 - r2**2) * (n - 1) / (n - p - 1)",
        "You squared R². The ² is part of its name, so do not square the value again.",
    ),
    shared(
        "misplaced_brackets",
        "1 - (1 - r2) * (n - 1) / n - p - 1",
        "You divided by n alone. Without brackets, division is done before subtraction. Check "
        "your brackets.",
    ),
]


def _fitted_model(draw: Draw) -> Givens:
    return {"r2": draw.uniform(0.55, 0.9, 2), "n": draw.integer(14, 30), "p": draw.integer(4, 9)}


def _model_with_room_to_grow(draw: Draw) -> Givens:
    return {"r2": draw.uniform(0.4, 0.75, 2), "n": draw.integer(32, 45), "p": draw.integer(3, 7)}


CHARGE_FOR_PREDICTORS = Number(
    "charge_for_predictors",
    title="Adjust by hand",
    section="Adjusted R²",
    explorer="noise_predictors",
    pencil=True,
    prompt="""
        A least-squares model has an intercept and `p` features. It is fitted to `n` rows, and
        its R² on those rows is `r2`. What is its adjusted R²?
    """,
    generate=_fitted_model,
    solution=ADJUSTED,
    decimals=3,
    mistakes=ADJUSTMENT_MISTAKES,
    hints=[
        "Start from the share of squared error that remains, 1 − R².",
        "Multiply that share by (n − 1) / (n − p − 1). Then turn the result back into a score.",
    ],
    explanation="The fewer rows there are for each feature, the larger the penalty is.",
)
R2_NEEDED = Number(
    "r2_needed",
    title="How much must R² rise?",
    section="Adjusted R²",
    explorer="noise_predictors",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        A least-squares model has an intercept and `p` features. It is fitted to `n` rows, and its
        training R² is `r2`. A colleague keeps those features, adds some more, and fits a larger
        model to the same rows. What training R² must the larger model have, so that the two models
        have the same **adjusted** R²?

        First find the adjusted R² of the smaller model. Then, for the larger model, undo the three
        steps of the formula, starting with the last step.
    """,
    sheet_task="The colleague adds 10 features.",
    generate=_model_with_room_to_grow,
    solution="""
        added = 10
        adjusted = 1 - (1 - r2) * (n - 1) / (n - p - 1)
        larger_fraction = (n - 1) / (n - (p + added) - 1)
        1 - (1 - adjusted) / larger_fraction
    """,
    decimals=3,
    mistakes=after(
        "added = 10",
        [
            Mistake(
                "stopped_early",
                ADJUSTED,
                "This is the adjusted R² of the first model. Now find the training R² that gives "
                "the larger model this same adjusted R².",
                near=False,
            ),
            Mistake(
                "not_adjusted",
                "r2",
                "This is the first model's R². The larger model has a larger penalty, so it needs a "
                "higher R².",
                near=False,
            ),
            Mistake(
                "adjusted_for_needed",
                "1 - (1 - r2) * (n - 1) / (n - p - added - 1)",
                "This is the larger model's adjusted R² if its training R² does not rise at all. "
                "The question asks for the training R² that it needs.",
                near=False,
            ),
            Mistake(
                "first_model_not_adjusted",
                "1 - (1 - r2) * (n - p - added - 1) / (n - 1)",
                "With this value, the larger model's adjusted R² equals the first model's plain R². "
                "Adjust the first model's R² too.",
            ),
            Mistake(
                "ratio_inverted",
                "1 - (1 - r2) * (n - p - 1) / (n - p - added - 1)",
                "Your answer is below `r2`, but the larger model needs a higher R². Check whether "
                "you should multiply or divide by its fraction.",
            ),
            Mistake(
                "missing_one_minus",
                "(1 - r2) * (n - p - added - 1) / (n - p - 1)",
                "This is the share of squared error that the larger model may have. Turn that "
                "share into an R².",
            ),
        ],
    ),
    twists=[
        twists.varying(
            "The colleague adds {added} features.", added=[*range(2, 10), *range(11, 21)]
        )
    ],
    hints=[
        "First calculate the adjusted R² of the first model.",
        "Write the formula for the larger model, with its own number of features and an unknown R².",
        "Set that formula equal to the first model's adjusted R², and solve for the unknown R².",
    ],
    explanation="Columns of pure noise raise training R² by about this much on average. So a rise "
    "of this size is no evidence that the new features are useful.",
)
