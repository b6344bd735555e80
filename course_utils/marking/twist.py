"""A twist makes an exercise one student's own task: one more step, stated in words."""

from collections.abc import Callable
from dataclasses import dataclass

from course_utils.marking import formula
from course_utils.marking.draw import Draw
from course_utils.marking.givens import Givens, as_arrays, to_plain

IGNORED = "twist_ignored"
IGNORED_MESSAGE = "This answers the plain question, and leaves out what “Your task” adds to it."


@dataclass(frozen=True)
class Twist:
    """All text, so that an assignment stores it and no later version can change a set task."""

    # What the student's card says.
    words: str
    # Statements that turn the exercise's usual numbers into those that are handed out.
    disguise: str = ""
    # Statements that do what the words ask, before the usual solution or any known mistake.
    prepare: str = ""
    # A formula over `answer`, the usual result, where the step comes last instead.
    finish: str = ""
    # For a written question, in place of its own.
    model_answer: str = ""
    rubric: tuple[str, ...] = ()

    def around(self, answer: str) -> str:
        """The formula `answer`, with the twist taken care of."""
        body = formula.as_assignment(answer, "answer") if self.finish else answer
        return "\n".join(formula.tidy(part) for part in (self.prepare, body, self.finish) if part)

    def disguised(self, givens: Givens) -> Givens:
        return _after(self.disguise, givens)

    def prepared(self, givens: Givens) -> Givens:
        return _after(self.prepare, givens)


# Chooses one twist that suits these numbers, or returns None to have everything drawn again.
TwistMaker = Callable[[Draw, Givens], Twist | None]


def _after(statements: str, givens: Givens) -> Givens:
    if not statements:
        return givens
    scope = formula.run(formula.tidy(statements), as_arrays(givens))
    return {name: to_plain(scope[name]) for name in givens}
