"""How far apart MAE and RMSE can be."""

import math

from course_utils.bank.families import ways
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Choice,
    Draw,
    Expression,
    Givens,
    Mistake,
    Option,
    Twist,
    twists,
)

_ONE_OUTLIER_TWISTS = [
    [
        Twist(
            f"Then {count} more rows arrive, and each is missed by `a`. Give the RMSE of all the "
            "rows, old and new.",
            prepare=f"n = n + {count}",
        )
        for count in (2, 3, 5, 10)
    ],
    [
        Twist(
            f"Then {count} more rows arrive, and each is predicted exactly. Give the RMSE of all "
            "the rows, old and new.",
            finish=f"answer * sp.sqrt(n / (n + {count}))",
        )
        for count in (2, 3, 5, 10)
    ],
    [
        Twist(
            f"Then the miss of `b` is found to be {times} times as large as was thought. Give the "
            "corrected RMSE.",
            prepare=f"b = {times} * b",
        )
        for times in (2, 3, 4, 5)
    ],
    [
        Twist(
            f"Then each miss of `a` grows by {more}, and the miss of `b` stays as it is. Give the "
            "new RMSE.",
            prepare=f"a = a + {more}",
        )
        for more in (1, 2, 3, 4)
    ],
]

RMSE_WITH_ONE_OUTLIER = Expression(
    "rmse_with_one_outlier",
    title="A formula for one outlier",
    section="How far apart can MAE and RMSE be?",
    explorer="lengths_and_squares",
    level=2,
    prompt="""
        A model predicts $n$ rows. It misses one of them by $b$, and each of the others by
        $a$. Give its RMSE as a formula in `a`, `b` and `n`.

        These three are symbols from SymPy, a library for algebra. Combine them as you would
        numbers, and use `sp.sqrt` for a root: for example, `sp.sqrt(a + b) / n**2`.
    """,
    symbols='a, b, n = sp.symbols("a b n", positive=True)',
    points_to_try=lambda draw: [
        {"a": draw.uniform(0.5, 4), "b": draw.uniform(5, 40), "n": n} for n in (3, 4, 7, 12, 50)
    ],
    solution="sp.sqrt(((n - 1) * a**2 + b**2) / n)",
    mistakes=[
        shared("missing_root", "((n - 1) * a**2 + b**2) / n", near=False),
        shared("misplaced_root", "sp.sqrt((n - 1) * a**2 + b**2) / n"),
        shared("sum_for_mean", "sp.sqrt((n - 1) * a**2 + b**2)"),
        shared("mae_instead", "((n - 1) * a + b) / n"),
        shared("n_minus_one", "sp.sqrt(((n - 1) * a**2 + b**2) / (n - 1))"),
        *ways(
            Mistake(
                "rows_miscounted",
                "sp.sqrt((n * a**2 + b**2) / n)",
                "Count again. How many rows miss by a, and how many are there in all?",
            ),
            "sp.sqrt((n * a**2 + b**2) / (n + 1))",
        ),
        *ways(
            Mistake(
                "rows_miscounted",
                "sp.sqrt((a**2 + b**2) / n)",
                "Only one row misses by a in your formula. How many really do?",
                near=False,
            ),
            "sp.sqrt((a**2 + b**2) / 2)",
            "sp.sqrt((a**2 + (n - 1) * b**2) / n)",
        ),
        shared(
            "misplaced_brackets",
            "sp.sqrt((((n - 1) * a) ** 2 + b**2) / n)",
            "The number of rows gets squared along with their miss.",
        ),
        shared(
            "misplaced_brackets",
            "sp.sqrt((n - 1) * a**2 + b**2 / n)",
            "Only the last square is divided by n.",
        ),
        shared("missing_square", "sp.sqrt(((n - 1) * a + b) / n)"),
    ],
    twists=[twists.one_of(*alike) for alike in _ONE_OUTLIER_TWISTS],
    hints=[
        "How many rows miss by a, and what do their squares add up to?",
        "Add the outlier's square. Then take the mean, and then the root.",
    ],
    explanation="""
        Add up the squares, divide by the number of rows, and take the root. If all n misses are
        equal, that gives the MAE. If only one is not zero, it gives √n times the MAE.
    """,
)


def _three_reports(draw: Draw) -> Givens:
    n = draw.choice((4, 9, 16, 25))
    limit = math.sqrt(n)
    impossible = draw.choice((draw.uniform(0.7, 0.9, 2), limit * draw.uniform(1.1, 1.3, 2)))
    ratios = draw.shuffled([impossible, draw.choice((1, 1.25)), limit * draw.uniform(0.8, 0.95, 2)])
    maes = draw.shuffled(range(2, 10))[:3]
    rmses = [round(ratio * mae, 1) for ratio, mae in zip(ratios, maes, strict=True)]
    return {"n": n, "maes": maes, "rmses": rmses}


def _out_of_order(draw: Draw, _: Givens) -> Twist:
    name, order = draw.choice(("maes", "rmses")), draw.choice(("ACB", "BAC", "BCA", "CAB", "CBA"))
    return Twist(
        f"`{name}` was copied out in the order {', '.join(order)}. Put it back in order first.",
        f"{name} = {name}[{['ABC'.index(key) for key in order]}]",
        f"{name} = {name}[{[order.index(key) for key in 'ABC']}]",
    )


_NOT_FINISHED = (
    Twist(
        "The suppliers forgot the last step, so `rmses` holds their MSEs. Finish the job first.",
        "rmses = np.round(rmses**2, 2)",
        "rmses = np.sqrt(rmses)",
    ),
    Twist(
        "The suppliers forgot to divide, so `maes` holds the totals of their absolute errors. "
        "Finish the job first.",
        "maes = maes * n",
        "maes = maes / n",
    ),
)
_IS_POSSIBLE = (
    "Some misses do give that pair. RMSE / MAE has a floor and a ceiling, and may touch either."
)

IMPOSSIBLE_SCORES = Choice(
    "impossible_scores",
    title="Spot the impossible scores",
    section="How far apart can MAE and RMSE be?",
    explorer="lengths_and_squares",
    level=3,
    pencil=True,
    prompt="""
        Three suppliers, A, B and C, each tested a model on `n` parcels. `maes` and `rmses` list
        the scores that they claim. No set of predictions could give one supplier's pair of
        scores. Whose is it?
    """,
    generate=_three_reports,
    solution="""
        ratios = rmses / maes
        beyond_the_bounds = np.maximum(1 - ratios, ratios - np.sqrt(n))
        "ABC"[np.argmax(beyond_the_bounds)]
    """,
    options=[Option(key, f"supplier {key}", "bounds_misread", _IS_POSSIBLE) for key in "ABC"],
    twists=[
        _out_of_order,
        twists.one_of(*_NOT_FINISHED),
        twists.shifted(
            ["maes"], "Every MAE was copied out {0} too high. Correct them first.", (1, 2, 3, 4)
        ),
        twists.shifted(
            ["rmses"], "Every RMSE was copied out {0} too high. Correct them first.", (2, 3, 4, 5)
        ),
    ],
    hints=[
        "Work out RMSE / MAE for each supplier.",
        "What is that ratio when all misses are equal? And when one row holds all the error?",
    ],
    explanation="RMSE lies between MAE and √n times MAE. A pair outside that range is a slip.",
)
