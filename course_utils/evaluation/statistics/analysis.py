"""Score every model, and compare them in pairs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from course_utils._inputs import Vector
from course_utils.errors import CourseError
from course_utils.evaluation.reading.predictions import Predictions
from course_utils.evaluation.statistics import definitions, ordering
from course_utils.evaluation.statistics.bands import Band, score_band
from course_utils.evaluation.statistics.bootstrap import Bootstrap, Interval
from course_utils.evaluation.statistics.definitions import Metric
from course_utils.evaluation.statistics.scores import Model, score_model, scored
from course_utils.evaluation.statistics.units import Units
from course_utils.wording import listed, quoted

# Each test's false-alarm rate for a whole report: it is shared out among the models and groups.
FALSE_ALARMS = 0.01
MIN_FOR_CLAIMS = 20  # independent units, below which no difference is called real

Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done


@dataclass(frozen=True)
class Choices:
    """What the user asked of the statistics."""

    units: str | None = None
    metric: str | None = None
    quantile: float | None = None
    level: float | None = None
    seed: int = 0


@dataclass(frozen=True)
class Difference:
    """`first` minus `second`, on the `n` rows that both predict."""

    first: str
    second: str
    metric: str
    difference: float
    interval: Interval | None
    better: str | None  # None if the rows can't tell
    n: int
    values: dict[str, float]


@dataclass(frozen=True)
class Analysis:
    data: Predictions
    choices: Choices
    metrics: dict[str, Metric]
    units: Units
    # For each model whose neighbouring units have similar errors, their correlation.
    alike: dict[str, float]
    band: Band | None
    models: dict[str, Model] = field(default_factory=dict)  # baselines too
    differences: list[Difference] = field(default_factory=list)

    @property
    def n(self) -> int:
        return len(self.data.actual)

    @property
    def quantile(self) -> float | None:
        return self.choices.quantile

    @property
    def can_claim(self) -> bool:
        return self.units.independent >= MIN_FOR_CLAIMS

    @property
    def mostly_zero(self) -> bool:
        return 2 * int(np.count_nonzero(self.data.actual)) < self.n

    @property
    def deciding(self) -> tuple[str, ...]:
        """The metrics that name a winner. On mostly zeros, MAE would reward predicting nothing."""
        if self.choices.metric:
            return (self.choices.metric,)
        if self.quantile is not None:
            return ("pinball",)
        return ("rmse",) if self.mostly_zero else ("mae", "rmse")

    @property
    def compared(self) -> tuple[str, ...]:
        extra = [metric for metric in self.deciding if metric not in ("mae", "rmse")]
        return (*extra, "mae", "rmse")

    def residuals(self, name: str) -> Vector:
        return self.data.actual - self.data.predicted[name]

    def losses(self, name: str, metric: str) -> Vector:
        """What each row adds to the metric."""
        return self.metrics[metric].terms(self.data.actual, self.residuals(name))[0]

    def value(self, name: str, metric: str) -> float:
        """A metric that is known to be defined."""
        value = self.models[name].scores[metric]
        assert value is not None
        return value

    def ranked(self, names: list[str], metric: str) -> list[str]:
        return sorted(
            names, key=lambda name: self.metrics[metric].badness(self.value(name, metric))
        )

    def between(self, one: str, other: str, metric: str) -> Difference:
        pair = {one, other}
        return next(d for d in self.differences if d.metric == metric and d.values.keys() == pair)

    def strongest_baseline(self, name: str, metric: str) -> str:
        """The baseline that this model is least ahead of."""

        def lead(baseline: str) -> float:
            values = self.between(name, baseline, metric).values
            badness = self.metrics[metric].badness
            return badness(values[baseline]) - badness(values[name])

        return min(self.data.baselines, key=lead)

    def in_units(self, text: str) -> str:
        units = self.choices.units
        if units in ("$", "£", "€", "¥", "₹"):
            return f"{units}{text}"
        return f"{text} {units}" if units else text


def analyse(data: Predictions, choices: Choices, progress: Progress) -> Analysis:
    rng = np.random.default_rng(choices.seed)
    dependence = ordering.dependence(data, rng, FALSE_ALARMS)
    bootstrap = Bootstrap(dependence.units, rng)
    metrics = dict(definitions.METRICS)
    if choices.quantile is not None:
        metrics["pinball"] = definitions.pinball(choices.quantile)
    band = score_band(data, choices.level, bootstrap) if choices.level else None
    analysis = Analysis(data, choices, metrics, dependence.units, dependence.alike, band)
    for done, name in enumerate(data.predicted):
        progress("Scoring", done / len(data.predicted))
        analysis.models[name] = score_model(metrics, data, name, bootstrap)
    for metric in analysis.deciding:
        if any(model.scores[metric] is None for model in analysis.models.values()):
            raise CourseError(
                f"{metrics[metric].label} is undefined on these actual values, so it cannot decide. "
                "Choose another metric, such as mae."
            )
    analysis.differences.extend(_differences(analysis, bootstrap))
    return analysis


def metric_named(name: object, quantile: float | None) -> str:
    """The key of a metric that can decide, however its letters are typed."""
    known = {key: key for key, metric in definitions.METRICS.items() if not metric.is_signed}
    spellings = known | {"r²": "r2"} | ({"pinball": "pinball"} if quantile else {})
    if str(name).casefold() not in spellings:
        raise CourseError(
            f"There is no metric {quoted(name)}. The metrics are {listed(known, most=len(known))}, "
            "and pinball together with a quantile."
        )
    return spellings[str(name).casefold()]


def _differences(a: Analysis, bootstrap: Bootstrap) -> list[Difference]:
    data = a.data
    pairs = [pair for pair in combinations(data.predicted, 2) if pair[0] in data.models]
    found = {}
    for key in a.compared if pairs else ():
        metric = a.metrics[key]
        complete = [name for name in data.predicted if data.rows_of(name) is None]
        on_all_rows = {name: scored(metric, data, name, bootstrap, None) for name in complete}
        for pair in pairs:
            rows = data.rows_of(pair[1])
            first, second = (
                on_all_rows[name] if rows is None else scored(metric, data, name, bootstrap, rows)
                for name in pair
            )
            assert first.value is not None
            assert second.value is not None
            excess = first.losses - second.losses
            interval = bootstrap.interval(first.draws - second.draws, excess, rows)
            values = {pair[0]: first.value, pair[1]: second.value}
            # Rounding alone is no difference.
            dust = 1e-9 * abs(first.value)
            is_clear = a.can_claim and interval and (interval[0] > dust or interval[1] < -dust)
            better = min(pair, key=lambda name: metric.badness(values[name])) if is_clear else None
            gap = first.value - second.value
            found[pair, key] = Difference(*pair, key, gap, interval, better, len(excess), values)
    return [found[pair, key] for pair in pairs for key in a.compared]
