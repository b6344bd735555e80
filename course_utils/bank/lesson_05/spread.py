"""R², RMSE and the target's spread: any two give the third."""

from course_utils.bank.lesson_05.records import in_other_units, squared_instead
from course_utils.bank.lesson_05.slips import NOT_SQUARED, RATIO_INVERTED, RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists
from course_utils.marking.twist import TwistMaker


def _two_orchards(draw: Draw) -> Givens | None:
    # The higher R² always goes with the wider spread; which has the smaller misses varies.
    low, high = draw.integer(30, 65), draw.integer(75, 96)
    narrow, wide = draw.integer(4, 12), draw.integer(13, 30)
    ratio = (100 - high) * wide**2 / ((100 - low) * narrow**2)
    if 0.7 < ratio < 1.4:
        return None
    (r2_a, spread_a), (r2_b, spread_b) = draw.shuffled([(low / 100, narrow), (high / 100, wide)])
    return {"r2_a": r2_a, "spread_a": spread_a, "r2_b": r2_b, "spread_b": spread_b}


_SQUARES = [
    squared_instead("model_rmse", "MSE"),
    squared_instead("spread", "variance"),
    *(
        Twist(
            f"By mistake, `{name}` holds {total}, over {n} trees. Convert it first.",
            disguise=f"{name} = {n} * {name}**2",
            prepare=f"{name} = np.sqrt({name} / {n})",
        )
        for name, total in (("model_rmse", "SS_res"), ("spread", "SS_tot"))
        for n in (5, 12)
    ),
]
_UPDATES = [
    Twist(
        f"An update then cuts the model's squared error by {percent}%. Answer for the updated model.",
        prepare=f"r2 = 1 - {1 - percent / 100:g} * (1 - r2)",
    )
    for percent in (20, 30, 40, 60)
]
_SMALLER_MISSES = [
    Twist(
        f"An update then makes every miss {percent}% smaller. Answer for the updated model.",
        finish=f"answer * {1 - percent / 100:g}",
    )
    for percent in (15, 25, 35, 45)
]
_RIVALS = [
    Twist(
        "Compare with the RMSE of an older model instead of the mean's. On the same rows, its R² "
        f"is {old}.",
        finish=f"answer / np.sqrt(1 - {old})",
    )
    for old in (0.2, 0.3, 0.4, 0.5)
]


def _printed_high(name: str) -> TwistMaker:
    words = f"`{name}` was misprinted: the true value is {{0}} kg lower."
    return twists.shifted([name], words, (2, 3, 4, 5))


def _printed_low(name: str) -> TwistMaker:
    words = f"`{name}` was misprinted: the true value is {{0}} higher."
    return twists.shifted([name], words, (-0.1, -0.15, -0.2, -0.25))


R2_FROM_SPREAD = Number(
    "r2_from_spread",
    title="From kilograms to R²",
    section="The same misses in another orchard",
    explorer="r2_areas",
    pencil=True,
    prompt="""
        On a set of trees, a model's RMSE is `model_rmse`. The standard deviation of the actual
        harvests (`y.std()`, which divides by $n$) is `spread`. What is the model's R²?
    """,
    generate=lambda draw: {"model_rmse": draw.integer(3, 14), "spread": draw.integer(9, 20)},
    solution="1 - (model_rmse / spread) ** 2",
    mistakes=[
        Mistake("rmse_ratio", "1 - model_rmse / spread", NOT_SQUARED, near=False),
        Mistake("missing_one_minus", "(model_rmse / spread) ** 2", RATIO_ONLY),
        Mistake("ratio_inverted", "1 - (spread / model_rmse) ** 2", RATIO_INVERTED),
        shared(
            "misplaced_brackets",
            "(1 - model_rmse / spread) ** 2",
            "You squared after subtracting from 1. It is the errors that are squared.",
        ),
        shared("one_side_squared", "1 - model_rmse**2 / spread", "Only the RMSE is squared here."),
        shared(
            "one_side_squared", "1 - model_rmse / spread**2", "Only the spread is squared here."
        ),
        Mistake(
            "ratio_only",
            "model_rmse / spread",
            "That is the ratio of the two RMSEs, which is the first of three steps.",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(*_SQUARES),
        in_other_units("model_rmse", "spread"),
        _printed_high("spread"),
        twists.shifted(
            ["model_rmse"],
            "The model has since been refitted, which lowered its RMSE by {0} kg. Give its new R².",
            (1, 2, 3, 4),
        ),
    ],
    hints=[
        "The spread is the RMSE of a baseline that always predicts the mean.",
        "R² compares the two mean squared errors, and is 1 when the model's is zero.",
    ],
    explanation="The same RMSE would score higher on more varied trees, and lower on similar ones.",
)
RMSE_LEFT_OVER = Number(
    "rmse_left_over",
    title="Read the brochure",
    section="What R² compares",
    explorer="r2_areas",
    pencil=True,
    prompt="""
        A brochure says that a model has an R² of `r2`. On the same rows, what is the model's
        RMSE as a **percentage** (0 to 100) of the RMSE of always predicting the mean?
    """,
    generate=lambda draw: {"r2": draw.uniform(0.55, 0.97, 2)},
    solution="100 * np.sqrt(1 - r2)",
    decimals=1,
    mistakes=[
        shared(
            "missing_root",
            "100 * (1 - r2)",
            "That is the percentage of the squared error. The question is about RMSE.",
            near=False,
        ),
        Mistake(
            "r2_as_accuracy",
            "100 * r2",
            "That is R² as a percentage: the share of squared error that was removed.",
            near=False,
        ),
        Mistake(
            "missing_one_minus",
            "100 * np.sqrt(r2)",
            "That is the root of the share that was removed. Start from the share that is left.",
        ),
        shared(
            "misplaced_root",
            "100 * (1 - np.sqrt(r2))",
            "You took the root of R² itself. Which quantity is a ratio of squared errors?",
        ),
        Mistake(
            "reduction_for_remainder",
            "100 * (1 - np.sqrt(1 - r2))",
            "That is how much the RMSE fell by. The question asks how much of it is left.",
        ),
        Mistake(
            "r2_squared_again",
            "100 * np.sqrt(1 - r2**2)",
            "You squared `r2`. The ² is part of its name, and it needs no more squaring.",
        ),
        shared("fraction_for_percent", "np.sqrt(1 - r2)"),
    ],
    twists=[
        twists.one_of(*_UPDATES),
        twists.one_of(*_SMALLER_MISSES),
        twists.one_of(*_RIVALS),
        _printed_low("r2"),
    ],
    hints=[
        "What share of the baseline's squared error does the model still have?",
        "RMSE is the root of MSE, so a ratio of RMSEs is the root of a ratio of MSEs.",
    ],
    explanation="R² sounds better than the misses feel: it takes 0.75 just to halve the RMSE.",
)
SMALLER_MISSES = Choice(
    "smaller_misses",
    title="Two orchards",
    section="The same misses in another orchard",
    explorer="r2_areas",
    level=2,
    pencil=True,
    prompt="""
        A model scores an R² of `r2_a` in orchard A, where the harvests have a standard deviation
        of `spread_a` kg. In orchard B it scores `r2_b`, and the standard deviation is
        `spread_b` kg. In which orchard is its RMSE smaller?
    """,
    generate=_two_orchards,
    solution="""
        rmse_a, rmse_b = spread_a * np.sqrt(1 - r2_a), spread_b * np.sqrt(1 - r2_b)
        "A" if rmse_a < rmse_b else "B"
    """,
    options=[
        *(
            Option(
                orchard,
                f"in orchard {orchard}",
                "r2_across_data_sets",
                "Neither R² nor the spread settles this alone. Turn each pair into kilograms.",
            )
            for orchard in "AB"
        ),
        Option(
            "unknown",
            "it cannot be worked out from these numbers",
            "assumed_unknowable",
            "R² alone would not be enough, but you also have each baseline's RMSE.",
        ),
    ],
    twists=[
        _printed_high("spread_a"),
        _printed_high("spread_b"),
        _printed_low("r2_a"),
        _printed_low("r2_b"),
        in_other_units("spread_a", "spread_b"),
        twists.one_of(
            squared_instead("spread_a", "variance"), squared_instead("spread_b", "variance")
        ),
    ],
    hints=[
        "R² = 1 − (RMSE / spread)², in each orchard separately.",
        "Rearrange that to get the RMSE from R² and the spread.",
    ],
    explanation="RMSE = spread × √(1 − R²). Across data sets, R² alone cannot rank the misses.",
)
