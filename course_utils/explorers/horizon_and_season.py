"""Lesson 12: how a naive forecast's error depends on its horizon and its season."""

from functools import cache

import numpy as np

from course_utils import datasets, metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task

HORIZONS = np.arange(1, 37)
LONGEST_SEASON = 30
# Hours since the year began: the first of 1 October, and of Monday 3 October.
TEST_START = 273 * 24
WINDOW_START = 275 * 24
DAYS = ("Mon", "Tue", "Wed", "Thu")
ORIGINS = (LONGEST_SEASON, 24 * len(DAYS) - 1 - HORIZONS[-1])


@cache
def rentals() -> np.ndarray:
    """Every hour of 2011. An hour that has no row had no rentals."""
    table = datasets.columns("bike_hour.csv")
    day = (table["date"].astype("datetime64[D]") - np.datetime64("2011-01-01")).astype(float)
    hours = np.zeros(365 * 24)
    hours[(24 * day + table["hour"]).astype(int)] = table["rentals"]
    return hours


def lag(horizon: float, season: float) -> int:
    """How far back the copied value lies: the fewest whole seasons that reach a known hour."""
    return int(season * np.ceil(horizon / season))


@cache
def rolling_mae(back: int) -> float:
    return metrics.mae(rentals()[TEST_START:], rentals()[TEST_START - back : -back])


@cache
def training_mean_mae() -> float:
    train, test = np.split(rentals(), [TEST_START])
    return metrics.mae(test, np.full(len(test), train.mean()))


def _actual_and_forecast(origin: float, horizon: float, season: float) -> tuple[float, float]:
    target = WINDOW_START + int(origin + horizon)
    return rentals()[target], rentals()[target - lag(horizon, season)]


def draw(origin: float, horizon: float, season: float) -> Scene:
    actual, forecast = _actual_and_forecast(origin, horizon, season)
    back = lag(horizon, season)
    verdict = "beats" if rolling_mae(back) < training_mean_mae() else "loses to"
    return Scene(
        [_one_origin(int(origin), int(horizon), int(season)), _all_origins(horizon, season)],
        [
            Reading(
                "This error",
                abs(actual - forecast),
                "model",
                working=f"|{number(actual)} − {number(forecast)}|",
                digits=0,
            ),
            Reading("MAE, all origins", rolling_mae(back), "mae", digits=1),
            Reading("MAE of the training mean", training_mean_mae(), "muted", digits=1),
        ],
        f"To forecast {_hours(horizon)} ahead, it copies the value from {_hours(back)} before. "
        f"Over all origins, that {verdict} the training mean.",
    )


def _hours(count: float) -> str:
    return f"{count:g} hour{'' if count == 1 else 's'}"


def _one_origin(origin: int, horizon: int, season: int) -> Panel:
    y = rentals()[WINDOW_START : WINDOW_START + 24 * len(DAYS)]
    panel = Panel(
        (0, len(y)),
        (-60, 700),
        "Drag ○ to move the origin",
        "Bikes an hour",
        title="From one origin",
        x_ticks={24 * place + 12: name for place, name in enumerate(DAYS)},
        y_ticks={level: str(level) for level in range(0, 601, 200)},
    )
    hours = np.arange(len(y))
    steps = np.arange(1, horizon + 1)
    target = origin + horizon
    forecasts = y[[origin + step - lag(step, season) for step in steps.tolist()]]
    panel.boxes(origin - season + 0.5, 0, origin + 0.5, 600, "model", opacity=0.1)
    panel.line(hours[origin:], y[origin:], "muted", width=1, dashed=True)
    panel.line(hours[: origin + 1], y[: origin + 1], "ink", width=1.5)
    panel.line(origin + steps, forecasts, "model", width=2.5)
    panel.segments(target, forecasts[-1], target, y[target], "mae", width=3)
    panel.points(target, y[target], "ink", radius=3)
    panel.points(target, forecasts[-1], "model", shape="diamond")
    panel.vline(origin, "ink", dashed=False)
    panel.label(origin, 660, "known", anchor="end", dx=-6)
    panel.label(origin, 660, "forecast", "model", anchor="start", dx=6)
    panel.handle(origin, -30, "Origin", "ink", moves_x="origin", step=1, within_x=ORIGINS)
    return panel


def _all_origins(horizon: float, season: float) -> Panel:
    panel = Panel(
        (0, HORIZONS[-1] + 1),
        (0, 200),
        "Horizon, hours: drag ◇",
        "MAE, bikes an hour",
        title="From every origin, October to December",
        x_ticks={hour: str(hour) for hour in (1, 6, 12, 18, 24, 30, 36)},
    )
    panel.hline(training_mean_mae(), "muted")
    panel.label(0, 10, "- - training mean", "muted", anchor="start", dx=6)
    scores = [rolling_mae(lag(step, season)) for step in HORIZONS.tolist()]
    panel.line(HORIZONS, scores, "mae", width=2.5)
    panel.handle(
        horizon,
        rolling_mae(lag(horizon, season)),
        "Horizon",
        "model",
        moves_x="horizon",
        step=1,
        within_x=(1, HORIZONS[-1]),
        shape="diamond",
    )
    return panel


def _small_error_by_chance(origin: float, horizon: float, season: float) -> bool:
    actual, forecast = _actual_and_forecast(origin, horizon, season)
    return season == 1 and horizon == 12 and abs(actual - forecast) < 30


EXPLORER = Explorer(
    title="How far ahead, and copied from when?",
    alt=(
        "Four days of hourly rentals, with two busy times a day. The forecast repeats the last known value.",
        "MAE against the horizon: 49 bikes at one hour, over 160 at twelve, and back to 55 at 24.",
    ),
    state={"origin": 38.0, "horizon": 1.0, "season": 1.0},
    draw=draw,
    controls=(Slider("season", "Season, hours", 1, LONGEST_SEASON, 1),),
    tasks=(
        Task(
            "With a season of 1, raise the horizon until the MAE is above the training mean's MAE.",
            "The last value is better for one or two hours ahead. At three hours, the training "
            "mean is better.",
            lambda origin, horizon, season: (
                season == 1 and rolling_mae(int(horizon)) > training_mean_mae()
            ),
            {"horizon": 3.0},
        ),
        Task(
            "At horizon 12 and season 1, move the origin until “This error” is below 30.",
            "One origin can give a small error by chance, although the MAE is 165. So use many origins.",
            _small_error_by_chance,
            {"horizon": 12.0, "origin": 34.0},
        ),
        Task(
            "At horizon 12, find the season with the lowest MAE.",
            "A season of 24 copies the same hour of the day before. Its MAE is 55 for up to a day ahead.",
            lambda origin, horizon, season: season == 24 and horizon == 12,
            {"horizon": 12.0, "season": 24.0},
        ),
    ),
)
