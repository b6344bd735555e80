"""Markdown with tables and LaTeX, as HTML that needs no script."""

import re
from collections.abc import Callable
from functools import lru_cache

_MATHEMATICS = re.compile(r"(?<!\\)\$\$(.+?)\$\$|(?<!\\)\$([^$]+?)(?<!\\)\$", re.DOTALL)


def _mathml(source: str, is_block: bool) -> str:
    from latex2mathml.converter import convert

    return convert(source, display="block" if is_block else "inline")


@lru_cache(maxsize=256)
def typeset(statement: str, formula: Callable[[str, bool], str] = _mathml) -> str:
    """Any HTML in `statement` stays text."""
    from markdown_it import MarkdownIt

    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(formula(found[1] or found[2], bool(found[1])))
        return f"\ue000{len(formulas) - 1}\ue000"

    text = _MATHEMATICS.sub(set_aside, statement).replace("\\\\$", "$")
    html = MarkdownIt("js-default").render(text)
    return re.sub("\ue000(\\d+)\ue000", lambda found: formulas[int(found[1])], html)
