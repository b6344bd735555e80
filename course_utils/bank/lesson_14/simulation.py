"""What the simulated projects share. Assignments draw their unseen rows again at each marking, so a
change to any number here, or to the order of the draws, would change work that is already set."""

import itertools
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from course_utils.marking.draw import Draw
from course_utils.marking.projects.project import Rules
from course_utils.student.projects.tables import Table

UNSEEN_ROWS = 2000
_NOISE_IN_A_LEAK = 0.2


@dataclass(frozen=True)
class Measure:
    """A column that one client records before the prediction is made, and another client after."""

    low: int
    high: int
    # Whether the target rises or falls with it.
    sign: int
    before: str
    after: str

    def drawn(self, draw: Draw, count: int) -> list[int]:
        return draw.integers(count, self.low, self.high)

    def effect(self, value: int) -> float:
        """From −1 to 1."""
        return self.sign * (2 * (value - self.low) / (self.high - self.low) - 1)

    def leaked(self, draw: Draw, target: Sequence[float]) -> list[int]:
        """Values that follow the target closely, because they are a result of it."""
        lowest = min(target)
        span = max(target) - lowest
        noise = draw.normals(len(target), 0, _NOISE_IN_A_LEAK * statistics.pstdev(target), 3)
        shares = (
            min(max((y + e - lowest) / span, 0), 1) for y, e in zip(target, noise, strict=True)
        )
        start, end = (self.low, self.high) if self.sign > 0 else (self.high, self.low)
        return [round(start + share * (end - start)) for share in shares]


Measures = Mapping[str, Measure]


def timings(measures: Measures, sheet: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Two measures that are known in time, but never the sheet's two, and one that comes too late."""
    for known in itertools.combinations(measures, 2):
        if set(known) != set(sheet):
            yield from ((known, late) for late in measures if late not in known)


def described(measures: Measures, known: Sequence[str], late: str) -> dict[str, str]:
    """In an order that does not show which one is late."""
    return {
        name: measure.after if name == late else measure.before
        for name, measure in measures.items()
        if name in (*known, late)
    }


def known_columns(draw: Draw, measures: Measures, rules: Rules, count: int) -> Table:
    return {name: m.drawn(draw, count) for name, m in measures.items() if name in rules.features}


def effects(measures: Measures, known: Table) -> list[float]:
    """For each row, the sum of the known measures' effects."""
    columns = [[measures[name].effect(value) for value in known[name]] for name in known]
    return [first + second for first, second in zip(*columns, strict=True)]


def with_leak(
    draw: Draw, measures: Measures, rules: Rules, known: Table, target: Sequence[float]
) -> Table:
    columns = known | {name: measures[name].leaked(draw, target) for name in rules.late}
    return {name: columns[name] for name in measures if name in columns}


def balanced_normals(draw: Draw, count: int, sd: float) -> list[float]:
    """Evenly spaced quantiles in a random order, so that no student's noise is unusually large."""
    quantile = statistics.NormalDist(0, sd).inv_cdf
    return draw.shuffled([round(quantile((k + 0.5) / count), 4) for k in range(count)])


def linear_estimator(rules: Rules) -> str:
    """The linear model whose loss is the client's cost."""
    if rules.cost.kind != "linear":
        return "from sklearn.linear_model import LinearRegression\n\nLinearRegression()"
    return (
        "from sklearn.linear_model import QuantileRegressor\n\n"
        f"QuantileRegressor(quantile={rules.cost.quantile:.2g}, alpha=0)"
    )
