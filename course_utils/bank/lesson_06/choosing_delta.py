"""δ has units, and comes from the size of an ordinary miss."""

from course_utils.bank.lesson_06.timers import in_ticks
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Draw,
    Givens,
    Mistake,
    Number,
    Twist,
    twists,
)

_MAD = "np.median(np.abs(e - np.median(e)))"


def _misses_with_a_lunch(draw: Draw) -> Givens:
    return {"e": draw.shuffled([*draw.integers(6, -7, 9), draw.integer(40, 90)])}


_TICKS = [
    Twist(
        f"The newest timers count {k} ticks a second. Go one step further, and give both numbers "
        "for times in ticks.",
        finish=f"[answer[0] * {k}, answer[1] * {k}**2]",
    )
    for k in (2, 4, 5, 10)
]
_TOTALS = [
    Twist(
        f"There were {n} trips. For the second number, give their total loss in place of the mean.",
        finish=f"[answer[0], answer[1] * {n}]",
    )
    for n in (12, 15, 25, 30, 40)
]
_MARGINS = [
    Twist(
        f"To leave a margin, the firm makes its δ {percent}% larger than this rule gives. Give the "
        "firm's δ.",
        finish=f"answer * {1 + percent / 100:g}",
    )
    for percent in (10, 20, 30, 40, 60)
]

HUBER_IN_SECONDS = Number(
    "huber_in_seconds",
    title="From minutes to seconds",
    section="Choosing δ",
    explorer="huber_threshold",
    pencil=True,
    prompt="""
        With times in minutes and δ = `delta`, a model's mean Huber loss is `loss`. The times
        and predictions are now converted to seconds. Give a list of two numbers: the δ that
        keeps the changeover at the same length of time, and the mean loss with that δ.
    """,
    generate=lambda draw: {"delta": draw.integer(2, 9), "loss": draw.integer(10, 40)},
    solution="[60 * delta, 60**2 * loss]",
    decimals=0,
    mistakes=[
        Mistake(
            "loss_units_not_squared",
            "[60 * delta, 60 * loss]",
            "The δ is right. In each piece of the loss, how many lengths of time are multiplied?",
        ),
        Mistake(
            "loss_taken_as_unitless",
            "[60 * delta, loss]",
            "The δ is right, but the loss has units too. Try ½e² on a miss of one minute.",
            near=False,
        ),
        *(
            Mistake(
                "delta_taken_as_unitless",
                f"[delta, {factor} * loss]",
                "δ is compared with the residuals, so it has to be in their units.",
                near=False,
            )
            for factor in (1, 60, 3600)
        ),
        Mistake(
            "delta_units_squared",
            "[3600 * delta, 3600 * loss]",
            "The loss is right, but δ is compared with |e|, not with its square.",
        ),
        Mistake(
            "conversion_inverted",
            "[delta / 60, loss / 3600]",
            "A length of time is a larger number in seconds than in minutes.",
        ),
    ],
    twists=[
        twists.one_of(*_TICKS),
        twists.one_of(*_TOTALS),
        twists.scaled(
            ["loss"],
            "By mistake, `loss` was logged as the total over {0} trips. Turn it into the mean first.",
            (8, 16, 20, 50),
        ),
        twists.shifted(
            ["delta"],
            "`delta` was copied wrongly: the δ that gave this loss is {0} lower.",
            (1, 2, 3, 4),
        ),
        twists.shifted(
            ["loss"],
            "`loss` is from before the model was refitted, which lowered it by {0}. Use the new loss.",
            (3, 5, 6, 8),
        ),
    ],
    hints=[
        "Every residual becomes 60 times as large. What must δ do to keep up?",
        "Put 60e and 60δ into ½e² and into δ(|e| − ½δ). What factor comes out of both?",
    ],
    explanation="δ has the target's units and the loss has their square, as MSE does.",
)
USUAL_DELTA = Number(
    "usual_delta",
    title="Choose δ from the residuals",
    section="Choosing δ",
    explorer="three_lines",
    level=2,
    pencil=True,
    prompt="""
        `e` holds the residuals of a first fit to trip times. Set δ to 1.345 robust standard
        deviations, where a robust standard deviation is 1.4826 times the residuals' median
        absolute deviation (MAD). What is δ, in minutes?
    """,
    generate=_misses_with_a_lunch,
    solution=f"""
        mad = {_MAD}
        1.345 * 1.4826 * mad
    """,
    mistakes=[
        Mistake(
            "uncentred",
            "1.345 * 1.4826 * np.median(np.abs(e))",
            "You measured distances from zero. The MAD measures them from the residuals' centre.",
        ),
        shared(
            "mean_for_median",
            "1.345 * 1.4826 * np.median(np.abs(e - e.mean()))",
            "You measured distances from the mean, which the outlier has dragged away.",
        ),
        *(
            shared(
                "mean_for_median",
                f"1.345 * 1.4826 * np.mean(np.abs(e - {centre}))",
                "You took the mean of the distances, so the outlier inflates δ.",
            )
            for centre in ("np.median(e)", "e.mean()")
        ),
        *(
            Mistake(
                "ordinary_sd",
                f"{factor} * e.std(ddof={ddof})",
                "That uses the ordinary standard deviation, which the outlier inflates.",
                near=False,
            )
            for factor, ddof in (("1.345", 0), ("1.345", 1), ("1.345 * 1.4826", 0))
        ),
        Mistake(
            "mad_not_scaled",
            f"1.345 * {_MAD}",
            "That is 1.345 MADs. A robust standard deviation is larger than a MAD.",
        ),
        Mistake(
            "stopped_early",
            f"1.4826 * {_MAD}",
            "That is the robust standard deviation. One step is left.",
        ),
        Mistake("stopped_early", _MAD, "That is the MAD. Two steps are left."),
        shared(
            "signed_residuals",
            "0",
            "Deviations from the median have a median of zero, unless you drop their signs.",
        ),
    ],
    twists=[
        twists.one_of(*_MARGINS),
        twists.missing_code("e"),
        twists.trial_rows("e"),
        twists.slipped_point("e"),
        in_ticks("e"),
    ],
    hints=[
        "Find the median residual, and then each residual's distance from it.",
        "The MAD is the median of those distances. Both factors multiply it.",
    ],
    explanation="The outlier could be ten times as large, and this δ would not change.",
)
