"""A bakery: time order, a horizon, and a shortage that costs more than waste."""

import itertools
import statistics
from collections.abc import Sequence
from functools import cache

from course_utils.bank.lesson_14 import simulation
from course_utils.bank.lesson_14.simulation import Measure
from course_utils.marking.draw import Draw
from course_utils.marking.projects.costs import Cost
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.student.projects.tables import Table

_MEASURES = {
    "preorders": Measure(
        0, 30, 1, "the loaves that customers have ordered when the forecast is made",
        "the loaves that customers have ordered by noon on the day itself",
    ),
    "discount": Measure(
        0, 20, 1, "the discount in percent, which is planned a month ahead",
        "the mean discount in percent, calculated from the day's receipts",
    ),
    "adverts": Measure(
        0, 9, 1, "the number of online adverts, which are booked a month ahead",
        "the number of online adverts that customers used, counted that night",
    ),
    "tour_buses": Measure(
        0, 8, 1, "the number of tour buses in the town's timetable for the year",
        "the number of tour buses that stopped at the bakery that day",
    ),
    "staff": Measure(
        2, 9, 1, "the number of staff in the work plan, which is fixed a month ahead",
        "the number of staff who worked that day, including extra staff called on that day",
    ),
}  # fmt: skip
_SHEET = ("preorders", "discount")
_COSTS = [Cost("linear", *prices) for prices in ((4, 1), (5, 1), (6, 1), (7, 1), (9, 2))]
_HORIZONS = (3, 7, 10, 14)
_LAGS = {1: "demand_1_day_before", 7: "demand_7_days_before", 14: "demand_14_days_before"}
_WEEKDAYS = (-15, -12, -7, -1, 7, 15, 13)
_DAYS = 280
_DAYS_AHEAD = 28
# Demand has a level that wanders, so that neighbouring days are alike.
_MEMORY = 0.7


def _series(draw: Draw, rules: Rules, days: int, *, without_trend: bool = False) -> Table:
    """Consecutive days, of which the first is a Monday."""
    earlier = max(_LAGS)
    count = earlier + days
    known = simulation.known_columns(draw, _MEASURES, rules, count)
    shocks = simulation.balanced_normals(draw, count, 3)
    levels = list(itertools.accumulate(shocks, lambda level, shock: _MEMORY * level + shock))
    noise = simulation.balanced_normals(draw, count, 5)
    if without_trend:
        levels = _without_trend(levels, noise)
    parts = zip(simulation.effects(_MEASURES, known), levels, noise, strict=True)
    demand = [
        round(130 + _WEEKDAYS[day % 7] + 13 * effect + level + e)
        for day, (effect, level, e) in enumerate(parts)
    ]
    measured = simulation.with_leak(draw, _MEASURES, rules, known, demand)
    return {
        "day": list(range(1, days + 1)),
        "weekday": [day % 7 for day in range(days)],
        **{name: column[earlier:] for name, column in measured.items()},
        **{name: demand[earlier - lag : -lag] for lag, name in _LAGS.items()},
        rules.target: demand[earlier:],
    }


def _without_trend(levels: Sequence[float], noise: Sequence[float]) -> list[float]:
    """A model would continue a chance trend, and so could predict high without the right loss."""
    unexplained = [level + e for level, e in zip(levels, noise, strict=True)]
    line = statistics.linear_regression(range(len(levels)), unexplained)
    return [round(level - line.intercept - line.slope * day, 4) for day, level in enumerate(levels)]


def _table(draw: Draw, rules: Rules) -> Table:
    return _series(draw, rules, _DAYS, without_trend=True)


def _unseen(draw: Draw, rules: Rules) -> Table:
    """Possible days of the coming weeks. No row holds another row's target among its lags."""
    # Of each four days in the series, only the first is kept, and no lag is a multiple of four.
    series = _series(draw, rules, 4 * simulation.UNSEEN_ROWS)
    table = {name: column[::4] for name, column in series.items()}
    return table | {"day": [_DAYS + 1 + (day - 1) % _DAYS_AHEAD for day in table["day"]]}


def _client(known: Sequence[str], late: str, cost: Cost, horizon: int) -> Client:
    usable = [name for lag, name in _LAGS.items() if lag >= horizon]
    return Client(
        rules=Rules(
            target="demand",
            cost=cost,
            features=("weekday", *known, usable[0]),
            late=(late,),
            too_recent=[name for name in _LAGS.values() if name not in usable],
            time="day",
            horizon=horizon,
            margin=0.2,
            most_too_low=0.43,
        ),
        story=(
            f"Every {horizon} days, after closing, a bakery decides how many loaves to bake on each "
            f"of **the next {horizon} days**. Each row of `sales` is one day, in time order."
        ),
        future="future days",
        unit="loaf",
        columns={
            "day": "the number of the day, from 1",
            "weekday": "0 for Monday to 6 for Sunday",
            **simulation.described(_MEASURES, known, late),
            "`, `".join(_LAGS.values()): "the demand 1, 7 and 14 days before the row's day",
            "demand": "the target, the number of loaves that customers wanted",
        },
    )


@cache
def _other_clients() -> list[Client]:
    choices = itertools.product(simulation.timings(_MEASURES, _SHEET), _COSTS, _HORIZONS)
    return [_client(known, late, cost, horizon) for (known, late), cost, horizon in choices]


BAKERY = Project(
    id="bakery",
    title="The bakery",
    table_name="sales",
    client=_client(_SHEET, "staff", _COSTS[0], 7),
    other_clients=_other_clients,
    table=_table,
    unseen=_unseen,
    estimator=simulation.linear_estimator,
    has_one_row_a_step=True,
)
