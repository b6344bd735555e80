"""What MAE and RMSLE make of counts that are mostly zero."""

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
    days, most = draw.choice((7, 9, 11)), draw.integer(5, 9)
    busy = days // 2
    return {"days": days, "total": most * busy - draw.integer(1, most - 1), "most": most}


def _both(score: str, forecast: str = "np.mean(y)") -> str:
    """`score`, a formula in the residuals `e`, for a forecast of 0 and then for `forecast`."""
    return f"[{score} for e in (y - 0, y - {forecast})]"


_MAE = "np.mean(np.abs(e))"
_RETURNS = Twist(
    "A negative value in `y` is a day with a return and no sale. Count it as 0.",
    "y[np.argmin(y)] = -3",
    "y = np.maximum(y, 0)",
)
_ZEROS_LEFT_OFF = [
    Twist(
        f"`y` leaves out {words} more days, on which the count was 0. Put them in.",
        prepare=f"y = np.append(y, [0] * {count})",
    )
    for count, words in ((2, "two"), (3, "three"), (4, "four"), (5, "five"))
]

NOTHING_OR_THE_MEAN = Number(
    "nothing_or_the_mean",
    title="Nothing, or the mean?",
    section="Counts that are mostly zero",
    explorer="mostly_zeros",
    pencil=True,
    prompt="""
        `y` holds a garage's daily sales of one spare part. Give a list of two numbers: the MAE of
        forecasting 0 every day, and then the MAE of forecasting the mean of these sales every day.
    """,
    generate=_spare_parts,
    solution="[np.mean(np.abs(y - 0)), np.mean(np.abs(y - np.mean(y)))]",
    mistakes=[
        shared("rmse_instead", _both("np.sqrt(np.mean(e**2))")),
        shared("mse_instead", _both("np.mean(e**2)")),
        shared("sum_for_mean", _both("np.sum(np.abs(e))")),
        shared("signed_residuals", _both("np.mean(e)")),
        shared("n_minus_one", _both("np.sum(np.abs(e)) / (len(e) - 1)")),
        shared(
            "median_for_mean",
            _both(_MAE, "np.median(y)"),
            "Your second forecast is the median, which is 0 again.",
        ),
        Mistake(
            "zeros_dropped",
            "y = y[y > 0]\n" + _both(_MAE),
            "The days with no sale are left out. They were forecast too.",
            near=False,
        ),
        Mistake(
            "mean_of_busy_days",
            _both(_MAE, "np.mean(y[y > 0])"),
            "Your second forecast is the mean of the days with a sale. The zeros count in a mean.",
        ),
        Mistake(
            "zeros_are_free",
            _both("np.sum(np.abs(e[y > 0])) / len(y)"),
            "The mean is charged nothing on days with no sale. How far out is it on those days?",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(_RETURNS, *_ZEROS_LEFT_OFF),
        twists.missing_code("y"),
        twists.trial_rows("y"),
        twists.entered_twice("y"),
        twists.capped("y", (4, 5, 6)),
        twists.scaled(
            ["y"], "`y` holds takings, at {0} dollars a part. Turn it into parts.", (7, 12, 15)
        ),
    ],
    hints=[
        "Against a forecast of 0, each day's miss is that day's sales.",
        "Against the mean, the days with no sale are misses too, each the size of the mean.",
    ],
    explanation="With over half of the days at zero, no constant has a lower MAE than 0 has.",
)

RMSLE_BEST_CONSTANT = Number(
    "rmsle_best_constant",
    title="The forecast that RMSLE likes",
    section="RMSLE and sMAPE",
    explorer="mostly_zeros",
    level=2,
    pencil=True,
    prompt="""
        `y` holds the number of items that a small web shop sold on each of a few days. You must
        forecast the same amount for every day, and it need not be whole. Which amount has the lowest
        RMSLE?
    """,
    generate=_orders,
    solution="np.exp(np.mean(np.log(1 + y))) - 1",
    mistakes=[
        Mistake(
            "mean_before_log",
            "np.mean(y)",
            "That is the plain mean, which RMSE likes. RMSLE averages after taking the logs.",
            near=False,
        ),
        shared("median_for_mean", "np.median(y)", "That is the median, which MAE likes."),
        Mistake(
            "log_not_undone",
            "np.mean(np.log1p(y))",
            "That is the best constant on the log scale. The forecast must be in items.",
        ),
        Mistake(
            "one_not_taken_off",
            "np.exp(np.mean(np.log1p(y)))",
            "You undid the log, but something was done to each value before the log was taken.",
        ),
        Mistake(
            "zeros_dropped",
            "np.exp(np.mean(np.log(y[y > 0])))",
            "That is the geometric mean of the days with a sale. How does RMSLE cope with a zero?",
            near=False,
        ),
        Mistake(
            "mixed_log_bases",
            "np.expm1(np.mean(np.log10(1 + y)))",
            "You took logs to base 10, and `np.exp` undoes only the natural log.",
        ),
        Mistake(
            "score_for_constant",
            "np.std(np.log1p(y))",
            "That is the lowest RMSLE. Which forecast gets it?",
        ),
        Mistake(
            "log_of_mean",
            "np.log1p(np.mean(y))",
            "You averaged first and took the log afterwards, and the result is not in items.",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(_RETURNS, *_ZEROS_LEFT_OFF),
        twists.missing_code("y"),
        twists.entered_twice("y"),
        twists.slipped_point("y"),
        twists.capped("y", (10, 12, 15, 18)),
        twists.shifted(
            ["y"], "Each value in `y` includes {0} test orders. Take them off.", (2, 3, 5)
        ),
    ],
    hints=[
        "RMSLE is the RMSE of log(1 + y). Which constant has the lowest RMSE on that scale?",
        "Take the mean of the logs, and then undo both steps, the last one first.",
    ],
    explanation="It is well below the mean, so forecasts chosen by RMSLE add up to too little.",
)

NOTHING_WINS = Construct(
    "nothing_wins",
    title="Make nothing the best forecast",
    section="Counts that are mostly zero",
    explorer="mostly_zeros",
    level=3,
    pencil=True,
    prompt="""
        A shop sold `total` parts over `days` days, and never more than `most` in one day. Make up a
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
            "has {np.abs(answer - np.median(answer)).mean():.2f}. Which constant does MAE like best?",
            "total // days + (np.arange(days) < total % days)",
        ),
    ],
    twists=[
        twists.shifted(
            ["total"],
            "`total` includes {0} parts that were never sold. Take them off.",
            range(2, 9),
        ),
        twists.shifted(
            ["total"], "`total` leaves out {0} parts sold for cash. Add them.", range(-7, -1)
        ),
        twists.shifted(
            ["days"], "The shop was shut on {0} of the `days`. List only the others.", (2, 3, 4, 5)
        ),
        twists.scaled(
            ["total"], "`total` is in dollars, at {0} a part. Turn it into parts.", (4, 5, 8, 20)
        ),
    ],
    hints=[
        "MAE is lowest at the median. What must be true of the days for the median to be 0?",
        "Pack the sales into as few days as the limit allows.",
    ],
    explanation="MAE's favourite depends on how many days are zero, and not on how much is sold.",
)
