"""A question with options. The first click counts, and the other options can be read afterwards."""

from course_utils.marking.draw import Draw
from course_utils.marking.lesson import Answer, Question
from course_utils.practice.panels.base import Action, Panel, feedback, option
from course_utils.practice.record import Attempt, Log
from course_utils.student.cards import inline_html, markdown_html

_COUNTED = "your first answer"


class QuestionPanel(Panel):
    def __init__(self, question: Question, sitting: str = "") -> None:
        self._question = question
        self._sitting = sitting
        self._answers = options_of(question, sitting)
        self._reading: Answer | None = None
        self.description = question.text + "".join(f"\n- {a.text}" for a in self._answers)

    def act(self, log: Log, action: Action) -> None:
        if action.do != "choose":
            return
        answer = self._answers[int(action.value)]
        self._reading = answer
        if not self._clicks(log):
            status = "correct" if answer.right or self._question.guess else "wrong"
            log.add_once(
                Attempt("question", self._question.id, status, None, self._sitting, answer.text)
            )

    def html(self, log: Log) -> str:
        counted = self._counted(log)
        shown = self._reading or counted
        options = "".join(
            option(a.text, place, is_chosen=a is shown, note=_COUNTED if a is counted else "")
            for place, a in enumerate(self._answers)
        )
        return self._heading() + options + (verdict_html(self._question, shown) if shown else "")

    def still_html(self) -> str:
        """Each option folds out to its explanation."""
        return self._heading() + "".join(
            f'<details style="margin:4px 0"><summary style="cursor:pointer">{inline_html(a.text)}'
            f"</summary>{verdict_html(self._question, a)}</details>"
            for a in self._answers
        )

    def _heading(self) -> str:
        label = "Guess first" if self._question.guess else "Check yourself"
        return f"<b>{label}</b>{question_html(self._question)}"

    def _clicks(self, log: Log) -> list[Attempt]:
        return log.of("question", self._question.id, self._sitting)

    def _counted(self, log: Log) -> Answer | None:
        if not (clicks := self._clicks(log)):
            return None
        same = [answer for answer in self._answers if answer.text == clicks[0].answer]
        # The option may have been reworded since.
        if not same and clicks[0].status == "correct" and not self._question.guess:
            same = [answer for answer in self._answers if answer.right]
        return same[0] if same else None


def options_of(question: Question, sitting: str) -> list[Answer]:
    """Outside its lesson a question is shuffled, so that remembering a place does not help."""
    draw = Draw(f"{question.id}:{sitting}")
    return draw.shuffled(question.answers) if sitting else list(question.answers)


def question_html(question: Question) -> str:
    return markdown_html(question.text) + (question.picture() if question.picture else "")


def verdict_html(question: Question, answer: Answer) -> str:
    if answer.right:
        return feedback("✓ Good guess" if question.guess else "✓ Right", answer.why, "good")
    if question.guess:
        return feedback("That is not what happens", answer.why, "help")
    return feedback("✗ Not this one", answer.why, "bad")
