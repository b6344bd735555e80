"""The lessons and the manual as pages."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import nbformat
from sphinx.cmd.build import build_main

from course_utils import explorers
from course_utils.charts.still import asset, dark_css, themed_css
from tools.site import explorer_pages, lite
from tools.site.downloads import ASSETS, ROOT

_CONFIGURATION = """
project = html_title = "Regression metrics"
extensions = ["myst_parser", "tools.site.mathematics"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
html_theme = "furo"
html_math_renderer = "katex"
html_show_copyright = html_show_sphinx = html_copy_source = html_use_index = False
html_show_search_summary = False  # It fetches pages, which a browser refuses from a folder.
html_theme_options = {"top_of_page_buttons": []}
html_static_path = ["static"]
html_css_files = ["katex/katex.min.css", "explorers.css", "site.css"]
html_js_files = ["site.js"]
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
"""
_FRONT_PAGE = """\
# Regression metrics, by dragging

Why MAE, RMSE, R² and Huber loss disagree, and which to believe. Try it: drag a prediction until \
the two metrics agree.

{explorer}

Each lesson is a page with explorers like this one, and ends in exercises that are checked in your \
browser. There is nothing to install. Begin with [lesson 01](lessons/01_notation_and_residuals.md), \
or go to <a href="{practice}">your own notebooks and homework</a>. The \
[cheat sheet](lessons/10_capstone.md#cheat-sheet) has the formulas in one place.

```{{toctree}}
:caption: Lessons
:maxdepth: 1
:glob:

lessons/*
explorers
```

```{{toctree}}
:caption: Manual
:maxdepth: 1
:glob:

docs/learners
docs/instructors
docs/*
```
"""
_NOTEBOOK_NOTE = """\
This page is for reading and dragging. To run its cells and have your answers remembered, \
<a href="../{address}">open it as a notebook</a>."""
_GALLERY = """\
# Explorers for the lecture hall

Each fills the window, and its address holds whatever you have dragged. Share that address, or put \
it in an `<iframe>` in your LMS.

"""


def build(out: Path) -> None:
    front = _FRONT_PAGE.format(
        explorer=_raw(explorer_pages.in_page("two_models", "")), practice=lite.address(lite.WELCOME)
    )
    gallery = "".join(
        f'- <a href="explore/{n}.html">{explorers.load(n).title}</a> (`{n}`)\n'
        for n in explorers.names()
    )
    dark = dark_css(
        'body[data-theme="dark"]'
    ) + "@media (prefers-color-scheme: dark){%s}" % dark_css('body:not([data-theme="light"])')  # noqa: UP031
    files = {"conf.py": _CONFIGURATION, "index.md": front, "explorers.md": _GALLERY + gallery}
    files |= {"static/explorers.css": themed_css() + dark, "static/canvas.js": asset("canvas.js")}
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        files[f"lessons/{path.stem}.md"] = "\n\n".join(_blocks(path))
    with tempfile.TemporaryDirectory() as name:
        source = Path(name)
        shutil.copytree(ROOT / "docs", source / "docs")
        shutil.copytree(ASSETS / "static", source / "static")
        (source / "lessons").mkdir()
        for page, text in files.items():
            (source / page).write_text(text, encoding="utf-8")
        if build_main([name, str(out), "-q", "-W", "-d", str(source / ".cache")]):
            raise click.ClickException("The pages could not be built, for the reason above.")


def _blocks(path: Path) -> Iterator[str]:
    for place, cell in enumerate(nbformat.read(path, 4).cells):
        if cell.cell_type == "markdown":
            yield _prose(cell.source)
        elif cell.source == "progress()":  # What it shows is the reader's own.
            yield _fenced("python", cell.source)
        elif found := re.fullmatch(r'explore\("(\w+)"\)', cell.source):
            yield _raw(explorer_pages.in_page(found[1], "../"))
        else:
            if not re.fullmatch(r'ask\("\w+"\)', cell.source):
                yield _fenced("python", cell.source)
            # What follows a still is its live widget, which has no place here.
            stills = ["mc-still" in o.get("data", {}).get("text/html", "") for o in cell.outputs]
            yield from (
                _output(o)
                for o, dead in zip(cell.outputs, [False, *stills], strict=False)
                if not dead
            )
        if place == 0:
            address = lite.address(f"notebooks/{path.name}")
            yield _fenced("{note}", _NOTEBOOK_NOTE.format(address=address))


def _prose(text: str) -> str:
    def in_the_browser(link: re.Match[str]) -> str:
        return f'<a href="../{lite.address(link[2])}">{link[1]}</a>'

    text = re.sub(
        r"\[([^\]]*)\]\(\.\./((?:exercises|solutions)/[^)#]*)[^)]*\)", in_the_browser, text
    )
    text = re.sub(r" When\s+you come back, choose Run → Run All Cells\.", "", text)
    return re.sub(r"\]\((\d\d_\w+)\.ipynb", r"](\1.md", text).replace("\\\\$", "\\$")


def _output(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {})
    if html := data.get("text/html"):
        if "mc-still" in html:
            html = re.sub(r'^<style>.*?</style>|<p class="mc-wake">.*?</p>', "", html)
        return _raw(f'<div class="shown">{html}</div>')
    if "text/latex" in data:
        return _fenced("{math}", data["text/latex"].strip("$ \n").replace("\\displaystyle", ""))
    if "text/markdown" in data:
        return data["text/markdown"]
    if output.output_type == "error":
        return _fenced("text", f"{output.ename}: {output.evalue}")
    return _fenced("text", output.get("text") or data["text/plain"])


def _raw(html: str) -> str:
    return _fenced("{raw} html", html)


def _fenced(kind: str, text: str) -> str:
    return f"`````{kind}\n{text.rstrip()}\n`````"
