"""Lesson 12: once most counts are zero, MAE's best forecast is none at all."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task

SALES = np.array([3.0, 2, 5, 3, 1, 4, 2, 3, 6, 2, 4, 3, 1, 5, 2, 3, 4, 2, 6, 3, 1, 4, 2, 3, 5])
DAYS = np.arange(1, len(SALES) + 1)
# The turn at which each day drops to zero. It is scattered, and 7 shares no factor with 25.
TURN = (7 * DAYS) % len(DAYS)
MOST = 5
TOP = 5
FORECASTS = np.linspace(0, MOST, 101)


def sales(zeros: float) -> np.ndarray:
    """The days' sales, when `zeros` percent of them have none."""
    return np.where(round(zeros / 100 * len(DAYS)) > TURN, 0, SALES)


def draw(forecast: float, zeros: float) -> Scene:
    y = sales(zeros)
    y_hat = np.full(len(DAYS), forecast)

    def deviance() -> float:
        if forecast == 0:
            raise metrics.UndefinedMetricError("the forecast is 0")
        return metrics.poisson_deviance(y, y_hat)

    median = np.median(y)
    mean = y.mean()
    return Scene(
        [_days(y, forecast), _scores(y, forecast)],
        [
            Reading("MAE", metrics.mae(y, y_hat), "mae"),
            Reading("RMSE", metrics.rmse(y, y_hat), "rmse"),
            Reading("Poisson deviance", deviance, "ink"),
        ],
        f"{number(y.sum())} parts were sold. MAE's best forecast, {number(median)} a day, adds up "
        f"to {number(median * len(y))}. RMSE's best, {number(mean)} a day, adds up to {number(y.sum())}.",
    )


def _days(y: np.ndarray, forecast: float) -> Panel:
    panel = Panel(
        (-1.5, len(DAYS) + 1),
        (-0.3, 6.5),
        "Day",
        "Parts sold",
        title="◇ your forecast     ● sold",
        x_ticks={day: str(day) for day in (1, 5, 10, 15, 20, 25)},
        y_ticks={count: str(count) for count in range(7)},
    )
    panel.segments(DAYS, forecast, DAYS, y, "muted", width=1)
    panel.hline(forecast, "model", dashed=False)
    panel.points(DAYS, y, "ink", radius=3.5)
    panel.handle(
        -0.4,
        forecast,
        "Your forecast",
        "model",
        moves_y="forecast",
        step=0.05,
        within_y=(0, MOST),
        shape="diamond",
    )
    return panel


def _scores(y: np.ndarray, forecast: float) -> Panel:
    panel = Panel(
        (-0.15, MOST),
        (0, TOP),
        "Forecast, parts a day",
        "Score",
        title="Each score, and its lowest point",
    )
    median = float(np.median(y))
    mean = float(y.mean())
    errors = y - FORECASTS[:, None]
    above_zero = np.maximum(FORECASTS, 1e-6)
    # The deviance of a constant is that of the mean, plus a term in the two constants alone.
    least = metrics.poisson_deviance(y, np.full(len(y), mean))
    deviances = least + 2 * (mean * np.log(mean / above_zero) - mean + above_zero)
    panel.line(forecast, (0, TOP), "model", width=1.5, dashed=True)
    panel.line(above_zero, deviances, "ink")
    panel.line(FORECASTS, np.sqrt(np.mean(errors**2, axis=1)), "rmse")
    panel.line(FORECASTS, np.abs(errors).mean(axis=1), "mae")
    panel.points(median, np.abs(y - median).mean(), "mae")
    panel.points(mean, y.std(), "rmse")
    panel.points(mean, least, "ink")
    # The curves crowd together at their lowest points, and stay apart where they begin.
    panel.label(0, mean, "MAE", "mae", anchor="start", dy=26 if median else 14)
    panel.label(0, np.sqrt(np.mean(y**2)), "RMSE", "rmse", anchor="start", dy=-11)
    entry = above_zero[np.argmax(deviances < TOP)]
    panel.label(entry, TOP, "deviance", anchor="start", dx=8, dy=8)
    return panel


EXPLORER = Explorer(
    title="When is 0 the best forecast?",
    alt=(
        "Sales of a spare part on 25 days, from 1 to 6 a day, and a forecast of 2 a day.",
        "Three scores against the forecast. MAE is lowest at 3, RMSE and Poisson deviance at 3.16.",
    ),
    state={"forecast": 2.0, "zeros": 0.0},
    draw=draw,
    controls=(Slider("zeros", "% of days with no sale", 0, 80, 4),),
    tasks=(
        Task(
            "Add days with no sales until MAE is lowest at a forecast of 0.",
            "When over half of the days are 0, the median is 0, whatever was sold on the other days.",
            lambda forecast, zeros: zeros > 50,
            {"zeros": 52.0},
        ),
        Task(
            "With no sale on over half of the days, drag your forecast to within 0.1 of RMSE's best.",
            "RMSE is lowest at the mean. The mean is wrong on single days, but it gives the right total.",
            lambda forecast, zeros: (
                zeros > 50 and round(abs(forecast - sales(zeros).mean()), 9) <= 0.1
            ),
            {"zeros": 60.0, "forecast": 1.25},
        ),
        Task(
            "With no sale on over half of the days, drag your forecast to 0.",
            "MAE is at its lowest. Poisson deviance is infinite, because a forecast of 0 says that "
            "a sale is impossible.",
            lambda forecast, zeros: zeros > 50 and forecast == 0,
            {"zeros": 60.0, "forecast": 0.0},
        ),
    ),
)
