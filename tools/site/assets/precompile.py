"""Pack what the explorers use, as bytecode, so that a page's Python has nothing to compile."""

import importlib.util
import marshal
import site
import sys
import zipfile
from pathlib import Path

from course_utils import explorers
from course_utils.charts.live import Live

PACKAGES = Path(site.getsitepackages()[0])
STANDARD = Path(next(entry for entry in sys.path if entry.endswith(".zip")))

opened: set[str] = set()
sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
for name in explorers.names():
    live = Live(explorers.load(name))
    live.answer({"id": "", "kind": "open", "state": "{}"})
    for task in range(len(live.marks)):
        live.answer({"id": "", "kind": "show", "task": task})
modules = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}


def add(archive: zipfile.ZipFile, name: str, content: bytes, is_used: bool) -> None:
    if is_used and name.endswith(".py"):
        code = compile(content, name, "exec", dont_inherit=True)
        name, content = f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    archive.writestr(name, content)


def is_small_part_of_numpy(path: Path) -> bool:
    """Kept though unused, in case some state of an explorer makes NumPy import it."""
    return path.suffix == ".py" and not {"tests", "f2py", "testing", "distutils"} & set(path.parts)


with zipfile.ZipFile("/tmp/explorers.zip", "w", zipfile.ZIP_DEFLATED) as packed:
    for package in ("numpy", "course_utils"):
        for path in sorted((PACKAGES / package).rglob("*")):
            is_used = str(path) in modules or (str(path) in opened and path.suffix == ".csv")
            if is_used or (package == "numpy" and is_small_part_of_numpy(path)):
                add(packed, path.relative_to(PACKAGES).as_posix(), path.read_bytes(), is_used)

with (
    zipfile.ZipFile(STANDARD) as whole,
    zipfile.ZipFile("/tmp/explorers-stdlib.zip", "w", zipfile.ZIP_DEFLATED) as packed,
):
    for member in whole.namelist():
        add(packed, member, whole.read(member), f"{STANDARD}/{member}" in modules)
