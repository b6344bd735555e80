"""MASE's divisor, under a cost that is not symmetric."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists


def _cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for tested, trained in ((3, 10), (4, 11), (5, 14), (7, 21), (12, 30), (16, 16)):
        y_true = draw.integers(tested, 20, 60)
        cases.append((y_true, draw.near(y_true, 1, 12), draw.integers(trained, 10, 50)))
    return cases


def _cost_of(errors: str) -> str:
    return f"np.where({errors} > 0, shortfall * {errors}, -{errors})"


def _scaled(
    costs: str = _cost_of("e"),
    changes: str = "y_train[season:] - y_train[:-season]",
    value: str = "np.mean(costs) / np.mean(np.abs(changes))",
) -> str:
    return f"""
        shortfall = 3
        season = 4
        e = y_true - y_pred
        costs = {costs}
        changes = {changes}
        {value}
    """


SCALED_COST = Function(
    "scaled_cost",
    title="One cost for many products",
    section="One scale for many series",
    explorer="horizon_and_season",
    level=2,
    points=3,
    prompt="""
        A warehouse wants one score for products of very different sizes. Too little stock costs it more
        than too much stock, so MASE does not suit it. Write a function that returns one number divided
        by another:

        - On top is the mean cost of the forecasts `y_pred` in the test period. A forecast below `y_true`
          leaves the stock short. A forecast above `y_true` costs 1 for each extra unit.
        - The divisor is the same as in MASE: the MAE of the seasonal naive forecast on `y_train`. It is a
          plain MAE, and the costs do not apply to it.
    """,
    sheet_task="Each unit short costs 3, and the season is 4 steps.",
    parameters="y_true, y_pred, y_train",
    example=([30, 24, 36], [26, 25, 29], [10, 20, 16, 28, 26, 14, 23, 31, 12, 19]),
    cases=_cases,
    solution=_scaled(),
    mistakes=[
        Mistake(
            "prices_swapped",
            _scaled(_cost_of("(-e)")),
            "The higher price is on the forecasts that are too high. A forecast is short when the actual "
            "value is above it.",
            is_reading=True,
        ),
        Mistake(
            "costs_in_divisor",
            _scaled(value=f"np.mean(costs) / np.mean({_cost_of('changes')})"),
            "You apply the costs to the training errors too. The divisor is a plain MAE.",
            is_reading=True,
        ),
        Mistake(
            "season_ignored",
            _scaled(changes="np.diff(y_train)"),
            "Your divisor compares each value with the one just before it. Go back one whole season.",
            near=False,
            is_reading=True,
        ),
        Mistake(
            "costs_ignored",
            _scaled("np.abs(e)"),
            "This is the MASE, in which both directions cost 1. Give the units short their own price.",
            near=False,
            is_reading=True,
        ),
        Mistake(
            "not_scaled",
            _scaled(value="np.mean(costs)"),
            "This is the mean cost. It has not been divided by anything yet.",
            near=False,
        ),
        shared("mean_over_sum", _scaled(value="np.sum(costs) / np.mean(np.abs(changes))")),
        shared(
            "signed_residuals",
            _scaled("np.where(e > 0, shortfall * e, e)"),
            "The forecasts that are too high get a negative cost. Every cost should be 0 or more.",
        ),
    ],
    hints=[
        "With `e = y_true - y_pred`, a forecast is short where `e > 0`. `np.where` can price each row.",
        "For a season `m`, the training errors are `y_train[m:] - y_train[:-m]`.",
    ],
    explanation="""
        The top says what the errors cost, and the divisor removes the size of the series. The top is a
        multiple of pinball loss, so this score is lowest at a quantile above the median.
    """,
    twists=[
        twists.varying(
            "Each unit short costs {shortfall}, and the season is {season} steps.",
            shortfall=[2, 4, 5, 6, 7, 9] * 3,
            season=[2, 3, 5, 6, 7, 2, 3, 5, 6, 7, 2, 3, 5, 6, 7, 2, 3, 7],
        )
    ],
)
