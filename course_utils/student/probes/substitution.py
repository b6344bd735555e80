"""Read a SymPy expression, by putting exact numbers in place of its symbols."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from ..observe import Observation, Probe, kind_of, solved
from ..result import AnswerCheck, wrong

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
        problem = malformed(seen)
        return problem.message if problem else None


def malformed(seen: Observation) -> AnswerCheck | None:
    if seen.found:
        message = f"This needs a SymPy expression made from the symbols, and got {seen.found}."
        return wrong("not_an_expression", message)
    if seen.unknown_symbols:
        names = ", ".join(f"`{name}`" for name in seen.unknown_symbols)
        return wrong(
            "leftover_symbol", f"Your expression has {names} in it, and the answer doesn't."
        )
    return None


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
