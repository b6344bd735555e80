"""An exam, one question at a time. Each answer is saved at once, and nothing is said until the end."""

from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Question
from course_utils.practice import exams
from course_utils.practice.exams import Sitting
from course_utils.practice.links import Links
from course_utils.practice.panels import exam_result, pencil
from course_utils.practice.panels.base import Action, Panel, button, feedback, option, row, title
from course_utils.practice.panels.question import options_of, question_html
from course_utils.practice.record import Attempt, Log
from course_utils.typesetting import typeset

_INTRODUCTIONS = {
    exams.PLACEMENT: "It tells you which lessons you can skip, and where to begin. If you do not know "
    "an answer, leave the question empty: a lucky guess could make you skip a lesson that you need.",
    exams.FINAL: "It asks you to use each skill of the course in a new situation. You will need a "
    "pencil. You see no feedback until the end. Each sitting has different questions and numbers.",
}
_SAVING = (
    "There is no time limit. Each answer is saved at once, so you can stop and continue later."
)


class ExamPanel(Panel):
    def __init__(self, exam: str, links: Links) -> None:
        self._exam = exam
        self._links = links
        self._place = 0
        self._problem = ""
        # The name of the earlier sitting whose result is being read, if any.
        self._viewed = ""
        self.description = f"{exams.TITLES[exam]}: about {exams.MINUTES[exam]} minutes."

    def act(self, log: Log, action: Action) -> None:
        sitting = self._sitting(log)
        self._problem = ""
        self._viewed = action.value if action.do == "view" else ""
        if action.do == "view":
            return
        if sitting is None or sitting.finished_at is not None:
            if action.do == "start":
                exams.start(log, self._exam)
                self._place = 0
        elif action.do == "open":
            empty = (place for place, each in enumerate(sitting.scored(log)) if not each.answer)
            self._place = next(empty, len(sitting.items))
        elif action.do == "finish":
            exams.finish(log, sitting)
        else:
            if self._place < len(sitting.items):
                self._save(log, sitting, action)
            if action.do == "go" and not self._problem:
                self._place = int(action.value)

    def html(self, log: Log) -> str:
        sittings = exams.sittings(log, self._exam)
        if not sittings:
            text = f"<p>{_INTRODUCTIONS[self._exam]}</p><p>{_SAVING}</p>"
            return title(self.description) + text + row(button("Start", "start", main=True))
        earlier = {each.name: each for each in sittings[:-1] if each.finished_at is not None}
        if self._viewed in earlier:
            return exam_result.html(earlier[self._viewed], log, self._links, button("Back", "view"))
        newest = sittings[-1]
        results = _results_html(list(earlier.values()), log)
        if newest.finished_at is None:
            return self._question_html(newest, log) + results
        again = button("Take it again, with new questions", "start")
        return exam_result.html(newest, log, self._links, again) + results

    def _question_html(self, sitting: Sitting, log: Log) -> str:
        scored = sitting.scored(log)
        place = min(self._place, len(scored))
        back = button("Back", "go", place - 1) if place else ""
        if place == len(scored):
            empty = [
                button(str(n + 1), "go", n) for n, each in enumerate(scored) if not each.answer
            ]
            text = (
                "These questions have no answer:" if empty else "You have answered every question."
            )
            finish = button("Finish, and see the result", "finish", main=True)
            return title("Before you finish") + f"<p>{text}</p>" + row(*empty) + row(back, finish)
        return (
            title(f"{exams.TITLES[self._exam]}: {place + 1} of {len(scored)}")
            + _item_html(scored[place], sitting)
            + self._problem
            + row(back, button("Next", "go", place + 1, main=True))
        )

    def _sitting(self, log: Log) -> Sitting | None:
        return next(reversed(exams.sittings(log, self._exam)), None)

    def _save(self, log: Log, sitting: Sitting, action: Action) -> None:
        before = sitting.scored(log)[self._place]
        item = before.item
        if isinstance(item, Question):
            if action.do != "choose":
                return
            chosen = options_of(item, sitting.name)[int(action.value)]
            # A second click takes an answer back.
            answer = "" if chosen.text == before.answer else chosen.text
            is_right = bool(answer) and chosen.right
        else:
            answer = action.text.strip()
            is_right = bool(answer) and self._is_right(item, sitting, answer)
        if answer or before.answer:
            status = "correct" if is_right else "wrong"
            log.add_if_changed(Attempt("exam_answer", item.id, status, None, sitting.name, answer))

    def _is_right(self, exercise: Exercise, sitting: Sitting, typed: str) -> bool:
        task = sitting.task(exercise)
        try:
            answer = pencil.value_of(exercise, task, typed)
        except CourseError as error:
            self._problem = feedback("Correct your answer, or delete it", str(error), "plain")
            return False
        return exercise.check(answer, task).status == "correct"


def _results_html(earlier: list[Sitting], log: Log) -> str:
    if not earlier:
        return ""
    buttons = (button(exam_result.headline(each, log), "view", each.name) for each in earlier)
    return f"<details><summary>Earlier results</summary>{row(*buttons)}</details>"


def _item_html(scored: exams.ScoredItem, sitting: Sitting) -> str:
    item = scored.item
    if isinstance(item, Question):
        options = enumerate(options_of(item, sitting.name))
        buttons = (option(a.text, place, is_chosen=a.text == scored.answer) for place, a in options)
        return question_html(item) + "".join(buttons)
    task = sitting.task(item)
    return (
        typeset(item.question_text(personal=task.twist is not None))
        + pencil.task_html(item, task)
        + pencil.input_html(item, task, scored.answer, saves_drafts=True)
    )
