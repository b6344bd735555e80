"""The worked and the partly worked problem before each derivation."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Expression, LeadUp, Mistake


def _penalty_points(draw: Draw) -> list[dict]:
    return [{"n": n, "y": draw.integers(n, 2, 40), "k": draw.integer(2, 9)} for n in (2, 3, 4, 5)]


_PENALTY_SLOPE = "total = sp.Sum(y[i], (i, 1, n))\nslope = -2 * (total - n * c) + 2 * k * c"

BEFORE_WEIGHTS = LeadUp(
    problem=r"""
        *The rest of this sheet is optional. It needs calculus, and the lesson's optional sections.*

        Customer $i$ has $x_i$ people ahead, and a model predicts the wait $c\,x_i$. Which $c$
        minimises $\sum (y_i - c\,x_i)^2$?

        1. Differentiate one term with respect to $c$. The derivative of $(\ldots)^2$ is
           $2(\ldots)$ times the derivative of the inside, which is $-x_i$. This gives
           $-2x_i(y_i - c\,x_i)$.
        2. Add up the terms, and split the sum in two. $c$ is the same in every term, so it can go
           in front of the second sum. The slope is $-2\left(\sum x_i y_i - c \sum x_i^2\right)$.
        3. Set the slope to zero and solve: $c = \sum x_i y_i \,/\, \sum x_i^2$.

        SymPy can do step 3. `sp.Sum(x[i], (i, 1, n))` means $\sum_{i=1}^{n} x_i$, and
        `sp.solve(slope, c)` lists the values of $c$ that make `slope` zero.
    """,
    code="""
        import sympy as sp

        c, i, n = sp.symbols("c i n")
        x = sp.IndexedBase("x")  # a symbol that takes an index, as in x[i]
        y = sp.IndexedBase("y")

        total_xy = sp.Sum(x[i] * y[i], (i, 1, n))
        total_xx = sp.Sum(x[i] ** 2, (i, 1, n))
        slope = -2 * (total_xy - c * total_xx)
        print(sp.solve(slope, c)[0])
    """,
    partly_worked=Expression(
        "penalised_constant",
        title="A penalty for a large prediction",
        section="Optional: squared loss, proved",
        explorer="best_constant",
        level=2,
        optional=True,
        prompt=r"""
            Find the constant $c$ that minimises $\sum_{i=1}^{n} (y_i - c)^2 + k\,c^2$, where $k$ is
            a positive number. The term $k\,c^2$ is outside the sum. The slope is already written
            for you. Give a SymPy expression in `y`, `n` and `k`.
        """,
        symbols="""
            c, k = sp.symbols("c k", real=True)
            i, n = sp.symbols("i n", integer=True, positive=True)
            y = sp.IndexedBase("y")
        """,
        points_to_try=_penalty_points,
        begun=_PENALTY_SLOPE,
        solution=f"{_PENALTY_SLOPE}\nsp.solve(slope, c)[0]",
        mistakes=[
            Mistake(
                "penalty_ignored",
                "sp.Sum(y[i], (i, 1, n)) / n",
                "That is the mean, which is best only when k is 0. Solve with the whole slope.",
                near=False,
            )
        ],
        hints=[
            "The best c makes the slope zero.",
            "`sp.solve(slope, c)` gives a list. Take its first entry.",
        ],
        explanation="The penalty pulls c from the mean towards 0. A larger k pulls it further.",
    ),
)

_AREA_BELOW = "density = 1 / (2 * sp.sqrt(b * y))\narea_below = sp.integrate(density, (y, 0, c))"

BEFORE_RAMP = LeadUp(
    problem=r"""
        *This is optional, and needs the lesson's optional sections.*

        A wait $Y$ is between 0 and 10 minutes, with the density $f(y) = 3y^2 / 1000$. Which
        constant $c$ minimises the expected absolute error, $E[\,|Y - c|\,]$?

        1. Absolute loss finds the median. So the probability of a wait below $c$ must be ½.
        2. That probability is the area under the density from 0 to $c$. In SymPy, this integral is
           `sp.integrate(density, (y, 0, c))`. It gives $c^3 / 1000$.
        3. Solve $c^3 / 1000 = \tfrac12$. `sp.solve` finds where an expression is zero, so we give it
           2 × area − 1, which is zero when the area is ½.
    """,
    code="""
        import sympy as sp

        y, c = sp.symbols("y c", positive=True)
        density = 3 * y**2 / 1000
        area_below = sp.integrate(density, (y, 0, c))
        median = sp.solve(2 * area_below - 1, c)[0]
        print(f"The area is {area_below}, and the median is {float(median):.2f}")
    """,
    partly_worked=Expression(
        "falling_density_constant",
        title="The best constant when short waits are common",
        section="Optional: absolute loss, proved",
        explorer="skewed_waits",
        level=2,
        optional=True,
        prompt=r"""
            A wait $Y$ is between 0 and $b$, with the density $f(y) = 1 / (2\sqrt{b\,y})$. Find the
            constant $c$ that minimises $E[\,|Y - c|\,]$, as a SymPy expression in `b`. The area below $c$
            is already written for you.
        """,
        symbols='y, c, b = sp.symbols("y c b", positive=True)',
        points_to_try=lambda draw: [{"b": b} for b in (3, 7, draw.integer(10, 60))],
        begun=_AREA_BELOW,
        solution=f"{_AREA_BELOW}\nsp.solve(2 * area_below - 1, c)[0]",
        mistakes=[
            shared(
                "mean_for_median",
                "b / 3",
                "That is the mean, which minimises squared loss. Use the area below c.",
            ),
            Mistake(
                "midrange_for_median",
                "b / 2",
                "That is the middle of the range. More than half of the area is below it.",
                near=False,
            ),
        ],
        hints=[
            "The area below the best c is ½.",
            "Give `sp.solve` an expression that is zero when the area is ½.",
        ],
        explanation="The median is b/4. The mean, b/3, is higher because the tail is on the right.",
    ),
)
