"""A reason to keep a mark back until the instructor has looked at it."""

from enum import StrEnum

import msgspec


class Cause(StrEnum):
    """Stored in the record, so that a hold stays answered when its wording changes."""

    NO_ID = "no-id"
    WRONG_ID = "wrong-id"
    SHARED_ID = "shared-id"
    DRAFT = "draft"
    SEVERAL_NOTEBOOKS = "several-notebooks"
    UNREADABLE_LATER_WORK = "unreadable-later-work"
    MAY_BE_OLDER = "may-be-older"
    OTHER_NOTEBOOK = "other-notebook"
    UNFINISHED = "unfinished"
    NO_ANSWER_FOUND = "no-answer-found"
    GRADERS_CONDITIONS = "graders-conditions"
    OTHER_TASK = "other-task"
    UNREAD_ANSWER = "unread-answer"
    MARKERS_DISAGREE = "markers-disagree"
    OLD_DECISION = "old-decision"


class Hold(msgspec.Struct, frozen=True, omit_defaults=True):
    cause: Cause
    # For the instructor alone.
    text: str
    # The question or the kind of override that it is about, if it is not about the whole notebook.
    about: str = ""

    @property
    def is_about_lost_marks(self) -> bool:
        """Its text then completes "The answer lost marks, but …"."""
        return self.cause in (Cause.GRADERS_CONDITIONS, Cause.OTHER_TASK, Cause.UNREAD_ANSWER)

    def is_same_doubt(self, other: "Hold") -> bool:
        return (self.cause, self.about) == (other.cause, other.about)
