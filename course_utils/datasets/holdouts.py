"""Honest predictions for the bundled data, on NumPy alone: what lesson 13 plants its faults in."""

from functools import cache
from typing import NamedTuple

import numpy as np

from course_utils.datasets import columns

_NEIGHBOURHOODS = {
    "College_Creek": "Creek",
    "Gilbert": "Gilbert",
    "Mitchell": "Mitchell",
    "North_Ames": "North",
    "Sawyer": "Sawyer",
}
_WEEKDAYS = np.array(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])


class Table(NamedTuple):
    """Actual values, predictions and each row's group, with the oldest row first."""

    y: np.ndarray
    y_hat: np.ndarray
    segment: np.ndarray

    @property
    def e(self) -> np.ndarray:
        return self.y - self.y_hat

    def rows(self, chosen: np.ndarray | list[int] | slice) -> "Table":
        return Table(self.y[chosen], self.y_hat[chosen], self.segment[chosen])


@cache
def houses() -> Table:
    """Ordinary sales of family houses in five neighbourhoods of Ames, in thousands of dollars."""
    sales = columns("ames.csv")
    kept = np.isin(sales["neighborhood"], list(_NEIGHBOURHOODS))
    kept &= (sales["sale_condition"] == "Normal") & (sales["bldg_type"] == "OneFam")
    order = np.argsort((12 * sales["year_sold"] + sales["mo_sold"])[kept], kind="stable")
    sales = {name: values[kept][order] for name, values in sales.items()}
    place = np.array([_NEIGHBOURHOODS[name] for name in sales["neighborhood"]])
    sizes = "gr_liv_area", "total_bsmt_sf", "garage_cars", "bedroom_abvgr", "fireplaces"
    inputs = [sales[name] for name in (*sizes, "year_built", "year_remod_add")]
    y = np.round(sales["sale_price"] / 1000, 1)
    y_hat = np.exp(_cross_predict([*inputs, *_flags(place)], np.log(y), np.arange(len(y))))
    return Table(y, y_hat.round(1), place)


@cache
def bikes() -> Table:
    """Bikes rented in the busy hours of working days without rain, from April to October."""
    hours = columns("bike_hour.csv")
    day, month = _days_and_months(hours["date"])
    kept = (hours["working_day"] == 1) & np.isin(hours["weather"], ["clear", "cloudy/misty"])
    kept &= np.isin(hours["hour"], [7, 8, 9, 16, 17, 18, 19, 20]) & (month >= 4) & (month <= 10)
    hour, warmth, damp = (hours[name][kept] for name in ("hour", "temp", "humidity"))
    inputs = [*_flags(hour), *_flags(month[kept]), warmth, warmth**2, damp, damp**2]
    y, weekday = hours["rentals"][kept], _WEEKDAYS[(day[kept] + 3) % 7]
    inputs += [(weekday == "Fri") & (hour >= 17), (weekday == "Fri") & (hour == 16)]
    return Table(y, _cross_predict(inputs, y, day[kept]).round(1), weekday)


@cache
def flights() -> Table:
    """Minutes late into Chicago, predicted on leaving the gate 15 to 150 minutes late."""
    trips = columns("flights_ord.csv")
    day, month = _days_and_months(trips["date"])
    kept = np.isin(trips["carrier"], ["9E", "AA", "B6", "MQ", "UA"])
    kept &= (trips["dep_delay"] >= 15) & (trips["dep_delay"] <= 150)
    y, airline = trips["arr_delay"][kept], trips["carrier"][kept]
    inputs = [trips["dep_delay"][kept], *_flags(airline), *_flags(month[kept])]
    table = Table(y, _cross_predict(inputs, y, day[kept]).round(1), airline)
    return table.rows(np.argsort(day[kept], kind="stable"))


def _cross_predict(inputs: list[np.ndarray], y: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Least squares, with the odd groups predicted from the even ones, and the other way round."""
    x, y_hat = np.column_stack(inputs).astype(float), np.empty(len(y))
    for held_out in (groups % 2 == 0, groups % 2 == 1):
        weights = np.linalg.lstsq(x[~held_out], y[~held_out], rcond=1e-10)[0]
        y_hat[held_out] = x[held_out] @ weights
    return y_hat


def _flags(values: np.ndarray) -> list[np.ndarray]:
    return [values == value for value in np.unique(values)]


def _days_and_months(dates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Days since 1970, which began on a Thursday, and months from 1 to 12."""
    days = dates.astype("datetime64[D]")
    return days.astype(int), days.astype("datetime64[M]").astype(int) % 12 + 1
