"""The bundled data. CREDITS.md, beside this file, gives each source and licence."""

import csv
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


def path(filename: str) -> Path:
    """Where a bundled file is, such as `path("ames.csv")`."""
    return Path(str(files(__name__) / filename))


def credits() -> str:
    """Who made each data set, and its licence."""
    return path("CREDITS.md").read_text(encoding="utf-8")


@cache
def columns(filename: str) -> dict[str, np.ndarray]:
    """A bundled file as arrays of floats or of text, for what must run without pandas."""
    with path(filename).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, map(_typed, zip(*rows, strict=True)), strict=True))


def _typed(cells: tuple[str, ...]) -> np.ndarray:
    try:
        return np.array(cells, dtype=float)
    except ValueError:
        return np.array(cells)


def load_ames() -> "pd.DataFrame":
    """2,930 house sales in Ames, Iowa: prices in US dollars, areas in square feet."""
    return _read("ames.csv")


def load_flights() -> "pd.DataFrame":
    """16,566 flights from New York to Chicago O'Hare in 2013: delays in minutes."""
    return _read("flights_ord.csv", dates=["date"])


def load_bikes() -> "pd.DataFrame":
    """8,645 hours of bike rentals in Washington, DC, in 2011."""
    return _read("bike_hour.csv", dates=["date"])


def load_stackloss() -> "pd.DataFrame":
    """21 days at a chemical plant: `stack_loss` is ammonia lost, in tenths of a percent."""
    return _read("stackloss.csv")


def load_anscombe() -> "pd.DataFrame":
    """Anscombe's four constructed sets of eleven points."""
    return _read("anscombe.csv")


def _read(filename: str, dates: list[str] | None = None) -> "pd.DataFrame":
    import pandas as pd

    return pd.read_csv(path(filename), parse_dates=dates)
