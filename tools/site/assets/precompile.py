"""Compile what the pages and the notebooks import, so that a browser need not."""

import importlib.util
import json
import marshal
import site
import sys
import zipfile
from pathlib import Path

from course_utils import bank, explorers
from course_utils.practice import exams, on_page
from course_utils.typesetting import typeset

PACKAGES = Path(site.getsitepackages()[0])
STANDARD = Path(next(entry for entry in sys.path if entry.endswith(".zip")))
PAGES_IMPORT = (
    "numpy",
    "course_utils",
    "fsrs",
    "latex2mathml",
    "markdown_it",
    "mdurl",
    "typing_extensions.py",
)
NOTEBOOKS_IMPORT = (
    "micropip",
    "IPython.core.shellapp",
    "course_utils.practice.browser",
    "course_utils.practice.checking",
    "course_utils.practice.in_notebook",
    "course_utils.practice.panels.widget",
    "course_utils.charts.canvas",
)

opened: set[str] = set()
sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
page = on_page.Page()


def send(**request: object) -> None:
    page.answer(json.dumps(request))


def press(kind: str, name: str, lesson: int | None, *actions: tuple[str, str]) -> None:
    for do, value in (("open", ""), *actions):
        action = {"do": do, "value": value, "text": "1.5"}
        send(place=name + kind, kind=kind, name=name, lesson=lesson, root="", action=action)


# Use all that a page has, to learn which modules and data it needs.
for name in explorers.names():
    send(place=name, name=name, move={"id": "", "kind": "open", "state": "{}"})
    for task in range(len(explorers.load(name).tasks)):
        send(place=name, name=name, move={"id": "", "kind": "show", "task": task})
send(place=0, name="playground", move={"kind": "paste", "text": "a;b\n1,5;2\n€3;4"})
for lesson in bank.lessons():
    for question in lesson.questions:
        press("question", question.id, lesson.number, ("choose", "0"))
    for exercise in (exercise for exercise in lesson.exercises if exercise.pencil):
        press("exercise", exercise.id, lesson.number, ("check", ""), ("solution", ""))
for name in exams.TITLES:
    press("exam", name, None, ("start", ""), ("go", "1"), ("finish", ""))
press("review", "", None)
press("progress", "", None)
typeset("$x^2$ [a](b) &amp;")


def imported() -> set[str]:
    return {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}


def bytecode(name: str, source: bytes) -> bytes:
    """Marked as never to be checked against its source."""
    code = compile(source, name, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def add(archive: zipfile.ZipFile, name: str, content: bytes, is_used: bool) -> None:
    """With no date, so that the same files give the same archive."""
    if is_used and name.endswith(".py"):
        content = bytecode(name, content)
        name += "c"
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def may_be_needed(path: Path) -> bool:
    """Kept though unused, in case some state of a page imports it."""
    unneeded = {"tests", "f2py", "testing", "distutils", "classroom", "evaluation", "figures"}
    return path.suffix == ".py" and not unneeded & set(path.parts)


modules = imported()
with zipfile.ZipFile("/tmp/pages.zip", "w") as packed:
    for package in PAGES_IMPORT:
        for path in [PACKAGES / package, *sorted((PACKAGES / package).rglob("*"))]:
            is_data = str(path) in opened and path.suffix in (".csv", ".txt", ".css")
            is_used = str(path) in modules or is_data
            if is_used or may_be_needed(path):
                add(packed, path.relative_to(PACKAGES).as_posix(), path.read_bytes(), is_used)
    # A package may look up its own version as it is imported.
    for path in sorted(PACKAGES.glob("*.dist-info/METADATA")):
        if str(path) in opened:
            add(packed, path.relative_to(PACKAGES).as_posix(), path.read_bytes(), is_used=True)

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
