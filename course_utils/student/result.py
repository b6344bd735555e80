"""The verdict on one answer."""

import re
from dataclasses import dataclass
from typing import Literal

Status = Literal["correct", "wrong", "not_attempted", "written"]


@dataclass(frozen=True)
class AnswerCheck:
    # "written" is for answers in words, which a person marks against the rubric.
    status: Status
    message: str
    mistake: str | None = None
    # The right method with one slip: this is what earns partial credit.
    near: bool = False
    # A library function did the work of a function that was to be written.
    borrowed: bool = False
    # Bad style with the right result. Practice asks for it to be fixed, and it costs no marks.
    is_cosmetic: bool = False
    # It matches one of the exercise's own mistakes, so it is no accident of the machine.
    is_known: bool = False
    # HTML made by the course, never by a learner, to show under the message.
    picture: str = ""


def in_words(mistake: str) -> str:
    """A mistake's name as a person would write it: "MAE instead" for mae_instead."""
    words = re.sub(
        r"\b(r?mse|mae|[mw]ape)\b", lambda name: name[0].upper(), mistake.replace("_", " ")
    )
    return words.replace("r2", "R²").replace("twist", "personal task")


def wrong(
    mistake: str | None, message: str, *, near: bool = False, is_known: bool = False
) -> AnswerCheck:
    return AnswerCheck("wrong", message, mistake, near, is_known=is_known)


NOT_ATTEMPTED = AnswerCheck(
    "not_attempted", "Put your answer in place of `...` and run the cell again."
)
