"""Findings on whether a prediction interval covers as many rows as it should."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from course_utils.evaluation.findings.registry import finding
from course_utils.evaluation.notation import score
from course_utils.evaluation.statistics.analysis import (
    FALSE_ALARMS,
    Analysis,
)
from course_utils.wording import counted, printable

OVERALL_GAP = 0.02
SEGMENT_GAP = 0.05
_MOST_NAMED = 3


@finding(
    "The band's coverage is not its level", 11, "Calibrate its width on rows that it has not seen."
)
def missed_coverage(a: Analysis) -> Iterator[str]:
    if a.band and a.can_claim:
        covers = a.band.whole.scores["coverage"]
        level = a.band.level
        if abs(covers - level) >= OVERALL_GAP and _chance(a, np.ones(a.n, bool)) < FALSE_ALARMS:
            yield (
                f"It covers {score(a, 'coverage', covers)} of the rows, and should cover "
                f"{100 * level:g}%: it is too {'narrow' if covers < level else 'wide'}."
            )


@finding(
    "The band fails in a segment",
    11,
    "Let its width depend on a feature that identifies that segment.",
)
def uneven_coverage(a: Analysis) -> Iterator[str]:
    if not a.band or not a.can_claim:
        return
    band = a.band
    usual = min(a.band.level, a.band.whole.scores["coverage"])
    for code, part in sorted(enumerate(band.parts), key=lambda p: p[1].scores["coverage"])[
        :_MOST_NAMED
    ]:
        is_low = part.scores["coverage"] <= usual - SEGMENT_GAP
        if is_low and _chance(a, band.grouping.codes == code) < FALSE_ALARMS / len(band.parts):
            yield (
                f"It covers {score(a, 'coverage', part.scores['coverage'])} where "
                f"{printable(band.grouping.name)} is {printable(part.label)} ({counted(part.n)})."
            )


def _chance(a: Analysis, inside: np.ndarray) -> float:
    """A t-test allows for clusters, and an exact one for there being few misses. Both must agree."""
    assert a.band
    hits = int(a.band.covered[inside].sum())
    rows = int(inside.sum())
    level = a.band.level
    exact = 2 * min(special.bdtr(hits, rows, level), special.bdtrc(hits - 1, rows, level))
    return max(exact, a.units.chance_of_mean(a.band.covered - level, inside))
