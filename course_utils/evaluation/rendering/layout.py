"""The report's tables as text, ready for the terminal or a page."""

from dataclasses import dataclass

from course_utils.evaluation.notation import LABELS, aligned, digits_to_part, score, span
from course_utils.evaluation.reading.segments import labels_of
from course_utils.evaluation.statistics.analysis import MIN_FOR_CLAIMS, Analysis, Segment
from course_utils.evaluation.statistics.bootstrap import MIN_UNITS, RESAMPLES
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


def summary(a: Analysis) -> str:
    source = f" from {printable(a.data.source.name)}" if a.data.source else ""
    units = f", in {a.units}" if a.units else ""
    models = counted(len(a.data.models), "model")
    return f"{models} of {quoted(a.data.target)}{units}, on {counted(a.n)}{source}"


def method(a: Analysis) -> str:
    """How the intervals were made, and what they assume."""
    noun = a.data.unit
    if a.bootstrap.units < MIN_UNITS:
        return f"Intervals need at least {counted(MIN_UNITS, noun)}."
    units = counted(a.bootstrap.independent, noun)
    if a.data.clusters:
        units += f" that {quoted(a.data.clusters.name)} makes"
    if a.bootstrap.units < a.bootstrap.independent:
        units += f", gathered into {a.bootstrap.units:,} bundles"
    text = (
        f"Intervals are 95% bootstrap intervals from {RESAMPLES:,} resamples of the {units}. They "
        "cover neither retraining nor a change in the data, and "
    )
    text += (
        f"are widened where neighbouring {noun}s miss alike."
        if a.alike
        else f"assume independent {noun}s."
    )
    if a.bootstrap.independent < _FEW_FOR_LONG_TAILS:
        text += " A sample this small can lack the rare large misses, and then they are too narrow."
    return text


def metrics(a: Analysis) -> Table:
    rows = []
    for metric in a.models[a.data.models[0]].scores:
        label = f"Pinball at {a.quantile:g}" if metric == "pinball" else LABELS[metric]
        values = {name: model.scores[metric] for name, model in a.models.items()}
        defined = [value for value in values.values() if value is not None]
        best = None
        if len(set(defined)) > 1:
            best = max(defined) if metric == "r2" else min(defined, key=abs)
        row = [Cell(label)]
        for name, value in values.items():
            ends = a.models[name].intervals[metric]
            digits = digits_to_part(metric, *ends) if ends else 3
            below = span(metric, ends, digits) if ends else ""
            row.append(
                Cell(score(metric, value, digits), below, best is not None and value == best)
            )
        rows.append(row)
    note = "The residual e is actual − predicted: positive means that the prediction was too low."
    if a.bootstrap.units >= MIN_UNITS:
        note = f"Under each value is its 95% interval. {note}"
    return Table(f"Metrics, n = {a.n:,}", note, [Cell("Metric"), *_names(a)], rows)


def differences(a: Analysis) -> Table | None:
    rows: dict[tuple[str, str], list[Cell]] = {}
    unclear = "within noise" if a.bootstrap.independent >= MIN_FOR_CLAIMS else "too little data"
    for d in a.differences:
        pair = Cell(f"{printable(d.first)} − {printable(d.second)}")
        # A difference is written like a mean residual: with its sign.
        text = score("mean_residual", d.difference)
        below = span("mean_residual", d.interval) if d.interval else ""
        remark = "" if d.better else unclear if d.interval else "too little data"
        rows.setdefault((d.first, d.second), [pair]).append(
            Cell(text, below, bool(d.better), remark)
        )
    note = "Both are scored on the same resampled rows. Negative means that the first did better."
    head = [Cell("Pair"), *(Cell(LABELS[metric]) for metric in a.compared)]
    return Table("Paired differences", note, head, list(rows.values())) if rows else None


def groups(a: Analysis) -> Table | None:
    if not a.data.groups:
        return None
    metric = a.deciding[0]
    shown, note = _groups_shown(a, a.models[a.data.models[0]].groups)
    rows = []
    for code in shown:
        segments = [model.groups[code] for model in a.models.values()]
        maes = [segment.scores[metric] or 0 for segment in segments]
        cells = [
            Cell(
                score("mae", mae),
                score("mean_residual", segment.scores["mean_residual"]),
                mae == min(maes) < max(maes),
            )
            for mae, segment in zip(maes, segments, strict=True)
        ]
        rows.append([Cell(printable(segments[0].label), counted(segments[0].n)), *cells])
    name = printable(a.data.groups.name)
    note = "Under each score is the mean residual. Small groups vary a lot by luck." + note
    return Table(f"{LABELS[metric]} by {name}", note, [Cell(name), *_names(a)], rows)


def band(a: Analysis) -> Table | None:
    if not a.band:
        return None
    parts = sorted(a.band.parts, key=lambda part: part.scores["coverage"])[:MAX_GROUPS_SHOWN]
    rows = [
        [
            Cell(printable(part.label), counted(part.n)),
            *(
                Cell(
                    score(name, value),
                    span(name, ends) if (ends := part.intervals.get(name)) else "",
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
        "The interval score adds a charge for misses to the width. Lower is better.",
        head,
        rows,
    )


def ranges(a: Analysis, name: str) -> Table:
    rows = [
        [Cell(s.label, counted(s.n)), *(Cell(score(m, s.scores[m])) for m in _SEGMENT_METRICS)]
        for s in a.models[name].ranges
    ]
    head = [Cell("Predicted"), *(Cell(LABELS[metric]) for metric in _SEGMENT_METRICS)]
    return Table(f"Ranges of the prediction: {printable(name)}", "", head, rows)


def worst(a: Analysis, name: str) -> Table:
    data, total, rows = a.data, a.n * a.value(name, "mse"), []
    places = a.models[name].worst
    actual, predicted = data.actual[places], data.predicted[name][places]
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
    return [
        Cell(printable(name), "baseline" if name in a.data.baselines else "") for name in a.models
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
