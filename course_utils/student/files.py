"""Write files without losing what was there."""

import itertools
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """An interruption leaves either the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_new(path: Path, content: bytes) -> list[str]:
    """Write the file, first renaming any different one of that name. Returns what to tell the user."""
    moved = []
    if path.exists() and path.read_bytes() != content:
        spare = path.replace(unused_name(path.with_name(f"{path.name}.bak")))
        moved.append(f"The earlier {path.name} is now {spare.name}.")
    write_whole(path, content)
    return moved


def unused_name(wanted: Path) -> Path:
    """`wanted`, or else the first free name with -2, -3 and so on before its suffix."""
    others = (wanted.with_stem(f"{wanted.stem}-{count}") for count in itertools.count(2))
    return next(path for path in itertools.chain([wanted], others) if not path.exists())
