"""The report's tables as text, ready for the terminal or a page."""

import math
from dataclasses import dataclass

from course_utils.evaluation.notation import aligned, digits_to_part, score, span
from course_utils.evaluation.reading.segments import labels_of
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.evaluation.statistics.bootstrap import RESAMPLES
from course_utils.evaluation.statistics.scores import Segment
from course_utils.evaluation.statistics.units import MIN_UNITS
from course_utils.wording import counted, printable, quoted

MAX_GROUPS_SHOWN = 31
_FEW_FOR_LONG_TAILS = 300  # see the simulated coverage in docs/report.md
_SEGMENT_METRICS = ("mae", "rmse", "mean_residual", "wape")


@dataclass(frozen=True)
class Cell:
    text: str
    below: str = ""  # in smaller type: an interval, or a count
    strong: bool = False
    remark: str = ""  # on a line of its own, so that a narrow screen still shows it


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    head: list[Cell]
    rows: list[list[Cell]]

    @property
    def width(self) -> float:
        """About the least that it needs on a page, in em. Headings can wrap, and numbers cannot."""
        columns = zip(*self.rows, strict=True)
        longest = [
            max(len(w) for c in cells for w in (c.text, *c.below.split())) for cells in columns
        ]
        return sum(0.6 * max(count, 7) + 1.4 for count in [min(longest[0], 14), *longest[1:]])


def summary(a: Analysis) -> str:
    source = f" from {printable(a.data.source.name)}" if a.data.source else ""
    units = f", in {a.choices.units}" if a.choices.units else ""
    models = counted(len(a.data.models), "model")
    return f"{models} of {quoted(a.data.target)}{units}, on {counted(a.n)}{source}"


def method(a: Analysis) -> str:
    """How the intervals were made, and what they assume."""
    noun = a.data.unit
    if min(a.units.count, a.units.independent) < MIN_UNITS:
        return (
            f"Intervals need at least {counted(MIN_UNITS, 'cluster' if a.data.across else noun)}."
        )
    count = len(a.data.resampled.labels) if a.data.resampled else a.n
    units = counted(count, noun)
    if a.data.resampled:
        units += f" that {quoted(a.data.resampled.name)} makes"
    if a.units.count < count:
        units += f", gathered into {a.units.count:,} bundles"
    text = (
        f"Intervals are 95% bootstrap confidence intervals from {RESAMPLES:,} resamples of the {units}. They "
        "cover neither retraining nor a change in the data, and "
    )
    text += (
        f"are widened where neighbouring {noun}s have similar errors."
        if a.alike or a.data.resampled
        else f"assume independent {noun}s."
    )
    if a.data.across:
        text += f" They also allow for rows that share a value of {quoted(a.data.across.name)}."
    if a.units.independent < _FEW_FOR_LONG_TAILS:
        text += " A sample this small can lack the rare large errors, and then they are too narrow."
    return text


def metrics(a: Analysis) -> Table:
    rows = []
    for metric in a.models[a.data.models[0]].scores:
        values = {name: model.scores[metric] for name, model in a.models.items()}
        defined = [v for name, v in values.items() if v is not None and a.models[name].n == a.n]
        best = None
        if len(set(defined)) > 1:
            best = min(defined, key=a.metrics[metric].badness)
        row = [Cell(a.metrics[metric].label)]
        for name, value in values.items():
            ends = a.models[name].intervals[metric]
            digits = digits_to_part(a, metric, *ends) if ends else 3
            below = span(a, metric, ends, digits) if ends else ""
            row.append(
                Cell(score(a, metric, value, digits), below, best is not None and value == best)
            )
        rows.append(row)
    note = "The residual e is actual − predicted: positive means that the prediction was too low."
    if any(any(model.intervals.values()) for model in a.models.values()):
        note = f"Under each value is its 95% confidence interval. {note}"
    return Table(f"Metrics, n = {a.n:,}", note, [Cell("Metric"), *_names(a)], rows)


def differences(a: Analysis) -> Table | None:
    rows: dict[tuple[str, str], list[Cell]] = {}
    unclear = "could be chance" if a.can_claim else "too little data"
    for d in a.differences:
        pair = Cell(
            f"{printable(d.first)} − {printable(d.second)}", counted(d.n) if d.n < a.n else ""
        )
        # A difference is written like a mean residual: with its sign.
        text = score(a, "mean_residual", d.difference)
        below = span(a, "mean_residual", d.interval) if d.interval else ""
        remark = "" if d.better else unclear if d.interval else "too little data"
        rows.setdefault((d.first, d.second), [pair]).append(
            Cell(text, below, bool(d.better), remark)
        )
    note = "Both are scored on the same resampled rows. Negative means that the first has the lower value."
    head = [Cell("Pair"), *(Cell(a.metrics[metric].label) for metric in a.compared)]
    return Table("Paired differences", note, head, list(rows.values())) if rows else None


def groups(a: Analysis) -> Table | None:
    if not a.data.groups:
        return None
    metric = a.deciding[0]
    shown, note = _groups_shown(a, a.models[a.data.models[0]].groups)
    rows = []
    for code in shown:
        segments = [model.groups[code] for model in a.models.values()]
        values = [segment.scores[metric] for segment in segments]
        comparable = {s.scores[metric] for s in segments if s.n == segments[0].n}
        defined = [value for value in comparable if value is not None]
        best = min(defined, key=a.metrics[metric].badness) if len(defined) > 1 else math.nan
        cells = [
            Cell(
                score(a, metric, value),
                score(a, "mean_residual", segment.scores["mean_residual"]),
                value == best,
            )
            for value, segment in zip(values, segments, strict=True)
        ]
        rows.append([Cell(printable(segments[0].label), counted(segments[0].n)), *cells])
    name = printable(a.data.groups.name)
    note = "Under each score is the mean residual. Small groups vary a lot by chance." + note
    return Table(f"{a.metrics[metric].label} by {name}", note, [Cell(name), *_names(a)], rows)


def band(a: Analysis) -> Table | None:
    if not a.band:
        return None
    parts = sorted(a.band.parts, key=lambda part: part.scores["coverage"])[:MAX_GROUPS_SHOWN]
    rows = [
        [
            Cell(printable(part.label), counted(part.n)),
            *(
                Cell(
                    score(a, name, value),
                    span(a, name, ends) if (ends := part.intervals.get(name)) else "",
                )
                for name, value in part.scores.items()
            ),
        ]
        for part in (a.band.whole, *(part for part in a.band.parts if part in parts))
    ]
    head = [
        Cell(printable(a.band.grouping.name)),
        Cell("Coverage"),
        Cell("Width"),
        Cell("Interval score"),
    ]
    title = f"The {100 * a.band.level:g}% band from {' to '.join(map(printable, a.data.band))}"
    return Table(
        title,
        "The interval score adds a charge for each row outside the band to the width. Lower is better.",
        head,
        rows,
    )


def ranges(a: Analysis, name: str) -> Table:
    rows = [
        [Cell(s.label, counted(s.n)), *(Cell(score(a, m, s.scores[m])) for m in _SEGMENT_METRICS)]
        for s in a.models[name].ranges
    ]
    head = [Cell("Predicted"), *(Cell(a.metrics[metric].label) for metric in _SEGMENT_METRICS)]
    return Table(f"Ranges of the prediction: {printable(name)}", "", head, rows)


def worst(a: Analysis, name: str) -> Table:
    data = a.data
    total = a.models[name].n * a.value(name, "mse")
    rows = []
    places = a.models[name].worst
    actual = data.actual[places]
    predicted = data.predicted[name][places]
    residuals = actual - predicted
    columns = aligned(actual), aligned(predicted), aligned(residuals, signed=True)
    for place, e, *values in zip(places, residuals, *columns, strict=True):
        group = data.groups.labels[data.groups.codes[place]] if data.groups else ""
        values.append(f"{e**2 / total if total else 0:.1%}")
        rows.append([Cell(printable(data.rows[place]), printable(group)), *map(Cell, values)])
    head = [Cell("Row", printable(data.groups.name) if data.groups else "")]
    if data.times is not None:
        head.append(Cell("When"))
        for row, when in zip(rows, labels_of(data.times[places]), strict=True):
            row.insert(1, Cell(printable(when)))
    head += [Cell("Actual"), Cell("Predicted"), Cell("Residual"), Cell("% of Σe²")]
    note = "Rows are numbered as a spreadsheet shows them." if data.source else ""
    return Table(f"Worst rows: {printable(name)}", note, head, rows)


def _names(a: Analysis) -> list[Cell]:
    def role(name: str) -> str:
        rows = a.models[name].n
        return "baseline" if rows == a.n else f"baseline, on {counted(rows)}"

    return [
        Cell(printable(name), role(name) if name in a.data.baselines else "") for name in a.models
    ]


def _groups_shown(a: Analysis, segments: list[Segment]) -> tuple[list[int], str]:
    codes = list(range(len(segments)))
    if len(codes) <= MAX_GROUPS_SHOWN:
        return codes, ""
    codes.sort(key=lambda code: -(segments[code].scores["mae"] or 0))
    return codes[:MAX_GROUPS_SHOWN], (
        f" These are the {MAX_GROUPS_SHOWN} of {len(codes):,} groups where "
        f"{quoted(a.data.models[0])} does worst; the JSON has them all."
    )
