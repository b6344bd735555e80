"""Tell a notebook that was only run from one that the learner has typed in."""

import hashlib
import json
from functools import cache
from importlib.resources import files
from typing import Any

# In a notebook's metadata: the digest of its cells as they were handed out.
KEY = "course_edition"


def digest(notebook: dict[str, Any]) -> str:
    """Of the text in the cells. Running the last cell adds an empty one, so those don't count."""
    sources = ("".join(cell["source"]) for cell in notebook["cells"])
    return hashlib.sha256("\0".join(filter(None, sources)).encode()).hexdigest()[:16]


def stamped(notebook: dict[str, Any]) -> dict[str, Any]:
    return notebook | {"metadata": notebook["metadata"] | {KEY: digest(notebook)}}


def is_unedited(content: bytes) -> bool:
    try:
        notebook = json.loads(content)
        return digest(notebook) in (notebook["metadata"].get(KEY), *unstamped())
    except (ValueError, KeyError, TypeError, AttributeError):
        return False


def have_same_text(one: bytes, other: bytes) -> bool:
    try:
        return one == other or digest(json.loads(one)) == digest(json.loads(other))
    except (ValueError, KeyError, TypeError):
        return False


@cache
def unstamped() -> list[str]:
    """The digests of the notebooks that versions 1 and 2 handed out, which had no stamp."""
    return (files(__package__) / "unstamped_editions.txt").read_text(encoding="ascii").split()
