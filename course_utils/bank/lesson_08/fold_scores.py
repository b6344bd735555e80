"""Reading, pooling and choosing by the scores that scikit-learn returns."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_NEGATED = "An error cannot be negative. What did the `neg_` in the scorer's name do to it?"


_LOWEST_SCORE = "That belongs to the worst model. With a `neg_` scorer, which end is the good one?"


def _fold_scores(draw: Draw) -> Givens:
    return {"scores": draw.uniforms(5, -48, -18)}


_LATE_FOLD = twists.one_of(
    *(
        Twist(
            f"One more fold of that size finished late, with a score of −{mae}. Include it.",
            prepare=f"scores = np.append(scores, -{mae})",
        )
        for mae in (16.5, 21.5, 44.5, 50.5, 53.5)
    )
)

MAE_FROM_SCORES = Number(
    "mae_from_scores",
    title="Read the scores",
    section="Reading scikit-learn's scores",
    explorer="lucky_split",
    pencil=True,
    prompt="""
        `cross_val_score` returned `scores` for folds of equal size, with
        `scoring="neg_mean_absolute_error"`. What MAE should you report for the model?
    """,
    generate=_fold_scores,
    solution="-scores.mean()",
    mistakes=[
        Mistake("negated_scorer", "scores.mean()", _NEGATED, near=False),
        Mistake(
            "best_fold_only",
            "-scores.max()",
            "That is the luckiest fold. They are tries of one model, not models to choose from.",
            near=False,
        ),
        Mistake(
            "best_fold_only", "scores.max()", "That is one fold, and still negated.", near=False
        ),
        Mistake(
            "worst_fold_only", "-scores.min()", "That is only the unluckiest fold.", near=False
        ),
        shared("sum_for_mean", "-scores.sum()"),
        shared("median_for_mean", "-np.median(scores)"),
        shared(
            "extra_root",
            "np.sqrt(-scores.mean())",
            "You took a square root, but these errors were never squared.",
        ),
        Mistake(
            "pooled_as_rmse",
            "np.sqrt(np.mean(scores**2))",
            "That is how RMSEs are pooled. MAEs have no root to undo.",
        ),
    ],
    twists=[
        _LATE_FOLD,
        twists.entered_twice("scores"),
        twists.missing_code("scores"),
        twists.slipped_point("scores"),
        twists.trial_rows("scores"),
        twists.scaled(
            ["scores"],
            "The model predicts the total for {0} days. Report its MAE per day, by dividing by {0}.",
            (2, 5, 7, 14, 30),
        ),
    ],
    hints=["Why are the scores negative?", "The folds are equal, so each counts the same."],
    explanation="Change the sign and average. On equal folds that is also the pooled MAE.",
)


def _four_models(draw: Draw) -> Givens | None:
    validation = draw.shuffled(range(220, 300, 7))[:4]
    test = draw.near(validation, 8, 35)
    best = validation.index(min(validation))
    # Another model is luckier on the test set, and the winner does worse there than it promised.
    if test[best] == min(test) or test[best] < validation[best]:
        return None
    return {"validation": [-v / 10 for v in validation], "test_mae": [v / 10 for v in test]}


def _leaking_model(draw: Draw, _: Givens) -> Twist:
    """One more model, which beats the others on both sets."""
    place, lead = draw.integer(0, 4), draw.uniform(2, 6)
    return Twist(
        f"Model number {place + 1}, counting from 1, uses a column that is known only after the "
        "event. Rule it out.",
        f"validation = np.insert(validation, {place}, round(validation.max() + {lead}, 1))\n"
        f"test_mae = np.insert(test_mae, {place}, round(test_mae.min() - {lead}, 1))",
        f"validation, test_mae = np.delete(validation, {place}), np.delete(test_mae, {place})",
    )


_AS_A_SHARE = twists.one_of(
    *(
        Twist(
            f"Report it in percent of the test set's mean actual value, which is {mean}.",
            finish=f"100 * answer / {mean}",
        )
        for mean in (40, 50, 80, 125, 160)
    )
)

FIGURE_TO_REPORT = Number(
    "figure_to_report",
    title="Which figure goes in the report?",
    section="Just one more try",
    explorer="lucky_split",
    level=2,
    pencil=True,
    prompt="""
        Several models were cross-validated with `scoring="neg_mean_absolute_error"`, and
        `validation` holds their mean scores. A colleague has also run them all on the test set:
        `test_mae` holds each one's MAE there. Choose a model properly. What MAE do you report as
        the honest estimate of its error on new data?
    """,
    generate=_four_models,
    solution="""
        chosen = validation.argmax()  # the highest score is the lowest error
        test_mae[chosen]
    """,
    decimals=1,
    mistakes=[
        Mistake(
            "chose_on_test",
            "test_mae.min()",
            "You let the test set choose, so its score includes the winner's luck.",
            near=False,
        ),
        Mistake(
            "reported_validation",
            "-validation.max()",
            "That is the right model, but rows that chose a model flatter it.",
            near=False,
        ),
        Mistake(
            "reported_validation",
            "validation.max()",
            "That score is negated, and comes from the rows that made the choice.",
            near=False,
        ),
        Mistake("negated_scorer", "test_mae[validation.argmin()]", _LOWEST_SCORE),
        Mistake("negated_scorer", "-validation.min()", _LOWEST_SCORE, near=False),
        Mistake(
            "averaged_over_models",
            "test_mae.mean()",
            "That is the average of all the models, and you will use only one.",
            near=False,
        ),
        Mistake(
            "sets_averaged",
            "(test_mae - validation)[validation.argmax()] / 2",
            "Half of that average comes from the rows that made the choice.",
            near=False,
        ),
    ],
    twists=[
        _leaking_model,
        _AS_A_SHARE,
        twists.slipped_point("validation"),
        twists.listed_backwards("test_mae", "validation"),
        twists.scaled(
            ["test_mae"],
            "The colleague added up the errors of the {0} test rows, and forgot to divide. "
            "Finish `test_mae` first.",
            (50, 80, 120, 200, 250),
        ),
    ],
    hints=["Choose as if `test_mae` did not exist.", "Then look up that one model's test MAE."],
    explanation="Validation chooses and the test set reports, even if a rival was luckier there.",
)


def _unequal_folds(draw: Draw) -> Givens:
    scores = draw.shuffled([*draw.integers(2, -9, -3), draw.integer(-25, -15)])
    return {"scores": scores, "sizes": draw.shuffled(range(20, 90, 10))[:3]}


def _another_fold(draw: Draw, _: Givens) -> Twist:
    rows, rmse = draw.integer(20, 80, 10), draw.integer(3, 20)
    return Twist(
        f"One more fold, of {rows} rows, finished late with a score of −{rmse}. Include it.",
        prepare=f"scores, sizes = np.append(scores, -{rmse}), np.append(sizes, {rows})",
    )


POOLED_RMSE_OF_FOLDS = Number(
    "pooled_rmse_of_folds",
    title="Pool the folds",
    section="Reading scikit-learn's scores",
    explorer="lucky_split",
    level=2,
    pencil=True,
    prompt="""
        Some folds, with `sizes` rows in them, gave `scores` under
        `scoring="neg_root_mean_squared_error"`. What is the pooled RMSE: the RMSE of all their
        predictions taken together?
    """,
    generate=_unequal_folds,
    solution="""
        squared_error = np.sum(sizes * scores**2)
        np.sqrt(squared_error / sizes.sum())
    """,
    mistakes=[
        Mistake(
            "averaged_fold_rmse",
            "-scores.mean()",
            "That is the mean of the folds' RMSEs. A mean of roots is not the root of the mean.",
            near=False,
        ),
        Mistake(
            "averaged_fold_rmse",
            "-np.average(scores, weights=sizes)",
            "You allowed for the sizes, but still averaged RMSEs. Only squared errors add up.",
            near=False,
        ),
        Mistake("negated_scorer", "-np.sqrt(np.average(scores**2, weights=sizes))", _NEGATED),
        Mistake(
            "negated_scorer",
            "scores.mean()",
            f"{_NEGATED} And averaging RMSEs does not pool them.",
            near=False,
        ),
        Mistake(
            "sizes_ignored",
            "np.sqrt(np.mean(scores**2))",
            "That would be right for equal folds. Here a larger fold holds more of the rows.",
        ),
        shared("missing_root", "np.average(scores**2, weights=sizes)"),
        Mistake(
            "rmse_taken_for_mse",
            "np.sqrt(-np.average(scores, weights=sizes))",
            "You treated the scores as MSEs, but their roots have already been taken.",
        ),
        Mistake(
            "divided_by_folds",
            "np.sqrt(np.mean(sizes * scores**2))",
            "You divided the total squared error by the number of folds, not of rows.",
        ),
        shared("misplaced_root", "np.sqrt(np.sum(sizes * scores**2)) / sizes.sum()"),
    ],
    twists=[
        _another_fold,
        twists.entered_twice("scores", "sizes"),
        twists.missing_code("scores", "sizes"),
        twists.slipped_point("scores"),
        twists.slipped_point("sizes"),
        twists.shifted(
            ["sizes"],
            "Each of `sizes` includes {0} rows that had no label and were not scored. Take them off first.",
            (15, 20, 25, 30),
        ),
    ],
    hints=[
        "Work back from each fold's RMSE to its total squared error.",
        "Add those totals, and finish as for any RMSE.",
    ],
    explanation="Squared errors add up across folds, and their roots do not.",
)
