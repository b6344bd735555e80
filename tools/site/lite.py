"""JupyterLite, with the course's notebooks in it and the course installed."""

import json
import re
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

from course_utils import lab, workspace
from course_utils.practice import editions, sheets
from course_utils.student.files import write_whole
from tools.site.downloads import run
from tools.site.runtime import COURSE, STARTUP, Runtime

FOLDER = "practise"
WELCOME = "Your work.ipynb"
_EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
_STARTER = re.compile(r"<script>(?:(?!</script>).)*config-utils\.js.*?</script>", re.DOTALL)
_BAR = '<div class="mc-bar" data-safekeeping><a href="../../index.html">← Course home</a></div>'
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

**Your work is kept only in this browser.** It is saved every few seconds. A private window loses it, \
and some browsers delete it after a week without a visit. So press **Back up**, at the top of the \
page, when you finish. **Restore** adds a backup to this browser, or to another one.

**For homework**, drag the notebook from your instructor into the file list on the left, and open it. \
To hand it in, save it, and choose *File → Download*.

To stop a cell that does not finish, choose *Kernel → Restart Kernel*.

Run this cell to see how far you have come."""


def notebooks() -> dict[str, sheets.Notebook]:
    delivered = workspace.unrun_notebooks(workspace.course_folder())
    welcome = [
        sheets.text_cell("welcome", _WELCOME),
        sheets.code_cell(
            "progress", "from course_utils import exam, progress, review\n\nprogress()"
        ),
    ]
    found = {name: json.loads(content) for name, content in delivered}
    return found | {WELCOME: editions.stamped(sheets.notebook(welcome))}


def build(out: Path, scripts: str) -> None:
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
    }
    settings = {
        "jupyter_lite_config.json": configuration,
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5, **lab.VIEWERS},
            # A kernel in a browser cannot be interrupted.
            "@jupyterlab/notebook-extension:panel": {
                "toolbar": [{"name": "interrupt", "disabled": True}]
            },
            # Homework names the usual kernel, and there is only one here to choose.
            "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
        },
    }
    with tempfile.TemporaryDirectory() as name:
        source = Path(name)
        for filename, setting in settings.items():
            write_whole(source / filename, json.dumps(setting))
        for filename, content in workspace.delivered_files(workspace.course_folder()):
            write_whole(source / "files" / filename, content)
        for filename, notebook in notebooks().items():
            write_whole(source / "files" / filename, _for_pyodide(notebook))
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
    write_whole(index, _adapted(index.read_text(encoding="utf-8"), scripts))


def _adapted(page: str, scripts: str) -> str:
    """lite.js takes the place of the script that starts JupyterLite."""
    page, count = _STARTER.subn(
        f'<script type="module" src="../../{scripts}/lite.js"></script>', page
    )
    assert count == 1, "JupyterLite's page has changed"
    tabs = (files("course_utils") / "lab.css").read_text(encoding="utf-8")
    styles = f'<style>{tabs}</style><link rel="stylesheet" href="../../_static/buttons.css">'
    return page.replace("</head>", f"{styles}</head>").replace("</body>", f"{_BAR}</body>")


def kernel_settings(python: Runtime) -> dict[str, object]:
    """Its addresses are from JupyterLite's own folder."""
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{STARTUP}"
    options = {
        "lockFileURL": f"../{python.lock}",
        "packages": [COURSE],
        "env": {"PYTHONSTARTUP": startup},
    }
    return {
        "pyodideUrl": f"../{python.core}pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": options,
    }


def _for_pyodide(notebook: sheets.Notebook) -> str:
    notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
    notebook["metadata"]["language_info"] = _LANGUAGE
    return json.dumps(notebook)
