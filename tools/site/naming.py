"""Name files by their content, so that a browser never mixes those of two builds."""

import hashlib
from pathlib import Path

from course_utils.student.files import write_whole


def by_content(parent: Path, files: dict[str, bytes]) -> str:
    """Write the files into one new folder of `parent`, and return that folder's name."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    folder = digest.hexdigest()[:12]
    for name, content in files.items():
        write_whole(parent / folder / name, content)
    return folder
