"""The core metrics."""

import math

from course_utils.marking.kinds import (
    Answer,
    Case,
    Choice,
    Construct,
    Draw,
    Expression,
    Function,
    Givens,
    Lesson,
    Mistake,
    Number,
    Option,
    Question,
    Requirement,
    prediction_cases,
)

_TERMS = "e = y_true - y_pred\nn = len(e)\n"
_SUMS = "ss_res = np.sum(e**2)\nss_tot = np.sum((y_true - y_true.mean()) ** 2)\n"
_ARRAYS = "Both arguments are NumPy arrays of the same length. Write the arithmetic yourself."
_ONE_ROW = "Only the {} row is counted."
_CANCEL = "The residuals keep their signs, so misses in opposite directions cancel."
_ROOT_TOO_SOON = "The root is taken of the total, before dividing by n. Which step comes last?"
_NO_ROOT = "This is the MSE, which is in squared units. One step is left."
_TOTAL = "The rows are added up but never averaged, so more rows would always look worse."
_N_MINUS_ONE = "You divided by n − 1, which belongs to a sample variance. This is a plain mean."
_IS_MAE = "This is the MAE. A root taken row by row only undoes the square, so check the order."
_SQUARED_EARLY = "Each value is squared before subtracting, but a² − b² is not (a − b)²."
_SQUARED_LATE = "The residuals are combined first and squared afterwards, so they cancel."
_RELATIVE = "You divide by the values themselves, but this metric keeps the target's units."
_SPREAD = "This is the spread of the residuals around their own mean, so it overlooks any bias."


def _slip(name: str, formula: str, message: str, near: bool = True) -> Mistake:
    """A mistake whose formula may use `e`, `n` and, if it names them, the two sums of squares."""
    return Mistake(name, _TERMS + _SUMS * ("ss_" in formula) + formula, message, near)


def _averaging_slips(terms: str, finish: str = "{}") -> list[Mistake]:
    """The ways to spoil the mean of `terms`, which then goes into `finish`."""
    slips = [
        ("sum_for_mean", "np.sum(terms)", _TOTAL),
        ("n_minus_one", "np.sum(terms) / (n - 1)", _N_MINUS_ONE),
        ("median_for_mean", "np.median(terms)", "You took the middle row, not the mean of all."),
        ("max_for_mean", "np.max(terms)", "You took the worst row, not the mean of all."),
        (
            "n_minus_two",
            "np.sum(terms) / (n - 2)",
            "You divided by n − 2, as statisticians do for a fitted line. This is a plain mean.",
        ),
        (
            "halved",
            "np.sum(terms) / (2 * n)",
            "You divided by 2n. Some books add a ½ to ease the calculus, but the metric has none.",
        ),
        (
            "returns_inside_loop",
            "terms[0] / n",
            f"{_ONE_ROW.format('first')} Is `return` indented inside the loop?",
        ),
        ("returns_inside_loop", "terms[0]", f"{_ONE_ROW.format('first')} Does it return too soon?"),
        (
            "last_row_only",
            "terms[-1] / n",
            f"{_ONE_ROW.format('last')} Does the loop add to the total, or replace it?",
        ),
        (
            "skips_first_row",
            "np.sum(terms[1:]) / n",
            "The first row is left out. The formula counts from 1, but Python counts from 0.",
        ),
        (
            "skips_last_row",
            "np.sum(terms[:-1]) / n",
            "The last row is left out. `range` already stops one short of its end.",
        ),
        (
            "divides_inside_loop",
            "np.sum(terms / float(n) ** np.arange(n, 0, -1))",
            "The running total is divided by n at every step. Is that line inside the loop?",
        ),
    ]
    return [
        _slip(name, f"terms = {terms}\n{finish.format(mean)}", message)
        for name, mean, message in slips
    ]


def _pairing_slips(metric: str) -> list[Mistake]:
    """The ways to get the residuals wrong before `metric`, a formula in `e`, is applied."""
    slips = [
        (
            "deviation_from_mean",
            "y_true - y_true.mean()",
            "Each actual value is compared with their mean, and the predictions are never used.",
        ),
        (
            "deviation_from_mean",
            "y_pred - y_true.mean()",
            "Each prediction is compared with the mean actual value, not with its own row's.",
        ),
        (
            "deviation_from_mean",
            "y_true - y_pred.mean()",
            "Each actual value is compared with the mean prediction, not with its own row's.",
        ),
        ("added_for_subtracted", "y_true + y_pred", "The two arrays are added. What is a miss?"),
        (
            "rows_reordered",
            "np.sort(y_true) - np.sort(y_pred)",
            "Sorting parts each prediction from its own actual value.",
        ),
        (
            "broadcast",
            "y_true[:, None] - y_pred",
            "Every actual value meets every prediction. Look for a nested loop or a column.",
        ),
        (
            "abs_too_early",
            "np.abs(y_true) - np.abs(y_pred)",
            "The signs are dropped before subtracting, which fails when a pair straddles zero.",
        ),
    ]
    return [
        _slip(name, f"e = {e}\n{metric}", message, near=name == "abs_too_early")
        for name, e, message in slips
    ]


def _cases(draw: Draw) -> list[Case]:
    """The usual cases, and one whose predictions have the wrong sign and the wrong order."""
    actual = [-draw.integer(2, 4), draw.integer(1, 3), draw.integer(5, 7), draw.integer(9, 12)]
    predicted = [draw.integer(5, 6), -draw.integer(4, 6), draw.integer(13, 15), 2.5]
    return [*prediction_cases(draw), (actual, predicted)]


def _imperfect_cases(draw: Draw) -> list[Case]:
    return [case for case in _cases(draw) if case[0] != case[1]]


def _parcels(draw: Draw, most: int = 7) -> Givens:
    weights = draw.integers(5, 10, 30)
    return {"y": weights, "y_hat": draw.near(weights, 1, most)}


def _three_suppliers(draw: Draw) -> Givens | None:
    """One model wins on squared error, one on absolute error, and one on bias."""
    steady = draw.near([0] * 5, 2, 4)
    erratic = draw.shuffled([0, 0, 0, *draw.near([0], 0, 1), *draw.near([0], 8, 11)])
    wide = draw.integers(2, 4, 6)
    balanced = draw.shuffled([0, *wide, -wide[0], -wide[1]])
    squares = [sum(miss**2 for miss in misses) for misses in (steady, erratic, balanced)]
    if squares[0] >= min(squares[1:]) or sum(map(abs, erratic)) >= sum(map(abs, steady)):
        return None
    return dict(zip(("e_a", "e_b", "e_c"), draw.shuffled([steady, erratic, balanced]), strict=True))


def _three_reports(draw: Draw) -> Givens:
    n = draw.choice((4, 9, 16, 25))
    limit = math.sqrt(n)
    impossible = draw.choice((draw.uniform(0.7, 0.9, 2), limit * draw.uniform(1.1, 1.3, 2)))
    ratios = draw.shuffled([impossible, draw.choice((1, 1.25)), limit * draw.uniform(0.8, 0.95, 2)])
    maes = draw.shuffled(range(2, 10))[:3]
    rmses = [round(ratio * mae, 1) for ratio, mae in zip(ratios, maes, strict=True)]
    return {"n": n, "maes": maes, "rmses": rmses}


_WRONG_METRIC = (
    "Another model costs less. Did you go by the sizes of the misses, their lean, or the number "
    "of exact hits? Work out what each miss would cost."
)
_IS_POSSIBLE = (
    "Some misses do give that pair. RMSE / MAE has a floor and a ceiling, and may touch either."
)

EXERCISES = [
    Function(
        "mae",
        title="Write MAE",
        section="Mean absolute error",
        explorer="lengths_and_squares",
        prompt=f"Write a function that returns the mean absolute error. {_ARRAYS}",
        example=([3, 5, 10], [4, 5, 5]),
        cases=_cases,
        solution="""
            e = y_true - y_pred
            np.mean(np.abs(e))
        """,
        mistakes=[
            _slip("signed_residuals", "np.mean(e)", _CANCEL),
            _slip("signed_residuals", "np.mean(-e)", _CANCEL),
            _slip("signed_residuals", "np.sum(e)", f"{_CANCEL} Nor are they averaged.", False),
            _slip(
                "abs_of_mean",
                "abs(np.mean(e))",
                "The sign is dropped after averaging, when the misses have already cancelled.",
            ),
            *_averaging_slips("np.abs(e)"),
            _slip("mse_instead", "np.mean(e**2)", "This is the MSE: it squares the misses.", False),
            _slip(
                "rmse_instead",
                "np.sqrt(np.mean(e**2))",
                "This is the RMSE. A root taken after the mean does not undo the squares.",
                near=False,
            ),
            _slip(
                "mape_instead",
                "np.mean(np.abs(e / y_true))",
                "Each miss is divided by its actual value. MAE stays in the target's units.",
                near=False,
            ),
            *(
                _slip("relative_for_absolute", f"np.mean({terms})", _RELATIVE, near=False)
                for terms in ("np.abs(e) / y_true", "np.abs(e / y_pred)", "np.abs(e) / y_pred")
            ),
            _slip(
                "wrong_denominator",
                "np.sum(np.abs(e)) / np.sum(y_true)",
                "You divided by the total of the actual values. What does a mean divide by?",
            ),
            _slip(
                "abs_too_early",
                "np.mean(np.abs(y_true) - np.abs(y_pred))",
                "The signs come off the values, not off their difference, so misses still cancel.",
            ),
            *(
                _slip(
                    "misplaced_brackets",
                    f"np.mean({terms})",
                    "The absolute value covers only one side of the subtraction, so misses cancel.",
                )
                for terms in ("np.abs(y_true) - y_pred", "y_true - np.abs(y_pred)")
            ),
            _slip(
                "misplaced_brackets",
                "np.sum(np.abs(y_true - y_pred / n))",
                "Only the predictions are divided by n. Division happens before subtraction.",
            ),
            *(
                _slip(
                    "one_side_only",
                    f"np.mean(np.maximum({side}, 0))",
                    "Misses in one direction count as zero. Both directions are errors.",
                )
                for side in ("e", "-e")
            ),
            _slip(
                "exact_rows_dropped",
                "np.sum(np.abs(e)) / np.count_nonzero(e)",
                "Rows that were predicted exactly are left out of n. They count too.",
            ),
            _slip("centred_residuals", "np.mean(np.abs(e - e.mean()))", _SPREAD, near=False),
            _slip(
                "misplaced_root",
                "np.sqrt(np.sum(e**2)) / n",
                "A root of the total of the squares is not the total of the sizes.",
                near=False,
            ),
            *_pairing_slips("np.mean(np.abs(e))"),
        ],
        hints=[
            "Read the name backwards: error, absolute, mean.",
            "`np.abs` drops the sign of every entry of an array, and `np.mean` averages them.",
        ],
        explanation="The signs come off before the averaging, so no miss can cancel another.",
    ),
    Function(
        "mse",
        title="Write MSE",
        section="Squared error and its root",
        explorer="lengths_and_squares",
        prompt=f"Write a function that returns the mean squared error. {_ARRAYS}",
        example=([3, 5, 10], [4, 4, 5]),
        cases=_cases,
        solution="""
            e = y_true - y_pred
            np.mean(e**2)
        """,
        mistakes=[
            _slip("square_of_mean", "np.mean(e) ** 2", _SQUARED_LATE),
            _slip("square_of_mean", "np.sum(e) ** 2 / n", _SQUARED_LATE),
            _slip(
                "square_of_mean",
                "np.mean(np.abs(e)) ** 2",
                "This is the MAE, squared. The mean of squares is not the square of a mean.",
            ),
            *_averaging_slips("e**2"),
            _slip("signed_residuals", "np.mean(e)", f"Nothing is squared. {_CANCEL}", False),
            _slip("mae_instead", "np.mean(np.abs(e))", "This is the MAE: no squares.", False),
            _slip(
                "rmse_instead",
                "np.sqrt(np.mean(e**2))",
                "This is the RMSE. You went one step too far.",
                near=False,
            ),
            _slip("times_for_power", "np.mean(e * 2)", "The residuals are doubled, not squared."),
            _slip(
                "times_for_power", "np.mean(np.abs(e) * 2)", "The misses are doubled, not squared."
            ),
            _slip(
                "misplaced_brackets",
                "np.mean(y_true - y_pred**2)",
                "Only the predictions are squared. A power is worked out before a subtraction.",
            ),
            _slip(
                "misplaced_brackets",
                "np.sum(np.abs(e) ** (2 / n))",
                "The division by n has ended up in the power.",
            ),
            *(
                _slip(
                    "difference_of_squares",
                    f"np.mean({difference})",
                    _SQUARED_EARLY,
                )
                for difference in ("y_true**2 - y_pred**2", "np.abs(y_true**2 - y_pred**2)")
            ),
            _slip(
                "signed_squares",
                "np.mean(e * np.abs(e))",
                "The squares keep their residuals' signs, so they can still cancel.",
            ),
            _slip("centred_residuals", "np.var(e)", _SPREAD, near=False),
            _slip("relative_for_absolute", "np.mean((e / y_true) ** 2)", _RELATIVE, near=False),
            _slip(
                "wrong_power", "np.mean(e**3)", "The residuals are cubed, so they keep their signs."
            ),
            _slip(
                "extra_root",
                "np.sqrt(np.sum(e**2)) / n",
                "The total has been square-rooted, perhaps by `np.linalg.norm`.",
            ),
            _slip("root_for_square", "np.mean(np.abs(e) ** 0.5)", "These are roots, not squares."),
            *_pairing_slips("np.mean(e**2)"),
        ],
        hints=[
            "Read the name backwards: error, squared, mean.",
            "`e**2` squares every entry of an array. If you subtract on the same line, use brackets.",
        ],
        explanation="Each residual is squared first, which removes its sign and magnifies big misses.",
    ),
    Number(
        "rmse_by_hand",
        title="RMSE of five parcels",
        section="Squared error and its root",
        explorer="lengths_and_squares",
        prompt="""
            `y` holds the weights of five parcels in kilograms, and `y_hat` a model's predictions.
            What is the RMSE?
        """,
        generate=_parcels,
        solution="""
            squares = (y - y_hat) ** 2
            np.sqrt(squares.mean())
        """,
        mistakes=[
            Mistake("missing_root", "np.mean((y - y_hat) ** 2)", _NO_ROOT),
            Mistake("mae_instead", "np.mean(np.abs(y - y_hat))", _IS_MAE, near=False),
            Mistake("misplaced_root", "np.sqrt(np.sum((y - y_hat) ** 2)) / 5", _ROOT_TOO_SOON),
            Mistake("sum_for_mean", "np.sqrt(np.sum((y - y_hat) ** 2))", _TOTAL),
            Mistake("n_minus_one", "np.sqrt(np.sum((y - y_hat) ** 2) / 4)", _N_MINUS_ONE),
            Mistake("square_of_mean", "abs(np.mean(y - y_hat))", _SQUARED_LATE),
            Mistake("centred_residuals", "np.std(y - y_hat)", _SPREAD, near=False),
            Mistake(
                "missing_square",
                "np.sqrt(np.mean(np.abs(y - y_hat)))",
                "That is the root of the MAE. The misses were never squared.",
            ),
            Mistake(
                "stopped_halfway",
                "np.sum((y - y_hat) ** 2)",
                "That is the total of the squares. Two steps are left.",
                near=False,
            ),
        ],
        hints=[
            "Write down the five residuals, and then their squares.",
            "Average the squares. The root comes last.",
        ],
        explanation="Error, squared, mean, root. The root brings the answer back to kilograms.",
    ),
    Function(
        "rmse",
        title="Write RMSE",
        section="Squared error and its root",
        explorer="lengths_and_squares",
        prompt=f"Write a function that returns the root mean squared error. {_ARRAYS}",
        example=([3, 5, 10], [4, 4, 5]),
        cases=_cases,
        solution="""
            e = y_true - y_pred
            np.sqrt(np.mean(e**2))
        """,
        mistakes=[
            _slip("missing_root", "np.mean(e**2)", _NO_ROOT),
            _slip("misplaced_root", "np.sqrt(np.sum(e**2)) / n", _ROOT_TOO_SOON),
            _slip(
                "misplaced_root",
                "np.sum(e**2) / np.sqrt(n)",
                "The root covers only n. A power is worked out before a division.",
            ),
            _slip("mae_instead", "np.mean(np.abs(e))", _IS_MAE, near=False),
            _slip(
                "misplaced_root",
                "np.sum(np.abs(e)) / np.sqrt(n)",
                "The root is taken row by row, before the adding up. Which step comes last?",
            ),
            _slip(
                "half_for_root",
                "np.mean(e**2) / 2",
                "This is half the MSE. Python reads `x**1/2` as `(x**1) / 2`.",
            ),
            _slip("square_of_mean", "abs(np.mean(e))", _SQUARED_LATE),
            _slip("square_of_mean", "np.sqrt(np.sum(e) ** 2 / n)", _SQUARED_LATE),
            *_averaging_slips("e**2", "np.sqrt({})"),
            _slip("missing_root", "np.sum(e**2)", "This is only the total of the squares.", False),
            _slip("square_for_root", "np.mean(e**2) ** 2", "The MSE is squared, not rooted."),
            _slip(
                "extra_root",
                "np.mean(e**2) ** 0.25",
                "The root is taken twice. Were you already holding the RMSE?",
            ),
            *(
                _slip("missing_square", formula, "The residuals are never squared.")
                for formula in (
                    "np.sqrt(np.mean(np.abs(e)))",
                    "np.sqrt(np.mean(e))",
                    "np.mean(np.sqrt(np.abs(e)))",
                )
            ),
            _slip("signed_residuals", "np.mean(e)", _CANCEL, near=False),
            _slip(
                "times_for_power", "np.sqrt(np.mean(e * 2))", "`* 2` doubles, and doesn't square."
            ),
            _slip("centred_residuals", "np.std(e)", _SPREAD, near=False),
            _slip("centred_residuals", "np.std(e, ddof=1)", _SPREAD, near=False),
            _slip(
                "misplaced_brackets",
                "np.sqrt(np.mean(y_true - y_pred**2))",
                "Only the predictions are squared. A power is worked out before a subtraction.",
            ),
            *(
                _slip("difference_of_squares", f"np.sqrt({mean})", _SQUARED_EARLY)
                for mean in (
                    "np.mean(y_true**2 - y_pred**2)",
                    "abs(np.mean(y_true**2 - y_pred**2))",
                    "np.mean(np.abs(y_true**2 - y_pred**2))",
                )
            ),
            *(
                _slip("relative_for_absolute", formula, _RELATIVE, near=False)
                for formula in (
                    "np.sqrt(np.mean((e / y_true) ** 2))",
                    "np.sqrt(np.mean(e**2)) / np.mean(y_true)",
                )
            ),
            *_pairing_slips("np.sqrt(np.mean(e**2))"),
        ],
        hints=[
            "Read the name backwards: error, squared, mean, root.",
            "Work out the MSE as one number, and give that to `np.sqrt`.",
        ],
        explanation="The root comes last, after the mean. Taken row by row, it would give the MAE.",
    ),
    Function(
        "mape",
        title="Write MAPE",
        section="Errors in percent",
        explorer="two_models",
        level=2,
        prompt=f"""
            Write a function that returns the mean absolute percentage error **in percent**, so
            that 25 means 25%. Actual values may be negative, but none is zero. {_ARRAYS}
        """,
        example=([2, 5, 10], [3, 5, 9]),
        cases=_cases,
        solution="""
            e = y_true - y_pred
            100 * np.mean(np.abs(e / y_true))
        """,
        mistakes=[
            _slip(
                "fraction_for_percent",
                "np.mean(np.abs(e / y_true))",
                "This is a fraction, as scikit-learn gives it. The task asks for percent.",
            ),
            *(
                _slip(
                    "divided_by_prediction",
                    f"100 * np.mean({terms})",
                    "Each miss is measured against the prediction. What is it a percentage of?",
                )
                for terms in ("np.abs(e / y_pred)", "np.abs(e) / y_pred")
            ),
            _slip(
                "positive_values_only",
                "100 * np.mean(np.abs(e) / y_true)",
                "A negative actual value gives a negative term. What does the absolute value cover?",
            ),
            *(
                _slip("signed_residuals", f"100 * np.mean({terms})", _CANCEL)
                for terms in ("e / y_true", "-e / y_true", "e / np.abs(y_true)", "e / y_pred")
            ),
            _slip(
                "abs_of_mean",
                "100 * abs(np.mean(e / y_true))",
                "The sign is dropped after averaging, when the misses have already cancelled.",
            ),
            *_averaging_slips("np.abs(e / y_true)", "100 * ({})"),
            *_averaging_slips("np.abs(e) / y_true", "100 * ({})"),
            *(
                _slip(
                    "wape_instead",
                    f"100 * np.sum(np.abs(e)) / {total}",
                    "You divide one total by another. MAPE divides row by row, and then averages.",
                    near=False,
                )
                for total in (
                    "np.sum(np.abs(y_true))",
                    "np.sum(y_true)",
                    "abs(np.sum(y_true))",
                    "np.sum(np.abs(y_pred))",
                    "np.sum(y_pred)",
                )
            ),
            *(
                _slip(
                    "mae_instead",
                    f"{factor} * np.mean(np.abs(e))",
                    "The misses are never divided by anything, so they are still in units.",
                    near=False,
                )
                for factor in (1, 100)
            ),
            _slip(
                "misplaced_brackets",
                "100 * np.mean(np.abs(y_true - y_pred / y_true))",
                "Only the prediction is divided. Division happens before subtraction.",
            ),
            _slip(
                "ratio_for_error",
                "100 * np.mean(np.abs(y_pred / y_true))",
                "This is the prediction as a percentage of the actual value, not the miss.",
                near=False,
            ),
            _slip(
                "upside_down",
                "100 * np.mean(np.abs(y_true / e))",
                "Each actual value is divided by its miss. What goes on top?",
            ),
            *(
                _slip(
                    "smape_instead",
                    f"200 * np.mean(np.abs(e) / {both})",
                    "You divide by the average of actual and predicted, which is another metric.",
                    near=False,
                )
                for both in (
                    "(np.abs(y_true) + np.abs(y_pred))",
                    "np.abs(y_true + y_pred)",
                    "(y_true + y_pred)",
                )
            ),
            *(
                _slip("squared_for_absolute", formula, "MAPE squares nothing.", near=False)
                for formula in (
                    "100 * np.mean((e / y_true) ** 2)",
                    "100 * np.sqrt(np.mean((e / y_true) ** 2))",
                    "100 * np.mean(e**2 / np.abs(y_true))",
                )
            ),
            *(
                _slip(
                    "wrong_denominator",
                    f"100 * np.mean(np.abs(e) / {below})",
                    "Each miss should be measured against its own row's actual value alone.",
                )
                for below in (
                    "np.max(np.abs(y_true))",
                    "np.ptp(y_true)",
                    "np.maximum(np.abs(y_true), np.abs(y_pred))",
                    "(np.abs(y_true) + 1)",
                )
            ),
            _slip(
                "positive_values_only",
                "100 * np.mean(np.abs(e) / np.maximum(y_true, 1e-8))",
                "Your guard against zero also replaces every negative actual value.",
            ),
            _slip(
                "accuracy_for_error",
                "100 - 100 * np.mean(np.abs(e / y_true))",
                "This is 100 minus the error. A perfect model should score 0.",
            ),
            _slip(
                "percent_twice",
                "10_000 * np.mean(np.abs(e / y_true))",
                "The result is multiplied by 100 twice.",
            ),
        ],
        hints=[
            "Turn each row's residual into a fraction of that row's actual value.",
            "Drop the sign of the whole fraction, average, and convert to percent.",
        ],
        explanation="Each miss is measured against its own actual value, so small values weigh most.",
    ),
    Function(
        "r2",
        title="Write R²",
        section="R²: better than the mean?",
        explorer="two_models",
        level=2,
        prompt=f"""
            Write a function that returns R², on the scale where a perfect model scores 1. The actual
            values are never all equal. {_ARRAYS}
        """,
        example=([1, 3, 5, 7], [2, 3, 5, 9]),
        cases=_cases,
        solution="""
            ss_res = np.sum((y_true - y_pred) ** 2)
            ss_tot = np.sum((y_true - np.mean(y_true)) ** 2)
            1 - ss_res / ss_tot
        """,
        mistakes=[
            _slip(
                "one_minus",
                "ss_res / ss_tot",
                "This is the share of the baseline's error that is left. A perfect model gets 0.",
            ),
            _slip("wrong_sign", "ss_res / ss_tot - 1", "The subtraction is the wrong way round."),
            _slip(
                "swapped_arguments",
                "1 - ss_res / np.sum((y_pred - y_pred.mean()) ** 2)",
                "SS_tot is built from the predictions. Whose spread should it measure?",
            ),
            _slip(
                "squared_correlation",
                "np.corrcoef(y_true, y_pred)[0, 1] ** 2",
                "This is the squared correlation, which forgives predictions that are all too high "
                "or all twice too large. R² does not.",
                near=False,
            ),
            _slip(
                "correlation_instead",
                "np.corrcoef(y_true, y_pred)[0, 1]",
                "This is the correlation. R² compares two sums of squares.",
                near=False,
            ),
            _slip(
                "uncentred",
                "1 - ss_res / np.sum(y_true**2)",
                "Your baseline predicts 0 for every row. What should it predict?",
            ),
            *(
                _slip("upside_down", formula, "The two sums of squares are in each other's places.")
                for formula in ("1 - ss_tot / ss_res", "ss_tot / ss_res")
            ),
            _slip(
                "misplaced_brackets",
                "(1 - ss_res) / ss_tot",
                "The “1 −” has ended up on top of the fraction.",
            ),
            _slip(
                "misplaced_brackets",
                "1 - ss_res / np.sum(y_true - y_true.mean() ** 2)",
                "In SS_tot only the mean is squared. A power is worked out before a subtraction.",
            ),
            _slip(
                "misplaced_brackets",
                "1 - np.sum(y_true - y_pred**2) / ss_tot",
                "In SS_res only the prediction is squared. A power comes before a subtraction.",
            ),
            _slip(
                "wrong_baseline",
                "1 - ss_res / np.sum((y_true - y_pred.mean()) ** 2)",
                "Your baseline is the mean of the predictions. It should owe nothing to the model.",
            ),
            _slip(
                "wrong_baseline",
                "1 - ss_res / np.sum((y_pred - y_true.mean()) ** 2)",
                "SS_tot compares the predictions with the mean. It should owe nothing to the model.",
            ),
            _slip(
                "median_for_mean",
                "1 - ss_res / np.sum((y_true - np.median(y_true)) ** 2)",
                "Your baseline predicts the median of the actual values.",
            ),
            *(
                _slip(
                    "explained_sum_of_squares",
                    formula,
                    "Your top line measures the spread of the predictions, not their misses. That "
                    "leads to R² only for special fits.",
                    near=False,
                )
                for formula in (
                    "np.sum((y_pred - y_true.mean()) ** 2) / ss_tot",
                    "1 - np.sum((y_pred - y_true.mean()) ** 2) / ss_tot",
                    "np.var(y_pred) / np.var(y_true)",
                )
            ),
            _slip(
                "centred_residuals",
                "1 - np.var(e) / np.var(y_true)",
                "A variance centres the residuals first, so this forgives a constant bias.",
            ),
            *(
                _slip(
                    "mean_over_sum",
                    formula,
                    "One side of the fraction is a mean and the other is a total.",
                )
                for formula in ("1 - ss_res / n / ss_tot", "1 - ss_res / (ss_tot / n)")
            ),
            *(
                _slip(
                    "n_minus_one",
                    formula,
                    "One side of the fraction is divided by n, and the other by n − 1.",
                )
                for formula in (
                    "1 - (ss_res / n) / (ss_tot / (n - 1))",
                    "1 - (ss_res / (n - 1)) / (ss_tot / n)",
                )
            ),
            *(
                _slip(
                    "absolute_for_squared",
                    formula,
                    "You add up the sizes of misses. R² adds up their squares, above and below.",
                    near=False,
                )
                for formula in (
                    "1 - np.sum(np.abs(e)) / np.sum(np.abs(y_true - y_true.mean()))",
                    "1 - np.sum(np.abs(e)) / ss_tot",
                    "1 - ss_res / np.sum(np.abs(y_true - y_true.mean()))",
                )
            ),
            *(
                _slip(
                    "extra_root",
                    formula,
                    "There is a root in your fraction, perhaps from an RMSE or `np.std`.",
                )
                for formula in (
                    "1 - np.sqrt(ss_res / ss_tot)",
                    "1 - np.mean(e**2) / np.std(y_true)",
                    "1 - np.sqrt(np.mean(e**2)) / np.var(y_true)",
                )
            ),
            *(
                _slip(
                    "square_of_mean",
                    formula,
                    "A sum is squared after the adding up, when its terms have already cancelled.",
                )
                for formula in (
                    "1 - np.sum(e) ** 2 / ss_tot",
                    # The total is rounding error, and the two ways of adding round differently.
                    "1 - ss_res / sum(y_true - y_true.mean()) ** 2",
                    "1 - ss_res / np.sum(y_true - y_true.mean()) ** 2",
                    "1 - np.sum(e) ** 2 / np.sum(y_true - y_true.mean()) ** 2",
                )
            ),
            *(
                _slip(
                    "missing_square",
                    f"1 - ss_res / {add}(y_true - y_true.mean())",
                    "SS_tot has no square, and distances from the mean always add up to zero.",
                )
                for add in ("np.sum", "sum")
            ),
            *(
                _slip("no_baseline", formula, "Nothing is divided by the baseline's error.", False)
                for formula in ("1 - ss_res", "1 - ss_res / n", "ss_tot - ss_res")
            ),
            _slip(
                "sum_for_mean",
                "1 - ss_res / np.sum((y_true - y_true.sum()) ** 2)",
                "Your baseline predicts the total of the actual values.",
            ),
            _slip(
                "adjusted_instead",
                "1 - ss_res / ss_tot * (n - 1) / (n - 2)",
                "This is adjusted R². Plain R² has no correction for the number of predictors.",
            ),
            _slip(
                "difference_of_squares",
                "1 - np.sum(y_true**2 - y_pred**2) / ss_tot",
                _SQUARED_EARLY,
            ),
            _slip("signed_residuals", "1 - np.sum(e) / ss_tot", f"SS_res has no square. {_CANCEL}"),
            *(
                _slip(
                    "squared_again",
                    formula,
                    "There is one square too many. The ² in the name is not a step.",
                )
                for formula in ("(1 - ss_res / ss_tot) ** 2", "1 - (ss_res / ss_tot) ** 2")
            ),
            *(
                _slip(
                    "never_negative",
                    formula,
                    "Your result cannot go below 0, but a model can be worse than the baseline.",
                )
                for formula in ("max(0, 1 - ss_res / ss_tot)", "abs(1 - ss_res / ss_tot)")
            ),
            *(
                _slip(
                    "divided_row_by_row",
                    f"1 - np.{combine}(e**2 / (y_true - y_true.mean()) ** 2)",
                    "You divide row by row. R² divides one total by another.",
                )
                for combine in ("sum", "mean")
            ),
        ],
        hints=[
            "You need two totals: the model's squared misses, and the baseline's.",
            "The baseline predicts `np.mean(y_true)` for every row.",
            "Their ratio is the share of the baseline's error that is left. R² is the share removed.",
        ],
        explanation="R² is the share of the mean's squared error that the model removes, if any.",
    ),
    Choice(
        "cheapest_supplier",
        title="Choose a supplier",
        section="Which model wins?",
        explorer="two_models",
        level=2,
        prompt="""
            `e_a`, `e_b` and `e_c` are three models' residuals on the same five parcels. At this
            depot a miss of 1 kg costs 1 dollar, 2 kg costs 4, 3 kg costs 9, 4 kg costs 16, and so
            on, in either direction. Which model would have cost the least?
        """,
        generate=_three_suppliers,
        solution="""
            mses = [np.mean(e**2) for e in (e_a, e_b, e_c)]
            "ABC"[np.argmin(mses)]
        """,
        options=[
            Option(key, f"model {key}", "metric_ignores_cost", _WRONG_METRIC) for key in "ABC"
        ],
        hints=[
            "When a miss doubles, what happens to its cost? Which metric behaves like that?",
            "Compare the totals of the squared residuals.",
        ],
        explanation="""
            The cost grows with the square of the miss, so MSE or RMSE picks the cheapest model. MAE
            would have picked the one with a single large miss.
        """,
    ),
    Expression(
        "rmse_with_one_outlier",
        title="A formula for one outlier",
        section="How far apart can MAE and RMSE be?",
        explorer="lengths_and_squares",
        level=2,
        prompt="""
            A model predicts $n$ rows in all. It misses one of them by $b$, and each of the others by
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
            Mistake("missing_root", "((n - 1) * a**2 + b**2) / n", _NO_ROOT),
            Mistake("misplaced_root", "sp.sqrt((n - 1) * a**2 + b**2) / n", _ROOT_TOO_SOON),
            Mistake("sum_for_mean", "sp.sqrt((n - 1) * a**2 + b**2)", _TOTAL),
            Mistake("mae_instead", "((n - 1) * a + b) / n", _IS_MAE, near=False),
            Mistake("n_minus_one", "sp.sqrt(((n - 1) * a**2 + b**2) / (n - 1))", _N_MINUS_ONE),
            *(
                Mistake("rows_miscounted", f"sp.sqrt({mean})", "How many of the n rows miss by a?")
                for mean in (
                    "(n * a**2 + b**2) / n",
                    "(n * a**2 + b**2) / (n + 1)",
                    "(a**2 + b**2) / n",
                    "(a**2 + b**2) / 2",
                    "(a**2 + (n - 1) * b**2) / n",
                )
            ),
            Mistake(
                "misplaced_brackets",
                "sp.sqrt((((n - 1) * a) ** 2 + b**2) / n)",
                "The number of rows gets squared along with their miss.",
            ),
            Mistake(
                "misplaced_brackets",
                "sp.sqrt((n - 1) * a**2 + b**2 / n)",
                "Only the last square is divided by n.",
            ),
            Mistake(
                "missing_square", "sp.sqrt(((n - 1) * a + b) / n)", "The misses are never squared."
            ),
        ],
        hints=[
            "How many rows miss by a, and what do their squares add up to?",
            "Add the outlier's square. Then take the mean, and then the root.",
        ],
        explanation="With b = a this is a, the MAE. With a = 0 it is b/√n, which is √n times the MAE.",
    ),
    Construct(
        "split_the_verdict",
        title="Make MAE and RMSE disagree",
        section="Which model wins?",
        explorer="two_models",
        level=3,
        prompt="""
            `y` holds five weights, and `y_hat` a rival's predictions. Make up a list of five
            predictions of your own that have a **lower MAE** than the rival's, but a **higher RMSE**.
            A tie does not count.
        """,
        generate=lambda draw: _parcels(draw, most=4),
        solution="""
            rival_total = np.sum(np.abs(y - y_hat))
            y + np.array([0, 0, 0, 0, rival_total - 1])
        """,
        requirements=[
            Requirement(
                "residual_for_prediction",
                "np.abs(answer).mean() > metrics.mae(y, y_hat)",
                "These are so small that they look like your misses. Give the predicted weights.",
                counterexample="[0, 0, 0, 0, 5]",
            ),
            Requirement(
                "mae_not_lower",
                "metrics.mae(y, answer) < metrics.mae(y, y_hat) - 1e-9",
                "Your MAE is {metrics.mae(y, answer):.2f}, which does not beat the rival's "
                "{metrics.mae(y, y_hat):.2f}. Your misses must add up to less.",
                counterexample="y + 10",
            ),
            Requirement(
                "rmse_not_higher",
                "metrics.rmse(y, answer) > metrics.rmse(y, y_hat) + 1e-9",
                "You win on MAE, but your RMSE of {metrics.rmse(y, answer):.2f} is not above the "
                "rival's {metrics.rmse(y, y_hat):.2f}. What kind of misses does RMSE punish?",
                counterexample="y",
            ),
        ],
        hints=[
            "Add up the sizes of the rival's misses. You have a little less than that to spend.",
            "For a given total, are the squares larger when it is spread evenly, or heaped up?",
            "Be exactly right on four parcels.",
        ],
        explanation="MAE sees only the total of the misses. RMSE also sees how unevenly it is shared.",
    ),
    Choice(
        "impossible_scores",
        title="Spot the impossible scores",
        section="How far apart can MAE and RMSE be?",
        explorer="lengths_and_squares",
        level=3,
        prompt="""
            Three suppliers each tested a model on `n` parcels. `maes` and `rmses` hold the scores
            that they claim, in the order A, B, C. No set of predictions could give one of these
            pairs. Whose is it?
        """,
        generate=_three_reports,
        solution="""
            possible = (maes <= rmses) & (rmses <= np.sqrt(n) * maes)
            "ABC"[np.flatnonzero(~possible)[0]]
        """,
        options=[Option(key, f"supplier {key}", "bounds_misread", _IS_POSSIBLE) for key in "ABC"],
        hints=[
            "Work out RMSE / MAE for each supplier.",
            "What is that ratio when all misses are equal? And when one row holds all the error?",
        ],
        explanation="RMSE lies between MAE and √n times MAE. A pair outside that range is a slip.",
    ),
    Function(
        "squared_shares",
        title="Repair: shares that don't add up",
        section="Lengths and squares",
        explorer="lengths_and_squares",
        level=3,
        prompt="""
            This function should return an array with each row's share of the total squared error,
            in percent. The shares ought to add up to 100, and they don't. Mend it: there is more
            than one bug. At least one prediction always misses.
        """,
        example=([3, 5, 10], [4, 5, 7]),
        cases=_imperfect_cases,
        broken="""
            e = y_true - y_pred
            total = np.mean(e) ** 2
            100 * e**2 / total
        """,
        solution="""
            e = y_true - y_pred
            total = np.sum(e**2)
            100 * e**2 / total
        """,
        mistakes=[
            _slip(
                "square_of_mean",
                "100 * e**2 / np.mean(e) ** 2",
                "`total` is still not the total of the squares. Work it out by hand for the example.",
            ),
            _slip(
                "square_of_mean",
                "100 * e**2 / np.sum(e) ** 2",
                f"One bug is mended, and one is left. {_SQUARED_LATE}",
            ),
            _slip(
                "mean_for_sum",
                "100 * e**2 / np.mean(e**2)",
                "One bug is mended. Now the shares average 100, where they should add up to 100.",
            ),
            *(
                _slip(
                    "square_of_mean",
                    f"100 * e**2 / np.{combine}(np.abs(e)) ** 2",
                    "Nothing cancels now, but the square of a total is not the total of squares.",
                )
                for combine in ("sum", "mean")
            ),
            _slip(
                "absolute_for_squared",
                "100 * np.abs(e) / np.sum(np.abs(e))",
                "These add up to 100, but they are shares of the absolute error.",
                near=False,
            ),
            _slip("signed_residuals", "100 * e / np.sum(e)", _CANCEL, near=False),
            *(
                _slip(
                    "one_side_squared", formula, "Only one side of the fraction has squares in it."
                )
                for formula in (
                    "100 * e**2 / np.sum(e)",
                    "100 * e**2 / np.sum(np.abs(e))",
                    "100 * np.abs(e) / np.sum(e**2)",
                )
            ),
            _slip("fraction_for_percent", "e**2 / np.sum(e**2)", "These add up to 1, not to 100."),
        ],
        hints=[
            "In the example the squares are 1, 0 and 9. What should `total` be, and what is it?",
            "Look at which happens first, the squaring or the combining. Then look at how they combine.",
        ],
        explanation="A share is a part over the sum of all the parts: square first, and then add up.",
    ),
]

QUESTIONS = [
    Question(
        "what_mae_promises",
        "A third model has an MAE of 3 kg on 100 parcels. What can you be sure of?",
        [
            Answer(
                "No parcel was missed by more than 3 kg",
                "An average is not a bound. Model A's MAE is 1.5 kg, and it missed a parcel by 6.",
            ),
            Answer(
                "The misses add up to 300 kg in size",
                "That is all that MAE says. It could be 3 kg on every parcel, or 300 kg on one.",
                right=True,
            ),
            Answer(
                "About half of the misses were below 3 kg",
                "An average need not be in the middle. Three of model A's four misses are below its MAE.",
            ),
            Answer(
                "The predictions were 3 kg too low on average",
                "MAE has dropped the signs, so it cannot say which way a model leans.",
            ),
        ],
    ),
    Question(
        "guess_doubled_miss",
        "One miss grows from 2 kg to 4 kg, and the others stay as they are. What happens to the "
        "amount that it adds to each metric?",
        [
            Answer(
                "It doubles in MAE, and doubles in MSE",
                "That is right for MAE. Watch the miss's square as you drag below.",
            ),
            Answer(
                "It stays the same in MAE, and doubles in MSE",
                "MAE counts every kilogram of every miss, so it does notice. Try it below.",
            ),
            Answer(
                "It doubles in MAE, and quadruples in MSE",
                "Its size goes from 2 to 4, and its square from 4 to 16. See it happen below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_which_supplier",
        "Without working it out: which model will MAE and RMSE prefer?",
        [
            Answer(
                "Both will prefer A, which is usually exact",
                "Three exact hits help, but think what squaring does to a 6. Run the next cell.",
            ),
            Answer(
                "Both will prefer B, which is never far off",
                "B's small misses add up to more than you might think. Run the next cell.",
            ),
            Answer(
                "MAE will prefer B, and RMSE will prefer A",
                "They do split, but which of them minds one large miss more? Run the next cell.",
            ),
            Answer(
                "MAE will prefer A, and RMSE will prefer B",
                "A's misses add up to less, 6 against 8, but its squares to more, 36 against 16.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "mse_against_rmse",
        "Could MSE and RMSE ever prefer different models, on the same rows?",
        [
            Answer(
                "No, never",
                "The larger of two positive numbers has the larger root. Taking the root changes "
                "the units, and leaves the order alone.",
                right=True,
            ),
            Answer(
                "Yes, if one model has a large outlier",
                "An outlier can part MAE from RMSE. But RMSE is computed from MSE and nothing else, "
                "and rises whenever MSE does.",
            ),
            Answer(
                "Yes, if the errors are smaller than 1",
                "Below 1 a root is larger than its number, but the order holds: 0.04 is less than "
                "0.09, and 0.2 is less than 0.3.",
            ),
        ],
    ),
    Question(
        "guess_r2_three_perfect",
        "Model A gets three of the four parcels exactly right. What is its R²?",
        [
            Answer("About 0.75", "R² does not count hits. It adds up squares. Run the next cell."),
            Answer(
                "A little above 0",
                "That would mean that A's squares add up to less than the baseline's. See below.",
            ),
            Answer(
                "Below 0",
                "One miss of 6 kg outweighs all four of the baseline's, once they are squared.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "reading_sklearn_mape",
        "On another test, scikit-learn's `mean_absolute_percentage_error` returns 1.5. How large is "
        "the average miss?",
        [
            Answer(
                "1.5% of the actual value",
                "The name says percentage, but the result is a fraction: B's 52.08% came out as 0.52.",
            ),
            Answer(
                "150% of the actual value",
                "It returns a fraction, so multiply by 100. This model is far worse than it looks.",
                right=True,
            ),
            Answer(
                "It must be a bug, since MAPE cannot pass 100%",
                "It can. Predict 5 kg for a 2 kg parcel, and the miss is 150% of the actual value.",
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="02_core_metrics",
    title="The core metrics",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
