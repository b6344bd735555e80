"""A model's gain over the baseline, and whether it could have had it in time."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _model_and_baseline(draw: Draw) -> Givens:
    y = draw.integers(5, 60, 140)
    return {"y": y, "model": draw.near(y, 2, 14), "baseline": draw.near(y, 12, 32)}


def _gain(score: str) -> str:
    """The percentage by which the model cuts `score`, a formula in the residuals `{e}`."""
    ours, theirs = score.format(e="(y - model)"), score.format(e="(y - baseline)")
    return f"100 * (1 - {ours} / {theirs})"


_RMSES = """
    ours = np.sqrt(np.mean((y - model) ** 2))
    theirs = np.sqrt(np.mean((y - baseline) ** 2))
    """

GAIN_OVER_BASELINE = Number(
    "gain_over_baseline",
    title="How much better than the baseline?",
    section="Compare with the baseline",
    explorer="cost_curve",
    level=2,
    pencil=True,
    prompt="""
        `y` holds some actual values, and `model` and `baseline` two sets of predictions. By
        what percentage is the model's RMSE lower than the baseline's? For a quarter lower,
        answer 25.
    """,
    generate=_model_and_baseline,
    solution=_RMSES + "100 * (theirs - ours) / theirs",
    decimals=1,
    mistakes=[
        shared("fraction_for_percent", _RMSES + "(theirs - ours) / theirs"),
        shared(
            "wrong_sign",
            _RMSES + "100 * (ours - theirs) / theirs",
            "That is the change in RMSE. “Lower by” a negative amount would mean higher.",
        ),
        Mistake(
            "divided_by_model",
            _RMSES + "100 * (theirs - ours) / ours",
            "That is how much higher the baseline's RMSE is. Which one is the starting point?",
        ),
        Mistake(
            "share_left",
            _RMSES + "100 * ours / theirs",
            "That is the share of the baseline's RMSE that is left, not the share removed.",
        ),
        Mistake(
            "difference_for_ratio",
            _RMSES + "theirs - ours",
            "That is the gap in the target's units. What share of the baseline's RMSE is it?",
            near=False,
        ),
        shared(
            "missing_root",
            _gain("np.mean({e} ** 2)"),
            "That is the cut in MSE, which is larger than the cut in RMSE.",
        ),
        shared("mae_instead", _gain("np.mean(np.abs({e}))"), "That is the cut in MAE."),
        Mistake(
            "mean_for_baseline",
            _RMSES + "100 * (1 - ours / y.std())",
            "That compares the model with the mean of `y`, not with the baseline given.",
            near=False,
        ),
    ],
    twists=[
        twists.entered_twice("y", "model", "baseline"),
        twists.trial_rows("y", "model", "baseline"),
        twists.missing_code("y", "model", "baseline"),
        twists.slipped_point("baseline"),
        twists.capped("model", (100, 110, 120)),
        twists.shifted(
            ["baseline"],
            "Each value in `baseline` includes a safety margin of {0}. Take it off.",
            (10, 15, 20, 25),
        ),
    ],
    hints=[
        "Work out the two RMSEs first, each against `y`.",
        "Express the gap between them as a share of the baseline's RMSE.",
    ],
    explanation="Name the metric with such a figure: halving RMSE is a 75% cut in MSE.",
)


def _candidates(draw: Draw) -> Givens:
    """The fresher a model's inputs, the better it tends to score."""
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
    title="What is left without the leak?",
    section="Could it have been known?",
    explorer="cost_curve",
    level=2,
    pencil=True,
    prompt="""
        A power company must send in each forecast `lead` hours before the hour that it is for. It has
        tested some models. `rmse` holds their scores, and `notice` says how many hours beforehand all
        of each model's inputs are known. Inputs that arrive just on the deadline can be used.

        The present rule has an RMSE of `baseline`. By how much does the best model that can really be
        used lower the RMSE? If it is worse than the rule, your answer will be negative.
    """,
    generate=_candidates,
    solution="usable = notice >= lead\nbaseline - rmse[usable].min()",
    decimals=0,
    mistakes=[
        Mistake(
            "leak_ignored",
            "baseline - rmse.min()",
            "That is the best model of all. When do its inputs arrive?",
            near=False,
        ),
        Mistake(
            "deadline_ignored",
            "baseline - rmse[notice > 0].min()",
            "That model's inputs come before the hour itself, but after the forecast is due.",
            near=False,
        ),
        shared(
            "boundary_left_out",
            "baseline - rmse[notice > lead].min()",
            "You ruled out a model whose inputs arrive just on the deadline.",
        ),
        Mistake(
            "worst_for_best",
            "baseline - rmse[notice >= lead].max()",
            "That is the worst of the usable models. Is a high RMSE good?",
            near=False,
        ),
        shared("wrong_sign", "rmse[notice >= lead].min() - baseline"),
        Mistake(
            "score_for_gain",
            "rmse[notice >= lead].min()",
            "That is the right model's RMSE. How far is it below the rule's?",
        ),
    ],
    twists=[
        twists.shifted(
            ["notice"],
            "Every input reaches the company {0} hours later than `notice` says.",
            (6, 8, 12),
        ),
        twists.shifted(
            ["lead"], "The models take {0} hours to run, so add that to `lead`.", (-6, -8, -12)
        ),
        twists.shifted(
            ["baseline"],
            "`baseline` is out of date. On the models' test rows, the rule's RMSE is {0} lower.",
            (3, 4, 7, 9),
        ),
        twists.listed_backwards("notice", "rmse"),
        twists.one_of(
            Twist(
                "`rmse` was filled with each model's MSE by mistake. Put that right first.",
                "rmse = rmse**2",
                "rmse = np.sqrt(rmse)",
            )
        ),
    ],
    hints=[
        "First cross out each model that needs something which is not known when the forecast is due.",
        "`rmse[notice >= lead]` holds the scores of the models that are left.",
    ],
    explanation="The best scores often come from inputs that arrive too late. Only the rest count.",
)
