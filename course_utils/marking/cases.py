"""The inputs that a function is tried on."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from course_utils.marking import formula
from course_utils.marking.draw import Draw

# The arguments of one call. A list stands for a float array, and a dict for a DataFrame.
Case = Sequence[Any]
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_PREDICTION = re.compile(r"(y_?)?(pred|hat|forecast|estimate)")


def prediction_cases(draw: Draw, *, positive: bool = False) -> list[Case]:
    """(y_true, y_pred) pairs that expose the usual slips. No actual value is zero or repeated."""

    def actual(count: int, low: int, high: int) -> list[float]:
        return [value / 2 for value in draw.shuffled([v for v in range(low, high) if v])[:count]]

    def missed(values: list[float], low: float, high: float) -> Case:
        return values, [round(value + draw.uniform(low, high, 2), 2) for value in values]

    small = draw.shuffled(range(8, 21))[:3]
    exact = actual(4, 2, 60)
    tiny = [value / 100 for value in actual(5, 30, 120)]
    cases: list[Case] = [
        (small, [small[0] + draw.integer(1, 2), small[1] - draw.integer(3, 5), small[2] + 6]),
        missed(actual(4, 30, 90), -9, -1),
        missed(actual(5, 30, 90), 1, 9),
        missed(actual(7, 40, 200), -15, 15),
        missed(actual(draw.integer(9, 13), 200, 900), -90, 90),
        missed(actual(draw.integer(30, 40), 20, 200), -6, 6),
        missed(actual(6, 100, 112), -20, 20),
        missed(tiny, -0.1, 0.1),
        (exact, [*exact[:3], exact[3] + draw.integer(20, 40)]),
        (exact, exact),
        # Misses of equal size, for answers that go wrong on a tie.
        (
            tied := actual(6, 40, 90),
            [y + miss for y, miss in zip(tied, (7, -7, 7, 2, -7, 1), strict=True)],
        ),
    ]
    if not positive:
        mixed = [-3.5, 2, *actual(6, -30, -8)]
        across_zero = [draw.uniform(0.5, 3), draw.uniform(-3, -0.5), *missed(mixed[2:], -8, 8)[1]]
        cases += [missed(actual(4, -40, -2), -5, 5), (mixed, across_zero)]
    return cases


def boundary_cases(solution: str, names: Sequence[str], example: Case) -> list[Case]:
    """The example with a value, or a miss, exactly on each threshold that the solution names.

    Random inputs seldom land on one, and only there do `<` and `<=` differ. Only a prediction may
    be put anywhere: another second argument, such as a band's edge, has rules of its own.
    """
    nodes = list(ast.walk(ast.parse(formula.tidy(solution))))
    compared = [
        side
        for node in nodes
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], _ORDERINGS)
        for side in (node.left, *node.comparators)
    ]
    if not (compared and len(example) > 1 and _PREDICTION.match(names[1])):
        return []
    y, y_hat, *rest = example
    if not (_is_column(y) and _is_column(y_hat) and len(y) == len(y_hat)):
        return []
    assigned = [node.value for node in nodes if isinstance(node, ast.Assign)]
    named = [getattr(getattr(node, "operand", node), "value", None) for node in compared + assigned]
    # Only numbers that floats hold exactly, so that no right answer is undone by its rounding.
    edges = {edge for edge in named if type(edge) in (int, float) and edge and edge * 64 % 1 == 0}
    return [
        [[actual, *y[1:]], [predicted, *y_hat[1:]], *rest]
        for edge in sorted(edges)[:4]
        for actual, predicted in (
            (3 * edge + 1, 2 * edge + 1),
            (2 * edge + 1, 3 * edge + 1),
            (edge, 2 * edge + 3),
            (2 * edge + 3, edge),
        )
    ]


def _is_column(argument: Any) -> bool:
    return isinstance(argument, list) and all(type(value) in (int, float) for value in argument)


def rows_in(case: Case) -> int:
    return next((len(argument) for argument in case if isinstance(argument, list)), 1)
