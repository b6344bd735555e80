"""Have Sphinx make the pages."""

import shutil
import tempfile
from pathlib import Path

import click
from sphinx.cmd.build import build_main

from course_utils import bank
from course_utils.charts.still import dark_css, themed_css
from course_utils.practice.panels import widget
from course_utils.student.files import write_whole
from tools.site import lesson_pages, markdown, study_pages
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
html_css_files = ["katex/katex.min.css", "explorers.css", "buttons.css", "site.css"]
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
"""


def build(out: Path, scripts: str) -> None:
    """`scripts` is the folder of page.js, from the site's root."""
    manual = sorted((ROOT / "docs").glob("*.md"))
    own_scripts = ["site.js", (f"../{scripts}/page.js", {"type": "module"})]
    files = {
        "conf.py": f"{_CONFIGURATION}html_js_files = {own_scripts!r}",
        "static/explorers.css": themed_css() + widget.asset("panel.css") + _dark_css(),
        "static/light.css": themed_css(),
        **study_pages.pages([path.stem for path in manual]),
    }
    for path in manual:
        files[f"docs/{path.name}"] = markdown.from_notebook(path.read_text(encoding="utf-8"))
    for lesson in bank.lessons():
        files[f"lessons/{lesson.stem}.md"] = lesson_pages.lesson_page(lesson)
        if lesson.number:
            files[f"exercises/{lesson.stem}.md"] = lesson_pages.sheet_page(lesson)
    with tempfile.TemporaryDirectory() as name:
        source = Path(name)
        shutil.copytree(ROOT / "docs", source / "docs")
        shutil.copytree(ASSETS / "static", source / "static")
        for page, text in files.items():
            write_whole(source / page, text)
        if build_main([name, str(out), "-q", "-W", "-d", str(source / ".cache")]):
            raise click.ClickException("The pages could not be built, for the reason above.")


def _dark_css() -> str:
    chosen = dark_css('body[data-theme="dark"]')
    automatic = dark_css('body:not([data-theme="light"])')
    return f"{chosen}@media (prefers-color-scheme: dark){{{automatic}}}"
