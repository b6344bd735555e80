"""Adjusted R² with a pencil, and the slips in the adjustment itself."""

from course_utils.bank.lesson_05.records import share_left
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

ADJUSTED = "1 - (1 - r2) * (n - 1) / (n - p - 1)"

# As formulas over r2, n and p.
ADJUSTMENT_SLIPS = [
    Mistake(
        "not_adjusted", "r2", "This is plain R², with no charge for the predictors.", near=False
    ),
    Mistake(
        "ratio_inverted",
        "1 - (1 - r2) * (n - p - 1) / (n - 1)",
        "The ratio of counts is upside down, so extra predictors raise the score.",
    ),
    Mistake(
        "p_off_by_one",
        "1 - (1 - r2) * (n - 1) / (n - p)",
        "The count below the line is 1 too large. The fit also spends a row on its intercept.",
    ),
    Mistake(
        "intercept_counted_twice",
        "1 - (1 - r2) * (n - 1) / (n - p - 2)",
        "The count below the line is 1 too small. The formula already allows for the intercept.",
    ),
    Mistake(
        "n_for_n_minus_one",
        "1 - (1 - r2) * n / (n - p - 1)",
        "The count above the line is 1 too large. With no predictors, the ratio should be 1.",
    ),
    Mistake(
        "missing_one_minus",
        "(1 - r2) * (n - 1) / (n - p - 1)",
        "This is the adjusted share of error that is left, so lower is better. One step remains.",
    ),
    Mistake(
        "adjusts_r2_itself",
        "r2 * (n - 1) / (n - p - 1)",
        "The ratio multiplies R² here. It should enlarge the share of error that is left. Are "
        "there brackets round more than you meant?",
        near=False,
    ),
    Mistake(
        "inner_one_minus_missing",
        "1 - r2 * (n - 1) / (n - p - 1)",
        "The ratio multiplies R², where it should multiply the share of error that is left.",
        near=False,
    ),
    Mistake(
        "r2_squared_again",
        "1 - (1 - r2**2) * (n - 1) / (n - p - 1)",
        "You squared R². The ² is part of its name, and it needs no more squaring.",
    ),
    shared(
        "misplaced_brackets",
        "1 - (1 - r2) * (n - 1) / n - p - 1",
        "Only n is below the line. Python divides before it subtracts.",
    ),
]


def _fitted_model(draw: Draw) -> Givens:
    return {"r2": draw.uniform(0.55, 0.9, 2), "n": draw.integer(14, 30), "p": draw.integer(4, 9)}


_VARIETIES = [
    Twist(
        f"`p` counts the variety of apple as one predictor, but the fit used {k} columns for it, "
        "each with its own weight. Count every column.",
        prepare=f"p = p + {k - 1}",
    )
    for k in (3, 4)
]
_CORRELATION = Twist(
    "By mistake, `r2` holds the correlation between the fitted and the actual values. Turn it "
    "into R² first.",
    disguise="r2 = round(r2**0.5, 2)",
    prepare="r2 = r2**2",
)

CHARGE_FOR_PREDICTORS = Number(
    "charge_for_predictors",
    title="Adjust by hand",
    section="Adjusted R²",
    explorer="noise_predictors",
    pencil=True,
    prompt="""
        A least-squares model has an intercept and `p` predictors. It is fitted to `n` rows, and
        its R² on those rows is `r2`. What is its adjusted R²?
    """,
    generate=_fitted_model,
    solution=ADJUSTED,
    decimals=3,
    mistakes=ADJUSTMENT_SLIPS,
    twists=[
        twists.shifted(
            ["n"],
            "`n` also counts {0} test rows, which the fit never saw. Leave them out.",
            (5, 6, 8, 10, 12),
        ),
        twists.shifted(
            ["p"],
            "`p` also counts {0} columns of labels, which the fit never used. Leave them out.",
            (2, 3, 4),
        ),
        twists.shifted(
            ["n"],
            "`n` leaves out {0} late rows, which were in the fit and in `r2`. Count them too.",
            (-2, -3, -4),
        ),
        twists.one_of(*_VARIETIES, _CORRELATION, share_left("r2")),
    ],
    hints=[
        "Start from the share of squared error that is left, 1 − R².",
        "Enlarge it by (n − 1) / (n − p − 1), and turn it back into a score.",
    ],
    explanation="The fewer rows there are for each predictor, the larger the charge.",
)
