"""A model's gain over the baseline, and whether its features are known in time."""

from course_utils.bank.lesson_09.scores import MAE, MSE, RMSE, Score, other_metrics
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number


def _model_and_baseline(draw: Draw) -> Givens:
    y = draw.integers(5, 60, 140)
    return {"y": y, "model": draw.near(y, 2, 14), "baseline": draw.near(y, 12, 32)}


def _with_scores(last: str) -> str:
    return f"""
        e_model = y - model
        e_baseline = y - baseline
        ours = {RMSE.of("e_model")}
        theirs = {RMSE.of("e_baseline")}
        {last}
    """


def _gain_in(score: Score) -> str:
    return _with_scores(f"100 * (1 - {score.of('e_model')} / {score.of('e_baseline')})")


GAIN_OVER_BASELINE = Number(
    "gain_over_baseline",
    title="How much better than the baseline?",
    section="Compare with the baseline",
    explorer="cost_curve",
    level=2,
    pencil=True,
    prompt="""
        `y` holds some actual values. `model` and `baseline` are two sets of predictions for them.
        By what percentage is the model's score lower than the baseline's score? If it is a quarter
        lower, answer 25. If it is a quarter higher, answer −25.
    """,
    sheet_task=RMSE.words,
    generate=_model_and_baseline,
    solution=_with_scores("100 * (theirs - ours) / theirs"),
    decimals=1,
    mistakes=[
        shared("fraction_for_percent", _with_scores("(theirs - ours) / theirs")),
        shared(
            "wrong_sign",
            _with_scores("100 * (ours - theirs) / theirs"),
            "The size is right, but the sign is not. The answer is positive when the model is better.",
        ),
        Mistake(
            "divided_by_model",
            _with_scores("100 * (theirs - ours) / ours"),
            "You divided by the model's score. The percentage should be of the score that you "
            "compare the model with.",
        ),
        Mistake(
            "share_left",
            _with_scores("100 * ours / theirs"),
            "That is the model's score as a percentage of the baseline's. Say how much lower it is.",
        ),
        Mistake(
            "difference_for_ratio",
            _with_scores("theirs - ours"),
            "That is the difference between the scores. Now turn it into a percentage.",
            near=False,
        ),
        shared(
            "missing_root",
            _gain_in(MSE),
            "That is the reduction in MSE. Take the square roots before you compare.",
        ),
        shared(
            "mae_instead", _gain_in(MAE), "That is the reduction in MAE, and the metric is RMSE."
        ),
        Mistake(
            "mean_for_baseline",
            _with_scores("100 * (1 - ours / y.std())"),
            "That compares the model with the mean of `y`. Use the predictions in `baseline`.",
            near=False,
        ),
    ],
    twists=[
        other_metrics(
            RMSE,
            {"ours": "e_model", "theirs": "e_baseline"},
            not_mistakes=("missing_root", "mae_instead", "mean_for_baseline"),
        )
    ],
    hints=[
        "First work out the two scores, each against `y`.",
        "Divide the difference between the scores by the baseline's score.",
    ],
    explanation="""
        Always name the metric with such a percentage. For example, a 50% reduction in RMSE is a 75%
        reduction in MSE.
    """,
)


def _candidates(draw: Draw) -> Givens:
    """The more recent a model's features, the better it tends to score."""
    notice = [0, 3, 12, 18, 24, 36, 48]
    rmse = [30 + 6 * place + draw.integer(0, 5) for place in range(len(notice))]
    lead = draw.choice(notice[3:5])
    order = draw.shuffled(range(len(notice)))
    return {
        "rmse": [rmse[place] for place in order],
        "notice": [notice[place] for place in order],
        "lead": lead,
        "baseline": draw.integer(45, 70),
    }


GAIN_IN_TIME = Number(
    "gain_in_time",
    title="The gain without data leakage",
    section="Before you send the result",
    explorer="cost_curve",
    level=2,
    pencil=True,
    prompt="""
        A power company must send each forecast `lead` hours in advance. It has tested several
        models, and `rmse` holds their scores. For each model, `notice` says how many hours in
        advance all of its features are known. A model can be used only if its features are known
        when the forecast is sent. Features that arrive exactly at that moment can be used.

        The company's current rule has an RMSE of `baseline`. By how much does the best usable model
        lower the RMSE? If that model is worse than the rule, your answer will be negative.
    """,
    generate=_candidates,
    solution="usable = notice >= lead\nbaseline - rmse[usable].min()",
    decimals=0,
    mistakes=[
        Mistake(
            "leak_ignored",
            "baseline - rmse.min()",
            "That uses the best model of all. Check whether its features are known in time.",
            near=False,
        ),
        Mistake(
            "deadline_ignored",
            "baseline - rmse[notice > 0].min()",
            "That model's features arrive after the forecast must be sent. Compare `notice` with `lead`.",
            near=False,
        ),
        shared(
            "boundary_left_out",
            "baseline - rmse[notice > lead].min()",
            "You left out a model whose features arrive exactly when the forecast is sent. It is usable.",
        ),
        Mistake(
            "worst_for_best",
            "baseline - rmse[notice >= lead].max()",
            "That uses the worst of the usable models. A lower RMSE is better.",
            near=False,
        ),
        shared("wrong_sign", "rmse[notice >= lead].min() - baseline"),
        Mistake(
            "score_for_gain",
            "rmse[notice >= lead].min()",
            "That is the right model's RMSE. Now compare it with the RMSE of the current rule.",
        ),
    ],
    hints=[
        "First leave out each model whose features are not known when the forecast is sent.",
        "`rmse[notice >= lead]` holds the scores of the models that are left.",
    ],
    explanation="A score that depends on features that arrive too late is data leakage, so ignore it.",
)
