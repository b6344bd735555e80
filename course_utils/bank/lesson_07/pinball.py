"""Pinball loss: writing it, and why it finds a quantile."""

from dataclasses import replace

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Expression,
    Function,
    Mistake,
    Twist,
    prediction_cases,
    twists,
)

_SIDES_SWAPPED = (
    "The two weights are in each other's places. Which sign does y − ŷ have when the forecast is "
    "too low, and which weight goes with that?"
)


def _pinball_cases(draw: Draw) -> list[Case]:
    quantiles = [0.9, 0.25, 0.7, 0.1, 0.95, 0.35, 0.6, 0.05, 0.5, 0.75, 0.3, 0.15, 0.85]
    cases = [(*case, q) for case, q in zip(prediction_cases(draw), quantiles, strict=True)]
    # Misses smaller than q show whether the sides change at zero.
    return [*cases, ([4, 7, 9], [3.75, 7.5, 8.5], 0.9)]


_LOSS = "np.maximum(q * e, (q - 1) * e)"


# In terms of the residuals `e` and the quantile `q`.
_SLIPS = [
    Mistake("sides_swapped", "np.mean(np.where(e >= 0, 1 - q, q) * abs(e))", _SIDES_SWAPPED),
    shared(
        "signed_residuals",
        "np.mean(np.where(e >= 0, q, 1 - q) * e)",
        "Rows that were forecast too high get a negative loss, and cancel the others.",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.where(e >= 0, 1 - q, q) * -e)",
        "Some rows get a negative loss. Look also at which way round you subtract.",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.where(e >= 0, 1 - q, q) * e)",
        "Some rows get a negative loss, and the two weights are in each other's places.",
    ),
    shared(
        "signed_residuals",
        "np.mean(np.maximum(q * e, (1 - q) * e))",
        "When e is negative, both terms in your maximum are negative. A loss never is.",
    ),
    shared(
        "signed_residuals",
        "np.mean(q * e)",
        "This is q times the mean residual: the signs stay in, and there is only one weight.",
    ),
    shared("abs_of_mean", "abs(np.mean(np.where(e >= 0, q, 1 - q) * e))"),
    Mistake(
        "loss_of_mean",
        "max(q * e.mean(), (q - 1) * e.mean())",
        "You averaged the residuals first and charged for that one number. Charge each row.",
        near=False,
    ),
    Mistake(
        "min_for_max",
        "np.mean(np.minimum(q * e, (q - 1) * e))",
        "Every row's loss is negative. Of the two terms, you keep the one for the other side.",
    ),
    Mistake(
        "sign_lost_too_early",
        "np.mean(max(q, 1 - q) * abs(e))",
        "Every row gets the larger weight. Once the sign is gone, the sides can't be told apart.",
        near=False,
    ),
    Mistake(
        "one_weight",
        "np.mean(q * abs(e))",
        "Every row gets the weight q. Was the sign dropped before you tested it?",
        near=False,
    ),
    Mistake(
        "one_weight", "np.mean((1 - q) * abs(e))", "Every row gets the weight 1 − q.", near=False
    ),
    shared(
        "one_side_only",
        "np.mean(q * np.maximum(e, 0))",
        "Only shortfalls are charged. A forecast that is too high loses something too.",
    ),
    shared(
        "one_side_only",
        "np.mean((1 - q) * np.maximum(-e, 0))",
        "Only surpluses are charged. A forecast that is too low loses something too.",
    ),
    Mistake(
        "one_side_unweighted",
        "np.mean(np.where(e >= 0, q, 1) * abs(e))",
        "Shortfalls are right, but surpluses are charged in full, with no weight.",
    ),
    Mistake(
        "one_side_unweighted",
        "np.mean(np.where(e >= 0, 1, 1 - q) * abs(e))",
        "Surpluses are right, but shortfalls are charged in full, with no weight.",
    ),
    shared(
        "mae_instead",
        "np.mean(abs(e))",
        "This is MAE. Either there are no weights, or every row gets both, and they add up to 1.",
    ),
    Mistake(
        "parameter_ignored",
        "np.mean(abs(e)) / 2",
        "This is half of MAE, whatever `quantile` is. Each row should get just one of the weights.",
        near=False,
    ),
    Mistake(
        "parameter_ignored",
        "np.mean(np.where(e >= 0, 0.8, 0.2) * abs(e))",
        "This is right only for q = 0.8. Are the weights typed into the code?",
    ),
    Mistake(
        "cost_for_loss",
        "np.mean(np.where(e >= 0, q / (1 - q), 1) * abs(e))",
        "The weights are in the right ratio, but they should add up to 1.",
    ),
    Mistake(
        "cost_for_loss",
        "np.mean(np.where(e >= 0, 4, 1) * abs(e))",
        "This is a cost at 4 to 1, whatever `quantile` is.",
    ),
    Mistake(
        "quantile_as_percent",
        "np.mean(np.where(e >= 0, q / 100, 1 - q / 100) * abs(e))",
        "You divide `quantile` by 100, but it is already a fraction.",
    ),
    shared(
        "misplaced_brackets",
        "np.mean(np.where(e >= 0, q * abs(e), 1 - q * abs(e)))",
        "For a surplus, Python multiplies before it subtracts from 1.",
    ),
    shared(
        "misplaced_brackets",
        "np.mean(np.maximum(q * e, q - 1 * e))",
        "For a surplus, Python multiplies before it subtracts from q.",
    ),
    Mistake(
        "wrong_threshold",
        "np.mean(np.where(e >= q, q, 1 - q) * abs(e))",
        "You compare the residual with q. The quantile is a weight, not the place where sides change.",
    ),
    shared("squared_for_absolute", "np.mean(np.where(e >= 0, q, 1 - q) * e**2)"),
    shared("sum_for_mean", f"np.sum({_LOSS})"),
    shared("median_for_mean", f"np.median({_LOSS})"),
    shared(
        "max_for_mean",
        f"np.max({_LOSS})",
        "This is the worst row's loss. `np.max` gives one number, and `np.maximum` one for each row.",
    ),
    Mistake(
        "sides_averaged_apart",
        "q * e[e >= 0].sum() / (e >= 0).sum() - (1 - q) * e[e < 0].sum() / (e < 0).sum()",
        "Each side is averaged over its own rows. How many rows does the whole mean have?",
    ),
    Mistake(
        "sides_averaged_apart",
        "q * e[e > 0].sum() / (e > 0).sum() - (1 - q) * e[e <= 0].sum() / (e <= 0).sum()",
        "Shortfalls and surpluses are averaged separately. All the rows belong in one mean.",
    ),
    shared("returns_inside_loop", f"{_LOSS}[0] / len(e)"),
    shared("last_row_only", f"{_LOSS}[-1] / len(e)"),
    *(
        Mistake(
            "quantile_of_errors",
            f"np.quantile({errors}, q)",
            "This is a quantile of the errors. Here q is a weight, and nothing is sorted.",
            near=False,
        )
        for errors in ("e", "abs(e)")
    ),
]

PINBALL = Function(
    "pinball",
    title="Write pinball loss",
    section="Pinball loss",
    explorer="cost_ratio",
    level=2,
    prompt="""
        Write a function that returns the mean pinball loss. A row loses $q$ for each unit by
        which its prediction is too low, and $1 - q$ for each unit by which it is too high.
        `quantile` is $q$, a fraction between 0 and 1, and the other arguments are NumPy arrays.
    """,
    parameters="y_true, y_pred, quantile",
    example=([3, 5, 10], [4, 5, 6], 0.8),
    cases=_pinball_cases,
    solution="""
        e = y_true - y_pred
        weight = np.where(e >= 0, quantile, 1 - quantile)
        np.mean(weight * np.abs(e))
    """,
    mistakes=[
        replace(slip, formula=f"e, q = y_true - y_pred, quantile\n{slip.formula}")
        for slip in _SLIPS
    ],
    twists=[
        twists.missing_code("y_true", "y_pred"),
        twists.trial_rows("y_true", "y_pred"),
        twists.entered_twice("y_true", "y_pred"),
        twists.capped("y_pred", (20, 25, 30, 40)),
        twists.shifted(
            ["y_pred"],
            "Every prediction includes a safety margin of {0}. Take it off first.",
            (2, 3, 4, 5),
        ),
    ],
    hints=[
        "Start with the residuals. Their signs say which weight each row gets.",
        "`np.where(condition, a, b)` chooses between two values, row by row.",
        "Multiply each row's weight by the size of its miss, and then average.",
    ],
    explanation="The sign picks the weight, and the size is what gets charged. At 0.5 it is MAE / 2.",
)


_OTHER_SLOPES = [
    twists.one_of(
        *(
            Twist(
                f"Take q from the costs, which are {short} dollars for a unit short and {spare} "
                "for a unit spare. Your answer then has no `q` in it.",
                prepare=f"q = sp.Rational({short}, {short + spare})",
            )
            for short, spare in ((3, 2), (7, 3), (2, 6), (9, 3), (2, 8), (17, 3))
        )
    ),
    twists.one_of(
        *(
            Twist(
                f"Storage is charged too: {rate} × c is added to the mean loss. Give the slope of the sum.",
                finish=f"answer + {rate}",
            )
            for rate in (0.05, 0.1, 0.15, 0.2, 0.25)
        )
    ),
    twists.one_of(
        *(
            Twist(
                f"There are {rows} rows. Give the slope of their total loss, in place of the mean.",
                finish=f"{rows} * answer",
            )
            for rows in (20, 30, 40, 50, 60)
        )
    ),
    twists.one_of(
        *(
            Twist(
                f"Let `F` stand for the number of values below c, out of {rows}, in place of the fraction.",
                prepare=f"F = F / {rows}",
            )
            for rows in (12, 24, 25, 80, 200)
        )
    ),
]

PINBALL_SLOPE = Expression(
    "pinball_slope",
    title="Why pinball loss finds the quantile",
    section="When one side costs more",
    explorer="cost_ratio",
    level=3,
    prompt="""
        Every row gets the same forecast $c$. A fraction $F$ of the actual values lies below
        $c$, and the rest lie above it. Give the slope of the mean pinball loss at quantile $q$:
        how much it changes for each unit that $c$ rises, while $c$ passes no actual value. The
        symbols are `q` and `F`.
    """,
    symbols='q, F = sp.symbols("q F", positive=True)',
    points_to_try=lambda draw: [
        {"q": draw.uniform(0.05, 0.95, 2), "F": draw.uniform(0.05, 0.95, 2)} for _ in range(6)
    ],
    solution="(1 - q) * F - q * (1 - F)",
    mistakes=[
        shared("wrong_sign", "q - F", "That is the change when c falls. Here it rises."),
        Mistake("sides_swapped", "q * F - (1 - q) * (1 - F)", _SIDES_SWAPPED),
        Mistake(
            "shares_swapped",
            "(1 - q) * (1 - F) - q * F",
            "The rows below c are the ones with a surplus. What fraction are they?",
        ),
        *(
            Mistake(
                "both_sides_grow",
                total,
                "In your answer every row gets worse. Raising c brings it closer to some of them.",
                near=False,
            )
            for total in ("(1 - q) * F + q * (1 - F)", "q * F + (1 - q) * (1 - F)")
        ),
        shared("one_side_only", "(1 - q) * F", "The surpluses do grow. What of the shortfalls?"),
        shared("one_side_only", "-q * (1 - F)", "The shortfalls do shrink. What of the surpluses?"),
        shared("mae_instead", "2 * F - 1", "That is the slope of MAE, with no weights."),
        Mistake(
            "shares_ignored",
            "1 - 2 * q",
            "That counts one row on each side. What fraction of the rows is on each?",
            near=False,
        ),
    ],
    twists=_OTHER_SLOPES,
    hints=[
        "Take one row below c, and one above. What does a rise of 1 do to the loss of each?",
        "Weight those two changes by the fraction of the rows that has each.",
    ],
    explanation="""
        The slope of the mean pinball loss simplifies to F − q. The loss falls while less than q of
        the values lie below c, and rises once more do, so it is lowest at the q quantile.
    """,
)
