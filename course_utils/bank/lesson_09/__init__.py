"""Diagnose and report."""

from course_utils.marking.kinds import (
    Answer,
    Case,
    Choice,
    Construct,
    Draw,
    Function,
    Givens,
    Lesson,
    Mistake,
    Number,
    Option,
    Question,
    Requirement,
    Written,
    prediction_cases,
)

_SIGNED = "The residuals keep their signs, so an early delivery counts as a small miss."
_BY_OUTCOME = "The rows are chosen by what happened, so bad luck is mistaken for bias."
_ALL_ROWS = "The right rows are added up, but the total is divided by the number of all rows."
_TOTAL = "This is a total, so a larger set of rows would always look worse."


def _long_tailed(draw: Draw) -> Givens:
    """Eight residuals. The two largest have opposite signs, so sorting with signs misleads."""
    large = [draw.integer(18, 30), -draw.integer(11, 17)]
    return {"e": draw.shuffled([*draw.near([0] * 6, 1, 9), *large])}


def _summary(draw: Draw) -> Givens:
    mae = draw.uniform(4, 12)
    lean, ratio = draw.choice(
        [
            (draw.uniform(0.9, 0.97, 2), draw.uniform(1.08, 1.15, 2)),
            (draw.uniform(0.02, 0.1, 2), draw.uniform(2.6, 3.4, 2)),
            (draw.uniform(0.02, 0.1, 2), draw.uniform(1.22, 1.29, 2)),
        ]
    )
    bias = round(draw.choice((-1, 1)) * lean * mae, 1)
    return {"mean_residual": bias, "model_mae": mae, "model_rmse": round(ratio * mae, 1)}


def _zone_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for actual, predicted in prediction_cases(draw):
        labels = ((1, 2, 3), (2, 5, 9))[len(cases) % 2]
        zones = draw.shuffled([labels[row % 3] for row in range(len(actual))])
        cases.append((actual, predicted, zones, draw.choice(labels)))
    return cases


def _cutoff_cases(draw: Draw) -> list[Case]:
    """In every other case, one prediction lies exactly on the cutoff."""
    cases: list[Case] = []
    for index, (actual, predicted) in enumerate(prediction_cases(draw)):
        middle = sorted(predicted)[(len(predicted) - 1) // 2]
        if max(actual) > middle:  # or the broken function would average no rows
            cases.append((actual, predicted, middle - 0.005 * (index % 2)))
    return cases


def _one_resample(draw: Draw) -> Givens | None:
    picks = draw.integers(6, 0, 5)
    if len(set(picks)) > 4:
        return None
    return {"e_a": draw.near([0] * 6, 2, 14), "e_b": draw.near([0] * 6, 1, 9), "picks": picks}


def _intervals(draw: Draw) -> Givens:
    """The models' own intervals always overlap, so only the paired one can decide."""
    mae_a, reach = draw.uniform(6, 9), draw.uniform(1.4, 2)
    gap = draw.choice((-1, 1)) * draw.uniform(0.5, 0.9)
    paired_reach = abs(gap) + draw.choice((-0.3, -0.2, 0.3))

    def around(centre: float, half: float) -> list[float]:
        return [round(centre - half, 1), round(centre + half, 1)]

    return {
        "interval_a": around(mae_a, reach),
        "interval_b": around(mae_a - gap, reach),
        "a_minus_b": around(gap, paired_reach),
    }


def _unbiased_model(draw: Draw) -> Givens | None:
    predicted = draw.integers(8, 26, 40)
    luck = draw.integers(4, 1, 9)
    misses = draw.shuffled([*luck, *(-miss for miss in luck)])
    actual = [value + miss for value, miss in zip(predicted, misses, strict=True)]
    return {"y": actual, "y_hat": predicted} if len(set(actual)) == 8 else None


_SLOWEST = "np.argsort(y)[-3:]"
_SLOW_BEFORE = f"metrics.mae(y[{_SLOWEST}], y_hat[{_SLOWEST}])"
_SLOW_AFTER = f"metrics.mae(y[{_SLOWEST}], answer[{_SLOWEST}])"
_ZONE = "e = y_true - y_pred\ninside = zones == zone\n"
_RANGE = "e = y_true - y_pred\nhigh = y_pred >= cutoff\n"

EXERCISES = [
    Number(
        "half_are_within",
        title="The miss in the middle",
        section="What two numbers can tell you",
        explorer="tail_weight",
        prompt="""
            `e` holds the residuals of eight deliveries, in minutes. A manager asks for "the typical
            miss". Give the median absolute error. With an even number of values, the median is
            halfway between the middle two.
        """,
        generate=_long_tailed,
        solution="np.median(np.abs(e))",
        decimals=1,
        mistakes=[
            Mistake(
                "mean_for_median",
                "np.mean(np.abs(e))",
                "That is the MAE, which the two large misses pull upwards.",
                near=False,
            ),
            Mistake("rmse_instead", "np.sqrt(np.mean(e**2))", "That is the RMSE.", near=False),
            Mistake("signed_residuals", "np.median(e)", _SIGNED),
            Mistake(
                "mad_instead",
                "np.median(np.abs(e - np.median(e)))",
                "That is the median absolute deviation, measured from the residuals' own median. "
                "A miss is measured from zero.",
                near=False,
            ),
            Mistake(
                "not_sorted",
                "np.mean(np.abs(e)[3:5])",
                "Those are the middle two as they are listed. A median needs them in order.",
            ),
            *(
                Mistake(
                    "one_middle_value",
                    f"np.sort(np.abs(e))[{place}]",
                    "That is one of the two middle sizes, and there is an even number of rows.",
                )
                for place in (3, 4)
            ),
        ],
        hints=["Drop the signs first.", "Sort the sizes, and look at the fourth and the fifth."],
        explanation="Half of the misses are within this size, however large the worst ones are.",
    ),
    Number(
        "share_of_worst_two",
        title="How much do the worst rows matter?",
        section="Plot the residuals",
        explorer="tail_weight",
        prompt="""
            `e` holds the residuals of eight deliveries. What share of the total **squared** error
            comes from the two worst misses, early or late? Answer in percent, from 0 to 100.
        """,
        generate=_long_tailed,
        solution="""
            squares = np.sort(e**2)
            100 * squares[-2:].sum() / squares.sum()
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "absolute_for_squared",
                "100 * np.sort(np.abs(e))[-2:].sum() / np.abs(e).sum()",
                "That is their share of the absolute error.",
                near=False,
            ),
            Mistake(
                "signed_residuals",
                "100 * np.sum(np.sort(e)[-2:] ** 2) / np.sum(e**2)",
                f"You took the two latest deliveries. {_SIGNED}",
            ),
            Mistake(
                "worst_row_only",
                "100 * np.max(e**2) / np.sum(e**2)",
                "That is the worst row alone.",
            ),
            Mistake(
                "wrong_end",
                "100 * np.sort(e**2)[:2].sum() / np.sum(e**2)",
                "Those are the two best rows. `np.sort` puts the smallest first.",
            ),
            Mistake(
                "other_rows",
                "100 * np.sort(e**2)[:-2].sum() / np.sum(e**2)",
                "That is the share of the other six rows.",
            ),
            Mistake(
                "wrong_denominator",
                "100 * np.sort(e**2)[-2:].sum() / np.sort(e**2)[:-2].sum()",
                "You compare the two with the other six. A share is a part of the whole.",
            ),
            Mistake(
                "extra_root",
                "100 * np.sqrt(np.sort(e**2)[-2:].sum() / np.sum(e**2))",
                "You took a root. Squared errors add up to a total, and their roots do not.",
            ),
            Mistake("share_of_rows", "25", "That is their share of the rows.", near=False),
        ],
        hints=[
            "Square every residual. The worst misses have the largest squares.",
            "Divide the two largest squares' total by the total of all eight.",
        ],
        explanation="A quarter of the rows hold most of the squared error, so read those rows first.",
    ),
    Choice(
        "first_suspect",
        title="Read the symptoms",
        section="What two numbers can tell you",
        explorer="tail_weight",
        level=2,
        prompt="""
            A model has been scored on 500 deliveries, and these are its mean residual, MAE and RMSE,
            in minutes. Which description fits best?
        """,
        generate=_summary,
        solution="""
            leans = abs(mean_residual) > model_mae / 2
            "bias" if leans else "tail" if model_rmse > 2 * model_mae else "neither"
        """,
        options=[
            Option(
                "bias",
                "most of the error comes from leaning one way",
                "bias_misread",
                "If most misses went one way, how would the mean residual compare with the MAE?",
            ),
            Option(
                "tail",
                "a few very large misses dominate",
                "ratio_misread",
                "RMSE is nearly always above MAE. How far above is it for normal errors?",
            ),
            Option(
                "neither",
                "these numbers show no sign of either",
                "symptom_missed",
                "There is a sign. Compare each of the other two numbers with the MAE.",
            ),
        ],
        hints=[
            "Work out RMSE / MAE. Normal errors centred on zero give about 1.25.",
            "When no misses cancel, the mean residual is as large as the MAE, apart from its sign.",
        ],
        explanation="""
            A mean residual near ±MAE shows bias, and a ratio far above 1.25 shows a tail. Whatever
            they show, plot the residuals next.
        """,
    ),
    Function(
        "zone_mae",
        title="Score one segment",
        section="Look for a segment",
        explorer="tail_weight",
        level=2,
        prompt="""
            `zones` is an array with each row's zone number. Write a function that returns the MAE of
            just the rows in zone number `zone`. There is always at least one.
        """,
        parameters="y_true, y_pred, zones, zone",
        example=([30, 52, 25, 41, 60], [28, 40, 26, 44, 51], [1, 2, 1, 2, 2], 2),
        cases=_zone_cases,
        from_scratch=False,
        solution="""
            inside = zones == zone
            np.mean(np.abs(y_true[inside] - y_pred[inside]))
        """,
        mistakes=[
            Mistake(name, _ZONE + formula, message, near)
            for name, formula, message, near in (
                ("segment_ignored", "np.mean(np.abs(e))", "This scores every row.", False),
                ("wrong_denominator", "np.mean(np.abs(e) * inside)", _ALL_ROWS, True),
                ("sum_for_mean", "np.sum(np.abs(e[inside]))", _TOTAL, True),
                ("signed_residuals", "np.mean(e[inside])", "Early and late misses cancel.", True),
                (
                    "abs_of_mean",
                    "abs(np.mean(e[inside]))",
                    "The sign is dropped after averaging, when the misses have already cancelled.",
                    True,
                ),
                (
                    "other_rows",
                    "np.mean(np.abs(e[~inside]))",
                    "This scores the rows outside the zone.",
                    True,
                ),
                *(
                    (
                        "wrong_comparison",
                        f"np.mean(np.abs(e[zones {sign} zone]))",
                        "Other zones are let in as well. Look at your comparison.",
                        True,
                    )
                    for sign in (">=", "<=")
                ),
                (
                    "zone_typed_in",
                    "np.mean(np.abs(e[zones == 2]))",
                    "This always scores zone 2, whichever zone is asked for.",
                    True,
                ),
                (
                    "zone_as_row",
                    "abs(e[zone])",
                    "The zone's number is used as a row number. Which rows are in that zone?",
                    False,
                ),
                (
                    "returns_inside_loop",
                    "abs(e[inside][0])",
                    "Only the zone's first row is counted. Is `return` inside the loop?",
                    True,
                ),
                ("median_for_mean", "np.median(np.abs(e[inside]))", "This is a median.", True),
                ("mse_instead", "np.mean(e[inside] ** 2)", "This is the zone's MSE.", False),
                ("rmse_instead", "np.mean(e[inside] ** 2) ** 0.5", "This is its RMSE.", False),
            )
        ],
        hints=[
            "`zones == zone` is an array of True and False, with one entry a row.",
            "Put that mask in square brackets to keep the zone's rows, and take their MAE.",
        ],
        explanation="Choose the rows first, and then score them, so that n is the segment's own.",
    ),
    Number(
        "paired_resample",
        title="One paired resample",
        section="How sure is the score?",
        explorer="tail_weight",
        level=2,
        prompt="""
            `e_a` and `e_b` are two models' residuals on the same six deliveries. A paired bootstrap
            has drawn the row numbers `picks`, counting from 0. On this resample, what is A's MAE
            minus B's MAE?
        """,
        generate=_one_resample,
        solution="np.abs(e_a[picks]).mean() - np.abs(e_b[picks]).mean()",
        mistakes=[
            Mistake(
                "wrong_sign",
                "np.abs(e_b[picks]).mean() - np.abs(e_a[picks]).mean()",
                "That is B's MAE minus A's.",
            ),
            Mistake(
                "not_resampled",
                "np.abs(e_a).mean() - np.abs(e_b).mean()",
                "That is the difference on the original six rows.",
                near=False,
            ),
            Mistake(
                "repeats_dropped",
                "np.mean((np.abs(e_a) - np.abs(e_b))[np.unique(picks)])",
                "You counted each row once. What does it mean to draw with replacement?",
            ),
            Mistake(
                "not_paired",
                "np.abs(e_a[picks]).mean() - np.abs(e_b).mean()",
                "Only A is scored on the resample. What makes a bootstrap paired?",
            ),
            Mistake(
                "signed_residuals",
                "np.mean(e_a[picks] - e_b[picks])",
                "That compares the mean residuals, in which early and late cancel.",
            ),
            Mistake(
                "misplaced_brackets",
                "np.abs(e_a[picks] - e_b[picks]).mean()",
                "That is how far apart the two models' predictions are. Score each model first.",
            ),
            Mistake("sum_for_mean", "np.sum((np.abs(e_a) - np.abs(e_b))[picks])", _TOTAL),
            Mistake(
                "counted_from_one",
                "np.mean((np.abs(e_a) - np.abs(e_b))[picks - 1])",
                "Each of your rows is one too early. The first row is number 0.",
            ),
        ],
        hints=[
            "`e_a[picks]` lists the drawn rows, repeats included.",
            "Use the same picks for B. Take each model's MAE, and subtract.",
        ],
        explanation="Both models face the same rows, so the luck that they share cancels.",
    ),
    Choice(
        "read_the_intervals",
        title="Is there a winner?",
        section="How sure is the score?",
        explorer="tail_weight",
        level=2,
        prompt="""
            Two models were scored on the same deliveries. `interval_a` and `interval_b` are 95%
            bootstrap intervals for their MAEs, and `a_minus_b` is the paired 95% interval for A's
            MAE minus B's. What do they support?
        """,
        generate=_intervals,
        solution='"A" if a_minus_b[1] < 0 else "B" if a_minus_b[0] > 0 else "unclear"',
        options=[
            *(
                Option(
                    key,
                    f"model {key} is better",
                    "interval_misread",
                    "Does the paired interval rule out zero? If so, whose error does it say is lower?",
                )
                for key in "AB"
            ),
            Option(
                "unclear",
                "it is too close to call",
                "judged_by_overlap",
                "Two separate intervals can overlap when one model is reliably better. Which "
                "interval is about the difference?",
            ),
            Option(
                "equal",
                "the models are equally good",
                "no_evidence_for_no_difference",
                "An interval can fail to show a difference, but it cannot show that there is none.",
            ),
        ],
        hints=[
            "Only one of the three intervals is about the difference.",
            "See whether it includes zero. If it doesn't, remember that a lower MAE is better.",
        ],
        explanation="The paired interval decides: below zero for A, above for B, across it for neither.",
    ),
    Function(
        "long_job_bias",
        title="Repair: the check that every model fails",
        section="Errors by range",
        explorer="tail_weight",
        level=3,
        prompt="""
            This function should tell a dispatcher whether to trust a long estimate. It should return
            the mean residual of the jobs that were expected to take `cutoff` minutes or more, and
            there is always at least one. But it reports a bias even for an ideal model. Mend it.
        """,
        parameters="y_true, y_pred, cutoff",
        example=([25, 48, 36, 50], [28, 35, 42, 46], 40),
        cases=_cutoff_cases,
        from_scratch=False,
        broken="""
            long_jobs = y_true >= cutoff
            np.mean(y_true[long_jobs] - y_pred[long_jobs])
        """,
        solution="""
            long_jobs = y_pred >= cutoff
            np.mean(y_true[long_jobs] - y_pred[long_jobs])
        """,
        mistakes=[
            Mistake(name, _RANGE + formula, message)
            for name, formula, message in (
                *(
                    ("selected_by_actual", f"e[{mask}].sum() / np.sum({mask})", _BY_OUTCOME)
                    for mask in (
                        "y_true >= cutoff",
                        "y_true > cutoff",
                        "high & (y_true >= cutoff)",
                        "high | (y_true >= cutoff)",
                    )
                ),
                (
                    "selected_by_actual",
                    "-e[y_true >= cutoff].sum() / np.sum(y_true >= cutoff)",
                    f"Turning the subtraction round only changes the sign. {_BY_OUTCOME}",
                ),
                *(
                    (
                        "selected_by_actual",
                        f"{score} / np.sum(y_true >= cutoff)",
                        f"Dropping the sign only hides which way it leans. {_BY_OUTCOME}",
                    )
                    for score in (
                        "np.abs(e[y_true >= cutoff]).sum()",
                        "abs(e[y_true >= cutoff].sum())",
                    )
                ),
                (
                    "boundary_left_out",
                    "e[y_pred > cutoff].sum() / np.sum(y_pred > cutoff)",
                    "A job that is expected to take exactly `cutoff` minutes is left out.",
                ),
                (
                    "other_rows",
                    "e[~high].sum() / np.sum(~high)",
                    "These are the jobs that were expected to be short.",
                ),
                ("segment_ignored", "np.mean(e)", "This uses every job, long or short."),
                ("wrong_denominator", "np.mean(e * high)", _ALL_ROWS),
                ("sum_for_mean", "np.sum(e[high])", _TOTAL),
                ("wrong_sign", "np.mean(-e[high])", "The rows are right, but the sign is not."),
                (
                    "mae_instead",
                    "np.mean(np.abs(e[high]))",
                    "The rows are right, but without the signs this cannot show a lean.",
                ),
            )
        ],
        hints=[
            "Which jobs does the mask pick? Could the dispatcher have picked them in advance?",
            "A job can have a large actual time through bad luck alone. What was *expected* of it?",
        ],
        explanation="Rows chosen by prediction hold good and bad luck alike, so a lean there is real.",
    ),
    Construct(
        "game_the_slowest",
        title="Win the wrong contest",
        section="Errors by range",
        explorer="tail_weight",
        level=3,
        prompt="""
            `y` holds eight delivery times, and `y_hat` an unbiased model's predictions. A manager
            judges models only by their MAE on the three deliveries that actually took longest. Make
            up eight predictions that **beat** `y_hat` on that score, although their MAE on all eight
            rows is **at least twice** that of `y_hat`.
        """,
        generate=_unbiased_model,
        solution="""
            always_long = np.sort(y)[-2]
            np.full(8, always_long)
        """,
        requirements=[
            Requirement(
                "not_better_on_slowest",
                f"{_SLOW_AFTER} < {_SLOW_BEFORE} - 1e-9",
                f"On the three slowest deliveries your MAE is {{{_SLOW_AFTER}:.2f}}, which does not "
                f"beat {{{_SLOW_BEFORE}:.2f}}.",
                counterexample="y_hat",
            ),
            Requirement(
                "not_worse_overall",
                "metrics.mae(y, answer) >= 2 * metrics.mae(y, y_hat) - 1e-9",
                "You win the manager's contest, but your MAE on all rows is "
                "{metrics.mae(y, answer):.2f}, and must reach {2 * metrics.mae(y, y_hat):.2f}.",
                counterexample="y",
            ),
        ],
        hints=[
            "Find the three largest values in `y`. The manager never sees the other five rows.",
            "What would happen if you quoted the same long time to everyone?",
        ],
        explanation="""
            Even a rule that quotes everyone the same long time wins here. A score on the largest
            actual values never charges for a false alarm.
        """,
    ),
    Written(
        "note_to_the_manager",
        title="Report to the manager",
        section="Write the report",
        explorer="tail_weight",
        level=3,
        points=2,
        prompt="""
            A repair firm predicts how long its engineers' visits will take. Each minute of error,
            either way, costs about the same. Here are the results on 800 visits that were not used
            in training.

            | In minutes | n | MAE | RMSE | Median miss | Mean residual |
            |:--|--:|--:|--:|--:|--:|
            | Baseline, all visits | 800 | 21 | 34 | 15 | +6 |
            | Model, all visits | 800 | 9 | 24 | 4 | +4 |
            | Model, boiler jobs | 80 | 45 | 73 | 20 | +40 |
            | Model, other jobs | 720 | 5 | 7 | 3 | 0 |

            The boiler times have been checked, and are correct. A colleague suggests dropping those
            jobs and reporting that "the typical miss is 5 minutes". Write three or four sentences for
            the operations manager instead: how good the model is, where it fails, what to do, and
            why you did not follow that suggestion.
        """,
        solution="""
            On 800 new visits the model was out by 9 minutes on average (MAE), against 21 for the
            baseline, and half of its estimates were within 4 minutes. Its weak spot is the 80 boiler
            jobs, which it misses by 45 minutes on average and which run 40 minutes over, against a
            5-minute average miss on other jobs. Allow extra time for boilers while we find out what
            the model lacks. I have kept them in the score because their times are correct and we
            still have to schedule them, so a figure without them would promise too much.
        """,
        rubric=[
            "Leads with the MAE of 9 minutes on all 800 visits, beside the baseline's 21.",
            "Adds a complementary figure, such as the median or RMSE, and doesn't call MAE typical.",
            "Names boiler jobs as the weak segment, says that they overrun, and proposes an action.",
            "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
        ],
        hints=[
            "Which metric matches a cost that is the same for every minute? What is it compared with?",
            "The sign of the boiler jobs' mean residual tells the manager which way to adjust.",
            "What evidence would justify setting rows aside? Is there any here?",
        ],
        explanation="The manager gets a score to trust, its main exception, and something to do.",
    ),
]

QUESTIONS = [
    Question(
        "guess_usual_delivery",
        "MAE is 4 minutes and RMSE is 12. By how much does the model miss most deliveries?",
        [
            Answer(
                "By about 4 minutes",
                "If every miss were near 4, RMSE would be near 4 too. Run the next cell.",
            ),
            Answer(
                "By somewhere between 4 and 12 minutes",
                "The two scores are not the ends of a range. Run the next cell.",
            ),
            Answer(
                "Possibly by nothing at all",
                "A few huge misses can account for both scores. The next cell shows how.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "three_huge_misses",
        "Three rows cause most of the squared error. What should you do first?",
        [
            Answer(
                "Delete them as outliers, and score again",
                "Every model looks better without its worst rows. A large miss alone doesn't show "
                "that a row is wrong.",
            ),
            Answer(
                "Read those rows in full",
                "They may be wrong records or real failures, and the two need opposite treatment.",
                right=True,
            ),
            Answer(
                "Report MAE only, since it is less sensitive",
                "That hides the symptom. The metric should follow from the cost of a miss.",
            ),
            Answer(
                "Train a more flexible model that can fit them",
                "If the records are wrong, that would teach the model their mistakes.",
            ),
        ],
    ),
    Question(
        "guess_slowest_tenth",
        "Take the tenth of these deliveries that actually took longest. What is the ideal model's "
        "mean residual on them?",
        [
            Answer(
                "Well above zero: predicted too low",
                "The slowest deliveries include many that were unlucky. Run the next cell.",
                right=True,
            ),
            Answer(
                "About zero, because the model is ideal",
                "It is about zero over all rows. But how did these rows get chosen? Run the next cell.",
            ),
            Answer(
                "Well below zero: predicted too high",
                "Did the slowest deliveries mostly have good luck, or bad? Run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_overlapping_intervals",
        "The two intervals overlap a great deal. What does that tell you about the challenger?",
        [
            Answer(
                "It is no better than the current model",
                "Wide intervals show that each score is uncertain, not that the two are equal.",
            ),
            Answer(
                "Fifty deliveries are too few to tell them apart",
                "It looks that way, but both models met the same 50 deliveries. See what that buys.",
            ),
            Answer(
                "The overlap doesn't settle it",
                "Each interval is about one score. The difference needs an interval of its own.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "what_the_report_lacks",
        "Another team reports: “On 2,000 new orders, MAE was 6 minutes and RMSE was 8.” What do you "
        "most need, to judge whether their model is any use?",
        [
            Answer("The MSE", "That is RMSE squared, 64, so it would tell you nothing new."),
            Answer(
                "A baseline's score",
                "If quoting everyone the same time also misses by 6 minutes, the model adds nothing.",
                right=True,
            ),
            Answer(
                "The score on the training data",
                "That can explain a poor result, but cannot say whether 6 minutes is a poor result.",
            ),
            Answer(
                "The MAE on the slowest orders",
                "Rows chosen by their actual time would reward a model for quoting long times.",
            ),
        ],
    ),
    Question(
        "small_weak_segment",
        "You score all 40 drivers separately. The worst has twice the overall MAE, on 4 deliveries. "
        "What can you conclude?",
        [
            Answer(
                "Little, until you have seen more of that driver's deliveries",
                "One bad miss can double an MAE of four rows, and you picked the worst of 40. Treat "
                "it as a lead, and check it on fresh rows.",
                right=True,
            ),
            Answer(
                "The model is biased for that driver, and needs a correction",
                "MAE has no sign, so it cannot show a lean. And four rows could easily be bad luck.",
            ),
            Answer(
                "That driver's labels are wrong, and should be set aside",
                "That would need evidence other than the size of the misses.",
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="09_diagnose_and_report",
    title="Diagnose and report",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
