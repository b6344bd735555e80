"""R², RMSE and the target's standard deviation: any two give the third."""

from course_utils.bank.families import after
from course_utils.bank.lesson_05.ratios import NOT_SQUARED, RATIO_INVERTED, RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists

_SECTION = "The same errors in another orchard"


def _two_orchards(draw: Draw) -> Givens | None:
    # The higher R² always goes with the wider spread; which has the smaller errors varies.
    low = draw.integer(30, 65)
    high = draw.integer(75, 96)
    narrow = draw.integer(4, 12)
    wide = draw.integer(13, 30)
    ratio = (100 - high) * wide**2 / ((100 - low) * narrow**2)
    if 0.7 < ratio < 1.4:
        return None
    (r2_a, spread_a), (r2_b, spread_b) = draw.shuffled([(low / 100, narrow), (high / 100, wide)])
    return {"r2_a": r2_a, "spread_a": spread_a, "r2_b": r2_b, "spread_b": spread_b}


def _five_harvests(draw: Draw) -> Givens | None:
    y = draw.integers(5, 30, 70)
    has_whole_mean = sum(y) % 5 == 0
    return {"y": y} if has_whole_mean and max(y) - min(y) >= 15 else None


def _second_orchard(factor: float) -> Twist:
    return Twist(
        "The model has the same RMSE in a second orchard. There, the standard deviation of the "
        f"harvests is {factor} times `spread`. What is the model's R² in the second orchard?",
        values={"baseline_rmse": f"{factor} * spread"},
    )


R2_FROM_SPREAD = Number(
    "r2_from_spread",
    title="From kilograms to R²",
    section=_SECTION,
    explorer="r2_areas",
    pencil=True,
    prompt="""
        In an orchard, a model's RMSE is `model_rmse` kg. The standard deviation of the actual
        harvests is `spread` kg. It was calculated with `y.std()`, which divides by $n$.
    """,
    sheet_task="What is the model's R²?",
    generate=lambda draw: {"model_rmse": draw.integer(3, 14), "spread": draw.integer(9, 20)},
    solution="""
        baseline_rmse = spread
        1 - (model_rmse / baseline_rmse) ** 2
    """,
    mistakes=after(
        "baseline_rmse = spread",
        [
            Mistake("rmse_ratio", "1 - model_rmse / baseline_rmse", NOT_SQUARED, near=False),
            Mistake("missing_one_minus", "(model_rmse / baseline_rmse) ** 2", RATIO_ONLY),
            Mistake("ratio_inverted", "1 - (baseline_rmse / model_rmse) ** 2", RATIO_INVERTED),
            shared(
                "misplaced_brackets",
                "(1 - model_rmse / baseline_rmse) ** 2",
                "You squared after subtracting from 1. Check which part of the formula is squared.",
            ),
            shared(
                "one_side_squared",
                "1 - model_rmse**2 / baseline_rmse",
                "You squared the RMSE but not the standard deviation. The two need the same units.",
            ),
            shared(
                "one_side_squared",
                "1 - model_rmse / baseline_rmse**2",
                "You squared the standard deviation but not the RMSE. The two need the same units.",
            ),
            Mistake(
                "ratio_only",
                "model_rmse / baseline_rmse",
                "This is the model's RMSE divided by the baseline's RMSE. Two more steps are needed.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.one_of(
            *map(_second_orchard, (0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 1.25, 1.5, 1.75, 2, 2.5))
        )
    ],
    hints=[
        "The standard deviation is the RMSE of a baseline that always predicts the mean.",
        "R² compares the two mean squared errors. It is 1 when the model's error is zero.",
    ],
    explanation="The same RMSE gives a higher R² where the harvests vary more, and a lower R² "
    "where they vary less.",
)
RMSE_LEFT_OVER = Number(
    "rmse_left_over",
    title="Read the advertisement",
    section="What R² compares",
    explorer="r2_areas",
    pencil=True,
    prompt="""
        An advertisement says that a model has an R² of `r2`. What is the model's RMSE, as a
        **percentage** (0 to 100) of a baseline's RMSE on the same rows?
    """,
    sheet_task="The baseline always predicts the mean.",
    generate=lambda draw: {"r2": draw.uniform(0.55, 0.97, 2)},
    solution="""
        baseline_r2 = 0
        share_of_squared_error = (1 - r2) / (1 - baseline_r2)
        100 * np.sqrt(share_of_squared_error)
    """,
    decimals=1,
    mistakes=after(
        "baseline_r2 = 0\nshare = (1 - r2) / (1 - baseline_r2)",
        [
            shared(
                "missing_root",
                "100 * share",
                "This compares the two squared errors. The question asks you to compare the RMSEs.",
                near=False,
            ),
            Mistake(
                "r2_as_accuracy",
                "100 * r2",
                "This is R² written as a percentage. First find the share of the squared error "
                "that the model still has.",
                near=False,
            ),
            Mistake(
                "missing_one_minus",
                "100 * np.sqrt(1 - share)",
                "This is the square root of the share of squared error that the model removed. "
                "Start from the share that remains.",
            ),
            shared(
                "misplaced_root",
                "100 * (1 - np.sqrt(r2))",
                "You took the square root of R² itself. Take the root of a ratio of squared errors.",
            ),
            Mistake(
                "reduction_for_remainder",
                "100 * (1 - np.sqrt(share))",
                "This is the percentage by which the RMSE fell. The question asks what percentage "
                "remains.",
            ),
            Mistake(
                "r2_squared_again",
                "100 * np.sqrt((1 - r2**2) / (1 - baseline_r2**2))",
                "You squared R². The ² is part of its name, so use the value as it is given.",
            ),
            shared("fraction_for_percent", "np.sqrt(share)"),
        ],
    ),
    twists=[
        twists.varying(
            "The baseline is an older model. On the same rows, its R² is {baseline_r2}.",
            baseline_r2=[hundredths / 100 for hundredths in range(10, 53, 3)],
        )
    ],
    hints=[
        "1 − R² is the model's squared error, divided by the squared error of predicting the mean.",
        "RMSE is the square root of MSE. So a ratio of RMSEs is the square root of a ratio of MSEs.",
    ],
    explanation="A high R² can still leave large errors. To have half the RMSE of the mean, a "
    "model needs an R² of 0.75.",
)
SMALLER_MISSES = Choice(
    "smaller_misses",
    title="Two orchards",
    section=_SECTION,
    explorer="r2_areas",
    level=2,
    pencil=True,
    prompt="""
        In orchard A, a model's R² is `r2_a`, and the harvests have a standard deviation of
        `spread_a` kg. In orchard B, its R² is `r2_b`, and the standard deviation is `spread_b` kg.
        In which orchard is the model's RMSE smaller?
    """,
    generate=_two_orchards,
    solution="""
        rmse_a = spread_a * np.sqrt(1 - r2_a)
        rmse_b = spread_b * np.sqrt(1 - r2_b)
        "A" if rmse_a < rmse_b else "B"
    """,
    options=[
        *(
            Option(
                orchard,
                f"in orchard {orchard}",
                "r2_across_data_sets",
                "The RMSE depends on both R² and the standard deviation. Calculate the RMSE in "
                "kilograms for each orchard, and then compare.",
            )
            for orchard in "AB"
        ),
        Option(
            "unknown",
            "it cannot be calculated from these numbers",
            "assumed_unknowable",
            "R² alone would not be enough. But the standard deviation gives you the baseline's RMSE.",
        ),
    ],
    hints=[
        "In each orchard, R² = 1 − (RMSE / standard deviation)².",
        "Rearrange that formula to get the RMSE from R² and the standard deviation.",
    ],
    explanation="RMSE = standard deviation × √(1 − R²). On different data sets, R² alone does not "
    "tell you where the errors are smaller.",
)
LARGEST_RMSE_ALLOWED = Number(
    "largest_rmse_allowed",
    title="What does the contract allow?",
    section=_SECTION,
    explorer="r2_areas",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        A grower will pay for a model only if it reaches an agreed R² on five test trees. Their
        actual harvests are `y`, in kg. What is the largest RMSE, in kg, that the model can have on
        these trees and still reach the agreed R²?
    """,
    sheet_task="The agreed R² is 0.9.",
    generate=_five_harvests,
    solution="""
        agreed_r2 = 0.9
        baseline_mse = np.mean((y - y.mean()) ** 2)
        largest_mse = (1 - agreed_r2) * baseline_mse
        np.sqrt(largest_mse)
    """,
    mistakes=after(
        "agreed_r2 = 0.9",
        [
            Mistake(
                "stopped_early",
                "y.std()",
                "This is the baseline's RMSE. Use the agreed R² to find how much smaller the model's "
                "RMSE must be.",
                near=False,
            ),
            shared(
                "missing_root",
                "(1 - agreed_r2) * y.var()",
                "This is the largest MSE, in kg². The question asks for the RMSE, in kg.",
            ),
            Mistake(
                "rmse_ratio",
                "(1 - agreed_r2) * y.std()",
                "You used 1 − R² as a ratio of two RMSEs. It is a ratio of squared errors.",
                near=False,
            ),
            Mistake(
                "missing_one_minus",
                "np.sqrt(agreed_r2) * y.std()",
                "You used R² as the share of squared error that remains. R² is the share that the "
                "model removes.",
            ),
            shared(
                "n_minus_one",
                "np.sqrt(1 - agreed_r2) * y.std(ddof=1)",
                "You divided the baseline's squared errors by n − 1. An MSE divides by n.",
            ),
            shared(
                "sum_for_mean",
                "np.sqrt((1 - agreed_r2) * y.var() * len(y))",
                "This is the square root of the total squared error. RMSE uses the mean.",
            ),
            Mistake(
                "r2_as_accuracy",
                "(1 - agreed_r2) * y.mean()",
                "You took a share of the mean harvest. R² compares errors with the baseline's "
                "errors, so find those first.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.varying(
            "The agreed R² is {agreed_r2}.",
            agreed_r2=[percent / 100 for percent in (*range(52, 77, 3), 83, 85, 87, 88, 93, 95)],
        )
    ],
    hints=[
        "First find the MSE of the baseline, which predicts the mean of `y` for every tree.",
        "The model's MSE can be at most (1 − R²) times the baseline's MSE.",
    ],
    explanation="An agreed R² does not decide the size of the errors. If the test trees varied more, "
    "the same contract would allow a larger RMSE.",
)
