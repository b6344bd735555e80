"""One step of cross-validation, by hand."""

from itertools import product

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_FOLDS = (1, 2, 3, 4)
_OTHER = {"mean": "median", "median": "mean", "MAE": "RMSE", "RMSE": "MAE"}
_SCORES = {"MAE": "np.mean(np.abs(e))", "RMSE": "np.sqrt(np.mean(e**2))"}
_SHEET = (2, "mean", "MAE")


def _twelve_sales(draw: Draw) -> Givens:
    y = draw.shuffled([*draw.shuffled(range(150, 420, 10))[:11], draw.integer(700, 900, 10)])
    return {"y": y, "fold": sorted(_FOLDS * 3)}


def _task(test_fold: int, centre: str, metric: str) -> str:
    return (
        f"Fold {test_fold} is the test fold. The baseline predicts the {centre} price of the rows "
        f"that it is fitted to. Give the {metric}."
    )


def _twist(test_fold: int, centre: str, metric: str) -> Twist:
    values = {
        "test": f"fold == {test_fold}",
        "fit": f"np.{centre}",
        "other_fit": f"np.{_OTHER[centre]}",
        "result": _SCORES[metric],
        "other_result": _SCORES[_OTHER[metric]],
    }
    # On the sheet's fold, these can be the sheet's own answer, which has its own message.
    like_the_sheet = ("other_baseline", "other_metric") if test_fold == _SHEET[0] else ()
    return Twist(_task(test_fold, centre, metric), values=values, not_mistakes=like_the_sheet)


def _scored(residuals: str) -> str:
    return f"e = {residuals}\nresult = np.mean(np.abs(e))\nresult"


_SETUP = "test = fold == 2\nfit = np.mean"

SCORE_ON_ONE_FOLD = Number(
    "score_on_one_fold",
    title="One step of cross-validation",
    section="Cross-validation",
    explorer="fifth_house",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `y` holds twelve house prices, in thousands of dollars. `fold` says which of four folds each
        house belongs to. The model is a baseline that predicts one constant. Do one step of
        cross-validation: fit the baseline, and find its score on the test fold.
    """,
    sheet_task=_task(*_SHEET),
    generate=_twelve_sales,
    solution=f"{_SETUP}\nprediction = fit(y[~test])\n{_scored('y[test] - prediction')}",
    decimals=1,
    mistakes=after(
        _SETUP,
        [
            Mistake(
                "fitted_to_all_rows",
                _scored("y[test] - fit(y)"),
                "This is the score of a baseline that is fitted to all twelve houses. The baseline "
                "must not see the prices in the test fold.",
                near=False,
            ),
            Mistake(
                "fitted_to_test_rows",
                _scored("y[test] - fit(y[test])"),
                "This is the score of a baseline that is fitted to the test fold itself. Which rows "
                "are the training rows?",
                near=False,
            ),
            Mistake(
                "scored_on_training_rows",
                _scored("y[~test] - fit(y[~test])"),
                "You fitted the baseline to the right rows, but you scored it on the same rows. "
                "Score it on the test fold.",
                near=False,
            ),
            Mistake(
                "other_baseline",
                "other_fit = np.median\n" + _scored("y[test] - other_fit(y[~test])"),
                "You used the right rows, but another baseline. Check whether your task asks for "
                "the mean or the median.",
                near=False,
            ),
            Mistake(
                "other_metric",
                "e = y[test] - fit(y[~test])\nother_result = np.sqrt(np.mean(e**2))\nother_result",
                "Your residuals are right, but this is another metric. Check whether your task asks "
                "for the MAE or the RMSE.",
                near=False,
            ),
            shared(
                "signed_residuals",
                "np.mean(y[test] - fit(y[~test]))",
                "That is the mean residual on the test fold. The residuals still have their signs.",
            ),
            Mistake(
                "prediction_for_score",
                "fit(y[~test])",
                "That is the baseline's prediction. Now score it on the test fold.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.one_of(
            *(
                _twist(*task)
                for task in product(_FOLDS, ("mean", "median"), _SCORES)
                if task != _SHEET
            )
        )
    ],
    hints=[
        "The training rows are the nine houses that are not in the test fold. In Python, `!=` "
        "means “is not equal to”.",
        "Find one constant from the training rows. Then find its three residuals on the test fold.",
    ],
    explanation="""
        The baseline is fitted to the training rows, and scored on rows that it has not seen. Full
        cross-validation repeats this step with each fold as the test fold.
    """,
)
