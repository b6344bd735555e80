"""The naive and the seasonal naive forecast, by hand."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _loaves(draw: Draw, days: int = 7) -> Givens:
    y = [draw.integer(45, 70)]
    for _ in range(days - 1):
        y += draw.near(y[-1:], 1, 9)
    return {"y": y}


def _quarters(draw: Draw) -> Givens:
    pattern = draw.shuffled([20, 35, 50, 70])
    return {"y": [pattern[quarter % 4] + quarter + draw.integer(0, 9) for quarter in range(10)]}


def _scored(value: str = "np.mean(np.abs(e))", e: str = "y[days] - y[days - horizon]") -> str:
    return f"horizon = 1\ndays = np.arange(horizon, len(y))\ne = {e}\n{value}"


def _backtest(horizon: int, tested: int) -> Twist:
    return Twist(
        f"The horizon is {horizon} days: each day's forecast is the number sold {horizon} days before. "
        f"Score only the last {tested} days in `y`.",
        values={"horizon": repr(horizon), "days": f"np.arange(len(y) - {tested}, len(y))"},
        not_mistakes=("wrapped_round", "wrong_lag"),
    )


YESTERDAY_MAE = Number(
    "yesterday_mae",
    title="Score the naive forecast",
    section="The baseline in time",
    explorer="horizon_and_season",
    pencil=True,
    prompt="""
        `y` holds the loaves that a bakery sold, day after day. Each evening, the baker makes a naive
        forecast: she repeats the number that she sold that day. What is the MAE of her forecasts?
    """,
    sheet_task="The horizon is 1 day. Score each day in `y` that has a forecast.",
    generate=_loaves,
    generate_for_twists=lambda draw: _loaves(draw, days=11),
    solution=_scored(),
    mistakes=[
        shared(
            "wrong_denominator",
            _scored("np.sum(np.abs(e)) / len(y)"),
            "You divide by the number of all the days. How many of the days are scored?",
        ),
        shared("signed_residuals", _scored("np.mean(e)")),
        shared("sum_for_mean", _scored("np.sum(np.abs(e))")),
        shared("rmse_instead", _scored("np.sqrt(np.mean(e**2))")),
        shared("mse_instead", _scored("np.mean(e**2)")),
        shared("median_for_mean", _scored("np.median(np.abs(e))")),
        shared("deviation_from_mean", _scored(e="y - np.mean(y)")),
        Mistake(
            "wrapped_round",
            _scored(e="y - np.roll(y, 1)"),
            "The first day is forecast from the last day, which was still in the future. As an index, "
            "position −1 is the last one. Leave out the first day.",
        ),
        Mistake(
            "origin_never_moves",
            _scored(e="y[days] - y[0]"),
            "Every day is forecast from the first day. The baker makes a new forecast each evening.",
            near=False,
        ),
        Mistake(
            "wrong_lag",
            _scored(e="y[2:] - y[:-2]"),
            "Each forecast is copied from two days before. Which is the last known day?",
        ),
    ],
    hints=[
        "Write the sales in a row. Under each day that you score, write its forecast.",
        "If `days` holds the positions to score, their forecasts are `y[days - horizon]`.",
    ],
    explanation="Each error of the naive forecast is the change in sales since the origin.",
    twists=[
        twists.one_of(
            *(_backtest(horizon, tested) for horizon in (2, 3, 4, 5) for tested in (3, 4, 5, 6))
        )
    ],
)

NEXT_SIX_QUARTERS = Number(
    "next_six_quarters",
    title="Repeat the last season",
    section="Seasons",
    explorer="horizon_and_season",
    pencil=True,
    prompt="""
        `y` holds a shop's sales of tents, for each quarter (three months) up to the present. The
        pattern repeats every year. Give the seasonal naive forecasts for the next six quarters, as a list.
    """,
    generate=_quarters,
    solution="last_year = y[-4:]\nnp.concatenate([last_year, last_year[:2]])",
    decimals=0,
    mistakes=[
        Mistake(
            "season_ignored",
            "np.full(6, y[-1])",
            "That is the plain naive forecast. It repeats one quarter, and loses the pattern.",
            near=False,
        ),
        Mistake(
            "mean_for_naive",
            "np.full(6, np.mean(y))",
            "That is the training mean, which has no pattern in it.",
            near=False,
        ),
        Mistake(
            "horizon_for_season",
            "y[-6:]",
            "You went back six quarters, so each forecast comes from the wrong time of year.",
            near=False,
        ),
        Mistake(
            "oldest_season",
            "np.resize(y[:4], 6)",
            "These come from the oldest year. Which four quarters are the last known?",
            near=False,
        ),
        Mistake(
            "season_backwards",
            "np.resize(y[-4:][::-1], 6)",
            "The last year is copied in reverse order. Which quarter was a year before the next one?",
        ),
        Mistake(
            "wrong_lag",
            "np.resize(y[-5:-1], 6)",
            "Each forecast is copied from a quarter too early. Count back four from the next one.",
        ),
        Mistake(
            "wrong_season",
            "np.resize(y[-3:], 6)",
            "This repeats every three values. A quarter has three months, but how many make a year?",
            near=False,
        ),
        Mistake(
            "one_season_only",
            "y[-4:]",
            "That covers one year. After that year, which known values can you copy?",
        ),
    ],
    hints=[
        "The season is four quarters long. The next quarter copies the one four steps before it.",
        "The fifth quarter ahead cannot copy the first, which is not known yet. Copy from two "
        "years before it.",
    ],
    explanation="At every horizon, the forecast is the last known value for that quarter of the year.",
)
