"""Load the heavy libraries that a submission uses before its clock starts."""

import re
from collections.abc import Iterable
from functools import cache

# For each library: how a submission shows that it needs it, and a use that loads its lazy parts.
_LIBRARIES = {
    "pandas": (r"pandas|datasets", "import pandas; pandas.DataFrame({'a': [1]}).describe()"),
    "scipy": (r"scipy", "import scipy.optimize, scipy.stats"),
    "sklearn": (
        r"sklearn",
        "from sklearn import ensemble, linear_model, metrics, model_selection, pipeline\n"
        "linear_model.LinearRegression().fit([[0], [1]], [0, 1])",
    ),
    "sympy": (
        r"sympy",
        "import sympy as s; x = s.Symbol('x'); y = s.IndexedBase('y')\n"
        "s.simplify(s.solve(s.diff(s.Abs(2) * x**2 - x), x)[0] + s.Sum(y[x], (x, 1, 2)).doit())\n"
        "s.integrate(2 * x / s.Symbol('b', positive=True) ** 2, (x, 0, 1))\n"
        "s.Piecewise((x, x > 0), (s.Max(x, 1), True)).subs(x, 1); str(x / 2)",
    ),
    "matplotlib": (
        r"matplotlib|\.plot\b|\.hist\b",
        "import matplotlib.pyplot as p; p.scatter([0], [0]); p.gcf().canvas.draw(); p.close()",
    ),
}


def needed(cells: Iterable[str]) -> list[str]:
    code = "\n".join(cells)
    return [name for name, (sign, _) in _LIBRARIES.items() if re.search(sign, code)]


@cache
def load(name: str) -> None:
    exec(_LIBRARIES[name][1], {})
