"""The day's review, one item at a time."""

import math
import time
from html import escape

from course_utils import bank
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Question
from course_utils.practice import mastery, reviewing, schedule
from course_utils.practice.links import Links, link
from course_utils.practice.panels.base import Action, Panel, button, row, title
from course_utils.practice.panels.exercise import ExercisePanel
from course_utils.practice.panels.question import QuestionPanel
from course_utils.practice.record import Log
from course_utils.typesetting import typeset

_DAY = 86400
_MOST_LINKS = 5


class ReviewPanel(Panel):
    description = "Review: a few questions and exercises that are due. It needs a running notebook."

    def __init__(self, links: Links, *, with_code: bool) -> None:
        self._links = links
        self._with_code = with_code
        self._items: list[Exercise | Question] = []
        self._panels: list[Panel] = []
        self._place = 0

    def act(self, log: Log, action: Action) -> None:
        if action.do == "more" or (action.do == "open" and not reviewing.current(log)):
            reviewing.start(log, with_code=self._with_code)
        if action.do in ("open", "more"):
            self._open(log)
        elif action.do == "go":
            self._place = int(action.value)
        elif self._place < len(self._panels):
            self._panels[self._place].act(log, action)

    def html(self, log: Log) -> str:
        place = self._place
        back = button("Back", "go", place - 1) if place else ""
        if place == len(self._items):
            return self._ending(log, back)
        item = self._items[place]
        statement = ""
        if isinstance(item, Exercise):
            statement = f"<b>{escape(item.title)}</b>{typeset(item.question_text())}"
        return (
            title(f"Review: {place + 1} of {len(self._items)}")
            + statement
            + self._panels[place].html(log)
            + row(back, button("Next", "go", place + 1))
        )

    def _open(self, log: Log) -> None:
        review = reviewing.current(log)
        if review is None:
            return
        items = bank.items(review.items)
        self._items = [item for item in items if reviewing.can_ask(item, with_code=self._with_code)]
        self._panels = [
            QuestionPanel(item, review.sitting)
            if isinstance(item, Question)
            else ExercisePanel(item, review.sitting)
            for item in self._items
        ]
        own = [attempt for attempt in log.attempts if attempt.sitting == review.sitting]
        done = {a.id for a in own if a.kind == "question" or a.status == "correct"}
        waiting = (place for place, item in enumerate(self._items) if item.id not in done)
        self._place = next(waiting, len(self._items))

    def _ending(self, log: Log, back: str) -> str:
        due = reviewing.due(log)
        if reviewing.choose(due, with_code=self._with_code):
            heading = "That is the end of this review"
            text = "Some skills are still due. You can stop here, or continue."
            return (
                title(heading)
                + f"<p>{text}</p>"
                + row(back, button("Review more", "more", main=True))
            )
        elsewhere = dict.fromkeys(s.item for skill in due for s in skill.weak)
        names = [
            link(e.title, self._links.exercise(e)) for e in elsewhere if isinstance(e, Exercise)
        ]
        text = _when_next(log)
        if names:
            text = f"Try these again in their notebooks: {'; '.join(names[:_MOST_LINKS])}."
        heading = "Nothing more is due here" if self._items or names else "Nothing is due"
        return title(heading) + f"<p>{text}</p>" + row(back)


def _when_next(log: Log) -> str:
    dated = schedule.upcoming(mastery.skills(log.attempts))
    if not dated:
        return "Answer some questions or exercises, from lesson 01 on. Then come back."
    days = math.ceil((dated[0][0] - time.time()) / _DAY)
    return f"The next skill is due {'within a day' if days <= 1 else f'in {days} days'}."
