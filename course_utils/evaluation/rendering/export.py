"""The report as plain values, for JSON."""

from dataclasses import asdict
from typing import Any

from course_utils.evaluation.findings import Finding
from course_utils.evaluation.rendering import layout
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.evaluation.statistics.bands import Band
from course_utils.evaluation.statistics.scores import Segment


def as_dict(a: Analysis, findings: list[Finding]) -> dict[str, Any]:
    data = a.data
    return {
        "n": a.n,
        "actual": data.target,
        "units": a.choices.units,
        "models": {name: dict(model.scores) for name, model in a.models.items()},
        "baselines": list(data.baselines),
        "intervals": {name: dict(model.intervals) for name, model in a.models.items()},
        "interval_method": layout.method(a),
        "differences": [asdict(difference) for difference in a.differences],
        "by": data.groups.name if data.groups else None,
        "groups": {name: _segments(model.groups) for name, model in a.models.items()},
        "ranges": {name: _segments(model.ranges) for name, model in a.models.items()},
        "worst_rows": {name: _worst_rows(a, name) for name in a.models},
        "deciding": list(a.deciding),
        "quantile": a.quantile,
        "band": _band(a.band) if a.band else None,
        "findings": [asdict(finding) for finding in findings],
        "notes": list(data.notes),
    }


def _band(band: Band) -> dict[str, Any]:
    return {
        "level": band.level,
        **band.whole.scores,
        "intervals": band.whole.intervals,
        "by": band.grouping.name,
        "groups": {part.label: {"n": part.n, **part.scores} for part in band.parts},
    }


def _segments(segments: list[Segment]) -> dict[str, Any]:
    return {segment.label: {"n": segment.n, **segment.scores} for segment in segments}


def _worst_rows(a: Analysis, name: str) -> list[dict[str, Any]]:
    places = a.models[name].worst
    rows = a.data.rows
    labels = rows[places].tolist() if rows.dtype.kind in "iu" else map(str, rows[places])
    actual = a.data.actual[places].tolist()
    predicted = a.data.predicted[name][places].tolist()
    return [
        {"row": label, "actual": y, "predicted": y_hat, "residual": y - y_hat}
        for label, y, y_hat in zip(labels, actual, predicted, strict=True)
    ]
