"""The part of the course that a posted notebook carries, so that it needs nothing installed."""

import base64
import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

# It has a name of its own, so that it never meets an installed course of another version.
NAME = "posted_course"
_PACKAGE = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(r"^from course_utils([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_LOADER = f'''\
import base64, pathlib, sys, tempfile

if sys.version_info < (3, 11):
    raise RuntimeError("This notebook needs Python 3.11 or later.")
if "{NAME}" not in sys.modules:
    _code = pathlib.Path(tempfile.mkdtemp(), "code.zip")
    _code.write_bytes(base64.b64decode("{{}}"))
    sys.path.append(str(_code))'''


def loader(modules: Iterable[str]) -> str:
    """Code that makes these modules of the course, and all that they import, importable."""
    sources: dict[str, str] = {}
    waiting = [module.replace(".", "/") for module in modules]
    while waiting:
        path = _PACKAGE / f"{waiting.pop()}.py"
        if path.is_file() and (name := path.relative_to(_PACKAGE).as_posix()) not in sources:
            sources[name] = path.read_text(encoding="utf-8")
            for home, names in _IMPORT.findall(sources[name]):
                folder = home.replace(".", "/")
                waiting += [
                    f"{folder}/{part}".strip("/") for part in ("", *re.findall(r"\w+", names))
                ]
    packages = {
        (Path(name).parent / "__init__.py").as_posix(): "" for name in ["paper.py", *sources]
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in sorted((packages | sources).items()):
            renamed = text.replace("from course_utils", f"from {NAME}")
            archive.writestr(zipfile.ZipInfo(f"{NAME}/{name}"), renamed, zipfile.ZIP_DEFLATED)
    return _LOADER.format(base64.b64encode(packed.getvalue()).decode())
