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

_COUNTS = (2, 3, 4, 5, 6, 10)
_MORE_ORDINARY_ROWS = [
    Twist(
        f"Then {count} more rows arrive, each with an error of `a`. Give the RMSE of all the rows, "
        "old and new. `n` is still the number of old rows.",
        prepare=f"n = n + {count}",
    )
    for count in _COUNTS
]
_MORE_EXACT_ROWS = [
    Twist(
        f"Then {count} more rows arrive, each with no error. Give the RMSE of all the rows, old and "
        "new. `n` is still the number of old rows.",
        finish=f"answer * sp.sqrt(n / (n + {count}))",
    )
    for count in _COUNTS
]
_LARGER_OUTLIER = [
    Twist(
        f"Then the outlier's error becomes {times} times `b`. Give the new RMSE.",
        prepare=f"b = {times} * b",
    )
    for times in _COUNTS
]

RMSE_WITH_ONE_OUTLIER = Expression(
    "rmse_with_one_outlier",
    title="A formula for one outlier",
    section="How far apart can MAE and RMSE be?",
    explorer="lengths_and_squares",
    level=2,
    prompt="""
        A model predicts $n$ rows. One row is an outlier, with an error of $b$. Each of the other
        rows has an error of $a$. Give the RMSE as a formula in `a`, `b` and `n`.

        These three names are symbols from SymPy, a library for algebra. A symbol is a letter with
        no value, so your answer is a formula and not a number. Combine the symbols as you would
        combine numbers, and use `sp.sqrt` for a square root. For example, you could write
        `sp.sqrt(a + b) / n**2`.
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
                "Your formula has one row too many with an error of a. The outlier is one of the n "
                "rows, so count the other rows again.",
            ),
            "sp.sqrt((n * a**2 + b**2) / (n + 1))",
        ),
        *ways(
            Mistake(
                "rows_miscounted",
                "sp.sqrt((a**2 + b**2) / n)",
                "In your formula, only one row has an error of a. Count how many rows have that error.",
                near=False,
            ),
            "sp.sqrt((a**2 + b**2) / 2)",
            "sp.sqrt((a**2 + (n - 1) * b**2) / n)",
        ),
        shared(
            "misplaced_brackets",
            "sp.sqrt((((n - 1) * a) ** 2 + b**2) / n)",
            "You squared the number of rows together with their error. Square one error first, "
            "and then multiply.",
        ),
        shared(
            "misplaced_brackets",
            "sp.sqrt((n - 1) * a**2 + b**2 / n)",
            "You divided only the last square by the number of rows. Check your brackets.",
        ),
        shared("missing_square", "sp.sqrt(((n - 1) * a + b) / n)"),
    ],
    twists=[twists.one_of(*_MORE_ORDINARY_ROWS, *_MORE_EXACT_ROWS, *_LARGER_OUTLIER)],
    hints=[
        "How many rows have an error of a? What do their squares add up to?",
        "Add the outlier's square. Then take the mean, and then the root.",
    ],
    explanation="""
        Add up the squares, divide by the number of rows, and take the root. If all the errors are
        equal, the result equals the MAE. If only one error is not zero, the result is √n times
        the MAE.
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


_IS_POSSIBLE = (
    "That supplier's two scores are possible. RMSE / MAE has a lower limit and an upper "
    "limit, and it may equal either of them. Compare each supplier's ratio with both "
    "limits."
)

IMPOSSIBLE_SCORES = Choice(
    "impossible_scores",
    title="Find the impossible scores",
    section="How far apart can MAE and RMSE be?",
    explorer="lengths_and_squares",
    level=2,
    pencil=True,
    prompt="""
        Three suppliers, A, B and C, each tested a model on `n` parcels. `maes` and `rmses` list
        the scores that they report, in the order A, B, C. One supplier's pair of scores is
        impossible: no predictions could give both numbers. Which supplier is it?
    """,
    generate=_three_reports,
    solution="""
        ratios = rmses / maes
        impossible = (ratios < 1) | (ratios > np.sqrt(n))  # | means “or”
        "ABC"[np.argmax(impossible)]  # argmax gives the position of the True
    """,
    options=[Option(key, f"supplier {key}", "bounds_misread", _IS_POSSIBLE) for key in "ABC"],
    hints=[
        "Work out RMSE / MAE for each supplier.",
        "What is that ratio when all the errors have the same size? What is it when only "
        "one row has an error?",
    ],
    explanation="RMSE is always between MAE and √n times MAE. A pair of scores outside that range "
    "must contain a mistake.",
)
