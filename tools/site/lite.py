"""JupyterLite, with the course's notebooks in it and the course installed."""

import json
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

from course_utils import workspace
from course_utils.practice import sheets
from course_utils.student.files import write_whole
from tools.site.downloads import ASSETS, run
from tools.site.runtime import COURSE, STARTUP

FOLDER, WELCOME = "practise", "Your work.ipynb"
_EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
_KERNEL = {
    "pyodideUrl": "./../pyodide/pyodide.mjs",  # Only "./" is taken as relative to its folder.
    "disablePyPIFallback": True,
    "loadPyodideOptions": {
        "packages": [COURSE],
        "env": {"PYTHONSTARTUP": f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{STARTUP}"},
    },
}
# What the kernel reports. A notebook without it is changed, and saved, by merely being opened.
_LANGUAGE = {
    "codemirror_mode": {"name": "python", "version": 3},
    "file_extension": ".py",
    "mimetype": "text/x-python",
    "name": "python",
    "nbconvert_exporter": "python",
    "pygments_lexer": "ipython3",
    "version": "3.8",
}
_WELCOME = """\
# Your work

This is JupyterLab, running in your browser. Begin with [lesson 00](notebooks/00_start_here.ipynb). \
The first cell that you run takes some seconds, while Python starts.

**Your work is kept in this browser only.** It is saved every few seconds, and is still here after a \
reload. A private window, or clearing the browser's data, loses it.

**For homework**, drag the notebook from your instructor into the file list on the left, and open it. \
To hand it in, save it, and choose *File → Download*.

Run this cell to see how far you have come."""
_LEAVING = """\
## Take it with you

Run this cell for one file with all your notebooks and your progress. Keep it as a backup, or \
carry on from it with the course installed on your own computer."""


def address(notebook: str) -> str:
    """From the site's root."""
    return f"{FOLDER}/lab/index.html?path={quote(notebook)}"


def build(out: Path) -> None:
    extensions = Path(sys.prefix, "share", "jupyter", "labextensions")
    configuration = {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "ignore_sys_prefix": ["federated_extensions"],
            "federated_extensions": [str(extensions / name) for name in _EXTENSIONS],
        }
    }
    page = {
        "appName": "Regression metrics",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": _KERNEL},
    }
    settings = {
        "jupyter_lite_config.json": configuration,
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
            # Homework names the usual kernel, and there is only one here to choose.
            "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
        },
    }
    with tempfile.TemporaryDirectory() as name:
        source = Path(name)
        for filename, content in settings.items():
            write_whole(source / filename, json.dumps(content))
        for filename, notebook in workspace.unrun_notebooks(workspace.course_folder()):
            write_whole(source / "files" / filename, _for_pyodide(json.loads(notebook)))
        write_whole(source / "files" / WELCOME, _for_pyodide(_welcome()))
        run(
            sys.executable,
            "-m",
            "jupyterlite_core",
            "build",
            "--output-dir",
            out / FOLDER,
            cwd=source,
        )
    index = out / FOLDER / "lab" / "index.html"
    page_text, tabs, script = (
        path.read_text(encoding="utf-8")
        for path in (index, files("course_utils") / "lab.css", ASSETS / "lite.js")
    )
    added = f'<style>{tabs}</style><script type="module">{script}</script>'
    write_whole(index, page_text.replace("</head>", f"{added}</head>"))


def _for_pyodide(notebook: sheets.Notebook) -> str:
    notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
    notebook["metadata"]["language_info"] = _LANGUAGE
    return json.dumps(notebook)


def _welcome() -> sheets.Notebook:
    return sheets.notebook(
        [
            sheets.text_cell("welcome", _WELCOME),
            sheets.code_cell("progress", "from course_utils import progress, review\n\nprogress()"),
            sheets.text_cell("leaving", _LEAVING),
            sheets.code_cell(
                "download", "from course_utils.practice import my_work\n\nmy_work.download()"
            ),
        ]
    )
