"""δ has units, and comes from the size of an ordinary error."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, twists

_MAD = "np.median(np.abs(e - np.median(e)))"


def _residuals_with_a_lunch(draw: Draw) -> Givens:
    return {"e": draw.shuffled([*draw.integers(6, -7, 9), draw.integer(40, 90)])}


HUBER_IN_SECONDS = Number(
    "huber_in_seconds",
    title="Change the unit of time",
    section="Choosing δ",
    explorer="huber_threshold",
    pencil=True,
    prompt="""
        With times in minutes and δ = `delta`, a model's mean Huber loss is `loss`. The times and
        the predictions are now converted to a smaller unit. Give a list of two numbers:

        1. the new δ, which must be the same length of time as before
        2. the new mean loss, with that δ
    """,
    sheet_task="The times are now in seconds, and 1 minute is 60 seconds.",
    generate=lambda draw: {"delta": draw.integer(2, 9), "loss": draw.integer(10, 40)},
    solution="""
        factor = 60
        [factor * delta, factor**2 * loss]
    """,
    decimals=0,
    mistakes=after(
        "factor = 60",
        [
            Mistake(
                "loss_units_not_squared",
                "[factor * delta, factor * loss]",
                "Your δ is right, but you converted the loss as if it were a time. Look at ½e²: "
                "what units does the loss have?",
            ),
            Mistake(
                "loss_taken_as_unitless",
                "[factor * delta, loss]",
                "Your δ is right, but the loss also has units. Calculate ½e² for an error of one "
                "minute, in both units.",
                near=False,
            ),
            *(
                Mistake(
                    "delta_taken_as_unitless",
                    f"[delta, factor**{power} * loss]",
                    "You did not change δ. It is compared with the residuals, so it needs their units.",
                    near=False,
                )
                for power in (0, 1, 2)
            ),
            Mistake(
                "delta_units_squared",
                "[factor**2 * delta, factor**2 * loss]",
                "Your loss is right, but you converted δ as if it were a squared time. δ is "
                "compared with |e|.",
            ),
            Mistake(
                "conversion_inverted",
                "[delta / factor, loss / factor**2]",
                "You divided. In a smaller unit, the same length of time is a larger number.",
            ),
        ],
    ),
    twists=[
        twists.varying(
            "The new unit is one step of a digital timer, and 1 minute is {factor} units.",
            factor=[3, 4, 5, 6, 8, 10, 12, 15, 20, 24, 25, 30, 40, 50, 100],
        )
    ],
    hints=[
        "Every residual is multiplied by the same factor. What must happen to δ?",
        "Multiply both e and δ by that factor in ½e² and in δ(|e| − ½δ). How does each piece change?",
    ],
    explanation="δ has the target's units. The loss has those units squared, as MSE does.",
)
USUAL_DELTA = Number(
    "usual_delta",
    title="Choose δ from the residuals",
    section="Choosing δ",
    explorer="three_lines",
    level=2,
    pencil=True,
    prompt="""
        `e` holds the residuals of a first fit to trip times. Their robust standard deviation is
        1.4826 times their median absolute deviation (MAD). Use it to choose δ, and give δ in minutes.
    """,
    sheet_task="Set δ to 1.345 times the robust standard deviation.",
    generate=_residuals_with_a_lunch,
    solution="""
        multiple = 1.345
        distances = np.abs(e - np.median(e))
        robust_sd = 1.4826 * np.median(distances)
        multiple * robust_sd
    """,
    mistakes=after(
        "multiple = 1.345",
        [
            Mistake(
                "uncentred",
                "multiple * 1.4826 * np.median(np.abs(e))",
                "You measured the distances from zero. The MAD measures them from the median residual.",
            ),
            shared(
                "mean_for_median",
                "multiple * 1.4826 * np.median(np.abs(e - e.mean()))",
                "You measured the distances from the mean, which the outlier has moved. Use a "
                "robust centre.",
            ),
            *(
                shared(
                    "mean_for_median",
                    f"multiple * 1.4826 * np.mean(np.abs(e - {centre}))",
                    "You took the mean of the distances, so the outlier makes δ too large. Check "
                    "what the M in MAD stands for.",
                )
                for centre in ("np.median(e)", "e.mean()")
            ),
            *(
                Mistake(
                    "ordinary_sd",
                    f"{factor} * e.std(ddof={ddof})",
                    "You used the ordinary standard deviation, which the outlier makes too large. "
                    "Start from the MAD.",
                    near=False,
                )
                for factor, ddof in (("multiple", 0), ("multiple", 1), ("multiple * 1.4826", 0))
            ),
            Mistake(
                "mad_not_scaled",
                f"multiple * {_MAD}",
                "You multiplied the MAD itself. Turn it into a robust standard deviation first.",
            ),
            Mistake(
                "stopped_early",
                f"1.4826 * {_MAD}",
                "This is the robust standard deviation. One more step is needed.",
            ),
            Mistake("stopped_early", _MAD, "This is the MAD. Two more steps are needed."),
            shared(
                "signed_residuals",
                "0",
                "You get 0 if the differences from the median keep their signs. A distance is "
                "never negative.",
            ),
        ],
    ),
    twists=[
        twists.varying(
            "This company sets δ to {multiple} times the robust standard deviation.",
            multiple=[0.7, 0.8, 0.9, 1.1, 1.2, 1.6, 1.7, 1.8, 1.9, 2.1, 2.2, 2.3, 2.5, 2.8, 3],
        )
    ],
    hints=[
        "Find the median residual. Then find each residual's distance from that median.",
        "The MAD is the median of those distances. Multiply it by both factors.",
    ],
    explanation="If the outlier were ten times as large, this δ would not change.",
)
