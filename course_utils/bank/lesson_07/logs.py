"""Scoring a model that was trained on logs."""

import math

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists


def _log_cases(draw: Draw) -> list[Case]:
    counts = [draw.integers(rows, 1, 150) for rows in (3, 4, 7, 12, 25)]
    counts.append([0, *draw.integers(4, 0, 9)])
    return [(y, [round(math.log1p(v) + draw.uniform(-0.6, 0.6, 2), 2) for v in y]) for y in counts]


RMSE_IN_BIKES = Function(
    "rmse_in_bikes",
    from_scratch=False,
    title="Repair: the score that is too good",
    section="Errors on a log scale",
    explorer="shrinking_target",
    level=2,
    prompt=r"""
        A model was trained on $\log(1 + y)$, with the natural log, so its predictions
        `log_pred` are on that scale. `y_true` holds the actual numbers of bikes. This function
        should return the RMSE **in bikes**, but it reports less than one bike for a model that
        misses by dozens. Mend it. Apply no correction for bias.
    """,
    parameters="y_true, log_pred",
    example=([0, 9, 99], [0.5, 2.5, 4.2]),
    cases=_log_cases,
    broken="""
        e = np.log1p(y_true) - log_pred
        np.expm1(np.sqrt(np.mean(e**2)))
    """,
    solution="""
        e = y_true - np.expm1(log_pred)
        np.sqrt(np.mean(e**2))
    """,
    mistakes=[
        *(
            Mistake(
                "score_back_transformed",
                f"np.{undo}(np.sqrt(np.mean((np.log1p(y_true) - log_pred) ** 2)))",
                "The log is undone on the score, which gives a relative error and not bikes.",
                near=False,
            )
            for undo in ("expm1", "exp")
        ),
        Mistake(
            "left_in_logs",
            "np.sqrt(np.mean((np.log1p(y_true) - log_pred) ** 2))",
            "This RMSE is on the log scale. Both sides of the subtraction need to be in bikes.",
            near=False,
        ),
        Mistake(
            "residual_back_transformed",
            "np.sqrt(np.mean(np.expm1(np.log1p(y_true) - log_pred) ** 2))",
            "The log is undone after subtracting. A difference of logs is a ratio, not bikes.",
            near=False,
        ),
        Mistake(
            "mixed_scales",
            "np.sqrt(np.mean((y_true - log_pred) ** 2))",
            "You subtract logs from bikes.",
            near=False,
        ),
        Mistake(
            "mixed_scales",
            "np.sqrt(np.mean((np.log1p(y_true) - np.expm1(log_pred)) ** 2))",
            "The predictions are in bikes now, but the actual values are still turned into logs.",
            near=False,
        ),
        Mistake(
            "undone_twice",
            "np.expm1(np.sqrt(np.mean((y_true - np.expm1(log_pred)) ** 2)))",
            "The residuals are in bikes now, but the score is still transformed at the end.",
        ),
        Mistake(
            "undone_twice",
            "np.sqrt(np.mean((np.expm1(y_true) - np.expm1(log_pred)) ** 2))",
            "`y_true` is already in bikes. It has no log to undo.",
        ),
        *(
            Mistake(
                "wrong_inverse",
                f"np.sqrt(np.mean((y_true - {undone}) ** 2))",
                "Your predictions in bikes are not quite right. Solve log(1 + y) = p for y.",
            )
            for undone in ("np.exp(log_pred)", "np.exp(log_pred - 1)", "(np.exp(log_pred) + 1)")
        ),
        Mistake(
            "wrong_inverse",
            "np.sqrt(np.mean((y_true - (10**log_pred - 1)) ** 2))",
            "That undoes a log to base 10. This one is the natural log.",
        ),
        shared("missing_root", "np.mean((y_true - np.expm1(log_pred)) ** 2)"),
        shared("mae_instead", "np.mean(np.abs(y_true - np.expm1(log_pred)))"),
    ],
    twists=[
        twists.trial_rows("y_true", "log_pred"),
        twists.missing_code("y_true", "log_pred"),
        twists.entered_twice("y_true", "log_pred"),
        twists.shifted(
            ["y_true"],
            "Each count in `y_true` includes {0} test rides by staff. Take them off first.",
            (2, 3, 4, 5, 6),
        ),
        twists.scaled(
            ["y_true"],
            "`y_true` holds totals over {0} hours, and the model predicts one hour. Divide it by {0} first.",
            (2, 3, 4, 6),
        ),
    ],
    hints=[
        "A residual in bikes needs a prediction in bikes.",
        "`np.expm1` is the right function, applied to the wrong thing.",
    ],
    explanation="Undo the log on each prediction, and then score as usual.",
)
