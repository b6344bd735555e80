"""What a few numbers say about the misses behind them."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists


def _long_tailed(draw: Draw) -> Givens:
    """Eight residuals. The two largest have opposite signs, so sorting with signs misleads."""
    large = [draw.integer(18, 30), -draw.integer(11, 17)]
    return {"e": draw.shuffled([*draw.near([0] * 6, 1, 9), *large])}


def _two_more(draw: Draw, _: Givens) -> Twist:
    late, early = draw.integer(8, 16), draw.integer(8, 16)
    return Twist(
        f"Two more deliveries have come in, with residuals of {late} and −{early}. Include them.",
        prepare=f"e = np.append(e, [{late}, -{early}])",
    )


_FAST_CLOCK = twists.shifted(
    ["e"],
    "A faulty clock made every residual {0} minutes too high. Correct them first.",
    (3, 4, 5, 6, 7, 8),
)
_SLOW_CLOCK = twists.shifted(
    ["e"],
    "The actual times left out {0} minutes of parking. Add that to every residual first.",
    (-3, -4, -5, -6, -7),
)

HALF_ARE_WITHIN = Number(
    "half_are_within",
    title="The miss in the middle",
    section="What two numbers can tell you",
    explorer="tail_weight",
    pencil=True,
    prompt="""
        `e` holds the residuals of some deliveries, in minutes. A manager asks for "the typical
        miss". Give the median absolute error. With an even number of values, the median is
        halfway between the middle two.
    """,
    generate=_long_tailed,
    solution="np.median(np.abs(e))",
    decimals=1,
    mistakes=[
        shared(
            "mean_for_median",
            "np.mean(np.abs(e))",
            "That is the MAE, which the large misses pull upwards.",
        ),
        shared("rmse_instead", "np.sqrt(np.mean(e**2))"),
        shared("signed_residuals", "np.median(e)"),
        Mistake(
            "mad_instead",
            "np.median(np.abs(e - np.median(e)))",
            "That is the median absolute deviation, measured from the residuals' own median. "
            "A miss is measured from zero.",
            near=False,
        ),
        shared("not_sorted", "np.mean(np.abs(e)[len(e) // 2 - 1 :][:2])"),
        *(
            Mistake(
                "one_middle_value",
                f"np.sort(np.abs(e))[{place}]",
                "That is one of the two middle sizes, and there is an even number of rows.",
            )
            for place in ("len(e) // 2 - 1", "len(e) // 2")
        ),
    ],
    twists=[
        _two_more,
        _FAST_CLOCK,
        _SLOW_CLOCK,
        twists.slipped_point("e"),
        twists.scaled(
            ["e"],
            "Each residual is for a round of {0} stops. Give the miss per stop, by dividing by {0}.",
            (2, 3, 4, 5, 6),
        ),
    ],
    hints=["Drop the signs first.", "Sort the sizes, and find the middle two."],
    explanation="Half of the misses are within this size, however large the worst ones are.",
)


SHARE_OF_WORST_TWO = Number(
    "share_of_worst_two",
    title="How much do the worst rows matter?",
    section="Plot the residuals",
    explorer="tail_weight",
    pencil=True,
    prompt="""
        `e` holds the residuals of some deliveries, in minutes. What share of the total
        **squared** error comes from the two worst misses, early or late? Answer in percent,
        from 0 to 100.
    """,
    generate=_long_tailed,
    solution="""
        squares = np.sort(e**2)
        100 * squares[-2:].sum() / squares.sum()
    """,
    decimals=1,
    mistakes=[
        shared("absolute_for_squared", "100 * np.sort(np.abs(e))[-2:].sum() / np.abs(e).sum()"),
        shared(
            "signed_residuals",
            "100 * np.sum(np.sort(e)[-2:] ** 2) / np.sum(e**2)",
            "You took the two latest deliveries. A very early one is a large miss too.",
        ),
        Mistake(
            "worst_row_only", "100 * np.max(e**2) / np.sum(e**2)", "That is the worst row alone."
        ),
        Mistake(
            "wrong_end",
            "100 * np.sort(e**2)[:2].sum() / np.sum(e**2)",
            "Those are the two best rows. `np.sort` puts the smallest first.",
            near=False,
        ),
        Mistake(
            "other_rows",
            "100 * np.sort(e**2)[:-2].sum() / np.sum(e**2)",
            "That is the share of the other rows.",
        ),
        shared(
            "wrong_denominator",
            "100 * np.sort(e**2)[-2:].sum() / np.sort(e**2)[:-2].sum()",
            "You compare the two with the others. A share is a part of the whole.",
        ),
        shared(
            "extra_root",
            "100 * np.sqrt(np.sort(e**2)[-2:].sum() / np.sum(e**2))",
            "You took a root. Squared errors add up to a total, and their roots do not.",
        ),
        Mistake("share_of_rows", "200 / len(e)", "That is their share of the rows.", near=False),
    ],
    twists=[
        _two_more,
        _FAST_CLOCK,
        twists.entered_twice("e"),
        twists.missing_code("e"),
        twists.slipped_point("e"),
        twists.trial_rows("e"),
    ],
    hints=[
        "Square every residual. The worst misses have the largest squares.",
        "Divide the two largest squares' total by the total of them all.",
    ],
    explanation="A few rows can hold most of the squared error, so read those rows first.",
)


def _summary(draw: Draw) -> Givens:
    mae = draw.uniform(4, 12)
    lean, ratio = draw.choice(
        [
            (draw.uniform(0.9, 0.97, 2), draw.uniform(1.08, 1.15, 2)),
            (draw.uniform(0.02, 0.1, 2), draw.uniform(2.6, 3.4, 2)),
            (draw.uniform(0.02, 0.1, 2), draw.uniform(1.22, 1.29, 2)),
        ]
    )
    bias = round(draw.choice((-1, 1)) * lean * mae, 1)
    return {"mean_residual": bias, "model_mae": mae, "model_rmse": round(ratio * mae, 1)}


_ROOT_LEFT_OUT = Twist(
    "The root was never taken, so `model_rmse` is really the MSE. Correct it first.",
    "model_rmse = round(model_rmse**2, 2)",
    "model_rmse = model_rmse**0.5",
)


def _mixed_up(first: str, second: str) -> Twist:
    swap = f"{first}, {second} = {second}, {first}"
    return Twist(f"`{first}` and `{second}` were copied into each other's places.", swap, swap)


FIRST_SUSPECT = Choice(
    "first_suspect",
    title="Read the symptoms",
    section="What two numbers can tell you",
    explorer="tail_weight",
    level=2,
    pencil=True,
    prompt="""
        A model has been scored on 500 deliveries, and these are its mean residual, MAE and
        RMSE, in minutes. Which description fits best?
    """,
    generate=_summary,
    solution="""
        leans = abs(mean_residual) > model_mae / 2
        "bias" if leans else "tail" if model_rmse > 2 * model_mae else "neither"
    """,
    options=[
        Option(
            "bias",
            "most of the error comes from leaning one way",
            "bias_misread",
            "If most misses went one way, how would the mean residual compare with the MAE?",
        ),
        Option(
            "tail",
            "a few very large misses dominate",
            "ratio_misread",
            "RMSE is nearly always above MAE. How far above is it for normal errors?",
        ),
        Option(
            "neither",
            "these numbers show no sign of either",
            "symptom_missed",
            "There is a sign. Compare each of the other two numbers with the MAE.",
        ),
    ],
    twists=[
        twists.one_of(
            _ROOT_LEFT_OUT,
            _mixed_up("model_mae", "model_rmse"),
            _mixed_up("mean_residual", "model_mae"),
        ),
        *(
            twists.scaled(
                [name],
                f"`{name}` was copied {{0}} times too large. Correct it first.",
                (10, 100),
            )
            for name in ("mean_residual", "model_mae", "model_rmse")
        ),
        twists.shifted(
            ["mean_residual"],
            "A slip in the sum left `mean_residual` {0} too high. Correct it first.",
            (4, 5, 6, 7),
        ),
    ],
    hints=[
        "Work out RMSE / MAE. Normal errors centred on zero give about 1.25.",
        "When no misses cancel, the mean residual is as large as the MAE, apart from its sign.",
    ],
    explanation="""
        A mean residual near ±MAE shows bias, and a ratio far above 1.25 shows a tail. Whatever
        they show, plot the residuals next.
    """,
)
