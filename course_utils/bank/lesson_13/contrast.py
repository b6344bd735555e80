"""Answer a wrong diagnosis: plant that fault in the same rows, and set the two side by side."""

import numpy as np

from course_utils.bank.lesson_13.planting import PLANTERS, plant
from course_utils.bank.lesson_13.signs import SIGNS, Sign
from course_utils.bank.lesson_13.tables import Source, sample
from course_utils.charts.residual_views import Plots
from course_utils.datasets.holdouts import Table
from course_utils.marking.diagnosis import NO_FAULT
from course_utils.marking.draw import Draw
from course_utils.student.givens import Givens


def contrast(source: Source, givens: Givens, named: str) -> tuple[str, str]:
    """The message and the pictures for a learner who named a fault that is not the one."""
    theirs = Table(*(np.array(givens[name]) for name in Table._fields))
    sound = sample(source, givens["_sample"])
    draw = Draw(named)
    imagined, _ = plant(named, sound, source, draw) or PLANTERS[named](sound, source, draw)
    if named == NO_FAULT:
        sign = SIGNS[givens["_fault"]]
        message = (
            f"Look again. With nothing wrong, {_compared(sign, imagined, theirs)} {sign.next_step}"
        )
        return message, _pictures(sign, "With nothing wrong", imagined, theirs)
    sign = SIGNS[named]
    looks = sign.looks
    # One fault can raise another's sign, as drift raises the mean residual. Say what parts them.
    if sign.strength(theirs) > 0.3:
        sign = SIGNS[givens["_fault"]]
        message = (
            f"{looks} Your table looks partly like that, but another fault can look the same.\n\n"
            f"With only the fault that you named, {_compared(sign, imagined, theirs)} "
            f"{sign.next_step}"
        )
    else:
        message = (
            f"{looks} With that fault, {_compared(sign, imagined, theirs)} Follow the lesson's "
            "routine from step 1, and see what each step shows."
        )
    return message, _pictures(sign, f"If the fault were “{named}”", imagined, theirs)


def _compared(sign: Sign, imagined: Table, theirs: Table) -> str:
    return (
        f"{sign.name} would be about **{sign.shown(imagined)}**. "
        f"In your table it is **{sign.shown(theirs)}**."
    )


def _pictures(sign: Sign, title: str, imagined: Table, theirs: Table) -> str:
    return Plots([sign.view(imagined, title=title), sign.view(theirs, title="Your table")]).html
