"""The site's JavaScript modules, with what they must know of this build."""

import json
from dataclasses import asdict
from pathlib import Path

from course_utils.charts import still
from course_utils.practice import editions
from course_utils.practice.panels import widget
from tools.site import lite
from tools.site.downloads import ASSETS, npm_package
from tools.site.naming import by_content
from tools.site.runtime import Runtime

FFLATE = "0.8.4"


def build(out: Path, python: Runtime) -> str:
    """Returns their folder, from the site's root."""
    current = {name: editions.digest(notebook) for name, notebook in lite.notebooks().items()}
    known = {"key": editions.KEY, "current": current, "unstamped": editions.unstamped()}
    facts = {"RUNTIME": asdict(python), "EDITIONS": known, "KERNEL": lite.kernel_settings(python)}
    fflate = npm_package("fflate", FFLATE)
    files = {path.name: path.read_bytes() for path in (ASSETS / "app").iterdir()} | {
        "built.js": "".join(
            f"export const {n} = {json.dumps(v)};\n" for n, v in facts.items()
        ).encode(),
        "canvas.js": still.asset("canvas.js").encode(),
        "panel.js": widget.asset("panel.js").encode(),
        "fflate.js": (fflate / "esm" / "browser.js").read_bytes(),
        "fflate.LICENSE": (fflate / "LICENSE").read_bytes(),
    }
    return f"_scripts/{by_content(out / '_scripts', files)}"
