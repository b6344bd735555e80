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
        f"Lateness is charged as well: add {k}e to the loss, whatever the sign of e. {_CHANGED}",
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
        f"The changeover is widened: put {k}δ in place of every δ in the loss. {_CHANGED}",
        prepare=f"delta = {k} * delta",
    )
    for k in (1.5, 2, 2.5)
]
_OFFSET = [
    Twist(
        f"The timers are out: put (e {shown} {k}) in place of every e in the loss. {_CHANGED}",
        prepare=f"e = e {sign} {k}",
    )
    for shown, sign in (("−", "-"), ("+", "+"))
    for k in (1, 2)
]

HUBER_SLOPE = Expression(
    "huber_slope",
    title="Derive the slope",
    section="Why the pieces fit",
    explorer="huber_threshold",
    level=2,
    optional=True,
    prompt=r"""
        Huber loss is $\frac12 e^2$ for $|e| \le \delta$, and $\delta(|e| - \frac12\delta)$
        beyond. Give its slope $dL_\delta/de$ as one SymPy expression in `e` and `delta` that is
        right for every residual, positive or negative. Work it out yourself or with `sp.diff`.
        `sp.Piecewise((a, test), (b, True))` is `a` where the test holds, and `b` elsewhere.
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
            "Your slope is capped on the positive side only. What happens below −δ?",
        ),
        Mistake(
            "signed_threshold",
            "sp.Max(e, -delta)",
            "Your slope is capped on the negative side only. What happens above δ?",
        ),
        shared(
            "sign_dropped",
            "sp.Min(sp.Abs(e), delta)",
            "That is the size of the slope. To the left of zero, the loss runs downhill.",
        ),
        shared(
            "sign_dropped",
            _slope("sp.Abs(e)", "delta * sp.sign(e)"),
            "Between −δ and 0 your slope is positive, but the loss runs downhill there.",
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
            "Beyond δ your slope is zero. A large miss still pulls, only no harder.",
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
            "The two slopes are in each other's places.",
            near=False,
        ),
        Mistake("curved_piece_only", "e", "That is right only while |e| is within δ.", near=False),
        Mistake(
            "straight_piece_only", "delta * sp.sign(e)", "That is right only beyond δ.", near=False
        ),
        Mistake(
            "not_differentiated",
            _slope("e**2 / 2", "delta * (sp.Abs(e) - delta / 2)"),
            "That is the loss itself, not its slope.",
            near=False,
        ),
        Mistake(
            "differentiated_twice",
            _slope("1", "0"),
            "That is the second derivative: the slope of the slope.",
            near=False,
        ),
        Mistake(
            "wrong_variable",
            _slope("0", "sp.Abs(e) - delta"),
            "That is the derivative with respect to δ. The residual is what varies.",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(*family) for family in (_WEIGHTS, _SURCHARGES, _ONE_SIDED, _WIDER, _OFFSET)
    ],
    hints=[
        "There are three stretches: below −δ, between −δ and δ, and above δ.",
        "Where e is negative, |e| is −e. Write the loss on each stretch without the bars.",
        "Differentiate each with respect to e, treating δ as a constant.",
    ],
    explanation="The slope is the residual clipped to ±δ, so no row can pull harder than δ.",
)
