"""A project's tables, as plain columns and as the learner's code receives them."""

from collections.abc import Iterable
from typing import Any

Table = dict[str, list[Any]]


def size(table: Table) -> int:
    return len(next(iter(table.values())))


def rows_of(table: Table, rows: Iterable[int]) -> Table:
    places = list(rows)
    return {name: [column[row] for row in places] for name, column in table.items()}


def without(table: Table, names: Iterable[str]) -> Table:
    unwanted = set(names)
    return {name: column for name, column in table.items() if name not in unwanted}


def frame(table: Table) -> Any:
    import pandas as pd

    return pd.DataFrame(table)


def stand_in(samples: Table, rows: int, time: str) -> Table:
    """A meaningless table with the right columns, each of which cycles through its samples."""
    table = {
        name: [values[(row + shift * (row // 17)) % len(values)] for row in range(rows)]
        for shift, (name, values) in enumerate(samples.items())
    }
    if time:
        first = min(samples[time])
        span = max(samples[time]) - first + 1
        table[time] = [first + row * span // rows for row in range(rows)]
    return table
