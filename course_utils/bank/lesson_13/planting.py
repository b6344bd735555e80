"""Plant one fault in a sound table. Each planter gives the spoiled table and the evidence.

Stored means come from `fmean`, whose sum is exact, so that every platform rounds them alike.
"""

from collections.abc import Callable
from math import sqrt
from statistics import fmean
from typing import Any

import numpy as np

from course_utils.bank.lesson_13.signs import SIGNS, slope
from course_utils.bank.lesson_13.tables import Source
from course_utils.datasets.holdouts import Table
from course_utils.marking.diagnosis import NO_FAULT
from course_utils.marking.draw import Draw

Planted = tuple[Table, Any]

_TRIES = 12


def plant(fault: str, sound: Table, source: Source, draw: Draw) -> Planted | None:
    """None if these rows won't show the fault plainly."""
    if fault == NO_FAULT:
        return sound, _mae(sound.e)
    for _ in range(_TRIES):
        table, evidence = PLANTERS[fault](sound, source, draw)
        if _is_plain(fault, table) and not (source.positive and table.y_hat.min() <= 0):
            return table, evidence
    return None


def _is_plain(fault: str, table: Table) -> bool:
    strength = SIGNS[fault].strength(table)
    # A failing segment tilts the strip as well, and must outweigh that tilt.
    outweighs = fault != "segment" or strength > SIGNS["stretch"].strength(table) + 0.6
    return strength >= 1 and outweighs


def _bias(sound: Table, source: Source, draw: Draw) -> Planted:
    table = _predicting(sound, sound.y_hat + _some_rmses(sound, draw, 1, 1.5))
    return table, round(fmean(table.e), 2)


def _labels(sound: Table, source: Source, draw: Draw) -> Planted:
    code = draw.choice(source.placeholders)
    far = np.flatnonzero(np.abs(code - sound.y_hat) > 7 * _rmse(sound)).tolist()
    y = sound.y.copy()
    y[draw.shuffled(far)[: draw.integer(3, 5)]] = code
    return sound._replace(y=y), np.flatnonzero(y == code).tolist()


def _segment(sound: Table, source: Source, draw: Draw) -> Planted:
    name = draw.choice(sorted(set(sound.segment.tolist())))
    leaning = _some_rmses(sound, draw, 2.2, 3)
    erratic = np.array(draw.uniforms(len(sound.y), -4.5, 4.5, 2)) * _rmse(sound)
    extra = draw.choice([leaning, erratic])
    return _predicting(sound, sound.y_hat + extra * (sound.segment == name)), name


def _log(sound: Table, source: Source, draw: Draw) -> Planted:
    logs = draw.choice([np.log, np.log10])(sound.y_hat)
    return sound._replace(y_hat=logs.round(5)), _mae(sound.e)


def _drift(sound: Table, source: Source, draw: Draw) -> Planted:
    elapsed = np.arange(len(sound.y)) / len(sound.y)
    table = _predicting(sound, sound.y_hat + elapsed * _some_rmses(sound, draw, 2.2, 3.2))
    return table, round(fmean(table.e[-30:]) - fmean(table.e[:30]), 2)


def _stretch(sound: Table, source: Source, draw: Draw) -> Planted:
    centre = round(fmean(sound.y_hat))
    table = _predicting(sound, centre + draw.uniform(1.45, 1.9, 2) * (sound.y_hat - centre))
    return table, round(slope(table.y_hat, table.y), 3)


def _misaligned(sound: Table, source: Source, draw: Draw) -> Planted:
    shift = draw.choice((-1, 1)) * draw.integer(1, 5)
    return sound._replace(y_hat=np.roll(sound.y_hat, -shift)), shift


def _leak(sound: Table, source: Source, draw: Draw) -> Planted:
    remembered = draw.shuffled(range(len(sound.y)))[: draw.integer(35, 65)]
    y_hat = sound.y_hat.copy()
    y_hat[remembered] = sound.y[remembered]
    table = sound._replace(y_hat=y_hat)
    return table, _mae(table.e[table.e != 0])


PLANTERS: dict[str, Callable[[Table, Source, Draw], Planted]] = {
    "bias": _bias,
    "labels": _labels,
    "segment": _segment,
    "log": _log,
    "drift": _drift,
    "stretch": _stretch,
    "misaligned": _misaligned,
    "leak": _leak,
}


def _predicting(table: Table, y_hat: np.ndarray) -> Table:
    return table._replace(y_hat=y_hat.round(1))


def _mae(e: np.ndarray) -> float:
    return round(fmean(np.abs(e)), 2)


def _rmse(table: Table) -> float:
    return round(sqrt(fmean(table.e**2)), 1)


def _some_rmses(table: Table, draw: Draw, least: float, most: float) -> float:
    """An amount up or down that is large beside this table's ordinary misses."""
    return round(draw.choice((-1, 1)) * draw.uniform(least, most, 2) * _rmse(table), 1)
