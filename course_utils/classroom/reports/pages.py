"""Render the classroom's HTML templates. Everything put into them is escaped."""

import re
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from course_utils import templates
from course_utils.student.cards import markdown_html
from course_utils.student.result import in_words
from course_utils.tables.writing import shown

_MATHEMATICS = re.compile(r"(?<!\\)\$\$(.+?)\$\$|(?<!\\)\$([^$]+?)(?<!\\)\$", re.DOTALL)


def render(template: str, **values: Any) -> str:
    page = _TEMPLATES.get_template(template).render(**values)
    # JSON can carry half a surrogate pair, which no file can.
    return page.encode(errors="replace").decode()


@lru_cache(maxsize=256)
def typeset(statement: str) -> str:
    """A question's Markdown, tables and LaTeX as HTML that needs no script."""
    from latex2mathml.converter import convert
    from markdown_it import MarkdownIt

    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(convert(found[1] or found[2], display="block" if found[1] else "inline"))
        return f"\ue000{len(formulas) - 1}\ue000"

    text = _MATHEMATICS.sub(set_aside, statement).replace("\\\\$", "$")
    html = MarkdownIt("js-default").render(text)
    return re.sub("\ue000(\\d+)\ue000", lambda found: formulas[int(found[1])], html)


_TEMPLATES = templates.of_package(__package__)
_TEMPLATES.filters.update(
    markdown=lru_cache(maxsize=4096)(lambda text: Markup(markdown_html(text))),
    typeset=lambda text: Markup(typeset(text)),
    points=shown,
    words=in_words,
)
