"""Errors as ratios, and scoring a model that was trained on logs."""

import math
from itertools import pairwise

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists


def _ratio_cases(draw: Draw) -> list[Case]:
    """Ratios on both sides of every task's factor, and never on it, where rounding would decide."""
    rows = []
    for percent in (*range(102, 250, 5), 2500):
        times = draw.integer(1, 4)
        smaller = 100 * times
        larger = percent * times
        rows += [(smaller, larger), (larger, smaller)]
    rows = draw.shuffled(rows)
    batches = [rows[start:end] for start, end in pairwise((0, 4, 9, 15, 22, 30, 39, 49, 62))]
    return [([y for y, _ in batch], [y_hat for _, y_hat in batch]) for batch in batches]


_FACTOR = "The factor is {factor}."
_LOG_RESIDUALS = "factor = 1.5\nlog_e = np.log(y_true) - np.log(y_pred)"

SHARE_WITHIN_FACTOR = Function(
    "share_within_factor",
    title="Close enough, as a ratio",
    section="Errors on a log scale",
    explorer="shrinking_target",
    level=2,
    points=3,
    prompt="""
        A bookshop sells 10 copies of some books and 10,000 copies of others. So it judges a forecast
        by a ratio. It chooses a number, called the *factor*. A forecast is *close enough* if it meets
        both of these conditions:

        - `forecast >= actual / factor`
        - `forecast <= actual * factor`

        Write a function that returns the share of the forecasts that are close enough, as a fraction
        between 0 and 1. `y_true` and `y_pred` are arrays of positive numbers.
    """,
    sheet_task=_FACTOR.format(factor=1.5),
    example=([100] * 8, [50, 66, 68, 76, 82, 110, 142, 260]),
    cases=_ratio_cases,
    solution=f"""{_LOG_RESIDUALS}
close_enough = np.abs(log_e) <= np.log(factor)
np.mean(close_enough)""",
    mistakes=after(
        _LOG_RESIDUALS,
        [
            Mistake(
                "percent_for_ratio",
                "np.mean(abs(y_true - y_pred) / y_true <= factor - 1)",
                "You allow the same percentage error in both directions. That is right for high "
                "forecasts, but it accepts forecasts that are too low. Work out the lowest forecast "
                "that is close enough.",
                near=False,
                is_reading=True,
            ),
            shared(
                "one_side_only",
                "np.mean(log_e <= np.log(factor))",
                "You reject only the forecasts that are too low. Test for too high as well.",
            ),
            shared(
                "one_side_only",
                "np.mean(-log_e <= np.log(factor))",
                "You reject only the forecasts that are too high. Test for too low as well.",
            ),
            Mistake(
                "mixed_scales",
                "np.mean(abs(log_e) <= factor)",
                "You compare a difference of logs with the factor itself. Put the limit on the log "
                "scale too.",
                near=False,
            ),
            Mistake(
                "everything_accepted",
                "1",
                "Your function accepts every forecast. If you use two tests, a forecast must pass "
                "both. Join them with `&`.",
                near=False,
            ),
            Mistake(
                "share_outside",
                "np.mean(abs(log_e) > np.log(factor))",
                "This is the share of the forecasts that are not close enough. Check the direction of "
                "your comparison.",
            ),
            Mistake(
                "count_for_share",
                "np.sum(abs(log_e) <= np.log(factor))",
                "This is the number of forecasts that are close enough. Turn it into a share of all "
                "the forecasts.",
            ),
            shared("percent_for_fraction", "100 * np.mean(abs(log_e) <= np.log(factor))"),
        ],
    ),
    twists=[
        twists.varying(
            _FACTOR,
            factor=[percent / 100 for percent in range(120, 200, 5) if percent != 150],
        )
    ],
    hints=[
        "On the log scale, multiplying and dividing by the factor both move a value by `np.log(factor)`.",
        "Make an array that is `True` for each forecast that is close enough. Its mean is the share.",
    ],
    explanation="A limit on the ratio, in both directions, is a limit on the absolute error on the log "
    "scale. It treats small and large actual values in the same way.",
)


def _log_cases(draw: Draw) -> list[Case]:
    counts = [draw.integers(rows, 1, 150) for rows in (3, 4, 7, 12, 25)]
    counts.append([0, *draw.integers(4, 0, 9)])
    return [(y, [round(math.log1p(v) + draw.uniform(-0.6, 0.6, 2), 2) for v in y]) for y in counts]


RMSE_IN_BIKES = Function(
    "rmse_in_bikes",
    from_scratch=False,
    title="Repair: the score that is too good",
    section="Errors on a log scale",
    explorer="shrinking_target",
    level=2,
    prompt=r"""
        A model was trained on $\log(1 + y)$, with the natural log, so its predictions
        `log_pred` are on that scale. `y_true` holds the actual numbers of bikes. The function
        below should return the RMSE **in bikes**. But it returns less than 1, even for a model
        whose errors are 20 or 30 bikes. Fix the function. Do not add a correction for bias.

        `np.log1p(y)` computes $\log(1 + y)$, and `np.expm1` is its inverse.
    """,
    parameters="y_true, log_pred",
    example=([0, 9, 99], [0.5, 2.5, 4.2]),
    cases=_log_cases,
    broken="""
        e = np.log1p(y_true) - log_pred
        np.expm1(np.sqrt(np.mean(e**2)))
    """,
    solution="""
        e = y_true - np.expm1(log_pred)
        np.sqrt(np.mean(e**2))
    """,
    mistakes=[
        *(
            Mistake(
                "score_back_transformed",
                f"np.{undo}(np.sqrt(np.mean((np.log1p(y_true) - log_pred) ** 2)))",
                "You back-transform the score. That gives a relative error, and not a number of bikes. "
                "Think about what must be in bikes before you subtract.",
                near=False,
            )
            for undo in ("expm1", "exp")
        ),
        Mistake(
            "left_in_logs",
            "np.sqrt(np.mean((np.log1p(y_true) - log_pred) ** 2))",
            "This RMSE is on the log scale. Both sides of the subtraction need to be in bikes.",
            near=False,
        ),
        Mistake(
            "residual_back_transformed",
            "np.sqrt(np.mean(np.expm1(np.log1p(y_true) - log_pred) ** 2))",
            "You back-transform after subtracting. A difference of logs describes a ratio, and not a "
            "number of bikes. Change the order of the two steps.",
            near=False,
        ),
        Mistake(
            "mixed_scales",
            "np.sqrt(np.mean((y_true - log_pred) ** 2))",
            "`y_true` is in bikes, but `log_pred` is still on the log scale. Put both in bikes before "
            "you subtract.",
            near=False,
        ),
        Mistake(
            "mixed_scales",
            "np.sqrt(np.mean((np.log1p(y_true) - np.expm1(log_pred)) ** 2))",
            "The predictions are in bikes now, but you still take the log of the actual values. "
            "They must be in bikes too.",
            near=False,
        ),
        Mistake(
            "undone_twice",
            "np.expm1(np.sqrt(np.mean((y_true - np.expm1(log_pred)) ** 2)))",
            "The residuals are in bikes now, but you still back-transform the score at the end. "
            "The score does not need that step.",
        ),
        Mistake(
            "undone_twice",
            "np.sqrt(np.mean((np.expm1(y_true) - np.expm1(log_pred)) ** 2))",
            "You back-transform `y_true`, but it is already in bikes. Use it as it is.",
        ),
        *(
            Mistake(
                "wrong_inverse",
                f"np.sqrt(np.mean((y_true - {undone}) ** 2))",
                "Your back-transformation is not quite the inverse of log(1 + y). Check what it does "
                "with the 1.",
            )
            for undone in ("np.exp(log_pred)", "np.exp(log_pred - 1)", "(np.exp(log_pred) + 1)")
        ),
        Mistake(
            "wrong_inverse",
            "np.sqrt(np.mean((y_true - (10**log_pred - 1)) ** 2))",
            "You use the inverse of a log to base 10. This model uses the natural log.",
        ),
        shared("missing_root", "np.mean((y_true - np.expm1(log_pred)) ** 2)"),
        shared("mae_instead", "np.mean(np.abs(y_true - np.expm1(log_pred)))"),
    ],
    hints=[
        "A residual in bikes needs a prediction in bikes.",
        "`np.expm1` is the right function, but the code applies it to the score. What should it be "
        "applied to?",
    ],
    explanation="Back-transform each prediction first. Then compute the score as usual.",
)
