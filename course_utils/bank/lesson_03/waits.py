"""The pharmacy's waits, and what several exercises say of them."""

from course_utils.marking.kinds import Draw, Mistake, twists
from course_utils.marking.twist import TwistMaker


def skewed(draw: Draw, count: int) -> list[int]:
    """Different values in no order, one of them far above the rest."""
    return draw.shuffled([*draw.shuffled(range(4, 28))[: count - 1], draw.integer(45, 90)])


def timed_too_long(name: str) -> TwistMaker:
    words = f"Every wait in `{name}` includes {{0}} minutes spent paying. Take them off first."
    return twists.shifted([name], words, (2, 3, 4, 5, 6))


def unsorted_median(formula: str) -> Mistake:
    message = "You took the middle of the rows as they stand. They are not in order."
    return Mistake("unsorted_median", formula, message)
