"""What the learner answers with a click: questions, and the rubric of an essay."""

from collections.abc import Callable, Sequence
from html import escape

import ipywidgets

from course_utils import bank
from course_utils.charts.still import show_with_still
from course_utils.marking.lesson import Answer, Question
from course_utils.practice import record
from course_utils.student.cards import card_html, markdown_html

_STYLE = """<style>
.mc-question { max-width: 52em; padding: 8px 12px; border: 1px solid #8885; border-radius: 8px; }
.mc-question .widget-html-content { min-width: 0; font-size: 14px; line-height: 1.5; }
.mc-question .jupyter-button { width: auto; height: auto; padding: 6px 12px; border-radius: 4px;
  font-size: 14px; line-height: 1.4; text-align: left; white-space: normal; }
.mc-question .mc-picked { box-shadow: inset 4px 0 #888; font-weight: 600; }
.mc-question .widget-checkbox, .mc-question .widget-checkbox label { width: auto; height: auto;
  font-size: 14px; line-height: 1.5; white-space: normal; }
</style>"""


def ask(name: str) -> None:
    """Show a question. Each option explains itself when it is clicked, and is remembered."""
    show_question(bank.question(name))


def show_question(question: Question, sitting: str = "") -> None:
    options = "".join(f"\n- {answer.text}" for answer in question.answers)
    widget = question_widget(question, sitting)
    show_with_still(widget, folded_html(question), question.text + options)


def question_widget(question: Question, sitting: str = "") -> ipywidgets.VBox:
    verdict = ipywidgets.HTML()
    buttons = [ipywidgets.Button(description=_plain(answer)) for answer in question.answers]

    def pick(answer: Answer) -> None:
        for button, own in zip(buttons, question.answers, strict=True):
            (button.add_class if own is answer else button.remove_class)("mc-picked")
        verdict.value = f'<div role="status">{_verdict_html(question, answer)}</div>'

    def on_click(clicked: ipywidgets.Button) -> None:
        pick(answer := question.answers[buttons.index(clicked)])
        status = "correct" if answer.right or question.guess else "wrong"
        record.save(record.Attempt("question", question.id, status, None, sitting, answer.text))

    for button in buttons:
        button.on_click(on_click)
    if answer := _remembered(question, sitting):
        pick(answer)
    heading = ipywidgets.HTML(_STYLE + _heading_html(question))
    return ipywidgets.VBox([heading, *buttons, verdict]).add_class("mc-question")


def show_rubric(lines: Sequence[str], ticks: str, on_tick: Callable[[str], None]) -> None:
    """`ticks` has a 1 or a 0 for each line."""
    boxes = [
        ipywidgets.Checkbox(
            ticks[index : index + 1] == "1", description=line.replace("`", ""), indent=False
        )
        for index, line in enumerate(lines)
    ]
    for box in boxes:
        box.observe(lambda _: on_tick("".join(str(int(each.value)) for each in boxes)), "value")
    heading = "<b>Tick what your answer does.</b> It counts as solved when all are ticked."
    listed = "\n".join(f"- {line}" for line in lines)
    widget = ipywidgets.VBox([ipywidgets.HTML(_STYLE + heading), *boxes]).add_class("mc-question")
    show_with_still(widget, f"<b>A full answer</b>{markdown_html(listed)}", listed)


def folded_html(question: Question) -> str:
    """The question for a reader with no kernel: each option folds out to its explanation."""
    return _heading_html(question) + "".join(
        f'<details style="margin:4px 0"><summary style="cursor:pointer">{escape(_plain(answer))}'
        f"</summary>{_verdict_html(question, answer)}</details>"
        for answer in question.answers
    )


def _remembered(question: Question, sitting: str) -> Answer | None:
    here = ("question", question.id, sitting)
    last = next(
        (a for a in record.attempts_here()[::-1] if (a.kind, a.id, a.sitting) == here), None
    )
    if last is None:
        return None
    picked = next((answer for answer in question.answers if answer.text == last.answer), None)
    if picked is None and last.status == "correct" and not question.guess:
        return next(answer for answer in question.answers if answer.right)
    return picked


def _plain(answer: Answer) -> str:
    return answer.text.replace("`", "")


def _heading_html(question: Question) -> str:
    label = "Guess first" if question.guess else "Check yourself"
    picture = question.picture() if question.picture else ""
    text = markdown_html(question.text)
    return f'<div class="mathjax_ignore tex2jax_ignore"><b>{label}</b>{text}{picture}</div>'


def _verdict_html(question: Question, answer: Answer) -> str:
    if answer.right:
        heading = "✓ Good guess" if question.guess else "✓ Right"
        tone = "good"
    else:
        heading, tone = ("Not quite", "help") if question.guess else ("✗ Not this one", "bad")
    return card_html(heading, markdown_html(answer.why), tone)
