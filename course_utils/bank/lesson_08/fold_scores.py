"""Reading and pooling the scores that scikit-learn returns."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number

_NEGATED = (
    "Your answer is negative, but this error cannot be. Remember what `neg_` does to a score."
)


def _fold_scores(draw: Draw) -> Givens:
    return {"scores": draw.uniforms(5, -48, -18)}


MAE_FROM_SCORES = Number(
    "mae_from_scores",
    title="Read the scores",
    section="Reading scikit-learn's scores",
    explorer="lucky_split",
    pencil=True,
    prompt="""
        You called `cross_val_score` with `scoring="neg_mean_absolute_error"`, on folds of equal size.
        It returned `scores`, one score for each fold. What MAE should you report for the model?
    """,
    generate=_fold_scores,
    solution="-scores.mean()",
    mistakes=[
        Mistake("negated_scorer", "scores.mean()", _NEGATED, near=False),
        Mistake(
            "best_fold_only",
            "-scores.max()",
            "That is the MAE of the best fold only. Every fold scores the same kind of model, so use "
            "them all.",
            near=False,
        ),
        Mistake(
            "best_fold_only",
            "scores.max()",
            "That is the score of one fold, and it is still negated. Use all the folds, and check the sign.",
            near=False,
        ),
        Mistake(
            "worst_fold_only",
            "-scores.min()",
            "That is the MAE of the worst fold only. Use all the folds.",
            near=False,
        ),
        shared("sum_for_mean", "-scores.sum()"),
        shared("median_for_mean", "-np.median(scores)"),
        shared(
            "extra_root",
            "np.sqrt(-scores.mean())",
            "You took a square root, but these errors were never squared. Leave the root out.",
        ),
        Mistake(
            "pooled_as_rmse",
            "np.sqrt(np.mean(scores**2))",
            "You squared the scores and then took a root, as for RMSE. An MAE needs neither step.",
        ),
    ],
    hints=[
        "Why are the scores negative?",
        "The folds have equal sizes, so each fold has the same weight.",
    ],
    explanation="Change the sign, and take the mean. For folds of equal size, that is also the pooled MAE.",
)


def _unequal_folds(draw: Draw) -> Givens:
    scores = draw.shuffled([*draw.integers(2, -9, -3), draw.integer(-25, -15)])
    return {"scores": scores, "sizes": draw.shuffled(range(20, 90, 10))[:3]}


POOLED_RMSE_OF_FOLDS = Number(
    "pooled_rmse_of_folds",
    title="Pool the folds",
    section="Optional: Pooling RMSE",
    optional=True,
    explorer="lucky_split",
    level=2,
    pencil=True,
    prompt="""
        Cross-validation with `scoring="neg_root_mean_squared_error"` gave `scores`, one score for
        each fold. `sizes` holds the number of rows in each fold. What is the pooled RMSE, which is
        the RMSE of all the folds' predictions together?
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
            "That is the mean of the folds' RMSEs. To pool them, first work out each fold's total "
            "squared error.",
            near=False,
        ),
        Mistake(
            "averaged_fold_rmse",
            "-np.average(scores, weights=sizes)",
            "You used the sizes, but you still averaged RMSEs. Combine the squared errors, and take the "
            "root at the end.",
            near=False,
        ),
        Mistake("negated_scorer", "-np.sqrt(np.average(scores**2, weights=sizes))", _NEGATED),
        Mistake(
            "negated_scorer",
            "scores.mean()",
            f"{_NEGATED} Also, the mean of the folds' RMSEs is not the pooled RMSE.",
            near=False,
        ),
        Mistake(
            "sizes_ignored",
            "np.sqrt(np.mean(scores**2))",
            "That would be right for folds of equal size. Here a larger fold needs a larger weight.",
        ),
        shared("missing_root", "np.average(scores**2, weights=sizes)"),
        Mistake(
            "rmse_taken_for_mse",
            "np.sqrt(-np.average(scores, weights=sizes))",
            "You treated the scores as MSEs, but they are RMSEs. Square them first.",
        ),
        Mistake(
            "divided_by_folds",
            "np.sqrt(np.mean(sizes * scores**2))",
            "You divided the total squared error by the number of folds. Divide by the number of rows.",
        ),
        shared("misplaced_root", "np.sqrt(np.sum(sizes * scores**2)) / sizes.sum()"),
    ],
    hints=[
        "Work back from each fold's RMSE to its total squared error.",
        "Add up those totals, divide by the number of all the rows, and take the square root.",
    ],
    explanation="You can add up the squared errors of several folds. You cannot add up their RMSEs.",
)
