"""What makes an exercise one student's own task: other constants, or one more step."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from course_utils.marking import formula
from course_utils.marking.draw import Draw
from course_utils.student.givens import Givens, as_arrays, to_plain

IGNORED = "twist_ignored"
IGNORED_MESSAGE = (
    "This answers the question as the practice sheet asks it. Your own task is different: read "
    "the card “Your task” again."
)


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
    # Code for names that the formulas set. {"delta": "3"} turns the line `delta = 1` into
    # `delta = 3`. The words then take the place of the exercise's `sheet_task`.
    values: Mapping[str, str] = field(default_factory=dict, hash=False)
    # The names of the exercise's mistakes that are no mistake in this task.
    not_mistakes: tuple[str, ...] = ()
    # In place of the exercise's own, where that would be untrue of this task.
    explanation: str = ""
    # The course's own homework never sets a task that practice can show.
    for_practice: bool = False

    def around(self, answer: str) -> str:
        """The formula `answer`, with the twist taken care of."""
        answer = self.with_values(answer)
        body = formula.as_assignment(answer, "answer") if self.finish else answer
        return "\n".join(formula.tidy(part) for part in (self.prepare, body, self.finish) if part)

    def with_values(self, text: str) -> str:
        def changed(line: re.Match[str]) -> str:
            name = line["name"]
            return f"{name} = {self.values[name]}" if name in self.values else line[0]

        return re.sub(r"(?m)^(?P<name>\w+) = .*", changed, formula.tidy(text))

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
