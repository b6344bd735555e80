"""The report as HTML: a page that needs no other file, or a fragment for a notebook."""

from collections.abc import Collection

from course_utils import templates
from course_utils.charts.palette import COLOURS, DARK_COLOURS
from course_utils.charts.still import FIGURE_CSS
from course_utils.evaluation.findings import Finding
from course_utils.evaluation.rendering import layout
from course_utils.evaluation.statistics.analysis import Analysis, Progress
from course_utils.wording import printable

PARTS = ("findings", "band", "metrics", "differences", "groups", "plots", "ranges", "worst")
_WHY_ABSENT = {
    "band": "There is no band: name its ends with interval=.",
    "differences": "There is nothing to compare: give a second model or a baseline.",
    "groups": "There are no groups: name a column with by=.",
}

_TEMPLATES = templates.of_package(__package__)


def render(
    a: Analysis,
    findings: list[Finding],
    standalone: bool,
    progress: Progress,
    parts: Collection[str] = PARTS,
    models: list[str] | None = None,
) -> str:
    overviews = {
        "band": layout.band,
        "metrics": layout.metrics,
        "differences": layout.differences,
        "groups": layout.groups,
    }
    details = {"ranges": layout.ranges, "worst": layout.worst}
    names = models or a.ranked(a.data.models, a.deciding[0])
    sections = []
    for done, name in enumerate(names):
        pictures = []
        if "plots" in parts:
            from course_utils.evaluation.rendering import plots  # matplotlib is slow to import

            progress("Drawing", done / len(names))
            pictures = plots.pictures(a, name)
        tables = [table(a, name) for part, table in details.items() if part in parts]
        if pictures or tables:
            sections.append({"name": printable(name), "pictures": pictures, "tables": tables})
    whole = set(parts) == set(PARTS)
    found = {part: table(a) for part, table in overviews.items() if part in parts}
    absent = [_WHY_ABSENT[part] for part, table in found.items() if not (table or whole)]
    return _TEMPLATES.get_template("page.html" if standalone else "report.html").render(
        standalone=standalone,
        summary=layout.summary(a) if whole else "",
        method=layout.method(a) if whole else "",
        notes=(a.data.notes if "findings" in parts else []) + absent,
        findings=findings if "findings" in parts else [],
        tables=list(filter(None, found.values())),
        models=sections,
        figure_css=FIGURE_CSS,
        light=COLOURS,
        dark=DARK_COLOURS,
    )
