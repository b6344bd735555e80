"""What this lesson's exercises share: rows with a band around them."""

from collections.abc import Sequence

from course_utils.marking.kinds import Case, Draw


def rows_in_a_band(draw: Draw, beyond: Sequence[tuple[str, int]]) -> list[list[int]]:
    """Actual values, lower edges and upper edges, in a shuffled order.

    Each row lies so far beyond its "lower" or "upper" edge. A negative distance puts it inside.
    """
    rows = []
    for edge, distance in draw.shuffled(beyond):
        lower = draw.integer(25, 70)
        upper = lower + max(0, -2 * distance) + draw.integer(8, 30)
        rows.append((lower - distance if edge == "lower" else upper + distance, lower, upper))
    return [list(column) for column in zip(*rows, strict=True)]


def scattered(draw: Draw, count: int, inside: int = 12, outside: int = 9) -> list[list[int]]:
    """Rows anywhere from so far inside an edge to so far outside it."""
    sides = ("lower", "upper")
    return rows_in_a_band(
        draw, [(draw.choice(sides), draw.integer(-inside, outside)) for _ in range(count)]
    )


def band_cases(draw: Draw) -> list[Case]:
    """(y_true, lower, upper), with misses on each side, values on each edge, and values below 0."""
    small = [("lower", draw.integer(2, 5)), ("upper", draw.integer(6, 9)), ("upper", -4)]
    on_edges = [("lower", 0), ("lower", 0), ("upper", 0), ("upper", 1), ("lower", -1)]
    return [
        rows_in_a_band(draw, small),
        rows_in_a_band(draw, on_edges),
        rows_in_a_band(draw, [("upper", -distance) for distance in draw.integers(4, 1, 9)]),
        rows_in_a_band(draw, [("upper", distance) for distance in draw.integers(4, 1, 9)]),
        scattered(draw, 7),
        scattered(draw, 12),
        scattered(draw, draw.integer(50, 70)),
        [[value / 4 - 15 for value in column] for column in scattered(draw, 9)],
    ]
