"""Open the learner's copy of the course in JupyterLab."""

import json
import os
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from course_utils.errors import CourseError
from course_utils.practice.record import STATE_FOLDER
from course_utils.student.files import write_whole

# So that a link to the guide shows it as a page, and not as text to edit.
VIEWERS = {"defaultViewers": {"markdown": "Markdown Preview"}}
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyterlab/docmanager-extension:plugin": VIEWERS,
}
# Building the website installs this, and it is of no use outside one.
_PAGE = {"disabledExtensions": {"@jupyterlite/pyodide-kernel-extension": True}}


def folder_and_options(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Tell the folder from JupyterLab's options, wherever among them it was typed."""
    folders: list[str] = []
    options: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        (options if word.startswith("-") or _takes_a_value(before) else folders).append(word)
    if len(folders) > 1:
        raise CourseError(
            f"Name one folder, not {' and '.join(folders)}. If a name has spaces, put it in quotes."
        )
    return (folders[0] if folders else None), options


def _takes_a_value(word: str) -> bool:
    if not word.startswith("-") or "=" in word:
        return False
    from jupyterlab.labapp import LabApp

    return word.lstrip("-") not in LabApp.flags


def serve(folder: Path, notebook: str, options: Sequence[str]) -> None:
    """Serve the workspace on loopback, with Jupyter's token, until the user stops it."""
    settings = folder.resolve() / STATE_FOLDER / "lab"
    write_whole(settings / "overrides.json", json.dumps(_SETTINGS))
    write_whole(settings / "page_config.json", json.dumps(_PAGE))
    write_whole(settings / "custom.css", (files(__package__) / "lab.css").read_bytes())
    # Otherwise a "python3" kernel in the user's home could hide the one that has the course.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.allow_root=True",
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
            "--LabApp.custom_css=True",
            f"--ServerApp.tornado_settings=static_custom_path={settings}",
            # The rest keep JupyterLab from asking the internet for news, updates and extensions.
            f"--LabApp.app_settings_dir={settings}",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
    )
