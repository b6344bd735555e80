"""What the numbers mean, in plain words. Each check stays silent unless the data supports it."""

from course_utils.evaluation.findings import (
    bands,
    choice_of_metric,
    evidence,
    faults,
    segments,
    tables,
    winners,
)
from course_utils.evaluation.findings.registry import CHECKS, Finding
from course_utils.evaluation.statistics.analysis import Analysis

# How far the rest can be trusted comes first, and advice on metrics last.
_ORDER = (tables, evidence, bands, winners, faults, segments, choice_of_metric)


def findings(analysis: Analysis) -> list[Finding]:
    return [
        Finding(
            check.__name__,
            title,
            found,
            advice if isinstance(advice, str) else advice(analysis),
            lesson,
        )
        for module in _ORDER
        for check, title, advice, lesson in CHECKS[module.__name__]
        if (found := list(check(analysis)))
    ]
