"""Lesson 07: the costs of a shortfall and a surplus decide which forecast is cheapest."""

import numpy as np

from course_utils import metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Explorer, Reading, Scene, Slider, Task

BIKES = (0, 100)
DEMAND = np.array([44.0, 22, 70, 36, 52, 88, 30, 60, 40, 78, 48])
DAYS = np.arange(1, len(DEMAND) + 1)
_BUSIEST_RAISED = np.where(DEMAND.max() > DEMAND, DEMAND, 100)


def draw(forecast: float, demand: np.ndarray, shortfall: float, surplus: float) -> Scene:
    predicted = np.full(len(demand), forecast)
    e = metrics.residuals(demand, predicted)
    q = shortfall / (shortfall + surplus)
    cost = (shortfall + surplus) * metrics.pinball(demand, predicted, q)
    missing = number(e[e > 0].sum())
    unused = number(-e[e < 0].sum())
    corners, curve, cheapest = _cost_curve(demand, shortfall, surplus)
    return Scene(
        [_days(forecast, demand), _costs(corners, curve, cheapest, forecast, cost)],
        [
            Reading(
                "Mean cost",
                cost,
                "pinball",
                working=f"({number(shortfall)} × {missing} missing + {number(surplus)} × {unused} unused)"
                f" / {len(demand)}",
                unit="dollars",
            ),
            Reading(
                "MAE",
                metrics.mae(demand, predicted),
                "mae",
                working=f"({missing} + {unused}) / {len(demand)}",
                unit="bikes",
            ),
            Reading(
                "Quantile q",
                q,
                "pinball",
                working=f"{number(shortfall)} / ({number(shortfall)} + {number(surplus)})",
            ),
        ],
        _verdict(forecast, demand, cheapest, cost - curve.min()),
    )


def _cost_curve(
    demand: np.ndarray, shortfall: float, surplus: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The forecasts at the curve's corners, their mean costs, and the cheapest of them."""
    # The cost is straight between the demands, so its corners are the whole curve.
    corners = np.unique([*BIKES, *demand])
    residuals = demand - corners[:, None]
    curve = np.maximum(shortfall * residuals, -surplus * residuals).mean(axis=1)
    return corners, curve, corners[curve <= curve.min() + 1e-9]


def _days(forecast: float, demand: np.ndarray) -> Panel:
    panel = Panel(
        (-2.2, len(demand) + 0.6),
        (-16, 116),  # room for the words above and below the diamond
        "Day",
        "Bikes",
        title="◇ your forecast     ○ bikes wanted",
        y_ticks={bikes: str(bikes) for bikes in range(0, 101, 20)},
        x_ticks={day: str(day) for day in DAYS.tolist()},
    )
    short = demand > forecast
    panel.segments(DAYS[short], forecast, DAYS[short], demand[short], "pinball", width=4)
    panel.segments(DAYS[~short], forecast, DAYS[~short], demand[~short], "muted")
    panel.hline(forecast, "model", dashed=False)
    panel.label(-0.8, forecast, "shortfall", "pinball", dy=-20)
    panel.label(-0.8, forecast, "surplus", "muted", dy=19)
    panel.handle(
        -0.8,
        forecast,
        "Your forecast",
        "model",
        moves_y="forecast",
        step=1,
        within_y=BIKES,
        shape="diamond",
    )
    for row, day in enumerate(DAYS.tolist()):
        name = f"Bikes wanted on day {day}"
        panel.handle(day, demand[row], name, "ink", moves_y=("demand", row), step=1, within_y=BIKES)
    return panel


def _costs(
    corners: np.ndarray, curve: np.ndarray, cheapest: np.ndarray, forecast: float, cost: float
) -> Panel:
    # The top of the panel is kept clear of the curve, for the label.
    top = 20 * np.ceil(curve.max() / 17)
    panel = Panel(
        (-4, 104),
        (-0.04 * top, top),
        "Forecast, bikes",
        "Mean cost, dollars a day",
        title="The cost of each forecast     ◆ yours",
    )
    panel.line(corners, curve, "pinball", width=2.5)
    best = cheapest.mean()
    panel.line(best, [0, 0.91 * top], "pinball", width=1.5, dashed=True)
    panel.label(np.clip(best, 22, 78), top, f"cheapest: {_span(cheapest)}", "pinball", dy=9)
    panel.points(forecast, cost, "model", shape="diamond", radius=6)
    return panel


def _span(cheapest: np.ndarray) -> str:
    return " to ".join(number(end) for end in sorted({cheapest[0], cheapest[-1]}))


def _verdict(forecast: float, demand: np.ndarray, cheapest: np.ndarray, saving: float) -> str:
    covered = np.sum(demand <= forecast)
    enough = f"A forecast of {number(forecast)} is enough on {covered} of the {len(demand)} days"
    if cheapest[0] <= forecast <= cheapest[-1]:
        return f"{enough} ({covered / len(demand):.0%}), and no other forecast is cheaper."
    way = "Raising" if forecast < cheapest[0] else "Lowering"
    return f"{enough}. {way} it to {_span(cheapest)} would save ${number(saving, 2)} a day."


def _is_cheapest(forecast: float, demand: np.ndarray, shortfall: float, surplus: float) -> bool:
    *_, cheapest = _cost_curve(demand, shortfall, surplus)
    return bool(cheapest[0] <= forecast <= cheapest[-1])


def _only_busiest_raised(demand: np.ndarray, shortfall: float, surplus: float, **_: float) -> bool:
    return shortfall == surplus == 1 and np.array_equal(demand, _BUSIEST_RAISED)


EXPLORER = Explorer(
    title="How many bikes?",
    alt=(
        "Demand on eleven days, from 22 to 88 bikes. A forecast of 32 is too low on nine of them.",
        "Mean cost against the forecast. With equal costs it is lowest at the median, 48 bikes.",
    ),
    state={"forecast": 32.0, "demand": DEMAND, "shortfall": 1.0, "surplus": 1.0},
    draw=draw,
    controls=(
        Slider("shortfall", "Shortfall cost, $", 1, 10, 0.5),
        Slider("surplus", "Surplus cost, $", 1, 10, 0.5),
    ),
    tasks=(
        Task(
            "With the two costs equal, drag the diamond to the cheapest forecast.",
            "It is the median of the demand, where MAE is lowest too.",
            lambda **state: state["shortfall"] == state["surplus"] and _is_cheapest(**state),
            {"forecast": 48.0},
        ),
        Task(
            "Set the shortfall cost to $4 and the surplus cost to $1. Drag the diamond to the "
            "cheapest forecast again.",
            "Now at most 2 of the 11 days have a shortfall. MAE is still lowest at the median.",
            lambda **state: (
                state["shortfall"] == 4 and state["surplus"] == 1 and _is_cheapest(**state)
            ),
            {"forecast": 70.0, "shortfall": 4.0},
        ),
        Task(
            "Press Reset, then drag day 6, the busiest day, up to 100. Does the cheapest forecast move?",
            "No. It depends on how many days have a shortfall, and not on how large the shortfalls are.",
            _only_busiest_raised,
            {"demand": _BUSIEST_RAISED},
        ),
    ),
)
