"""Rows such as Total and Average. Only one kind is certain; about the others, the user is asked."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.wording import counted, listed, quoted

_SUMS = r"(?:grand|sub)?[- ]?totals?|totale|totaal|sum|summe|suma|somme|gesamt\w*|zwischensumme|ergebnis"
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
_LONGEST_LABEL, _LONGEST_BLOCK = 60, 100_000


def labels(numbers: Sequence[int], columns: Sequence[Sequence[object]]) -> dict[int, str]:
    """By row, a cell that has such a word in it."""
    found: dict[int, str] = {}
    # Most columns are numbers, and one look at all their text settles those.
    for column in (cells for cells in columns if _LETTERS.search("".join(map(str, cells)))):
        if hits := {
            t for t in map(str, set(column)) if len(t) <= _LONGEST_LABEL and _LABEL.search(t)
        }:
            found |= {n: str(c).strip() for n, c in zip(numbers, column, strict=True) if c in hits}
    return found


def find(
    values: NDArray, rows: NDArray, labelled: dict[int, str], choice: str | None, notes: list[str]
) -> list[int]:
    """Which rows of `values` to leave out. Unless `choice` is "drop", any doubt is an error."""
    label = {int(np.searchsorted(rows, row)): labelled[row] for row in sorted(labelled)}
    alike, bounds = defaultdict(list), [-1, *label, len(values)]
    data = np.delete(values, list(label), axis=0)
    for above, place, below in zip(bounds, label, bounds[2:], strict=False):
        runs = (values[above + 1 : place], values[place + 1 : below], data)
        alike[label[place].casefold()].append((place, runs))
    found = {
        place
        for text, each in alike.items()
        if re.search(rf"\b({_SUMS})\b" if len(each) == 1 else "(grand|sub)[- ]?total", text)
        or all(any(_summarises(label[p], values[p], run) for run in runs) for p, runs in each)
        for place, _ in each
    }
    certain = set()
    for end, rest in ((0, values[1:]), (len(values) - 1, values[:-1])):
        if len(rest) > 1 and values[end].any() and np.allclose(values[end], rest.sum(0), 1e-9, 0):
            if end in label or (abs(values[end]) > 3 * abs(rest).max(0)).all():
                found.add(end)
            text = label.get(end, "").casefold()
            if re.fullmatch(rf"({_SUMS})\W*", text) and len(alike[text]) == 1:
                certain.add(end)
    others = np.delete(np.arange(len(values)), list(found))
    for order in (others, others[::-1]):
        found |= set(order[_block_sums(values[order])].tolist())
    if found - certain and choice is None:
        raise CourseError(
            f"{'This row looks' if len(found - certain) == 1 else 'These rows look'} like a summary of "
            f"others: {_named(found - certain, rows, label)}. Say which is right with --summary-rows drop "
            'or --summary-rows keep (summary_rows="drop" or "keep" in Python).'
        )
    if found:
        notes.append(f"Left out {counted(len(found))} of summary: {_named(found, rows, label)}.")
    return list(found)


def _block_sums(values: NDArray) -> list[int]:
    """The rows that each add up those since the last, if they part the whole table into blocks."""
    ends, start = [-1], np.nan_to_num(values[:_LONGEST_BLOCK])
    # A spreadsheet may have rounded them. In most tables no row comes close, and this is all.
    if not np.isclose(start[1:], start.cumsum(0)[:-1], 1e-3, 0).all(1).any():
        return []
    running = [0.0] * values.shape[1]
    for place, row in enumerate(np.nan_to_num(values).tolist()):
        if any(row) and all(abs(a - b) <= 1e-3 * abs(b) for a, b in zip(row, running, strict=True)):
            ends.append(place)
            running = [0.0] * len(row)
        else:
            running = [a + b for a, b in zip(row, running, strict=True)]
    return ends[1:] if ends[-1] == len(values) - 1 and (np.diff(ends) > 2).sum() > 1 else []


def _summarises(label: str, row: NDArray, run: NDArray) -> bool:
    filled = np.isfinite(row)
    if len(run) < 2 or not row[filled].any():
        return False
    words = next(words for words in _STATISTICS if re.search(rf"\b({words})\b", label, re.I))
    # A spreadsheet saves a value as it shows it, which may be rounded.
    return bool(np.allclose(row[filled], _STATISTICS[words](run[:, filled], axis=0), 0.005, 0.005))


def _named(places: set[int], rows: NDArray, label: dict[int, str]) -> str:
    names = {p: quoted(label[p]) if p in label else "unlabelled" for p in sorted(places)}
    return listed((f"row {rows[place]} ({name})" for place, name in names.items()), 10)
