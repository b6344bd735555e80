"""A question bank in Moodle XML, with a category for each exercise."""

from html import escape
from xml.etree.ElementTree import Element

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.exports import lms_questions
from course_utils.classroom.exports.lms_questions import Answer, Group, Version, child, number_text
from course_utils.classroom.exports.quiz_tasks import Choices

# Moodle refuses a file with a percentage that is not on its own list. These all are.
_PERCENTAGES = (0, 5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 100)


def export(assignment: Assignment, choices: Choices) -> dict[str, bytes]:
    quiz = Element("quiz")
    for number, group in enumerate(lms_questions.groups(assignment, choices, _for_mathjax), 1):
        names = (_name(assignment.title), _name(f"{number:02} {group.title}"))
        # In a category's path, a doubled slash is part of a name.
        path = "/".join(name.replace("/", "//").strip("/") for name in names)
        child(child(quiz, "question", type="category"), "category/text", f"$course$/top/{path}")
        for place, version in enumerate(group.versions, 1):
            _question(quiz, group, place, version)
    return {"moodle-quiz.xml": lms_questions.xml_bytes(quiz)}


def _question(quiz: Element, group: Group, place: int, version: Version) -> None:
    question = child(quiz, "question", type="numerical" if version.tolerance else "multichoice")
    child(question, "name/text", _name(f"{group.title}, version {place}"))
    child(child(question, "questiontext", format="html"), "text", version.html)
    child(question, "defaultgrade", number_text(group.points))
    if version.tolerance:
        for answer in [*version.answers, Answer("*", 0, "")]:
            child(_answer(question, answer), "tolerance", number_text(version.tolerance))
    else:
        child(question, "single", "true")
        child(question, "shuffleanswers", "true")
        for answer in version.answers:
            _answer(question, answer).set("format", "html")


def _answer(question: Element, answer: Answer) -> Element:
    percent = max(each for each in _PERCENTAGES if each <= round(100 * answer.share))
    element = child(question, "answer", fraction=str(percent))
    child(element, "text", answer.text)
    child(child(element, "feedback", format="html"), "text", answer.feedback_html)
    return element


def _name(text: str) -> str:
    """Moodle strips from a name whatever looks like a tag."""
    return text.replace("<", "‹").replace(">", "›")


def _for_mathjax(source: str, is_block: bool) -> str:
    return rf"\[{escape(source)}\]" if is_block else rf"\({escape(source)}\)"
