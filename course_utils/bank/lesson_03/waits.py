"""The pharmacy's waits, and what several exercises say of them."""

from course_utils.marking.kinds import Draw, Mistake


def skewed(draw: Draw, count: int) -> list[int]:
    """Different values in no order, one of them far above the rest."""
    return draw.shuffled([*draw.shuffled(range(4, 28))[: count - 1], draw.integer(45, 90)])


def unsorted_median(formula: str) -> Mistake:
    message = "You took the middle of the waits in the order given. Sort the waits first."
    return Mistake("unsorted_median", formula, message)
