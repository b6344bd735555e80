"""The constants that the two losses choose, and what another constant costs."""

from course_utils.bank.lesson_03 import waits
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Construct, Draw, Givens, Mistake, Number, Requirement, twists

BEST_CONSTANTS = Number(
    "best_constants",
    title="Two notices for one counter",
    section="The best constant",
    explorer="best_constant",
    pencil=True,
    prompt="""
        `y` holds some waits, in minutes. Give a list of two numbers: first the constant
        prediction with the lowest **MSE**, then the one with the lowest **MAE**.
    """,
    generate=lambda draw: {"y": waits.skewed(draw, 7)},
    solution="[np.mean(y), np.median(y)]",
    decimals=1,
    mistakes=[
        Mistake(
            "losses_swapped",
            "[np.median(y), np.mean(y)]",
            "Each constant is matched with the other's metric. Which loss feels the long wait?",
            near=False,
        ),
        waits.unsorted_median("[np.mean(y), y[3]]"),
        shared(
            "mean_for_median",
            "[np.mean(y), np.mean(y)]",
            "The first is right, but another constant has a lower MAE.",
        ),
        shared(
            "median_for_mean",
            "[np.median(y), np.median(y)]",
            "The second is right, but another constant has a lower MSE.",
        ),
        Mistake(
            "median_off_by_one",
            "[np.mean(y), np.sort(y)[4]]",
            "Your second number has four waits below it and two above. Python counts from 0.",
        ),
        Mistake(
            "midrange_for_median",
            "[np.mean(y), (y.min() + y.max()) / 2]",
            "Your second number is halfway between the extremes. Count the rows on each side.",
        ),
        Mistake(
            "midrange_for_mean",
            "[(y.min() + y.max()) / 2, np.median(y)]",
            "Your first number is halfway between the extremes. Every wait pulls, not just two.",
        ),
        Mistake(
            "score_for_constant",
            "[np.var(y), np.mean(np.abs(y - np.median(y)))]",
            "These are the lowest scores. The question asks which predictions earn them.",
            near=False,
        ),
        shared("n_minus_one", "[np.sum(y) / 6, np.median(y)]"),
    ],
    twists=[
        twists.entered_twice("y"),
        twists.trial_rows("y"),
        twists.missing_code("y"),
        twists.slipped_point("y"),
        twists.capped("y", (30, 35, 40, 45, 50)),
        waits.timed_too_long("y"),
    ],
    hints=[
        "Under one loss the residuals must cancel. Under the other, the head count must.",
        "You need the mean and the median. Sort the waits before you look for the middle.",
    ],
    explanation="The mean minimises MSE and the median MAE. A long wait lifts only the mean.",
)


def _spread_and_constant(draw: Draw) -> Givens:
    centre = draw.integer(18, 40)
    c = centre + draw.choice((-1, 1)) * draw.integer(3, 9)
    return {"mean": centre, "variance": draw.integer(30, 150), "c": c}


MSE_OF_A_CONSTANT = Number(
    "mse_of_a_constant",
    title="MSE without the data",
    section="Squared loss, proved",
    explorer="best_constant",
    level=2,
    pencil=True,
    prompt=r"""
        You are told only the `mean` of some waits, in minutes, and their `variance`,
        $\frac{1}{n}\sum (y_i - \bar y)^2$. A model predicts the constant `c` for all of them.
        What is its MSE?
    """,
    generate=_spread_and_constant,
    solution="(mean - c) ** 2 + variance",
    decimals=0,
    mistakes=[
        Mistake(
            "bias_left_out",
            "variance",
            "That is the MSE of a model that predicts the mean. This one predicts c.",
            near=False,
        ),
        Mistake(
            "variance_left_out",
            "(mean - c) ** 2",
            "That would be the MSE if every wait were equal to the mean.",
            near=False,
        ),
        Mistake(
            "bias_not_squared",
            "abs(mean - c) + variance",
            "You added minutes to minutes squared. Look at the term that has c in it.",
        ),
        Mistake(
            "signed_bias_added",
            "variance - abs(mean - c)",
            "No constant can score below the variance. A signed bias has gone in unsquared.",
        ),
        Mistake(
            "bias_subtracted",
            "variance - (mean - c) ** 2",
            "No constant can score below the variance. Missing the mean has a cost.",
        ),
        Mistake(
            "variance_squared",
            "(mean - c) ** 2 + variance**2",
            "You squared the variance, which is already in minutes squared.",
        ),
        shared(
            "misplaced_brackets",
            "mean**2 - c**2 + variance",
            "You squared the mean and c separately, and then subtracted.",
        ),
        shared("rmse_instead", "np.sqrt((mean - c) ** 2 + variance)"),
    ],
    twists=[
        twists.shifted(
            ["mean"],
            "`mean` and `variance` come from records in which every wait is {0} minutes too long. "
            "Give the MSE on the true waits.",
            (2, 3, 4, 5, 6),
        ),
        twists.shifted(
            ["c"],
            "`c` includes a safety margin of {0} minutes. Score the model without it.",
            (2, 3, 4, 5, 7),
        ),
        twists.scaled(
            ["variance"],
            "Whoever worked out `variance` added up the squares for all {0} waits, and forgot to "
            "divide. Finish the job first.",
            (8, 12, 20, 25, 40),
        ),
        twists.other_units(["c"], "minutes", {"seconds": 60}),
    ],
    hints=[
        "The MSE of a constant has two parts, and only one depends on c.",
        "One part is the variance. The other comes from the bias, the mean minus c.",
    ],
    explanation="MSE = bias² + variance. The variance is the part that no constant can remove.",
)


WAITS_TO_ORDER = Construct(
    "waits_to_order",
    title="Two answers, made to order",
    section="Two right answers",
    explorer="skewed_waits",
    level=2,
    pencil=True,
    prompt="""
        Make up a list of five waits in minutes, none of them negative, for which the constant
        with the lowest MAE is `by_mae` and the constant with the lowest MSE is `by_mse`.
    """,
    generate=lambda draw: {"by_mae": draw.integer(12, 24), "by_mse": draw.integer(26, 40)},
    solution="""
        others = [by_mae - 2, by_mae - 1, by_mae, by_mae + 1]
        [*others, 5 * by_mse - sum(others)]
    """,
    requirements=[
        Requirement(
            "negative_wait",
            "answer.min() >= 0",
            "Nobody can wait {answer.min():g} minutes.",
            counterexample="[-1, 0, by_mae, by_mae, 5 * by_mse - 2 * by_mae + 1]",
        ),
        Requirement(
            "losses_swapped",
            "abs(np.median(answer) - by_mse) + abs(answer.mean() - by_mae) >= 0.01",
            "Your waits have the two constants the other way round.",
            counterexample="[0, 5 * by_mae - 3 * by_mse, by_mse, by_mse, by_mse]",
        ),
        Requirement(
            "median_misplaced",
            "abs(np.median(answer) - by_mae) < 0.005",
            "On your waits, MAE is lowest at {np.median(answer):g}.",
            counterexample="[by_mse] * 5",
        ),
        Requirement(
            "mean_misplaced",
            "abs(answer.mean() - by_mse) < 0.005",
            "MAE is lowest in the right place, but MSE is lowest at {answer.mean():g}.",
            counterexample="[by_mae] * 5",
        ),
    ],
    twists=[
        twists.shifted(
            ["by_mae"], "`by_mae` was copied out {0} too high. Correct it first.", (2, 3, 4, 5)
        ),
        twists.shifted(
            ["by_mse"], "`by_mse` was copied out {0} too low. Correct it first.", (-2, -3, -4, -5)
        ),
        twists.shifted(
            ["by_mae", "by_mse"],
            "Both constants include {0} minutes that every customer spends paying. List the waits "
            "without those minutes.",
            (2, 3, 4, 5, 6),
        ),
        twists.other_units(["by_mse"], "minutes", {"seconds": 60}),
    ],
    hints=[
        "Put the middle wait in place first. What must all five add up to?",
        "The longest wait can grow as much as you like without moving the median.",
    ],
    explanation="One long wait sets the mean and leaves the median alone. That is skew.",
)
