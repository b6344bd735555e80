"""Huber loss with a pencil: four rows' losses, and the constant whose pulls balance."""

from course_utils.bank.lesson_06.pieces import ROW_SLIPS, pieces
from course_utils.bank.lesson_06.timers import late_stop
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_ORDINARY = "np.sort(times)[:4]"


def _four_residuals(draw: Draw) -> Givens:
    delta = draw.integer(3, 6)
    small = [draw.integer(1, delta - 1), -draw.integer(1, delta - 1)]
    large = [delta + draw.integer(2, 9), -delta - draw.integer(2, 9)]
    return {"e": draw.shuffled([*small, *large]), "delta": delta}


def _route(draw: Draw) -> Givens | None:
    usual, delta = draw.integer(18, 40), draw.integer(3, 7)
    ordinary = draw.integers(4, usual - 3, usual + 3)
    best = (sum(ordinary) + delta) / 4
    if any(abs(time - best) >= delta for time in ordinary):
        return None
    return {"times": draw.shuffled([*ordinary, usual + draw.integer(40, 80)]), "delta": delta}


def _weighted(side: str, test: str, weight: int) -> Twist:
    return Twist(
        f"Trips with a {side} residual matter more: multiply their losses by {weight}.",
        finish=f"answer * np.where({test}, {weight}, 1)",
    )


FOUR_HUBER_LOSSES = Number(
    "four_huber_losses",
    title="Four losses",
    section="A loss in two pieces",
    explorer="huber_threshold",
    pencil=True,
    prompt="""
        `e` holds a model's residuals on a few trips, in minutes. Give the Huber loss of each, with
        δ = `delta`, in order, as a list or an array.
    """,
    generate=_four_residuals,
    solution=pieces(),
    decimals=1,
    mistakes=[
        *ROW_SLIPS,
        Mistake(
            "slope_for_loss",
            "np.clip(e, -delta, delta)",
            "These are the pulls: the slopes of the loss, not its values.",
            near=False,
        ),
        Mistake(
            "number_for_array",
            f"np.mean({pieces()})",
            "That is the mean of the four losses. Give them one by one.",
        ),
    ],
    twists=[
        late_stop("e"),
        twists.slipped_point("e"),
        twists.missing_code("e"),
        twists.shifted(
            ["delta"], "`delta` is last year's δ. Use this year's, which is {0} lower.", (1, 2, 3)
        ),
        twists.one_of(
            *(
                _weighted(side, test, weight)
                for side, test in (("positive", "e > 0"), ("negative", "e < 0"))
                for weight in (2, 3, 4)
            )
        ),
    ],
    hints=[
        "For each residual, first decide whether its size is within δ.",
        "Within δ the loss is ½e². Beyond, it is δ(|e| − ½δ).",
    ],
    explanation="The size of the miss picks the piece. Its sign never matters.",
)
BEST_HUBER_CONSTANT = Number(
    "best_huber_constant",
    title="Balance the pulls",
    section="A loss in two pieces",
    explorer="huber_threshold",
    level=3,
    pencil=True,
    prompt="""
        `times` holds the minutes recorded for rides of one route. Which single prediction for all
        of them has the smallest mean Huber loss, with δ = `delta`?
    """,
    generate=_route,
    solution=f"""
        # The four ordinary trips pull with their residuals, and the long one with δ.
        ordinary = {_ORDINARY}
        (ordinary.sum() + delta) / 4
    """,
    mistakes=[
        Mistake(
            "mean_instead",
            "times.mean()",
            "That is the mean, where the long trip pulls with its whole residual.",
            near=False,
        ),
        Mistake(
            "median_instead",
            "np.median(times)",
            "That is the median, where every trip pulls equally. Add up Huber's pulls there.",
            near=False,
        ),
        Mistake(
            "large_misses_dropped",
            f"{_ORDINARY}.mean()",
            "That leaves the long trip out. Huber caps its pull, but does not remove it.",
            near=False,
        ),
        Mistake(
            "pull_not_shared",
            f"{_ORDINARY}.mean() + delta",
            "That moves by the whole of δ, but four trips pull back at once.",
        ),
        shared(
            "wrong_sign",
            f"{_ORDINARY}.mean() - delta / 4",
            "The shift has the right size, but the long trip pulls the prediction up.",
        ),
        shared(
            "wrong_denominator",
            f"({_ORDINARY}.sum() + delta) / 5",
            "You divided by 5. How many of the pulls change when the prediction moves?",
        ),
        Mistake(
            "pull_shared_by_five",
            f"{_ORDINARY}.mean() + delta / 5",
            "You shared δ among five trips. How many of them pull back?",
        ),
        Mistake(
            "loss_for_prediction",
            f"e = times - ({_ORDINARY}.sum() + delta) / 4\nnp.mean({pieces()})",
            "That is the smallest mean loss. The question asks which prediction achieves it.",
            near=False,
        ),
    ],
    twists=[
        late_stop("times"),
        twists.entered_twice("times"),
        twists.trial_rows("times"),
        twists.slipped_point("times"),
        twists.shifted(
            ["delta"],
            "`delta` is last year's δ. Use this year's, which is {0} lower.",
            (1, 2, 3, 4),
        ),
    ],
    hints=[
        "At the best prediction c, the five pulls add up to zero.",
        "The long trip is far beyond δ, so its pull is exactly δ. Each other pull is time − c.",
        "Solve for c, and check that the four ordinary misses really are within δ.",
    ],
    explanation="It is the mean of the ordinary trips plus δ / 4, however long the long trip was.",
)
