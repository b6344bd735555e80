"""Compile what the explorers and the notebooks import, so that a browser need not."""

import importlib.util
import marshal
import site
import sys
import zipfile
from pathlib import Path

from course_utils import bank, explorers
from course_utils.charts.live import Live

PACKAGES = Path(site.getsitepackages()[0])
STANDARD = Path(next(entry for entry in sys.path if entry.endswith(".zip")))
NOTEBOOKS_IMPORT = (
    "micropip",
    "IPython.core.shellapp",
    "anywidget",
    "course_utils.practice.reviewing",
)

opened: set[str] = set()
sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
for name in explorers.names():
    live = Live(explorers.load(name))
    live.answer({"id": "", "kind": "open", "state": "{}"})
    for task in range(len(live.marks)):
        live.answer({"id": "", "kind": "show", "task": task})


def imported() -> set[str]:
    return {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}


def bytecode(name: str, source: bytes) -> bytes:
    """Marked as never to be checked against its source."""
    code = compile(source, name, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def add(archive: zipfile.ZipFile, name: str, content: bytes, is_used: bool) -> None:
    if is_used and name.endswith(".py"):
        name, content = f"{name}c", bytecode(name, content)
    archive.writestr(name, content)


def is_small_part_of_numpy(path: Path) -> bool:
    """Kept though unused, in case some state of an explorer makes NumPy import it."""
    return path.suffix == ".py" and not {"tests", "f2py", "testing", "distutils"} & set(path.parts)


modules = imported()
with zipfile.ZipFile("/tmp/explorers.zip", "w", zipfile.ZIP_DEFLATED) as packed:
    for package in ("numpy", "course_utils"):
        for path in sorted((PACKAGES / package).rglob("*")):
            is_used = str(path) in modules or (str(path) in opened and path.suffix == ".csv")
            if is_used or (package == "numpy" and is_small_part_of_numpy(path)):
                add(packed, path.relative_to(PACKAGES).as_posix(), path.read_bytes(), is_used)

for name in NOTEBOOKS_IMPORT:
    importlib.import_module(name)
for exercise in bank.exercises().values():
    if exercise.kind == "expression":
        exercise.check_code(exercise.cell_code(exercise.solution), 1)
modules = imported()
with zipfile.ZipFile("/tmp/bytecode.zip", "w") as packed:
    for path in sorted(map(Path, modules)):
        if path.suffix == ".py" and path.is_relative_to(PACKAGES):
            cache = Path(importlib.util.cache_from_source(str(path))).relative_to(PACKAGES)
            packed.writestr(cache.as_posix(), bytecode(str(path), path.read_bytes()))

with (
    zipfile.ZipFile(STANDARD) as whole,
    zipfile.ZipFile("/tmp/python_stdlib.zip", "w", zipfile.ZIP_DEFLATED) as packed,
):
    for member in whole.namelist():
        add(packed, member, whole.read(member), f"{STANDARD}/{member}" in modules)
