"""The coloured boxes in which the course talks to the learner."""

import re
import sys
from collections.abc import Mapping
from enum import StrEnum
from html import escape
from typing import Any

# Translucent, so that one colour suits both a light and a dark page.
_TONES = {"good": "#009e73", "bad": "#d55e00", "plain": "#888888", "help": "#3b8ed0"}
_BLOCK = re.compile(r"^```\w*\n(?P<code>.*?)\n```$|(?P<text>(?:(?!```)[^\n]+\n?)+)", re.S | re.M)
_ITEM = re.compile(r"^(?:-|\d+\.) ", re.MULTILINE)
_INLINE = re.compile(
    r"`(?P<code>[^`]+)`|\*\*(?P<b>.+?)\*\*|(?<![\w*])\*(?P<i>[^\s*][^*]*)\*(?!\w)|\\(?P<span>[$*|_])",
    re.DOTALL,
)
_SNUG = 'style="margin:0.3em 0"'
_BARE = 'style="background:none;margin:0.3em 0;white-space:pre;overflow-x:auto"'


class Status(StrEnum):
    """What a card says of an answer. It is saved with the card, for the grader to read."""

    READY = "ready"
    NOT_READY = "not-ready"
    OTHER_TASK = "other-task"
    FAILED = "failed"
    BLANK = "blank"
    NOT_RUN = "not-run"
    # Judged on a practice sheet's numbers.
    PRACTICE = "practice"


# Saved as `data-` attributes: the question, and its `status` or its `task`.
Facts = Mapping[str, str]


def markdown_html(text: str) -> str:
    """Paragraphs, lists, code and emphasis. No HTML or links, since a message may quote anything.

    It is written out here because a posted notebook carries it, and may import no library.
    """
    return "".join(map(_block, _BLOCK.finditer(text)))


def _block(block: re.Match[str]) -> str:
    if block["code"] is not None:
        return f"<pre {_BARE}><code {_BARE}>{escape(block['code'])}</code></pre>"
    opening, *items = _ITEM.split(text := block["text"])
    html = f"<p {_SNUG}>{inline_html(opening)}</p>" if opening.strip() else ""
    if items:
        tag = "ul" if text[len(opening)] == "-" else "ol"
        html += (
            f"<{tag} {_SNUG}>{''.join(f'<li>{inline_html(item)}</li>' for item in items)}</{tag}>"
        )
    return html


def inline_html(text: str) -> str:
    def tagged(found: re.Match[str]) -> str:
        tag = str(found.lastgroup)
        inner = found[tag] if tag in ("code", "span") else _INLINE.sub(tagged, found[tag])
        return f"<{tag}>{inner}</{tag}>"

    return _INLINE.sub(tagged, escape(text.strip()))


def card_html(heading: str, body_html: str, tone: str, facts: Facts | None = None) -> str:
    data = "".join(f' data-{name}="{escape(value)}"' for name, value in (facts or {}).items())
    colour = _TONES[tone]
    style = (
        f"border-left:4px solid {colour};background:{colour}1a;border-radius:4px;"
        "padding:8px 12px;margin:4px 0;max-width:56em;line-height:1.5;overflow-wrap:anywhere"
    )
    return (
        f'<div class="mc-card mathjax_ignore tex2jax_ignore"{data} style="{style}">'
        f"<b>{escape(heading)}</b>{body_html}</div>"
    )


def show(
    heading: str, markdown: str, tone: str, *, extra_html: str = "", facts: Facts | None = None
) -> None:
    """Show a card in a notebook, and its text anywhere else."""
    html = card_html(heading, markdown_html(markdown) + extra_html, tone, facts)
    display(f"{heading}\n{markdown}", {"text/html": html})


def show_task(task: str, numbers: str, facts: Facts | None = None) -> None:
    blocks = [task, f"```\n{numbers}\n```" if numbers else ""]
    show(
        "Your task" if task else "Your numbers",
        "\n\n".join(filter(None, blocks)),
        "plain",
        facts=facts,
    )


def display(text: str, richer: dict[str, str]) -> None:
    if shell() is None:
        print(text)
    else:
        sys.modules["IPython"].display.display(richer | {"text/plain": text}, raw=True)


def shell() -> Any:
    """The notebook's IPython shell, or None outside one."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def current_cell() -> int | None:
    """The number of the notebook cell that is running, or None outside a notebook."""
    return shell().execution_count if shell() else None
