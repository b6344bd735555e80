"""Twists for a series in time, where a row cannot simply be dropped from the middle."""

from course_utils.marking.kinds import Twist, twists
from course_utils.marking.twist import TwistMaker


def running_totals(column: str) -> Twist:
    return Twist(
        f"`{column}` holds running totals: each value includes all those before it. Recover the "
        "separate values first. The first one stays as it is.",
        f"{column} = np.cumsum({column})",
        f"{column} = np.diff({column}, prepend=0)",
    )


def newest_first(column: str) -> Twist:
    flip = f"{column} = {column}[::-1]"
    return Twist(f"`{column}` is listed newest first. Put it in time order first.", flip, flip)


def gap_to_fill(column: str, place: int) -> TwistMaker:
    """The value at `place` is lost, and the one before it stands in."""
    return twists.one_of(
        *(
            Twist(
                f"A value of −{code} in `{column}` means that it was not recorded. Use the value "
                "just before it in its place. There are never two in a row, nor one at the start.",
                f"{column}[{place}] = -{code}",
                f"{column} = np.where({column} == -{code}, np.roll({column}, 1), {column})",
            )
            for code in (9, 99, 999)
        )
    )


def placeholders(column: str) -> TwistMaker:
    return twists.one_of(
        *(
            Twist(
                f"The last {words} of `{column}` {verb} for the future. Leave {them} out.",
                f"{column} = np.append({column}, [0] * {count})",
                f"{column} = {column}[:-{count}]",
            )
            for count, words, verb, them in (
                (1, "value", "is only a placeholder", "it"),
                (2, "two values", "are only placeholders", "them"),
                (3, "three values", "are only placeholders", "them"),
            )
        )
    )
