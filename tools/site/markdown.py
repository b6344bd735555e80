"""The pieces of MyST Markdown from which the pages are made."""

import re
from urllib.parse import quote

from course_utils.practice.links import LITE


def raw(html: str) -> str:
    return fenced("{raw} html", html)


def fenced(kind: str, text: str) -> str:
    return f"`````{kind}\n{text.rstrip()}\n`````"


def notebook_link(text: str, path: str, root: str = "../") -> str:
    return f'<a href="{root}{LITE}{quote(path)}">{text}</a>'


def from_notebook(text: str) -> str:
    """A notebook's prose, with its links led to pages where there are any."""
    solutions = r"\[([^\]]*)\]\(\.\./(solutions/[^)#]*)[^)]*\)"
    text = re.sub(solutions, lambda link: notebook_link(link[1], link[2]), text)
    text = re.sub(r"\]\(\.\./exercises/(\w+)\.ipynb[^)]*", r"](../exercises/\1.md", text)
    text = re.sub(r"\]\((?:\.\./notebooks/)?(\d\d_\w+)\.ipynb", r"](../lessons/\1.md", text)
    return text.replace("\\\\$", "\\$")
