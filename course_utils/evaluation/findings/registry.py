"""What a finding is, and what all the checks for one share."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from course_utils.evaluation.statistics.analysis import FALSE_ALARMS, Analysis

LESSONS = {
    1: "Notation and residuals",
    2: "The core metrics",
    4: "House prices: one outlier",
    5: "R² and its pitfalls",
    7: "Percentages, logs and asymmetric costs",
    8: "An honest evaluation",
    9: "Diagnose and report",
    11: "Prediction intervals",
    12: "Forecasts and counts",
    13: "The casebook",
}


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    evidence: list[str]
    advice: str
    lesson: int

    @property
    def reference(self) -> str:
        return f"Lesson {self.lesson:02}, {LESSONS[self.lesson]}"


Check = Callable[[Analysis], Iterator[str]]
# The advice, or what makes it from the options that were given.
Advice = str | Callable[[Analysis], str]
# By module: each check with its title, advice and lesson.
CHECKS: dict[str, list[tuple[Check, str, Advice, int]]] = defaultdict(list)


def finding(title: str, lesson: int, advice: Advice) -> Callable[[Check], Check]:
    """Register a check, which yields a sentence for each piece of evidence that it finds."""

    def register(check: Check) -> Check:
        CHECKS[check.__module__].append((check, title, advice, lesson))
        return check

    return register


def imperfect(a: Analysis) -> list[str]:
    dust = 1e-14 * np.abs(a.data.actual).mean()
    return [name for name in a.data.models if a.value(name, "mae") > dust]


def testable(a: Analysis) -> list[str]:
    return imperfect(a) if a.can_claim else []


def alarm_rate(a: Analysis) -> float:
    return FALSE_ALARMS / len(a.data.models)
