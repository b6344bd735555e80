"""Shows all that an exam, a review or a sheet can ask on a web page, and prints how much that is."""

from course_utils import bank
from course_utils.practice import record
from course_utils.practice.links import OnWebsite
from course_utils.practice.panels.base import Action
from course_utils.practice.panels.exam import ExamPanel
from course_utils.practice.panels.progress import ProgressPanel
from course_utils.practice.panels.review import ReviewPanel

links = OnWebsite("")
pencil = [exercise for exercise in bank.exercises().values() if exercise.pencil]
calculations = [e for e in pencil if e.kind == "number" and e.generate]
questions = list(bank.questions().values())
exam_questions = [q for lesson in bank.lessons() for o in lesson.outcomes for q in o.exam]
screens = []


def press(panel, log, do, value=""):
    screens.append(panel.answer(log, Action(do, str(value), "7"))["html"])


def started(kind, name, item):
    log = record.throwaway()
    log.add_once(record.Attempt(kind, name, "started", sitting=f"{name} 1", items=(item.id,)))
    return log


for item in [*exam_questions, *calculations]:
    log = started("exam", "final", item)
    exam = ExamPanel("final", links)
    for action in (("open",), ("go", 1), ("finish",)):
        press(exam, log, *action)
for item in [*questions, *pencil]:
    log = started("review", "review", item)
    review = ReviewPanel(links, with_code=False)
    press(review, log, "open")
    for action in [("choose", 0)] if item in questions else [("check",), ("hint",), ("solution",)]:
        press(review, log, *action)
press(ProgressPanel(links), log, "open")
print(len(screens), sum("<math" in screen for screen in screens))
