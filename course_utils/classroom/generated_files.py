"""Write generated files without ever destroying one that a person has edited."""

import hashlib
import json
from pathlib import Path

from course_utils.student.files import unused_name, write_whole


class GeneratedFiles:
    """Remembers what it wrote. A file that differs from that is moved to `kept/` first."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._record = folder, folder / ".state" / "written.json"
        self._before = read_state(self._record)
        self._now: dict[str, str] = {}
        self.notices: list[str] = []

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self._now[name] = hashlib.sha256(data).hexdigest()
        if self._present(name) != self._now[name]:
            self._keep_if_edited(name)
            write_whole(self.folder / name, data)

    def move_in(self, name: str, finished: Path) -> None:
        """Like `write`, for a file too large to hold in memory."""
        self._keep_if_edited(name)
        finished.replace(self.folder / name)
        self._now[name] = self._present(name) or ""

    def close(self) -> None:
        """Remove what an earlier run wrote and this one did not, since it is now out of date."""
        for name in self._before.keys() - self._now.keys():
            self._keep_if_edited(name)
            (self.folder / name).unlink(missing_ok=True)
        write_state(self._record, self._now)

    def _present(self, name: str) -> str | None:
        if not (self.folder / name).is_file():
            return None
        with (self.folder / name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _keep_if_edited(self, name: str) -> None:
        if self._present(name) in (None, self._before.get(name)):
            return
        path, kept = self.folder / name, self.folder / "kept"
        kept.mkdir(exist_ok=True)
        spare = path.replace(unused_name(kept / path.name))
        self.notices.append(f"{name} had been edited. Your version is now kept/{spare.name}.")


def read_state(path: Path) -> dict:
    """What `write_state` stored. All of it can be worked out again, so a damaged file is empty."""
    try:
        stored = json.loads(path.read_bytes())
        return stored["content"] if stored["format"] == 1 else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def write_state(path: Path, content: dict) -> None:
    write_whole(path, json.dumps({"format": 1, "content": content}))
