"""From a client's need to the summary, and from the summary to the score."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_MAE = "np.mean(np.abs(e))"
_RMSE = "np.sqrt(np.mean(e**2))"
_PINBALL = "np.mean(np.maximum(quantile * e, (quantile - 1) * e))"
_ABOUT_PINBALL = ("quantile_flipped", "sum_for_mean", "edge_of_an_interval")


def _bags(draw: Draw) -> Givens:
    y_hat = draw.integers(6, 30, 60)
    errors = [*draw.integers(2, 1, 6), *draw.integers(4, -19, -5)]
    return {"y": [p + e for p, e in zip(y_hat, draw.shuffled(errors), strict=True)], "y_hat": y_hat}


def _after_errors(value: str) -> str:
    return f"e = y - y_hat\nquantile = 0.9\n{value}"


def _enough_on(percent: int) -> Twist:
    return Twist(
        f"The hospital needs the forecast to be enough on {percent}% of days.",
        values={"quantile": repr(percent / 100)},
    )


def _not_a_quantile(words: str, score: str, name: str, explanation: str) -> Twist:
    return Twist(
        words,
        values={"quantile": "None  # this need does not use pinball loss", "result": score},
        not_mistakes=(name, *_ABOUT_PINBALL),
        explanation=explanation,
    )


SCORE_FOR_THE_NEED = Number(
    "score_for_the_need",
    title="Choose the score, and compute it",
    section="First the summary, then the score",
    explorer="mostly_zeros",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `y` holds the bags of blood that a hospital used on six days, and `y_hat` holds the forecasts.
        Decide which summary the hospital needs. Then compute the score that is lowest at that summary:
        MAE, RMSE, or the mean pinball loss at a suitable quantile. Use pinball loss only for a quantile
        that is not the median.
    """,
    sheet_task="The hospital needs the forecast to be enough on 90% of days.",
    generate=_bags,
    solution=_after_errors(f"result = {_PINBALL}\nresult"),
    mistakes=[
        shared(
            "mae_instead",
            _after_errors(_MAE),
            "This is the MAE, which is lowest at the median. Is the median what the hospital needs?",
        ),
        shared(
            "rmse_instead",
            _after_errors(_RMSE),
            "This is the RMSE, which is lowest at the mean. Is the mean what the hospital needs?",
        ),
        shared(
            "mse_instead",
            _after_errors("np.mean(e**2)"),
            "This is the MSE, which is in squared units. It is not one of the three scores to choose from.",
        ),
        Mistake(
            "quantile_flipped",
            _after_errors(f"e = -e\n{_PINBALL}"),
            "Your two weights have changed places. The quantile is the weight of a forecast that is too "
            "low, and 1 minus the quantile is the weight of one that is too high.",
            near=False,
        ),
        shared("sum_for_mean", _after_errors(f"len(e) * {_PINBALL}")),
        Mistake(
            "edge_of_an_interval",
            _after_errors(f"q = (1 + quantile) / 2\n{_PINBALL.replace('quantile', 'q')}"),
            "Your quantile is the upper edge of a prediction interval, which leaves out days on both "
            "sides. Here only the days above the forecast are a problem.",
            near=False,
        ),
    ],
    hints=[
        "Totals need the mean. Equally often too high and too low needs the median. Enough on some share "
        "of days needs that quantile.",
        "Pinball loss at the quantile q is q for each unit too low, and 1 − q for each unit too high.",
    ],
    explanation="Enough on a share of the days means that quantile, and pinball loss is lowest there.",
    twists=[
        twists.one_of(
            _enough_on(55),
            _not_a_quantile(
                "The hospital needs the forecasts to add up to the right total for the year.",
                _RMSE,
                "rmse_instead",
                "Totals need the mean, and RMSE is lowest at the mean.",
            ),
            _not_a_quantile(
                "The hospital needs a forecast that is too high as often as it is too low.",
                _MAE,
                "mae_instead",
                "That describes the median, and MAE is lowest at the median.",
            ),
            *map(_enough_on, (60, 65, 70, 72, 75, 78, 80, 82, 85, 88, 92, 94, 95, 98, 99)),
        )
    ],
)
