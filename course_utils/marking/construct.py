"""Make up data that has a property."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from course_utils import metrics
from course_utils.marking import formula
from course_utils.marking.exercise import UNSUITABLE, Exercise, Seed, Variant
from course_utils.marking.twist import IGNORED, Twist
from course_utils.student.givens import Givens, as_arrays
from course_utils.student.observe import Observation, Probe, plain
from course_utils.student.probes.numbers import NumbersProbe, not_numbers, read_numbers
from course_utils.student.result import AnswerCheck, wrong


@dataclass(frozen=True)
class Requirement:
    """One thing that the data must do. The first to fail names the mistake."""

    mistake: str
    # A formula over the givens, `metrics` and `answer`, which is a float array.
    holds: str
    # Evaluated as an f-string over the same names, so it can quote the learner's numbers.
    message: str
    # A formula for an answer that meets the earlier requirements and fails this one.
    counterexample: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Construct(Exercise):
    """The solution is one answer among many. An answer must have the solution's shape."""

    requirements: Sequence[Requirement]

    kind = "data"

    def right_text(self, seed: Seed) -> str:
        return f"{super().right_text(seed)} is one of many right answers."

    def changes_for(self, twist: Twist) -> dict[str, Any]:
        requirements = [
            replace(
                r, holds=twist.with_values(r.holds), counterexample=twist.around(r.counterexample)
            )
            for r in self.requirements
        ]
        return super().changes_for(twist) | {"requirements": requirements}

    def is_fair(self, givens: Givens) -> bool:
        answers = {self.solution: None} | {r.counterexample: r for r in self.requirements}
        usual = self._usual(givens)
        return all(
            self._first_unmet(self._data(answer, givens), usual) is requirement
            for answer, requirement in answers.items()
        ) and not (
            self.twist and self._serves(self._data(self.mistakes[0].formula, givens), givens)
        )

    def probe(self, seed: Seed) -> Probe:
        return NumbersProbe(self._data(self.posed(seed).solution, self.givens(seed)).size)

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        givens = self.givens(seed)
        got = read_numbers(seen.value)
        if got is None:
            return not_numbers(seen.value)
        result = self._verdict(got, givens)
        if self.twist and self.twist.prepare and result.status == "wrong":
            with contextlib.suppress(*UNSUITABLE):
                if self._first_unmet(got, givens) is None:
                    ignored = self.mistakes[0]
                    return wrong(IGNORED, f"{ignored.message} {result.message}")
        return result

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        posed = self.posed(seed)
        givens = self.givens(seed)
        named = [(r.mistake, r.counterexample) for r in posed.requirements]
        if not posed.twist:
            return named
        # Data that fails the task may still answer the plain question, and is then told so.
        return [
            (name, answer)
            for name, answer in [*named, (IGNORED, self.solution)]
            if posed.compare(Observation(value=posed._data(answer, givens)), seed).mistake == name
        ]

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, *(requirement.holds for requirement in self.requirements)]

    def agrees_with(self, witness: list[Any], pool: Sequence[Variant]) -> bool:
        return list(map(formula.bare, witness)) == list(map(formula.bare, self.witness(pool)))

    def problems(self) -> Iterator[str]:
        if not (self.requirements and all(isinstance(r, Requirement) for r in self.requirements)):
            yield "requirements must be a list of one Requirement or more"

    def _verdict(self, got: np.ndarray, givens: Givens) -> AnswerCheck:
        shape = self._data(self.solution, givens).shape
        usual = self._usual(givens)
        if got.shape != shape:
            return wrong("wrong_length", f"Give {_size(shape)}. You gave {_size(got.shape)}.")
        if not (np.abs(got) < 1e12).all():
            return wrong("not_finite", "Use ordinary numbers: no NaN, and none beyond a trillion.")
        try:
            unmet = self._first_unmet(got, usual)
            if unmet is None:
                return self.correct()
            message = _evaluate(f'f"""{unmet.message}"""', got, usual)
            return wrong(unmet.mistake, message, is_known=True)
        except metrics.UndefinedMetricError as error:
            return wrong("undefined_metric", str(error))

    def _serves(self, got: np.ndarray, givens: Givens) -> bool:
        return self._verdict(got, givens).status == "correct"

    def _usual(self, givens: Givens) -> Givens:
        """The numbers that the requirements speak of."""
        return self.twist.prepared(givens) if self.twist else givens

    def _first_unmet(self, answer: np.ndarray, givens: Givens) -> Requirement | None:
        return next((r for r in self.requirements if not _evaluate(r.holds, answer, givens)), None)

    def _data(self, answer: str, givens: Givens) -> np.ndarray:
        return np.array(plain(self.value_of(answer, givens)), dtype=float).squeeze()


def _evaluate(text: str, answer: np.ndarray, givens: Givens) -> Any:
    return formula.evaluate(text, as_arrays(givens) | {"answer": answer, "metrics": metrics})


def _size(shape: tuple[int, ...]) -> str:
    if not shape:
        return "one number"
    return " lists of ".join(map(str, shape)) + " numbers"
