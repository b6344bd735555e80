"""Confine a fresh interpreter on macOS with `sandbox-exec`."""

import json
import sys
from pathlib import Path

from course_utils.classroom.sandbox.readable import PACKAGE, readable_paths, roots


def command_prefix(scratch: Path) -> list[str]:
    def under(*paths: Path | str) -> str:
        quoted = (json.dumps(str(Path(path).resolve()), ensure_ascii=False) for path in paths)
        return " ".join(f"(subpath {path})" for path in quoted)

    python = under(sys.executable, f"{sys.base_prefix}/Resources", f"{sys.base_prefix}/bin")
    startup = under(
        f"{sys.prefix}/pyvenv.cfg", f"{sys.base_prefix}/Python", "/System/Volumes/Preboot"
    )
    homebrew = under("/opt/homebrew/Cellar", "/usr/local/Cellar")
    profile = f"""
        (version 1)
        (deny default)
        (deny process-info*)
        (allow process-info* (target self))
        (allow process-exec {python})
        (allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.")
            (sysctl-name-prefix "kern.os") (sysctl-name "kern.version" "kern.hostname"))
        (allow signal (target self))
        (allow file-read-metadata)
        (allow file-read* (literal "/") {python} {startup} {homebrew} {under(*readable_paths())})
        (allow file-read* (require-all (vnode-type DIRECTORY)
            (require-any {under(*roots(), PACKAGE.parent)})))
        (allow file-read* file-write* (literal "/dev/null") {under(scratch)})
    """
    return ["/usr/bin/sandbox-exec", "-p", profile]
