"""Rolling origins, and a backtest with data leakage."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake


def _cases(draw: Draw) -> list[Case]:
    sizes = ((6, 2), (7, 3), (8, 1), (10, 4), (12, 2), (20, 7), (30, 5))
    return [(draw.integers(length, 10, 60), horizon) for length, horizon in sizes]


def _loop(
    known: str = "y[origin - 1 : origin + 1]",
    origins: str = "1, len(y) - horizon",
    target: str = "origin + horizon",
    error: str = "abs(y[target] - forecast)",
) -> str:
    return f"""
        errors = []
        for origin in range({origins}):
            target = {target}
            forecast = np.mean({known})
            errors.append({error})
        np.mean(errors)
    """


_LEAKING = _loop("y[target - 2 : target]")

ROLLING_MAE = Function(
    "rolling_mae",
    title="Repair: a backtest that uses the future",
    section="How far ahead?",
    explorer="horizon_and_season",
    level=2,
    prompt="""
        `y` is a daily series. At each origin, the forecast is the mean of the last two known values:
        the origin's own and the one before. This function should return its MAE, `horizon` days ahead,
        over every origin that can be scored. But its MAE for a week ahead is as low as its MAE for
        one day ahead, because of data leakage. Fix it.
    """,
    parameters="y, horizon",
    example=([10, 14, 20, 22, 30, 41], 2),
    cases=_cases,
    from_scratch=False,
    broken=_LEAKING,
    solution=_loop(),
    mistakes=[
        Mistake(
            "future_values_used",
            _LEAKING,
            "The forecast still uses the days just before the target. Were they known at the origin?",
            near=False,
        ),
        Mistake(
            "future_values_used",
            _loop("y[origin : origin + 2]"),
            "The forecast uses the day after the origin, which was not known yet.",
            near=False,
        ),
        Mistake(
            "future_values_used",
            _loop("y[target - 1 : target + 1]"),
            "The forecast now uses the value that it is forecasting. Use only what the origin knows.",
            near=False,
        ),
        Mistake(
            "future_values_used",
            _loop("y[origin - 1 : target]"),
            "The slice starts in the right place, but it continues after the origin.",
            near=False,
        ),
        Mistake(
            "origin_left_out",
            _loop("y[origin - 1 : origin]"),
            "Only the day before the origin is used. A slice stops just before its end.",
        ),
        Mistake(
            "origin_left_out",
            _loop("y[origin - 2 : origin]", "2, len(y) - horizon"),
            "You use the two days before the origin. The origin's own value is known too.",
        ),
        Mistake(
            "empty_first_window",
            _loop("y[origin - 2 : origin]"),
            "At the first origin your slice is empty. Print it, and see which days it holds later.",
        ),
        Mistake(
            "last_value_only",
            _loop("y[origin]"),
            "There is no leakage now, but this is the naive forecast. It should average two values.",
        ),
        Mistake(
            "all_known_values",
            _loop("y[: origin + 1]"),
            "There is no leakage now, but you average every known value, and not the last two.",
        ),
        Mistake(
            "horizon_ignored",
            _loop(origins="1, len(y) - 1", target="origin + 1"),
            "Every forecast is now scored one day ahead, whatever `horizon` is.",
            near=False,
        ),
        shared(
            "skips_first_row",
            _loop(origins="2, len(y) - horizon"),
            "The first origin is left out. Position 1 already has two known values.",
        ),
        shared("skips_last_row", _loop(origins="1, len(y) - horizon - 1")),
        shared("signed_residuals", _loop(error="y[target] - forecast")),
    ],
    hints=[
        "With `origin = 1` and `horizon = 3`, which positions does the forecast read? Which are known?",
        "The slice should depend on `origin` alone, and end with the origin's own value.",
    ],
    explanation="A forecast may use nothing after its origin, however long the horizon is.",
)
