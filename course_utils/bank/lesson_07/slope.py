"""Why pinball loss is lowest at a quantile."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Expression, LeadUp, Mistake, Twist, twists

_COSTS = ((3, 2), (7, 3), (2, 6), (9, 3), (2, 8), (17, 3), (4, 6), (8, 2), (3, 7), (5, 3), (3, 5))

_QUANTILE_FROM_COSTS = twists.one_of(
    *(
        Twist(
            f"Work out q from the costs. One unit too few costs {shortfall} dollars, and one unit too "
            f"many costs {surplus} dollars. Your answer then has no `q` in it.",
            prepare=f"q = sp.Rational({shortfall}, {shortfall + surplus})",
        )
        for shortfall, surplus in _COSTS
    )
)

_STORAGE = twists.one_of(
    *(
        Twist(
            f"Storage has a cost too, so {rate} × c is added to the mean loss. Give the slope of "
            "that sum.",
            finish=f"answer + {rate}",
        )
        for rate in (0.02, 0.04, 0.05, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25)
    )
)

_CHANGES = """\
change_below = 2  # one more unused bike, at 2 dollars
change_above = -9  # one missing bike fewer, at 9 dollars"""

_SLOPE_OF_A_COST = LeadUp(
    problem=r"""
        Five days have a demand of 10, 20, 30, 40 and 50, and the forecast is 25 every day. How much
        does MAE change if the forecast rises by 1? This change is the *slope* of MAE.

        Two of the five values are below the forecast, and each of their errors grows by 1. Three are
        above it, and each of their errors shrinks by 1. Multiply each change by the fraction of the
        rows that have it, and add: $\frac{2}{5} \times 1 + \frac{3}{5} \times (-1) = -0.2$. The code
        checks this.
    """,
    code="""
        y = np.array([10, 20, 30, 40, 50])
        mae_at_25 = np.mean(np.abs(y - 25))
        mae_at_26 = np.mean(np.abs(y - 26))
        print(f"MAE changes by {mae_at_26 - mae_at_25:.1f}")
    """,
    partly_worked=Expression(
        "dock_cost_slope",
        title="The slope of a cost",
        section="Asymmetric costs",
        explorer="cost_ratio",
        prompt="""
            A dock gets the same number of bikes every day. A missing bike costs 9 dollars, and an
            unused bike costs 2 dollars. On a fraction $F$ of the days, the demand is below the number
            of bikes. On the other days it is above. How much does the mean cost per day change if
            the dock gets one more bike?

            The cell makes `F` a SymPy symbol, which is a letter with no value. Write your answer as
            ordinary arithmetic with `F` in it. The change for each kind of day is already there.
        """,
        symbols='F = sp.Symbol("F", positive=True)',
        points_to_try=lambda draw: [{"F": share} for share in draw.uniforms(5, 0.05, 0.95, 2)],
        begun=_CHANGES,
        solution=f"{_CHANGES}\nF * change_below + (1 - F) * change_above",
        mistakes=[
            Mistake(
                "shares_swapped",
                "2 * (1 - F) - 9 * F",
                "The two fractions are swapped. F is the fraction of the days whose demand is below "
                "the number of bikes.",
            ),
            Mistake(
                "both_sides_grow",
                "2 * F + 9 * (1 - F)",
                "In your answer, the cost rises on both kinds of day. `change_above` is already "
                "negative, so check your signs.",
                near=False,
            ),
            Mistake(
                "shares_ignored",
                "2 - 9",
                "That counts one day of each kind. Multiply each change by its fraction of the days.",
                near=False,
            ),
        ],
        hints=[
            "If the demand is below on a fraction F of the days, it is above on a fraction 1 − F.",
            "Multiply each change by its fraction of the days, and add the two results.",
        ],
        explanation="The slope is 11F − 9. It is zero at F = 9/11, the quantile that these costs give.",
    ),
)

PINBALL_SLOPE = Expression(
    "pinball_slope",
    title="Why pinball loss is lowest at the quantile",
    section="Pinball loss",
    explorer="cost_ratio",
    level=3,
    prompt="""
        Every row gets the same forecast $c$. A fraction $F$ of the actual values is below $c$, and
        the other values are above $c$. Give the slope of the mean pinball loss at quantile $q$. The
        slope is the change in the mean loss when $c$ rises by one unit. Assume that $c$ does not
        pass any actual value as it rises. The symbols are `q` and `F`.
    """,
    lead_up=_SLOPE_OF_A_COST,
    symbols='q, F = sp.symbols("q F", positive=True)',
    points_to_try=lambda draw: [
        {"q": draw.uniform(0.05, 0.95, 2), "F": draw.uniform(0.05, 0.95, 2)} for _ in range(6)
    ],
    solution="(1 - q) * F - q * (1 - F)",
    mistakes=[
        shared(
            "wrong_sign",
            "q - F",
            "That is the change when c falls. Here c rises, so check which rows get a larger loss.",
        ),
        Mistake(
            "sides_swapped",
            "q * F - (1 - q) * (1 - F)",
            "The two weights are swapped. A row below c has a surplus. Which weight does a surplus get?",
        ),
        Mistake(
            "shares_swapped",
            "(1 - q) * (1 - F) - q * F",
            "The two fractions are swapped. The rows below c have a surplus. What fraction of the rows "
            "are they?",
        ),
        *(
            Mistake(
                "both_sides_grow",
                total,
                "In your answer, the loss of every row grows. But a higher c is closer to the rows "
                "above it, so check the sign of their change.",
                near=False,
            )
            for total in ("(1 - q) * F + q * (1 - F)", "q * F + (1 - q) * (1 - F)")
        ),
        shared(
            "one_side_only",
            "(1 - q) * F",
            "That is the change for the rows below c. Add the change for the rows above c.",
        ),
        shared(
            "one_side_only",
            "-q * (1 - F)",
            "That is the change for the rows above c. Add the change for the rows below c.",
        ),
        shared(
            "mae_instead",
            "2 * F - 1",
            "That is the slope of MAE. Give each of the two directions its pinball weight.",
        ),
        Mistake(
            "shares_ignored",
            "1 - 2 * q",
            "That counts one row on each side of c. Multiply each change by its fraction of the rows.",
            near=False,
        ),
    ],
    twists=[_QUANTILE_FROM_COSTS, _STORAGE],
    hints=[
        "Take one row below c, and one row above c. If c rises by 1, how does the loss of each change?",
        "Multiply each of those two changes by its fraction of the rows, and add the results.",
    ],
    explanation="""
        The slope of the mean pinball loss simplifies to F − q. While F is less than q, the slope is
        negative, so raising c lowers the loss. When F is more than q, raising c increases the loss.
        So the pinball loss is lowest at the q quantile.
    """,
)
