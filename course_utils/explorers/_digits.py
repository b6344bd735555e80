"""Rounding that does not make two different numbers look alike."""


def digits_apart(first: float, second: float, least: int = 2) -> int:
    """The fewest decimals that tell the two apart, or `least` if they are as good as equal."""
    telling = (d for d in range(least, 10) if f"{first:z.{d}f}" != f"{second:z.{d}f}")
    return least if abs(first - second) < 1e-9 else next(telling)
