"""The result of an exam: the score for each skill, what was missed, and a page to keep."""

import time
from collections import defaultdict
from collections.abc import Sequence
from html import escape

from course_utils.marking.formula import tidy
from course_utils.marking.lesson import Question
from course_utils.practice import exams
from course_utils.practice.exams import ScoredItem, Sitting
from course_utils.practice.links import Links, link
from course_utils.practice.panels import pencil
from course_utils.practice.panels.base import feedback, row, title
from course_utils.practice.panels.question import question_html
from course_utils.practice.record import Log
from course_utils.student.cards import inline_html
from course_utils.typesetting import typeset
from course_utils.wording import listed


def headline(sitting: Sitting, log: Log) -> str:
    scored = sitting.scored(log)
    right = sum(each.is_right for each in scored)
    day = time.strftime("%d %B %Y", time.localtime(sitting.finished_at)).lstrip("0")
    return f"{day}: {right} of {len(scored)} right"


def html(sitting: Sitting, log: Log, links: Links, onward_button: str) -> str:
    scored = sitting.scored(log)
    heading = f"{exams.TITLES[sitting.exam]}, {headline(sitting, log)}"
    advice = _placement(scored, links) if sitting.exam == exams.PLACEMENT else _final(scored)
    missed = "".join(_missed(place, each, sitting) for place, each in enumerate(scored, 1))
    keep = (
        f'<button type="button" class="mc-main" data-keep="{sitting.exam}-result.html">'
        "Save this result as a page</button>"
    )
    return (
        f'<div class="mc-result">{title(heading)}{advice}{_table(scored, links)}{missed}</div>'
        + row(keep, onward_button)
    )


def _placement(scored: Sequence[ScoredItem], links: Links) -> str:
    first = exams.where_to_begin(scored)
    numbers = [f"{lesson.number:02}" for lesson in exams.lessons_to_skip(scored)]
    skipping = "Do not skip any lesson."
    if numbers:
        noun = "lessons" if len(numbers) > 1 else "lesson"
        skipping = (
            f"You can skip {noun} {listed(numbers, most=len(numbers))}, where both of your answers "
            "were right. Read the recap there, to meet the terms that later lessons use."
        )
    return (
        f"<p><b>Begin with {link(f'lesson {first.name}', links.lesson(first))}.</b> {skipping} "
        "This test does not cover the lessons from 10 on.</p>"
    )


def _final(scored: Sequence[ScoredItem]) -> str:
    if all(each.is_right for each in scored):
        return "<p>Every answer was right.</p>"
    return (
        "<p>Each skill has only one or two questions, so use its score as a hint about what to read "
        "again. Each skill that you missed links to the place where it is taught.</p>"
    )


def _table(scored: Sequence[ScoredItem], links: Links) -> str:
    results = defaultdict(list)
    for each in scored:
        results[each.lesson, each.outcome].append(each.is_right)
    rows = []
    for lesson, outcome in sorted(results, key=lambda p: (p[0].number, p[0].outcomes.index(p[1]))):
        own = results[lesson, outcome]
        name = escape(outcome.title)
        if not all(own):
            name = link(outcome.title, links.lesson(lesson, outcome.sections[0]))
        score = f"{'✓' if all(own) else '✗'}&nbsp;{sum(own)}/{len(own)}"
        rows.append(f"<tr><td>{lesson.number:02}</td><td>{name}</td><td>{score}</td></tr>")
    return f"<table><tr><th>Lesson</th><th>Skill</th><th>Score</th></tr>{''.join(rows)}</table>"


def _missed(place: int, scored: ScoredItem, sitting: Sitting) -> str:
    item = scored.item
    if scored.is_right:
        return ""
    if isinstance(item, Question):
        asked = question_html(item)
        given = inline_html(scored.answer)
        right = next(answer for answer in item.answers if answer.right)
        explained = f"{right.text}\n\n{right.why}"
    else:
        task = sitting.task(item)
        asked = typeset(item.question_text(personal=task.twist is not None))
        asked += pencil.task_html(item, task)
        given = escape(scored.answer)
        explained = f"{item.right_text(task)}\n\n{tidy(item.posed(task).explanation)}"
    return (
        f"<details><summary>Missed: question {place}, from lesson {scored.lesson.number:02}</summary>"
        f"{asked}<p><b>Your answer:</b> {given or 'none'}</p>"
        f"{feedback('The right answer', explained, 'good')}</details>"
    )
