"""Choosing on the validation set, and reporting from the test set."""

import numpy as np

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

_LOWEST_SCORE = (
    "That number belongs to the model with the lowest validation score. The scores are negated "
    "errors, so check whether the lowest or the highest score is the best."
)


def _scored_models(draw: Draw, count: int = 4) -> Givens | None:
    validation = draw.shuffled(range(220, 300, 7))[:count]
    test = draw.near(validation, 8, 35)
    best = validation.index(min(validation))
    # Another model wins on the test set, and the winner does worse there than in validation.
    if test[best] == min(test) or test[best] < validation[best]:
        return None
    return {"validation": [-v / 10 for v in validation], "test_mae": [v / 10 for v in test]}


_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_LEAKING_FEATURES = (
    "the tax that was paid on the sale",
    "the fee that the agent earned from the sale",
    "the size of the loan that the buyer took",
)


def _leaking_winner(draw: Draw, givens: Givens) -> Twist:
    place = int(np.argmax(givens["validation"]))
    feature = draw.choice(_LEAKING_FEATURES)
    return Twist(
        f"The models predict a house's price before it is sold. The {_ORDINALS[place]} model in the "
        f"lists uses {feature} as a feature. The other models use only what is known before the sale.",
        prepare=f"validation = np.delete(validation, {place})  # this model has target leakage\n"
        f"test_mae = np.delete(test_mae, {place})",
        for_practice=feature == _LEAKING_FEATURES[0],
    )


FIGURE_TO_REPORT = Number(
    "figure_to_report",
    title="Which MAE goes in the report?",
    section="Choosing among many models",
    explorer="lucky_split",
    level=2,
    pencil=True,
    prompt="""
        Several models were cross-validated with `scoring="neg_mean_absolute_error"`, and
        `validation` holds each model's mean score. A colleague has also scored them all on the
        test set, and `test_mae` holds each model's MAE there, in the same order. Choose one model
        for real use, as the lesson does. Which MAE do you report as the honest estimate of its
        error on new data?
    """,
    generate=_scored_models,
    generate_for_twists=lambda draw: _scored_models(draw, count=5),
    solution="""
        chosen = validation.argmax()  # the position of the highest score, which is the lowest error
        test_mae[chosen]
    """,
    decimals=1,
    mistakes=[
        Mistake(
            "chose_on_test",
            "test_mae.min()",
            "That is the lowest test MAE. If the test set chooses the model, the test MAE is too "
            "optimistic. Choose the model without looking at the test set.",
            near=False,
        ),
        Mistake(
            "reported_validation",
            "-validation.max()",
            "You chose the right model, but that is its validation MAE. The validation rows made the "
            "choice, so this MAE is too optimistic. Which rows took no part in the choice?",
            near=False,
        ),
        Mistake(
            "reported_validation",
            "validation.max()",
            "That score is negated, and it comes from the rows that made the choice. Report an error "
            "from rows that took no part in the choice.",
            near=False,
        ),
        Mistake("negated_scorer", "test_mae[validation.argmin()]", _LOWEST_SCORE),
        Mistake("negated_scorer", "-validation.min()", _LOWEST_SCORE, near=False),
        Mistake(
            "averaged_over_models",
            "test_mae.mean()",
            "That is the average over the models. You will use only one model, so choose it first.",
            near=False,
        ),
        Mistake(
            "sets_averaged",
            "(test_mae - validation)[validation.argmax()] / 2",
            "That is the average of the model's validation MAE and its test MAE. One of the two is too "
            "optimistic, so do not include it.",
            near=False,
        ),
    ],
    twists=[_leaking_winner],
    hints=[
        "Choose as if `test_mae` did not exist. If the task says that a model uses a feature that "
        "is known too late, leave that model out.",
        "Then look up the test MAE of the model that you chose.",
    ],
    explanation="Choose the model by its validation score. Then report that model's test MAE, even if "
    "another model did better on the test set.",
)


_MARGINS = np.array([-8, -4, 0, 4, 8])
_SHORTFALLS = [3, 5, 5, 6, 7, 7, 8, 9, 9, 1, 1, 2, 2, 2, 3]
_SURPLUSES = [1, 1, 2, 1, 2, 3, 3, 2, 4, 2, 6, 6, 8, 11, 10]


def _has_one_best_margin(residuals: np.ndarray, shortfall: int, surplus: int) -> bool:
    e = residuals - _MARGINS[:, None]
    costs = np.maximum(shortfall * e, -surplus * e).sum(axis=1)
    return bool(np.sum(costs == costs.min()) == 1)


def _two_periods(draw: Draw) -> Givens | None:
    y_valid = draw.integers(6, 40, 90)
    y_test = draw.integers(6, 40, 90)
    pred_valid = draw.near(y_valid, 1, 11)
    residuals = np.subtract(y_valid, pred_valid)
    every_task = [(4, 1), *zip(_SHORTFALLS, _SURPLUSES, strict=True)]
    if not all(_has_one_best_margin(residuals, *costs) for costs in every_task):
        return None
    return {
        "margins": _MARGINS,
        "y_valid": y_valid,
        "pred_valid": pred_valid,
        "y_test": y_test,
        "pred_test": draw.near(y_test, 1, 11),
    }


_UNIT_COSTS = "In dollars per unit, a shortfall costs {shortfall} and a surplus costs {surplus}."
_TUNING = """\
shortfall = 4
surplus = 1


def mean_cost(y, order):
    e = y - order
    return np.mean(np.where(e > 0, shortfall, surplus) * np.abs(e))


validation_costs = []
for margin in margins:
    validation_costs.append(mean_cost(y_valid, pred_valid + margin))
best_margin = margins[np.argmin(validation_costs)]"""

COST_AFTER_TUNING = Number(
    "cost_after_tuning",
    title="Tune a hyperparameter",
    section="Choosing among many models",
    explorer="lucky_split",
    level=2,
    points=3,
    prompt="""
        Each day, a shop orders its model's prediction plus a *margin*. The margin is a
        hyperparameter, and `margins` holds the values to try. Ordering less than the demand is a
        shortfall, and ordering more is a surplus, as in lesson 07.

        `y_valid` and `pred_valid` hold the demand and the predictions on the validation days.
        `y_test` and `pred_test` hold them on the test days. Tune the margin to get the lowest cost.
        What **mean cost per day** do you report as the honest estimate for new days?
    """,
    sheet_task=_UNIT_COSTS.format(shortfall=4, surplus=1),
    generate=_two_periods,
    solution=f"{_TUNING}\nmean_cost(y_test, pred_test + best_margin)",
    decimals=1,
    mistakes=after(
        _TUNING,
        [
            Mistake(
                "chose_on_test",
                "min(mean_cost(y_test, pred_test + m) for m in margins)",
                "That is the lowest cost that any margin has on the test days, so it is too optimistic. "
                "Choose the margin without looking at the test days.",
                near=False,
            ),
            Mistake(
                "reported_validation",
                "min(validation_costs)",
                "That is the best margin's cost on the validation days. Those days chose the margin, so "
                "this cost is too optimistic. Score the same margin on other days.",
                near=False,
            ),
            Mistake(
                "tuned_by_another_metric",
                "maes = [abs(y_valid - pred_valid - m).mean() for m in margins]\n"
                "mean_cost(y_test, pred_test + margins[np.argmin(maes)])",
                "That is the test cost of another margin: the one with the lowest validation MAE. "
                "Compare all the margins by their cost on the validation days.",
                near=False,
            ),
            Mistake(
                "sides_swapped",
                "swapped = [mean_cost(pred_valid + m, y_valid) for m in margins]\n"
                "mean_cost(pred_test + margins[np.argmin(swapped)], y_test)",
                "You get that number if the two costs are swapped. A shortfall is a day when the demand "
                "is above the order.",
                near=False,
            ),
            Mistake(
                "hyperparameter_for_score",
                "best_margin",
                "That is the best margin. Now work out the cost to report for it.",
                near=False,
            ),
            shared(
                "sum_for_mean",
                "len(y_test) * mean_cost(y_test, pred_test + best_margin)",
                "That is the total cost of the test days. Give the mean cost per day.",
            ),
        ],
    ),
    twists=[twists.varying(_UNIT_COSTS, shortfall=_SHORTFALLS, surplus=_SURPLUSES)],
    hints=[
        "Write a loop, `for margin in margins:`, that prints each margin and its mean cost on the "
        "validation days.",
        "With `e = y - order`, the cost of each day is `np.where(e > 0, shortfall, surplus) * np.abs(e)`.",
        "Take the margin with the lowest validation cost. Score only that margin on the test days.",
    ],
    explanation="Tuning is a choice, so it uses the validation days. The test days took no part in the "
    "choice, so their cost is an honest estimate.",
)
