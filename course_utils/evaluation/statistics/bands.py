"""The scores of a prediction interval."""

from dataclasses import dataclass

from course_utils import metrics
from course_utils._inputs import Vector
from course_utils.evaluation.reading.predictions import Predictions
from course_utils.evaluation.reading.segments import Grouping, by_range
from course_utils.evaluation.statistics.bootstrap import Bootstrap, Interval


@dataclass(frozen=True)
class BandPart:
    label: str
    n: int
    scores: dict[str, float]
    intervals: dict[str, Interval | None]


@dataclass(frozen=True)
class Band:
    level: float
    # For each row: 1 if it is covered, and else 0.
    covered: Vector
    whole: BandPart
    # The user's groups, or else ranges of the band's middle.
    grouping: Grouping
    parts: list[BandPart]


def score_band(data: Predictions, level: float, bootstrap: Bootstrap) -> Band:
    lower, upper = data.band.values()
    per_row = {
        "coverage": metrics.is_covered(data.actual, lower, upper).astype(float),
        "width": upper - lower,
        "interval_score": metrics.interval_loss(data.actual, lower, upper, level),
    }
    scores = {name: float(values.mean()) for name, values in per_row.items()}
    intervals = {name: bootstrap.interval_of_mean(values) for name, values in per_row.items()}
    grouping = data.groups or by_range("the band's middle", (lower + upper) / 2)
    parts = [
        BandPart(label, len(rows), {name: float(v[rows].mean()) for name, v in per_row.items()}, {})
        for label, rows in zip(grouping.labels, grouping.members(), strict=True)
    ]
    whole = BandPart("All rows", len(lower), scores, intervals)
    return Band(level, per_row["coverage"], whole, grouping, parts)
