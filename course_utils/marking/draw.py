"""Random numbers that are the same on every platform and with every version of NumPy."""

import random
from collections.abc import Sequence
from statistics import NormalDist
from typing import TypeVar

T = TypeVar("T")


class Draw:
    """Everything derives from `random.random()`, the one stream that Python promises to keep."""

    def __init__(self, seed: object) -> None:
        self._next = random.Random(str(seed)).random

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """From low to high, both included."""
        return low + step * int(self._next() * ((high - low) // step + 1))

    def integers(self, count: int, low: int, high: int, step: int = 1) -> list[int]:
        return [self.integer(low, high, step) for _ in range(count)]

    def uniform(self, low: float, high: float, digits: int = 1) -> float:
        return round(low + self._next() * (high - low), digits)

    def uniforms(self, count: int, low: float, high: float, digits: int = 1) -> list[float]:
        return [self.uniform(low, high, digits) for _ in range(count)]

    def normals(self, count: int, mean: float, sd: float, digits: int = 1) -> list[float]:
        quantile = NormalDist(mean, sd).inv_cdf
        return [round(quantile(self._next() or 0.5), digits) for _ in range(count)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        keys = [self._next() for _ in items]
        return [items[place] for place in sorted(range(len(keys)), key=keys.__getitem__)]

    def near(self, values: Sequence[int], least: int, most: int) -> list[int]:
        """Each value moved up or down by `least` to `most`: predictions with whole misses."""
        return [value + self.choice((-1, 1)) * self.integer(least, most) for value in values]
