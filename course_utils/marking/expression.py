"""Give a SymPy expression. Any equivalent form passes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from course_utils.marking import formula
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.slips import slip_across
from course_utils.student.compare import Tolerance, written
from course_utils.student.givens import Givens, as_arrays
from course_utils.student.observe import Observation, Probe
from course_utils.student.probes.substitution import Point, SubstitutionProbe, malformed
from course_utils.student.result import AnswerCheck, wrong

_TOLERANCE = Tolerance(relative=1e-9, absolute=1e-11)


@dataclass(frozen=True, eq=False, kw_only=True)
class Expression(Exercise):
    """Two forms are equivalent when exact substitution gives the same value at every point.

    Unlike `simplify`, that never fails to recognise a right form, and it yields plain numbers.
    """

    # The line of the answer cell that makes the symbols, such as `e = sp.Symbol("e", real=True)`.
    symbols: str
    # Values for every symbol, covering each branch. A list fills an IndexedBase from index 1.
    points_to_try: Callable[[Draw], Sequence[Point]]

    kind = "expression"
    libraries = ("SymPy",)

    def setup_code(self, *, personal: bool = False) -> str:
        given = super().setup_code(personal=personal)
        lines = ["import sympy as sp", "", given, formula.tidy(self.symbols)]
        return "\n".join(lines).replace("\n\n\n", "\n\n")

    def answer_text(self, seen: Observation) -> str:
        return ""

    def right_text(self, seed: Seed) -> str:
        return f"```\n{self.answer_code(self.posed(seed).solution)}\n```"

    def is_fair(self, givens: Givens) -> bool:
        if not self.twist:
            return True
        trial = Variant("trial", givens, self.twist)
        ignoring = _values(self, self.mistakes[0].formula, trial)
        return not _TOLERANCE.same(ignoring, _values(self, self.solution, trial))

    def probe(self, seed: Seed) -> SubstitutionProbe:
        return SubstitutionProbe(list(self.points_to_try(Draw(f"{self.id}:{seed}"))))

    def posted_probe(self, seed: Seed) -> Probe:
        return SubstitutionProbe(self.probe("posted").points[:1])

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        if problem := malformed(seen):
            return problem
        got = np.array(seen.value, dtype=float)
        expected = _values(self, self.solution, seed)
        if _TOLERANCE.same(got, expected):
            return self.correct()
        for mistake in self.mistakes:
            if _TOLERANCE.same(got, _values(self, mistake.formula, seed)):
                return mistake.result()
        if slip := slip_across(got, expected, None, _TOLERANCE):
            # Under a twist, a factor or an offset is as likely to be somebody else's task.
            return replace(slip, near=slip.near and not self.twist)
        index = next(i for i in range(len(got)) if not _TOLERANCE.same(got[i], expected[i]))
        point = self.probe(seed).points[index]
        where = ", ".join(f"{name} = {written(value)}" for name, value in point.items())
        mine = "has no value" if np.isnan(got[index]) else f"is `{written(got[index])}`"
        return wrong(
            None,
            f"At `{where}` your expression {mine}, and should be `{written(expected[index])}`.",
        )

    def fits(self, seen: Observation, mine: Variant, theirs: Variant) -> bool:
        if not theirs.twist or malformed(seen):
            return False
        posed = self.posed(theirs)
        expected = _values(posed, posed.solution, replace(mine, twist=theirs.twist))
        return _TOLERANCE.same(np.array(seen.value, dtype=float), expected)

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, self.setup_code(), self.answer_code(self.solution)]

    def agrees_with(self, witness: list[Any], pool: Sequence[Variant]) -> bool:
        return witness == self.witness(pool) or (
            witness[0] == self.kind
            and self.check_code("\n".join(witness[1:]), 0).status == "correct"
        )

    def problems(self) -> Iterator[str]:
        if not isinstance(self.symbols, str):
            yield """symbols must be code as text, such as 'e = sp.Symbol("e", real=True)'"""
        if not callable(self.points_to_try):
            yield 'points_to_try must be a function, such as lambda draw: [{"e": 2}, {"e": -3}]'


@lru_cache(maxsize=4096)
def _values(exercise: Expression, answer: str, seed: Seed) -> np.ndarray:
    scope = formula.run(formula.tidy(exercise.symbols), as_arrays(exercise.givens(seed)))
    seen = exercise.probe(seed).observe(formula.evaluate(answer, scope))
    if problem := malformed(seen):
        raise TypeError(problem.message)
    return np.array(seen.value, dtype=float)
