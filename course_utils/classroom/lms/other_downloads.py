"""How Brightspace and Blackboard name handed-in files. Marks do not go back to them directly."""

import contextlib
import re
from datetime import datetime

from course_utils.classroom.lms.class_list import Owner

_BRIGHTSPACE = re.compile(r"(?:^|/)(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>[^/]+?)(?: - |/)")
_BLACKBOARD = re.compile(r"(?:^|/)(?P<before>[^/]+)_attempt_(?P<time>\d{4}(?:-\d\d){5})")
_BRIGHTSPACE_TIME = re.compile(r"(?P<day>.+) (?P<hour>\d\d?)(?P<minute>\d\d) (?P<half>[AP]M)")


def brightspace_owner(path: str) -> Owner | None:
    if not (found := _BRIGHTSPACE.search(path)):
        return None
    return Owner(
        found["id"],
        found["name"],
        system="Brightspace",
        order=_brightspace_order(found["time"]),
        order_is_attempt=True,
        readings=(found["name"],),
    )


def blackboard_owner(path: str) -> Owner | None:
    if not (found := _BLACKBOARD.search(path)):
        return None
    # The assignment's title comes before the username, and both may hold underscores.
    parts = found["before"].split("_")
    usernames = tuple("_".join(parts[start:]) for start in range(1, len(parts)))
    return Owner(
        parts[-1],
        system="Blackboard",
        order=int(found["time"].replace("-", "")),
        order_is_attempt=True,
        readings=usernames,
    )


def _brightspace_order(written: str) -> int | None:
    """From "Mar 4, 2030 915 PM". Attempts with another spelling are held as several notebooks."""
    if found := _BRIGHTSPACE_TIME.fullmatch(written):
        with contextlib.suppress(ValueError):
            spaced = "{day} {hour}:{minute} {half}".format(**found.groupdict())
            return int(datetime.strptime(spaced, "%b %d, %Y %I:%M %p").strftime("%Y%m%d%H%M"))
    return None
