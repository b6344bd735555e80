"""Rows such as Total and Average. Only one kind is certain; about the others, the user is asked."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.wording import counted, listed, quoted

_SUMS = r"(?:grand|sub)?[- ]?totals?|totale|totaal|sum|summe|suma|somme|gesamt\w*|zwischensumme"
_STATISTICS: dict[str, Callable[..., Any]] = {
    _SUMS: np.sum,
    "average|avg|mean|mittelwert|moyenne|promedio": np.mean,
    "median": np.median,
    "max|maximum": np.max,
    "min|minimum": np.min,
    "count": lambda rows, axis: np.isfinite(rows).sum(axis),
    "std|stdev|sd|standard deviation": lambda rows, axis: np.std(rows, axis, ddof=1),
}
_LABEL = re.compile(rf"\b(?:{'|'.join(_STATISTICS)})\b", re.IGNORECASE)
_LETTERS = re.compile(r"[^-+.,\deE]")
_LONGEST_LABEL = 60


def labels(numbers: Sequence[int], columns: Sequence[Sequence[object]]) -> dict[int, str]:
    """By row, a cell that has such a word in it."""
    found: dict[int, str] = {}
    for column in columns:
        # Most columns are numbers, and one look at all their text settles those.
        if not _LETTERS.search("".join(map(str, column))):
            continue
        if hits := {
            t for t in map(str, set(column)) if len(t) <= _LONGEST_LABEL and _LABEL.search(t)
        }:
            found |= {
                n: str(cell).strip()
                for n, cell in zip(numbers, column, strict=True)
                if cell in hits
            }
    return found


def left_out(
    values: NDArray, rows: NDArray, labelled: dict[int, str], choice: str | None, notes: list[str]
) -> NDArray[np.bool_]:
    """Which rows of `values` are not to be scored. `choice` is "keep", "drop" or None."""
    out, last = np.zeros(len(values), bool), len(values) - 1
    if choice == "keep":
        return out
    label = dict(
        zip(np.searchsorted(rows, list(labelled)).tolist(), labelled.values(), strict=True)
    )
    alike = defaultdict(list)
    for place in sorted(label):
        alike[label[place].casefold()].append(place)
    data = np.delete(values, list(label), axis=0)
    bounds = [-1, *sorted(label), len(values)]

    def holds(place: int) -> bool:
        at = int(np.searchsorted(bounds, place))
        runs = (values[bounds[at - 1] + 1 : place], values[place + 1 : bounds[at + 1]], data)
        return any(_summarises(label[place], values[place], run) for run in runs)

    doubtful = [
        place
        for text, places in alike.items()
        if re.search(r"(grand|sub)[- ]?total", text)
        or all(map(holds, places))
        or (len(places) == 1 and re.search(rf"\b({_SUMS})\b", text))
        for place in places
    ]
    for end, rest in ((0, values[1:]), (last, values[:-1])):
        if len(rest) > 1 and values[end].any() and np.allclose(values[end], rest.sum(0), 1e-9, 0):
            if (
                re.fullmatch(rf"({_SUMS})\W*", label.get(end, ""), re.I)
                and len(alike[label[end].casefold()]) == 1
            ):
                out[end] = True
            elif end in label or (abs(values[end]) > 3 * abs(rest).max(0)).all():
                doubtful.append(end)
    doubtful = sorted({place for place in doubtful if not out[place]})
    if doubtful and choice is None:
        raise CourseError(
            f"{'This row looks' if len(doubtful) == 1 else 'These rows look'} like a summary of "
            f"others: {_named(doubtful, rows, label)}. Say which is right with --summary-rows drop "
            'or --summary-rows keep (summary_rows="drop" or "keep" in Python).'
        )
    out[doubtful] = True
    if places := np.flatnonzero(out).tolist():
        notes.append(f"Left out {counted(len(places))} of summary: {_named(places, rows, label)}.")
    return out


def _summarises(label: str, row: NDArray, run: NDArray) -> bool:
    filled = np.isfinite(row)
    word = next(words for words in _STATISTICS if re.search(rf"\b({words})\b", label, re.I))
    if len(run) < 2 or not row[filled].any():
        return False
    expected = _STATISTICS[word](run[:, filled], axis=0)
    # A spreadsheet saves a value as it shows it, which may be rounded.
    return bool(np.allclose(row[filled], expected, rtol=0.005, atol=0.005))


def _named(places: Sequence[int], rows: NDArray, label: dict[int, str]) -> str:
    return listed(
        (f"row {rows[p]} ({quoted(label[p]) if p in label else 'unlabelled'})" for p in places), 10
    )
