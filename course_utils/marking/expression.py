"""Give a SymPy expression. Any equivalent form passes."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from course_utils.marking import formula
from course_utils.marking.compare import Tolerance, written
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.marking.givens import Givens, as_arrays
from course_utils.marking.observe import Observation, Probe, kind_of, solved
from course_utils.marking.result import Result, wrong
from course_utils.marking.slips import slip_across

_TOLERANCE = Tolerance(relative=1e-9, absolute=1e-11)
Point = dict[str, Any]
# On numbers, these do what SymPy's classes of these names do, without the algebra. Only a root is
# not exact.
_QUICKER: dict[str, Callable[..., Any]] = {
    "Max": max,
    "Min": min,
    "Abs": abs,
    "LessThan": operator.le,
    "GreaterThan": operator.ge,
    "StrictLessThan": operator.lt,
    "StrictGreaterThan": operator.gt,
    "Add": lambda *terms: reduce(operator.add, terms),
    "Mul": lambda *factors: reduce(operator.mul, factors),
    "Pow": lambda base, power: math.pow(base, power) if power % 1 else base**power,
}


@dataclass(frozen=True)
class SubstitutionProbe(Probe):
    points: Sequence[Point]

    def read(self, answer: Any) -> Observation:
        import sympy

        answer = solved(answer)
        if isinstance(answer, sympy.Equality) and answer.lhs.is_Symbol:
            answer = answer.rhs
        if isinstance(answer, int | float | np.number):
            answer = sympy.sympify(answer)
        if isinstance(answer, sympy.Xor | sympy.Not):
            return Observation(found="a `^`, which in Python is not a power: that is `**`")
        if not isinstance(answer, sympy.Expr):
            return Observation(found="text" if isinstance(answer, str) else kind_of(answer))
        names = {str(symbol).partition("[")[0] for symbol in answer.free_symbols}
        if unknown := sorted(names - set(self.points[0])):
            return Observation(unknown_symbols=tuple(unknown))
        # Derivatives are worked out while their variable is still a symbol.
        worked = answer.replace(sympy.Derivative, lambda *parts: sympy.Derivative(*parts).doit())
        return Observation(value=[_value_at(worked, point) for point in self.points])

    def objection(self, seen: Observation) -> str | None:
        problem = _malformed(seen)
        return problem.message if problem else None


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

    def compare(self, seen: Observation, seed: Seed) -> Result:
        if problem := _malformed(seen):
            return problem
        got, expected = np.array(seen.value, dtype=float), _values(self, self.solution, seed)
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
        if not theirs.twist or _malformed(seen):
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


def _malformed(seen: Observation) -> Result | None:
    if seen.found:
        message = f"This needs a SymPy expression made from the symbols, and got {seen.found}."
        return wrong("not_an_expression", message)
    if seen.unknown_symbols:
        names = ", ".join(f"`{name}`" for name in seen.unknown_symbols)
        return wrong(
            "leftover_symbol", f"Your expression has {names} in it, and the answer doesn't."
        )
    return None


@lru_cache(maxsize=4096)
def _values(exercise: Expression, answer: str, seed: Seed) -> np.ndarray:
    scope = formula.run(formula.tidy(exercise.symbols), as_arrays(exercise.givens(seed)))
    seen = exercise.probe(seed).observe(formula.evaluate(answer, scope))
    if problem := _malformed(seen):
        raise TypeError(problem.message)
    return np.array(seen.value, dtype=float)


def _value_at(expression: Any, point: Point) -> float | None:
    # The lessons count rows from 1, and a learner may well count them from 0, as Python does.
    for first_index in (1, 0):
        try:
            return float(_substituted(expression, point, first_index))
        except LookupError:
            continue
        except (TypeError, ValueError, ArithmeticError):
            break
    return None


@lru_cache(maxsize=4096)
def _rational(value: float) -> Any:
    import sympy

    return sympy.Rational(str(value))


def _substituted(expression: Any, point: Point, first_index: int) -> Any:
    import sympy

    def exact(part: Any) -> Any:
        # Matching by name lets the learner declare the symbols again, with other assumptions.
        if isinstance(part, sympy.Indexed):
            entries = dict(enumerate(point[str(part.base)], first_index))
            return _rational(entries[exact(part.indices[0])])
        if part.is_Symbol:
            return _rational(point[part.name])
        if hasattr(part, "bound_symbols"):  # a sum or an integral, which needs its limits first
            scalars = (s for s in part.free_symbols if isinstance(point.get(str(s)), int | float))
            worked = part.subs({symbol: exact(symbol) for symbol in scalars}).doit()
            return sympy.nan if hasattr(worked, "bound_symbols") else exact(worked)
        if isinstance(part, sympy.Piecewise):
            return next((exact(value) for value, test in part.args if exact(test)), sympy.nan)
        # This does the job of `subs`, which is many times slower on Max, Min and Piecewise.
        combine = _QUICKER.get(type(part).__name__, part.func)
        return combine(*map(exact, part.args)) if part.args else part

    return exact(expression)
