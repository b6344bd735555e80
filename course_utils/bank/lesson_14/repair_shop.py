"""A repair shop: costs with a heavy tail, whose total must be right."""

import itertools
import math
from collections.abc import Sequence
from functools import cache, partial

from course_utils.bank.lesson_14 import simulation
from course_utils.bank.lesson_14.simulation import Measure
from course_utils.marking.draw import Draw
from course_utils.marking.projects.costs import Cost
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.student.projects.tables import Table

_MEASURES = {
    "damage_score": Measure(
        1, 10, 1, "the damage from 1 to 10, as rated when the car arrives",
        "the damage from 1 to 10, as rated in the report after the repair",
    ),
    "warning_lights": Measure(
        0, 8, 1, "the number of warning lights that are on when the car arrives",
        "the number of warning lights that were reset by the end of the repair",
    ),
    "parts": Measure(
        0, 12, 1, "the number of parts that look broken when the car arrives",
        "the number of parts that were replaced",
    ),
    "days_in_shop": Measure(
        1, 14, 1, "the number of days that the driver booked before arriving",
        "the number of days until the car was collected",
    ),
    "labour_hours": Measure(
        1, 40, 1, "the hours of work that a mechanic expects when the car arrives",
        "the hours of work on the final bill",
    ),
}  # fmt: skip
_SHEET = ("damage_score", "warning_lights")
_COSTS = (Cost("rmse"), Cost("mse"), Cost("poisson"))
# The same gain is a different share on each scale.
_MARGINS = {"rmse": 0.08, "mse": 0.15, "poisson": 0.25}
_ROWS_A_FLEET = 20
_SPREAD = 0.68


def _repairs(draw: Draw, rules: Rules, *, count: int, first: int) -> Table:
    ages = draw.integers(count, 1, 15)
    known = simulation.known_columns(draw, _MEASURES, rules, count)
    logs = [
        6 + 0.05 * (age - 8) + 0.85 * effect
        for age, effect in zip(ages, simulation.effects(_MEASURES, known), strict=True)
    ]
    noise = _noise(draw, logs)
    labels: Table = {}
    if rules.group:
        fleets = draw.shuffled([row // _ROWS_A_FLEET for row in range(count)])
        habits = simulation.balanced_normals(draw, max(fleets) + 1, 0.15)
        noise = [e + habits[fleet] for e, fleet in zip(noise, fleets, strict=True)]
        labels = {"fleet": [first + fleet for fleet in fleets]}
    costs = [math.exp(log + e) for log, e in zip(logs, noise, strict=True)]
    # Without this, a student's total could be out by the chance of a few large bills.
    scale = math.fsum(math.exp(log + _SPREAD**2 / 2) for log in logs) / math.fsum(costs)
    bills = [max(10, 10 * round(cost * scale / 10)) for cost in costs]
    measured = simulation.with_leak(draw, _MEASURES, rules, known, [bill**0.5 for bill in bills])
    return {**labels, "car_age": ages, **measured, rules.target: bills}


def _noise(draw: Draw, logs: Sequence[float]) -> list[float]:
    """Balanced among each fifty repairs of a similar size, so that no one bill decides a fit."""
    order = sorted(range(len(logs)), key=lambda row: round(logs[row], 6))
    values = [e for _ in order[::50] for e in simulation.balanced_normals(draw, 50, _SPREAD)]
    by_row = dict(zip(order, values, strict=True))
    return [by_row[row] for row in range(len(logs))]


def _estimator(rules: Rules) -> str:
    return (
        "from sklearn.linear_model import PoissonRegressor\n"
        "from sklearn.pipeline import make_pipeline\n"
        "from sklearn.preprocessing import StandardScaler\n\n"
        "make_pipeline(StandardScaler(), PoissonRegressor())"
    )


def _client(known: Sequence[str], late: str, cost: Cost, group: str) -> Client:
    rows = "Each row of `repairs` is the repair of a different car, in no special order."
    labels = {}
    if group:
        rows += " The shop will use the model only for **new fleets**, which are not in the table."
        labels = {
            "fleet": "a number that identifies the fleet, which is all the cars of one company"
        }
    return Client(
        rules=Rules(
            target="cost",
            cost=cost,
            features=("car_age", *known),
            late=(late,),
            group=group,
            margin=_MARGINS[cost.kind],
            total_within=0.1,
        ),
        story=(
            "When a car arrives, a repair shop tells the customer a fixed price. A single price may be "
            f"too high or too low, but the **total** of the prices must match the total cost. {rows}"
        ),
        future="cars of new fleets" if group else "new repairs",
        unit="euro",
        columns={
            **labels,
            "car_age": "the car's age in years",
            **simulation.described(_MEASURES, known, late),
            "cost": "the target, in euros",
        },
    )


@cache
def _other_clients() -> list[Client]:
    choices = itertools.product(simulation.timings(_MEASURES, _SHEET), _COSTS, ("", "fleet"))
    clients = [_client(known, late, cost, group) for (known, late), cost, group in choices]
    # In this order, the third that practice keeps has every kind of cost.
    return Draw("repair shops").shuffled(clients)


REPAIR_SHOP = Project(
    id="repair",
    title="The repair shop",
    table_name="repairs",
    client=_client(_SHEET, "labour_hours", _COSTS[0], ""),
    other_clients=_other_clients,
    table=partial(_repairs, count=500, first=1),
    unseen=partial(_repairs, count=simulation.UNSEEN_ROWS, first=101),
    estimator=_estimator,
)
