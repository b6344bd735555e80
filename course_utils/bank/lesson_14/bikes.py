"""The same checks on real data. Anyone can look up its unseen rows, so it is for practice only."""

from functools import partial

import numpy as np

from course_utils import datasets
from course_utils.bank.lesson_14.simulation import linear_estimator
from course_utils.marking.draw import Draw
from course_utils.marking.projects.costs import Cost
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.student.projects.tables import Table

_HOUR = 8
_FIRST_UNSEEN = np.datetime64("2011-10-01")


def _mornings(draw: Draw, rules: Rules, *, unseen: bool) -> Table:
    hours = datasets.columns("bike_hour.csv")
    dates = hours["date"].astype("datetime64[D]")
    chosen = (hours["hour"] == _HOUR) & ((dates >= _FIRST_UNSEEN) == unseen)
    days = (dates[chosen] - dates[0]).astype(int) + 1
    counts = ("working_day", "registered", "rentals")
    return {"day": days.tolist()} | {
        name: hours[name][chosen].astype(int).tolist() for name in counts
    }


BIKES = Project(
    id="bikes",
    title="Real bike rentals",
    table_name="mornings",
    client=Client(
        rules=Rules(
            target="rentals",
            cost=Cost("linear", 2, 1),
            features=("working_day",),
            late=("registered",),
            time="day",
            horizon=7,
            margin=0.2,
        ),
        story=(
            "This table is real. A bike service in Washington, DC plans how many bikes it needs at "
            "8 o'clock on each of **the next 7 days**. Each row of `mornings` is one morning from "
            "January to September 2011, in time order."
        ),
        future="the mornings of October to December",
        unit="bike",
        columns={
            "day": "the number of the day in the year",
            "working_day": "1 on a working day, and 0 on a weekend or a holiday",
            "registered": "how many of that hour's rentals were by members",
            "rentals": "the target, the number of bikes rented between 8 and 9 o'clock",
        },
    ),
    table=partial(_mornings, unseen=False),
    unseen=partial(_mornings, unseen=True),
    estimator=linear_estimator,
    has_one_row_a_step=True,
)
