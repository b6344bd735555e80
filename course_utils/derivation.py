"""A step of a derivation is shown only once SymPy has proved it."""

from collections.abc import Mapping
from typing import Any

import sympy as sp
from IPython.display import display
from sympy.printing.latex import LatexPrinter

from course_utils.errors import CourseError


class NotProvedError(CourseError):
    """SymPy could not reduce the difference between the two sides to zero."""


def verify(
    left: Any, right: Any, *, given: Mapping[Any, Any] | None = None, name: str = ""
) -> None:
    """Prove that `left` equals `right` and show the equation, or raise `NotProvedError`.

    An unevaluated `Derivative`, `Subs`, `Limit`, `Integral` or `Sum` is shown as written and worked
    out for the proof. `given` maps expressions to what they are assumed to equal, such as the
    integral of a density to 1. `name`, in LaTeX, is shown in front: `name = left = right`.

    The proof is symbolic: no numbers are tried. Swapping a derivative with an integral, and
    splitting an integral, assume that the integrals converge.
    """
    left = _expression(left)
    right = _expression(right)
    facts = {_expression(term): _expression(value) for term, value in (given or {}).items()}
    gap = _gap(left, right, facts)
    if gap != 0:
        raise NotProvedError(
            f"SymPy could not prove that\n    {left}\nequals\n    {right}\n"
            f"The left side minus the right side simplifies to\n    {gap}\n"
            "For a proof, this difference must be 0. Either the step is false, or SymPy needs more "
            "information: a fact in `given`, or an assumption such as `positive=True` on a symbol."
        )
    front = [name] if name else []
    printer = _TextbookPrinter({"ln_notation": True})
    typeset = " = ".join([*front, printer.doprint(left), printer.doprint(right)])
    plain = " = ".join([*front, str(left), str(right)])
    display({"text/latex": rf"$\displaystyle {typeset}$", "text/plain": plain}, raw=True)


class _TextbookPrinter(LatexPrinter):
    """Writes y − c where SymPy would write −c + y, and 1/n in front of a Σ."""

    def _print_Add(self, expr: sp.Add, order: str | None = None) -> str:
        terms = sorted(expr.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        return super()._print_Add(sp.Add(*terms, evaluate=False), order="none")

    def _print_Derivative(self, expr: sp.Derivative) -> str:
        # Every step has one variable and the rest are constants, so ∂ would only puzzle.
        return super()._print_Derivative(expr).replace(r"\partial", "d")

    def _print_Mul(self, expr: sp.Mul) -> str:
        factor, total = expr.as_independent(sp.Sum, as_Add=False)
        if isinstance(total, sp.Sum) and sp.denom(factor) != 1:
            return f"{self._print(factor)} {self._print(total)}"
        return super()._print_Mul(expr)


def _expression(value: Any) -> sp.Expr:
    try:
        # Strict, because SymPy would otherwise run a string as code.
        converted = sp.sympify(value, strict=True)
    except sp.SympifyError:
        converted = None
    if not isinstance(converted, sp.Expr):
        raise CourseError(
            f"`verify` needs SymPy expressions or numbers, but it was given {value!r}."
        )
    return converted


def _gap(left: sp.Expr, right: sp.Expr, facts: dict[sp.Expr, sp.Expr]) -> sp.Expr:
    """Left minus right, made as simple as SymPy can make it."""
    known = {_term_by_term(term): value for term, value in facts.items()}
    left, right = (_term_by_term(side).subs(known) for side in (left, right))
    # ∞ − ∞ has no value, but a limit can rightly be said to be ∞.
    if left == right and left in (sp.oo, -sp.oo):
        return sp.S.Zero
    gap = sp.expand(left - right)
    return gap if gap == 0 else sp.simplify(gap, doit=False)


def _term_by_term(expression: sp.Expr) -> sp.Expr:
    """Work out what can be, and split the other sums and integrals so that like terms meet."""
    return expression.replace(
        lambda part: isinstance(part, sp.Derivative | sp.Subs | sp.Limit),
        lambda part: part.doit(integrals=False),
    ).replace(lambda part: isinstance(part, sp.Integral | sp.Sum), _split)


def _split(total: sp.Integral | sp.Sum) -> sp.Expr:
    if not total.function.atoms(sp.core.function.AppliedUndef, sp.Indexed):
        return total.doit()
    terms = sp.Add.make_args(sp.expand(total.function))
    parts = (term.as_independent(*total.variables, as_Add=False) for term in terms)
    pieces = ((constant, total.func(rest, *total.limits)) for constant, rest in parts)
    return sp.Add(*(k * (piece.doit() if piece.function == 1 else piece) for k, piece in pieces))
