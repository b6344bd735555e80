"""`report()`, and the object that it returns."""

import io
import json
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.evaluation.findings import findings
from course_utils.evaluation.reading.predictions import load
from course_utils.evaluation.reading.values import Reading
from course_utils.evaluation.rendering import export, layout, page
from course_utils.evaluation.statistics.analysis import (
    Analysis,
    Choices,
    Progress,
    analyse,
    metric_named,
)
from course_utils.tables.files import WORKBOOK_SUFFIXES
from course_utils.tables.headers import position
from course_utils.wording import listed, printable, quoted

_NOT_OPTIONS = {
    "weight": "It weights every row equally.",
    "html": 'Call .save("report.html") on the result.',
    "json": "Call .to_json() on the result.",
}


def _silent(_stage: str, _share: float) -> None:
    pass


@dataclass(frozen=True, repr=False)
class Excerpt:
    """Some parts of a report, which show themselves in a notebook."""

    html: str
    title: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.title


class Report:
    """Shows itself in a notebook; `print` gives the terminal's tables."""

    def __init__(self, analysis: Analysis, inputs: list[Path]) -> None:
        self.analysis = analysis
        self.findings = findings(analysis)
        self.n = analysis.n
        self.models = {name: dict(model.scores) for name, model in analysis.models.items()}
        self.intervals = {name: dict(model.intervals) for name, model in analysis.models.items()}
        self._inputs = inputs

    def show(self, *parts: str, model: str | None = None) -> Excerpt:
        """Some of findings, band, metrics, differences, groups, plots, ranges and worst.

        `model` limits the last three to one model.
        """
        chosen = [page.PARTS[position(part, page.PARTS, "part")] for part in parts] or page.PARTS
        names = list(self.models)
        models = None if model is None else [names[position(model, names, "model")]]
        html = page.render(self.analysis, self.findings, False, _silent, chosen, models)
        return Excerpt(html, f"Report: {listed(chosen, most=len(page.PARTS))}")

    def to_dict(self) -> dict[str, Any]:
        return export.as_dict(self.analysis, self.findings)

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def save(self, path: str | os.PathLike[str], progress: Progress = _silent) -> None:
        """Write the report as one HTML page that needs no other file, and say where it is."""
        out = Path(path).expanduser()
        check_destination(out, self._inputs)
        html = page.render(self.analysis, self.findings, True, progress)
        try:
            out.parent.mkdir(parents=True, exist_ok=True)
            out.write_text(html, encoding="utf-8")
        except OSError as error:
            raise CourseError(f"Cannot write {out}: {error.strerror}.") from None
        print(f"Wrote {out.resolve()}", file=sys.stderr if progress is not _silent else None)

    def _repr_html_(self) -> str:
        return self.show().html

    def __repr__(self) -> str:
        return f"Report: {layout.summary(self.analysis)}"

    def __str__(self) -> str:
        from rich.console import Console

        from course_utils.evaluation.rendering import terminal

        text = io.StringIO()
        console = Console(file=text, width=100, color_system=None, force_jupyter=False)
        terminal.write(self.analysis, self.findings, console)
        return text.getvalue()


def check_destination(out: Path, inputs: list[Path]) -> None:
    """Refuse to write the page over data."""
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise CourseError(f"{out} is the file being read. Give the page another name.")
    if out.suffix.lower() in (".csv", ".tsv", ".ipynb", ".gz", ".parquet", *WORKBOOK_SUFFIXES):
        raise CourseError(f"The page is HTML, so name it {quoted(out.stem + '.html')}, not {out}.")


def report(
    data: Any = None,
    actual: Any = None,
    predicted: Any = None,
    by: Any = None,
    baseline: Any = None,
    train: Any = None,
    units: str | None = None,
    *,
    cluster: Any = None,
    time: Any = None,
    series: Any = None,
    horizon: Any = None,
    metric: str | None = None,
    quantile: float | None = None,
    interval: Any = None,
    level: float | None = None,
    summary_rows: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    drop_missing: bool = False,
    seed: int = 0,
    progress: Progress = _silent,
    **unknown: Any,
) -> Report:
    """Evaluate predictions: metrics with intervals, comparisons, segments, plots and findings.

        report("test.csv", actual="price", predicted=["linear", "forest"], by="city")
        report(y_test, {"linear": y_linear, "forest": y_forest}, train=y_train)

    data: a CSV, TSV or workbook's path, or a DataFrame. Leave it out to pass values directly.
    actual, predicted: column names, or values. Several models are a list of names, or a dict.
    by: a column that splits the rows into groups.
    baseline: a column of a simple rule's predictions.
    train: the training targets, or a table that has them; their mean and median are baselines.
    units: the target's units, such as "minutes".
    cluster: a column whose rows belong together, such as the day; they are resampled together.
    time: a column of dates or numbers. Blocks of it are resampled.
    horizon: how many steps ahead each forecast was made, or a column of the times at which it was
        made. It adds the naive forecast as a baseline.
    series: the column that tells several series apart, for the naive forecast.
    metric: the metric that decides winners and the verdict on the baseline, such as "rmse".
    quantile: rank the models by pinball loss at this quantile, such as 0.8.
    interval, level: the two columns at the ends of a band, and the share that it should cover.
    summary_rows: "drop" or "keep" a file's rows that look like totals or averages.
    sheet, decimal: the workbook's sheet, and "." or ",", where the file leaves doubt.
    drop_missing: leave out, and list, rows without a usable number. Otherwise they are an error.
    """
    _check_options(unknown, quantile, interval, level, decimal, summary_rows)
    data, train = (
        t.collect() if hasattr(t, "collect_schema") and hasattr(t, "collect") else t
        for t in (data, train)
    )
    is_table = isinstance(data, str | os.PathLike | Mapping) or hasattr(data, "columns")
    if data is not None and not is_table:
        if actual is not None and predicted is not None:
            raise CourseError("Give several models as one dict: report(y, {'a': y_a, 'b': y_b}).")
        data, actual, predicted = None, data, predicted if actual is None else actual
    if actual is None or (predicted is None and interval is None):
        raise CourseError(
            "A report needs actual and predicted values: report(y_true, y_pred), or "
            'report("file.csv", actual="price", predicted="forecast").'
        )
    roles = {"actual": actual, "predicted": predicted, "baseline": baseline}
    lower, upper = (None, None) if interval is None else interval
    roles |= {"lower": lower, "upper": upper, "by": by, "cluster": cluster, "time": time}
    roles |= {"series": series, "horizon": horizon}
    deciding = None if metric is None else metric_named(metric, quantile)
    loaded = load(data, roles, train, Reading(sheet, decimal, drop_missing, summary_rows), quantile)
    units = printable(units, most=30) if units else None
    analysis = analyse(loaded, Choices(units, deciding, quantile, level, seed), progress)
    paths = [Path(p).expanduser() for p in (data, train) if isinstance(p, str | os.PathLike)]
    return Report(analysis, paths)


def _check_options(
    unknown: Mapping[str, Any],
    quantile: Any,
    interval: Any,
    level: Any,
    decimal: Any,
    summary_rows: Any,
) -> None:
    for name in unknown:
        why = "".join(f" {text}" for word, text in _NOT_OPTIONS.items() if word in name)
        raise CourseError(f"The report has no option {quoted(name)}.{why}")
    for name, share in (("quantile", quantile), ("level", level)):
        if share is not None and not (isinstance(share, float) and 0 < share < 1):
            raise CourseError(f"{name} must be between 0 and 1, such as 0.9, not {share!r}.")
    if (interval is None) != (level is None):
        raise CourseError(
            "A band needs its two ends and its level: --interval LOW HIGH --level 0.9."
        )
    if interval is not None and not (isinstance(interval, list | tuple) and len(interval) == 2):
        raise CourseError('interval must be the two ends, as in interval=("low", "high").')
    if decimal not in (None, ".", ","):
        raise CourseError(f'decimal must be "." or ",", not {quoted(decimal)}.')
    if summary_rows not in (None, "drop", "keep"):
        raise CourseError(f'summary_rows must be "drop" or "keep", not {quoted(summary_rows)}.')
