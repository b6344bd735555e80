"""Write generated files without ever destroying one that a person has edited."""

import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path

from course_utils.student.files import unused_name, write_whole


class GeneratedFiles:
    """Remembers what it wrote. A file that differs from that is moved to `kept/` first."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._state = folder / ".state"
        # By file: the digest of its content, and of what a slow one was made from.
        self._before = read_state(self._state / "written.json")
        self._inputs_before = read_state(self._state / "made-from.json")
        self._now: dict[str, str] = {}
        self._inputs: dict[str, str] = {}
        self.notices: list[str] = []

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self._now[name] = hashlib.sha256(data).hexdigest()
        if self._present(name) != self._now[name]:
            self._keep_if_edited(name)
            write_whole(self._folder / name, data)

    def write_unless_same(self, name: str, inputs: str, make: Callable[[], str]) -> None:
        if not self._is_up_to_date(name, inputs):
            self.write(name, make())

    def write_large_unless_same(
        self, name: str, inputs: str, write: Callable[[Path], None]
    ) -> None:
        if not self._is_up_to_date(name, inputs):
            write(partial := self._state / name)
            self._keep_if_edited(name)
            partial.replace(self._folder / name)
            self._now[name] = self._present(name) or ""

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            self._keep_if_edited(name)
            (self._folder / name).unlink(missing_ok=True)

    def remember(self) -> None:
        """So that what has been written does not look edited if the run stops here."""
        write_state(self._state / "written.json", self._before | self._now)
        write_state(self._state / "made-from.json", self._inputs_before | self._inputs)

    def close(self) -> None:
        """Remove what an earlier run wrote and this one did not, since it is now out of date."""
        self.remove(self._before.keys() - self._now.keys())
        self._before = {}
        self._inputs_before = {}
        self.remember()

    def _is_up_to_date(self, name: str, inputs: str) -> bool:
        self._inputs[name] = hashlib.sha256(inputs.encode()).hexdigest()
        if self._inputs[name] != self._inputs_before.get(name):
            return False
        self._now[name] = self._before.get(name, "")
        return self._present(name) == self._now[name]

    def _present(self, name: str) -> str | None:
        if not (self._folder / name).is_file():
            return None
        with (self._folder / name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _keep_if_edited(self, name: str) -> None:
        if self._present(name) in (None, self._before.get(name)):
            return
        path = self._folder / name
        (self._folder / "kept").mkdir(exist_ok=True)
        spare = path.replace(unused_name(self._folder / "kept" / path.name))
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
