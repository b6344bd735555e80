"""The constants that the two losses choose, and what another constant costs."""

from course_utils.bank.lesson_03 import waits
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Construct, Draw, Givens, Mistake, Number, Requirement, twists

BEST_CONSTANTS = Number(
    "best_constants",
    title="The best constant for each metric",
    section="The best constant",
    explorer="best_constant",
    pencil=True,
    prompt="""
        `y` holds some waits, in minutes. Give a list of two numbers: first the constant
        prediction with the lowest **MSE**, then the constant prediction with the lowest **MAE**.
    """,
    generate=lambda draw: {"y": waits.skewed(draw, 7)},
    solution="[np.mean(y), np.median(y)]",
    decimals=1,
    mistakes=[
        Mistake(
            "losses_swapped",
            "[np.median(y), np.mean(y)]",
            "You matched each constant with the other metric. Under which loss does the long "
            "wait pull harder than the other waits?",
            near=False,
        ),
        waits.unsorted_median("[np.mean(y), y[3]]"),
        shared(
            "mean_for_median",
            "[np.mean(y), np.mean(y)]",
            "Your first number is right, but another constant has a lower MAE. Count the waits "
            "on each side of your second number.",
        ),
        shared(
            "median_for_mean",
            "[np.median(y), np.median(y)]",
            "Your second number is right, but another constant has a lower MSE. Check whether the "
            "residuals from your first number add up to zero.",
        ),
        Mistake(
            "median_off_by_one",
            "[np.mean(y), np.sort(y)[4]]",
            "Your second number has four waits below it and two above it. If you used a position "
            "in the sorted waits, remember that Python counts from 0.",
        ),
        Mistake(
            "midrange_for_median",
            "[np.mean(y), (y.min() + y.max()) / 2]",
            "Your second number is halfway between the shortest and the longest wait. Count the "
            "waits on each side of it.",
        ),
        Mistake(
            "midrange_for_mean",
            "[(y.min() + y.max()) / 2, np.median(y)]",
            "Your first number is halfway between the shortest and the longest wait. The MSE "
            "depends on every wait, so use all of them.",
        ),
        Mistake(
            "score_for_constant",
            "[np.var(y), np.mean(np.abs(y - np.median(y)))]",
            "These are the lowest MSE and the lowest MAE. Give the predictions that have these "
            "scores.",
            near=False,
        ),
        shared(
            "n_minus_one",
            "[np.sum(y) / 6, np.median(y)]",
            "Your first number is the total divided by 6. Count the waits again.",
        ),
    ],
    hints=[
        "Under one loss, the residuals must add up to zero. Under the other loss, equally many "
        "waits must be on each side.",
        "You need the mean and the median. Sort the waits before you look for the middle one.",
    ],
    explanation="""
        The mean minimises MSE, and the median minimises MAE. One very long wait pulls the mean
        above the median.
    """,
)


def _spread_and_constant(draw: Draw) -> Givens:
    centre = draw.integer(18, 40)
    c = centre + draw.choice((-1, 1)) * draw.integer(3, 9)
    return {"mean": centre, "variance": draw.integer(30, 150), "c": c}


MSE_OF_A_CONSTANT = Number(
    "mse_of_a_constant",
    title="MSE without the data",
    section="Variance and standard deviation",
    explorer="best_constant",
    level=2,
    pencil=True,
    prompt=r"""
        You know only the `mean` of some waits, in minutes, and their `variance`,
        $\frac{1}{n}\sum (y_i - \bar y)^2$. A model predicts the constant `c` for all of the waits.
        What is the model's MSE?
    """,
    generate=_spread_and_constant,
    solution="(mean - c) ** 2 + variance",
    decimals=0,
    mistakes=[
        Mistake(
            "bias_left_out",
            "variance",
            "That is the MSE of a model that predicts the mean. This model predicts `c`, so it "
            "also has a bias.",
            near=False,
        ),
        Mistake(
            "variance_left_out",
            "(mean - c) ** 2",
            "That would be the MSE if every wait were equal to the mean. Include the spread of the "
            "waits too.",
            near=False,
        ),
        Mistake(
            "bias_not_squared",
            "abs(mean - c) + variance",
            "You added the size of the bias, in minutes, to the variance, in minutes squared. "
            "Both parts need the same units.",
        ),
        Mistake(
            "signed_bias_added",
            "variance - abs(mean - c)",
            "Your answer is the variance minus the size of the bias. No constant has an MSE below "
            "the variance. Check the sign and the units of the bias term.",
        ),
        Mistake(
            "bias_subtracted",
            "variance - (mean - c) ** 2",
            "You subtracted the squared bias. Does a bias make the MSE lower or higher?",
        ),
        Mistake(
            "variance_squared",
            "(mean - c) ** 2 + variance**2",
            "You squared the variance, which is already in minutes squared.",
        ),
        shared(
            "misplaced_brackets",
            "mean**2 - c**2 + variance",
            "You squared `mean` and `c` separately, and then subtracted. Find the bias first.",
        ),
        shared(
            "rmse_instead",
            "np.sqrt((mean - c) ** 2 + variance)",
            "That is the RMSE. The question asks for the MSE, in minutes squared.",
        ),
    ],
    hints=[
        "The MSE of a constant has two parts, and only one part depends on c.",
        "One part is the variance. The other part comes from the bias, which is the mean minus c.",
    ],
    explanation="MSE = bias² + variance. The variance is the part that no constant can remove.",
)


WAITS_TO_ORDER = Construct(
    "waits_to_order",
    title="Invent waits with two best constants",
    section="Two right answers",
    explorer="skewed_waits",
    level=2,
    pencil=True,
    prompt="""
        Invent a list of waits in minutes. On your waits, the constant with the lowest MAE must be
        `by_mae`, and the constant with the lowest MSE must be `by_mse`. Waits may be equal to each
        other, but no wait may be negative.
    """,
    sheet_task="Your list must have 5 waits.",
    generate=lambda draw: {"by_mae": draw.integer(12, 24), "by_mse": draw.integer(26, 40)},
    solution="""
        count = 5
        others = [by_mae] * (count - 1)  # a list times a number repeats the list
        longest = count * by_mse - sum(others)
        np.append(others, longest)
    """,
    requirements=[
        Requirement(
            "negative_wait",
            "answer.min() >= 0",
            "One of your waits is {answer.min():g} minutes. Make every wait 0 or more.",
            counterexample="count = 5\n[-1] + [by_mae] * (count - 1)",
        ),
        Requirement(
            "losses_swapped",
            "abs(np.median(answer) - by_mse) + abs(answer.mean() - by_mae) >= 0.01",
            "On your waits, MAE is lowest at `by_mse` and MSE is lowest at `by_mae`. Check which "
            "constant each loss finds.",
            counterexample="""
                count = 5
                half = count // 2
                short = (count * by_mae - (half + 1) * by_mse) / half
                [short] * half + [by_mse] * (half + 1)
            """,
        ),
        Requirement(
            "median_misplaced",
            "abs(np.median(answer) - by_mae) < 0.005",
            "On your waits, MAE is lowest at {np.median(answer):g}, and not at {by_mae:g}. Sort "
            "your waits, and see which wait decides this.",
            counterexample="count = 5\n[by_mse] * count",
        ),
        Requirement(
            "mean_misplaced",
            "abs(answer.mean() - by_mse) < 0.005",
            "MAE is lowest in the right place, but MSE is lowest at {answer.mean():g}, and not at "
            "{by_mse:g}. What must your waits add up to?",
            counterexample="count = 5\n[by_mae] * count",
        ),
    ],
    twists=[
        twists.varying(
            "Your list must have {count} waits.", count=[21, 3, 7, 19, 9, 11, 17, 13, 15]
        )
    ],
    hints=[
        "Choose the middle wait first. Then work out what all the waits must add up to.",
        "You can make the longest wait as long as you like, and the median does not change.",
    ],
    explanation="""
        One long wait can raise the mean and leave the median unchanged. The more waits there are,
        the longer that one wait must be.
    """,
)
