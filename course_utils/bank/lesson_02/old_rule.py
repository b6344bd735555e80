"""The idea of R², with another baseline than the mean."""

from functools import partial

from course_utils.bank.families import RESIDUALS, after
from course_utils.bank.lesson_02 import common
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake, prediction_cases, twists

_RULE = "The old rule predicts {baseline} kg for every parcel."
_SUMS = f"""baseline = 5
{RESIDUALS}
ss_model = np.sum(e**2)
ss_baseline = np.sum((y_true - baseline) ** 2)"""

_MISTAKES = [
    Mistake(
        "mean_as_the_baseline",
        "1 - ss_model / np.sum((y_true - y_true.mean()) ** 2)",
        "That is R², whose baseline predicts the mean of the actual values. Use the old rule's "
        "prediction as the baseline.",
        near=False,
        is_reading=True,
    ),
    Mistake(
        "one_minus",
        "ss_model / ss_baseline",
        "That is the fraction of the old rule's squared error that remains. Turn it into the "
        "fraction that is removed.",
        is_reading=True,
    ),
    Mistake(
        "absolute_for_squared",
        "1 - np.sum(np.abs(e)) / np.sum(np.abs(y_true - baseline))",
        "You compared totals of absolute errors. The question asks about squared errors.",
        near=False,
        is_reading=True,
    ),
    Mistake(
        "extra_root",
        "1 - np.sqrt(ss_model / ss_baseline)",
        "You compared two RMSEs. Compare the squared errors themselves, with no square root.",
        is_reading=True,
    ),
    Mistake(
        "wrong_baseline",
        "1 - ss_model / np.sum((y_pred - baseline) ** 2)",
        "You compared the old rule with the model's predictions. To get the old rule's errors, "
        "compare it with the actual values.",
    ),
    Mistake(
        "difference_for_ratio",
        "ss_baseline - ss_model",
        "That is the amount of squared error that is removed, in kg². Turn it into a fraction of "
        "the old rule's squared error.",
        near=False,
    ),
    shared("percent_for_fraction", "100 * (1 - ss_model / ss_baseline)"),
    shared("upside_down", "1 - ss_baseline / ss_model"),
    shared("mean_over_sum", "1 - ss_model / n / ss_baseline"),
]

GAIN_OVER_OLD_RULE = Function(
    "gain_over_old_rule",
    title="Compare with another baseline",
    section="R²: better than the mean?",
    explorer="two_models",
    level=2,
    points=3,
    prompt=f"""
        Before it had a model, the company predicted the same weight for every parcel. We call this
        the old rule. The model removes some fraction of the old rule's total **squared** error.
        Write a function that returns this fraction. The result is 1 for a perfect model, 0 for a
        model that is as good as the old rule, and negative for a worse model.
        The actual weights are never all equal. {common.ARRAYS}
    """,
    sheet_task=_RULE.format(baseline=5),
    example=([3, 5, 9], [4, 5, 7]),
    cases=partial(prediction_cases, positive=True),
    solution="""
        baseline = 5
        ss_model = np.sum((y_true - y_pred) ** 2)
        ss_baseline = np.sum((y_true - baseline) ** 2)
        1 - ss_model / ss_baseline
    """,
    mistakes=after(_SUMS, _MISTAKES),
    twists=[twists.varying(_RULE, baseline=[2, 3, 4, *range(6, 21)])],
    hints=[
        "You need two sums of squared errors: one for the model, and one for the old rule.",
        "Use the formula for R², but put the old rule's prediction in place of the mean.",
    ],
    explanation="""
        This is the formula for R² with another baseline. The same model gets a higher score against
        a worse baseline, so always say which baseline you used.
    """,
)
