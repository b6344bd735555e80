"""From point predictions: a band made of their RMSE, and their calibration in bins."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, twists
from course_utils.marking.twist import TwistMaker

_RMSE = "np.sqrt(np.mean((y - y_hat) ** 2))"


def _calibration_days(draw: Draw) -> Givens:
    y = draw.integers(5, 40, 95)
    return {"y": y, "y_hat": draw.near(y, 1, 12), "tomorrow": draw.integer(45, 90)}


def _either_side(reach: str, centre: str = "tomorrow") -> str:
    return f"reach = {reach}\n[{centre} - reach, {centre} + reach]"


def _nine_flats(draw: Draw) -> Givens:
    y_hat, tilt = draw.shuffled(range(30, 91, 2))[:9], draw.choice((-0.4, 0.4))
    return {
        "y": [round(p + tilt * (p - 60)) + draw.integer(-12, 12) for p in y_hat],
        "y_hat": y_hat,
    }


def _gaps(order: str = "np.argsort(y_hat)", gap: str = "np.mean(y[rows] - y_hat[rows])") -> str:
    return f"[{gap} for rows in np.array_split({order}, 3)]"


def _spoiled_records() -> list[TwistMaker]:
    return [
        twists.missing_code("y", "y_hat"),
        twists.slipped_point("y"),
        twists.listed_backwards("y", "y_hat"),
        twists.shifted(
            ["y"], "Each value in `y` was recorded {0} too high. Correct that first.", range(4, 13)
        ),
    ]


RMSE_BAND = Number(
    "range_from_rmse",
    title="A range from RMSE",
    section="A band from RMSE",
    explorer="band_edges",
    pencil=True,
    prompt="""
        `y` holds a café's orders on some calibration days, and `y_hat` a model's predictions for
        them. Its next prediction is `tomorrow`. Assume normal errors centred on zero, with the
        RMSE of these days, and give tomorrow's 90% prediction interval as a list: the lower edge,
        then the upper.
    """,
    generate=_calibration_days,
    decimals=1,
    solution=f"rmse = {_RMSE}\n[tomorrow - 1.645 * rmse, tomorrow + 1.645 * rmse]",
    mistakes=[
        Mistake(
            "one_rmse_each_way",
            _either_side(_RMSE),
            "One RMSE each way holds only about 68% of normal errors.",
            near=False,
        ),
        Mistake(
            "another_level",
            _either_side(f"1.96 * {_RMSE}"),
            "That multiple of RMSE belongs to a 95% interval.",
        ),
        Mistake(
            "half_width",
            _either_side(f"1.645 * {_RMSE} / 2"),
            "You shared the margin between the two sides. Each side needs all of it.",
        ),
        Mistake(
            "interval_for_a_mean",
            _either_side(f"1.645 * {_RMSE} / np.sqrt(len(y))"),
            "Dividing by √n suits a mean of many days. One day's luck does not shrink with more data.",
            near=False,
        ),
        Mistake(
            "centred_on_the_past",
            _either_side(f"1.645 * {_RMSE}", "np.mean(y)"),
            "The width is right, but the interval is centred on the past days' mean.",
        ),
        Mistake(
            "spread_for_error",
            _either_side("1.645 * np.std(y)"),
            "That uses the spread of the orders. The band needs the size of the model's misses.",
            near=False,
        ),
        shared(
            "mae_instead",
            _either_side("1.645 * np.mean(np.abs(y - y_hat))"),
            "The margin is built on MAE, and the multiple belongs to RMSE.",
        ),
        shared(
            "missing_root",
            _either_side("1.645 * np.mean((y - y_hat) ** 2)"),
            "The margin is built on MSE, which is in squared units.",
        ),
    ],
    hints=[
        "Find the RMSE of the calibration days first.",
        "90% of normal errors lie within 1.645 RMSEs of zero, on either side.",
    ],
    explanation="""
        It is quick, but it gives every prediction the same margin, and an RMSE from so few days is
        rough. Measure the coverage before you trust it.
    """,
    twists=[
        *_spoiled_records(),
        twists.entered_twice("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
    ],
)

GAPS = Number(
    "calibration_gaps",
    title="Is it calibrated?",
    section="Calibrated point predictions",
    explorer="band_edges",
    level=2,
    pencil=True,
    prompt="""
        `y` holds the days that some flats took to let, and `y_hat` a model's predictions. Check its
        calibration, with three bins of equally many flats. For each bin, work out the mean actual
        value minus the mean prediction. Give the three gaps as a list, from the lowest bin to the highest.
    """,
    generate=_nine_flats,
    decimals=1,
    solution="""
        bins = np.array_split(np.argsort(y_hat), 3)
        [np.mean(y[rows]) - np.mean(y_hat[rows]) for rows in bins]
    """,
    mistakes=[
        Mistake(
            "binned_by_actual",
            _gaps("np.argsort(y, kind='stable')"),
            "These bins go by the actual value, which makes even an ideal model look biased.",
            near=False,
        ),
        Mistake(
            "sorted_apart",
            "y, y_hat = np.sort(y), np.sort(y_hat)\n" + _gaps(),
            "The two columns were sorted separately, so flats have lost their own predictions.",
            near=False,
        ),
        shared("not_sorted", _gaps("np.arange(len(y))"), near=False),
        shared("wrong_sign", _gaps(gap="np.mean(y_hat[rows] - y[rows])")),
        shared("sum_for_mean", _gaps(gap="np.sum(y[rows] - y_hat[rows])")),
        shared(
            "mae_instead",
            _gaps(gap="np.mean(np.abs(y[rows] - y_hat[rows]))"),
            "These are the bins' MAEs. Calibration asks which way a bin leans, so keep the signs.",
        ),
        Mistake(
            "gap_not_taken",
            _gaps(gap="np.mean(y[rows])"),
            "These are the bins' mean actual values. What is each to be compared with?",
        ),
    ],
    hints=[
        "Sort the flats by what was known beforehand, and keep each with its own actual value.",
        "`np.argsort` gives the row numbers in order, and `np.array_split` cuts them into bins.",
    ],
    explanation="""
        A calibrated model has gaps near 0 in every bin. Bins as small as these are mostly luck, so
        a real check needs far more rows.
    """,
    twists=[
        *_spoiled_records(),
        twists.entered_twice("y", "y_hat"),
        twists.trial_rows("y", "y_hat"),
    ],
)
