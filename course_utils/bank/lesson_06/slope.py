"""Derive the slope of Huber loss."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Draw,
    Expression,
    Mistake,
    Twist,
    twists,
)


def _slope_points(draw: Draw) -> list[dict[str, float]]:
    return [
        {"e": round(sign * multiple * delta, 4), "delta": delta}
        for delta in (draw.uniform(2.1, 5), draw.uniform(0.3, 0.7))
        for multiple in (0.4, 0.95, 1, 1.05, 3)
        for sign in (1, -1)
    ]


def _slope(inside: str, outside: str, within: str = "sp.Abs(e) <= delta") -> str:
    return f"sp.Piecewise(({inside}, {within}), ({outside}, True))"


_CHANGED = "Give the slope of this changed loss."
_WEIGHTS = [
    Twist(
        f"This row counts {k} times, so its loss is multiplied by {k}. {_CHANGED}",
        finish=f"{k} * answer",
    )
    for k in (2, 3, 4, 5)
]
_SURCHARGES = [
    Twist(
        f"The company also pays for each minute of delay: add {k}e to the loss, for positive "
        "and negative e. {_CHANGED}",
        finish=f"answer + {k}",
    )
    for k in (2, 3, 4, 5)
]
_ONE_SIDED = [
    Twist(
        f"Where e is {side}, the loss is multiplied by {k}. {_CHANGED}",
        finish=f"answer * sp.Piecewise(({k}, {test}), (1, True))",
    )
    for side, test in (("positive", "e > 0"), ("negative", "e < 0"))
    for k in (2, 3)
]
_WIDER = [
    Twist(
        f"The company uses a larger threshold: replace every δ in the loss with {k}δ. {_CHANGED}",
        prepare=f"delta = {k} * delta",
    )
    for k in (1.5, 2, 2.5)
]

HUBER_SLOPE = Expression(
    "huber_slope",
    title="Derive the slope",
    section="Optional: why the pieces join smoothly",
    explorer="huber_threshold",
    level=2,
    optional=True,
    prompt=r"""
        This exercise needs calculus, and goes with the optional section on why the pieces join smoothly.

        Huber loss is $\frac12 e^2$ for $|e| \le \delta$, and $\delta(|e| - \frac12\delta)$
        otherwise. Give its slope $dL_\delta/de$ as one SymPy expression in `e` and `delta`. It must
        be right for every residual, positive or negative.

        You can differentiate by hand, or use `sp.diff(formula, e)`. `sp.Abs(e)` is $|e|$.
        `sp.Piecewise((a, test), (b, True))` is `a` where the test is true, and `b` elsewhere.
    """,
    symbols="""
        e = sp.Symbol("e", real=True)
        delta = sp.Symbol("delta", positive=True)
    """,
    points_to_try=_slope_points,
    solution="sp.Piecewise((-delta, e < -delta), (e, e <= delta), (delta, True))",
    mistakes=[
        Mistake(
            "tail_sign_dropped",
            _slope("e", "delta"),
            "Your slope is positive for large negative residuals. Is the loss rising there?",
        ),
        Mistake(
            "signed_threshold",
            "sp.Min(e, delta)",
            "Your slope is limited on the positive side only. What happens below −δ?",
        ),
        Mistake(
            "signed_threshold",
            "sp.Max(e, -delta)",
            "Your slope is limited on the negative side only. What happens above δ?",
        ),
        shared(
            "sign_dropped",
            "sp.Min(sp.Abs(e), delta)",
            "This is the size of the slope. To the left of zero, the loss falls as e increases.",
        ),
        shared(
            "sign_dropped",
            _slope("sp.Abs(e)", "delta * sp.sign(e)"),
            "Between −δ and 0 your slope is positive, but the loss falls there as e increases.",
        ),
        Mistake(
            "tail_without_delta",
            _slope("e", "sp.sign(e)"),
            "Beyond δ you have the slope of |e| alone. What multiplies it in the loss?",
        ),
        Mistake(
            "missing_half",
            _slope("2 * e", "delta * sp.sign(e)"),
            "Within δ you have the slope of e². The loss has a ½ in front.",
        ),
        Mistake(
            "power_not_brought_down",
            _slope("e / 2", "delta * sp.sign(e)"),
            "Within δ your slope is half what it should be. What is the slope of e²?",
        ),
        Mistake(
            "constant_kept",
            _slope("e", "delta * (sp.sign(e) - delta / 2)"),
            "The −½δ² is still there. It does not change with e, so it has no slope.",
        ),
        *(
            Mistake(
                "tail_not_differentiated",
                _slope("e", tail),
                "Beyond δ your slope keeps growing, but a straight line has a constant slope.",
                near=False,
            )
            for tail in ("delta * e", "delta * sp.Abs(e)", "delta * (sp.Abs(e) - delta / 2)")
        ),
        Mistake(
            "large_misses_dropped",
            _slope("e", "0"),
            "Beyond δ your slope is zero. A large error still has a pull, although that pull is limited.",
            near=False,
        ),
        Mistake(
            "tail_signs_swapped",
            _slope("e", "-delta * sp.sign(e)"),
            "Beyond δ your slope has the wrong sign on each side.",
        ),
        Mistake(
            "pieces_swapped",
            _slope("delta * sp.sign(e)", "e"),
            "The two slopes are swapped.",
            near=False,
        ),
        Mistake("curved_piece_only", "e", "This is right only while |e| is within δ.", near=False),
        Mistake(
            "straight_piece_only", "delta * sp.sign(e)", "This is right only beyond δ.", near=False
        ),
        Mistake(
            "not_differentiated",
            _slope("e**2 / 2", "delta * (sp.Abs(e) - delta / 2)"),
            "This is the loss itself, not its slope.",
            near=False,
        ),
        Mistake(
            "differentiated_twice",
            _slope("1", "0"),
            "This is the second derivative: the slope of the slope.",
            near=False,
        ),
        Mistake(
            "wrong_variable",
            _slope("0", "sp.Abs(e) - delta"),
            "This is the derivative with respect to δ. Differentiate with respect to e.",
            near=False,
        ),
    ],
    twists=[twists.one_of(*_WEIGHTS, *_SURCHARGES, *_ONE_SIDED, *_WIDER)],
    hints=[
        "There are three ranges of e: one on the curved piece, and one on each side of it.",
        "Where e is negative, |e| is −e. Write the loss in each range without the absolute value.",
        "Differentiate each formula with respect to e, treating δ as a constant.",
    ],
    explanation="On the curved piece, the slope changes with the residual. On each straight "
    "piece it is constant, so the pull is limited.",
)
