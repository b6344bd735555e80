"""Best constants found by calculus."""

from course_utils.bank.lesson_03.derivation_lead_ups import BEFORE_RAMP, BEFORE_WEIGHTS
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Expression, Mistake, Twist, twists
from course_utils.marking.twist import TwistMaker


def _for_each(numbers: tuple[int, ...], words: str, finish: str) -> TwistMaker:
    """A twist for each number, which `words` and `finish` both give as {0}."""
    return twists.one_of(*(Twist(words.format(k), finish=finish.format(k)) for k in numbers))


def _weighted_points(draw: Draw) -> list[dict]:
    return [
        {"n": n, "y": draw.integers(n, 2, 40), "w": draw.shuffled(range(2, 12))[:n]}
        for n in (2, 3, 4, 5)
    ]


WEIGHTED_CONSTANT = Expression(
    "weighted_constant",
    title="Derive: the best constant when rows have weights",
    section="Optional: squared loss, proved",
    explorer="best_constant",
    level=3,
    optional=True,
    lead_up=BEFORE_WEIGHTS,
    prompt=r"""
        Some rows matter more than others, so the loss of row $i$ is multiplied by a positive
        number $w_i$, called its **weight**. The weights do not have to add up to 1.
        Find the constant $c$ that minimises

        $$\sum_{i=1}^{n} w_i (y_i - c)^2$$

        This needs calculus. Work it out on paper, and give a SymPy expression in `w`, `y` and
        `n`. For example,
        $\sum_{i=1}^{n} y_i$ is written `sp.Sum(y[i], (i, 1, n))`.
    """,
    symbols="""
        c = sp.Symbol("c", real=True)
        i, n = sp.symbols("i n", integer=True, positive=True)
        y, w = sp.IndexedBase("y"), sp.IndexedBase("w")
    """,
    points_to_try=_weighted_points,
    solution="""
        total_wy = sp.Sum(w[i] * y[i], (i, 1, n))
        total_w = sp.Sum(w[i], (i, 1, n))
        slope = -2 * (total_wy - c * total_w)
        sp.solve(slope, c)[0]
    """,
    mistakes=[
        Mistake(
            "divided_by_n",
            "sp.Sum(w[i] * y[i], (i, 1, n)) / n",
            "Doubling every weight would double your answer, but it cannot change the best c. "
            "What multiplies c in the slope?",
        ),
        Mistake(
            "weights_assumed_to_total_one",
            "sp.Sum(w[i] * y[i], (i, 1, n))",
            "That is right only if the weights add up to 1. What multiplies c in the slope?",
        ),
        Mistake(
            "weights_ignored",
            "sp.Sum(y[i], (i, 1, n)) / n",
            "That is the ordinary mean. Each row has its own weight, so keep wᵢ inside the sums.",
            near=False,
        ),
        Mistake(
            "weights_squared",
            "sp.Sum(w[i] ** 2 * y[i], (i, 1, n)) / sp.Sum(w[i] ** 2, (i, 1, n))",
            "Your weights are squared. In the loss, only the residual is squared.",
        ),
        Mistake(
            "weights_only_below",
            "sp.Sum(y[i], (i, 1, n)) / sp.Sum(w[i], (i, 1, n))",
            "The top of your fraction has no weights. In the slope, each weight multiplies both "
            "yᵢ and c.",
            near=False,
        ),
        Mistake(
            "divided_by_targets",
            "sp.Sum(w[i] * y[i], (i, 1, n)) / sp.Sum(y[i], (i, 1, n))",
            "That is an average of the weights. The answer should have the units of y.",
            near=False,
        ),
        shared(
            "misplaced_brackets",
            "sp.Sum(w[i] * y[i] / w[i], (i, 1, n))",
            "That is the total of y: you divide inside the sum, where each weight cancels. Do the "
            "two sums first.",
        ),
    ],
    twists=[
        _for_each(
            (1, 2, 3, 4, 5, 6),
            "Every weight is raised by {0}. In the sum, put wᵢ + {0} in place of wᵢ.",
            "answer.replace(w[i], w[i] + {0})",
        ),
        _for_each(
            (2, 3, 4, 5, 6, 8),
            "Each yᵢ is the total wait of {0} customers, and c is the prediction for one customer. "
            "In the sum, put {0}c in place of c.",
            "answer / {0}",
        ),
        _for_each(
            (10, 12, 15, 20, 25, 30),
            "One more row arrives, with the value {0} and the weight 1. Minimise the sum plus "
            "({0} − c)².",
            "weight = sp.Sum(w[i], (i, 1, n))\n(answer * weight + {0}) / (weight + 1)",
        ),
    ],
    hints=[
        "Differentiate one term with respect to c, then add the terms up.",
        "The slope is −2 Σ wᵢ(yᵢ − c). Split that into two sums, and take c out of the second.",
        "Set the slope to zero and solve for c.",
    ],
    explanation="""
        The best c is where the slope is zero, because the second derivative is positive. For
        Σ wᵢ(yᵢ − c)², that is the weighted mean. With equal weights, it is the ordinary mean.
    """,
)


RAMP_CONSTANT = Expression(
    "ramp_constant",
    title="Derive: the best constant when long waits are common",
    section="Optional: absolute loss, proved",
    explorer="skewed_waits",
    level=3,
    optional=True,
    lead_up=BEFORE_RAMP,
    prompt=r"""
        A wait $Y$ lies between 0 and $b$, and longer waits are more common: its density is
        $f(y) = 2y / b^2$ in that range. Find the constant $c$ that minimises $E[\,|Y - c|\,]$, as an
        exact SymPy expression in `b`. This needs calculus, which SymPy can do for you:
        `sp.integrate(y**3, (y, 0, c))` is the area under $y^3$ from 0 to $c$, and
        `sp.solve(c**3 - b, c)` lists the values of $c$ that make $c^3 - b$ zero.
    """,
    symbols='y, c, b = sp.symbols("y c b", positive=True)',
    points_to_try=lambda draw: [{"b": b} for b in (3, 7, draw.integer(10, 60), 0.5)],
    solution="""
        density = 2 * y / b**2
        slope = sp.integrate(density, (y, 0, c)) - sp.integrate(density, (y, c, b))
        sp.solve(slope, c)[0]
    """,
    mistakes=[
        shared(
            "mean_for_median",
            "2 * b / 3",
            "That comes from the mean, which minimises squared loss. Which value minimises absolute "
            "loss?",
        ),
        Mistake(
            "midrange_for_median",
            "b / 2",
            "That comes from the middle of the range, b/2. But only a quarter of the waits are "
            "below b/2. Compare areas.",
            near=False,
        ),
        Mistake(
            "mode_for_median",
            "b",
            "That comes from b, the longest and most common wait. All of the area under the "
            "density lies below b. What share of the area must lie below the median?",
            near=False,
        ),
        shared("missing_root", "b**2 / 2", "You found c². One more step gives c."),
        Mistake(
            "height_for_area",
            "b**2 / 4",
            "You set the height of the density to ½. A probability is an area under the density.",
            near=False,
        ),
        Mistake(
            "density_reversed",
            "b - b / sp.sqrt(2)",
            "That would be right if short waits were the common ones. This density rises.",
        ),
        Mistake(
            "score_for_constant",
            "b * (2 - sp.sqrt(2)) / 3",
            "That comes from the lowest value of E[|Y − c|]. Which c gives that value?",
            near=False,
        ),
    ],
    twists=[
        _for_each(
            (2, 3, 5, 10),
            "Everyone also spends {0} minutes paying. Give the best constant for the whole visit, "
            "Y + {0}.",
            "answer + {0}",
        ),
        _for_each(
            (3, 4, 5, 6),
            "A new system divides every wait by {0}. Give the best constant for the new wait, "
            "Y / {0}.",
            "answer / {0}",
        ),
        _for_each(
            (4, 5, 10, 15),
            "On Mondays the longest wait is b + {0}, which takes the place of b in the range and "
            "in the density. Give the best constant for Mondays.",
            "answer.subs(b, b + {0})",
        ),
        _for_each(
            (5, 10, 15, 20),
            "A customer has paid for b + {0} minutes of parking. Give the best constant for the "
            "time that is left after the wait, b + {0} − Y.",
            "b + {0} - answer",
        ),
    ],
    hints=[
        "The best constant has half of the area on each side.",
        "The area below c is `sp.integrate(2 * y / b**2, (y, 0, c))`.",
    ],
    explanation="""
        Absolute loss finds the median. For Y, the area below c is c²/b², which is ½ at b/√2, about
        0.71 b. The mean of Y is lower, at about 0.67 b, because this time the tail is on the left.
    """,
)
