"""Draw a sound table of real rows and honest predictions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from course_utils.bank.lesson_13.signs import SIGNS, segment_maes, slope
from course_utils.datasets import holdouts
from course_utils.datasets.holdouts import Table
from course_utils.marking.draw import Draw

ROWS_A_SEGMENT = 30


@dataclass(frozen=True)
class Source:
    table: Callable[[], Table]
    # What a record holds where the real value is missing.
    placeholders: tuple[int, ...]
    # Its values have logarithms, and a negative prediction would be a giveaway.
    positive: bool = True


HOUSES = Source(holdouts.houses, (0, 1, 999))
BIKES = Source(holdouts.bikes, (0, -1, 999))
FLIGHTS = Source(holdouts.flights, (-99, -999, 999), positive=False)


def sample(source: Source, seed: int) -> Table:
    """Equally many rows of each segment, in time order."""
    draw, chosen = Draw(seed), set[int]()
    for rows in _ordinary_rows(source):
        wanted = len(chosen) + ROWS_A_SEGMENT
        while len(chosen) < wanted:
            chosen.add(draw.choice(rows))
    return source.table().rows(sorted(chosen))


def sound_sample(source: Source, draw: Draw) -> tuple[int, Table]:
    """A sample in which chance imitates no fault, and the seed that brings it back."""
    while True:
        seed = draw.integer(0, 10**9)
        if _is_sound(table := sample(source, seed)):
            return seed, table


def _is_sound(table: Table) -> bool:
    """No sign of any fault, and none of the real quirks that could pass for one."""
    e = table.e
    if abs(slope(table.y_hat, table.y) - 1) > 0.05 or slope(e[:-1], e[1:]) > 0.18:
        return False
    if len(set(table.y[np.argsort(np.abs(e), kind="stable")[-5:]])) < 5:
        return False
    low, _, high = np.split(np.abs(e)[np.argsort(table.y_hat, kind="stable")], 3)
    if high.mean() > 1.4 * low.mean() or min(segment_maes(table).values()) < 0.7 * np.abs(e).mean():
        return False
    return all(sign.strength(table) <= 0 for sign in SIGNS.values())


@cache
def _ordinary_rows(source: Source) -> list[list[int]]:
    """Each segment's rows, but for real freaks, which could not be told from planted ones."""
    table = source.table()
    ordinary = np.abs(table.e) < 3 * table.e.std()
    if source.positive:
        # Leaves room to stretch the predictions without taking any below zero.
        ordinary &= table.y_hat > 0.45 * table.y_hat.mean()
    names = np.unique(table.segment)
    return [np.flatnonzero(ordinary & (table.segment == name)).tolist() for name in names]
