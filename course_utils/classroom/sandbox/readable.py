"""What student code may read: Python and its libraries, less the course's own solutions."""

import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
_SOLUTIONS = (PACKAGE / "bank", PACKAGE / "course")
_SYSTEM = (
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/fonts",
    "/usr/share/zoneinfo", "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom",
    "/sys/devices/system/cpu", "/proc/cpuinfo", "/System/Library", "/Library/Fonts",
)  # fmt: skip


def library_folders() -> list[str]:
    return [entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")]


def roots() -> list[Path]:
    python = [sysconfig.get_path("stdlib"), *(f"{p}/lib" for p in (sys.prefix, sys.base_prefix))]
    named = (*_SYSTEM, *python, *library_folders(), str(PACKAGE))
    return sorted({Path(name).resolve() for name in named if Path(name).exists()})


def readable_paths() -> list[Path]:
    """The roots, with any that holds the solutions replaced by the rest of its contents."""
    return [path for root in roots() for path in _around(root)]


def _around(path: Path) -> Iterator[Path]:
    if any(path in hidden.parents for hidden in _SOLUTIONS):
        for child in path.iterdir():
            # A link gives no access of its own: what it points to is allowed, or isn't.
            if not child.is_symlink():
                yield from _around(child)
    elif path not in _SOLUTIONS:
        yield path
