"""Telling the two losses apart by the constants that they lead to."""

from statistics import mean, median

from course_utils.bank.lesson_03 import waits
from course_utils.marking.kinds import Choice, Draw, Givens, Option, twists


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
    section="A tug of war",
    explorer="best_constant",
    pencil=True,
    prompt="""
        Some recorded waits are corrected, from `before` to `after`. You find the best constant
        prediction again, once by MSE and once by MAE. Which of the two constants changes?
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
            "That is what happens when one extreme value moves outwards. Is that all that "
            "changed? Compare the totals, and the middle values.",
        ),
        Option(
            "mae",
            "only the best constant by MAE",
            "assumed_only_median_moves",
            "That needs a new middle value and the same total as before. Check both.",
        ),
        Option(
            "both",
            "both of them",
            "assumed_both_move",
            "A wait can change without moving the middle value, and two changes can cancel.",
        ),
        Option(
            "neither",
            "neither of them",
            "assumed_neither_moves",
            "That needs the same total and the same middle value as before. Check both.",
        ),
    ],
    twists=[
        twists.slipped_point("before"),
        twists.slipped_point("after"),
        twists.entered_twice("after"),
        twists.missing_code("after"),
        waits.timed_too_long("before"),
    ],
    hints=[
        "The best constant by MSE is the mean, and by MAE it is the median.",
        "Work out both, before and after.",
    ],
    explanation="The mean follows the total. The median follows the value in the middle.",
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
    title="What was it trained on?",
    section="Training and scoring",
    explorer="best_constant",
    level=2,
    pencil=True,
    prompt="""
        A constant model was trained on the waits `y`, and predicts `learned` (rounded to two
        decimals). The report on it quotes only its MAE. Which loss does this constant minimise
        on `y`?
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
            "Squared loss has exactly one best constant. Work it out, and compare.",
        ),
        Option(
            "absolute",
            "absolute loss",
            "metric_taken_for_loss",
            "The metric in a report says nothing about training. Count the waits on each side.",
        ),
        Option(
            "neither",
            "each loss has a better constant than this",
            "minimiser_missed",
            "Check the mean. And with six rows, is `np.median` the only constant with the "
            "lowest MAE?",
        ),
    ],
    twists=[
        twists.trial_rows("y"),
        twists.missing_code("y"),
        twists.slipped_point("y"),
        waits.timed_too_long("y"),
        twists.shifted(
            ["learned"],
            "A safety margin of {0} minutes was added to `learned` after training. Take it off "
            "first.",
            (2, 3, 4, 5, 6),
        ),
    ],
    hints=[
        "Ignore the report. Compare `learned` with the mean, and with the sorted waits.",
        "A constant minimises absolute loss if at most half the rows lie on each side of it.",
    ],
    explanation="""
        Only the mean minimises squared loss, while anything between the middle two waits
        minimises absolute loss. The reported metric has no say.
    """,
)
