"""A panel is HTML made from the learner's log. panel.js reports each click, and shows the new HTML."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from html import escape
from typing import Any

from course_utils.practice.record import Log
from course_utils.student import cards


@dataclass(frozen=True)
class Action:
    # What the button does. "open" is sent when the panel appears, and "draft" during typing.
    do: str
    value: str = ""
    # What the panel's answer box holds.
    text: str = ""


class Panel(ABC):
    # What it is, for a reader who gets only text.
    description: str

    @abstractmethod
    def html(self, log: Log) -> str: ...

    @abstractmethod
    def act(self, log: Log, action: Action) -> None: ...

    def still_html(self) -> str:
        """What stands in for the panel when there is no Python behind it."""
        return f"<p>{escape(self.description)}</p>"

    def answer(self, log: Log, action: Action) -> dict[str, Any]:
        self.act(log, action)
        # A new box in place of the one in use would close a phone's keyboard.
        return {} if action.do == "draft" else {"html": self.html(log)}


def button(label: str, do: str, value: object = "", *, main: bool = False) -> str:
    kind = ' class="mc-main"' if main else ""
    return f'<button type="button"{kind} data-do="{do}" value="{escape(str(value))}">{escape(label)}</button>'


def option(markdown: str, value: object, *, is_chosen: bool, note: str = "") -> str:
    text = cards.inline_html(markdown) + (f" <small>({note})</small>" if note else "")
    return (
        f'<button type="button" class="mc-option" data-do="choose" value="{escape(str(value))}" '
        f'aria-pressed="{str(is_chosen).lower()}">{text}</button>'
    )


def answer_box(name: str, text: str, *, saves_drafts: bool = False) -> str:
    return (
        f'<label class="mc-answer">Your answer <input data-box="{escape(name)}" value="{escape(text)}" '
        'autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go"'
        f"{' data-drafts' if saves_drafts else ''}></label>"
    )


def row(*parts: str) -> str:
    return f'<div class="mc-row">{"".join(parts)}</div>'


def title(text: str) -> str:
    """It takes the keyboard when the button that was pressed has gone."""
    return f'<p class="mc-title" tabindex="-1">{escape(text)}</p>'


def feedback(heading: str, markdown: str, tone: str, picture: str = "") -> str:
    card = cards.card_html(heading, cards.markdown_html(markdown) + picture, tone)
    return f'<div class="mc-feedback">{card}</div>'
