"""Telling the two losses apart by the constants that they lead to."""

from statistics import mean, median

from course_utils.bank.lesson_03 import waits
from course_utils.marking.kinds import Choice, Draw, Givens, Option


def _corrected_waits(draw: Draw) -> Givens | None:
    before = sorted(waits.skewed(draw, 5))
    step = draw.integer(1, 3)
    changes = draw.choice(
        [
            (0, 0, 0, 0, 10 * step),
            (-step, 0, 0, 0, step),
            (0, 0, step, 0, -step),
            (0, 0, step, 0, 10 * step),
        ]
    )
    after = [wait + change for wait, change in zip(before, changes, strict=True)]
    return {"before": before, "after": after} if after == sorted(after) else None


WHICH_CONSTANT_MOVES = Choice(
    "which_constant_moves",
    title="After a correction",
    section="How each row pulls on the prediction",
    explorer="best_constant",
    pencil=True,
    prompt="""
        `before` holds some recorded waits, and `after` holds the same waits after a correction.
        For each list, find the best constant prediction by MSE and the best constant prediction by
        MAE. Which of the two constants does the correction change?
    """,
    generate=_corrected_waits,
    solution="""
        mean_moves = np.mean(before) != np.mean(after)
        median_moves = np.median(before) != np.median(after)
        if_mean_moves = "both" if median_moves else "mse"
        if_mean_stays = "mae" if median_moves else "neither"
        if_mean_moves if mean_moves else if_mean_stays
    """,
    options=[
        Option(
            "mse",
            "only the best constant by MSE",
            "assumed_only_mean_moves",
            "That would need a new total, and the same middle value as before. Compare the totals "
            "of the two lists, and then their middle values.",
        ),
        Option(
            "mae",
            "only the best constant by MAE",
            "assumed_only_median_moves",
            "That would need a new middle value, and the same total as before. Compare the totals "
            "of the two lists, and then their middle values.",
        ),
        Option(
            "both",
            "both of them",
            "assumed_both_move",
            "A wait can change without changing the middle value, and two changes can cancel in "
            "the total. Check the totals and the middle values separately.",
        ),
        Option(
            "neither",
            "neither of them",
            "assumed_neither_moves",
            "That would need the same total and the same middle value as before. Check both.",
        ),
    ],
    hints=[
        "The best constant by MSE is the mean, and by MAE it is the median.",
        "Calculate the mean and the median of each list.",
    ],
    explanation="""
        The mean changes when the total changes. The median changes when the middle value changes.
    """,
)


def _trained_constant(draw: Draw) -> Givens | None:
    y = waits.skewed(draw, 6)
    low, high = sorted(y)[2:4]
    if high - low < 3 or mean(y) < high + 3:
        return None
    inside = low + 1
    learned = draw.choice([round(mean(y), 2), inside, high + 1])
    return {"y": y, "learned": learned} if inside != median(y) else None


LOSS_BEHIND_THE_CONSTANT = Choice(
    "loss_behind_the_constant",
    title="Which loss trained this model?",
    section="Training and scoring",
    explorer="best_constant",
    level=2,
    pencil=True,
    prompt="""
        A constant model was trained on the waits `y`, and predicts `learned` (rounded to two
        decimals). A report on the model gives only its MAE. Which loss does this constant
        minimise on `y`?
    """,
    generate=_trained_constant,
    solution="""
        low, high = np.sort(y)[2:4]
        is_mean, is_median = abs(learned - np.mean(y)) < 0.01, low <= learned <= high
        "squared" if is_mean else "absolute" if is_median else "neither"
    """,
    options=[
        Option(
            "squared",
            "squared loss",
            "not_the_mean",
            "Squared loss has exactly one best constant. Calculate it, and compare it with `learned`.",
        ),
        Option(
            "absolute",
            "absolute loss",
            "metric_taken_for_loss",
            "The metric in a report does not tell you how the model was trained. Count the waits "
            "on each side of `learned`.",
        ),
        Option(
            "neither",
            "neither: for each loss, another constant is better",
            "minimiser_missed",
            "Compare `learned` with the mean. Then count the waits on each side of `learned`: with "
            "six rows, more than one constant can have the lowest MAE.",
        ),
    ],
    hints=[
        "Ignore the report. Compare `learned` with the mean, and with the sorted waits.",
        "A constant minimises absolute loss if at most half of the rows are on each side of it.",
    ],
    explanation="""
        Only the mean minimises squared loss. Every value between the two middle waits minimises
        absolute loss. The metric in the report has no effect on training.
    """,
)
