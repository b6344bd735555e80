"""Answer in words. A person marks it: the learner in practice, the instructor in a class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.formula import tidy
from course_utils.marking.twist import Twist
from course_utils.student.observe import Observation, Probe
from course_utils.student.probes.text import NOT_TEXT, TextProbe
from course_utils.student.result import AnswerCheck, wrong


@dataclass(frozen=True, eq=False, kw_only=True)
class Written(Exercise):
    """The solution is a model answer in plain words."""

    # What a full answer does, one line for each equal share of the points.
    rubric: Sequence[str]
    points: float = 3

    kind = "written"
    by_hand = True
    # Raw, so that a backslash in LaTeX or a path arrives as it was typed.
    placeholder = 'r"""\n...\n"""'

    def changes_for(self, twist: Twist) -> dict[str, Any]:
        explanation = twist.explanation or self.explanation
        return {"solution": twist.model_answer, "rubric": twist.rubric, "explanation": explanation}

    def is_fair(self, givens: dict[str, Any]) -> bool:
        return bool(self.solution and self.rubric)

    def statement(self, *, personal: bool = False) -> str:
        how = "*Write your answer in the cell, between the two lines that have three quotation marks.*"
        return f"{self.question_text(personal=personal)}\n\n{how}"

    def question_text(self, *, personal: bool = False) -> str:
        return super().statement(personal=personal)

    def answer_code(self, answer: str) -> str:
        return f'{self.id} = r"""\n{tidy(answer)}\n"""'

    def answer_text(self, seen: Observation) -> str:
        return seen.value.strip() if isinstance(seen.value, str) else ""

    def right_text(self, seed: Seed) -> str:
        return tidy(self.posed(seed).solution)

    def rubric_for(self, seed: Seed) -> Sequence[str]:
        return self.posed(seed).rubric

    def probe(self, seed: Seed) -> Probe:
        return TextProbe()

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        if not isinstance(seen.value, str):
            return wrong("not_text", NOT_TEXT)
        return AnswerCheck(
            "written", f"**A model answer.** {tidy(self.solution)}\n\n{tidy(self.explanation)}"
        )

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        return []

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, tidy(self.prompt), list(self.rubric)]

    def agrees_with(self, witness: list[Any], pool: Sequence[Variant]) -> bool:
        """A new question with a new rubric is another task. Either alone is a rewording."""
        kind, *texts = witness  # Formats 1 and 2 stored no texts.
        same = [then == now for then, now in zip(texts, self.witness(pool)[1:], strict=False)]
        return kind == self.kind and (any(same) or not texts)

    def problems(self) -> Iterator[str]:
        if isinstance(self.rubric, str) or not self.rubric:
            yield "rubric must be a list of lines, each saying one thing that a full answer does"
