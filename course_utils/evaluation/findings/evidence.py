"""Findings on how far these rows can be trusted."""

from collections.abc import Iterator

from course_utils.evaluation.findings.registry import finding, testable
from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.wording import counted, quoted


@finding("There is little data", 9, "Treat the intervals as rough: they are often too narrow.")
def few_rows(a: Analysis) -> Iterator[str]:
    if not a.can_claim:
        are_clusters = a.data.across and len(a.data.across.labels) == a.units.independent
        count = counted(a.units.independent, "cluster" if are_clusters else a.data.unit)
        yield f"With {count}, the report cannot tell a bias, a weak segment or a winner from chance."


def _on_dependence(a: Analysis) -> str:
    advice = (
        "The confidence intervals are widened for this. Where too little of the data is "
        "independent, there is no interval and no claim."
    )
    if "time" in a.data.given:
        return f"{advice} A longer test period would help."
    if "cluster" in a.data.given:
        return f"{advice} If the rows have a time, name it with --time."
    return f"{advice} Name the rows' time with --time, or their groups with --cluster."


@finding("Neighbouring rows have similar errors (autocorrelation)", 8, _on_dependence)
def dependent_rows(a: Analysis) -> Iterator[str]:
    what = "residual" if a.data.unit == "row" else f"{a.data.unit}'s mean residual"
    for name in testable(a):
        if name in a.alike:
            yield f"{quoted(name)}: each {what} has correlation {a.alike[name]:.2f} with the next."
