"""Rows such as totals and averages. They are known by their numbers, and the user is asked."""

import re
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from course_utils.errors import CourseError
from course_utils.evaluation.reading.columns import END_ROWS
from course_utils.wording import counted, listed

_TOTAL = re.compile(r"\W*(grand )?(total[es]?|totaal|sum|suma|summe|somme|gesamt\w*)\W*", re.I)
_STATISTIC = re.compile(r"\W*(all|average|mean|median|max(imum)?|min(imum)?)\W*", re.I)
_LONGEST_GROUP = 20_000
_LONGEST_MEDIAN = 200
# How seldom rows of data must match a summary by chance, for the match to count.
_RARE_FOR_A_SUM = 0.01
_RARE = 0.001
_RARE_FOR_ONE_GROUP = 0.2
_RARE_FOR_ALL_GROUPS = 0.1
# A total that was not updated after an edit is still about the sum.
_OUT_OF_DATE = 0.1

Statistic = Callable[[NDArray], NDArray]


def find(
    values: NDArray,
    rows: NDArray,
    ends: Mapping[int, list[str]],
    choice: str | None,
    notes: list[str],
) -> list[int]:
    """Which rows of `values` to leave out. `ends` has the cells of the first and last few rows."""
    scored = np.flatnonzero(np.isfinite(values[:, 0]))  # a footnote doesn't end the table
    table = np.where(np.isfinite(values), values, 0)
    totals = _labelled(_TOTAL, rows, ends)
    is_labelled = totals | _labelled(_STATISTIC, rows, ends)
    found: set[int] = set()
    # A summary may stand below its rows, or above them.
    for order in (scored, scored[::-1]) if len(scored) > 2 else ():
        if places := _groups_summaries(table[order]):
            found = set(order[places].tolist())
            break
        found |= set(order[_closing_rows(table[order], is_labelled[order])].tolist())
    certain = {
        place
        for place in (0, len(rows) - 1)
        if len(rows) > 2 and totals[place] and _is_exact_sum(table, place)
    }
    found |= certain
    named = listed((f"row {rows[place]}" for place in sorted(found)), 10)
    if found - certain and choice is None:
        raise CourseError(
            f"The numbers in {named} seem to be totals or averages of other rows. Say which is right "
            'with --summary-rows drop or --summary-rows keep (summary_rows="drop" or "keep" in Python).'
        )
    if found:
        notes.append(f"Left out {counted(len(found))} of summary: {named}.")
    return list(found)


def _labelled(word: re.Pattern[str], rows: NDArray, ends: Mapping[int, list[str]]) -> NDArray:
    return np.isin(rows, [row for row, cells in ends.items() if any(map(word.fullmatch, cells))])


def _is_exact_sum(table: NDArray, place: int) -> bool:
    return bool(table[place].any()) and np.allclose(2 * table[place], table.sum(0), 1e-9, 0)


def _closing_rows(table: NDArray, is_labelled: NDArray) -> list[int]:
    """Those of the last few rows that are a statistic of all the rows before them."""

    def summarises(place: int, data: NDArray) -> bool:
        row = table[place]
        return _is_summary(row, data) or (is_labelled[place] and _could_be_summary(row, data))

    for first in range(max(2, len(table) - END_ROWS), len(table)):
        data = table[:first]
        if summarises(first, data):
            return [place for place in range(first, len(table)) if summarises(place, data)]
    return []


def _is_summary(row: NDArray, data: NDArray) -> bool:
    """Whether the row matches a statistic more closely than chance explains."""
    total = data.sum(0)
    if (data == row).all(1).sum() > 1:
        return False
    chance = _Chance(data[-_LONGEST_GROUP:], len(data))
    if chance.of(row, total) < _RARE_FOR_A_SUM:
        return True
    if chance.of(row, total / len(data), in_every_column=True) < _RARE:
        return True
    # A value of one column repeats too easily, and so does a whole row.
    if len(data) > _LONGEST_GROUP or (data == row).all(1).any():
        return False
    near = (other for other in _others(data) if (abs(row - other) <= _last_digit(row) / 2).all())
    return any(chance.of(row, other, in_every_column=True) < _RARE for other in near)


def _could_be_summary(row: NDArray, data: NDArray) -> bool:
    """Enough for a row whose label says that it is a summary."""
    if np.allclose(row, data.sum(0), rtol=_OUT_OF_DATE, atol=0):
        return True
    rounding = _last_digit(row) / 2
    return any((abs(row - other) <= rounding).all() for other in (data.mean(0), *_others(data)))


def _others(data: NDArray) -> tuple[NDArray, ...]:
    return np.median(data, 0), data.max(0), data.min(0), data.std(0, ddof=1)


def _groups_summaries(table: NDArray) -> list[int]:
    """The rows that close each group of rows, if the whole table is made of such groups."""
    # A row that repeats the one above may be data, or the summary of a group of one.
    statistics = {
        2: (_running_sum, _running_mean, _running_median, _running_max),
        1: (_running_sum, _running_mean),
    }
    for fewest, some in statistics.items():
        for statistic in some:
            if found := _closing_each_group(table, statistic, fewest):
                return found
    return []


def _closing_each_group(table: NDArray, statistic: Statistic, fewest: int) -> list[int]:
    found: list[int] = []
    chance_of_all = 1.0
    groups = 0
    start = 0
    while first := _first_group(table[start:], statistic, fewest):
        size, chance = first
        group = table[start : start + size]
        # A longer group gave chance more places at which to match.
        chance_of_all *= chance * size
        groups += 1
        start += size
        found.append(start)
        start += 1
        while start < len(table) and size > 1 and _is_summary(table[start], group):
            found.append(start)
            start += 1
        rest = table[start:]
        if len(rest) <= END_ROWS and groups > 1 and chance_of_all < _RARE_FOR_ALL_GROUPS:
            data = np.delete(table[:start], found, axis=0)
            if all(_is_summary(row, data) for row in rest):
                return [*found, *range(start, len(table))]
    return []


def _first_group(table: NDArray, statistic: Statistic, fewest: int) -> tuple[int, float] | None:
    """How many rows come before the first that is their statistic, and the chance of that match."""
    for window in (50, _LONGEST_GROUP):
        expected = statistic(table[:window])[: len(table) - 1]
        following = table[1 : len(expected) + 1]
        is_near = np.isclose(following, expected, rtol=0.01, atol=0.51).all(1)
        for size in np.flatnonzero(is_near)[:_LONGEST_MEDIAN] + 1:
            chances = _Chance(table[:size], size)
            chance = chances.of(table[size], expected[size - 1], in_every_column=True)
            is_copy = size == 1 and (table[0] == table[1]).all()
            if is_copy and fewest == 1:
                return 1, 1.0
            if size >= fewest and chance < _RARE_FOR_ONE_GROUP:
                return int(size), chance
    return None


def _running_sum(rows: NDArray) -> NDArray:
    return rows.cumsum(0)


def _running_mean(rows: NDArray) -> NDArray:
    return rows.cumsum(0) / np.arange(1, len(rows) + 1)[:, None]


def _running_max(rows: NDArray) -> NDArray:
    return np.maximum.accumulate(rows)


def _running_median(rows: NDArray) -> NDArray:
    sizes = range(1, min(len(rows), _LONGEST_MEDIAN) + 1)
    return np.array([np.median(rows[:size], 0) for size in sizes]).reshape(-1, rows.shape[1])


class _Chance:
    """Roughly how often one more row like these would come as near to a statistic as a row does."""

    def __init__(self, sample: NDArray, count: int) -> None:
        self._sample = sample
        self._last_digit = _last_digit(sample).min(0)
        # Predictions follow the actual values, so only their errors add to a coincidence.
        errors = sample[:, 1:] - sample[:, :1]
        self._scatter = np.minimum(sample.std(0), [np.inf, *errors.std(0)])
        # Each cell may have been rounded after the statistic was worked out.
        self._cells_rounding = self._last_digit * np.sqrt(count)

    def of(self, row: NDArray, expected: NDArray, *, in_every_column: bool = False) -> float:
        """1 unless they agree to within rounding, in the actual values at least."""
        gap = abs(row - expected)
        rounding = _last_digit(row) / 2 + np.minimum(self._cells_rounding, 0.005 * abs(expected))
        agrees = gap <= rounding
        if not (agrees.all() if in_every_column else agrees[0]):
            return 1
        if (self._sample == row).all():
            return 1
        nearness = np.maximum(gap, np.minimum(_last_digit(row), self._last_digit) / 2)
        scatter = np.maximum(self._scatter, abs(expected - self._sample.mean(0)))
        return float(np.prod(nearness / np.maximum(scatter, nearness), where=agrees))


def _last_digit(values: NDArray) -> NDArray:
    """For each value, what its last decimal place is worth: 0.01 for 2.25, and 1 for 300."""
    worth = np.full(values.shape, 1e-7)
    for decimals in range(6, -1, -1):
        worth[abs(values - values.round(decimals)) < 1e-9] = 10.0**-decimals
    return worth
