"""Rows such as Total and Average. Only one kind is certain; about the others, the user is asked."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.wording import counted, listed, quoted

_TOTAL = r"(grand|sub)?[- ]?total[es]?|totaal|sum|suma|(zwischen)?summe|somme|gesamt\w*|ergebnis"
_TOTAL += r"|r[eé]sult(at|ado)?$"  # LibreOffice calls every kind of subtotal "North Result"
_OTHER = r"average|avg|mean|mittelwert|moyenne|promedio|median|m(ax|in)(imum)?|count|std(ev)?|sd"
_WORD = re.compile(rf"\b((?P<total>{_TOTAL})|{_OTHER}|standard deviation)\b", re.IGNORECASE)
_LONGEST_BLOCK = 20_000


def labels(numbers: Sequence[int], columns: Iterable[Sequence[str]]) -> dict[int, str]:
    """By row, a short cell that has such a word in it."""
    # Most columns are numbers, and one look at all their text settles those.
    worded = [cells for cells in columns if (text := "".join(cells)).lower() != text.upper()]
    hits = {c for cells in worded for c in set(cells) if len(c) <= 60 and _WORD.search(c)}
    return {n: c for cells in worded for n, c in zip(numbers, cells, strict=True) if c in hits}


def find(
    values: NDArray, rows: NDArray, labelled: dict[int, str], choice: str | None, notes: list[str]
) -> list[int]:
    """Which rows of `values` to leave out. Unless `choice` is "drop", any doubt is an error."""
    label = dict(zip(np.searchsorted(rows, [*labelled]).tolist(), labelled.values(), strict=True))
    scored = np.flatnonzero(np.isfinite(values).any(1))  # a footnote doesn't end the table
    found, certain = _by_label(label, scored), set()
    values = np.where(np.isfinite(values), values, 0)
    for end, rest in ((0, values[1:]), (len(rows) - 1, values[:-1])):
        if len(rest) > 1 and values[end].any() and np.allclose(values[end], rest.sum(0), 1e-9, 0):
            if end in found and re.fullmatch(rf"({_TOTAL})\W*", label[end], re.IGNORECASE):
                certain.add(end)
            elif (abs(values[end]) > 3 * abs(rest).max(0)).all():
                found.add(end)
    others = np.setdiff1d(scored, list(found), assume_unique=True)
    for order in (others, others[::-1]):
        unsettled = {place: label[place] for place in label.keys() - found}
        # A row that repeats the one above may be data, or the subtotal of a group of one.
        ends = _closing(values, order, unsettled) or _subtotals(values, order, fewest=2)
        found |= ends or _subtotals(values, order, fewest=1)
    names = {p: quoted(label[p]) if p in label else "unlabelled" for p in sorted(found)}
    named = listed((f"row {rows[place]} ({name})" for place, name in names.items()), 10)
    if found - certain and choice is None:
        raise CourseError(
            f"There seems to be a summary of other rows in {named}. Say which is right with "
            '--summary-rows drop or --summary-rows keep (summary_rows="drop" or "keep" in Python).'
        )
    if found:
        notes.append(f"Left out {counted(len(found))} of summary: {named}.")
    return list(found)


def _by_label(label: dict[int, str], scored: NDArray) -> set[int]:
    """Labels that don't recur: any total, and the rest if their word begins or ends the table."""
    uses = Counter(text.lower() for text in label.values() if "subtotal" not in text.lower())
    lone = {place: text.lower() for place, text in label.items() if uses[text.lower()] < 2}
    word = {place: hit for place, text in lone.items() if (hit := _WORD.search(text))}
    inward = (takewhile(word.__contains__, order) for order in (scored, scored[::-1]))
    outer = {word[place][0] for places in inward for place in places}
    return {place for place, hit in word.items() if hit["total"] or hit[0] in outer}


def _closing(values: NDArray, order: NDArray, labelled: dict[int, str]) -> set[int]:
    """All the labelled rows, if each is the same statistic of the run of rows before it."""
    cuts = np.flatnonzero(np.isin(order, list(labelled))) + 1
    runs = [run for run in np.split(values[order], cuts)[:-1] if len(run) > 2 and run[-1].any()]
    # One run matches by chance too often if it is short, or if the label is also a category.
    recurs = len(set(labelled.values())) < len(labelled)
    is_enough = len(runs) > 1 or (runs and len(runs[0]) > 5 and not recurs)
    for statistic in (np.sum, np.mean, np.median, np.max) if is_enough else ():
        # A spreadsheet saves a value as it shows it, which may be rounded.
        if all(np.allclose(run[-1], statistic(run[:-1], 0), 0.005, 0.005) for run in runs):
            return set(labelled)
    return set()


def _subtotals(values: NDArray, order: NDArray, fewest: int) -> set[int]:
    """The rows that each sum the `fewest` or more since the last, if that holds all through the table."""
    # One complex number holds two columns, which chance seldom matches at once.
    pairs = map(complex, values[order, 0], values[order, -1])
    sizes, count, total, grand = {}, 0, 0j, 0j
    for place, pair in zip(map(int, order), pairs, strict=True):
        if not 0 < count < fewest and abs((total if count else grand) - pair) < 1e-3 * abs(pair):
            sizes[place], count, total, grand = count, 0, 0, grand + total
        elif (count := count + 1) > _LONGEST_BLOCK:
            break
        else:
            total += pair
    return set(sizes) if not count and sum(size > 1 for size in sizes.values()) > 1 else set()
