"""Markdown with tables and LaTeX, as HTML that needs no script."""

import re
from functools import lru_cache

_MATHEMATICS = re.compile(r"(?<!\\)\$\$(.+?)\$\$|(?<!\\)\$([^$]+?)(?<!\\)\$", re.DOTALL)


@lru_cache(maxsize=256)
def typeset(statement: str) -> str:
    """Any HTML in `statement` stays text."""
    from latex2mathml.converter import convert
    from markdown_it import MarkdownIt

    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(convert(found[1] or found[2], display="block" if found[1] else "inline"))
        return f"\ue000{len(formulas) - 1}\ue000"

    text = _MATHEMATICS.sub(set_aside, statement).replace("\\\\$", "$")
    html = MarkdownIt("js-default").render(text)
    return re.sub("\ue000(\\d+)\ue000", lambda found: formulas[int(found[1])], html)
