"""The naive and the seasonal naive forecast, by hand."""

from course_utils.bank.lesson_12 import series_twists
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, twists


def _loaves(draw: Draw) -> Givens:
    y = [draw.integer(45, 70)]
    for _ in range(6):
        y += draw.near(y[-1:], 1, 9)
    return {"y": y}


def _quarters(draw: Draw) -> Givens:
    pattern = draw.shuffled([20, 35, 50, 70])
    return {"y": [pattern[quarter % 4] + quarter + draw.integer(0, 9) for quarter in range(10)]}


_MISSES = "e = y[1:] - y[:-1]\n"

YESTERDAY_MAE = Number(
    "yesterday_mae",
    title="Score the naive forecast",
    section="The baseline in time",
    explorer="horizon_and_season",
    pencil=True,
    prompt="""
        `y` holds the loaves that a bakery sold, day after day. Each evening the baker forecasts that
        tomorrow will be the same as today. What is the MAE of those forecasts, over the days in `y`
        that have one?
    """,
    generate=_loaves,
    solution=_MISSES + "np.mean(np.abs(e))",
    mistakes=[
        shared(
            "wrong_denominator",
            _MISSES + "np.sum(np.abs(e)) / len(y)",
            "You divide by the number of days. How many of them have a forecast?",
        ),
        shared("signed_residuals", _MISSES + "np.mean(e)"),
        shared("sum_for_mean", _MISSES + "np.sum(np.abs(e))"),
        shared("rmse_instead", _MISSES + "np.sqrt(np.mean(e**2))"),
        shared("mse_instead", _MISSES + "np.mean(e**2)"),
        shared("median_for_mean", _MISSES + "np.median(np.abs(e))"),
        shared("deviation_from_mean", "np.mean(np.abs(y - np.mean(y)))"),
        Mistake(
            "wrapped_round",
            "np.mean(np.abs(y - np.roll(y, 1)))",
            "The first day is forecast from the last, which was still to come. In Python, "
            "position −1 is the end.",
        ),
        Mistake(
            "origin_never_moves",
            "np.mean(np.abs(y[1:] - y[0]))",
            "Every day is forecast from the first. The baker makes a new forecast each evening.",
            near=False,
        ),
        Mistake(
            "wrong_lag",
            "np.mean(np.abs(y[2:] - y[:-2]))",
            "Each forecast is copied from two days before. Which is the last known day?",
        ),
    ],
    twists=[
        twists.one_of(series_twists.running_totals("y")),
        series_twists.gap_to_fill("y", 3),
        series_twists.placeholders("y"),
        twists.slipped_point("y"),
        twists.capped("y", (52, 55, 58, 60, 64)),
        twists.scaled(
            ["y"], "`y` counts slices, {0} to a loaf. Turn it into loaves.", (12, 16, 20)
        ),
    ],
    hints=[
        "Write the sales in a row, and under each day write the day before. The first has none.",
        "`y[1:]` holds the days that have a forecast, and `y[:-1]` holds their forecasts.",
    ],
    explanation="The naive forecast's misses are just the changes from one day to the next.",
)

NEXT_SIX_QUARTERS = Number(
    "next_six_quarters",
    title="Repeat the last season",
    section="Seasons",
    explorer="horizon_and_season",
    pencil=True,
    prompt="""
        `y` holds a shop's sales of tents, quarter by quarter, up to the present. The pattern repeats
        every year. Give the seasonal naive forecasts for the next six quarters, as a list.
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
            "The last year is played backwards. Which quarter was a year before the next one?",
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
            "That covers one year. When the last season runs out, what is there to copy?",
        ),
    ],
    twists=[
        twists.one_of(series_twists.newest_first("y"), series_twists.running_totals("y")),
        series_twists.gap_to_fill("y", -3),
        series_twists.placeholders("y"),
        twists.capped("y", (50, 55, 60, 65, 70)),
        twists.shifted(
            ["y"],
            "Each value in `y` includes {0} tents for a contract that has ended. Take them off.",
            (5, 8, 12, 15, 20),
        ),
    ],
    hints=[
        "The season is four quarters long. The next quarter copies the one four steps before it.",
        "The fifth quarter ahead can't copy the first, which is not known yet. It goes back two years.",
    ],
    explanation="However far ahead you look, the forecast is the last known value for that quarter.",
)
