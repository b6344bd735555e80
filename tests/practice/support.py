from course_utils import bank
from course_utils.marking.lesson import Question
from course_utils.practice import mastery, record, schedule
from course_utils.practice.panels.base import Action
from course_utils.practice.panels.question import QuestionPanel, options_of

DAY = 86400


def do(panel, action, value="", text=""):
    return panel.answer(record.here(), Action(action, str(value), text)).get("html")


def skill_of(name):
    found = mastery.skills(record.here().attempts)
    return next(skill for skill in found if any(s.item.id == name for s in skill.own))


def standing():
    """Each skill's level, and when it is due."""
    found = mastery.skills(record.here().attempts)
    return {skill.outcome.id: (skill.level, schedule.due_at(skill)) for skill in found}


def place_of(question, right, sitting=""):
    return next(i for i, a in enumerate(options_of(question, sitting)) if a.right == right)


def click(name, right, sitting=""):
    question = bank.question(name)
    return do(QuestionPanel(question, sitting), "choose", place_of(question, right, sitting))


def typed_answer(exercise, seed):
    """What a learner who is right would put in the exercise's box."""
    posed = exercise.posed(seed)
    if not exercise.pencil:
        symbols = getattr(exercise, "symbols", "").strip()
        return "\n".join([*map(str.strip, symbols.splitlines()), posed.answer_code(posed.solution)])
    if exercise.kind == "choice":
        return posed.value_of(posed.solution, exercise.givens(seed))
    return exercise.right_text(seed).split("`")[1]


def answer(panel, item, sitting, right=True):
    if isinstance(item, Question):
        return do(panel, "choose", place_of(item, right, sitting))
    text = typed_answer(item, sitting) if right else "-12345"
    return do(panel, "choose", text) if item.kind == "choice" else do(panel, "check", text=text)
