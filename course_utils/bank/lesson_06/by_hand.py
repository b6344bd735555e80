"""Four rows' Huber losses, with a pencil."""

from course_utils.bank.lesson_06.pieces import ROW_MISTAKES, pieces
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _four_residuals(draw: Draw) -> Givens:
    delta = draw.integer(3, 6)
    small = [draw.integer(1, delta - 1), -draw.integer(1, delta - 1)]
    large = [delta + draw.integer(2, 9), -delta - draw.integer(2, 9)]
    return {"e": draw.shuffled([*small, *large]), "delta": delta}


def _costs_more(trips: str, side: str, test: str, weight: float) -> Twist:
    return Twist(
        f"{trips} trips cost this company more. Where the residual is {side}, multiply the Huber "
        f"loss by {weight}. Leave the other losses as they are.",
        finish=f"answer * np.where({test}, {weight}, 1)",
        not_mistakes=("number_for_array",),
        explanation="The size of the error chooses the piece, and its sign chooses the cost.",
    )


_WEIGHTS = (1.5, 2, 2.5, 3, 4, 5, 6, 8)

FOUR_HUBER_LOSSES = Number(
    "four_huber_losses",
    title="Four losses",
    section="A loss in two pieces",
    explorer="huber_threshold",
    pencil=True,
    prompt="""
        `e` holds a model's residuals on a few trips, in minutes. Calculate the Huber loss of each
        residual, with δ = `delta`. Give the losses in the same order, as a list or an array.
    """,
    generate=_four_residuals,
    solution="""
        size = np.abs(e)
        curved = size**2 / 2
        straight = delta * (size - delta / 2)
        np.where(size <= delta, curved, straight)
    """,
    decimals=1,
    mistakes=[
        *ROW_MISTAKES,
        Mistake(
            "plain_squares",
            "e**2",
            "These are the squared errors. Huber loss has two pieces, so compare each error with δ "
            "first.",
            near=False,
        ),
        Mistake(
            "slope_for_loss",
            "np.clip(e, -delta, delta)",
            "You calculated the pulls, which are the slopes of the loss. Calculate the loss itself.",
            near=False,
        ),
        Mistake(
            "number_for_array",
            f"np.mean({pieces()})",
            "This is the mean of the four losses. Give each loss separately.",
        ),
    ],
    twists=[
        twists.one_of(
            *(_costs_more("Late", "positive", "e > 0", weight) for weight in _WEIGHTS),
            *(_costs_more("Early", "negative", "e < 0", weight) for weight in _WEIGHTS),
        )
    ],
    hints=[
        "For each residual, first decide whether its size, |e|, is within δ or beyond δ.",
        "Within δ, the Huber loss is ½e². Beyond δ, it is δ(|e| − ½δ).",
    ],
    explanation="The size of the error chooses the piece. The sign does not change the Huber loss.",
)
