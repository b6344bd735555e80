"""An explorer in a lesson's page, and on a full-window page of its own."""

from html import escape
from pathlib import Path

from course_utils import explorers
from course_utils.charts.live import Live

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../_static/explorers.css">
<link rel="stylesheet" href="../_static/hall.css">
</head>
<body>
<main><h1>{title}</h1>{explorer}</main>
</body>
</html>
"""


def in_page(name: str, to_root: str, *, alone: bool = False) -> str:
    """The explorer as Python first draws it, which is what stays if the runtime never loads."""
    link = "" if alone else f' <a href="{to_root}explore/{name}.html">Full window</a>'
    return (
        f'<div data-explorer="{name}"{" data-alone" if alone else ""}>{Live(explorers.load(name)).html()}'
        f'<p class="mc-status"><span role="status">A still picture, for now.</span>{link}</p></div>'
        f'<script type="module" src="{to_root}_static/live.js"></script>'
    )


def build(out: Path) -> None:
    (out / "explore").mkdir(exist_ok=True)
    for name in explorers.names():
        page = _PAGE.format(
            title=escape(explorers.load(name).title), explorer=in_page(name, "../", alone=True)
        )
        (out / "explore" / f"{name}.html").write_text(page, encoding="utf-8")
