"""Each explorer on a full-window page of its own."""

from html import escape
from pathlib import Path

from course_utils import explorers
from course_utils.student.files import write_whole
from tools.site import embeds

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../_static/explorers.css">
<link rel="stylesheet" href="../_static/buttons.css">
<link rel="stylesheet" href="../_static/hall.css">
<script type="module" src="../{scripts}/page.js"></script>
</head>
<body>
<main><h1>{title}</h1>{explorer}</main>
</body>
</html>
"""


def build(out: Path, scripts: str) -> None:
    for name in explorers.names():
        title = escape(explorers.load(name).title)
        explorer = embeds.explorer(name, "../", alone=True)
        page = _PAGE.format(title=title, explorer=explorer, scripts=scripts)
        write_whole(out / "explore" / f"{name}.html", page)
