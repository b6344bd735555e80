"""The bootstrap: one paired resample, a confidence interval, and how to read one."""

from course_utils.bank.lesson_09.scores import MAE, other_metrics
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Choice,
    Draw,
    Function,
    Givens,
    Mistake,
    Number,
    Option,
    Twist,
    twists,
)


def _one_resample(draw: Draw) -> Givens | None:
    picks = draw.integers(6, 0, 5)
    if len(set(picks)) > 4:
        return None
    return {"e_a": draw.near([0] * 6, 2, 14), "e_b": draw.near([0] * 6, 1, 9), "picks": picks}


def _paired(a: str = "e_a[picks]", b: str = "e_b[picks]", last: str = "score_a - score_b") -> str:
    return f"""
        a = {a}
        b = {b}
        score_a = {MAE.of("a")}
        score_b = {MAE.of("b")}
        {last}
    """


PAIRED_RESAMPLE = Number(
    "paired_resample",
    title="One paired resample",
    section="Is the new model better?",
    explorer="tail_weight",
    level=2,
    pencil=True,
    prompt="""
        `e_a` and `e_b` are the residuals of models A and B on the same six deliveries, in minutes.
        A paired bootstrap has drawn the row numbers `picks`, counting from 0. Score both models on
        this resample. What is A's score minus B's score?
    """,
    sheet_task=MAE.words,
    generate=_one_resample,
    solution=_paired(),
    mistakes=[
        shared(
            "wrong_sign",
            _paired(last="score_b - score_a"),
            "That is B's score minus A's score. Subtract in the other order.",
        ),
        Mistake(
            "not_resampled",
            _paired("e_a", "e_b"),
            "That is the difference on the original six rows. Score the rows that `picks` names.",
            near=False,
        ),
        Mistake(
            "repeats_dropped",
            _paired("e_a[np.unique(picks)]", "e_b[np.unique(picks)]"),
            "You counted each drawn row only once. A row that was drawn twice counts twice.",
            near=False,
        ),
        Mistake(
            "not_paired",
            _paired(b="e_b"),
            "Only A is scored on the resample. A paired bootstrap uses the same rows for both models.",
            near=False,
        ),
        shared("signed_residuals", "np.mean(e_a[picks] - e_b[picks])"),
        shared(
            "misplaced_brackets",
            "np.abs(e_a[picks] - e_b[picks]).mean()",
            "That is the mean distance between the two models' predictions. Score each model first, "
            "and then subtract.",
        ),
        shared("sum_for_mean", "np.sum((np.abs(e_a) - np.abs(e_b))[picks])"),
        Mistake(
            "counted_from_one",
            _paired("e_a[picks - 1]", "e_b[picks - 1]"),
            "Each of your rows is one place too early. The first row is number 0.",
        ),
    ],
    twists=[
        other_metrics(
            MAE,
            {"score_a": "a", "score_b": "b"},
            not_mistakes=("signed_residuals", "misplaced_brackets", "sum_for_mean"),
        )
    ],
    hints=[
        "`e_a[picks]` gives A's residuals on the drawn rows, including the repeats.",
        "Use the same `picks` for B. Work out each model's score, and then subtract.",
    ],
    explanation="""
        Both models are scored on the same rows. So a difficult resample raises both scores, and
        changes their difference much less.
    """,
)


def _tables_of_resamples(draw: Draw) -> list[Case]:
    def table(resamples: int, rows: int) -> Case:
        residuals = draw.uniforms(rows, -9, 15)
        return ([[draw.choice(residuals) for _ in range(rows)] for _ in range(resamples)],)

    return [table(*shape) for shape in ((4, 5), (6, 4), (7, 7), (21, 6), (60, 9))]


_SCORE_OF_EACH_LINE = {
    "MAE": "np.mean(np.abs(resamples), axis=1)",
    "RMSE": "np.sqrt(np.mean(resamples**2, axis=1))",
    "the mean residual": "np.mean(resamples, axis=1)",
    "the median absolute error": "np.median(np.abs(resamples), axis=1)",
}


def _interval(ends: str = "np.quantile(scores, [cut, 1 - cut])", first: str = "") -> str:
    return f"""
        {first}
        level = 0.95
        scores = {_SCORE_OF_EACH_LINE["MAE"]}
        cut = (1 - level) / 2
        {ends}
    """


def _interval_words(metric: str, percent: int) -> str:
    return f"The firm wants the {percent}% confidence interval for {metric}."


TRIAL_INTERVAL = Function(
    "trial_interval",
    title="From resamples to a confidence interval",
    section="How sure is the score?",
    explorer="tail_weight",
    level=2,
    points=3,
    prompt="""
        A bootstrap has already drawn its resamples from a trial. `resamples` is a table of
        residuals, with their signs, and each line of the table is one resample. Write a function
        that scores each resample, and returns the two ends of the confidence interval, lower end
        first. Use `np.quantile`, and cut the same share of the scores off each end. `np.quantile`
        may return a number between two of the scores.
    """,
    sheet_task=_interval_words("MAE", 95),
    parameters="resamples",
    example=([[1, -2, 6], [6, 6, -2], [-2, 1, 1], [1, 6, 1]],),
    cases=_tables_of_resamples,
    from_scratch=False,
    solution=_interval(),
    mistakes=[
        Mistake(
            "wrong_axis",
            _interval(first="resamples = resamples.T"),
            "This scores each column of the table, but a resample is a line. Check your `axis`.",
            is_reading=True,
        ),
        Mistake(
            "cut_twice",
            _interval("np.quantile(scores, [1 - level, level])"),
            "This cuts twice as much as it should. Share the part outside the interval between "
            "the two ends.",
            is_reading=True,
        ),
        *(
            Mistake(
                "single_errors_for_scores",
                _interval(f"np.quantile({values}, [cut, 1 - cut])"),
                "These are quantiles of the single errors. First work out one score for each resample.",
                near=False,
                is_reading=True,
            )
            for values in ("np.abs(resamples)", "resamples")
        ),
        shared(
            "signed_residuals",
            _interval("np.quantile(resamples.mean(axis=1), [cut, 1 - cut])"),
            "This is the interval for the mean residual, in which positive and negative errors "
            "cancel. Check how your metric treats the signs.",
        ),
        Mistake(
            "one_score_for_all",
            _interval("np.quantile(scores.mean(), [cut, 1 - cut])"),
            "Both ends are the same, because you combined all the resamples into one score. Use "
            "`axis` to get one score for each resample.",
            near=False,
        ),
        Mistake(
            "ends_reversed",
            _interval("np.quantile(scores, [1 - cut, cut])"),
            "These are the right two values, but the lower end must come first.",
        ),
        Mistake(
            "nothing_cut",
            _interval("[scores.min(), scores.max()]"),
            "These are the lowest and the highest score. Cut a share of the scores off each end.",
            near=False,
        ),
        Mistake(
            "percent_for_level",
            _interval("np.percentile(scores, [cut, 1 - cut])"),
            "Both ends are near the lowest score. `np.percentile` takes levels from 0 to 100, and "
            "`np.quantile` takes levels from 0 to 1.",
        ),
    ],
    twists=[
        twists.one_of(
            *(
                Twist(
                    _interval_words(metric, percent),
                    values={"level": str(percent / 100), "scores": code},
                    not_mistakes=("signed_residuals",) if metric == "the mean residual" else (),
                )
                for metric, code in _SCORE_OF_EACH_LINE.items()
                for percent in (70, 80, 90, 99)
            )
        )
    ],
    hints=[
        "With `axis=1`, `np.mean` and `np.median` give one value for each line of a table.",
        "A 60% interval leaves out 40% of the scores, so it goes from the 0.2 to the 0.8 quantile.",
    ],
    explanation="The same steps work for any metric: score each resample, and keep the middle scores.",
)


def _intervals(draw: Draw) -> Givens:
    """The models' own intervals always overlap, so only the paired one can decide."""
    mae_a = draw.uniform(6, 9)
    reach = draw.uniform(1.4, 2)
    gap = draw.choice((-1, 1)) * draw.uniform(0.5, 0.9)
    paired_reach = abs(gap) + draw.choice((-0.3, -0.2, 0.3))

    def around(centre: float, half: float) -> list[float]:
        return [round(centre - half, 1), round(centre + half, 1)]

    return {
        "interval_a": around(mae_a, reach),
        "interval_b": around(mae_a - gap, reach),
        "a_minus_b": around(gap, paired_reach),
    }


_RUNNING_COSTS = twists.one_of(
    *(
        Twist(
            f"Model {model} is more expensive to run. The firm counts that as {minutes} extra "
            f"minutes of MAE for {model}. Compare the models with that cost included.",
            prepare=f"a_minus_b = a_minus_b {sign} {minutes}",
        )
        for model, sign in (("A", "+"), ("B", "-"))
        # The intervals have one decimal, so these never put an end exactly on zero.
        for minutes in (0.35, 0.45, 0.75, 0.95, 1.25, 1.85, 2.15)
    )
)

READ_THE_INTERVALS = Choice(
    "read_the_intervals",
    title="Is there a winner?",
    section="Is the new model better?",
    explorer="tail_weight",
    level=2,
    pencil=True,
    prompt="""
        Models A and B were scored on the same deliveries. `interval_a` and `interval_b` are 95%
        confidence intervals for their MAEs. `a_minus_b` is the paired 95% confidence interval for
        A's MAE minus B's MAE. Which conclusion do the intervals support?
    """,
    generate=_intervals,
    solution="""
        low, high = a_minus_b
        if high < 0:
            conclusion = "A"
        elif low > 0:
            conclusion = "B"
        else:
            conclusion = "unclear"
        conclusion
    """,
    options=[
        *(
            Option(
                key,
                f"model {key} is better",
                "interval_misread",
                "First check whether the interval for the difference excludes zero. If it does, use "
                "its sign to see which model has the lower error.",
            )
            for key in "AB"
        ),
        Option(
            "unclear",
            "the data does not show which model is better",
            "judged_by_overlap",
            "Two separate intervals can overlap even when one model is reliably better. Look at "
            "the interval for the difference.",
        ),
        Option(
            "equal",
            "the models are equally good",
            "no_evidence_for_no_difference",
            "An interval can fail to show a difference, but it cannot show that the difference is "
            "exactly zero. Ask what the interval for the difference does show.",
        ),
    ],
    twists=[_RUNNING_COSTS],
    hints=[
        "Only one of the three intervals is about the difference.",
        "See whether it includes zero. If it does not, remember that a lower MAE is better.",
    ],
    explanation="""
        The interval for the difference decides. If it is all below zero, A is better. If it is all
        above zero, B is better. If it includes zero, the data does not show which is better.
    """,
)
