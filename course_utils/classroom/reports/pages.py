"""Render the classroom's HTML templates. Everything put into them is escaped."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from course_utils import templates
from course_utils.student.cards import markdown_html
from course_utils.student.result import in_words
from course_utils.tables.writing import shown
from course_utils.typesetting import typeset


def render(template: str, **values: Any) -> str:
    page = _TEMPLATES.get_template(template).render(**values)
    # JSON can carry half a surrogate pair, which no file can.
    return page.encode(errors="replace").decode()


_TEMPLATES = templates.of_package(__package__)
_TEMPLATES.filters.update(
    markdown=lru_cache(maxsize=4096)(lambda text: Markup(markdown_html(text))),
    typeset=lambda text: Markup(typeset(text)),
    points=shown,
    words=in_words,
)
