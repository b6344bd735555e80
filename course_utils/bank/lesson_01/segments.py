"""The bias of some of the rows."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_SEGMENT = "The segment is the days whose **forecast** is {} loaves."
_MASKS = "e = y - y_hat\nchosen = y_hat > 50\nchosen_by_sales = y > 50"


def _eight_days(draw: Draw) -> Givens:
    # One forecast between each two limits, so that each task selects other days.
    forecasts = draw.shuffled([limit + draw.integer(1, 3) for limit in range(38, 70, 4)])
    return {"y": draw.near(forecasts, 1, 12), "y_hat": forecasts}


def _segment(condition: str, mask: str) -> Twist:
    """`mask` has {0} for the array that is compared."""
    return Twist(
        _SEGMENT.format(condition),
        values={"chosen": mask.format("y_hat"), "chosen_by_sales": mask.format("y")},
    )


_ABOVE = [_segment(f"above {limit}", f"{{0}} > {limit}") for limit in (46, 54, 58, 62)]
_BELOW = [_segment(f"below {limit}", f"{{0}} < {limit}") for limit in (46, 50, 54, 58, 62)]
_BETWEEN = [
    _segment(f"between {low} and {high}", f"({{0}} > {low}) & ({{0}} < {high})")
    for low in (42, 46, 50, 54)
    for high in range(low + 12, 70, 4)
]

_MISTAKES = [
    Mistake(
        "every_day_used",
        "np.mean(e)",
        "That is the mean residual of all eight days. Select the days of the segment first.",
        near=False,
    ),
    Mistake(
        "segment_by_sales",
        "np.mean(e[chosen_by_sales])",
        "You selected the days by their sales. Check whether the segment is defined by the sales "
        "or by the forecasts.",
        near=False,
    ),
    Mistake(
        "other_segment",
        "np.mean(e[~chosen])",
        "That is the mean residual of the days outside the segment. Check the direction of your "
        "comparison.",
        near=False,
    ),
    Mistake(
        "divided_by_every_day",
        "np.sum(e[chosen]) / len(e)",
        "You added up the right days, but divided by eight. Count only the days that you used.",
    ),
    Mistake(
        "sales_for_residuals",
        "np.mean(y[chosen])",
        "That is the mean of the sales in the segment. Calculate the residuals first.",
        near=False,
    ),
    shared("wrong_sign", "-np.mean(e[chosen])"),
    shared("sum_for_mean", "np.sum(e[chosen])"),
    shared(
        "mae_instead",
        "np.mean(np.abs(e[chosen]))",
        "That is the mean absolute error of the segment. To measure bias, keep the signs.",
    ),
]

_MEAN_OF_THE_MASK = Mistake(
    "mean_of_the_mask",
    "np.mean(chosen)",
    "That is the mean of the mask, which is the share of the days that are in the segment. Use the "
    "mask to select residuals, and take the mean of those.",
    near=False,
)

BIAS_ON_SOME_DAYS = Number(
    "bias_on_some_days",
    title="The bias of one segment",
    section="Bias in one segment",
    explorer="cancelling_residuals",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `y` holds the loaves sold on eight days, and `y_hat` the forecasts. The owner suspects that
        one segment of the days has its own bias. What is the mean residual of that segment?
    """,
    sheet_task=_SEGMENT.format("above 50"),
    generate=_eight_days,
    solution="""
        e = y - y_hat
        chosen = y_hat > 50
        np.mean(e[chosen])
    """,
    decimals=1,
    mistakes=after(_MASKS, [*_MISTAKES, _MEAN_OF_THE_MASK]),
    twists=[twists.one_of(*_ABOVE, *_BELOW, *_BETWEEN)],
    hints=[
        "Use `y_hat` to find the days that are in the segment. In NumPy, a comparison gives a "
        "Boolean mask, and `&` joins two comparisons that are each in round brackets.",
        "Take the mean of those days' residuals, with their signs. In NumPy, `e[mask]` keeps "
        "those residuals.",
    ],
    explanation="""
        Select the rows first, and then take the mean of their residuals. A segment's bias can be
        very different from the bias of all the rows.
    """,
)
