"""Plain values as one short line of text, to be carried in a notebook's cell."""

import base64
import json
import zlib
from typing import Any

from course_utils.errors import CourseError


def pack(content: object) -> str:
    text = json.dumps(content, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> Any:
    try:
        return json.loads(zlib.decompress(base64.b64decode(packed)))
    except (ValueError, zlib.error):
        raise CourseError("This cell was changed. Copy it from the posted notebook.") from None
