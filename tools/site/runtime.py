"""Python for the browser: Pyodide, the wheels that the site serves, and their bytecode."""

import hashlib
import io
import json
import re
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

from tools.site.downloads import ASSETS, ROOT, npm_package, run, wheels

COURSE = "regression-metrics-course"
# IPython runs this as the kernel starts, ahead of a notebook's first import.
STARTUP = "course_startup.py"
_LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# These are served from the site, with all that they need, at the versions in Pyodide's own list.
_SERVED = ("numpy", "sympy", "micropip", "ipython", "jedi", "typing-extensions")
# The first that NumPy itself publishes for Pyodide. It is newer than the one in that list.
_NUMPY = "2.6.0"
# Pyodide doesn't list these. Their versions are those installed, to match the widget extensions.
_ADDED = {
    "comm": [],
    "psygnal": [],
    "fsrs": ["typing-extensions"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}


def build(out: Path) -> None:
    folder = out / "pyodide"
    install(folder)
    run("node", ASSETS / "precompile.mjs", folder, ASSETS / "precompile.py")
    lock = json.loads((folder / _LOCK).read_bytes())
    with zipfile.ZipFile(folder / "bytecode.zip") as compiled:
        for package in lock["packages"].values():
            if (wheel := folder / package["file_name"]).is_file():
                _serve(package, wheel, _with_bytecode(wheel, compiled))
    (folder / "bytecode.zip").unlink()
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _with_bytecode(wheel: Path, compiled: zipfile.ZipFile) -> bytes:
    """The wheel, less its own tests, and with the bytecode of its modules that are used."""
    with (
        zipfile.ZipFile(wheel) as old,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        names = {name for name in old.namelist() if "/tests/" not in name}
        for name in sorted(names):
            new.writestr(name, old.read(name))
        for name in compiled.namelist():
            if re.sub(r"__pycache__/(\w+)\..*", r"\1.py", name) in names:
                new.writestr(name, compiled.read(name))
    return packed.getvalue()


def install(folder: Path) -> None:
    """Pyodide, with a list of packages in which all that we don't serve come from its own site."""
    pyodide = npm_package("pyodide", PYODIDE_VERSION)
    folder.mkdir(parents=True, exist_ok=True)
    for name in _CORE:
        shutil.copy(pyodide / name, folder)
    lock = json.loads((pyodide / _LOCK).read_bytes())
    packages, served = lock["packages"], list(_SERVED)
    for name in served:
        served += [
            need
            for need in (n.replace("_", "-") for n in packages[name]["depends"])
            if need not in served
        ]
    for package in packages.values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    packages |= {name: _entry(name, name, needs) for name, needs in _ADDED.items()}
    packages["numpy"]["version"] = _NUMPY
    versions = [(name, packages[name]["version"]) for name in (*served, *_ADDED)]
    found = wheels(versions, lock["info"]["python"], lock["info"]["abi_version"])
    packages[COURSE] = _entry(COURSE, "course_utils", ["numpy", "anywidget", "fsrs"])
    contents = {name: (path.name, path.read_bytes()) for name, path in found.items()}
    contents[COURSE] = (
        f"{COURSE.replace('-', '_')}-{version(COURSE)}-py3-none-any.whl",
        _course_wheel(),
    )
    for name, (filename, content) in contents.items():
        _serve(packages[name], folder / filename, content)
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _serve(package: dict[str, Any], path: Path, content: bytes) -> None:
    path.write_bytes(content)
    package.update(file_name=path.name, sha256=hashlib.sha256(content).hexdigest())


def _entry(name: str, imported_as: str, needs: list[str]) -> dict[str, Any]:
    kind = {"package_type": "package", "install_dir": "site", "unvendored_tests": False}
    return kind | {
        "name": name,
        "version": version(name),
        "imports": [imported_as],
        "depends": needs,
    }


def _course_wheel() -> bytes:
    """Only as much of a wheel as Pyodide reads."""
    info = f"{COURSE.replace('-', '_')}-{version(COURSE)}.dist-info"
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted((ROOT / "course_utils").rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(ROOT))
        archive.writestr(
            STARTUP, "__import__('course_utils.practice.browser').practice.browser.start()"
        )
        archive.writestr(
            f"{info}/METADATA",
            f"Metadata-Version: 2.1\nName: {COURSE}\nVersion: {version(COURSE)}\n",
        )
    return packed.getvalue()
