"""Two small tables that need only a pencil: name the pattern, and test a correction."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists


def _eight_residuals(draw: Draw) -> Givens:
    shop = [1, 2, 2, 1, 1, 2, 2, 1]
    size = draw.choice((-1, 1)) * draw.integer(9, 15)
    failing = draw.integer(1, 2)
    patterns = (
        [size] * 8,
        [round(size * day / 3.5) for day in range(8)],
        [2 * size * (number == failing) for number in shop],
    )
    return {"e": draw.near(draw.choice(patterns), 0, 2), "shop": shop}


_COMPARE = (
    "Compare the mean residual of the first four days with the last four, and of the two shops."
)

WHICH_PATTERN = Choice(
    "which_pattern",
    title="One symptom, three causes",
    section="A worked case",
    explorer="planted_fault",
    pencil=True,
    prompt="""
        `e` holds the residuals of a sales forecast on eight days, with the oldest day first. `shop` says
        which of two shops each row is from. The mean residual is far from 0. What explains that best?
    """,
    generate=_eight_residuals,
    solution="""
        over_time = abs(np.mean(e[4:]) - np.mean(e[:4]))
        between_shops = abs(np.mean(e[shop == 1]) - np.mean(e[shop == 2]))
        if over_time > abs(np.mean(e)) / 2:
            cause = "drift"
        elif between_shops > abs(np.mean(e)) / 2:
            cause = "segment"
        else:
            cause = "bias"
        cause
    """,
    options=[
        Option(
            "bias",
            "a constant bias",
            "wrongly_blamed_bias",
            f"A constant bias is about the same in every part of the table. {_COMPARE}",
        ),
        Option(
            "drift",
            "drift",
            "wrongly_blamed_drift",
            f"With drift, the later residuals differ clearly from the earlier ones. {_COMPARE}",
        ),
        Option(
            "segment",
            "a failing segment",
            "wrongly_blamed_segment",
            f"With a failing segment, one shop's residuals differ clearly from the other's. {_COMPARE}",
        ),
    ],
    hints=[
        _COMPARE,
        "If neither comparison shows a large difference, the bias is the same everywhere.",
    ],
    explanation="All three faults move the mean residual. To tell them apart, split the rows into groups.",
)


def _ten_residuals(draw: Draw) -> Givens:
    return {"e": draw.near([draw.choice((-1, 1)) * draw.integer(10, 20)] * 10, 0, 9)}


_SCORES = {"MAE": "np.mean(np.abs(corrected))", "RMSE": "np.sqrt(np.mean(corrected**2))"}


def _corrected(corrected: str = "e[rows:] - constant", constant: str = "np.mean(e[:rows])") -> str:
    return f"""
        rows = 5
        constant = {constant}
        corrected = {corrected}
        result = {_SCORES["MAE"]}
        result
    """


CORRECTED_SCORE = Number(
    "corrected_score",
    title="Test a correction fairly",
    section="From fault to remedy",
    explorer="planted_fault",
    pencil=True,
    prompt="""
        `e` holds ten residuals, actual minus predicted, of a model that has a constant bias. You will fix
        the bias by adding a constant to every prediction. The constant is the mean residual of the
        validation rows. The other rows are the test rows. Score the corrected predictions on the test rows.
    """,
    sheet_task="The first 5 rows are the validation rows, and the score is the MAE.",
    generate=_ten_residuals,
    solution=_corrected(),
    mistakes=[
        Mistake(
            "corrected_on_test_rows",
            _corrected(constant="np.mean(e[rows:])"),
            "Your constant comes from the test rows, so their score is no longer a fair test. Learn it "
            "from the validation rows.",
            near=False,
        ),
        Mistake(
            "not_corrected",
            _corrected("e[rows:]"),
            "This is the score before the correction. How does adding a constant change each residual?",
            near=False,
        ),
        shared(
            "wrong_sign",
            _corrected("e[rows:] + constant"),
            "Your correction makes the bias larger. If a prediction rises, what happens to its residual?",
        ),
        Mistake(
            "validation_rows_scored",
            _corrected("e - constant"),
            "You score all ten rows. The validation rows chose the constant, so leave them out.",
            near=False,
        ),
        shared("signed_residuals", "rows = 5\nnp.mean(e[rows:] - np.mean(e[:rows]))"),
        Mistake(
            "constant_for_score",
            "rows = 5\nnp.mean(e[:rows])",
            "Your answer equals the constant. Now correct the test rows with it, and score them.",
            near=False,
        ),
    ],
    hints=[
        "First find the mean of the validation rows' residuals.",
        "Adding the constant to a prediction subtracts it from that row's residual.",
    ],
    explanation="A correction is part of the model, so it must be scored on rows that did not choose it.",
    twists=[
        twists.one_of(
            *(
                Twist(
                    f"The first {rows} rows are the validation rows, and the score is the {name}.",
                    values={"rows": repr(rows), "result": score},
                )
                for name, score in _SCORES.items()
                for rows in (2, 3, 4, 6, 7, 8)
            )
        )
    ],
)
