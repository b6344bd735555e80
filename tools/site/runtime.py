"""Python for the browser: Pyodide, the wheels that the site serves, and their bytecode."""

import hashlib
import io
import json
import re
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

from tools.site.downloads import ASSETS, ROOT, npm_package, run, wheels
from tools.site.naming import by_content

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
    "latex2mathml": [],
    "mdurl": [],
    "markdown-it-py": ["mdurl"],
    "fsrs": ["typing-extensions"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}


@dataclass(frozen=True)
class Runtime:
    """Addresses from the site's root."""

    core: str
    lock: str
    # What the pages need of NumPy and the course, compiled.
    archive: str


def build(out: Path) -> Runtime:
    served = out / "pyodide"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install(folder)
        run("node", ASSETS / "precompile.mjs", folder, ASSETS / "precompile.py")
        lock = json.loads((folder / _LOCK).read_bytes())
        with zipfile.ZipFile(folder / "bytecode.zip") as compiled:
            for package in lock["packages"].values():
                if (wheel := folder / package["file_name"]).is_file():
                    content = _with_bytecode(wheel, compiled)
                    # Pyodide looks for a wheel beside its list of packages.
                    place = by_content(served, {wheel.name: content})
                    package["file_name"] = f"../{place}/{wheel.name}"
                    package["sha256"] = hashlib.sha256(content).hexdigest()
        core = by_content(served, {name: (folder / name).read_bytes() for name in _CORE})
        archive = by_content(served, {"pages.zip": (folder / "pages.zip").read_bytes()})
    listed = by_content(served, {_LOCK: json.dumps(lock).encode()})
    return Runtime(f"pyodide/{core}/", f"pyodide/{listed}/{_LOCK}", f"pyodide/{archive}/pages.zip")


def _with_bytecode(wheel: Path, compiled: zipfile.ZipFile) -> bytes:
    """The wheel, less its own tests, and with the bytecode of its modules that are used."""
    with zipfile.ZipFile(wheel) as old:
        members = {name: old.read(name) for name in old.namelist() if "/tests/" not in name}
    for name in compiled.namelist():
        if re.sub(r"__pycache__/(\w+)\..*", r"\1.py", name) in members:
            members[name] = compiled.read(name)
    return _zipped(members)


def _zipped(members: dict[str, bytes]) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def install(folder: Path) -> None:
    """Pyodide, with a list of packages in which all that we don't serve come from its own site."""
    pyodide = npm_package("pyodide", PYODIDE_VERSION)
    folder.mkdir(parents=True, exist_ok=True)
    for name in _CORE:
        shutil.copy(pyodide / name, folder)
    lock = json.loads((pyodide / _LOCK).read_bytes())
    packages = lock["packages"]
    served = list(_SERVED)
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
    needs = ["numpy", "anywidget", "fsrs", "latex2mathml", "markdown-it-py"]
    packages[COURSE] = _entry(COURSE, "course_utils", needs)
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
    paths = (path for path in (ROOT / "course_utils").rglob("*") if "__pycache__" not in path.parts)
    members = {p.relative_to(ROOT).as_posix(): p.read_bytes() for p in paths if p.is_file()}
    members[STARTUP] = b"__import__('course_utils.practice.browser').practice.browser.start()"
    metadata = f"Metadata-Version: 2.1\nName: {COURSE}\nVersion: {version(COURSE)}\n"
    return _zipped(members | {f"{info}/METADATA": metadata.encode()})
