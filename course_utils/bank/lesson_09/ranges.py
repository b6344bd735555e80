"""Scoring a range of the rows, and how the choice of rows can mislead."""

from course_utils.bank.lesson_09.lead_ups import BEFORE_GAME_THE_SLOWEST, BEFORE_LONG_JOB_BIAS
from course_utils.bank.lesson_09.scores import MAE, MEAN_RESIDUAL, RMSE, Score
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Construct,
    Draw,
    Function,
    Givens,
    Mistake,
    Number,
    Requirement,
    Twist,
    prediction_cases,
    twists,
)


def _spread_predictions(draw: Draw) -> Givens:
    """One prediction in each five minutes, so that no range is empty."""
    predicted = draw.shuffled([start + draw.integer(1, 4) for start in range(10, 60, 5)])
    return {"y": draw.near(predicted, 1, 9), "y_hat": predicted}


def _range_score(mask: str = "(y_hat >= low) & (y_hat < high)", last: str = "result") -> str:
    return f"""
        low = 20
        high = 40
        inside = {mask}
        e = y[inside] - y_hat[inside]
        result = {MAE.of("e")}
        {last}
    """


def _range_words(low: int, high: int, score: Score) -> str:
    return f"The range is at least {low} minutes and less than {high} minutes. {score.words}"


_NOT_MISTAKES = {MAE: (), RMSE: ("divided_by_all_rows",), MEAN_RESIDUAL: ("signed_residuals",)}
_RANGES = [(15, 30), (15, 35), (25, 45), (30, 45), (30, 50), (35, 55)]

SCORE_IN_RANGE = Number(
    "score_in_range",
    title="Score one range",
    section="Errors by range",
    explorer="tail_weight",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `y` holds ten delivery times and `y_hat` holds their predictions, in minutes. The firm wants
        to know how good its model is for deliveries that are **predicted** to take a certain range
        of times. Work out the metric on those deliveries.
    """,
    sheet_task=_range_words(20, 40, MAE),
    generate=_spread_predictions,
    solution=_range_score(),
    mistakes=[
        Mistake(
            "selected_by_actual",
            _range_score("(y >= low) & (y < high)"),
            "You chose the rows by their actual time. Choose them by what is known in advance.",
            near=False,
        ),
        shared(
            "segment_ignored",
            _range_score("y_hat > 0"),
            "This scores every row. Keep only the rows that meet both limits of the range.",
        ),
        Mistake(
            "upper_limit_ignored",
            _range_score("y_hat >= low"),
            "This includes predictions above the range. Apply its upper limit too.",
        ),
        Mistake(
            "lower_limit_ignored",
            _range_score("y_hat < high"),
            "This includes predictions below the range. Apply its lower limit too.",
        ),
        shared("signed_residuals", _range_score(last="e.mean()")),
        shared("divided_by_all_rows", _range_score(last="result * len(e) / len(y)")),
    ],
    twists=[
        twists.one_of(
            *(
                Twist(
                    _range_words(low, high, score),
                    values={"low": str(low), "high": str(high), "result": score.of("e")},
                    not_mistakes=_NOT_MISTAKES[score],
                )
                for score in (MAE, RMSE, MEAN_RESIDUAL)
                for low, high in _RANGES
            )
        )
    ],
    hints=[
        "`(a >= 1) & (a < 5)` is True where both conditions are true. The brackets are needed.",
        "Make the mask from the predictions. Then use the same mask on `y` and on `y_hat`.",
    ],
    explanation="A range of predictions is known in advance, so regression to the mean cannot mislead.",
)


def _cutoff_cases(draw: Draw) -> list[Case]:
    """In every other case, one prediction lies exactly on the cutoff."""
    cases: list[Case] = []
    for index, (actual, predicted) in enumerate(prediction_cases(draw)):
        middle = sorted(predicted)[(len(predicted) - 1) // 2]
        if max(actual) > middle:  # or the broken function would average no rows
            cases.append((actual, predicted, middle - 0.005 * (index % 2)))
    return cases


def _in_range(score: str) -> str:
    return f"e = y_true - y_pred\nhigh = y_pred >= cutoff\n{score}"


def _by_outcome(total: str, mask: str = "y_true >= cutoff", remark: str = "") -> Mistake:
    """`total` adds up the residuals `e[rows]`, which `mask` chooses by the actual values."""
    message = (
        f"{remark} The actual time still helps to choose the rows, so regression to the mean looks "
        "like bias. Use only what is known in advance."
    )
    formula = _in_range(f"rows = {mask}\n{total} / np.sum(rows)")
    return Mistake("selected_by_actual", formula, message.lstrip(), near=False)


LONG_JOB_BIAS = Function(
    "long_job_bias",
    title="Fix a check that every model fails",
    section="Errors by range",
    explorer="tail_weight",
    level=3,
    prompt="""
        A manager wants to know whether long predictions can be trusted. This function should
        return the mean residual of the deliveries that were expected to take `cutoff` minutes or
        more. There is always at least one such delivery. But the function reports a bias even for an
        ideal model. Fix it.
    """,
    parameters="y_true, y_pred, cutoff",
    example=([25, 48, 36, 50], [28, 35, 42, 46], 40),
    cases=_cutoff_cases,
    from_scratch=False,
    broken="""
        is_long = y_true >= cutoff
        np.mean(y_true[is_long] - y_pred[is_long])
    """,
    solution="""
        is_long = y_pred >= cutoff
        np.mean(y_true[is_long] - y_pred[is_long])
    """,
    mistakes=[
        *(
            _by_outcome("e[rows].sum()", mask)
            for mask in (
                "y_true >= cutoff",
                "y_true > cutoff",
                "high & (y_true >= cutoff)",
                "high | (y_true >= cutoff)",
            )
        ),
        _by_outcome("-e[rows].sum()", remark="Reversing the subtraction only changes the sign."),
        *(
            _by_outcome(total, remark="Removing the sign only hides the direction.")
            for total in ("np.abs(e[rows]).sum()", "abs(e[rows].sum())")
        ),
        shared(
            "boundary_left_out", _in_range("e[y_pred > cutoff].sum() / np.sum(y_pred > cutoff)")
        ),
        Mistake(
            "other_rows",
            _in_range("e[~high].sum() / np.sum(~high)"),
            "These are the deliveries that were expected to be short. "
            "Check the direction of your comparison.",
        ),
        shared("segment_ignored", _in_range("np.mean(e)")),
        shared("divided_by_all_rows", _in_range("np.mean(e * high)")),
        shared("sum_for_mean", _in_range("np.sum(e[high])")),
        shared("wrong_sign", _in_range("np.mean(-e[high])")),
        shared(
            "mae_instead",
            _in_range("np.mean(np.abs(e[high]))"),
            "The rows are right, but this is their MAE. A measure of bias must keep the signs.",
        ),
    ],
    hints=[
        "Which deliveries does the mask choose? Could the manager have chosen them in advance?",
        "A delivery can take a long time by chance. Which array says how long it was *expected* to take?",
    ],
    explanation="""
        Choosing rows by the prediction does not favour positive or negative noise. So an ideal
        model has a mean residual near zero on those rows.
    """,
    lead_up=BEFORE_LONG_JOB_BIAS,
)


def _unbiased_model(draw: Draw) -> Givens | None:
    predicted = draw.integers(8, 26, 40)
    sizes = draw.integers(4, 1, 9)
    residuals = draw.shuffled([*sizes, *(-size for size in sizes)])
    actual = [value + e for value, e in zip(predicted, residuals, strict=True)]
    return {"y": actual, "y_hat": predicted} if len(set(actual)) == 8 else None


_SLOWEST = "np.argsort(y)[-3:]"
_SLOW_BEFORE = f"metrics.mae(y[{_SLOWEST}], y_hat[{_SLOWEST}])"
_SLOW_AFTER = f"metrics.mae(y[{_SLOWEST}], answer[{_SLOWEST}])"

GAME_THE_SLOWEST = Construct(
    "game_the_slowest",
    title="Win on a misleading score",
    section="Errors by range",
    explorer="tail_weight",
    level=3,
    pencil=True,
    prompt="""
        `y` holds eight delivery times, and `y_hat` holds the predictions of a model with no bias.
        A manager judges models only by their MAE on the three deliveries that actually took
        longest. Invent a list of eight predictions that does both of these things:

        - On those three deliveries, its MAE is **lower** than the MAE of `y_hat`.
        - On all eight deliveries, its MAE is **at least twice** the MAE of `y_hat`.
    """,
    generate=_unbiased_model,
    solution="""
        always_long = np.sort(y)[-2]
        np.full(8, always_long)
    """,
    requirements=[
        Requirement(
            "not_better_on_slowest",
            f"{_SLOW_AFTER} < {_SLOW_BEFORE} - 1e-9",
            f"On the three slowest deliveries your MAE is {{{_SLOW_AFTER}:.2f}}, and it must be "
            f"below {{{_SLOW_BEFORE}:.2f}}. Move your predictions for those three closer to `y`.",
            counterexample="y_hat",
        ),
        Requirement(
            "not_worse_overall",
            "metrics.mae(y, answer) >= 2 * metrics.mae(y, y_hat) - 1e-9",
            "You win on the three slowest deliveries, but your MAE on all rows is "
            "{metrics.mae(y, answer):.2f}, and it must be at least "
            "{2 * metrics.mae(y, y_hat):.2f}. Make the other five predictions worse.",
            counterexample="y",
        ),
    ],
    hints=[
        "`np.sort(y)` shows the three largest times at its end. The manager ignores the other five.",
        "What would happen if you predicted the same long time for every delivery?",
    ],
    explanation="""
        Even a rule that predicts the same long time for everyone wins here. A score on the largest
        actual values never sees the short deliveries for which a long time was predicted.
    """,
    lead_up=BEFORE_GAME_THE_SLOWEST,
)
