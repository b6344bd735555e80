"""What MAE and RMSLE make of counts that are mostly zero."""

from course_utils.bank.lesson_12.lead_ups import MEDIAN_OF_SALES
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Construct,
    Draw,
    Givens,
    Mistake,
    Number,
    Requirement,
    Twist,
    twists,
)


def _spare_parts(draw: Draw) -> Givens:
    sold = draw.integers(draw.integer(3, 4), 1, 9)
    return {"y": draw.shuffled(sold + [0] * (10 - len(sold)))}


def _orders(draw: Draw) -> Givens:
    return {"y": draw.shuffled([0, 0, *draw.integers(3, 1, 9), draw.integer(20, 60)])}


def _stock_book(draw: Draw) -> Givens:
    days = draw.choice((7, 9, 11))
    most = draw.integer(5, 9)
    busy = days // 2
    return {"days": days, "total": most * busy - draw.integer(1, most - 1), "most": most}


_COSTS = "np.where(e > 0, shortfall * e, -e)"
_MEAN_COST = f"np.mean({_COSTS})"


def _both(score: str = _MEAN_COST, forecast: str = "np.mean(y)") -> str:
    """`score`, a formula in the residuals `e`, for a forecast of 0 and then for `forecast`."""
    return f"""\
shortfall = 1
scores = []
for forecast in (0, {forecast}):
    e = y - forecast
    scores.append({score})
scores"""


def _shortfall_costs(price: float) -> Twist:
    return Twist(
        f"The score is the mean cost of a day. Each part too few costs {price:g}, and each part too many "
        "costs 1.",
        values={"shortfall": repr(price)},
        explanation="A forecast of 0 is short whenever a part is sold. So the more a shortfall costs, "
        "the worse a forecast of 0 is, compared with the mean.",
    )


def _with_offset(value: str) -> str:
    return f"offset = 1\n{value}"


NOTHING_OR_THE_MEAN = Number(
    "nothing_or_the_mean",
    title="Nothing, or the mean?",
    section="Counts that are mostly zero",
    explorer="mostly_zeros",
    pencil=True,
    prompt="""
        `y` holds a garage's daily sales of one spare part. Give a list of two numbers. The first is the
        score of forecasting 0 every day. The second is the score of forecasting the mean of these sales
        every day. Do not round the mean to a whole number.
    """,
    sheet_task="The score is the MAE: each part too few costs 1, and each part too many costs 1.",
    generate=_spare_parts,
    solution=_both(),
    mistakes=[
        shared("rmse_instead", _both("np.sqrt(np.mean(e**2))")),
        shared("mse_instead", _both("np.mean(e**2)")),
        shared("sum_for_mean", _both(f"np.sum({_COSTS})")),
        shared("signed_residuals", _both("np.mean(e)")),
        shared("n_minus_one", _both(f"np.sum({_COSTS}) / (len(e) - 1)")),
        shared(
            "median_for_mean",
            _both(forecast="np.median(y)"),
            "Your second forecast is the median, which is 0 again. Use the mean.",
        ),
        Mistake(
            "zeros_dropped",
            "y = y[y > 0]\n" + _both(),
            "The days with no sale are left out. They had a forecast too, so include them.",
            near=False,
        ),
        Mistake(
            "mean_of_busy_days",
            _both(forecast="np.mean(y[y > 0])"),
            "Your second forecast is the mean of the days with a sale. The zeros count in a mean.",
        ),
        Mistake(
            "zeros_are_free",
            _both(f"np.sum({_COSTS}[y > 0]) / len(y)"),
            "The days with no sale add nothing to your second score. What is the error on those days?",
            near=False,
        ),
    ],
    hints=[
        "With a forecast of 0, each day's error is that day's sales.",
        "With the mean as the forecast, each day with no sale has an error too, as large as the mean.",
    ],
    explanation="When over half of the days are 0, no constant forecast has a lower MAE than 0 has.",
    twists=[
        twists.one_of(
            *map(
                _shortfall_costs,
                (1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 12, 15, 16, 19, 20),
            )
        )
    ],
)

RMSLE_BEST_CONSTANT = Number(
    "rmsle_best_constant",
    title="The best constant on a log scale",
    section="RMSLE and sMAPE",
    explorer="mostly_zeros",
    level=2,
    pencil=True,
    prompt="""
        `y` holds the number of items that a small web shop sold on each of a few days. You must
        forecast the same amount for every day, and it need not be a whole number. Which amount has the
        lowest score?
    """,
    sheet_task="The score is RMSLE: the RMSE of log(1 + y) against log(1 + forecast).",
    generate=_orders,
    solution=_with_offset("np.exp(np.mean(np.log(offset + y))) - offset"),
    mistakes=[
        Mistake(
            "mean_before_log",
            "np.mean(y)",
            "That is the plain mean, where RMSE is lowest. This score takes the logarithms first.",
            near=False,
        ),
        shared(
            "median_for_mean",
            "np.median(y)",
            "That is the median, where MAE is lowest. This score is an RMSE, on a log scale.",
        ),
        Mistake(
            "log_not_undone",
            _with_offset("np.mean(np.log(offset + y))"),
            "That is the best constant on the log scale. Convert it back to a number of items.",
        ),
        Mistake(
            "one_not_taken_off",
            _with_offset("np.exp(np.mean(np.log(offset + y)))"),
            "You undid the logarithm. But what was done to each value before the logarithm was taken?",
        ),
        Mistake(
            "zeros_dropped",
            "np.exp(np.mean(np.log(y[y > 0])))",
            "That is the geometric mean of the days with a sale. How does the score handle a zero?",
            near=False,
        ),
        Mistake(
            "mixed_log_bases",
            _with_offset("np.exp(np.mean(np.log10(offset + y))) - offset"),
            "You took logarithms to base 10, and `np.exp` undoes only the natural logarithm.",
        ),
        Mistake(
            "score_for_constant",
            _with_offset("np.std(np.log(offset + y))"),
            "That is the lowest score. Which forecast gets that score?",
        ),
        Mistake(
            "log_of_mean",
            _with_offset("np.log(offset + np.mean(y))"),
            "You averaged first and took the logarithm afterwards, and the result is not in items.",
            near=False,
        ),
    ],
    hints=[
        "The score is an RMSE of logarithms. Which constant has the lowest RMSE on that scale?",
        "Take the mean of the logarithms. Then undo the logarithm, and then undo the addition.",
    ],
    explanation="""
        The best constant is below the mean, so forecasts chosen by this score have a total that is too
        low. The larger the number that is added before the logarithm, the smaller this bias is.
    """,
    twists=[
        twists.varying(
            "The score is like RMSLE, with {offset} in place of the 1: it is the RMSE of log({offset} + y) "
            "against log({offset} + forecast).",
            offset=[0.1, 0.2, 0.25, 0.5, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25],
        )
    ],
)

NOTHING_WINS = Construct(
    "nothing_wins",
    title="Make 0 the best forecast",
    section="Counts that are mostly zero",
    explorer="mostly_zeros",
    level=3,
    lead_up=MEDIAN_OF_SALES,
    pencil=True,
    prompt="""
        A shop sold `total` parts over `days` days, and never more than `most` in one day. Invent a
        list of its daily sales, in whole numbers, for which forecasting 0 every day has a lower MAE
        than any other constant forecast.
    """,
    generate=_stock_book,
    solution="np.clip(total - most * np.arange(days), 0, most)",
    requirements=[
        Requirement(
            "not_counts",
            "(answer >= 0).all() and (answer == answer.round()).all()",
            "Sales are whole numbers, and none is below 0.",
            "np.full(days, total / days)",
        ),
        Requirement(
            "wrong_total",
            "answer.sum() == total",
            "Your days add up to {answer.sum():g}, and the shop sold {total:g}.",
            "np.zeros(days)",
        ),
        Requirement(
            "over_the_limit",
            "answer.max() <= most",
            "One of your days has {answer.max():g}, and no day had more than {most:g}.",
            "np.where(np.arange(days) == 0, total, 0)",
        ),
        Requirement(
            "median_not_zero",
            "np.median(answer) == 0",
            "Forecasting 0 has an MAE of {answer.mean():.2f}, but forecasting {np.median(answer):g} "
            "has {np.abs(answer - np.median(answer)).mean():.2f}. At which constant is MAE lowest?",
            "total // days + (np.arange(days) < total % days)",
        ),
    ],
    hints=[
        "MAE is lowest at the median. What must be true of the days for the median to be 0?",
        "Put the sales into as few days as the limit allows.",
    ],
    explanation="MAE is lowest at 0 if over half of the days are 0, however much is sold in total.",
)
