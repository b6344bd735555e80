"""What a few numbers say about the errors behind them."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists


def _long_tailed(draw: Draw) -> Givens:
    """Eight residuals. The two largest have opposite signs, so sorting with signs misleads."""
    large = [draw.integer(18, 30), -draw.integer(11, 17)]
    return {"e": draw.shuffled([*draw.near([0] * 6, 1, 9), *large])}


HALF_ARE_WITHIN = Number(
    "half_are_within",
    title="A typical error",
    section="What two numbers can tell you",
    explorer="tail_weight",
    pencil=True,
    prompt="""
        `e` holds the residuals of some deliveries, in minutes. A manager asks for "the typical
        error". Give the median absolute error. With an even number of values, the median is
        halfway between the middle two.
    """,
    generate=_long_tailed,
    solution="np.median(np.abs(e))",
    decimals=1,
    mistakes=[
        shared(
            "mean_for_median",
            "np.mean(np.abs(e))",
            "That is the MAE, which the two large errors pull upwards. Find the middle size instead.",
        ),
        shared("rmse_instead", "np.sqrt(np.mean(e**2))"),
        shared(
            "signed_residuals",
            "np.median(e)",
            "That is the median of the residuals with their signs. The manager asks about their sizes.",
        ),
        Mistake(
            "mad_instead",
            "np.median(np.abs(e - np.median(e)))",
            "That is the median distance from the residuals' own median. The size of an error is "
            "its distance from zero.",
            near=False,
        ),
        shared("not_sorted", "np.mean(np.abs(e)[len(e) // 2 - 1 :][:2])"),
        *(
            Mistake(
                "one_middle_value",
                f"np.sort(np.abs(e))[{place}]",
                "That is only one of the two middle sizes. With an even number of rows, use both.",
            )
            for place in ("len(e) // 2 - 1", "len(e) // 2")
        ),
    ],
    hints=[
        "First remove the signs, with `np.abs`.",
        "`np.sort` puts the sizes in order, so that you can see the middle two.",
    ],
    explanation="Half of the errors are no larger than this, however large the worst errors are.",
)


def _cost(words: str, cost: str) -> Twist:
    return Twist(words, values={"cost": cost}, not_mistakes=("absolute_for_squared", "extra_root"))


def _by_direction(late: int, early: int) -> Twist:
    return _cost(
        f"Each minute late (a positive residual) costs {late}, and each minute early costs {early}.",
        f"np.where(e > 0, {late} * e, -{early} * e)",
    )


def _after_tolerance(free: int) -> Twist:
    return _cost(
        f"The first {free} minutes of each error, early or late, are free. Each further minute "
        f"costs 1, so an error of {free + 2} minutes costs 2.",
        f"np.maximum(np.abs(e) - {free}, 0)",
    )


_LATE_AND_EARLY = [(2, 1), (1, 2), (3, 1), (1, 3), (3, 2), (2, 3), (4, 1), (1, 4), (5, 2), (2, 5)]


def _with_costs(share: str) -> str:
    return f"cost = e**2\nin_order = np.sort(cost)\n{share}"


SHARE_OF_WORST_TWO = Number(
    "share_of_worst_two",
    title="How much do the worst rows matter?",
    section="Plot the residuals",
    explorer="tail_weight",
    pencil=True,
    prompt="""
        `e` holds the residuals of some deliveries, in minutes. Each error has a cost. What share
        of the total cost comes from the two errors that cost most? Answer in percent, from 0
        to 100.
    """,
    sheet_task="The cost of an error, early or late, is its **square**.",
    generate=_long_tailed,
    solution=_with_costs("100 * in_order[-2:].sum() / cost.sum()"),
    decimals=1,
    mistakes=[
        shared("absolute_for_squared", "100 * np.sort(np.abs(e))[-2:].sum() / np.abs(e).sum()"),
        shared(
            "signed_residuals",
            _with_costs("100 * cost[np.argsort(e)[-2:]].sum() / cost.sum()"),
            "You took the two largest positive residuals. A large negative residual has a cost "
            "too, so sort the costs and not the residuals.",
        ),
        Mistake(
            "worst_row_only",
            _with_costs("100 * cost.max() / cost.sum()"),
            "That is the share of the worst row alone. Include the second-worst row too.",
        ),
        Mistake(
            "wrong_end",
            _with_costs("100 * in_order[:2].sum() / cost.sum()"),
            "That is the share of the two rows that cost least. `np.sort` puts the smallest first.",
            near=False,
        ),
        Mistake(
            "other_rows",
            _with_costs("100 * in_order[:-2].sum() / cost.sum()"),
            "That is the share of all the rows except the worst two. Check which rows you kept.",
        ),
        shared(
            "wrong_denominator",
            _with_costs("100 * in_order[-2:].sum() / in_order[:-2].sum()"),
            "You divided by the cost of the other rows. For a share, divide by the cost of all rows.",
        ),
        shared(
            "extra_root",
            _with_costs("100 * np.sqrt(in_order[-2:].sum() / cost.sum())"),
            "You took a square root. The costs are the squares themselves, so no root is needed.",
        ),
        Mistake(
            "share_of_rows",
            "200 / len(e)",
            "That is two rows as a share of all the rows. Compare their costs instead.",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(
            *(_by_direction(late, early) for late, early in _LATE_AND_EARLY),
            *map(_after_tolerance, (2, 3, 4, 5)),
            _cost("Each minute of error, early or late, costs 1.", "np.abs(e)"),
        )
    ],
    hints=[
        "Work out the cost of every error first.",
        "`np.sort` puts values in order, smallest first. The slice `[-2:]` takes the last two.",
    ],
    explanation="A few rows can cause most of the cost, so read those rows first.",
)


def _summary(draw: Draw) -> Givens:
    mae = draw.uniform(4, 12)
    bias_share, ratio = draw.choice(
        [
            (draw.uniform(0.9, 0.97, 2), draw.uniform(1.08, 1.15, 2)),
            (draw.uniform(0.02, 0.1, 2), draw.uniform(2.6, 3.4, 2)),
            (draw.uniform(0.02, 0.1, 2), draw.uniform(1.22, 1.29, 2)),
        ]
    )
    bias = round(draw.choice((-1, 1)) * bias_share * mae, 1)
    return {"mean_residual": bias, "model_mae": mae, "model_rmse": round(ratio * mae, 1)}


FIRST_SUSPECT = Choice(
    "first_suspect",
    title="What do three numbers suggest?",
    section="What two numbers can tell you",
    explorer="tail_weight",
    level=2,
    pencil=True,
    prompt="""
        A model has been scored on 500 deliveries. You are given its mean residual, its MAE and its
        RMSE, in minutes. Which description fits best?
    """,
    generate=_summary,
    solution="""
        if abs(mean_residual) > model_mae / 2:
            description = "bias"
        elif model_rmse > 2 * model_mae:
            description = "tail"
        else:
            description = "neither"
        description
    """,
    options=[
        Option(
            "bias",
            "most of the error is in one direction",
            "bias_misread",
            "If most errors had the same sign, few of them would cancel. Compare the size of the "
            "mean residual with the MAE.",
        ),
        Option(
            "tail",
            "a few very large errors dominate",
            "ratio_misread",
            "RMSE is nearly always above MAE. Work out RMSE / MAE, and compare it with the ratio "
            "for normal errors.",
        ),
        Option(
            "neither",
            "these numbers show no sign of bias, and no sign of a few very large errors",
            "symptom_missed",
            "These numbers do show one of the two problems. Compare the mean residual with the MAE, "
            "and then the RMSE with the MAE.",
        ),
    ],
    hints=[
        "Work out RMSE / MAE. Normal errors with a mean of zero give about 1.25.",
        "When all errors have the same sign, the mean residual has the same size as the MAE.",
    ],
    explanation="""
        A mean residual that is nearly as large as the MAE shows bias. A ratio RMSE / MAE far above
        1.25 shows a tail of large errors. In every case, plot the residuals next.
    """,
)
