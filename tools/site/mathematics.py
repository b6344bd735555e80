"""Typeset every formula with KaTeX while building, so that a page needs its fonts and no script."""

import html
import json
import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools.site.downloads import ASSETS, npm_package, run

KATEX = "0.19.6"
_WAITING = re.compile(r'<tex display="(\w*)">(.*?)</tex>', re.DOTALL)


def waiting(source: str, is_block: bool) -> str:
    """What stands for a formula in a page, until `typeset` replaces it."""
    return f'<tex display="{"block" if is_block else ""}">{html.escape(source)}</tex>'


def setup(app: Sphinx) -> dict[str, bool]:
    def write(translator: Any, node: nodes.Element) -> None:
        is_block = isinstance(node, nodes.math_block)
        formula = waiting(node.astext(), is_block)
        translator.body.append(f'<div class="equation">{formula}</div>' if is_block else formula)
        raise nodes.SkipNode

    app.add_html_math_renderer("katex", (write, None), (write, None))
    return {"parallel_read_safe": True}


def typeset(out: Path) -> None:
    katex = npm_package("katex", KATEX)
    pages = {
        path: path.read_text(encoding="utf-8")
        for folder in ("lessons", "exercises", "slides", "docs")
        for path in (out / folder).glob("*.html")
    }
    formulas = sorted({formula for text in pages.values() for formula in _WAITING.findall(text)})
    wanted = json.dumps([(html.unescape(source), bool(block)) for block, source in formulas])
    done = dict(
        zip(
            formulas,
            json.loads(run("node", ASSETS / "typeset.cjs", katex, stdin=wanted)),
            strict=True,
        )
    )
    for path, text in pages.items():
        path.write_text(_WAITING.sub(lambda found: done[found.groups()], text), encoding="utf-8")
    (fonts := out / "_static" / "katex" / "fonts").mkdir(parents=True, exist_ok=True)
    for path in (katex / "dist" / "katex.min.css", katex / "LICENSE"):
        shutil.copy(path, fonts.parent)
    for path in (katex / "dist" / "fonts").glob("*.woff2"):
        shutil.copy(path, fonts)
