"""`progress`: where each idea stands, with the way back to it, and what to do next."""

import os
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from course_utils import bank
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson
from course_utils.practice import mastery, record, schedule, sheets
from course_utils.practice.mastery import Grip, Idea
from course_utils.student import cards

_SIGNS = {Grip.SECURE: ("●", "#009e73"), Grip.SHAKY: ("◐", "#d55e00"), Grip.UNTRIED: ("○", "#888")}


@dataclass(frozen=True)
class Link:
    text: str
    # From the workspace's folder.
    path: str
    anchor: str = ""

    def html(self, to_workspace: str) -> str:
        address = f"{quote(f'{to_workspace}/{self.path}')}#{self.anchor}".rstrip("#")
        return f'<a href="{escape(address)}">{escape(self.text)}</a>'


class Progress:
    def __init__(self, workspace: Path) -> None:
        attempts = record.load(workspace)
        self.ideas = mastery.ideas(attempts)
        self._tried = {(attempt.kind, attempt.id) for attempt in attempts}
        self._done = {(a.kind, a.id) for a in attempts if a.status in ("correct", "borrowed")}
        self.due = sum(at <= time.time() for at, _ in schedule.upcoming(self.ideas))

    def of(self, lesson: Lesson) -> list[Idea]:
        """A lesson's ideas, less those that have only optional exercises and are untried."""
        return [
            idea
            for idea in self.ideas
            if idea.section.lesson is lesson
            and (idea.to_solve or idea.questions or idea.grip is not Grip.UNTRIED)
        ]

    def counts(self, lesson: Lesson) -> tuple[str, str]:
        """Questions answered, and exercises solved. An optional one counts once it is solved."""
        solved = sum(("exercise", e.id) in self._done for e in lesson.exercises)
        answered = sum(("question", q.id) in self._done for q in lesson.questions)
        whole = solved + len(self._unsolved(lesson))
        return f"{answered}/{len(lesson.questions)}", f"{solved}/{whole}"

    def next_step(self) -> Link | None:
        # Carry on from the furthest lesson touched, and only then go back for what was skipped.
        lessons = bank.lessons()
        furthest = max((i for i, each in enumerate(lessons) if self.has_begun(each)), default=0)
        for lesson in lessons[furthest:] + lessons[:furthest]:
            unsolved = self._unsolved(lesson)
            unanswered = any(("question", q.id) not in self._done for q in lesson.questions)
            practising = any(("exercise", e.id) in self._tried for e in lesson.exercises)
            if unsolved and lesson.number and (practising or not unanswered):
                return exercise_link(unsolved[0])
            if unsolved or unanswered:
                return Link(f"lesson {lesson.name}", f"notebooks/{lesson.filename}")
        return None

    def has_begun(self, lesson: Lesson) -> bool:
        return any(("exercise", e.id) in self._tried for e in lesson.exercises) or any(
            ("question", q.id) in self._tried for q in lesson.questions
        )

    def _unsolved(self, lesson: Lesson) -> list[Exercise]:
        return [e for e in lesson.exercises if not (e.optional or ("exercise", e.id) in self._done)]


def progress() -> None:
    """Show the progress saved in the workspace that this notebook is in."""
    if not (workspace := record.find_workspace(Path.cwd())):
        message = (
            "Progress is saved in your own copy of the course. `metrics-course start` makes it."
        )
        return cards.show("No saved progress here", message, "plain")
    state = Progress(workspace)
    back = Path(os.path.relpath(workspace)).as_posix()
    heading = f"Your progress, as of {time.strftime('%d %B, %H:%M').lstrip('0')}"
    html = cards.card_html(heading, _html(state, back), "help")
    return cards.display(f"Your progress\n{as_text(state)}", {"text/html": html})


def exercise_link(exercise: Exercise) -> Link:
    lesson = bank.lesson_of(exercise)
    assert lesson
    if not lesson.number:  # It has no sheet, and sets its exercise itself.
        return Link(
            f"“{exercise.title}”", f"notebooks/{lesson.filename}", sheets.anchor(exercise.section)
        )
    path = f"exercises/{lesson.filename}"
    return Link(f"“{exercise.title}”", path, f"cell-id={exercise.id}-question")


def as_text(state: Progress) -> str:
    width = max(len(lesson.name) for lesson in bank.lessons())
    lines = [f"{'Lesson':{width}}  Questions  Exercises  Ideas"]
    for lesson in bank.lessons():
        questions, exercises = state.counts(lesson)
        lines.append(
            f"{lesson.name:{width}}  {questions:>9}  {exercises:>9}  {_tally(state.of(lesson))}"
        )
    lines.append("")
    for idea in state.ideas:
        if idea.weak:
            lines.append(f"Shaky: {idea.section} ({idea.weak[0].reason}).")
    if state.due:
        lines.append(f"Ideas due for another try: {state.due}. Run review() in a notebook.")
    step = state.next_step()
    lines.append(f"Next: {step.text} in {step.path}" if step else "You have finished the course.")
    return "\n".join(lines)


def _tally(ideas: Sequence[Idea]) -> str:
    counts = Counter(idea.grip for idea in ideas)
    return ", ".join(f"{counts[grip]} {grip}" for grip in _SIGNS if counts[grip])


def _sign(grip: Grip) -> str:
    sign, colour = _SIGNS[grip]
    return f'<span style="color:{colour}" title="{grip}">{sign}</span>'


def _html(state: Progress, back: str) -> str:
    step = state.next_step()
    advice = f"<b>Next:</b> {step.html(back)}." if step else "You have finished the course."
    if state.due:
        advice += f" Ideas due for another try: {state.due}. Run <code>review()</code>."
    key = " &nbsp; ".join(f"{_sign(grip)} {grip}" for grip in _SIGNS)
    folds = []
    for lesson in bank.lessons():
        ideas = state.of(lesson)
        (questions, exercises) = state.counts(lesson)
        is_open = any(idea.weak for idea in ideas) or (step and step.path.endswith(lesson.filename))
        folds.append(
            f'<details {"open" if is_open else ""}><summary style="cursor:pointer">'
            f"{escape(lesson.name)} &nbsp;{''.join(_sign(idea.grip) for idea in ideas)} &nbsp;"
            f"<small>questions {questions}, exercises {exercises}</small></summary>"
            f"{''.join(_idea_html(idea, back) for idea in ideas)}</details>"
        )
    return f'<p style="margin:0.3em 0">{advice}</p>{"".join(folds)}<small>{key}</small>'


def _idea_html(idea: Idea, back: str) -> str:
    lesson = idea.section.lesson
    heading = idea.section.heading
    parts = [
        f"{Link(heading, f'notebooks/{lesson.filename}', sheets.anchor(heading)).html(back)}: {idea.grip}"
    ]
    untried = [standing for standing in idea.to_solve if standing.grip is Grip.UNTRIED]
    for standing in idea.weak[:2] or untried[:1]:
        item = standing.item
        name = exercise_link(item).html(back) if isinstance(item, Exercise) else "a question"
        parts.append(f"{name}, {escape(standing.reason)}" if standing.reason else f"try {name}")
    return f'<div style="margin-left:1.4em">{_sign(idea.grip)} {" · ".join(parts)}</div>'
