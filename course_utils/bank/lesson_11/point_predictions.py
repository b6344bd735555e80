"""From point predictions: a band made of their RMSE, and their calibration in bins."""

from statistics import NormalDist

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_RMSE = "np.sqrt(np.mean((y - y_hat) ** 2))"


def _calibration_days(draw: Draw) -> Givens:
    y = draw.integers(5, 40, 95)
    return {"y": y, "y_hat": draw.near(y, 1, 12), "tomorrow": draw.integer(45, 90)}


def _either_side(margin: str, centre: str = "tomorrow") -> str:
    return f"multiple = 1.645\nmargin = {margin}\n[{centre} - margin, {centre} + margin]"


def _nine_flats(draw: Draw) -> Givens:
    y_hat = draw.shuffled(range(30, 91, 2))[:9]
    tilt = draw.choice((-0.4, 0.4))
    y = [round(p + tilt * (p - 60)) + draw.integer(-12, 12) for p in y_hat]
    return {"y": y, "y_hat": y_hat}


def _nine_different_flats(draw: Draw) -> Givens | None:
    """A tie would leave it to the sorting routine which bin a flat is in, when binned by `y`."""
    flats = _nine_flats(draw)
    return flats if len(set(flats["y"])) == len(flats["y"]) else None


def _gaps(by: str = "y_hat", gap: str = "np.mean(y[rows]) - np.mean(y_hat[rows])") -> str:
    return f"""\
by = {by}  # what the bins are made by
bins = np.array_split(np.argsort(by), 3)
gaps = []
for rows in bins:
    gaps.append({gap})
gaps"""


def _at_level(percent: int) -> Twist:
    multiple = round(NormalDist().inv_cdf(0.5 + percent / 200), 3)
    return Twist(
        f"The level is {percent}%. That share of normal errors lies within {multiple} × RMSE of zero.",
        values={"multiple": repr(multiple)},
        not_mistakes=("another_level",),
    )


def _between(low: int, high: int) -> Twist:
    """The limits are odd and the predictions even, so that no prediction lies on a limit."""
    return Twist(
        f"Use these three bins: predictions below {low}, predictions from {low} to {high}, and "
        f"predictions above {high}.",
        values={"bins": f"[by < {low}, ({low} <= by) & (by <= {high}), by > {high}]"},
        not_mistakes=("not_sorted",),
    )


RMSE_BAND = Number(
    "range_from_rmse",
    title="A range from RMSE",
    section="A band from RMSE",
    explorer="band_edges",
    pencil=True,
    prompt="""
        `y` holds a café's orders on some calibration days, and `y_hat` holds a model's predictions for
        those days. The model's next prediction is `tomorrow`. Assume that the errors are normal and
        centred on zero, with the RMSE of these days. Give tomorrow's prediction interval as a list: the
        lower edge, and then the upper edge.
    """,
    sheet_task="The level is 90%. That share of normal errors lies within 1.645 × RMSE of zero.",
    generate=_calibration_days,
    decimals=1,
    solution=f"rmse = {_RMSE}\n" + _either_side("multiple * rmse"),
    mistakes=[
        Mistake(
            "one_rmse_each_way",
            _either_side(_RMSE),
            "Your margin is one RMSE, which covers about 68% of normal errors. Use the multiple "
            "for the level.",
            near=False,
        ),
        Mistake(
            "another_level",
            _either_side(f"1.96 * {_RMSE}"),
            "That multiple of RMSE belongs to a 95% interval.",
        ),
        Mistake(
            "half_width",
            _either_side(f"multiple * {_RMSE} / 2"),
            "You shared the margin between the two sides. Each side needs all of it.",
        ),
        Mistake(
            "interval_for_a_mean",
            _either_side(f"multiple * {_RMSE} / np.sqrt(len(y))"),
            "Dividing by √n gives a confidence interval for a mean. This interval is for one day, whose "
            "error does not shrink with more data.",
            near=False,
        ),
        Mistake(
            "centred_on_the_past",
            _either_side(f"multiple * {_RMSE}", "np.mean(y)"),
            "The width is right, but the interval is centred on the past days' mean. Which day is it for?",
        ),
        Mistake(
            "spread_for_error",
            _either_side("multiple * np.std(y)"),
            "That uses the spread of the orders. The band needs the size of the model's errors.",
            near=False,
        ),
        shared(
            "mae_instead",
            _either_side("multiple * np.mean(np.abs(y - y_hat))"),
            "Your margin uses the MAE, but the multiple is meant for the RMSE.",
        ),
        shared(
            "missing_root",
            _either_side("multiple * np.mean((y - y_hat) ** 2)"),
            "Your margin uses the MSE, which is in squared units. One step is missing.",
        ),
    ],
    hints=[
        "Find the RMSE of the calibration days first.",
        "The margin is the multiple times the RMSE. Subtract it from the prediction, and add it.",
    ],
    explanation="""
        This method is quick. But it gives every prediction the same margin, and an RMSE from so few
        days is imprecise. Measure the coverage before you trust it.
    """,
    twists=[
        twists.one_of(
            *map(_at_level, (50, 55, 60, 75, 78, 80, 82, 85, 88, 92, 94, 95, 96, 97, 98, 99))
        )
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
        Some flats were offered for rent. `y` holds the number of days until each was rented. `y_hat` holds
        a model's predictions. Check the model's calibration, in three bins. For each bin, work out the
        **gap**: the mean actual value minus the mean prediction. Give the three gaps as a list, from the
        lowest bin to the highest.
    """,
    sheet_task="Put the same number of flats in each bin.",
    generate=_nine_flats,
    generate_for_twists=_nine_different_flats,
    decimals=1,
    solution=_gaps(),
    mistakes=[
        Mistake(
            "binned_by_actual",
            _gaps("y"),
            "These bins are made by the actual value, which makes even an ideal model look biased. "
            "Make them by the prediction.",
            near=False,
        ),
        Mistake(
            "sorted_apart",
            "y = np.sort(y)\ny_hat = np.sort(y_hat)\n" + _gaps(),
            "The two columns were sorted separately, so the flats are no longer beside their own "
            "predictions.",
            near=False,
        ),
        shared(
            "not_sorted",
            _gaps("np.arange(len(y))"),
            "You made the bins in the original order of the flats. First put the flats in order of "
            "their prediction, as `np.argsort(y_hat)` does. Each flat must keep its own actual value.",
            near=False,
        ),
        shared("wrong_sign", _gaps(gap="np.mean(y_hat[rows] - y[rows])")),
        shared("sum_for_mean", _gaps(gap="np.sum(y[rows] - y_hat[rows])")),
        shared(
            "mae_instead",
            _gaps(gap="np.mean(np.abs(y[rows] - y_hat[rows]))"),
            "These are the bins' MAEs. Calibration asks whether a bin is too high or too low, so "
            "keep the signs.",
        ),
        Mistake(
            "gap_not_taken",
            _gaps(gap="np.mean(y[rows])"),
            "These are the bins' mean actual values. What is each to be compared with?",
        ),
    ],
    hints=[
        "Put each flat in a bin by its prediction, and keep the flat with its own actual value.",
        "For bins of equal size, put the flats in order of prediction, as `np.argsort(y_hat)` does. "
        "For bins between limits, compare each prediction with the limits.",
    ],
    explanation="""
        A calibrated model has gaps near 0 in every bin. In bins as small as these, the gaps are mostly
        due to chance, so a real check needs far more rows.
    """,
    twists=[
        twists.one_of(
            *(_between(low, high) for low in (39, 45, 51, 57) for high in (63, 69, 75, 81))
        )
    ],
)
