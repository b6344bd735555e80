"""How far the learner has come: where each skill stands, and what to do next."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from course_utils import bank
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Lesson
from course_utils.practice import exams, mastery, schedule
from course_utils.practice.links import InNotebooks, Links, link
from course_utils.practice.mastery import Level, Skill
from course_utils.practice.record import Log
from course_utils.wording import counted

_SIGNS = {
    Level.LEARNED: ("●", "#009e73"),
    Level.NEEDS_PRACTICE: ("◐", "#d55e00"),
    Level.NOT_TRIED: ("○", "#888"),
}
_FINISHED = "You have finished the lessons."


@dataclass(frozen=True)
class Step:
    lesson: Lesson
    exercise: Exercise | None = None

    @property
    def text(self) -> str:
        return f"“{self.exercise.title}”" if self.exercise else f"lesson {self.lesson.name}"

    def address(self, links: Links) -> str:
        return links.exercise(self.exercise) if self.exercise else links.lesson(self.lesson)


class Progress:
    def __init__(self, log: Log) -> None:
        self.skills = mastery.skills(log.attempts)
        self.due = sum(at <= time.time() for at, _ in schedule.upcoming(self.skills))
        self._answered = {a.id for a in log.attempts if a.kind == "question"}
        exercises = [attempt for attempt in log.attempts if attempt.kind == "exercise"]
        self._tried = {attempt.id for attempt in exercises}
        self._solved = {a.id for a in exercises if a.status in ("correct", "borrowed")}
        placed = [s for s in exams.sittings(log, exams.PLACEMENT) if s.finished_at is not None]
        self._skipped: list[Lesson] = []
        if placed:
            self._skipped = [bank.lesson(0), *exams.lessons_to_skip(placed[-1].scored(log))]

    def of(self, lesson: Lesson) -> list[Skill]:
        """A lesson's skills, less any that is optional and has not been tried."""
        return [
            skill
            for skill in self.skills
            if skill.lesson is lesson
            and (skill.to_solve or skill.questions or skill.level is not Level.NOT_TRIED)
        ]

    def counts(self, lesson: Lesson) -> tuple[str, str]:
        """Questions answered, and exercises solved. An optional one counts once it is solved."""
        solved = sum(exercise.id in self._solved for exercise in lesson.exercises)
        answered = sum(question.id in self._answered for question in lesson.questions)
        whole = solved + len(self._unsolved(lesson))
        return f"{answered}/{len(lesson.questions)}", f"{solved}/{whole}"

    def next_step(self) -> Step | None:
        # Carry on from the furthest lesson touched, and only then go back for what was left out.
        lessons = [lesson for lesson in bank.lessons() if lesson not in self._skipped]
        furthest = max((i for i, each in enumerate(lessons) if self._is_begun(each)), default=0)
        for lesson in lessons[furthest:] + lessons[:furthest]:
            unsolved = self._unsolved(lesson)
            unanswered = any(question.id not in self._answered for question in lesson.questions)
            practising = any(exercise.id in self._tried for exercise in lesson.exercises)
            if unsolved and lesson.number and (practising or not unanswered):
                return Step(lesson, unsolved[0])
            if unsolved or unanswered:
                return Step(lesson)
        return None

    def _is_begun(self, lesson: Lesson) -> bool:
        return any(exercise.id in self._tried for exercise in lesson.exercises) or any(
            question.id in self._answered for question in lesson.questions
        )

    def _unsolved(self, lesson: Lesson) -> list[Exercise]:
        return [e for e in lesson.exercises if not (e.optional or e.id in self._solved)]


def as_text(state: Progress) -> str:
    width = max(len(lesson.name) for lesson in bank.lessons())
    lines = [f"{'Lesson':{width}}  Questions  Exercises  Skills"]
    for lesson in bank.lessons():
        questions, exercises = state.counts(lesson)
        tally = _tally(state.of(lesson))
        lines.append(f"{lesson.name:{width}}  {questions:>9}  {exercises:>9}  {tally}")
    lines.append("")
    for skill in state.skills:
        if skill.weak:
            where = f"lesson {skill.lesson.number:02}; {skill.weak[0].reason}"
            lines.append(f"Needs practice: {skill.outcome.skill} ({where}).")
    if state.due:
        lines.append(f"Due for review: {counted(state.due, 'skill')}. Run review() in a notebook.")
    if step := state.next_step():
        lines.append(f"Next: {step.text} in {step.address(InNotebooks()).partition('#')[0]}")
    else:
        lines.append(f'{_FINISHED} Take the final exam with exam("final") in a notebook.')
    return "\n".join(lines)


def advice_html(state: Progress, links: Links) -> str:
    if step := state.next_step():
        advice = f"<b>Next:</b> {link(step.text, step.address(links))}."
    else:
        advice = f"{_FINISHED} {links.to_final}"
    if state.due:
        advice += f"<br><b>Due for review:</b> {counted(state.due, 'skill')}. {links.to_review}"
    return f'<p style="margin:0.3em 0">{advice}</p>'


def lessons_html(state: Progress, links: Links) -> str:
    step = state.next_step()
    folds = []
    for lesson in bank.lessons():
        skills = state.of(lesson)
        questions, exercises = state.counts(lesson)
        is_open = any(skill.weak for skill in skills) or (step and step.lesson is lesson)
        folds.append(
            f'<details {"open" if is_open else ""}><summary style="cursor:pointer">'
            f"{''.join(_sign(skill.level) for skill in skills)} &nbsp;{escape(lesson.name)} &nbsp;"
            f"<small>questions {questions}, exercises {exercises}</small></summary>"
            f"{''.join(_skill_html(skill, links) for skill in skills)}</details>"
        )
    key = " &nbsp; ".join(f"{_sign(level)} {level}" for level in _SIGNS)
    return f"{''.join(folds)}<small>{key}</small>"


def _tally(skills: Sequence[Skill]) -> str:
    counts = Counter(skill.level for skill in skills)
    return ", ".join(f"{level}: {counts[level]}" for level in _SIGNS if counts[level])


def _sign(level: Level) -> str:
    sign, colour = _SIGNS[level]
    return f'<span role="img" aria-label="{level}" title="{level}" style="color:{colour}">{sign}</span>'


def _skill_html(skill: Skill, links: Links) -> str:
    name = link(skill.outcome.title, links.lesson(skill.lesson, skill.outcome.sections[0]))
    notes = []
    untried = [standing for standing in skill.to_solve if standing.level is Level.NOT_TRIED]
    for standing in skill.weak[:2] or untried[:1]:
        item = standing.item
        if isinstance(item, Exercise):
            what = link(f"“{item.title}”", links.exercise(item))
        else:
            what = f"A question in “{escape(item.section)}”" if item.section else "A question"
        notes.append(f"{what}: {escape(standing.reason)}." if standing.reason else f"Try {what}.")
    return (
        f'<div style="margin:0.2em 0 0.2em 2.4em;text-indent:-1.1em">{_sign(skill.level)} {name}'
        f"<br><small>{' '.join(notes)}</small></div>"
    )
