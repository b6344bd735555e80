"""Write the capstone's two files: forecasts of hourly bike rentals for October to December 2011.

Every Saturday each model is fitted again on the days before, and forecasts the seven days ahead.
In one file the models are given the weather that really came, which is the lesson's planted leak.
In the other they are fitted and run with no weather at all.
"""

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from course_utils import datasets

FEATURES = ["hour", "working_day", "slot", "wet", "temp", "humidity", "wind", "day"]
KNOWN_AHEAD = ["hour", "working_day", "slot", "day"]
FILES = {"bike_predictions.csv": FEATURES, "bike_predictions_no_weather.csv": KNOWN_AHEAD}
WEATHER = {"clear": "clear", "cloudy/misty": "cloudy"}  # the rest is rain or snow
# From the eve of Thanksgiving and of the Christmas weekend. No model is told of these.
HOLIDAY_SEASON = [("2011-11-23", "2011-11-27"), ("2011-12-23", "2011-12-31")]
WEEK = pd.Timedelta(days=7)


def forecast(past: pd.DataFrame, week: pd.DataFrame, features: list[str]) -> pd.DataFrame:
    slots = make_column_transformer((OneHotEncoder(), ["slot"]), remainder="passthrough")
    models = {
        "linear": make_pipeline(slots, LinearRegression()),
        "forest": RandomForestRegressor(min_samples_leaf=3, random_state=0),
        "boosting": HistGradientBoostingRegressor(random_state=0),
    }
    recent = past[past.date >= week.date.min() - 4 * WEEK]
    forecasts = {"usual": week.slot.map(recent.groupby("slot").rentals.mean())}
    for name, model in models.items():
        forecasts[name] = model.fit(past[features], past.rentals).predict(week[features]).clip(0)
    return (
        week[["date", "hour", "calendar", "weather", "rentals"]]
        .assign(**forecasts, week=week.date.min())
        .round(dict.fromkeys(forecasts, 1))
    )


def main() -> None:
    bikes = datasets.load_bikes()
    bikes["weather"] = bikes.weather.map(WEATHER).fillna("rain or snow")
    bikes["wet"] = (bikes.weather == "rain or snow").astype(int)
    bikes["slot"] = bikes.hour + 24 * bikes.working_day
    bikes["day"] = bikes.date.dt.day_of_year
    bikes["calendar"] = bikes.working_day.map({1: "working day", 0: "day off"})
    for first, last in HOLIDAY_SEASON:
        bikes.loc[bikes.date.between(first, last), "calendar"] = "holiday season"
    splits = [
        (bikes[bikes.date < start], bikes[bikes.date.between(start, start + WEEK, "left")])
        for start in pd.date_range("2011-10-01", "2011-12-31", freq=WEEK)
    ]
    for name, features in FILES.items():
        table = pd.concat([forecast(past, week, features) for past, week in splits])
        table.to_csv(datasets.path(name), index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
