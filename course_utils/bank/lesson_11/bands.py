"""What this lesson's exercises share: rows with a band around them, and tasks that alter one."""

from collections.abc import Sequence

from course_utils.marking.kinds import Case, Draw, Twist, twists
from course_utils.marking.twist import TwistMaker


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


def band_twists(y: str) -> list[TwistMaker]:
    """For the actual values named `y`, beside `lower` and `upper`."""
    columns = f"{y}, lower, upper"
    return [
        twists.one_of(
            *(
                Twist(
                    f"The `{edge}` edges are out of date. Move each one {way} by {step} first.",
                    f"{edge} = {edge} {undo} {step}",
                    f"{edge} = {edge} {do} {step}",
                )
                for edge, way, do, undo in (("upper", "up", "+", "-"), ("lower", "down", "-", "+"))
                for step in (3, 4, 5, 6, 7)
            )
        ),
        twists.shifted(
            [y],
            f"Each value in `{y}` was recorded {{0}} too high. Correct that first.",
            range(4, 13),
        ),
        twists.one_of(
            *(
                Twist(
                    f"The {end} {words} rows came from a trial run. Leave them out.",
                    prepare=f"{columns} = " + ", ".join(n + kept for n in columns.split(", ")),
                )
                for count, words in ((2, "two"), (3, "three"))
                for end, kept in (("first", f"[{count}:]"), ("last", f"[:-{count}]"))
            )
        ),
        twists.missing_code(y, "lower", "upper"),
        twists.one_of(
            Twist(
                "`upper` was filled in with each interval's width by mistake. Work out the real "
                "upper edges first.",
                "upper = upper - lower",
                "upper = lower + upper",
            ),
            Twist(
                "`lower` was filled in with each interval's width by mistake. Work out the real "
                "lower edges first.",
                "lower = upper - lower",
                "lower = upper - lower",
            ),
            Twist(
                f"`{y}` lists the rows in the opposite order to the edges. Line them up first.",
                f"{y} = {y}[::-1]",
                f"{y} = {y}[::-1]",
            ),
        ),
        twists.one_of(
            *(
                Twist(
                    f"Each `{edge}` edge is rounded {way} to a multiple of {step} before it is "
                    "used. Round them first.",
                    prepare=f"{edge} = {step} * np.{rounding}({edge} / {step})",
                )
                for edge, way, rounding in (("upper", "up", "ceil"), ("lower", "down", "floor"))
                for step in (5, 10)
            )
        ),
    ]
