"""How the report writes each metric's value."""

import math
from collections.abc import Collection

from course_utils.evaluation.statistics.analysis import Analysis
from course_utils.wording import datum, significant


def aligned(values: Collection[float], signed: bool = False) -> list[str]:
    """A column of data, all with the decimals that its largest value has room for and any needs."""
    largest = max(map(abs, values))
    if not 1e-4 <= largest < 1e12:
        return [datum(value, signed) for value in values]
    room = max(0, 4 - math.floor(math.log10(largest)))
    decimals = max(len(f"{value:.{room}f}".partition(".")[2].rstrip("0")) for value in values)
    return [f"{v:{'+' if signed else ''}z,.{decimals}f}".replace("-", "−") for v in values]


def score(a: Analysis, metric: str, value: float | None, digits: int = 3) -> str:
    if value is None:
        return "undefined"
    if metric == "coverage":
        return f"{value:.{max(digits - 2, 1)}%}"
    if metric == "r2" and abs(value) < 10:
        return f"{value:z.{digits}f}".replace("-", "−")
    known = a.metrics.get(metric)  # A band has scores of its own.
    text = significant(value, bool(known and known.is_signed), digits)
    return f"{text}%" if known and known.is_percent else text


def digits_to_part(a: Analysis, metric: str, *values: float) -> int:
    """Enough digits that different values look different, as narrow intervals need."""
    enough = (
        d for d in range(3, 6) if len({score(a, metric, v, d) for v in values}) == len({*values})
    )
    return next(enough, 6)


def span(a: Analysis, metric: str, ends: tuple[float, float], digits: int | None = None) -> str:
    digits = digits or digits_to_part(a, metric, *ends)
    return " to ".join(score(a, metric, end, digits) for end in ends)
