"""How messages write numbers, names and lists."""

import math
from collections.abc import Iterable


def significant(value: float, signed: bool = False, digits: int = 3) -> str:
    """At least `digits` significant digits, with a true minus sign."""
    if value == 0:
        return "0"
    sign = "+" if signed else ""
    if 1e-4 <= abs(value) < 1e12:
        decimals = max(0, digits - 1 - math.floor(math.log10(abs(float(f"{value:.{digits}g}")))))
        text = f"{value:{sign},.{decimals}f}"
    else:
        text = f"{value:{sign}.{digits - 1}e}"
    return text.replace("-", "−")


def datum(value: float, signed: bool = False) -> str:
    """A value from the data: more digits than a metric gets, and no padding zeros."""
    text = significant(value, signed, digits=5)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def counted(count: int, noun: str = "row") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 5) -> str:
    """A list in words, such as "a, b and c", cut short after `most`."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def printable(text: object, most: int = 60) -> str:
    """A user's text on one short line, without the control codes that a terminal would obey."""
    line = "".join(c if c.isprintable() else " " for c in str(text)[: most + 1])
    return line if len(line) <= most else line[: most - 1] + "…"


def quoted(text: object) -> str:
    return f"“{printable(text)}”"
